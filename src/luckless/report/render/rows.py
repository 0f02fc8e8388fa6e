"""One row for each of many results, in the summary and in CSV."""

import csv
import io
from collections.abc import Mapping
from typing import Any

from luckless.errors import printable
from luckless.report.render.summary import SummaryTable
from luckless.report.words import LUCK, OUTCOMES, percent
from luckless.rules.protocol import ROLES

ResultData = Mapping[str, Any]

SCENARIOS = SummaryTable(
    ["Scenario", "Game", "Result", "IPC lost", "Expect"], (22, 12, 24, 11, 6), "lllrl", ("Game", "Result", "Expect")
)
_SIDE_FIELDS = ("survivors", "rebuilding", "lost", "ipc_lost")
CSV_COLUMNS = [
    *("name", "kind", "edition", "luck", "outcome", "captured", "rounds"),
    *(f"{role}_{field}" for role in ("attacker", "defender") for field in _SIDE_FIELDS),
    *("ipc_damage", "card_used", "destroyed", "remaining"),
    *(f"chance_{outcome}" for outcome in OUTCOMES),
    *("seed", "expect", "error"),
    *("sea_outcome", "total_attacker_ipc_lost", "total_defender_ipc_lost"),
    *("found", "proven", "force", "cost", "chance", "sure", "order_of_loss", "command"),
    *("attacker", "defender", "fleet", "enemy_fleet", "then", "counter", "reinforce"),
    *("attacker_units_left", "defender_units_left", "trade", "cleared", "taken_by_last_wave", "held_after_counter"),
    *("logged_trade", "logged_captured", "logged_mean", "logged_luck", "logged_rank"),
]


def verdict(result: ResultData) -> str:
    return "" if "mismatches" not in result else "FAILED" if result["mismatches"] else "ok"


def summary(result: ResultData, what: str) -> list[str]:
    """Under all headings but the first. `what` is the result in a few words."""
    game = result.get("edition", "Point Luck")
    game += f" {LUCK[result['luck']]}" if result.get("luck", "none") != "none" else ""
    what += f" (seed {result['seed']})" if "seed" in result else ""
    result = _planned(result) if "found" in result else result
    losses = [result[role]["ipc_lost"] for role in ("attacker", "defender") if role in result]
    lost = " / ".join(f"{ipc:.0f}" for ipc in (result["total"].values() if "total" in result else losses))
    return [game, what, lost, verdict(result)]


def _planned(result: ResultData) -> ResultData:
    """A plan's fields, beside those of its battle. A split's forces and commands are joined."""
    battles = result.get("battles", ())
    joined = {
        key: " | ".join(_cell(battle[key] or "none") for battle in battles) for key in ("force", "command") if battles
    }
    return {**(result.get("result") or {}), **result, **joined}


def plan_in_brief(result: ResultData) -> str:
    if not result["found"]:
        return "no plan" if result["proven"] else "no plan yet"
    if "order_of_loss" in result:
        parts = [f"lose {', '.join(result['order_of_loss']) or 'by default'}{', keep land' * result['keep_land']}"]
    else:
        parts = [f"{_cell(_planned(result)['force'])}: {result['cost']} IPC"]
    parts += [percent(result["chance"], 1 - result["chance"], exact=False)] if "chance" in result else []
    parts += [{True: "sure", False: "beatable", None: "unchecked"}[result["sure"]]] if "sure" in result else []
    return "; ".join(parts + ["unproven"] * (not result["proven"]))


def csv_rows(result: ResultData, armies: Mapping[str, str | list[str]]) -> str:
    """Odds for several kinds of luck take a row each."""
    rows, result = [], _planned(result) if "found" in result else result
    for part in result.get("by_luck", {"": {}}).values():
        fields = {**result, **part, "expect": verdict(result)}
        if "rounds" in fields:
            fields["rounds"] = len(fields["rounds"])
        fields |= {f"chance_{outcome}": chance for outcome, chance in fields.get("outcomes", {}).items()}
        for part_of_it in (*ROLES, "sea", "total", "logged"):
            fields |= {f"{part_of_it}_{key}": value for key, value in (fields.get(part_of_it) or {}).items()}
        fields |= _numbers(fields) | dict.fromkeys(("attacker", "defender", "counter"))
        fields |= {key: army if isinstance(army, str) else " | ".join(army) for key, army in armies.items()}
        rows.append([_cell(fields.get(column)) for column in CSV_COLUMNS])
    return csv_lines(rows)


def _numbers(fields: ResultData) -> dict[str, float | None]:
    """For a spreadsheet to sum and to plot. The units left include cargo."""
    numbers: dict[str, float | None] = {
        f"{role}_units_left": sum(fields[key].values()) if (key := f"{role}_survivors") in fields else None
        for role in ROLES
    }
    lost = [fields.get(f"total_{role}_ipc_lost", fields.get(f"{role}_ipc_lost")) for role in ROLES]
    if "found" not in fields or "trade" not in fields or isinstance(fields["trade"], dict):
        numbers["trade"] = None if lost[0] is None else fields.get("ipc_damage", lost[1]) - lost[0]
    numbers["taken_by_last_wave"] = fields["waves"][-1]["held"] if "waves" in fields else None
    return numbers | {"held_after_counter": fields["counter"]["held"] if "counter" in fields else None}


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
