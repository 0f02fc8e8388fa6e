"""The odds of a battle: the answer first, and on one screen."""

from functools import partial
from itertools import chain, compress, zip_longest

from luckless.game.names import power_title, with_titles
from luckless.hints import hint, way_to_set
from luckless.odds.forecast import Forecast
from luckless.odds.headline import Headline, chance_of, headline_of
from luckless.remarks import OddsRemarks
from luckless.report.commands import own_flags
from luckless.report.grid import headline_in_words
from luckless.report.page import GAP, Command, Grid, Line, Page, height, plain, without_gaps
from luckless.report.pages.odds.casualties import bracket_page, casualties_page
from luckless.report.pages.odds.columns import Columns, Row
from luckless.report.pages.odds.details import details_page
from luckless.report.pages.tactics import advice_page, ignoring_page
from luckless.report.powers import side_style, who, whole_side
from luckless.report.words import (
    CAPTURED,
    LUCK,
    OUTCOMES,
    PLACES,
    UNPROVEN,
    army_line,
    capital,
    heading,
    hint_line,
    is_an_order_of_loss,
    losses_line,
    owner_key,
    percent,
    seed_line,
)
from luckless.rules.aftermath import FOUGHT_OUT, Outcome
from luckless.rules.counts import NOTHING
from luckless.rules.editions.unit import Unit
from luckless.rules.forces.army import Army, spelt_aircraft
from luckless.rules.forces.owners import spelt
from luckless.rules.forces.setup import Setup, StageKind
from luckless.rules.operation.operation import Operation
from luckless.rules.orders import NO_ORDERS
from luckless.rules.protocol import ATTACKER, DEFENDER, ROLES
from luckless.rules.threat import prize_of
from luckless.scenario import Campaign, Scenario

_SCREEN = 23  # lines, which leaves one for the prompt
_FEWEST_ROWS = 3
_WORTH_A_REMARK = 0.005  # aircraft
TERSE, USUAL, DETAILS = range(3)


def odds_page(scenario: Scenario, forecasts: list[Forecast], remarks: OddsRemarks, details: bool = False) -> Page:
    """Return the page of odds. To fit a screen it drops the lesser figures, gaps, orders of loss and last rows."""
    page = _page(scenario, forecasts, remarks, DETAILS if details else USUAL)
    if details or height(page) <= _SCREEN:
        return page
    terse = _page(scenario, forecasts, remarks, TERSE)
    tight = without_gaps(terse)
    bare = [block for block in tight if not is_an_order_of_loss(block)]
    room = min(0, _SCREEN - height(bare))
    first = next((block for block in bare if isinstance(block, Grid)), None)  # a list of scrambles stays whole
    cut = [
        first._replace(rows=first.rows[: max(_FEWEST_ROWS, len(first.rows) + room)]) if first and b is first else b
        for b in bare
    ]
    return next((page for page in (terse, tight) if height(page) <= _SCREEN), cut)


def _page(scenario: Scenario, forecasts: list[Forecast], remarks: OddsRemarks, depth: int) -> Page:
    campaign, first, headline = scenario.subject, forecasts[0], headline_of(forecasts)
    assert isinstance(campaign, Campaign)
    columns = Columns(forecasts, campaign.leading)
    what = "sampled odds" if any(forecast.sample for forecast in forecasts) else "exact odds"
    what = what if all(forecast.proven is not False for forecast in forecasts) else "odds"
    what = what if len(forecasts) > 1 else f"{what}, {LUCK[first.setup.luck]}"
    answer = columns.chances(headline_in_words(headline, first), lambda forecast: chance_of(headline, forecast))
    if first.setup.is_a_flight:
        answer = columns.means("Mean IPC lost", lambda forecast: forecast.ipc_lost(ATTACKER))
    page: Page = [columns.answer(answer)]
    page += [columns.answer(_net(columns, "Net"))] if first.has_a_net else []
    if len({forecast.proven is None for forecast in forecasts}) > 1:
        instead = hint(" Add {}.", "luck", "low" if campaign.leading == "low" else "dice")
        page.append(Line(f"Best play counts in the luckless column only.{instead}", "notice"))
    page += heading(scenario, _as_solved(campaign, forecasts), what, with_losses=True)
    page += _later_armies(campaign, first.later)
    earlier, battle = _earlier_stages(columns, depth), _first_battle(columns, depth)
    afterwards = _afterwards(columns, depth) if first.later else []
    if depth == TERSE:  # the last rows may be cut, and the net stands on top already
        page += columns.table(
            "", [*chain(*earlier.values()), battle[0], *_nets(columns)[:-1], *battle[1:], *afterwards]
        )
    else:
        (afterwards or battle).extend(_nets(columns))
        last = PLACES[first.setup.kind] if first.before else "first battle" if first.later else ""
        for place, rows in (earlier | {last: battle}).items():
            page += columns.table(capital(place), rows)
        page += columns.table("Afterwards (IPC in all)", afterwards)
    page += _scrambles(columns)
    page += details_page(columns) if depth == DETAILS else []
    return page + _remarks(columns.solved, remarks, depth)


