"""An attack on the card, from the placement to the last die."""

import re
from collections.abc import Hashable
from typing import NamedTuple

from luckless.rules.point_luck import card
from luckless.rules.point_luck.card import MOST_DICE, Attack, Placement, spelt
from luckless.rules.point_luck.placement import placements
from luckless.rules.protocol import ATTACKER, DEFENDER, Answer, Chance, Decision, Finished, Option, Throw, Topic


class CardState(NamedTuple):
    attack: Attack
    placement: Placement | None = None
    left: Placement = ()
    rolls: tuple[int, ...] = ()
    automatic_hits: int = 0
    committed: bool = False  # the attacker has chosen to make the next attack
    stopped: bool = False

    @property
    def key(self) -> Hashable:
        """Within one attack, states with the same key have the same future."""
        return self.placement is None, self.left, self.used, self.committed, self.stopped

    @property
    def used(self) -> int:
        return len(self.rolls) + self.automatic_hits

    @property
    def remaining(self) -> int:
        return self.attack.target if self.placement is None else sum(self.left) - self.automatic_hits

    @property
    def destroyed(self) -> int:
        return self.attack.target - self.remaining

    @property
    def attacks_left(self) -> int:
        return self.attack.attacks - self.used

    @property
    def next_is_automatic(self) -> bool:
        return self.used >= MOST_DICE

    @property
    def points_if_a_ship(self) -> int:
        return self.destroyed

    @property
    def victory_points(self) -> int | None:
        """None when nobody has said whether the target is a ship."""
        return None if self.attack.ship is None else self.points_if_a_ship * self.attack.ship


class Struck(NamedTuple):
    number: int
    face: int | None  # None for an automatic hit
    destroyed: int
    remaining: int


def start(attack: Attack) -> tuple[CardState, list[Struck]]:
    placed = attack.placement if attack.card_used else None
    return CardState(attack, placed, placed or ()), []


def pending(state: CardState) -> Decision | Chance | Finished[CardState]:
    attack = state.attack
    if not attack.card_used:
        return Finished(state)
    if state.placement is None:
        ranked = [spelt(placement) for placement in placements(attack)]
        return Decision(DEFENDER, Topic.PLACEMENT, tuple(map(Option, ranked)), ranked[0])
    if state.stopped or not state.remaining or not state.attacks_left:
        return Finished(state)
    if state.committed:
        return Chance(ATTACKER, "the card", (Throw(1, 0),))
    order = "attack" if state.used < attack.planned else "stop"
    return Decision(ATTACKER, Topic.STOP, (Option("attack"), Option("stop")), order)


def apply(state: CardState, answer: Answer) -> tuple[CardState, list[Struck]]:
    """Return the state after this answer, and any hit. A placement such as '0,2,1' need not be one on offer."""
    waiting = pending(state)
    if isinstance(waiting, Finished):
        raise ValueError("the attack is over")
    face = None
    if isinstance(waiting, Chance):
        (face,) = waiting.check_dice(answer)
        left = tuple(card.units_left(state.attack, state.left, card.sections_hit(state.attack.row, (face,))))
        after = state._replace(left=left, rolls=(*state.rolls, face), committed=False)
    elif waiting.topic == Topic.PLACEMENT:
        is_spelt = isinstance(answer, str) and re.fullmatch(r"[0-9]{1,9}(,[0-9]{1,9})*", answer)
        placement = tuple(map(int, str(answer if is_spelt else waiting.check(answer)).split(",")))
        card.check_placement(state.attack, placement)
        return state._replace(placement=placement, left=placement), []
    elif waiting.check(answer) == "stop":
        return state._replace(stopped=True), []
    elif not state.next_is_automatic:
        return state._replace(committed=True), []
    else:
        after = state._replace(automatic_hits=state.automatic_hits + 1)
    return after, [Struck(after.used, face, state.remaining - after.remaining, after.remaining)]
