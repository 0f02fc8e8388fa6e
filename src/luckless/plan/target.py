"""One battle for which forces are being tried. Every result comes from the engine."""

from collections.abc import Iterable
from operator import mul
from typing import NamedTuple

from luckless.errors import BadInput
from luckless.plan.bounds import by_price, least_loss
from luckless.plan.search import Box, Point, with_count
from luckless.play.fight import Fight, fight
from luckless.rules.battle.events import DamageTaken
from luckless.rules.counts import Counts
from luckless.rules.editions.edition import Edition, Unit
from luckless.rules.forces.army import MOST_UNITS, Army
from luckless.rules.forces.order_of_loss import line_up
from luckless.rules.forces.owners import detached
from luckless.rules.forces.setup import Invasion, Rules, Setup, line_up_defence, set_up
from luckless.rules.forces.who_fights import can_attack, is_at_sea_with_pool, kinds_of, may_join
from luckless.rules.invasion import Fleets, set_up_invasion
from luckless.rules.protocol import ATTACKER, DEFENDER


class Trial(NamedTuple):
    taken: bool
    loss: int = 0
    dp: int = 0  # dealt to the attacker, AA apart
    aa_dp: int = 0


class Shelf:
    """The unit types on offer. A force is a count for each, in the order of the edition's table."""

    def __init__(self, edition: Edition, names: Iterable[str]) -> None:
        names = set(names)
        self.units: tuple[Unit, ...] = tuple(unit for unit in edition.units.values() if unit.name in names)
        self.prices = tuple(unit.cost for unit in self.units)
        self.none: Point = (0,) * len(self.units)

    def counts(self, force: Point) -> dict[str, int]:
        return {unit.name: count for unit, count in zip(self.units, force, strict=True) if count}

    def point(self, counts: Counts) -> Point:
        return tuple(counts.get(unit.name, 0) for unit in self.units)

    def cost(self, force: Point) -> int:
        return sum(map(mul, force, self.prices))


def tie_break(force: Point) -> Point:
    """Between forces of equal cost and loss: fewer units, then fewer of those late in the unit table."""
    return (sum(force), *force[::-1])


def check_pool(pool: Army, fix: str = "Leave that out.") -> None:
    for key in ("cargo", "damage", "first_hits", "overland"):
        if pool.cargo if key == "cargo" else key in pool.keys_set():
            raise BadInput(f"a pool is a plain list of units, without {key.replace('_', ' ')}. {fix}", "from")


class Target:
    """With `fleets`, a force is what walks or flies in beside an invasion's landing."""

    def __init__(
        self,
        rules: Rules,
        pool: Army,
        defender: Army,
        hold: int = 0,
        shelf: Shelf | None = None,
        fleets: Fleets | None = None,
    ) -> None:
        check_pool(pool)
        self.rules, self.pool, self.defender, self.hold, self.fleets = rules, pool, defender, hold, fleets
        self.at_sea = not fleets and is_at_sea_with_pool(rules.edition, pool, [defender.units], pool.units)
        if hold and self.at_sea:
            raise BadInput("there is no ground to hold at sea. Leave this out.", "hold")
        self.shelf = shelf or Shelf(rules.edition, pool.units)
        units = self.shelf.units
        self.usable = [self.may_send(unit) for unit in units]
        self.ground = [i for i, unit in enumerate(units) if unit.kind == "ground" and self.usable[i]]
        self.air = [i for i, unit in enumerate(units) if unit.kind == "air"]
        self.bounded = not self.at_sea and not pool.orders.may_break_off  # see bounds.py
        self.bounded &= not (fleets and pool.orders.keep_land)  # the unit that is kept may be one that landed
        has_gun = "gun" in kinds_of(rules.edition, defender.units) or pool.orders.fly_over
        self.unbounded = list(range(len(units))) if not self.bounded else self.air if has_gun else []
        self.battles = 0
        self._room = MOST_UNITS - (fleets[0].size if fleets else 0)
        self._trials: dict[Point, Trial] = {}
        self._defence = line_up_defence(rules.edition, pool, defender, self.at_sea)
        alone = self.fight(self.shelf.none).result.sides[ATTACKER] if fleets else None
        landed = alone.lineup.counts(alone.start) if alone else {}
        self._landed = [(rules.edition.units[name], count) for name, count in landed.items()]

    def may_send(self, unit: Unit) -> bool:
        return may_join(unit, ATTACKER, self.at_sea) and not (self.fleets and unit.kind == "sea")

    def _army(self, force: Point) -> Army:
        return detached(self.pool, self.shelf.counts(force))

    def setup(self, force: Point) -> Setup:
        if self.fleets:
            return set_up_invasion(self.rules, Invasion(*self.fleets, self._army(force), self.defender))
        edition, house_rules, luck = self.rules
        return set_up(edition, self._army(force), self.defender, house_rules, luck, self.at_sea, self._defence)

    def fight(self, force: Point) -> Fight:
        self.battles += 1
        return fight(self.setup(force))

    def can_attack(self, force: Point) -> bool:
        return sum(force) <= MOST_UNITS and can_attack(self.rules.edition, self._army(force), self.at_sea)

    def trial(self, force: Point) -> Trial:
        trial = self._trials.get(force)
        if trial is None:
            trial = self._trials[force] = self._try(force)
        return trial

    def _try(self, force: Point) -> Trial:
        if sum(force) > self._room:  # only ever the corner of a box: it rules nothing out
            return Trial(True)
        if not self.fleets and not (any(force) if self.at_sea else any(force[i] for i in self.ground)):
            return Trial(False)
        result, events, *_ = self.fight(force)
        if not result.taken or result.sides[ATTACKER].holding < self.hold:
            return Trial(False)
        dp = [0, 0]
        for event in events:
            if type(event) is DamageTaken and event.shot.volley.role == DEFENDER:
                dp[event.shot.volley.pool == "aa"] += event.shot.dp
        return Trial(True, result.sides[ATTACKER].ipc_lost, *dp)

    def most(self, counts: Counts) -> Point:
        return tuple(count * usable for count, usable in zip(self.shelf.point(counts), self.usable, strict=True))

    def boxes(self, most: Point) -> list[Box]:
        """Every force up to `most`, in boxes within which the proofs of bounds.py hold."""
        if not (self.bounded and self.pool.orders.keep_land):
            return [(self.shelf.none, most)]
        ground = self.pool.with_keys(units={self.shelf.units[i].name: 1 for i in self.ground}, keep_land=False)
        boxes = []
        for stack in reversed(line_up(self.rules.edition, ATTACKER, ground)[0].stacks):
            kept = self.shelf.units.index(stack.unit)
            if most[kept]:
                boxes.append((with_count(self.shelf.none, kept, 1), most))
                most = with_count(most, kept, 0)
        return boxes

    def least_loss(self, box: Box) -> int | None:
        """No force in the box takes the target for less. None if none can take it at all."""
        low, high = box
        if low != high and any(low[i] != high[i] for i in self.unbounded):
            return 0
        trial = self.trial(high)
        if not trial.taken:
            return None
        if low == high:
            return trial.loss if sum(high) <= self._room else None
        units = [*zip(self.shelf.units, high, strict=True), *self._landed]
        ground, air = (by_price((u.cost, n) for u, n in units if u.kind == kind) for kind in ("ground", "air"))
        return least_loss(ground, air, trial.dp, trial.aa_dp)

    def winners(self) -> list[tuple[Point, int]]:
        """Every force tried so far that takes the target, and its loss."""
        return [(f, trial.loss) for f, trial in self._trials.items() if trial.taken and sum(f) <= self._room]
