"""The report of a battle or a raid: the armies, the rounds, and what to do on the board."""

from luckless.play.fight import Fight
from luckless.remarks import Remarks
from luckless.report.page import GAP, Line, Page
from luckless.report.pages import arithmetic
from luckless.report.pages.board import board
from luckless.report.pages.rounds import by_round, rounds_table
from luckless.report.words import PLACES, capital, heading
from luckless.rules.battle.events import BrokeOff, DamageTaken, Event, RoundBegan, RoundEnded
from luckless.rules.battle.fire import PoolName
from luckless.rules.forces.setup import StageKind
from luckless.scenario import Scenario

MOST_ROUNDS = 60


def fight_page(
    scenario: Scenario | None,
    fight: Fight,
    remarks: Remarks,
    explain: bool = False,
    with_losses: bool = False,
    brief: bool = False,
    most_rounds: int = MOST_ROUNDS,
) -> Page:
    """A `brief` page has no gaps and fewer words, but every round."""
    page = heading(scenario, fight.operation, with_losses=with_losses)
    for stage in fight.stages[:-1]:
        page += [GAP, Line(capital(PLACES[stage.result.setup.kind]), "bold")]
        page += [*_rounds(stage, explain, most_rounds, gap=[]), GAP]
    if fight.result.setup.kind == StageKind.LANDING:
        page += [arithmetic.landing(fight.result.setup, fight.result.before or fight.operation.armies["fleet"])]
    page += _rounds(fight, explain, most_rounds, gap=[] if fight.before else [GAP])
    page += _tactics(fight, remarks)
    if scenario and scenario.unfinished:
        page.append(Line("This fight was saved unfinished, and standing orders ended it. With --play it goes on."))
    page += [*([] if page[-1] == GAP else [GAP]), *board(fight, remarks, brief, explain)]
    return [block for block in page if block != GAP] if brief else page


def _tactics(fight: Fight, remarks: Remarks) -> Page:
    if fight.departures is None and not remarks.advice:
        return []
    from luckless.report.pages.tactics import advice_page, departures_page

    page = [] if fight.departures is None else departures_page(fight.departures, fight.proven)
    page += advice_page(fight.result.setup, remarks.advice) if remarks.advice else []
    return [GAP, *page] if page else []


def _rounds(fight: Fight, explain: bool, most: int, gap: Page) -> Page:
    setup = fight.result.setup
    page: Page = []
    opening, *rounds = by_round(fight.events)
    aside = [event for event in fight.events[len(opening) :] if not _is_told_elsewhere(event)]
    if explain:
        page += [*gap, *arithmetic.narrated(setup, opening)]
        for events in _shown(rounds, most):
            page += arithmetic.narrated(setup, events) if events else [Line("...")]
    else:
        page += arithmetic.narrated(setup, opening)
    if rounds:
        page += [*([GAP] if explain else gap), *rounds_table(setup, _shown(rounds, most))]
        if len(rounds) > most:
            page.append(Line(f"{len(rounds) - most:,} rounds are left out here; --json has them all.", "dim"))
    return page if explain else page + arithmetic.narrated(setup, aside)


def _is_told_elsewhere(event: Event) -> bool:
    is_fire = isinstance(event, DamageTaken) and event.shot.volley.pool != PoolName.AA
    return is_fire or isinstance(event, RoundBegan | RoundEnded | BrokeOff)


def _shown(rounds: list[list[Event]], most: int) -> list[list[Event]]:
    """The first and last rounds of a long battle, with an empty one for the gap."""
    if len(rounds) <= most:
        return rounds
    return [*rounds[: most // 2], [], *rounds[len(rounds) - (most + 1) // 2 :]]