def _as_solved(campaign: Campaign, forecasts: list[Forecast]) -> Operation:
    """Return the first attack to show: with the plain orders that stand in for best play, where that was too large."""
    stand_ins = (it.played.operation for it in reversed(forecasts) if it.played and not it.played.stages)
    return next(stand_ins, campaign.operations[0])


def _net(columns: Columns[Forecast], label: str) -> Row:
    return columns.row(label, lambda forecast: f"{forecast.net:+z.1f}")


def _nets(columns: Columns[Forecast]) -> list[Row]:
    first, threats = columns.solved[0], [forecast.threat for forecast in columns.solved if forecast.threat]
    prize = prize_of(first.setup, first.setup.armies[ATTACKER])
    net = _net(columns, f"Net, with {prize} for the capture" if prize else "Net")
    if not threats:
        return [net] if first.has_a_net else []
    strikes = (percent(round(it.strikes_back, 12), round(1 - it.strikes_back, 12)) for it in threats)
    income = columns.row(
        "The territory's value, mean",
        lambda it: f"{it.net - it.mean_trade + (it.threat.gain if it.threat else 0):+z.1f}",
    )
    return [
        *([income] if prize else []),
        ["The threat strikes back", *strikes],
        ["The threat's mean gain", *(f"{it.gain:.1f}" for it in threats)],
        net,
    ]


def _remarks(forecasts: list[Forecast], remarks: OddsRemarks, depth: int) -> Page:
    page: Page = (
        [Line(UNPROVEN, "bold notice")] if any(it.proven is False and not it.bracket for it in forecasts) else []
    )
    page += [line for it in forecasts if it is not remarks.casualties.forecast for line in bracket_page(it)]
    casualties = remarks.casualties
    casualties = casualties._replace(better=casualties.better[:1]) if depth == TERSE else casualties
    page += casualties_page(casualties, names_the_luck=len(forecasts) > 1)
    armies = [army for forecast in forecasts for army in forecast.setup.armies]
    if len(forecasts) > 1 and any(army.damage or army.orders.concede for army in armies):
        page.append(Line("Starting DP and concession count in the luckless column only."))
    if forecasts[0].threat and not any(army.orders.may_break_off or army.orders.best_play for army in armies):
        page += hint_line("{} leaves before the capture where that pays.", "break_off_best")
    page += ignoring_page(remarks.ignoring)
    if remarks.lone_transports:
        instead = hint(" {} breaks off instead.", "save_transports", within="attacker")
        page.append(Line(f"Lone transports fight on and are sunk.{instead}"))
    if any(standing.flown_home for forecast in forecasts for standing in forecast.waves + forecast.counters):
        page.append(Line("Aircraft without a deck fly to land, and are in no later battle here."))
    if any(map(_may_strand_aircraft, forecasts)):
        page.append(Line("Aircraft may be left without a deck." + hint(" {} counts them as lost.", "lose_stranded")))
    if sampled := [forecast for forecast in forecasts if forecast.sample]:
        size, margin = sampled[0].sample, f"{100 * sampled[0].margin:.1f}"
        page.append(Line(f"Sampled from {size:,} battles: a chance is within {margin} points, 19 times in 20."))
        page += seed_line(sampled[0].seed)
    if depth != DETAILS:
        more = "the rest" if depth == TERSE else "power, rounds, survivors and the spread of the trade"
        page += hint_line(f"{{}} adds {more}.", "details", style="dim")
    advised = [(forecast.setup, forecast.advice) for forecast in forecasts if forecast.advice]
    for setup, advice in advised if depth > TERSE else advised[:1] if forecasts[0].advice else advised[-1:]:
        lead = capital(LUCK[setup.luck]) if len(forecasts) > 1 else "Advice"
        page += [GAP, *advice_page(setup, advice, lead, brief=depth == TERSE)]
    return page


