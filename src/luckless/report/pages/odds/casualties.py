"""What the choice of casualties is worth with luck: best play as advice, its bracket, and a better order of loss."""

from math import ceil, floor
from typing import TYPE_CHECKING

from luckless.errors import flag_for
from luckless.hints import way_to_set
from luckless.odds.forecast import Forecast
from luckless.remarks import CasualtyRemarks
from luckless.report.page import GAP, Line, Page
from luckless.report.words import UNDER, chance_in_words, counted, left_in_short, short_name
from luckless.rules.editions.edition import Edition
from luckless.rules.forces.lineup import Health, Lineup, hit_points, units_in
from luckless.rules.orders import count_in
from luckless.rules.protocol import ATTACKER, ROLES, Aim

if TYPE_CHECKING:
    from luckless.odds.casualties import Better, Summary
    from luckless.solver.best.plain_orders import PlainOrder
    from luckless.solver.best.stages import Worth

_TOO_LITTLE = {Aim.CAPTURE: 0.0005, Aim.TRADE: 0.05}  # to show, in one decimal
_INDENT = " " * 10


def casualties_page(remarks: CasualtyRemarks, what: str = "", names_the_luck: bool = False) -> Page:
    """`what` names the battle, where a page has several. One with several kinds of luck `names_the_luck`."""
    if not (forecast := remarks.forecast):
        return []
    page = [_better(better, what, names_the_luck) for better in remarks.better]
    summaries = [line for summary in remarks.summaries for line in _summary(forecast, summary)]
    return [*page, *bracket_page(forecast), *([GAP, *summaries] if summaries else [])]


def bracket_page(forecast: Forecast) -> Page:
    if not (bracket := forecast.bracket):
        return []
    if bracket.aim == Aim.TRADE:
        figure = f"net is from {floor(10 * bracket.low) / 10:+z.1f} to {ceil(10 * bracket.high) / 10:+z.1f} IPC"
    else:
        low, high = floor(1000 * bracket.low) / 1000, ceil(1000 * bracket.high) / 1000
        figure = f"chance is from {low:.1%} to {high:.1%}"
    text = f"Not exact: best play {UNDER[forecast.setup.luck]} was too large to finish. It is proven that its {figure}."
    return [Line(f"{text} The figures here are for the plain orders of loss that are shown.", "bold notice")]


def _better(better: "Better", what: str, names_the_luck: bool) -> Line:
    forecast, role, before, after = better.forecast, better.role, better.before, better.after
    setup, first = forecast.setup, " in the first wave" if forecast.later else ""
    goal, chances = "win" if setup.at_sea else "capture", [chance_in_words(it.chance) for it in (before, after)]
    further = "" if better.is_the_most else " or more" if role == ATTACKER else " or less"
    if better.aim == Aim.TRADE:
        nets = f"from {before.net:+z.1f} to {after.net:+z.1f}{further}"
        change = f"net{what or first} {UNDER[setup.luck]} {nets}, and make the {goal} {chances[1]}"
    else:
        change = f"{goal}{what or first} {UNDER[setup.luck]} from {chances[0]} to {chances[1]}{further}"
    if better.order:
        how = _typed(better, better.order) or _in_words(setup.edition, better.order)
    elif how := _way(role, "best_play", True):
        more = [way_to_set("luck", setup.luck)] if names_the_luck else []
        more += [way_to_set("aim", better.aim.value)] if better.aim != setup.armies[ATTACKER].aim else []
        how = _joined([how, *more])
    how = f"add {how} to its command." if what and how.startswith("--") else how
    text = f"Better casualties by the {ROLES[role]} {'raise' if role == ATTACKER else 'cut'} the {change}"
    return Line(f"{text}: {how}" if how else f"{text}.", "bold notice")


def _joined(ways: list[str]) -> str:
    """Join ways to set things, or return nothing if any cannot be set here."""
    return (" " if all(way.startswith("--") for way in ways) else " and ").join(ways) if all(ways) else ""


