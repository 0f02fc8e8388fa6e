"""Taking casualties, and what a player may pick by hand."""

from collections.abc import Sequence

from luckless.rules.battle.casualties import room_on_the_surface, take, take_shot
from luckless.rules.battle.events import DamageTaken, Shot
from luckless.rules.battle.state import Battlefield
from luckless.rules.forces.army import HIT
from luckless.rules.forces.lineup import NO_SUBMARINES, SHIPS, SUBMARINES, Health, Stack, carryover, is_aimed, units_in
from luckless.rules.forces.setup import Setup
from luckless.rules.protocol import Decision, Option, Topic

BY_ORDER = "order of loss"
# Version 0.1.0 did not ask about a hit whose targets the order of loss dooms anyway, so stored answers may lack that
# decision. Its keys have this ending, which no other answer has.
AHEAD_OF_MORE = " first"


def take_casualties(battle: Battlefield) -> Decision | None:
    if Topic.CASUALTY in battle.asks:
        return _take_by_hand(battle)
    for shot in battle.shots:
        victim = 1 - shot.volley.role
        before = battle.health[victim]
        after = take_shot(battle.setup.lineups[victim], before, shot, battle.shots)
        battle.set_health(victim, after)
        battle.events.append(DamageTaken(shot, before, after))
    battle.shots = ()
    return None


def damage_group(setup: Setup, role: int, stack: Stack) -> str:
    """Return the group that a side's stack belongs to. Only one unit of each group may be damaged."""
    if not setup.at_sea:
        return "land"
    if stack.unit.submarine and setup.edition.switches.air_needs_destroyer and setup.lineups[1 - role].air:
        return "submarine"  # aircraft that cannot hit it must damage another ship
    return stack.unit.kind


class Choosing:
    """The victim's choices for the first of a stage's shots, with `dp` of it still to be taken."""

    def __init__(self, setup: Setup, stage: Sequence[Shot], health: Health, dp: int) -> None:
        self.setup, self.stage, self.health, self.dp = setup, stage, health, dp
        self.reach = stage[0].volley.reach
        self.lineup = setup.lineups[1 - stage[0].volley.role]
        self._is_aimed = is_aimed(self.reach)

    def options(self) -> dict[int, Option]:
        """Return an option for each sort of unit on the side, keyed by its stack and in order of loss."""
        reach = self.reach if self._room_beside_submarines() else SUBMARINES
        open_to = [i for i in self.lineup.targets[reach] if self.health[i]]
        options: dict[str, tuple[int, Option]] = {}
        for i, (stack, label) in enumerate(zip(self.lineup.stacks, self.lineup.labels, strict=True)):
            if self.health[i] and (label not in options or options[label][1].barred):
                why = self._why_not(i, open_to) if i in open_to else _out_of_reach(stack, self.reach)
                options[label] = (i, Option(label, why))
        return dict(sorted(options.values()))

    def legal(self) -> dict[str, int]:
        return {option.key: i for i, option in self.options().items() if not option.barred}

    def _room_beside_submarines(self) -> int:
        return room_on_the_surface(self.lineup, self.health, self.dp, self.stage) if self.reach == SHIPS else self.dp

    def _why_not(self, i: int, open_to: list[int]) -> str:
        stacks, health = self.lineup.stacks, self.health
        stack = stacks[i]
        for j in () if stack.first_hit else (j for j in open_to if stacks[j].first_hit):
            if not stacks[j].unit.deck:  # nothing lands on a damaged carrier, so its owner may spare it
                return "a two-hit ship's free hit is taken before any unit is lost"
            is_its_own = stacks[j].unit.name == stack.unit.name and stacks[j].seats == stack.seats
            if is_its_own and units_in(health[j]) >= self.lineup.seen_by(stack.owner).counts(health)[stack.unit.name]:
                return f"a {stack.unit.label} is damaged before it is sunk"
        if stack.unit.lost_last and not all(stacks[j].unit.lost_last for j in open_to):
            return f"{stack.unit.plural} are lost last"
        for j in () if carryover(health[i]) else (j for j in open_to if carryover(health[j])):
            comes_later = stacks[j].unit.lost_last > stack.unit.lost_last
            is_free = stack.first_hit and not stacks[j].first_hit
            groups = {damage_group(self.setup, self.lineup.role, it) for it in (stacks[j], stack)}
            if not comes_later and not is_free and len(groups) == 1:
                return f"damage cannot be spread, and a {self.lineup.labels[j]} is damaged"
        return ""

    def hit(self, stack: int, most: int) -> None:
        taken = min(most, self.dp, self.dp if stack in self.lineup.subs else self._room_beside_submarines())
        self.health, self.dp = take(self.health, (stack,), taken), self.dp - taken

    def pick(self, stack: int) -> None:
        """Give one unit of this stack as much of the shot as it can take."""
        self.hit(stack, HIT - carryover(self.health[stack]))

    def follow_the_order(self) -> Health:
        """Take the rest of the shot by the order of loss, finishing any unit damaged by hand. Return the health."""
        if self._is_aimed:
            self.health = take_shot(self.lineup, self.health, self.stage[0])
        else:
            while self.dp and (legal := list(self.legal().values())):
                self.hit(legal[0], self.health[legal[0]] % HIT or self.health[legal[0]])
        self.dp = 0
        return self.health

    def is_idle(self, by_order: bool = False) -> bool:
        """Tell whether every choice comes to the same, because there is one sort of target or all are doomed.

        Targets are doomed if the stage's later shots sink them even when other units take those shots first. With
        `by_order`, it is enough that the order of loss would sink them.
        """
        lineup = self.lineup
        targets = [i for i in lineup.targets[self.reach] if self.health[i]]
        if self._is_aimed or len({lineup.stacks[i] for i in targets}) <= 1:
            return True
        health = take(self.health, tuple(targets), self.dp)
        for later in self.stage[1:]:
            if later.volley.role != lineup.role and later.volley.reach != NO_SUBMARINES:
                order = lineup.targets[later.volley.reach]
                health = take(health, order if by_order else tuple(sorted(order, key=targets.__contains__)), later.dp)
        return not any(health[i] for i in targets)


