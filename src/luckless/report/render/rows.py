"""One row for each of many results: the summary table and CSV. Rows are written as they come."""

import csv
import io
from collections.abc import Mapping
from textwrap import wrap
from typing import Any

from luckless.errors import printable
from luckless.report.page import Line, Page
from luckless.report.words import LUCK, OUTCOMES, counted, percent

Result = Mapping[str, Any]

HEADINGS = ["Scenario", "Game", "Result", "IPC lost", "Expect", "Armies"]
ALIGN = "lllrll"
_WIDTHS = (22, 12, 24, 11, 6)
ROW_WIDTH = sum(_WIDTHS) + len(_WIDTHS) - 1
_SIDE_FIELDS = ("survivors", "rebuilding", "lost", "ipc_lost")
CSV_COLUMNS = [
    *("name", "kind", "edition", "luck", "outcome", "captured", "rounds"),
    *(f"{role}_{field}" for role in ("attacker", "defender") for field in _SIDE_FIELDS),
    *("ipc_damage", "card_used", "destroyed", "remaining"),
    *(f"chance_{outcome}" for outcome in OUTCOMES),
    *("seed", "expect", "error"),
    *("sea_outcome", "total_attacker_ipc_lost", "total_defender_ipc_lost"),
    *("found", "proven", "force", "cost", "chance", "sure", "order_of_loss", "command"),
]


def _verdict(result: Result) -> str:
    return "" if "mismatches" not in result else "FAILED" if result["mismatches"] else "ok"


def summary(result: Result, number: int) -> list[str]:
    name = printable(result["name"] or f"#{number}")
    if "error" in result:
        return [name, "", "bad input", "", ""]
    game = result.get("edition", "Point Luck")
    game += f" {LUCK[result['luck']]}" if result.get("luck", "none") != "none" else ""
    if result["kind"] == "battle":
        what = result["outcome"].replace("_", " ") + (", captured" if result["captured"] else "")
    elif "found" in result:
        what = _plan(result)
    elif result["kind"] == "raid":
        what = f"raid: {result['ipc_damage']} damage"
    elif result["kind"] == "odds" and "flew_over" in result["outcomes"]:
        what = "flew over"
    elif result["kind"] == "odds":
        chances = []
        for odds in result.get("by_luck", {"": result}).values():
            wins, exact = odds["outcomes"]["attacker_wins"], not odds["error_bound"] and "sample" not in odds
            other = sum(chance for outcome, chance in odds["outcomes"].items() if outcome != "attacker_wins")
            chances.append(percent(wins, other, exact) + (f" {LUCK[odds['luck']]}" if "by_luck" in result else ""))
        what = f"attacker wins {', '.join(chances)}"
    else:
        what = f"{counted(result['destroyed'], 'unit')} destroyed" if result["card_used"] else "card not used"
    what += f" (seed {result['seed']})" if "seed" in result else ""
    result = _planned(result) if "found" in result else result
    losses = [result[role]["ipc_lost"] for role in ("attacker", "defender") if role in result]
    lost = " / ".join(f"{ipc:.0f}" for ipc in (result["total"].values() if "total" in result else losses))
    return [name, printable(game), what, lost, _verdict(result)]


def text_row(cells: list[str]) -> str:
    """Fixed widths, so that no row waits for another. A long cell wraps, and the armies stand underneath."""
    *cells, armies = cells
    columns = [_wrapped(cell, width, align) for cell, width, align in zip(cells, _WIDTHS, ALIGN, strict=False)]
    height = max(map(len, columns))
    columns = [column + [" " * width] * (height - len(column)) for column, width in zip(columns, _WIDTHS, strict=True)]
    lines = [" ".join(line) for line in zip(*columns, strict=True)]
    lines += [f"  {line}" for line in _wrapped(armies, sum(_WIDTHS), "l")] if armies else []
    return "".join(f"{line.rstrip()}\n" for line in lines)


def _planned(result: Result) -> Result:
    """A plan's fields, beside those of its battle. A split's forces and commands are joined."""
    battles = result.get("battles", ())
    joined = {
        key: " | ".join(_cell(battle[key] or "none") for battle in battles) for key in ("force", "command") if battles
    }
    return {**(result.get("result") or {}), **result, **joined}


def _plan(result: Result) -> str:
    if not result["found"]:
        return "no plan" if result["proven"] else "no plan yet"
    if "order_of_loss" in result:
        parts = [f"lose {', '.join(result['order_of_loss']) or 'by default'}{', keep land' * result['keep_land']}"]
    else:
        parts = [f"{_cell(_planned(result)['force'])}: {result['cost']} IPC"]
    parts += [percent(result["chance"], 1 - result["chance"], exact=False)] if "chance" in result else []
    parts += [{True: "sure", False: "beatable", None: "unchecked"}[result["sure"]]] if "sure" in result else []
    return "; ".join(parts + ["unproven"] * (not result["proven"]))


def narrow_row(cells: list[str]) -> Page:
    """For a window that the columns do not fit."""
    name, game, what, lost, verdict, armies = cells
    parts = (game, what, lost and f"IPC lost {lost}", verdict)
    return [Line(name, "bold"), *(Line(text, lead="  ") for text in (armies, "; ".join(filter(None, parts))) if text)]


def text_heading() -> str:
    return text_row([*HEADINGS[:-1], ""]) + " ".join("-" * width for width in _WIDTHS) + "\n"


def _wrapped(cell: str, width: int, align: str) -> list[str]:
    if cell.isascii():
        lines = [cell] if len(cell) <= width else wrap(cell, width) or [""]
        return [line.rjust(width) if align == "r" else line.ljust(width) for line in lines]
    from rich.cells import chop_cells, set_cell_size

    return [set_cell_size(line, width) for line in chop_cells(cell, width)]


def csv_rows(result: Result) -> str:
    """Odds for several kinds of luck take a row each."""
    rows, result = [], _planned(result) if "found" in result else result
    for part in result.get("by_luck", {"": {}}).values():
        fields = {**result, **part, "expect": _verdict(result)}
        if "rounds" in fields:
            fields["rounds"] = len(fields["rounds"])
        fields |= {f"chance_{outcome}": chance for outcome, chance in fields.get("outcomes", {}).items()}
        for part_of_it in ("attacker", "defender", "sea", "total"):
            fields |= {f"{part_of_it}_{key}": value for key, value in (fields.get(part_of_it) or {}).items()}
        rows.append([_cell(fields.get(column)) for column in CSV_COLUMNS])
    return csv_lines(rows)


def csv_lines(rows: list[list[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def _cell(value: object) -> str:
    if isinstance(value, dict):
        value = ", ".join(f"{count:g} {name}" for name, count in value.items()) or "none"
    if isinstance(value, list):
        value = ", ".join(value)
    if isinstance(value, str):
        # A spreadsheet takes these openings for a formula; an apostrophe makes them text.
        text = printable(value)
        return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
    return "" if value is None else str(value).lower()
