import csv
import io
import json
from typing import get_args

import pytest
from pydantic import TypeAdapter
from support import CASES, ROOT

import luckless as library
from luckless.scenario import PlanKind

NASTY = [
    "[/b]",
    "=1+1",
    "@SUM(A1)",
    "\x1b[31mred\x1b]0;title\x07",
    "a|b\nc",
    "\u202eevil",
    "\u65e5\u672c" * 30,
    ":smile:",
    "-1",
]
BATCH = "".join(
    json.dumps({"name": name, "attacker": {"name": name, "units": "3 inf"}, "defender": "1 inf"}) + "\n"
    for name in NASTY
)


def test_the_arithmetic(luckless):
    text = luckless("battle", "8 inf, 3 arm", "9 inf", "--defender-damage", "inf=2", "--explain").text
    assert "8 inf x 1 + 3 tanks x 3 = 17, + 2 carried = 19: 3 destroyed, 1 carried" in text
    assert "(2 ftr x 3 = 6, cut by AA to 5) = 6" in luckless("battle", "1 inf, 2 ftr", "1 inf, aa", "--explain").text
    assert (
        "first strike: 2 sub x 2 = 4: 4 carried on battleship (ineffective)"
        in luckless("battle", "2 subs", "bb", "--explain").text
    )


def test_what_to_do_on_the_board(luckless):
    text = luckless("battle", "1 inf, 2 ftr, 1 bmr", "2 inf").text
    for words in (
        "Attacker 1 infantry, 2 fighters, 1 bomber",
        "wins after 1 round but captures nothing",
        "last ground unit leaves the map to be rebuilt",
        "Pay 2 IPC to rebuild 1 infantry (4 DP) of those. It returns in this turn's build phase",
        "Defender Remove 2 infantry",  # with the one that is rebuilt
        "its owner's next build phase",
    ):
        assert words in text
    assert (
        "the bomber's bill is 10 IPC, and the treasury has 9"
        in luckless("battle", "bmr", "ftr", "--attacker-cash", 9).text
    )
    assert "brought none" in luckless("battle", "3 ftr", "1 inf").text
    assert "No deck here for 2 aircraft" in luckless("battle", "3 subs", "1 cv, 2 ftr").text


def test_a_ruling_that_would_change_the_result_is_named_with_its_flag(luckless):
    # 1 inf and 2 ftr deal 6 a round under `sixth`, but only 1 under `six`.
    assert (
        "With --aa-reduction six the result would be: attacker wins, no capture"
        in luckless("battle", "1 inf, 2 ftr", "1 inf, aa").text
    )
    # The defender's last unit is ineffective after round 1; fought on, the attacker breaks off first.
    finished = luckless("battle", "1 inf, 5 arm", "3 inf", "--break-off-after", 1).text
    assert "With --finish-off the result would be: attacker broke off" in finished
    assert "would change" not in luckless("battle", "1 inf, 5 arm", "3 inf").text


@pytest.mark.parametrize("flags", [[], ["--explain"]])
def test_everything_fits_80_columns_in_plain_text(luckless, flags):
    out = luckless("run", ROOT / "scenarios", CASES / "worked.yaml", *flags).out + luckless("rules").out
    out += luckless("units", "--edition", "global").out + luckless("battle", "10000 trn", "1 trn", *flags).out
    # A command stays on one line, so that it can be copied.
    lines = [line for line in out.splitlines() if not line.startswith("luckless ")]
    assert out.isascii() and "\x1b" not in out and max(map(len, lines)) <= 80


@pytest.mark.parametrize(
    "flags", [[], ["--details"], ["--markdown"], ["--markdown", "--details"], ["--csv"], ["--get", "name"], ["--json"]]
)
def test_users_text_cannot_drive_the_terminal(luckless, flags):
    ran = luckless("run", "-", *flags, stdin=BATCH + json.dumps({"name": NASTY[3], NASTY[3]: 1}))
    assert ran.status == 2 and (ran.out + ran.err).replace("\n", "").isprintable()
    assert ("\\[/b\\]" if "--markdown" in flags else "[/b]") in ran.out


def test_no_cell_becomes_a_formula_and_no_name_breaks_a_table(luckless):
    rows = list(csv.DictReader(io.StringIO(luckless("run", "-", "--csv", stdin=BATCH).out)))
    assert [row["name"] for row in rows[:3]] + [rows[-1]["name"]] == ["[/b]", "'=1+1", "'@SUM(A1)", "'-1"]
    assert {(row["outcome"], row["captured"], row["rounds"], row["defender_ipc_lost"]) for row in rows} == {
        ("attacker_wins", "true", "2", "3")
    }
    table = [line for line in luckless("run", "-", "--markdown", stdin=BATCH).out.splitlines() if line.startswith("|")]
    assert [line.replace("\\|", "").count("|") for line in table] == [7] * (len(NASTY) + 2)
    assert [result["name"] for result in luckless("run", "-", "--json", stdin=BATCH).results] == NASTY


def test_results_have_exactly_the_published_types(luckless):
    import functools
    import operator
    import types
    import typing

    import typing_extensions

    def checkable(hint):
        """Pydantic wants its own TypedDict before Python 3.12."""
        if typing.is_typeddict(hint):
            hints = typing.get_type_hints(hint, include_extras=True)
            shape = typing_extensions.TypedDict(hint.__name__, {key: checkable(part) for key, part in hints.items()})
            shape.__pydantic_config__ = {"extra": "forbid", "strict": True}
            return shape
        origin, parts = typing.get_origin(hint), tuple(map(checkable, typing.get_args(hint)))
        if origin is typing.Annotated:
            return parts[0]
        if origin is typing.Union or origin is types.UnionType:
            return functools.reduce(operator.or_, parts)
        return origin[parts if len(parts) > 1 else parts[0]] if origin in (list, dict, typing.NotRequired) else hint

    shapes = {
        "battle": library.BattleResult,
        "raid": library.RaidResult,
        "point_luck": library.PointLuckResult,
        "odds": library.OddsResult,
        "raid_odds": library.RaidOddsResult,
        **{f"plan_{kind}": shape for kind, shape in zip(PlanKind, get_args(library.PlanResult), strict=True)},
    }
    adapters = {kind: TypeAdapter(checkable(shape)) for kind, shape in shapes.items()}
    results = luckless("run", ROOT / "scenarios", "--json").results
    results += luckless("raid", 3, "--luck", "dice", "--json").results
    results += luckless("battle", "bb, ftr", "bb", "--luck", "dice", "--edition", 1942, "--json").results
    results += luckless(
        "odds", "3 inf", "2 inf", "--then", "1 inf", "--counter", "1 inf", "--sample", 5, "--json"
    ).results
    invasion = "1 ftr", "uk: 1 inf; usa: 1 ftr", "--fleet", "1 trn (2 inf), 1 bb", "--enemy-fleet", "uk: 1 sub"
    results += luckless("odds", *invasion, "--json").results
    results += luckless("battle", "2 inf, 1 arm", "2 inf, 1 bmr", "--best-play", "--json").results
    results += luckless("odds", "3 inf", "3 inf", "--break-off-best", "--json").results
    for luck in ("none", "dice"):
        results += luckless("run", ROOT / "scenarios" / "plans.yaml", "--luck", luck, "--json").results
        results += luckless("plan", "attack", "--from", "1 inf", "--against", "3 inf", "--luck", luck, "--json").results
    for result in (result for result in results if "error" not in result):
        assert adapters[result["kind"]].validate_python(result) == result
