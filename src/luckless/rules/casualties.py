"""Where damage lands: by the order of loss, or by a player's own choice."""

from luckless.rules.army import HIT
from luckless.rules.lineup import NO_SUBMARINES, SHIPS, Health, Stack, carryover
from luckless.rules.protocol import Option
from luckless.rules.setup import Setup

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
    """Land DP on one unit only. Returns the new health and the DP left."""
    landed = min(dp, HIT - carryover(health[stack]))
    return take(health, (stack,), landed), dp - landed


def by_order(setup: Setup, role: int, health: Health, reach: str, dp: int) -> Health:
    """Follow the order of loss after earlier choices by hand, without spreading damage."""
    while dp and (legal := [i for i, option in choices(setup, role, health, reach).items() if not option.barred]):
        first = legal[0]
        landed = min(dp, health[first] % HIT or health[first])
        health, dp = take(health, (first,), landed), dp - landed
    return health
