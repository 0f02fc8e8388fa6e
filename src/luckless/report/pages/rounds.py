"""The table of a battle's rounds: what each side dealt, took and lost, and what it has left."""

from collections.abc import Sequence
from itertools import takewhile

from luckless.report.page import NOTHING, Grid, Line, Page, Span, Words, styled
from luckless.report.pages import arithmetic
from luckless.report.words import counted, in_short
from luckless.rules.battle.events import DamageTaken, Event, RoundBegan, RoundEnded
from luckless.rules.battle.fire import PoolName
from luckless.rules.forces.army import HIT
from luckless.rules.forces.lineup import Health, Lineup
from luckless.rules.forces.setup import Setup
from luckless.rules.protocol import ROLES

_INEFFECTIVE = "!"


def by_round(events: list[Event]) -> list[list[Event]]:
    """The first part is what happened before round 1."""
    parts: list[list[Event]] = [[]]
    for event in events:
        if type(event) is RoundBegan:
            parts.append([])
        parts[-1].append(event)
    return parts


def rounds_table(setup: Setup, rounds: Sequence[list[Event]]) -> Page:
    """An empty round stands for those that are left out."""
    rows: list[list[Words]] = []
    digits = len(str(_began_and_ended(rounds[-1])[0].number))
    for events in rounds:
        rows += [_row(setup, events, role, digits) for role in range(len(ROLES))] if events else [["..."]]
    if setup.luck != "none":
        return [Grid(("Round", "Rolled", "Dealt", "Took", "Lost", "Left"), rows, "llrr")]
    ends = (_began_and_ended(events)[1].health for events in rounds if events)
    sides = (side for health in ends for side in zip(setup.lineups, health, strict=True))
    is_marked = any(silenced for lineup, health in sides for _, _, silenced in lineup.damaged(health))
    key: Page = [Line([Span(f"{_INEFFECTIVE} ineffective", "ineffective"), Span(": too damaged to fire")])]
    return [Grid(("Round", "Dealt", "Took", "Lost", "Carryover", "Left"), rows, "lrr"), *key * is_marked]


def _began_and_ended(events: list[Event]) -> tuple[RoundBegan | RoundEnded, ...]:
    return tuple(event for event in events if isinstance(event, RoundBegan | RoundEnded))


def _row(setup: Setup, events: list[Event], role: int, digits: int) -> list[Words]:
    began, ended = _began_and_ended(events)
    lineup, before, after = setup.lineups[role], began.health[role], ended.health[role]
    fire = [event for event in takewhile(lambda event: event is not ended, events) if isinstance(event, DamageTaken)]
    shots = [event.shot for event in fire if event.shot.volley.role == role and event.shot.volley.pool != PoolName.AA]
    dealt = sum(shot.dp for shot in shots)
    taken = sum(sum(event.before) - sum(event.after) for event in fire if event.shot.volley.role != role)
    side = [Span(f"{'' if role else began.number:>{digits}} ", "bold"), Span(ROLES[role].title(), ROLES[role])]
    lost = styled(_lost(setup, lineup, before, after), "loss")
    left = styled(in_short(setup.edition, lineup.counts(after), lineup.cargo(after)), ROLES[role])
    if setup.luck == "none":
        return [side, f"{dealt} DP", f"{taken} DP", lost, _carried(lineup, after), left]
    rolled = "; ".join(arithmetic.pool(shot.volley) + arithmetic.rolls(setup, shot) for shot in shots)
    return [side, rolled or NOTHING, counted(dealt // HIT, "hit"), counted(taken // HIT, "hit"), lost, left]


def _lost(setup: Setup, lineup: Lineup, before: Health, after: Health) -> str:
    units, first_hits = lineup.lost_between(before, after), lineup.first_hits_between(before, after)
    parts = [counted(first_hits, "first hit")] if first_hits else []
    return ", ".join([*parts, in_short(setup.edition, units)] if units else parts) or NOTHING


def _carried(lineup: Lineup, health: Health) -> Words:
    parts: list[Span] = []
    for stack, dp, silenced in lineup.damaged(health):
        style = "ineffective" if silenced else ""
        bearer = f"{stack.unit.short}{' (first hit)' * stack.first_hit}{_INEFFECTIVE * silenced}"
        parts += [Span(", " * bool(parts)), *arithmetic.damage_gauge(lineup.role, dp, silenced)]
        parts.append(Span(f" {dp} on {bearer}", style))
    return parts or NOTHING
