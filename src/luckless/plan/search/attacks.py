"""The forces of a pool that could be sent against one target."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import cache, cached_property
from itertools import compress, pairwise

from luckless.errors import BadInput, blaming
from luckless.plan.judges.judge import NEAR, STEPS_AN_IPC
from luckless.plan.search.bounds import by_price, least_loss
from luckless.plan.search.boxes import Box
from luckless.plan.search.candidates import Candidates
from luckless.plan.search.forces import Force, UnitTypes, with_count
from luckless.play.fight import fight
from luckless.play.tactics.best_play import Effort
from luckless.progress import Progress
from luckless.rules.battle.fire import aa_volleys
from luckless.rules.editions.unit import Unit
from luckless.rules.forces.army import HIT, MOST_IPC, MOST_UNITS, Army
from luckless.rules.forces.firepower import by_value, fire_of_one, rates_of
from luckless.rules.forces.known import Known
from luckless.rules.forces.lineup import Lineup
from luckless.rules.forces.order_of_loss import line_up
from luckless.rules.forces.owners import detached, treasuries
from luckless.rules.forces.setup import line_up_defence, set_up
from luckless.rules.forces.who_fights import can_attack, is_at_sea_with_pool, kinds_of, may_join
from luckless.rules.operation.operation import Operation
from luckless.rules.protocol import ATTACKER
from luckless.rules.threat import check_threat
from luckless.scenario import Question

_MOST_UNDER_AA = 150  # aircraft in bulk, where the table of their cuts grows with the square
_BEYOND_ANY_NET = 2 * MOST_IPC
_KNOWN_IN_BULK = Known(
    traits="attack defence hits cargo supported_by defender_loses_before lost_last transport submarine destroyer "
    "bombards deck needs_deck raids raid_bonus",
    keys="name order_of_loss keep_land keep_land_units break_off_after save_air save_transports spare_carriers "
    "amphibious withdraw_subs_after concede repair damage first_hits",
)


class Attacks(Candidates):
    """With a fleet, a force is what walks or flies in beside its landing. The `types` are the pool's, unless given."""

    def __init__(self, question: Question, effort: Effort, types: UnitTypes | None = None) -> None:
        pool, (defender,), fleets, edition = question.pool, question.against, question.fleets, question.rules.edition
        assert pool is not None
        super().__init__(question, ATTACKER, effort, pool, defender)
        self.at_sea = not fleets and is_at_sea_with_pool(edition, pool, [defender.units], pool.units)
        self.at_sea = self.at_sea if question.at_sea is None else question.at_sea
        if question.hold and self.at_sea:
            raise BadInput("there is no ground to hold at sea. Leave this out.", "hold")
        with blaming("threat"):
            check_threat(question.rules, pool.threat, self.at_sea)
        self.types = types or UnitTypes(edition.with_tech(pool.all_tech), pool.units)
        units = self.types.units
        self.usable = [self.may_send(unit) for unit in units]
        self.most = self.types.force({unit.name: pool.units.get(unit.name, 0) for unit in compress(units, self.usable)})
        self.most_units = self.room = MOST_UNITS - (fleets[ATTACKER].size if fleets else 0)
        self.ground = [i for i, unit in enumerate(units) if unit.kind == "ground" and self.usable[i]]
        self.air = [i for i, unit in enumerate(units) if unit.kind == "air"]
        self.keeps_land = pool.orders.kept_for_last > 0 and not pool.orders.best_play
        self.has_gun = bool("gun" in kinds_of(edition, defender.units) or pool.orders.fly_over)
        self._involved = [*compress(self.types.names, self.usable), *defender.units]
        may_land = pool.orders.amphibious or "sea" in kinds_of(edition, pool.units, self.types.names)
        self.bounded = self._are_bounded(self._involved, may_land)
        self.bounded &= not (fleets and self.keeps_land)  # the unit that is kept may be one that landed
        has_cash = treasuries(pool) or (fleets and treasuries(fleets[ATTACKER]))
        aircraft_may_hurt = self.has_gun and (pool.orders.fly_over or has_cash or self.judge.has_luck)
        self.unbounded = list(range(len(units))) if not self.bounded else self.air if aircraft_may_hurt else []
        self._defence = line_up_defence(edition, pool, defender, self.at_sea, question.rules.luck)
        self._aa_dp, self._best_chance = cache(self._ask_aa_dp), cache(self._ask_best_chance)

    @cached_property
    def suits_bulk(self) -> bool:
        """Tell whether bulk.py knows all that these battles have. They must be luckless, and have no fleet."""
        orders, units, sides = self.attacker.orders, self.types.units, (self.attacker, self.defender)
        involved = (self.edition.units[name] for name in self._involved)
        if (
            self.judge.has_luck
            or self.question.fleets
            or self.question.aims_at_the_trade
            or not _KNOWN_IN_BULK.covers(involved, sides)
        ):
            return False
        splits_types = orders.kept_for_last > 1 or any(" " in name for name in orders.order_of_loss)
        has_cash = treasuries(self.attacker) or treasuries(self.defender)
        aircraft = sum(self.attacker.units.get(units[i].name, 0) for i in self.air)
        is_large = sum(self.attacker.units.values()) > self.room or (self.has_gun and aircraft > _MOST_UNDER_AA)
        attack = self._one_of_each(
            i for i, unit in enumerate(units) if self.usable[i] and (self.at_sea or unit.kind != "sea")
        )
        if splits_types or has_cash or is_large or not (rates_of(attack) and rates_of(self._defence[0])):
            return False
        # Support is added to one stack, so all that share it must fire together, and must fire without it too.
        return all(
            len({attack.stance(attack.only({i: HIT})) for i in takers}) == 1 and fire_of_one(attack, takers[0])
            for _, takers in attack.supports
        )

    def may_send(self, unit: Unit) -> bool:
        return may_join(unit, ATTACKER, self.at_sea) and not (self.question.fleets and unit.kind == "sea")

    def draw_on(self, pool: Army) -> None:
        """Take forces from these units and owners from now on."""
        self.attacker = pool._replace(
            orders=self.attacker.orders, prize=self.attacker.prize, threat=self.attacker.threat
        )

    def net(self, force: Force) -> float:
        self.battles += 1
        return self.judge.net(self.operation(force))

    def loss(self, force: Force) -> int:
        """By the trade, it is how far the net falls short of what none can reach."""
        if self.weighs_losses and self.question.aims_at_the_trade:
            return _BEYOND_ANY_NET * STEPS_AN_IPC - round(self.net(force) * STEPS_AN_IPC)
        return super().loss(force)

    def army(self, force: Force) -> Army:
        return detached(self.attacker, self.types.counts(force))

    def operation(self, force: Force, with_owners: bool = True) -> Operation:
        army = self.army(force) if with_owners else self.attacker._replace(units=self.types.counts(force), owners=())
        return self._set_up(army, self.defender, self._defence)

    def between(self, attacker: Army, defender: Army, effort: Effort) -> "Attacks":
        other = Attacks(self.question._replace(pool=attacker, against=(defender,)), effort, self.types)
        other.most = self.most
        return other

    def can_attack(self, force: Force) -> bool:
        return sum(force) <= MOST_UNITS and can_attack(self.edition, self.army(force), self.at_sea)

    def may_succeed(self, force: Force) -> bool:
        return bool(self.question.fleets) or (any(force) if self.at_sea else any(force[i] for i in self.ground))

    def find_a_ceiling(self, progress: Progress) -> int | None:
        force = self.a_cheap_winner(self.most, progress)
        return None if force is None else self.types.cost(force)

    def a_cheap_winner(self, most: Force, progress: Progress) -> Force | None:
        """Find a part of `most` that succeeds, if the whole does, by giving up the dearest types first."""
        if not self.succeeds(most):
            return None
        for place in sorted(range(len(most)), key=lambda i: -self.types.prices[i]):
            progress(0)
            most = with_count(most, place, self._fewest(most, place))
        return most

    def _fewest(self, force: Force, place: int, least: int = 0) -> int:
        """Find by halving how few of one type a winning force needs. Where the bounds hold, no fewer would do."""
        counts = range(least, force[place])
        return least + bisect_left(counts, True, key=lambda count: self.succeeds(with_count(force, place, count)))

    def boxes(self) -> list[Box]:
        return self._without_dearer_twins(self.boxes_up_to(self.most))

    def boxes_up_to(self, most: Force) -> list[Box]:
        """Return every force up to `most`, in boxes within which the `keep_land` unit stays the same."""
        if not (self.bounded and self.keeps_land):
            return [Box(self.types.none, most)]
        boxes = []
        for kept in reversed(self.in_order_of_loss(self.ground)):
            if most[kept]:
                boxes.append(Box(with_count(self.types.none, kept, 1), most))
                most = with_count(most, kept, 0)
        return boxes

    def _without_dearer_twins(self, boxes: list[Box]) -> list[Box]:
        """Apply proof 4 of bounds.py."""
        pool, units = self.attacker, self.types.units
        if not self.bounded or self.keeps_land or self.question.fleets or pool.owners or treasuries(pool):
            return boxes
        if self.question.aims_at_the_trade:  # a threat may prefer to meet the cheaper
            return boxes

        def fights(place: int) -> object:
            unit, dice = units[place], by_value(fire_of_one(self._one_of_each([place]), 0))
            return unit.kind, dice, set(unit.supported_by), [unit.name in other.supported_by for other in units]

        for one, two in pairwise(self.in_order_of_loss(sorted({*self.ground, *self.air}))):
            if fights(one) == fights(two) and units[one].kind == "ground" and units[one].cost < units[two].cost:
                without = [Box(low, with_count(high, two, 0)) for low, high in boxes if not low[two]]
                topped = [
                    Box(with_count(with_count(low, one, high[one]), two, max(1, low[two])), high)
                    for low, high in boxes
                    if high[two]
                ]
                return without + topped
        return boxes

    def _one_of_each(self, places: Iterable[int]) -> Lineup:
        """Line these types up as the attack loses them if none is kept for last."""
        units = {self.types.names[i]: 1 for i in places}
        army = self.attacker.with_keys(units=units, keep_land=False, keep_land_units=0, owners=())
        return line_up(self.edition, ATTACKER, army)[0]

    def in_order_of_loss(self, places: Iterable[int]) -> list[int]:
        return [self.types.names.index(stack.unit.name) for stack in self._one_of_each(places).stacks]

    def least_loss(self, box: Box) -> int | None:
        """With luck, a box may be hopeless before its aircraft are settled, by proof 7 of bounds.py."""
        is_open = self.judge.has_luck and self.bounded and not self.is_settled(box) and sum(box.high) <= self.most_units
        return None if is_open and self._best_chance(box.high) < self.wanted - NEAR else super().least_loss(box)

    def _ask_best_chance(self, force: Force) -> float:
        if not self.may_succeed(force):
            return 0.0
        self.battles += 1
        return self.judge.best_chance(self.operation(force))

    def _floor(self, box: Box) -> int:
        """Apply proof 3 of bounds.py, if the judge tells the DP."""
        low, high = box
        if (dp := self.judged[high].dp) is None:
            return super()._floor(box)
        units = [*zip(self.types.units, high, strict=True), *self._landed]
        ground, air = (by_price((u.cost, n) for u, n in units if u.kind == kind) for kind in ("ground", "air"))
        return least_loss(ground, air, dp, self._aa_dp(tuple([low[i] for i in self.air])))

    @cached_property
    def _landed(self) -> list[tuple[Unit, int]]:
        """The units that a fleet adds to every force."""
        if not self.question.fleets:
            return []
        side = fight(self.operation(self.types.none)).result.sides[ATTACKER]
        return [(self.edition.units[name], count) for name, count in side.lineup.counts(side.start).items()]

    def _ask_aa_dp(self, aircraft: tuple[int, ...]) -> int:
        """Return the least that the guns there deal to so many of each type of aircraft."""
        if not any(aircraft) or self.attacker.orders.fly_over or not self.has_gun:
            return 0
        units = {self.types.names[i]: count for i, count in zip(self.air, aircraft, strict=True) if count}
        flight = set_up(self.edition, Army(units), self.defender, defence=self._defence)
        return sum(volley.power for volley in aa_volleys(flight, *flight.health))

    @cached_property
    def _lost_first(self) -> int:
        return next(iter(self.in_order_of_loss(self.ground)), 0)

    def narrow(self, box: Box) -> Box:
        """With luck, the pass for the largest force has answered for every count of the type that is lost first."""
        low, high = box
        if not (self.judge.has_luck and self.bounded and self.is_settled(box) and self.has_succeeded(high)):
            return box
        fewest = self._fewest(high, self._lost_first, low[self._lost_first])
        return Box(with_count(low, self._lost_first, fewest), high)

    def likely_successes(self, box: Box) -> list[Force]:
        low, high = box
        return [high, with_count(high, self._lost_first, low[self._lost_first])] if self.judge.has_luck else [high]
