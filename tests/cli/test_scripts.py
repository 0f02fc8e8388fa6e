import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import COMMAND, ROOT, battle, keys_in

from luckless import __version__
from luckless.files import models
from luckless.files.keys import KEYS_OF_KIND
from luckless.pipeline.checking import model_of

LINE = '{"attacker": "3 inf", "defender": "1 inf"}\n'


def run(*words, **options):
    return subprocess.run(
        [*COMMAND, *words], capture_output=True, text=True, **{"stdin": subprocess.DEVNULL, **options}
    )


def test_version_and_help_without_a_terminal(luckless):
    assert luckless("--version").out == f"luckless {__version__}\n"
    assert f"## {__version__}" in (ROOT / "CHANGELOG.md").read_text()
    for words in (
        [],
        *([name, "--help"] for name in ("battle", "raid", "point-luck", "odds", "run")),
        ["plan", "split", "-h"],
    ):
        ran = luckless(*words)
        assert ran.status == 0 and "Example" in ran.out and max(map(len, ran.out.splitlines())) <= 80


def test_every_scenario_key_has_a_flag(luckless):
    arguments = {
        "kind",
        "format",
        "note",
        "attacker",
        "defender",
        "house_rules",
        "bombers",
        "unfinished",
        "answers",
        "$schema",
        "targets",
    }
    for kind, model in ((kind, model_of(kind)) for kind in KEYS_OF_KIND):
        help_text = luckless(
            *kind.replace("plan_", "plan ").removesuffix("_odds").replace("_", "-").split(), "--help"
        ).out
        keys = set(keys_in(model)) - arguments
        keys |= set(keys_in(models.SideModel)) - {"units"} if "attacker" in keys_in(model) else set()
        assert [key for key in keys if f"-{key.replace('_', '-')}" not in help_text] == []


def test_flags_equal_their_keys_in_a_real_process():
    flags = "--keep-land --break-off-after=2 --attacker-order arm,ftr --no-defender-repair --defender-damage inf=2 --concede --json"
    attacker = {
        "units": "4 inf, 2 arm, 1 ftr",
        "keep_land": True,
        "break_off_after": 2,
        "order_of_loss": ["tank", "fighter"],
    }
    expected = battle(attacker, {"units": "6 inf", "repair": False, "damage": {"infantry": 2}, "concede": True})
    assert json.loads(run("battle", attacker["units"], "6 inf", *flags.split()).stdout) == expected
    assert json.loads(run("raid", "2", "--no-aa", "--json").stdout)["attacker"]["ipc_lost"] == 0
    assert "--keep-land" in run("battle", "1 inf", "1 inf", "--keep-lnd").stderr


def test_a_missing_input_is_an_error_and_never_a_prompt(luckless):
    assert luckless("battle", "3 inf").refused("DEFENDER")
    assert luckless("battle").refused("ATTACKER")
    assert luckless("raid").refused("BOMBERS", "give their number")
    assert luckless("point-luck").refused("--attack")
    assert luckless("battle", "3 inf", "2 inf", "--play", "--json").result == battle("3 inf", "2 inf")


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("raid -1", ["-1", "from 1"]),
        ("raid 1.5", ["1.5"]),
        ("raid 2inf", ["only bombers"]),
        ("raid 2hb", ["technology"]),
        ("raid 2 --territory-value 3", ["--territory-value", "Classic"]),
        ("battle 1inf 1inf --luck lwo", ["--luck", "did you mean low"]),
        ("battle 1inf 1inf --break-off-after 0", ["--break-off-after"]),
        ("battle 1inf 1inf --attacker-order tnak", ["--attacker-order-of-loss", "tank"]),
        ("battle 1inf 1inf --json --csv", ["keep one"]),
        ("battle 1inf 1inf --dice 1,2", ["--dice", "luckless"]),
        ("battle 1inf 1inf --luck dice --attacker-damage inf=1", ["luckless"]),
        ("battle 1inf 1inf --save nowhere/fight.yaml", ["cannot write"]),
        ("plan attack --from 1inf --against 1inf --luck dice --chance most", ["--chance", "such as 90"]),
        ("plan attack --from 1inf --against 1inf --time-limit soon", ["--time-limit", "such as 5"]),
        ("odds 1inf 1inf --then 1sub", ["--then"]),
        ("plan attack --from 1inf --against 1inf --aim trade --best-play", ["--aim", "capture first"]),
    ],
)
def test_bad_flags(luckless, command, words):
    ran = luckless(*command.split())
    assert ran.refused(*words) and ran.out == ""


