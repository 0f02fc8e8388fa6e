"""Names that users choose stay text in every form of output, and an owner is never made up."""

import csv
import io
import json

import pytest
from markdown_it import MarkdownIt
from support import battle, odds

NAMES = ["*red*", "`a`|<b>c", "[x](y)", "=a+b", "[/b] &amp; ~~z~~", "# x", "1. __x__", "$a$ \\*"]
OURS = {"paragraph", "bullet_list", "list_item", "table", "thead", "tbody", "tr", "th", "td", "strong"}


def scenarios(name):
    label = name.removeprefix("1. ")  # which can have no digits
    unit = {"kind": "ground", "cost": 4, "attack": 2, "defence": 2, "label": label, "plural": label, "short": "mar"}
    own = {"name": name, "title": name, "extends": "classic", "units": {"marine": unit}}
    allies = {"owners": {name: {"units": "2 inf, 1 ftr", "cash": 9}, "uk": "2 inf"}}
    sides = {"attacker": {"units": "9 arm", "name": name}, "defender": allies}
    yield sides | {"name": name, "note": name, "belongs_to": name}
    yield sides | {"kind": "odds"}
    yield sides | {"kind": "plan_losses"}
    yield {"attacker": "5 marine", "defender": "2 marine", "edition": own}
    yield {"kind": "plan_attack", "from": "5 marine", "against": "2 marine", "edition": own, "luck": "dice"}
    yield {"kind": "plan_attack", "from": "9 arm", "against": {"owners": {name: "1 inf"}}, "luck": "dice"}


def as_read(markdown):
    """The text that a reader of Markdown sees, which must have no markup but our own."""
    blocks = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(markdown)
    tokens = [token for block in blocks for token in block.children or [block]]
    kinds = {token.type.removesuffix("_open").removesuffix("_close") for token in tokens}
    assert kinds <= OURS | {"text", "inline", "fence"}, markdown
    return " ".join(token.content for token in tokens if token.content)


@pytest.mark.parametrize("name", NAMES)
def test_a_page_in_markdown_reads_as_it_does_on_a_terminal(luckless, folder, name):
    for scenario in scenarios(name):
        (folder / "a.json").write_text(json.dumps(scenario))
        text, markdown = (luckless("run", "a.json", "--details", *form) for form in ([], ["--markdown"]))
        assert text.status == markdown.status == 0, text.err
        words = name.removeprefix("1. ")
        assert as_read(markdown.out).lower().count(words) == text.text.lower().count(words) > 0


@pytest.mark.parametrize("name", NAMES)
def test_rows_of_markdown_and_csv(luckless, folder, name):
    (folder / "a.json").write_text(json.dumps([scenario | {"name": name} for scenario in scenarios(name)]))
    assert as_read(luckless("run", "a.json", "--markdown").out).count(name) >= 6
    rows = list(csv.DictReader(io.StringIO(luckless("run", "a.json", "--csv").out)))
    assert {row["name"] for row in rows} == {f"'{name}" if name[0] == "=" else name}
    assert not [cell for row in rows for cell in row.values() if cell.startswith(("=", "+", "@"))]


@pytest.mark.parametrize("name", NAMES)
def test_a_ledger_and_a_list_of_units_in_markdown(luckless, folder, name):
    powers = {power: {"ipc": 9, "rebuilding": []} for power in (name, "uk")}
    powers["uk"]["capital_held_by"] = name
    (folder / "w.json").write_text(
        json.dumps({"format": 3, "edition": "classic", "powers": powers, "entries": [], "entry_count": 0})
    )
    assert luckless("game", "cash", "w.json", name, "--add", 1).status == 0
    assert as_read(luckless("game", "show", "w.json", "--markdown").out).lower().count(name) == 3
    (folder / "e.json").write_text(json.dumps(list(scenarios(name))[3]["edition"]))
    assert name in as_read(luckless("units", "--edition", "e.json", "--markdown").out).lower()


@pytest.mark.parametrize("fleet", ["usa: 1 trn (2 inf)", "1 trn (2 inf)"])
@pytest.mark.parametrize("enemy_fleet", ["2 bb", "1 sub"])
def test_an_invasion_that_does_not_land_gains_no_owner(fleet, enemy_fleet):
    fleets = {"fleet": fleet, "enemy_fleet": enemy_fleet}
    assert list(battle("uk: 1 inf", "2 inf", **fleets)["attacker"]["by_owner"]) in (["uk"], ["uk", "usa"])
    if fleet.startswith("usa"):
        assert "attacker" not in odds("uk: 1 inf", "2 inf", luck="dice", **fleets)["attacker"]["by_owner"]


def test_the_losses_of_an_invasion_say_whose_they_are(luckless):
    # The battleships sink the transport (8 IPC) and its two infantry (6). An attacking transport does not fire.
    ran = luckless("odds", "none", "2 inf", "--fleet", "1 trn (2 inf)", "--enemy-fleet", "2 bb", "--luck", "none")
    assert "Lost at sea and ashore, attacker 14.0 Lost at sea and ashore, defender 0.0" in ran.text


def test_owners_lines_stand_in_one_column(luckless):
    lines = luckless("battle", "bob: 2 inf; red army: 3 tank", "none").out.splitlines()
    assert {"  Bob      Left: 2 infantry. Lost in all: 0 IPC.", "  Red Army Left: 3 tanks. Lost in all: 0 IPC."} <= set(
        lines
    )
