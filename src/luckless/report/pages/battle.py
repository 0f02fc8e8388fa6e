"""The report of a battle or a raid: the armies, the rounds, and what to do on the board."""

from collections.abc import Sequence
from itertools import takewhile

from luckless.hints import hint
from luckless.play.fight import Fight
from luckless.remarks import Remarks
from luckless.report.page import GAP, NOTHING, Grid, Line, Page, Span, Words, styled
from luckless.report.pages import arithmetic
from luckless.report.pages.board import board
from luckless.report.powers import side_label, side_style
from luckless.report.words import PLACES, capital, counted, heading, in_short, left_in_short, short_name
from luckless.rules.battle.events import Barred, BrokeOff, DamageTaken, Event, Left, RoundBegan, RoundEnded
from luckless.rules.battle.fire import PoolName
from luckless.rules.forces.army import HIT
from luckless.rules.forces.lineup import Health, Lineup
from luckless.rules.forces.setup import Setup, StageKind
from luckless.rules.protocol import ROLES
from luckless.scenario import Scenario

MOST_ROUNDS = 60
_INEFFECTIVE = "!"


def fight_page(
    scenario: Scenario | None,
    fight: Fight,
    remarks: Remarks,
    explain: bool = False,
    with_losses: bool = False,
    brief: bool = False,
    most_rounds: int = MOST_ROUNDS,
    top: Page | None = None,
) -> Page:
    """Return the report of a fight. A `brief` one has fewer words. `top` stands in place of the usual heading."""
    page = [*top] if top else heading(scenario, fight.operation, with_losses=with_losses)
    for stage in fight.stages[:-1]:
        if rounds := _rounds(stage, explain, most_rounds, gap=[]):
            page += [GAP, Line(capital(PLACES[stage.result.setup.kind]), "bold"), *rounds]
        page.append(GAP)
    if fight.result.setup.kind == StageKind.LANDING:
        page += [arithmetic.landing(fight.result.setup, fight.result.before or fight.operation.armies["fleet"])]
    page += _rounds(fight, explain, most_rounds, gap=[] if fight.before else [GAP])
    page += _tactics(fight, remarks)
    if scenario and scenario.unfinished:
        onward = f"On a terminal, it goes on with 'luckless {scenario.kind} FILE --play'."
        page.append(Line(f"This fight was saved unfinished, and standing orders ended it. {onward}"))
    return [*page, *([] if page[-1] == GAP else [GAP]), *board(fight, remarks, brief, explain)]


def _tactics(fight: Fight, remarks: Remarks) -> Page:
    if fight.departures is None and not remarks.advice and fight.threats_gain is None:
        return []
    from luckless.report.pages.tactics import advice_page, departures_page, threats_reply

    page = [] if fight.departures is None else departures_page(fight.departures, fight.proven)
    page += advice_page(fight.result.setup, remarks.advice) if remarks.advice else []
    if reply := threats_reply(fight):
        page.append(Line(f"Net {round(fight.net, 1):+zg} IPC. {reply}", "bold"))
    return [GAP, *page] if page else []


