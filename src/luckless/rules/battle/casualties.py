"""Which units take the damage: by the order of loss, or by a player's own choice."""

from luckless.rules.battle.events import DamageTaken, Shot
from luckless.rules.battle.state import Battlefield
from luckless.rules.forces.army import HIT
from luckless.rules.forces.lineup import NO_SUBMARINES, SHIPS, Health, Stack, carryover
from luckless.rules.forces.setup import Setup
from luckless.rules.protocol import Decision, Option

BY_ORDER = "order of loss"


def take(health: Health, targets: tuple[int, ...], dp: int) -> Health:
    """DP go to the first target and spill to the next. Those with no target are lost."""
    left = list(health)
    for i in targets:
        if dp <= left[i]:
            left[i] -= dp
            break
        dp -= left[i]
        left[i] = 0
    return tuple(left)


def choices(setup: Setup, role: int, health: Health, reach: str) -> dict[int, Option]:
    """One option for each sort of unit on the side, by its stack, in order of loss."""
    lineup = setup.lineups[role]
    stacks = lineup.stacks
    open_to = [i for i in lineup.targets[reach] if health[i]]
    damaged = [i for i in open_to if carryover(health[i])]

    def barred(i: int) -> str:
        stack = stacks[i]
        if i not in open_to:
            return _out_of_reach(stack, reach)
        if not stack.first_hit and any(stacks[j].first_hit for j in open_to):
            return "a two-hit ship's free hit is taken before any unit is lost"
        if stack.unit.lost_last and not all(stacks[j].unit.lost_last for j in open_to):
            return f"{stack.unit.plural} are lost last"
        for j in damaged if i not in damaged else ():
            comes_later = stacks[j].unit.lost_last > stack.unit.lost_last
            if not comes_later and _group(setup, role, stacks[j]) == _group(setup, role, stack):
                return f"damage cannot be spread, and a {stacks[j].label} is damaged"
        return ""

    options: dict[str, tuple[int, Option]] = {}
    for i, stack in enumerate(stacks):
        if health[i] and (stack.label not in options or options[stack.label][1].barred):
            options[stack.label] = (i, Option(stack.label, barred(i)))
    return dict(sorted(options.values()))


def _group(setup: Setup, role: int, stack: Stack) -> str:
    """Only one unit of a group may be damaged."""
    if stack.first_hit:
        return "first hit"
    if not setup.at_sea:
        return "land"
    if stack.unit.submarine and setup.edition.switches.air_needs_destroyer and setup.lineups[1 - role].air:
        return "submarine"  # aircraft that cannot hit it must damage another ship
    return stack.unit.kind


def _out_of_reach(stack: Stack, reach: str) -> str:
    if reach == SHIPS:
        return f"a submarine cannot hit a {stack.unit.label}"
    if reach == NO_SUBMARINES:
        return "aircraft cannot hit a submarine without a destroyer"
    return "this AA fire is not aimed at it"


def hit_one(health: Health, stack: int, dp: int) -> tuple[Health, int]:
    """Put DP on one unit only. Returns the new health and the DP left."""
    taken = min(dp, HIT - carryover(health[stack]))
    return take(health, (stack,), taken), dp - taken


def by_order(setup: Setup, role: int, health: Health, reach: str, dp: int) -> Health:
    """Follow the order of loss after earlier choices by hand, without spreading damage."""
    while dp and (legal := [i for i, option in choices(setup, role, health, reach).items() if not option.barred]):
        first = legal[0]
        taken = min(dp, health[first] % HIT or health[first])
        health, dp = take(health, (first,), taken), dp - taken
    return health


def take_casualties(battle: Battlefield) -> Decision | None:
    if "casualty" in battle.asks:
        return _take_by_hand(battle)
    for shot in battle.shots:
        victim = 1 - shot.volley.role
        before = battle.health[victim]
        after = take(before, battle.setup.lineups[victim].targets[shot.volley.reach], shot.dp)
        battle.set_health(victim, after)
        battle.events.append(DamageTaken(shot, before, after))
    battle.shots = ()
    return None


def _take_by_hand(battle: Battlefield) -> Decision | None:
    while battle.shots:
        shot = battle.shots[0]
        victim, reach = 1 - shot.volley.role, shot.volley.reach
        health = battle.health[victim]
        dp, before = battle.taking or (shot.dp, health)
        while dp:
            options = choices(battle.setup, victim, health, reach)
            legal = {option.key: i for i, option in options.items() if not option.barred}
            answer: object = BY_ORDER
            if not legal:
                break
            if not _choice_is_idle(battle, victim, health, dp):
                answer = next(iter(legal)) if len(legal) == 1 else battle.take_answer()
            if answer == BY_ORDER:
                health, dp = by_order(battle.setup, victim, health, reach, dp), 0
            elif isinstance(answer, str):
                health, dp = hit_one(health, legal[answer], dp)
            else:
                battle.set_health(victim, health)
                battle.taking = (dp, before)
                offered = (Option(BY_ORDER), *options.values())
                return Decision(victim, "casualty", offered, BY_ORDER, Shot(shot.volley, dp, shot.faces))
        battle.set_health(victim, health)
        battle.events.append(DamageTaken(shot, before, health))
        battle.shots, battle.taking = battle.shots[1:], None
    return None


def _choice_is_idle(battle: Battlefield, victim: int, health: Health, dp: int) -> bool:
    """Whether every choice comes to the same: there is one sort of target, or all of them are doomed."""
    lineup = battle.setup.lineups[victim]
    targets = [i for i in lineup.targets[battle.shots[0].volley.reach] if health[i]]
    if len({lineup.stacks[i] for i in targets}) == 1:
        return True
    health = take(health, tuple(targets), dp)
    for later in battle.shots[1:]:
        if later.volley.role != victim and later.volley.reach != NO_SUBMARINES:
            health = take(health, lineup.targets[later.volley.reach], later.dp)
    return not any(health[i] for i in targets)
