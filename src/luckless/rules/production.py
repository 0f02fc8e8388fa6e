"""Coop's production rules: what fights and builds do to a power's cash and its queue of rebuilt units."""

from typing import NamedTuple

from luckless.errors import BadInput
from luckless.rules.aftermath import Aftermath, SideResult
from luckless.rules.counts import Counts, without
from luckless.rules.editions.edition import Edition

Queue = tuple[tuple[str, int], ...]  # runs of a unit, oldest first


class Power(NamedTuple):
    ipc: int
    queue: Queue = ()
    income: int | None = None  # if the ledger has been told
    side: str = ""
    limit: int | None = None  # of its last build
    lost: int = 0  # IPC, in all its battles
    capital_held_by: str = ""
    arrears: int = 0  # income that it lost when it had none left, and that later gains make up first
    fixed_income: bool = False  # no capture changes it: China's, where China has no money
    tech: tuple[str, ...] = ()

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


def after_battle(power: Power, own: SideResult) -> Power:
    """Return the power after a battle that was settled with its cash, in which `own` was its part."""
    queue = list(power.queue)
    for name, count in own.rebuilding.items():
        queue.append((name, count + queue.pop()[1] if queue and queue[-1][0] == name else count))
    return power._replace(ipc=max(0, power.ipc - own.paid), queue=tuple(queue), lost=power.lost + own.ipc_lost)


def after_raid(victim: Power, result: Aftermath) -> Power:
    taken = min(victim.ipc, result.ipc_damage) if result.setup.edition.switches.raid_hits == "cash" else 0
    return victim._replace(ipc=victim.ipc - taken, lost=victim.lost + taken)


def placing_first(edition: Edition, power: Power, first: Counts) -> Power:
    """Return the power with these of its rebuilt units moved to the head of its queue."""
    if missing := without(first, power.rebuilding):
        waiting = edition.spell(power.rebuilding) if power.queue else "nothing"
        raise BadInput(f"{edition.spell(missing)} cannot go first: it is rebuilding {waiting}. Name some of those.")
    left, rest = dict(first), []
    for name, count in power.queue:
        moved = min(count, left.get(name, 0))
        left[name] = left.get(name, 0) - moved
        rest += [(name, count - moved)] if count > moved else []
    return power._replace(queue=(*first.items(), *rest))


def build(edition: Edition, power: Power, purchase: Counts, limit: int | None, too_late: int = 0) -> Build:
    """Pay for a purchase. Rebuilt units use up the limit first, oldest first, and those that do not fit wait.

    So much of the cash was captured `too_late` for this purchase.
    """
    if power.capital_held_by:
        raise BadInput(f"{power.capital_held_by} holds its capital, so it cannot build until that is freed.")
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
    cost = edition.with_tech(power.tech).cost(purchase)
    if cost > (cash := max(0, power.ipc - too_late)):
        waits = f", as the {too_late} that it captured wait for its next turn" if too_late else ""
        raise BadInput(f"the purchase costs {cost} IPC and the treasury has {cash}{waits}. Buy less.")
    return Build(power._replace(ipc=power.ipc - cost, queue=tuple(waiting)), _counts(tuple(placed)), cost)


def earning(power: Power, more: int) -> Power:
    """Return the power with so much more income from territories, or less. One that is not known stays so."""
    if power.income is None or power.fixed_income:
        return power
    income = power.income - power.arrears + more
    return power._replace(income=max(0, income), arrears=max(0, -income))


def with_cash(power: Power, ipc: int) -> Power:
    if ipc < 0:
        raise BadInput(f"a treasury cannot go below 0, and this one has {power.ipc} IPC. Take less.")
    return power._replace(ipc=ipc)