def _way(role: int, key: str, value: object, is_sided: bool = True) -> str:
    """Return how to give a side a standing order, as a flag or in a file."""
    flag = way_to_set(f"{ROLES[role]}_{key}" if is_sided else key, value)
    return flag.replace("-of-loss", "", 1) if flag.startswith(flag_for("")) else way_to_set(key, value, ROLES[role])


def _typed(better: "Better", order: "PlainOrder") -> str:
    """Return what to type for this order. What the side has already is left out."""
    setup, role = better.forecast.setup, better.role
    lineup, own = setup.lineups[role], setup.armies[role].orders
    now = tuple(dict.fromkeys(stack.unit.name for stack in map(lineup.stacks.__getitem__, lineup.real)))
    ways = []
    if order.order_of_loss != now or own.has_counts or own.kept_for_last:
        ways.append(_way(role, "order_of_loss", ",".join(_entries(setup.edition, order, "1 "))))
    if own.keep_land and not order.keep_land_units:
        ways.append(_way(role, "keep_land", False, is_sided=False))
    if order.keep_land_units != own.kept_for_last:
        is_one = order.keep_land_units == 1 and not own.keep_land_units
        key, value = ("keep_land", True) if is_one else ("keep_land_units", order.keep_land_units)
        ways.append(_way(role, key, value, is_sided=False))
    if order.spare_carriers != own.spare_carriers:
        ways.append(_way(role, "spare_carriers", order.spare_carriers))
    return _joined(ways)


def _entries(edition: Edition, order: "PlainOrder", held_back: str) -> list[str]:
    return [held_back * bool(count) + edition.units[name].short for count, name in map(count_in, order.order_of_loss)]


def _in_words(edition: Edition, order: "PlainOrder") -> str:
    text = f"lose {', '.join(_entries(edition, order, 'the last '))}"
    text += f"; keep {counted(order.keep_land_units, 'ground unit')} to the last" if order.keep_land_units else ""
    return f"{text}; spare the carriers." if order.spare_carriers else f"{text}."


def _amount(aim: Aim, amount: float) -> str:
    return f"{amount:.1f} IPC" if aim == Aim.TRADE else f"{100 * amount:.1f} points of chance"


def _cost(aim: Aim, cost: "Worth") -> str:
    if cost.by(aim) >= _TOO_LITTLE[aim]:
        return f"Doing only that costs {_amount(aim, cost.by(aim))}."
    if aim == Aim.CAPTURE and cost.net >= _TOO_LITTLE[Aim.TRADE]:
        return f"Doing only that keeps the chance, and costs {_amount(Aim.TRADE, cost.net)}."
    return "That is as good as best play."


def _only_by(lineup: Lineup, way: Health, other: Health) -> str:
    """Name the hits that one way takes and the other does not."""
    stacks = zip(lineup.stacks, way, other, strict=True)
    hits = ((stack, units_in(more) - units_in(left)) for stack, left, more in stacks if left < more)
    return " and ".join(f"{count} {short_name(stack)}" for stack, count in hits)


def _summary(forecast: Forecast, summary: "Summary") -> Page:
    edition, aim, role = forecast.setup.edition, forecast.setup.armies[ATTACKER].aim, summary.role
    places = {key: ("ashore, " if key in ROLES else "at sea, ") if forecast.before else "" for key in summary.orders}
    texts = [places[key] + _in_words(edition, order) for key, order in summary.orders.items()]
    texts = [text[0].upper() + text[1:] for text in texts] or ["Its order of loss cannot be bettered."]
    texts += [_cost(aim, summary.cost)] if summary.cost and summary.orders else []
    page: Page = [Line(" ".join(texts), "", ROLES[role].title().ljust(10), ROLES[role])]
    for lineup, health, best, usual, gain in summary.exceptions:
        if gain >= _TOO_LITTLE[aim] and summary.cost and summary.cost.by(aim) >= _TOO_LITTLE[aim]:
            hits = counted(hit_points(health) - hit_points(best), "hit")
            lost, spared = (_only_by(lineup, *ways) for ways in ((best, usual), (usual, best)))
            page.append(
                Line(
                    f"But taking {hits} with {left_in_short(edition, lineup, health)}, lose {lost}, not {spared}.",
                    "",
                    _INDENT,
                )
            )
    return page
