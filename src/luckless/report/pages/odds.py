"""The odds of a battle, with the kinds of luck side by side."""

from collections.abc import Callable
from itertools import pairwise, zip_longest

from luckless.forecast import Forecast, Standing
from luckless.play.fight import fight, transports_left_to_sink
from luckless.report.commands import own_flags
from luckless.report.json.fight import owner_key
from luckless.report.page import GAP, Command, Grid, Line, Page, Span, Words, bar, plain
from luckless.report.pages.tactics import advice_page
from luckless.report.words import (
    LUCK,
    OUTCOMES,
    SAVE_TRANSPORTS,
    army_line,
    capital,
    heading,
    losses_line,
    percent,
    power_title,
    seed_line,
)
from luckless.rules.aftermath import FOUGHT_OUT
from luckless.rules.counts import NOTHING
from luckless.rules.forces.army import Army
from luckless.rules.forces.owners import spelt
from luckless.rules.forces.setup import Setup
from luckless.rules.invasion import armies_of
from luckless.rules.orders import NO_ORDERS
from luckless.rules.protocol import ATTACKER, DEFENDER, ROLES
from luckless.scenario import Campaign, Scenario
from luckless.shell import shell_word

_BANDS = 5  # of the chart, for each side, beside "none"


def _is_exact(forecast: Forecast) -> bool:
    return not forecast.dropped and not forecast.sample


def odds_page(scenario: Scenario, forecasts: list[Forecast]) -> Page:
    setup, campaign = forecasts[0].setup, scenario.subject
    assert isinstance(campaign, Campaign)
    sampled = [forecast for forecast in forecasts if forecast.sample]
    what = "sampled odds" if sampled else "exact odds"
    what = what if len(forecasts) > 1 else f"{what}, {LUCK[setup.luck]}"
    page, later = heading(scenario, campaign.setups[0], what, with_losses=True), forecasts[0].later
    page += _later_armies(campaign, later)
    lucks = [capital(LUCK[forecast.setup.luck]) for forecast in forecasts]
    align = "l" + "r" * len(lucks)
    if forecasts[0].sea:
        page += [GAP, Grid(["At sea", *lucks], _at_sea(forecasts), align)]
    first = "Ashore" if forecasts[0].sea else "First battle" if later else ""
    page += [GAP, Grid([first, *lucks], _first_battle(forecasts), align)]
    page += [GAP, Grid(["Mean survivors", *lucks], _survivors(forecasts), align)]
    page += [GAP, Grid(["Units left", *lucks], _chart(forecasts))]
    if later:
        page += [GAP, Grid(["Afterwards (IPC in all)", *lucks], _afterwards(forecasts), align)]
    if len(forecasts) > 1 and any(army.damage or army.orders.concede or army.orders.best_play for army in setup.armies):
        page.append(Line("Starting DP, concession and best play count in the luckless column only."))
    if any(map(_may_lose_lone_transports, forecasts)):
        page.append(Line(f"Transports left alone fight on and are sunk. {SAVE_TRANSPORTS} breaks off instead."))
    if sampled:
        size, margin = sampled[0].sample, f"{100 * sampled[0].margin:.1f}"
        page.append(Line(f"Sampled from {size:,} battles: a chance is within {margin} points, 19 times in 20."))
        page += seed_line(sampled[0].seed)
    for forecast in forecasts:  # last, so that it is still on a small screen
        if forecast.advice:
            lead = capital(LUCK[forecast.setup.luck]) if len(forecasts) > 1 else "Advice"
            page += [GAP, *advice_page(forecast.setup, forecast.advice, lead)]
    return page