def test_a_failed_expect_shows_the_field_and_both_values(luckless):
    ran = luckless("run", "-", stdin="name: Kursk\nattacker: 1 inf\ndefender: 1 inf\nexpect: {outcome: attacker_wins}")
    assert ran.status == 1 and 'line 1: Kursk: outcome: expected "attacker_wins", got "defender_wins"' in ran.err
    assert luckless("battle", "1 inf", "1 inf", "--expect", "captured=true").status == 1
    assert (
        luckless(
            "battle", "1 inf", "1 inf", "--expect", "attacker.ipc_lost=2", "--expect", "{attacker: {lost: {}}}"
        ).status
        == 0
    )


def test_one_bare_value(luckless):
    for field, value in {
        "outcome": "attacker_wins",
        "captured": "true",
        "rounds.0.attacker.dealt": "9",
        "attacker.survivors.bomber": "0",
    }.items():
        assert luckless("battle", "3 inf, 2 arm vs 1 inf", "--get", field).out == f"{value}\n"


def test_armies_typed_without_quotes(luckless):
    assert luckless("battle", "3", "inf,", "2", "arm", "vs", "1", "inf", "--json").result == battle(
        "3 inf, 2 arm", "1 inf"
    )
    assert luckless("odds", "3", "inf", "1", "inf").refused("quotes")


def test_a_file_or_a_roster_as_an_argument(luckless, folder):
    (folder / "army.json").write_text('{"infantry": 3}')
    (folder / "fight.yaml").write_text("attacker: army.json\ndefender: 1 inf\nhouse_rules: {finish_off: true}")
    assert luckless("battle", "army.json").refused("DEFENDER")
    assert luckless("battle", "army.json", "1 inf", "--json").result == battle("3 inf", "1 inf")
    assert luckless("battle", "fight.yaml", "--no-finish-off", "--json").result == battle("3 inf", "1 inf")
    assert luckless("odds", "fight.yaml", "--get", "by_luck.none.captured").out == "1.0\n"
    assert luckless("battle", ROOT / "scenarios/land.yaml").refused("luckless run")
    (folder / "fight.yaml").write_text("attacker: 1 inf\ndefender: 1 tnak")
    assert luckless("battle", "fight.yaml").refused("fight.yaml, line 2")


def test_the_groups_settings_apply_last_and_say_so(luckless, folder):
    (folder / "luckless.yaml").write_text("edition: 1942\nhouse_rules: {finish_off: yes, hit: one}")
    assert "From luckless.yaml: edition: 1942, finish_off: true" in luckless("battle", "1 art", "1 inf").text
    result = luckless("battle", "1 inf", "1 inf", "--edition", "revised", "--json").result
    assert (result["edition"], result["from_settings"]) == ("revised", ["finish_off: true"])
    own = luckless(
        "run",
        "-",
        "--json",
        stdin="{attacker: 1 inf, defender: 1 inf, edition: classic, house_rules: {finish_off: false}}",
    )
    assert own.result == battle("1 inf", "1 inf")
    assert "From luckless.yaml" in luckless("run", "-", stdin=LINE * 2).out
    (folder / "luckless.yaml").write_text("editon: 1942")
    assert luckless("battle", "1 inf", "1 inf").refused("luckless.yaml, line 1", "did you mean edition")


