"""What a group of units fires in each position of its side, without asking the rules about every one."""

import sys
from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from itertools import repeat
from operator import add, itemgetter, mul
from struct import Struct
from typing import NamedTuple

from luckless.rules.battle import fire
from luckless.rules.battle.luck import SORTS, with_low_luck, with_luck
from luckless.rules.forces.army import HIT
from luckless.rules.forces.firepower import Term, by_value, fires_a_plain_sum, power_of, supported
from luckless.rules.forces.lineup import ANY, Lineup, Shooters
from luckless.rules.protocol import Luck
from luckless.solver.endings import Column
from luckless.solver.fire_plan import REACHES, FiringGroup

_POOL = Struct(f"{3 + len(SORTS)}i")

# Fire as one number, which adds up over units. With Low Luck it is the power. With dice its bytes are those of a pool.
Amount = int


def _amount(luck: Luck, terms: Iterable[Term]) -> Amount:
    if luck == "low":
        return power_of(terms)
    return int.from_bytes(_POOL.pack(0, 0, *with_luck(luck, by_value(terms))), sys.byteorder)


def packed_pools(group: FiringGroup, luck: Luck, amounts: Iterable[Amount]) -> list[bytes]:
    """Return the group's pool for the kernel, as it is with each of these amounts of fire."""
    reach = REACHES.index(group.pool.reach)
    if luck == "low":
        return [_POOL.pack(reach, group.aimed, *with_low_luck(power)) for power in amounts]
    unarmed = int.from_bytes(_POOL.pack(reach, group.aimed, 0, *[0] * len(SORTS)), sys.byteorder)
    return [(unarmed + dice).to_bytes(_POOL.size, sys.byteorder) for dice in amounts]


class _Rates(NamedTuple):
    alone: dict[int, Amount]  # by stack: what each unit fires
    lifts: dict[int, Amount]  # and what support adds to that
    tied: Callable[[Column], Hashable]  # picks the stacks that give or take support


@lru_cache(maxsize=1024)
def _rates_of(lineup: Lineup, shooters: Shooters, luck: Luck) -> _Rates | None:
    """Ask the rules what single units fire. Return None unless the pool's fire is known to be the sum of that."""
    if not fires_a_plain_sum(lineup):
        return None
    alone, lifts, tied = {}, {}, set[int]()
    for shooter in shooters:
        stack, pool = shooter[0], fire.Pool(fire.PoolName.MAIN, ANY, (shooter,))
        alone[stack] = _amount(luck, fire.pool_terms(lineup, pool, lineup.only({stack: HIT})))
        for givers, takers in lineup.supports:
            if stack in takers:
                together = fire.pool_terms(lineup, pool, lineup.only({stack: HIT, givers[0]: HIT}))
                lifts[stack] = _amount(luck, together) - alone[stack]
                tied.update(givers, takers)
    return _Rates(alone, lifts, itemgetter(*tied) if tied else tuple)


def amounts_in(lineup: Lineup, pool: fire.Pool, luck: Luck, stacks: list[Column], states: int) -> list[Amount]:
    """Take the units of each stack in so many states, and return what the pool fires in each."""
    if (rates := _rates_of(lineup, pool.shooters, luck)) is None:
        healths = zip(*[map(mul, stack, repeat(HIT)) for stack in stacks], strict=True)
        return [_amount(luck, fire.pool_terms(lineup, pool, health)) for health in healths]
    amounts: Iterable[Amount] = repeat(_amount(luck, pool.offshore) if pool.offshore else 0, states)
    for stack, each in rates.alone.items():
        amounts = map(add, amounts, map(mul, stacks[stack], repeat(each)))
    return list(map(add, amounts, _by_support(lineup, rates, stacks)) if rates.lifts else amounts)


def _by_support(lineup: Lineup, rates: _Rates, stacks: list[Column]) -> list[Amount]:
    """Return what support adds in each state. The rules are asked once for all that differ only in other units."""
    added: list[Amount] = []
    known: dict[Hashable, Amount] = {}
    for units in zip(*stacks, strict=True):
        if (more := known.get(look := rates.tied(units))) is None:
            more = 0
            for stack, count in supported(lineup, units).items():
                more += count * rates.lifts.get(stack, 0)
            known[look] = more
        added.append(more)
    return added