def _later_armies(campaign: Campaign, later: list[Setup]) -> Page:
    """Each with its own standing orders, which are not the first attacker's."""
    opening = campaign.setups[0]
    page: Page = []
    edition, ordered = opening.edition, armies_of(opening)[-2].orders._replace(amphibious=False, overland=NOTHING)
    leads = [f"Wave {number + 2}" for number in range(len(campaign.then))] + ["Counter"] * len(campaign.counters)
    joining = [campaign.relief] if campaign.relief else campaign.reinforcements
    lacks_orders = False
    for lead, battle, newcomers in zip_longest(leads, later, joining):
        page += [army_line(edition, newcomers, "Joined by")] if newcomers and newcomers.units else []
        line = army_line(edition, battle.armies[ATTACKER], lead, "defender" if lead == "Counter" else "attacker")
        if ordered != NO_ORDERS and battle.armies[ATTACKER].orders == NO_ORDERS:
            line, lacks_orders = line._replace(text=f"{plain(line.text)}; no standing orders"), True
        page += [line, *losses_line(battle, ATTACKER)]
    if lacks_orders:
        first = later[0].armies[ATTACKER]
        example = " ".join([spelt(edition, first, short=True), *own_flags(edition, Army(orders=ordered))])
        page.append(Line("Flags give orders to the first attacker only. Each later one takes its own:", "notice"))
        page.append(Command(f"  --{'then' if campaign.then else 'counter'} {shell_word(example)}"))
    return page


def _at_sea(forecasts: list[Forecast]) -> list[list[str]]:
    seas = [(forecast, forecast.sea) for forecast in forecasts if forecast.sea]
    landed = ["Troops get ashore", *(percent(sea.landed, sea.not_landed, _is_exact(f)) for f, sea in seas)]
    rows = _first_battle([f._replace(setup=sea.setup, first=sea.odds, sea=None) for f, sea in seas])
    return [*rows[:-2], landed]


def _may_lose_lone_transports(forecast: Forecast) -> bool:
    setup, odds = forecast.sea[:2] if forecast.sea else (forecast.setup, forecast.first)
    line = setup.lineups[ATTACKER].stacks
    if not line or not line[-1].unit.transport or setup.armies[ATTACKER].orders.save_transports:
        return False
    if setup.luck == "none":
        return bool(transports_left_to_sink(fight(setup._replace(invasion=None))))
    return bool(odds.outcomes["defender_wins"])


def _first_battle(forecasts: list[Forecast]) -> list[list[str]]:
    def row(label: str, cell: Callable[[Forecast], str]) -> list[str]:
        return [label, *map(cell, forecasts)]

    def chance_of(outcome: str) -> Callable[[Forecast], str]:
        return lambda f: percent(
            f.first.outcomes[outcome], sum(c for other, c in f.first.outcomes.items() if other != outcome), _is_exact(f)
        )

    def lost_by(role: int) -> Callable[[Forecast], str]:
        return lambda f: f"{f.first.sides[role].ipc_lost:.1f}"

    setup = forecasts[0].setup
    rows = [
        row(capital(label), chance_of(outcome))
        for outcome, label in OUTCOMES.items()
        if outcome in FOUGHT_OUT or any(forecast.first.outcomes[outcome] for forecast in forecasts)
    ]
    if setup.is_a_flight:
        return [row("Mean IPC lost", lost_by(ATTACKER))]
    if not setup.at_sea:
        never = not setup.lineups[ATTACKER].ground
        chances = (percent(f.first.captured, f.first.not_captured, _is_exact(f) or never) for f in forecasts)
        rows.append(["Territory captured", *chances])
    for role, (army, name) in enumerate(zip(setup.armies, ROLES, strict=True)):
        rows.append(row(f"Mean IPC lost, {name}", lost_by(role)))
        for share in army.owners if len(army.owners) > 1 else ():
            means = (f"{f.first.sides[role].by_owner[share.power].ipc_lost:.1f}" for f in forecasts)
            rows.append([f"  {power_title(owner_key(army, role, share.power))}", *means])
    rows.append(row("Attacker's IPC trade, mean", lambda f: f"{f.first.mean_trade:+.1f}"))
    spans = (" to ".join(dict.fromkeys(f"{f.first.trade_at(at):+}" for at in (0.05, 0.95))) for f in forecasts)
    rows.append(["  9 times in 10", *spans])
    if forecasts[0].sea:
        rows.append(row("Lost at sea and ashore", lambda f: f"{f.ipc_lost(ATTACKER):.1f} / {f.ipc_lost(DEFENDER):.1f}"))
    return rows


