"""CSV and workbooks: never the wrong battle, never a row lost."""

import io
import zipfile
from datetime import datetime

import pytest
from openpyxl import Workbook
from support import battle

KURSK = battle("6 inf, 3 arm", "5 inf", name="Kursk")
OREL = battle("2 inf", "2 inf", name="Orel")


def ran_as(luckless, folder, name, text):
    (folder / name).write_text(text)
    return luckless("run", name, "--json")


@pytest.mark.parametrize(("name", "gap"), [("a.csv", ","), ("a.csv", ";"), ("a.tsv", "\t")])
@pytest.mark.parametrize("later", ["Orel|2 inf|2 inf|", 'Orel|"2 inf"|2 inf|', 'Orel|2 inf|2 inf|a gun of 5"'])
@pytest.mark.parametrize("broken", ['Kiev|3 inf|1 inf|"went well', '"Kiev|3 inf|1 inf|', 'Kiev|"3 inf|"1 inf"|'])
def test_an_unclosed_quote_costs_only_its_own_row(luckless, folder, name, gap, later, broken):
    text = f"name|attacker|defender|notes\n{broken}\n{later}\nOrel|2 inf|2 inf|\n".replace("|", gap)
    ran = ran_as(luckless, folder, name, text)
    assert ran.refused("line 2", "quote") and ran.results[1:] == [OREL, OREL]


@pytest.mark.parametrize(
    "text",
    [
        "name,attacker,defender,notes\nKursk,6 inf, 3 arm,5 inf\n",
        "name,attacker,defender,notes\nKursk,6 inf,3 arm,5 inf\n",
        "name, attacker, defender, notes\nKursk, 6 inf, 3 arm, 5 inf\n",
        "name,attacker,defender,notes\nKursk,6 inf, 3 arm,none\n",
        "name,attacker,defender,notes\nKursk,6 inf,5 inf, aa\n",
        'name,attacker,defender,notes\nKursk,"6 inf, 3 arm",5 inf, 1 ftr\n',
        'name,attacker,defender,notes\nKursk,6 inf, 3 arm,"5 inf, 1 ftr"\n',
        "name,attacker,defender,notes\nKursk,6 inf, 3 arm,5 inf,went well\n",
        "attacker,defender,name\n6 inf, 3 arm,5 inf\n",
        "attacker,defender,luck\n6 inf, 3 arm,5 inf\n",
        "attacker,defender\n6 inf, 3 arm,5 inf\n",
        "attacker;defender;notes\n6 inf; 3 arm;5 inf\n",
    ],
)
def test_an_army_that_its_commas_cut_up_is_refused(luckless, folder, text):
    assert ran_as(luckless, folder, "a.csv", text).refused("line 2", "quotes round an army")


@pytest.mark.parametrize(
    "note",
    [
        "went well",
        " 2 rounds",
        "3 inf left",
        '"3 inf"',
        "3 inf",
        '"two\nlines, with, commas, in, them"',
        '"Big" day',
        '5" gun',
    ],
)
def test_ordinary_notes_are_left_alone(luckless, folder, note):
    text = f'name,attacker,defender,notes\nKursk,"6 inf,\n3 arm",5 inf,{note}\nOrel,2 inf,2 inf,none\n'
    assert ran_as(luckless, folder, "a.csv", text).results == [KURSK, OREL]


def test_many_open_quotes_are_each_read_once(luckless, folder):
    ran = ran_as(luckless, folder, "a.csv", "name,attacker,defender\n" + 'x","y\n' * 3000)
    assert len(ran.results) == 3000


def test_a_column_for_an_editions_own_unit(luckless, folder):
    (folder / "club.yaml").write_text("extends: 1942\nunits: {marine: {kind: ground, cost: 4, attack: 2, defence: 2}}")
    ran = ran_as(luckless, folder, "a.csv", "edition,attacker marines,defender inf\nclub.yaml,3,0\n1942,3,0\n")
    assert ran.results[0]["attacker"]["survivors"] == {"marine": 3} and ran.refused(
        "line 3", "'marines' (marine) is not a unit"
    )
    assert ran_as(luckless, folder, "b.csv", "attacker,defender,attacker keep lnd\n").refused(
        "did you mean attacker_keep_land"
    )


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(packed := io.BytesIO())
    return packed.getvalue()


def repacked(packed, change):
    with (
        zipfile.ZipFile(io.BytesIO(packed)) as old,
        zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name.endswith("sheet1.xml") else old.read(name))
    return out.getvalue()


HEADER = ["Name", "Attacker", "Defender"]
TWO = workbook(East=[HEADER, ["Kursk", "6 inf, 3 arm", "5 inf"], ["Orel", "2 inf", "2 inf"]])


def test_a_workbook_is_read_as_csv_is(luckless, folder):
    rows = [["Our evening"], [], [*HEADER, "keep land", "attacker tanks", "edition", "notes"]]
    rows += [[datetime(1943, 7, 5), None, "5 inf", True, 3.0, 1942, "a, b"]]
    (folder / "a.xlsx").write_bytes(workbook(East=rows))
    expected = battle({"units": "3 arm", "keep_land": True}, "5 inf", name="1943-07-05", edition="1942")
    assert luckless("run", "a.xlsx", "--json").result == luckless("battle", "a.xlsx", "--json").result == expected
    assert luckless("run", ".", "--json").result == expected
    assert luckless("run", "-", "--json", stdin=TWO).results == [KURSK, OREL]


def test_every_sheet_is_run_or_mentioned(luckless, folder):
    sheets = {"East": [HEADER, ["Kursk", "6 inf, 3 arm", "5 inf"]], "Scores": [["Ann", 3]], "Blank": []}
    sheets["West"] = [HEADER, ["Caen", "2 elephants", "2 inf"], ["Paris", "=B2", "2 inf"], ["Orel", "2 inf", "2 inf"]]
    (folder / "a.xlsx").write_bytes(workbook(**sheets))
    ran = luckless("run", "a.xlsx", "--json")
    assert ran.results[::3] == [KURSK, OREL] and "Blank" not in ran.err
    assert ran.refused("sheet Scores is passed over", "sheet West, line 2", "line 3: the formula in B3 has no value")


def test_a_workbook_that_states_too_few_rows(luckless):
    packed = repacked(TWO, lambda xml: xml.replace(b'ref="A1:C3"', b'ref="A1:A1"'))
    assert luckless("run", "-", "--json", stdin=packed).results == [KURSK, OREL]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda xml: xml + b" " * 21 * 2**20, "20 MB"),
        (lambda xml: xml.replace(b'<row r="3"', b'<row r="9999999999"'), "20 MB"),
        (lambda xml: b'<!DOCTYPE x [<!ENTITY a "b">]>' + xml, "damaged"),
        (lambda xml: xml[:-40], "damaged"),
    ],
)
def test_workbooks_past_the_limits_or_damaged(luckless, change, words):
    assert luckless("run", "-", stdin=repacked(TWO, change)).refused(words)


@pytest.mark.parametrize(
    "text", ["kind,bombers,note\nraid,2 bmr, 1 bmr\n", "kind,from,against,note\nplan_attack,9 inf, 4 arm,5 inf\n"]
)
def test_so_is_a_raid_or_a_pool_that_its_commas_cut_up(luckless, folder, text):
    (folder / "cut.csv").write_text(text)
    assert luckless("run", "cut.csv").refused("line 2", "quotes")
    (folder / "fine.csv").write_text("kind,bombers,note\nraid,2,1 bmr\n")
    assert luckless("run", "fine.csv", "--get", "ipc_damage").out == "6\n"