def _later_armies(campaign: Campaign, later: list[Setup]) -> Page:
    """List the armies of later battles, each with its own standing orders, which are not the first attacker's."""
    edition, page = campaign.rules.edition, Page()
    ordered = campaign.operations[0].armies["attacker"].orders
    ordered = ordered._replace(amphibious=False, ignore_subs=False, overland=NOTHING)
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
        way = way_to_set("then" if campaign.then else "counter", example)
        whose = "Flags give orders to" if way.startswith("--") else "Those orders are for"
        page += [Line(f"{whose} the first attacker only. Each later one takes its own:", "notice"), Command(f"  {way}")]
    return page


def _scrambles(columns: Columns[Forecast]) -> Page:
    """List the defender's choices, with the attacker's chance and trade against each."""

    def cell(number: int, forecast: Forecast) -> str:
        aircraft, chance, trade, net, *_ = forecast.scrambles[number]
        trade = net if forecast.has_a_net else trade
        figures = f"{percent(round(chance, 12), round(1 - chance, 12))}, {trade:+z.1f}"
        return f"{'* ' if aircraft == forecast.scrambled else ''}{figures}"

    first = columns.solved[0]
    labels = (spelt_aircraft(choice.aircraft, first.setup.edition) for choice in first.scrambles)
    powers = {share.power for choice in first.scrambles for share in choice.aircraft if share.power}
    rows = [columns.row(with_titles(label, powers), partial(cell, number)) for number, label in enumerate(labels)]
    to, figure = "win" if first.setup.at_sea else "capture", "net" if first.has_a_net else "mean trade"
    key = Line(f"The attacker's chance to {to}, and {figure}. * is the defender's best, and assumed here.", "dim")
    return [*columns.table("If it scrambles", rows), key] if rows else []


def _earlier_stages(columns: Columns[Forecast], depth: int) -> dict[str, list[Row]]:
    """Return the rows of each stage before the last, by its place."""
    tables = {}
    if len({len(forecast.before) for forecast in columns.solved}) > 1:  # a scramble makes one under some kinds of luck
        return {PLACES[StageKind.SEA]: [columns.chances("Troops get ashore", lambda forecast: forecast.landed)]}
    for stage in zip(*(forecast.before for forecast in columns.solved), strict=True):
        pairs = zip(columns.solved, stage, strict=True)
        alone = [forecast._replace(setup=odds.setup, first=odds, before=[]) for forecast, odds in pairs]
        parts = (_outcomes, _sinkings, _losses) if depth > TERSE else ()
        rows = tables[PLACES[stage[0].setup.kind]] = [row for part in parts for row in part(Columns(alone), depth)]
        if stage[0].setup.kind == StageKind.SEA:
            rows.append(columns.chances("Troops get ashore", lambda forecast: forecast.landed))
    return tables


def _may_strand_aircraft(forecast: Forecast) -> bool:
    odds = forecast.before[-1] if forecast.before else forecast.first
    keeping = (side for side, army in zip(odds.sides, odds.setup.armies, strict=True) if not army.orders.lose_stranded)
    return odds.setup.at_sea and any(side.without_a_deck >= _WORTH_A_REMARK for side in keeping)


def _first_battle(columns: Columns[Forecast], depth: int) -> list[Row]:
    first = columns.solved[0]
    if first.setup.is_a_flight:
        return [columns.means("Mean IPC lost", lambda f: f.ipc_lost(ATTACKER))]
    rows = []
    if first.setup.lineups[ATTACKER].ground:
        rows.append(columns.chances(CAPTURED, lambda f: f.first.taken))
    elif not first.setup.at_sea:
        rows.append(columns.row(CAPTURED, lambda f: percent(0, 1)))
    rows += _outcomes(columns, depth) + _sinkings(columns, depth)
    if depth > TERSE or not first.before:
        rows += _losses(columns, depth)
    if first.before:
        for role, name in enumerate(ROLES):
            rows.append([f"Lost at sea and ashore, {name}", *(f"{each.ipc_lost(role):.1f}" for each in columns.solved)])
    if depth > TERSE or not (first.before or first.later):
        rows.append(columns.row("Attacker's IPC trade, mean", lambda f: f"{f.first.mean_trade:+z.1f}"))
        rows.append(columns.usual_range(lambda f: f.first.trade, "+"))
    return rows + ([columns.means("Mean rounds", lambda f: f.first.rounds)] if depth == DETAILS else [])