def _by_side(role: int, number: int, label: str) -> Words:
    """Only a side's first row names it."""
    return [Span(f"{'' if number else ROLES[role].title():<9}", ROLES[role]), Span(label)]


def _survivors(forecasts: list[Forecast]) -> list[list[Words]]:
    setup = forecasts[0].setup
    rows: list[list[Words]] = []
    for role in (ATTACKER, DEFENDER):
        start = setup.lineups[role].counts(setup.health[role])
        for number, unit in enumerate(unit for unit in setup.edition.units.values() if unit.name in start):
            means = (f"{forecast.first.sides[role].survivors.get(unit.name, 0):.1f}" for forecast in forecasts)
            rows.append([_by_side(role, number, f"of {unit.counted(start[unit.name])}"), *means])
    return rows


def _chart(forecasts: list[Forecast]) -> list[list[Words]]:
    width = 12 if len(forecasts) > 1 else 24
    rows = []
    for role in (ATTACKER,) if forecasts[0].setup.is_a_flight else (ATTACKER, DEFENDER):
        spreads = [forecast.first.sides[role].units_left for forecast in forecasts]
        for number, (low, high) in enumerate(_bands(spreads)):
            label = "none" if not high else str(low) if low == high else f"{low}-{high}"
            row: list[Words] = [_by_side(role, number, label)]
            for forecast, spread in zip(forecasts, spreads, strict=True):
                inside = sum(chance for units, chance in spread.items() if low <= units <= high)
                outside = sum(chance for units, chance in spread.items() if not low <= units <= high)
                chance = percent(inside, outside, _is_exact(forecast))
                row.append([Span(f"{chance:>6} "), bar(int(inside * width + 0.5), ROLES[role])])
            rows.append(row)
    return rows


def _bands(spreads: list[dict[int, float]]) -> list[tuple[int, int]]:
    """Even bands over the likely counts, largest first. The outer two also take the unlikely ones."""
    possible = [units for spread in spreads for units in spread if units]
    likely = [units for spread in spreads for units, chance in spread.items() if units and chance > 0.002] or possible
    bands = [(0, 0)] if any(0 in spread for spread in spreads) else []
    if possible:
        step = (max(likely) - min(likely)) // _BANDS + 1
        edges = [min(possible), *range(min(likely) + step, max(likely) + 1, step), max(possible) + 1]
        bands += [(low, above - 1) for low, above in pairwise(edges)]
    return bands[::-1]


def _afterwards(forecasts: list[Forecast]) -> list[list[str]]:
    place = "Sea zone" if forecasts[0].setup.at_sea else "Territory"
    stages: list[tuple[str, list[Standing]]] = [
        (f"{place} taken by wave {number + 1}", [forecast.waves[number] for forecast in forecasts])
        for number in range(len(forecasts[0].waves))
    ]
    counters = len(forecasts[0].counters)
    for number in range(counters):
        label = f"Still held after {f'counter {number + 1}' if counters > 1 else 'the counter'}"
        stages.append((label, [forecast.counters[number] for forecast in forecasts]))
    rows = []
    for label, standings in stages:
        held = (percent(s.held, s.not_held, _is_exact(f)) for s, f in zip(standings, forecasts, strict=True))
        rows.append([label, *held])
        rows.append(["  lost, attacker / defender", *(f"{s.ipc_lost[0]:.1f} / {s.ipc_lost[1]:.1f}" for s in standings)])
    return rows