def test_a_saved_fight_ignores_later_settings(luckless, folder):
    first = luckless("battle", "1 inf, 5 arm", "3 inf", "--save", "fight.yaml", "--json").result
    raid = luckless("raid", 4, "--luck", "dice", "--save", "raid.json", "--json").result
    (folder / "luckless.yaml").write_text("edition: 1942\nluck: low\nhouse_rules: {finish_off: true}")
    assert luckless("run", "fight.yaml", "raid.json", "--json").results == [first, raid]


def test_json_lines_are_answered_one_by_one():
    env = {key: value for key, value in os.environ.items() if key != "PYTHONUNBUFFERED"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with (
        ThreadPoolExecutor() as reader,
        subprocess.Popen([*COMMAND, "run", "-", "--json"], text=True, env=env, **pipes) as child,
    ):
        for line, field in (
            ("{broken\n", "error"),
            (LINE, "outcome"),
            ('{"attacker": 1}\n', "error"),
            (LINE, "outcome"),
        ):
            child.stdin.write(line)
            child.stdin.flush()
            assert field in json.loads(reader.submit(child.stdout.readline).result(timeout=120))
    assert child.returncode == 2


@pytest.mark.parametrize("flags", [[], ["--json"], ["--details"]])
def test_a_closed_pipe_ends_quietly(folder, flags):
    (folder / "many.jsonl").write_text(LINE * 5000)
    with subprocess.Popen(
        [*COMMAND, "run", "many.jsonl", *flags], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as child:
        child.stdout.readline()
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == (b"", 0)


def test_a_battle_loads_nothing_heavy():
    loaded = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], "battle", "8 inf", "6 inf"], capture_output=True, text=True
    )
    modules = {line.rpartition("|")[2].strip() for line in loaded.stderr.splitlines()}
    assert "rich.table" in modules and not modules & {"numpy", "questionary", "prompt_toolkit", "yaml", "filelock"}


def test_other_words_for_editions_luck_and_retreats(luckless):
    for typed, edition in (("g40", "global"), ("AA50", "anniversary"), ("1942.2", "1942")):
        ran = luckless("battle", "6 inf", "6 inf", "--edition", typed, "--luck", "LL", "--retreat-after", 1, "--json")
        assert ran.result == battle({"units": "6 inf", "break_off_after": 1}, "6 inf", edition=edition, luck="low")


def test_a_flag_given_twice_is_not_dropped_in_silence(luckless):
    for ran in (
        luckless("battle", "3 inf", "1 inf", "--edition", "revised", "--edition", "1942", "--json"),
        luckless("plan", "attack", "--from", "9 inf", "--against", "1 inf", "--against", "2 inf", "--json"),
    ):
        assert ran.status == 0 and "only the last" in ran.err


def test_get_says_when_it_gives_the_luckless_odds(luckless):
    words = "odds", "3 inf", "1 inf", "--get"
    assert luckless(*words, "captured")[:2] == (0, "1.0\n") and "luckless figure" in luckless(*words, "captured").err
    assert luckless(*words, "by_luck.dice.captured").err == luckless(*words, "captured", "--luck", "none").err == ""


def test_errors_in_waves_speak_of_the_wave(luckless):
    assert luckless("odds", "2 sub", "1 bb", "--then", "1 sub", "--then", "3 inf").refused(
        "--then '3 inf': infantry cannot attack at sea"
    )
    assert luckless("odds", "2 inf", "1 inf", "--counter", "1 sub").refused(
        "--counter '1 sub': submarines cannot attack in a land"
    )
    eleven = json.dumps({"kind": "odds", "attacker": "1 inf", "defender": "1 inf", "then": ["1 inf"] * 11})
    assert luckless("run", "-", stdin=eleven).refused("then: this lists 11", "10 or fewer")
    assert luckless("battle", "1 jet", "1 inf").refused("not used under luckless")
