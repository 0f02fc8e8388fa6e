"""A workbook's cells mean what their formats show."""

from datetime import datetime, time, timedelta

import pytest
from openpyxl import Workbook
from support import odds

from luckless.files.formats.cells import text_of


@pytest.mark.parametrize(
    ("value", "number_format", "text"),
    [
        (1, "0%", "100%"),
        (0.9, "0%", "90%"),
        (0.57, "0%", "57%"),
        (0.995, "0.00%", "99.5%"),
        (0.995, "0%", "99.5%"),
        (0.9, "0\\ %", "90%"),
        (0.9, "[Blue]0.0%_);[Red](0.0%);-", "90%"),
        (90, '0"%"', "90%"),
        (90, '0" % at least"', "90%"),
        (90, "0\\%", "90%"),
        (0.9, '0.0"%"', "0.9%"),
        (90, "0_%", "90"),
        (90, "0;0%", "90"),
        (0.9, '"a;b "0%', "90%"),
        (0.9, "[<=1]0%;0", "90%"),
        (90, "[<=1]0%;0", "90"),
        (30, '0" IPC"', "30"),
        (0.1 * 3 * 10, "General", "3"),
        (2**60, "General", "1152921504606846976"),
        ("90", "0%", "90"),
        (True, "0%", "True"),
        (datetime(2026, 1, 2), "d-mmm", "2 Jan"),
        (time(3, 1), "h:mm", "3:01"),
        (timedelta(hours=25, minutes=1), "[h]:mm:ss", "25:01"),
    ],
)
def test_a_cell_as_text(value, number_format, text):
    assert text_of(value, number_format) == text


def run(luckless, folder, **cells):
    """Run a workbook of one row. A pair stands for a value and its format."""
    book = Workbook()
    book.active.append(list(cells))
    for column, cell in enumerate(cells.values(), 1):
        value, number_format = cell if isinstance(cell, tuple) else (cell, "General")
        book.active.cell(2, column, value).number_format = number_format
    book.save(folder / "a.xlsx")
    return luckless("run", "a.xlsx", "--json")


@pytest.mark.parametrize(
    ("cell", "typed", "tanks"),
    [((1, "0%"), "100%", 2), ((0.9, "0%"), "90,00 %", 2), ((90, "0\\%"), "90", 2), ((0.01, "0%"), "1%", 1)],
)
def test_a_chance_in_per_cent(luckless, folder, cell, typed, tanks):
    # Under Low Luck one tank may miss. Two hit for sure, and an infantry cannot take both.
    keys = {"kind": "plan_attack", "luck": "low", "from": "4 tank", "against": "1 inf"}
    result = run(luckless, folder, **keys, chance=cell).result
    (folder / "a.csv").write_text(f"{';'.join(keys)};chance\n{';'.join(keys.values())};{typed}\n")
    assert result["force"] == {"tank": tanks} and luckless("run", "a.csv", "--json").result == result


@pytest.mark.parametrize(("expected", "status"), [(0.5, 0), (0.505, 0), (0.52, 1)])
def test_an_expected_chance_and_its_tolerance(luckless, folder, expected, status):
    keys = {"kind": "odds", "luck": "dice", "attacker": "1 tank", "defender": "1 inf", "tolerance": (0.01, "0%")}
    assert run(luckless, folder, **keys, expect_captured=(expected, "0.0%")).status == status
    assert odds("1 tank", "1 inf", luck="dice", expect={"captured": "50%"})["mismatches"] == []


@pytest.mark.parametrize(
    ("column", "cell", "words"),
    [
        ("attacker tanks", (1, "0%"), "'100%' is not a whole number"),
        ("keep land", (1, "0%"), "'100%' is neither"),
        ("dice", (datetime(2026, 1, 2), "d-mmm"), "C2 holds a date or a time"),
        ("attacker tanks", (time(3, 1), "h:mm"), "C2 holds a date or a time"),
    ],
)
def test_a_format_that_does_not_fit_its_column(luckless, folder, column, cell, words):
    assert run(luckless, folder, attacker_inf=2, defender="1 inf", **{column: cell}).refused("line 2", words)


def test_a_name_is_kept_as_it_was_seen(luckless, folder):
    assert run(luckless, folder, name=(time(3, 1), "h:mm"), attacker="2 inf", defender="none").result["name"] == "3:01"


def test_breaking_off_below_a_chance(luckless, folder):
    keys = {"kind": "odds", "luck": "dice", "attacker": "2 inf", "defender": "2 inf"}
    expected = odds({"units": "2 inf", "break_off_below": 57}, "2 inf", luck="dice")
    assert run(luckless, folder, **keys, break_off_below=(0.57, "0%")).result == expected
    assert luckless("odds", "2 inf", "2 inf", "--luck", "dice", "--break-off-below", "57%", "--json").result == expected
