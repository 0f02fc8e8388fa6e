"""The report of a battle or a raid: the armies, the rounds, and what to do on the board."""

from luckless.play.fight import Fight
from luckless.report.page import GAP, Grid, Line, Page
from luckless.report.pages import arithmetic
from luckless.report.pages.board import board
from luckless.report.words import heading, listed
from luckless.rules.battle.events import BrokeOff, DamageTaken, Event, RoundBegan, RoundEnded
from luckless.rules.forces.army import HIT
from luckless.rules.forces.setup import Setup
from luckless.rules.protocol import ROLES
from luckless.scenario import Scenario

MOST_ROUNDS = 60


def fight_page(scenario: Scenario | None, fight: Fight, explain: bool = False, with_losses: bool = False) -> Page:
    page = heading(scenario, fight.opening, with_losses=with_losses)
    if fight.sea:
        page += [GAP, Line("At sea", "bold"), *_rounds(fight.sea, explain, gap=[]), GAP]
    if fight.result.setup.invasion:
        page += [arithmetic.landing(fight.result.setup, fight.result.sea)]
    page += _rounds(fight, explain, gap=[] if fight.sea else [GAP])
    if scenario and scenario.unfinished:
        page.append(Line("This fight was saved unfinished, and standing orders ended it. With --play it goes on."))
    return [*page, *([] if page[-1] == GAP else [GAP]), *board(fight)]


def _rounds(fight: Fight, explain: bool, gap: Page) -> Page:
    setup = fight.result.setup
    page: Page = []
    opening, *rounds = _by_round(fight.events)
    aside = [event for event in fight.events[len(opening) :] if not _is_told_elsewhere(event)]
    if explain:
        page += [*gap, *arithmetic.narrated(setup, opening)]
        for events in _shown(rounds, MOST_ROUNDS):
            page += arithmetic.narrated(setup, events) if events else [Line("...")]
    else:
        page += arithmetic.narrated(setup, opening)
    if rounds:
        page += [*([GAP] if explain else gap), _table(setup, rounds, MOST_ROUNDS)]
        if len(rounds) > MOST_ROUNDS:
            page.append(Line(f"{len(rounds) - MOST_ROUNDS:,} rounds are left out here; --json has them all.", "dim"))
    return page if explain else page + arithmetic.narrated(setup, aside)


def brief_page(scenario: Scenario, fight: Fight, most_rounds: int) -> Page:
    """For a screen that must hold the menu too."""
    setup, (_, *rounds) = fight.result.setup, _by_round(fight.events)
    table: Page = [_table(setup, rounds, most_rounds)] if rounds else []
    return heading(scenario, fight.opening) + table + board(fight, brief=True)


def _is_told_elsewhere(event: Event) -> bool:
    is_fire = isinstance(event, DamageTaken) and event.shot.volley.pool != "aa"
    return is_fire or isinstance(event, RoundBegan | RoundEnded | BrokeOff)


def _by_round(events: list[Event]) -> list[list[Event]]:
    parts: list[list[Event]] = [[]]
    for event in events:
        if type(event) is RoundBegan:
            parts.append([])
        parts[-1].append(event)
    return parts


def _shown(rounds: list[list[Event]], most: int) -> list[list[Event]]:
    """The first and last rounds of a long battle, with an empty one for the gap."""
    if len(rounds) <= most:
        return rounds
    return [*rounds[: most // 2], [], *rounds[len(rounds) - (most + 1) // 2 :]]


def _table(setup: Setup, rounds: list[list[Event]], most: int) -> Grid:
    rows = []
    for events in _shown(rounds, most):
        rows += [_row(setup, events, role) for role in range(len(ROLES))] if events else [["..."]]
    if setup.luck == "none":
        return Grid(("Round", "Side", "DP", "Lost", "Carryover", "Ineffective"), rows, "rlr")
    return Grid(("Round", "Side", "Rolls", "Hits", "Lost"), rows, "rllr")


def _row(setup: Setup, events: list[Event], role: int) -> list[str]:
    began, ended = (event for event in events if isinstance(event, RoundBegan | RoundEnded))
    taken = (event.shot for event in events if isinstance(event, DamageTaken))
    shots = [shot for shot in taken if shot.volley.role == role and shot.volley.pool != "aa"]
    lineup, dp = setup.lineups[role], sum(shot.dp for shot in shots)
    lost = listed(setup.edition, lineup.lost_between(began.health[role], ended.health[role]), "-")
    row = ["" if role else str(began.number), ROLES[role].title()]
    if setup.luck != "none":
        rolled = "; ".join(arithmetic.pool(shot.volley) + arithmetic.rolls(setup, shot) for shot in shots)
        return [*row, rolled or "-", str(dp // HIT), lost]
    damaged = lineup.damaged(ended.health[role])
    carried = ", ".join(f"{dp} on {arithmetic.bearer(stack)}" for stack, dp, _ in damaged)
    ineffective = ", ".join(stack.unit.label for stack, _, silenced in damaged if silenced)
    return [*row, str(dp), lost, carried or "-", ineffective or "-"]
