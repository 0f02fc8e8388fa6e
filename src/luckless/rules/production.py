"""Coop's production rules: what fights and builds do to a power's cash and its queue of rebuilt units."""

from typing import NamedTuple

from luckless.errors import BadInput
from luckless.rules.aftermath import Aftermath
from luckless.rules.counts import Counts
from luckless.rules.editions.edition import Edition
from luckless.rules.protocol import ATTACKER, DEFENDER

Queue = tuple[tuple[str, int], ...]  # runs of a unit, oldest first


class Power(NamedTuple):
    ipc: int
    queue: Queue = ()

    @property
    def rebuilding(self) -> dict[str, int]:
        return _counts(self.queue)


class Build(NamedTuple):
    power: Power  # afterwards
    rebuilt: dict[str, int]
    cost: int


def _counts(queue: Queue) -> dict[str, int]:
    counts: dict[str, int] = {}
    for name, count in queue:
        counts[name] = counts.get(name, 0) + count
    return counts


def after_fight(result: Aftermath, attacker: Power, defender: Power) -> tuple[Power, Power]:
    """The fight must have been settled with these powers' cash."""
    powers = []
    for role, power in ((ATTACKER, attacker), (DEFENDER, defender)):
        side = result.sides[role]
        raided = result.ipc_damage if role == DEFENDER and result.setup.edition.switches.raid_hits == "cash" else 0
        queue = list(power.queue)
        for name, count in side.rebuilding.items():
            queue.append((name, count + queue.pop()[1] if queue and queue[-1][0] == name else count))
        powers.append(Power(max(0, power.ipc - side.paid - raided), tuple(queue)))
    return powers[0], powers[1]


def build(edition: Edition, power: Power, purchase: Counts, limit: int | None) -> Build:
    """Rebuilt units are placed first, oldest first, and use up the limit. Those that do not fit wait."""
    wanted = sum(purchase.values())
    room = sum(power.rebuilding.values()) + wanted if limit is None else limit
    placed, waiting = [], []
    for name, count in power.queue:
        fits = min(count, room)
        room -= fits
        placed += [(name, fits)] if fits else []
        waiting += [(name, count - fits)] if count > fits else []
    if wanted > room:
        rebuilt = sum(count for _, count in placed)
        first = f" and rebuilt units take {rebuilt} of it first" if rebuilt else ""
        raise BadInput(f"the build limit is {limit}{first}, which leaves room for {room}, not {wanted}. Buy fewer.")
    cost = edition.cost(purchase)
    if cost > power.ipc:
        raise BadInput(f"the purchase costs {cost} IPC and the treasury has {power.ipc}. Buy less.")
    return Build(Power(power.ipc - cost, tuple(waiting)), _counts(tuple(placed)), cost)


def with_cash(power: Power, ipc: int) -> Power:
    if ipc < 0:
        raise BadInput(f"a treasury cannot go below 0, and this one has {power.ipc} IPC. Take less.")
    return power._replace(ipc=ipc)
