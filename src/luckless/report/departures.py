"""A choice of best play in words, for the report and for JSON alike."""

from typing import TYPE_CHECKING

from luckless.report.words import PLACES, counted, in_short
from luckless.rules.forces.lineup import Health
from luckless.rules.protocol import Reply, Topic

if TYPE_CHECKING:
    from luckless.play.tactics.tactics import Departure


_DOES: dict[str, str] = {
    Reply.FIGHT_ON: "fights on",
    Topic.BREAK_OFF: "breaks off",
    Topic.RETREAT: "pulls back",
    Reply.HOLD: "holds",
}


_DOES |= {
    Topic.CONCEDE: "concedes",
    Reply.STAY: "keeps its submarines there",
    Topic.WITHDRAW: "withdraws its submarines",
}


def choice_in_words(departure: "Departure", way: str | Health) -> str:
    if isinstance(way, str):
        return _DOES[way]
    setup, role = departure.state.setup, departure.who
    lineup, before = setup.lineups[role], departure.state.health[role]
    lost, first_hits = lineup.lost_between(before, way), lineup.first_hits_between(before, way)
    parts = [f"loses {in_short(setup.edition, lost)}"] if lost else []
    parts += [f"takes {counted(first_hits, 'first hit')}"] if first_hits else []
    changed = tuple(left if left != before[i] else 0 for i, left in enumerate(way))
    carried = (
        f"{dp} DP on {stack.unit.short}{' (first hit)' * stack.first_hit}" for stack, dp, _ in lineup.damaged(changed)
    )
    return " and ".join([*parts, *(f"carries {each}" for each in carried)])


def when(departure: "Departure") -> str:
    state = departure.state
    place = f" {PLACES[state.setup.kind]}" if state.setup.kind in PLACES else ""
    if not state.round:
        return f"before round 1{place}"
    return f"{'after' if isinstance(departure.chosen, str) else 'in'} round {state.round}{place}"