def _out_of_reach(stack: Stack, reach: str) -> str:
    if reach == SHIPS and stack.unit.kind == "sea":
        return "the aircraft's hits need this target, and none may be wasted"
    if reach == SHIPS:
        return f"a submarine cannot hit a {stack.unit.label}"
    if reach == NO_SUBMARINES:
        return "aircraft cannot hit a submarine without a destroyer"
    return "AA cannot hit it" if stack.unit.evades_aa else "this AA fire is not aimed at it"


def _decision(choosing: Choosing, shot: Shot) -> Decision:
    ending = AHEAD_OF_MORE if len(choosing.stage) > 1 and choosing.is_idle(by_order=True) else ""
    offered = tuple(Option(key + ending, barred) for key, barred in (Option(BY_ORDER), *choosing.options().values()))
    return Decision(choosing.lineup.role, Topic.CASUALTY, offered, offered[0].key, shot, bool(ending))


def _take_by_hand(battle: Battlefield) -> Decision | None:
    while battle.shots:
        shot = battle.shots[0]
        victim = 1 - shot.volley.role
        dp, before = battle.taking or (shot.dp, battle.health[victim])
        choosing = Choosing(battle.setup, battle.shots, battle.health[victim], dp)
        while choosing.dp:
            answer: object = BY_ORDER
            if not choosing.is_idle():
                legal = choosing.legal()
                answer = next(iter(legal)) if len(legal) == 1 else battle.take_answer()
            if not isinstance(answer, str):
                battle.set_health(victim, choosing.health)
                battle.taking = (choosing.dp, before)
                return _decision(choosing, Shot(shot.volley, choosing.dp, shot.faces))
            key = answer if answer == BY_ORDER or answer in legal else answer.removesuffix(AHEAD_OF_MORE)
            if key == BY_ORDER:
                choosing.follow_the_order()
            else:
                choosing.pick(legal[key])
        battle.set_health(victim, choosing.health)
        battle.events.append(DamageTaken(shot, before, choosing.health))
        battle.shots, battle.taking = battle.shots[1:], None
    return None