def _rounds(fight: Fight, explain: bool, most: int, gap: Page) -> Page:
    setup = fight.result.setup
    opening, *rounds = _by_round(fight.events)
    page, shown = arithmetic.narrated(setup, opening), rounds
    if not most:
        return page
    if len(rounds) > most:  # the first and the last, with an empty one between
        shown = [*rounds[: most // 2], [], *rounds[len(rounds) - (most + 1) // 2 :]]
    if explain:
        page = gap + page
        for events in shown:
            page += arithmetic.narrated(setup, events) if events else [Line("...")]
    if rounds:
        page += [*([GAP] if explain else gap), *_table(setup, shown)]
    if len(rounds) > most:
        page.append(Line(f"{len(rounds) - most:,} rounds are left out here{hint('; {} has them all', 'json')}.", "dim"))
    return page if explain else page + _beside_the_fire(setup, rounds)


def _beside_the_fire(setup: Setup, rounds: Sequence[list[Event]]) -> Page:
    """Tell what else happened. Units that leave in mid-battle vanish from the table, so their round is named."""
    page: Page = []
    said: set[Barred] = set()
    for number, events in enumerate(rounds, 1):
        for event in (event for event in events if not _is_told_elsewhere(event)):
            when = f"Round {number}".ljust(10) if isinstance(event, Left) and number < len(rounds) else ""
            lines = arithmetic.narrated(setup, [event], said)
            page += [it._replace(lead=when) if when and isinstance(it, Line) else it for it in lines]
    return page


def _is_told_elsewhere(event: Event) -> bool:
    is_fire = isinstance(event, DamageTaken) and event.shot.volley.pool != PoolName.AA
    return is_fire or isinstance(event, RoundBegan | RoundEnded | BrokeOff)


def _by_round(events: list[Event]) -> list[list[Event]]:
    """Split the events by round. The first part is what happened before round 1."""
    parts: list[list[Event]] = [[]]
    for event in events:
        if type(event) is RoundBegan:
            parts.append([])
        parts[-1].append(event)
    return parts


def _table(setup: Setup, rounds: Sequence[list[Event]]) -> Page:
    """Show what each side dealt, took, lost and has left. An empty round stands for those that are left out."""
    rows: list[list[Words]] = []
    digits = len(str(next(event.number for event in rounds[-1] if isinstance(event, RoundBegan))))
    for events in rounds:
        rows += [_row(setup, events, role, digits) for role in range(len(ROLES))] if events else [["..."]]
    if setup.luck != "none":
        return [Grid(("Round", "Rolled", "Dealt", "Took", "Lost", "Left"), rows, "llrr")]
    ends = (event.health for events in rounds for event in events if isinstance(event, RoundEnded))
    sides = (side for health in ends for side in zip(setup.lineups, health, strict=True))
    is_marked = any(silenced for lineup, health in sides for _, _, silenced in lineup.damaged(health))
    key = Line([Span(f"{_INEFFECTIVE} ineffective", "ineffective"), Span(": too damaged to fire")])
    grid = Grid(("Round", "Dealt", "Took", "Lost", "Carryover", "Left"), rows, "lrr")
    return [grid, key] if is_marked else [grid]


def _row(setup: Setup, events: list[Event], role: int, digits: int) -> list[Words]:
    began, ended = (event for event in events if isinstance(event, RoundBegan | RoundEnded))
    lineup, before, after = setup.lineups[role], began.health[role], ended.health[role]
    fire = [event for event in takewhile(lambda event: event is not ended, events) if isinstance(event, DamageTaken)]
    shots = [event.shot for event in fire if event.shot.volley.role == role and event.shot.volley.pool != PoolName.AA]
    dealt = sum(shot.dp for shot in shots)
    taken = sum(sum(event.before) - sum(event.after) for event in fire if event.shot.volley.role != role)
    side = [Span(f"{'' if role else began.number:>{digits}} ", "bold"), side_label(setup, role)]
    lost = styled(_lost(setup, lineup, before, after), "loss")
    left = styled(left_in_short(setup.edition, lineup, after), side_style(setup, role))
    if setup.luck == "none":
        return [side, f"{dealt} DP", f"{taken} DP", lost, _carried(lineup, after, side_style(setup, role)), left]
    rolled = "; ".join(arithmetic.pool(shot.volley) + arithmetic.rolls(setup, shot) for shot in shots)
    return [side, rolled or NOTHING, counted(dealt // HIT, "hit"), counted(taken // HIT, "hit"), lost, left]


def _lost(setup: Setup, lineup: Lineup, before: Health, after: Health) -> str:
    units, first_hits = lineup.lost_between(before, after), lineup.first_hits_between(before, after)
    parts = [counted(first_hits, "first hit")] if first_hits else []
    return ", ".join([*parts, in_short(setup.edition, units)] if units else parts) or NOTHING


def _carried(lineup: Lineup, health: Health, style: str) -> Words:
    parts: list[Span] = []
    for stack, dp, silenced in lineup.damaged(health):
        text = f" {dp} on {short_name(stack)}"
        parts += [Span(", " if parts else ""), *arithmetic.damage_gauge(style, dp, silenced)]
        parts.append(Span(text + _INEFFECTIVE, "ineffective") if silenced else Span(text))
    return parts or NOTHING
