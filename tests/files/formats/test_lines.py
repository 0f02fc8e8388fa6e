"""Files with one 'A vs B' on each line, and what a folder's run may leave out."""

import pytest
from support import battle

BATTLES = [battle("6 inf, 3 arm", "5 inf"), battle("2 inf", "2 inf", name="Tank alley"), battle("3 inf", "none")]
TEXT = "# the east\n6 inf, 3 arm vs 5 inf\n\nTank alley: 2 inf v. 2 inf\ninf: 3 versus none\n"


@pytest.mark.parametrize("name", ["east.txt", "east", "east.yaml", "east.csv"])
def test_it_simply_runs(luckless, folder, name):
    (folder / name).write_text(TEXT)
    for ran in (
        luckless("run", name, "--json"),
        luckless("run", ".", "--json"),
        luckless("run", "-", "--json", stdin=TEXT),
    ):
        assert (ran.results, ran.err) == (BATTLES, "")


@pytest.mark.parametrize(
    "text", ["3 inf vs none", "- 3 inf vs none", "Attacker: 3 inf vs Defender: none", "Allies: 3 inf vs none"]
)
def test_one_line_is_no_roster(luckless, folder, text):
    (folder / "a.yaml").write_text(text)
    assert luckless("run", ".", "--json").results == luckless("battle", "a.yaml", "--json").results == BATTLES[2:]


def test_a_bad_line_is_placed_and_the_rest_run(luckless):
    ran = luckless("run", "-", "--json", stdin=f"{TEXT}4 inf, 2 inf\n1 inf vs 2 inf vs 3 inf\n")
    assert ran.results[:3] == BATTLES and ran.refused("line 6", "not a scenario", "line 7", "one 'vs'")


def test_yaml_with_such_names_is_still_yaml(luckless):
    text = "name: 3 inf vs 1\nnote: 2 against 1\nattacker: 3 inf\ndefender: none"
    assert luckless("run", "-", "--get", "name", stdin=text).out == "3 inf vs 1\n"


def test_a_folder_passes_over_in_silence_only_what_it_knows(luckless, folder):
    quiet = {"r.yaml": "5 inf", "s.json": '{"$schema": "x", "tank": 2}', "e.toml": 'extends = "1942"', ".hidden": "x"}
    named = {
        "notes.txt": "not ours",
        "map.png": "x",
        "empty.yaml": "",
        "odd.yaml": "3 reasons to attack",
        "a.yaml.bak": "3 inf vs 1 inf",
    }
    for name, text in (quiet | named | {"east.txt": TEXT}).items():
        (folder / name).write_text(text)
    luckless("game", "new", "war.yaml", "uk=3")
    ran = luckless("run", ".", "--json")
    assert (ran.status, ran.results, len(ran.err.splitlines())) == (0, BATTLES, len(named))
    assert all(f"{name} is passed over" in ran.err for name in named)
    assert luckless("battle", "s.json", "none", "--get", "attacker.survivors.tank").out == "2\n"


def test_the_summary_shows_the_armies(luckless):
    for form in ([], ["--markdown"]):
        assert "6 inf, 3 tank vs 5 inf" in luckless("run", "-", *form, stdin=TEXT).out
