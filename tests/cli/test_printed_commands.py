"""What it prints must run, and what it writes must open."""

import json
import re

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from support import arguments_from_the_shell, battle
from support.terminal import CTRL_C, Terminal

from luckless.files.formats.yaml import documents, dumped

AWKWARD = [
    "my fight.yaml",
    "kursk2",
    "inf",
    "-x.yaml",
    "it's $HOME & (more)!.yml",
    "100% %PATH% ^a,b.yaml",
    "\u0141\u00f3d\u017a.yaml",
]
CLUB = {"extends": "1942", "units": {"marine": {"kind": "ground", "cost": 4, "attack": 2, "defence": 2}}}


@pytest.fixture
def in_a_shell(luckless):
    """Runs the last command in a text, as a shell reads it."""

    def run(text, more=""):
        command = re.findall(r"(?m)(?:^|: |^ +)(luckless .*)", text)[-1]
        ran = luckless(*arguments_from_the_shell(f"{command} {more}"))
        assert ran.status == 0, (command, ran.err)
        return ran.out

    return run


@pytest.mark.parametrize("name", AWKWARD)
def test_commands_in_errors(luckless, in_a_shell, folder, name):
    assert "Germany" in in_a_shell(luckless("game", "show", f"./{name}").err)
    assert "Germany" in in_a_shell(luckless("run", f"./{name}").err)
    (folder / name).write_text("3 inf vs 1 inf\n1 inf vs 3 inf")
    assert "2 scenarios" in in_a_shell(luckless("battle", f"./{name}").err)
    (folder / name).write_text("{kind: raid, bombers: 2}")
    assert "pays 6 IPC" in in_a_shell(luckless("battle", f"./{name}").err)


@pytest.mark.parametrize("name", [*AWKWARD, "a long name " * 7 + ".yaml"])
def test_the_command_to_go_on_with_a_fight(luckless, name):
    luckless("game", "new", "our war.yaml", "united kingdom=30", "japan=25")
    ledger = "--game", "our war.yaml", "--powers", "united kingdom,japan"
    with Terminal("battle", "3 inf, 2 arm", "3 inf", "--play", f"--save={name}", *ledger) as terminal:
        assert terminal.sees("where do you take").types(CTRL_C).status() == 130
    (command,) = re.findall(r"luckless (battle .*?)\r", terminal.raw.decode())
    with Terminal(*arguments_from_the_shell(f"luckless {command}")) as terminal:
        assert terminal.sees("where do you take").types("a").status() == 0
        assert "Recorded in our war.yaml" in terminal.everything


@pytest.mark.parametrize("source", ["inline", "relative", "flag", "settings", "defaults", "saved"])
def test_a_plans_command_keeps_the_edition(luckless, in_a_shell, folder, source):
    (folder / "our war").mkdir()
    for path in ("our war/club rules.json", "club.json"):
        (folder / path).write_text(json.dumps(CLUB))
    sides = {"attacker": "2 marine, 1 ftr, 1 bmr", "defender": "2 inf, 1 aa"}
    scenario = {"inline": sides | {"edition": CLUB}, "relative": sides | {"edition": "club rules.json"}}
    scenario["defaults"] = {"defaults": {"edition": CLUB}, "scenarios": [sides]}
    (folder / "our war/a.json").write_text(json.dumps(scenario.get(source, sides)))
    flags = ["--edition", "our war/club rules.json"] if source in ("flag", "saved") else []
    if source == "settings":
        (folder / "luckless.yaml").write_text(
            json.dumps({"edition": CLUB, "luck": "dice", "house_rules": {"finish_off": True}})
        )
    if source == "saved":
        assert luckless("battle", "our war/a.json", *flags, "--save", "our war/a.json").status == 0
        flags = []
    plan = luckless("plan", "losses", "our war/a.json", *flags, "--json").result
    replayed = json.loads(in_a_shell(plan["command"], "--json"))
    assert {key: replayed[key] for key in plan["result"]} == plan["result"]


def test_an_order_of_loss_may_name_a_load(luckless, in_a_shell, folder):
    # By price: the empty transport, the submarine, the transport with a tank, the carrier.
    fleet, order = "2 trn (1 arm), 1 sub, 1 cv", ["transport", "submarine", "transport (1 tank)", "carrier"]
    first = luckless("battle", "2 bb, 1 bmr", fleet, "--break-off-after", 1, "--save", "a.yaml", "--json").result
    saved = yaml.safe_load((folder / "a.yaml").read_text())
    assert (saved["format"], saved["defender"]["order_of_loss"]) == (2, order)
    assert first["defender"]["lost"] == {"transport": 1, "submarine": 1}
    plan = luckless("plan", "losses", "a.yaml", "--json").result
    assert json.loads(in_a_shell(plan["command"], "--json"))["defender"] == plan["result"]["defender"]


@pytest.mark.parametrize(
    "ending", ["", ".txt", ".yaml", ".YML", ".json", ".jsonl", ".ndjson", ".csv", ".tsv", ".toml", ".xlsx"]
)
def test_a_file_opens_or_is_never_written(luckless, folder, ending):
    saved, started = (
        luckless("battle", "3 inf", "1 inf", "--save", f"fight{ending}"),
        luckless("game", "new", f"g{ending}", "uk=3"),
    )
    if ending in (".csv", ".tsv", ".toml", ".xlsx"):
        assert saved.refused("fight.yaml") and started.refused("g.yaml") and not list(folder.iterdir())
    else:
        for command in ("run", "battle"):
            assert luckless(command, f"fight{ending}", "--json").result == battle("3 inf", "1 inf")
        assert luckless("game", "cash", f"g{ending}", "uk", "--add", 1).status == 0


@given(st.text(max_size=8) | st.sampled_from(["<<", "=", "~", "null", "1e3", "0x1F", "---", "true", "1.000"]))
def test_any_key_or_text_is_read_back(text):
    data = {"powers": {text: {"ipc": 1}}, "more": [text]}
    assert [document.data for document in documents(dumped(data), "f")] == [data]


def test_saving_over_a_scenario_keeps_its_note_and_expect(luckless, folder):
    kept = {"note": "held: for now", "expect": {"attacker": {"ipc_lost": 2.1}}, "tolerance": 0.5}
    (folder / "f.yaml").write_text("# mine\n" + yaml.safe_dump({"attacker": "3 inf", "defender": "1 inf", **kept}))
    ran = luckless("battle", "f.yaml", "--save", "f.yaml")
    assert ran.status == 0 and "comments" in ran.err
    assert yaml.safe_load((folder / "f.yaml").read_text()).items() >= kept.items()


@pytest.mark.parametrize("power", ["-x", "red army", "it's $1"])
def test_a_ledgers_commands_and_flags_for_any_power(luckless, in_a_shell, folder, power):
    powers = {name: {"ipc": 9, "rebuilding": []} for name in (power, "uk")}
    ledger = {"format": 3, "edition": "classic", "powers": powers, "entries": [], "entry_count": 0}
    (folder / "w.json").write_text(json.dumps(ledger))
    for _ in ("order", "income"):
        in_a_shell(luckless("game", "next", "w.json").err)
    assert luckless("game", "next", "w.json", "--json").result["powers"][power]["ipc"] == 39
    (flag,) = re.findall(r"Use (--powers .*) or, in", luckless("raid", 1, "--game", "w.json").err)
    assert (
        f"{power} has 36 IPC".lower()
        in luckless(*arguments_from_the_shell(f"luckless raid 1 --no-aa --game w.json {flag}")).err.lower()
    )