def _outcomes(columns: Columns[Forecast], depth: int) -> list[Row]:
    def is_shown(outcome: Outcome) -> bool:
        likeliest = max(forecast.first.outcomes[outcome] for forecast in columns.solved)
        if depth == TERSE:
            is_all_there_is = columns.solved[0].setup.at_sea and not columns.solved[0].later
            return outcome == Outcome.ATTACKER_WINS or (is_all_there_is and likeliest >= 0.05)
        return outcome in FOUGHT_OUT or likeliest > 0

    def row(outcome: Outcome) -> Row:
        return columns.chances(capital(OUTCOMES[outcome]), lambda forecast: forecast.first.chance_of(outcome))

    return list(map(row, filter(is_shown, OUTCOMES)))


def _sinkings(columns: Columns[Forecast], depth: int) -> list[Row]:
    """Return a row for the sinking of each ship that is dear, or that carries what is."""
    odds = columns.solved[0].first
    if not odds.setup.at_sea:
        return []

    def row(role: int, ship: Unit) -> Row:
        what = ship.label if odds.setup.armies[role].units[ship.name] == 1 else f"{ship.plural} all"
        label = f"{ROLES[role].title()}'s {what} sunk"
        return columns.chances(label, lambda f: f.first.sides[role].none_left(ship.name))

    rows = [columns.chances("Surface ships cleared", lambda f: f.first.cleared)] if odds.surface_ships else []
    for role in (DEFENDER, ATTACKER) if depth > TERSE else (DEFENDER,):
        ships = sorted(odds.sides[role].ships, key=lambda ship: -ship.cost)
        is_dear = [depth == DETAILS or ship.deck or ship.bombards or ship.transport for ship in ships]
        rows += [row(role, ship) for ship in compress(ships, is_dear)]
    return rows if depth > TERSE else rows[:3]


def _losses(columns: Columns[Forecast], depth: int) -> list[Row]:
    def row(role: int, label: str, power: str | None = None) -> Row:
        sides = (forecast.first.sides[role] for forecast in columns.solved)
        return [label, *(f"{(side if power is None else side.by_owner[power]).ipc_lost:.1f}" for side in sides)]

    rows = []
    for role, army in enumerate(columns.solved[0].setup.armies):
        rows.append(row(role, f"Mean IPC lost, {ROLES[role]}"))
        for share in army.owners if len(army.owners) > 1 and depth > TERSE else ():
            rows.append(row(role, f"  {power_title(owner_key(army, role, share.power))}", share.power))
    return rows


def _afterwards(columns: Columns[Forecast], depth: int) -> list[Row]:
    first = columns.solved[0]
    place = "Sea zone" if first.setup.at_sea else "Territory"
    labels = [f"{place} taken by wave {number + 1}" for number in range(len(first.waves))]
    counters = [f"counter {number + 1}" for number in range(len(first.counters))]
    labels += [f"Still held after {counter if counters[1:] else 'the counter'}" for counter in counters]
    rows: list[Row] = []
    for number, label in list(enumerate(labels))[1 if depth == TERSE else 0 :]:
        standings = [((forecast.waves + forecast.counters)[number], forecast.is_exact) for forecast in columns.solved]
        rows.append([label, *(percent(each.held, each.not_held, is_exact) for each, is_exact in standings)])
        if depth > TERSE or label == labels[-1]:
            lost = (f"{each.ipc_lost[ATTACKER]:.1f} / {each.ipc_lost[DEFENDER]:.1f}" for each, _ in standings)
            rows.append(["  lost, attacker / defender", *lost])
    return rows


def odds_in_brief(forecast: Forecast) -> Page:
    """Return the one chance that matters most, and the mean losses."""
    setup, headline = forecast.setup, headline_of([forecast])
    deeds = {Headline.CAPTURED: "takes it", Headline.CLEARED: "sinks every surface ship"}
    attacker, lost = capital(who(setup, ATTACKER)), [forecast.ipc_lost(role) for role in (ATTACKER, DEFENDER)]
    chance = percent(*chance_of(headline, forecast), forecast.is_exact)
    return [
        Line(f"{attacker} {deeds.get(headline, 'wins')} {chance} of the time.", f"bold {side_style(setup, ATTACKER)}"),
        Line(f"On average it loses {lost[ATTACKER]:.1f} IPC, and {whole_side(setup, DEFENDER)} {lost[DEFENDER]:.1f}."),
    ]
