"""Rosters in CSV files and workbooks, as players keep them."""

from datetime import datetime
from pathlib import Path
from random import Random

import pytest
from openpyxl import Workbook
from support import battle
from support.script import Script

from luckless.cli.table.army_prompt import ArmyForm
from luckless.cli.table.form import Form
from luckless.errors import BadInput
from luckless.files.armies.shorthand import read_army
from luckless.files.scenarios.sides import army_of
from luckless.rules.editions.edition import built_in

CLASSIC = built_in("classic")
ARMY = {"infantry": 3, "tank": 2}
FRONTS = "Unit,Karelia,West Russia,Total/Infantry,3,1,4/Tank,2,,2/Total,5,1,6"


def rows_of(text):
    return [row.split(",") for row in text.split("/")]


def write_csv(text, name="a.csv", delimiter=",", encoding="utf-8"):
    Path(name).write_text("".join(delimiter.join(row) + "\n" for row in rows_of(text)), encoding=encoding)
    return name


def write_workbook(name="a.xlsx", **sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows_of(rows) if isinstance(rows, str) else rows:
            sheet.append([int(cell) if str(cell).isdigit() else cell or None for cell in row])
    book.save(name)
    return name


def read(text, edition=CLASSIC):
    return army_of(edition, text, "defender", Path())


@pytest.fixture(autouse=True)
def _in_a_folder(folder):
    pass


@pytest.mark.parametrize(
    "text",
    [
        "infantry,3/tank,2",
        "3,inf/2,arm",
        "Unit,Count/Infantry,3/Tanks,2",
        "Qty,Unit/3,Infantry/2,Tanks",
        "Einheit,St\u00fcck/inf,3/pz,2",
        "Name,Units/inf,3/tank,2",
        "Army,1942/inf,3/tank,2",
        "Karelia at dawn/Round,3//Unit,Count/inf,3//tank,2//Total,5",
        "Germany/inf,3/tank,2",
        ",,/,Unit,Count/,inf,3/,tank,2/,,5",
        "# ours/inf,2/tank,2.0/inf,1/bombers,0/artillery,/fighter,-",
        "Unit,Count/Land/inf,3/tank,2/Subtotal,5/Air/ftr,0/Total IPC,19/Last changed by Bob",
        "Unit,Type,Cost,Attack,Defence,Count,Total cost,Notes/inf,land,3,1,2,3,9,2 are new/tank,land,5,3,2,2,10,",
        "Unit,Total/inf,3/tank,2",
        "Infantry,Tank/3,2",
        "Our front//Territory,Infantry,Tank,Bombers,Total,Notes/Karelia,3,2,,5,quiet",
        "3 inf/2 tanks",
        "Army/3 inf/tank x2/Total: 5",
        "3 inf,2 tanks",
    ],
)
def test_a_roster_however_it_is_laid_out(text):
    names = [write_workbook(Sheet=text), write_csv(text), write_csv(text, "b.csv", ";", "cp1252")]
    for name in (*names, write_csv(text, "c.tsv", "\t", "utf-16"), write_csv(text, "D.CSV", " | ", "utf-8-sig")):
        assert (read(name).units, read(name).owners) == (ARMY, ()), name


@pytest.mark.parametrize("seed", range(3))
def test_any_army_reads_back_from_its_sheet(seed):
    random, edition = Random(seed), built_in("global")
    for _ in range(30):
        units = {name: random.randint(1, 40) for name in random.sample(list(edition.units), random.randint(1, 6))}
        rows = [[edition.units[name].plural, str(count)] for name, count in units.items()]
        rows = [["Unit", "Count"]] * random.randint(0, 1) + rows + [["Total", "9"]] * random.randint(0, 1)
        rows = random.choice([rows, [row[::-1] for row in rows], list(zip(*rows, strict=True))])
        text = "My army//" * random.randint(0, 1) + "/".join(map(",".join, rows))
        assert read(write_csv(text, delimiter=random.choice(",;\t")), edition).units == units, text


@pytest.mark.parametrize(
    ("text", "shorthand"),
    [
        ("Owner,Unit,Count/Bob,inf,3/,tank,2/Art,inf,1", "Bob: 3 inf, 2 tank; Art: 1 inf"),
        ("USSR,inf,3/UK,ftr,2", "ussr: 3 inf; uk: 2 ftr"),
        ("USSR/inf,3/UK/inf,2", "ussr: 3 inf; uk: 2 inf"),
        ("Territory,Owner,inf,tank/Karelia,Bob,3,2", "Bob: 3 inf, 2 tank"),
        ("Unit,Count,Cargo/trn,2,3 inf/damaged battleship,1,/UK fighter,1,", "2 trn (3 inf), 1 damaged bb, 1 uk ftr"),
    ],
)
def test_owners_cargo_and_damage(text, shorthand):
    assert read(write_csv(text), built_in("global")) == read_army(built_in("global"), shorthand)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("infntry,3/tank,2", "line 1: .*Did you mean infantry"),
        ("infntry,three/tank,2", "line 1: .*Did you mean infantry"),
        ("Unit,Count/elephants,3/tank,2", "line 2: 'elephants' is not a unit"),
        ("inf,3/tank,2/elephants,some", "line 3: 'elephants' is not a unit"),
        ("inf,elephants,tank/3,1,2", "'elephants' is not a unit"),
        ("inf,3/artillery,2", "line 2: .*not a unit of Classic"),
        ("inf,3/tank,two", "line 2: 'two' is not a whole number"),
        ("inf,3/tank,2.5", "line 2: '2.5' is not a whole number"),
        ("inf,3/tank,-2", "line 2: -2 is out of range"),
        ("inf,3/,7/tank,2", "line 2: the count 7 has no unit"),
        ("inf,3/2 tanks", "line 2: '2 tanks' looks like units"),
        ("2 tanks/Unit,Count/inf,3", "line 1: '2 tanks' looks like units"),
        ("3 elephants/2 tanks", "line 1: 'elephants' is not a unit"),
        ("inf,3/tank and ftr,2", "line 2: .*more than one unit"),
        ("inf,3,ftr,1/tank,2,bmr,1", "second list of units"),
        ("Karelia/inf,3/Ukraine/tank,2", "line 3: 'Ukraine' is no unit, and may open a second table"),
        ("Place,Unit,Count/Karelia,inf,3/Ukraine,tank,2", "line 2: 'Karelia' is neither a unit nor a count"),
        ("Unit,Cost/inf,3/tank,5", "no counts"),
        ("inf/tank", "no units with their counts"),
        ("Ann,3/Bob,2", "no unit is named"),
        ("name,attacker,defender/Kursk,3 inf,2 inf", "whole scenarios"),
        ("inf,3,/elephants,,2", "several armies here: 'B' and 'C'"),
        ("inf,3,1/tank,2,1", "several armies here: 'B' and 'C'. Pick one, as in a.csv#B"),
        (FRONTS, "several armies here: 'Karelia' and 'West Russia'. Pick one, as in a.csv#Karelia"),
        ("Unit,Attacker,Defender/inf,3,1", "'Attacker' and 'Defender'"),
    ],
)
def test_nothing_is_dropped_or_guessed(text, words):
    with pytest.raises(BadInput, match=words):
        read(write_csv(text))


