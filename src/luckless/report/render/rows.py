"""One row for each of many results, in the summary and in CSV."""

import csv
import io
from collections.abc import Mapping, Sequence
from typing import Any

from luckless.errors import printable
from luckless.report.render.summary import SummaryTable
from luckless.report.words import LUCK, OUTCOMES, chance_in_words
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
    *("logged_result", "logged_power", "logged_enemy", "left_out"),
    *("at", "net"),
]


def verdict(result: ResultData) -> str:
    return "" if "mismatches" not in result else "FAILED" if result["mismatches"] else "ok"


def summary(result: ResultData, what: str) -> list[str]:
    """Return a result's cells for all headings but the first. `what` is the result in a few words."""
    game = result.get("edition", "Point Luck")
    game += f" {LUCK[result['luck']]}" if result.get("luck", "none") != "none" else ""
    what += f" (seed {result['seed']})" if "seed" in result else ""
    result = _planned(result)
    losses = [result[role]["ipc_lost"] for role in ("attacker", "defender") if role in result]
    lost = " / ".join(f"{ipc:.0f}" for ipc in (result["total"].values() if "total" in result else losses))
    return [game, what, lost, verdict(result)]


def _planned(result: ResultData) -> ResultData:
    """Put a plan's fields beside those of its battle, and join a split's forces and commands."""
    if "found" not in result:
        return result
    battles = result.get("battles", ())
    joined = {key: " | ".join(_cell(battle[key] or "none") for battle in battles) for key in ("force", "command")}
    fights = [battle.get("result") or {} for battle in battles or [result]]
    proven = result["proven"] and all(fight.get("proven", True) for fight in fights)
    return {**(result.get("result") or {}), **result, **(joined if battles else {}), "proven": proven}


def plan_in_brief(result: ResultData) -> str:
    if not result["found"]:
        return "no plan" if result["proven"] else "no plan yet"
    if "order_of_loss" in result:
        order = ", ".join(result["order_of_loss"]) or "by default"
        parts = [f"lose {order}, keep land" if result["keep_land"] else f"lose {order}"]
    else:
        parts = [f"{_cell(_planned(result)['force'])}: {result['cost']} IPC"]
    parts += [f"net {result['net']:+z.1f}"] if "net" in result else []
    parts += [chance_in_words(result["chance"])] if "chance" in result else []
    parts += [{True: "sure", False: "beatable", None: "unchecked"}[result["sure"]]] if "sure" in result else []
    return "; ".join(parts if _planned(result)["proven"] else [*parts, "unproven"])


def csv_rows(result: ResultData, armies: Mapping[str, str | list[str]], swept: Sequence[int] = ()) -> str:
    """Return a result as a line of CSV, with any `swept` counts last. Each kind of luck takes a line."""
    rows, result = [], _planned(result)
    for part in result.get("by_luck", {"": {}}).values():
        fields = {**result, **part, "expect": verdict(result)}
        if "rounds" in fields:
            fields["rounds"] = len(fields["rounds"])
        fields |= {f"chance_{outcome}": chance for outcome, chance in fields.get("outcomes", {}).items()}
        for part_of_it in (*ROLES, "sea", "total", "logged"):
            fields |= {f"{part_of_it}_{key}": value for key, value in (fields.get(part_of_it) or {}).items()}
        fields |= _numbers(fields) | dict.fromkeys(("attacker", "defender", "counter"))
        fields |= {key: army if isinstance(army, str) else " | ".join(army) for key, army in armies.items()}
        rows.append([_cell(fields.get(column)) for column in CSV_COLUMNS] + list(map(str, swept)))
    return csv_lines(rows)


def _numbers(fields: ResultData) -> dict[str, float | None]:
    """Work out the figures that a spreadsheet would sum and plot. The units left include cargo."""
    numbers: dict[str, float | None] = {
        f"{role}_units_left": sum(fields[key].values()) if (key := f"{role}_survivors") in fields else None
        for role in ROLES
    }
    attacker, defender = [fields.get(f"total_{role}_ipc_lost", fields.get(f"{role}_ipc_lost")) for role in ROLES]
    if "found" not in fields or "trade" not in fields or isinstance(fields["trade"], dict):
        numbers["trade"] = None if attacker is None else fields.get("ipc_damage", defender) - attacker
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