def test_picking_a_column_a_row_or_a_sheet():
    (
        write_csv(FRONTS),
        write_csv("Place,inf,tank/Karelia,3,2/Ukraine,1,0/Total,4,2", "b.csv"),
        write_csv("inf,1,3/tank,0,2", "c.csv"),
    )
    write_workbook(East=FRONTS, West="Unit,Karelia,France/inf,9,3/tank,9,2", Home="inf,3/tank,2", Notes="be bold")
    for text in ("a.csv#Karelia", "b.csv # karelia", "c.csv#C", "a.xlsx#East#Karelia", "a.xlsx#France", "a.xlsx#home"):
        assert read(text).units == ARMY
    assert (read("a.csv#west_russia").units, read("a.csv#Total").units) == ({"infantry": 1}, {"infantry": 4, "tank": 2})
    for text, words in {
        "a.xlsx": "'East#Karelia', 'East#West Russia', 'West#Karelia', 'West#France' and 'Home'",
        "a.xlsx#Karelia": "here: 'East#Karelia' and 'West#Karelia'",
        "a.csv#Kiev": "no sheet or column is called 'Kiev'.*a.csv#Karelia",
    }.items():
        with pytest.raises(BadInput, match=words):
            read(text)


def test_formulas_and_dates():
    rows = [["Unit", "Count", "Cost"], ["inf", 3, "=B2*3"], ["tank", 2, "=B3*5"], ["Total", "=SUM(B2:B3)"]]
    assert read(write_workbook(Sheet=rows)).units == ARMY
    for cell, words in (("=1+1", "formula in B2 has no value"), (datetime(2026, 1, 2), "B2 holds a date")):
        with pytest.raises(BadInput, match=words):
            read(write_workbook(Sheet=[["inf", 3], ["tank", cell]]))


def test_a_pick_works_wherever_a_roster_does(luckless, folder):
    (folder / "war").mkdir()
    write_csv(FRONTS, "war/army-v2.csv"), write_workbook("war/fleet.xlsx", Sheet="trn,1/inf,2")
    ours, theirs = "army-v2.csv#Karelia", "army-v2.csv#West Russia"
    (folder / "war/a.yaml").write_text(f"attacker: {ours}\ndefender: {{units: {theirs}}}\n")
    (folder / "war/b.csv").write_text(f"attacker,defender\n{ours},{theirs}\n")
    (folder / "war/c.txt").write_text(f"{ours} vs {theirs}\n")
    expected = battle("3 inf, 2 tank", "1 inf")
    ran = luckless("run", "war", "--json")
    assert (ran.results, ran.err) == ([expected] * 3, "")
    assert luckless("battle", f"war/{ours}", f"war/{theirs}", "--json").result == expected
    assert luckless("battle", f"war/{ours} vs war/{theirs}", "--json").result == expected
    assert luckless("battle", "war/fleet.xlsx vs war/fleet.xlsx").refused("cannot defend")
    waves = ["--fleet", "war/fleet.xlsx", "--then", f"war/{ours} --keep-land", "--json"]
    armies = luckless("odds", "none", f"war/{theirs}", *waves).result["armies"]
    assert (armies["fleet"], armies["then"]) == ("1 transport (2 infantry)", ["3 infantry, 2 tanks"])
    assert luckless("plan", "attack", "--from", f"war/{ours}", "--against", f"war/{theirs}").status == 0
    assert read({"owners": {"Bob": f"war/{ours}"}}) == read("Bob: 3 inf, 2 tank")
    assert luckless("battle", "war/fleet.xlsx").refused("DEFENDER is missing")
    assert luckless("run", "war/army-v2.csv").refused("a roster")


def test_scenarios_are_not_taken_for_a_roster(luckless):
    write_csv(",attacker,defender,seed/,tank,none,1")
    assert luckless("run", "a.csv", "--get", "outcome").out == "attacker_wins\n"


def test_the_menu_lists_each_army():
    write_csv(FRONTS)
    assert ArmyForm(Form(Script("", "a.csv#West", "")), CLASSIC).ask("defender") == "a.csv#West Russia"
