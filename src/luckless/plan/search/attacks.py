"""One battle for which forces are being tried. Every result comes from the engine."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import compress, pairwise
from operator import mul
from typing import NamedTuple

from luckless.errors import BadInput
from luckless.plan.search.bounds import by_price, least_loss, more_never_hurts
from luckless.plan.search.boxes import Box, Force, with_count
from luckless.play.fight import Fight, fight
from luckless.play.tactics.best_play import Effort
from luckless.progress import Progress
from luckless.rules.battle.events import DamageTaken
from luckless.rules.battle.fire import aa_volleys
from luckless.rules.counts import Counts
from luckless.rules.editions.edition import Edition, Unit
from luckless.rules.forces.army import HIT, MOST_UNITS, Army
from luckless.rules.forces.firepower import by_value, fire_of_one, rates_of
from luckless.rules.forces.known import Known
from luckless.rules.forces.lineup import Lineup
from luckless.rules.forces.order_of_loss import line_up
from luckless.rules.forces.owners import detached, treasuries
from luckless.rules.forces.setup import Invasion, Rules, Setup, line_up_defence, set_up
from luckless.rules.forces.who_fights import can_attack, is_at_sea_with_pool, kinds_of, may_join
from luckless.rules.operation.invasion import Fleets, set_up_invasion
from luckless.rules.protocol import ATTACKER, DEFENDER

_MOST_UNDER_AA = 150  # aircraft in a census, whose table of cuts grows with the square
_KNOWN_IN_BULK = Known(
    traits="attack defence hits cargo supported_by defender_loses_before lost_last transport submarine destroyer "
    "bombards deck needs_deck raids raid_bonus",
    keys="name order_of_loss keep_land keep_land_units break_off_after save_air save_transports spare_carriers "
    "amphibious withdraw_subs_after concede repair damage first_hits",
)


class Trial(NamedTuple):
    taken: bool
    loss: int = 0
    dp: int = 0  # dealt to the attacker, AA apart


class UnitTypes:
    """The unit types on offer. A force is a count for each, in the order of the edition's table."""

    def __init__(self, edition: Edition, names: Iterable[str]) -> None:
        self.edition, names = edition, set(names)
        self.units: tuple[Unit, ...] = tuple(unit for unit in edition.units.values() if unit.name in names)
        self.names = tuple(unit.name for unit in self.units)
        self.prices = tuple(unit.cost for unit in self.units)
        self.none: Force = (0,) * len(self.units)

    def counts(self, force: Force) -> dict[str, int]:
        return {unit.name: count for unit, count in zip(self.units, force, strict=True) if count}

    def force(self, counts: Counts) -> Force:
        return tuple(counts.get(unit.name, 0) for unit in self.units)

    def priced(self, force: Force) -> str:
        return f"{self.edition.spell(self.counts(force), short=True)} ({self.cost(force)} IPC)"

    def cost(self, force: Force) -> int:
        return sum(map(mul, force, self.prices))


def tie_break(force: Force) -> Force:
    """Between forces of equal cost and loss: fewer units, then fewer of those late in the unit table."""
    return (sum(force), *force[::-1])


class Target:
    """With `fleets`, a force is what walks or flies in beside an invasion's landing."""

    def __init__(
        self,
        rules: Rules,
        pool: Army,
        defender: Army,
        hold: int = 0,
        types: UnitTypes | None = None,
        fleets: Fleets | None = None,
        effort: Effort | None = None,
    ) -> None:
        pool.check_is_plain()
        self.effort = effort or Effort()
        self.rules, self.pool, self.defender, self.hold, self.fleets = rules, pool, defender, hold, fleets
        self.at_sea = not fleets and is_at_sea_with_pool(rules.edition, pool, [defender.units], pool.units)
        if hold and self.at_sea:
            raise BadInput("there is no ground to hold at sea. Leave this out.", "hold")
        self.types = types or UnitTypes(rules.edition, pool.units)
        units = self.types.units
        self.usable = [self.may_send(unit) for unit in units]
        self.ground = [i for i, unit in enumerate(units) if unit.kind == "ground" and self.usable[i]]
        self.air = [i for i, unit in enumerate(units) if unit.kind == "air"]
        may_land = bool(
            fleets or pool.orders.amphibious or "sea" in kinds_of(rules.edition, pool.units, self.types.names)
        )
        others = [*defender.units, *(fleets[ATTACKER].cargo if fleets else ())]
        self._units = [*compress(units, self.usable), *(rules.edition.units[name] for name in others)]
        self.bounded = not self.at_sea and more_never_hurts(self._units, pool, defender, may_land)
        self.bounded &= not (fleets and self.keeps_land)  # the unit that is kept may be one that landed
        self.has_gun = bool("gun" in kinds_of(rules.edition, defender.units) or pool.orders.fly_over)
        has_cash = treasuries(pool) or (fleets and treasuries(fleets[ATTACKER]))
        aircraft_may_hurt = self.has_gun and (pool.orders.fly_over or has_cash or rules.luck != "none")
        self.unbounded = list(range(len(units))) if not self.bounded else self.air if aircraft_may_hurt else []
        self.on_a_win: Callable[[Force], None] = lambda force: None
        self.battles = 0
        self.most_units = self.room = MOST_UNITS - (fleets[0].size if fleets else 0)
        self._under_aa: dict[Force, int] = {}
        self._trials: dict[Force, Trial] = {}
        self._defence = line_up_defence(rules.edition, pool, defender, self.at_sea, rules.luck)
        self._landed = self._landing_alone() if fleets and rules.luck == "none" else []

    def _landing_alone(self) -> list[tuple[Unit, int]]:
        if self.pool.orders.best_play or self.defender.orders.best_play:
            return []
        side = fight(self.setup(self.types.none)).result.sides[ATTACKER]
        return [(self.rules.edition.units[name], count) for name, count in side.lineup.counts(side.start).items()]

    @property
    def keeps_land(self) -> bool:
        return self.pool.orders.kept_for_last > 0 and not self.pool.orders.best_play

    @cached_property
    def suits_bulk(self) -> bool:
        """Tell whether bulk.py knows all that its battles have. They must be luckless, and no invasions."""
        orders, units = self.pool.orders, self.types.units
        if (
            self.rules.luck != "none"
            or self.fleets
            or not _KNOWN_IN_BULK.covers(self._units, (self.pool, self.defender))
        ):
            return False
        splits_types = orders.kept_for_last > 1 or any(" " in name for name in orders.order_of_loss)
        has_cash = treasuries(self.pool) or treasuries(self.defender)
        aircraft = sum(self.pool.units.get(units[i].name, 0) for i in self.air)
        is_large = sum(self.pool.units.values()) > self.room or (self.has_gun and aircraft > _MOST_UNDER_AA)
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

    def with_types(self, types: UnitTypes) -> "Target":
        return type(self)(self.rules, self.pool, self.defender, self.hold, types, self.fleets, self.effort)

    def patience(self, battles: int) -> int:
        """How many of its trials take as long as so many plain battles."""
        return battles

    def may_send(self, unit: Unit) -> bool:
        return may_join(unit, ATTACKER, self.at_sea) and not (self.fleets and unit.kind == "sea")

    def _army(self, force: Force) -> Army:
        return detached(self.pool, self.types.counts(force))

    def setup(self, force: Force, with_owners: bool = True) -> Setup:
        army = self._army(force) if with_owners else self.pool._replace(units=self.types.counts(force), owners=())
        if self.fleets:
            return set_up_invasion(self.rules, Invasion(*self.fleets, army, self.defender))
        edition, house_rules, luck = self.rules
        return set_up(edition, army, self.defender, house_rules, luck, self.at_sea, self._defence)

    def fight(self, force: Force) -> Fight:
        self.battles += 1
        return fight(self.setup(force))

    def can_attack(self, force: Force) -> bool:
        return sum(force) <= MOST_UNITS and can_attack(self.rules.edition, self._army(force), self.at_sea)

    def trial(self, force: Force) -> Trial:
        trial = self._trials.get(force)
        if trial is None:
            if sum(force) > self.room:  # only ever the corner of a box: it rules nothing out
                return Trial(True)
            trial = self._trials[force] = self.judge(force) if self.may_take(force) else Trial(False)
            if trial.taken:
                self.on_a_win(force)
        return trial

    def chance(self, force: Force) -> float:
        return float(self.trial(force).taken)

    def note_a_win(self, force: Force, loss: int) -> None:
        self._trials.setdefault(force, Trial(True, loss))
        self.on_a_win(force)

    def may_take(self, force: Force) -> bool:
        return bool(self.fleets) or (any(force) if self.at_sea else any(force[i] for i in self.ground))

    def is_known_to_win(self, force: Force) -> bool:
        return force in self._trials and self._trials[force].taken

    def judge(self, force: Force) -> Trial:
        result, events, *_ = self.fight(force)
        if not result.is_taken_with(self.hold):
            return Trial(False)
        shots = (event.shot for event in events if type(event) is DamageTaken)
        dp = sum([shot.dp for shot in shots if shot.volley.role == DEFENDER and shot.volley.pool != "aa"])
        return Trial(True, result.sides[ATTACKER].ipc_lost, dp)

    def _aa_dp(self, force: Force) -> int:
        """What the guns there deal to this force's aircraft, at least."""
        aircraft = tuple([count * (i in self.air) for i, count in enumerate(force)])
        if not any(aircraft) or self.pool.orders.fly_over or not self.has_gun:
            return 0
        if aircraft not in self._under_aa:
            flight = set_up(self.rules.edition, Army(self.types.counts(aircraft)), self.defender, defence=self._defence)
            self._under_aa[aircraft] = sum(volley.power for volley in aa_volleys(flight, *flight.health))
        return self._under_aa[aircraft]

    def most(self, counts: Counts) -> Force:
        return tuple(count * usable for count, usable in zip(self.types.force(counts), self.usable, strict=True))

    def boxes(self, most: Force) -> list[Box]:
        """Every force up to `most`, in boxes within which the proofs of bounds.py hold."""
        if not (self.bounded and self.keeps_land):
            return [(self.types.none, most)]
        boxes = []
        for kept in reversed(self.in_order_of_loss(self.ground)):
            if most[kept]:
                boxes.append((with_count(self.types.none, kept, 1), most))
                most = with_count(most, kept, 0)
        return boxes

    def without_dearer_twins(self, boxes: list[Box]) -> list[Box]:
        """Proof 4 of bounds.py."""
        if not self.bounded or self.keeps_land or self.fleets or self.pool.owners or treasuries(self.pool):
            return boxes
        units = self.types.units

        def fights(place: int) -> object:
            unit, dice = units[place], by_value(fire_of_one(self._one_of_each([place]), 0))
            return unit.kind, dice, set(unit.supported_by), [unit.name in other.supported_by for other in units]

        in_line = self.in_order_of_loss(sorted({*self.ground, *self.air}))
        for one, two in pairwise(in_line):
            if fights(one) == fights(two) and units[one].kind == "ground" and units[one].cost < units[two].cost:
                without = [(low, with_count(high, two, 0)) for low, high in boxes if not low[two]]
                topped = [
                    (with_count(with_count(low, one, high[one]), two, max(1, low[two])), high)
                    for low, high in boxes
                    if high[two]
                ]
                return without + topped
        return boxes

    def _one_of_each(self, places: Iterable[int]) -> Lineup:
        """Line these types up as the attack loses them if none is kept for last."""
        units = {self.types.names[i]: 1 for i in places}
        army = self.pool.with_keys(units=units, keep_land=False, keep_land_units=0, owners=())
        return line_up(self.rules.edition, ATTACKER, army)[0]

    def in_order_of_loss(self, places: Iterable[int]) -> list[int]:
        return [self.types.units.index(stack.unit) for stack in self._one_of_each(places).stacks]

    def with_fewest(self, force: Force, place: int, least: int = 0) -> Force:
        """A winning force with fewer of one type, by halving. Where the bounds hold, no fewer would do."""
        counts = range(least, force[place])
        fewest = least + bisect_left(counts, True, key=lambda count: self.trial(with_count(force, place, count)).taken)
        return with_count(force, place, fewest)

    def a_cheap_winner(self, most: Force, progress: Progress) -> Force | None:
        """Found quickly, by giving up the dearest types first."""
        if sum(most) > self.room or not self.trial(most).taken:
            return None
        for place in sorted(range(len(most)), key=lambda i: -self.types.prices[i]):
            progress(0)
            most = self.with_fewest(most, place)
        return most

    def forget_trials(self) -> None:
        self._trials = {}

    def narrowed(self, box: Box) -> Box:
        """Without forces that are known to fail, where that is cheap to tell."""
        return box

    def slimmest(self, box: Box) -> Force:
        """The box's largest force, with as few as it allows of the type that is lost first."""
        return box[1]

    def is_settled(self, box: Box) -> bool:
        """Whether its largest force does at least as well as every other."""
        return all(box[0][i] == box[1][i] for i in self.unbounded)

    def least_loss(self, box: Box) -> int | None:
        """No force in the box takes the target for less. None if none can take it at all."""
        low, high = box
        if not self.is_settled(box):
            return 0
        trial = self.trial(high)
        if not trial.taken:
            return None
        if low == high:
            return trial.loss if sum(high) <= self.room else None
        return self.loss_at_least(box, trial)

    def loss_at_least(self, box: Box, of_the_largest: Trial) -> int:
        units = [*zip(self.types.units, box[1], strict=True), *self._landed]
        ground, air = (by_price((u.cost, n) for u, n in units if u.kind == kind) for kind in ("ground", "air"))
        return least_loss(ground, air, of_the_largest.dp, self._aa_dp(box[0]))

    def winners(self) -> list[tuple[Force, int]]:
        """Every force tried so far that takes the target, and its loss."""
        return [(force, trial.loss) for force, trial in self._trials.items() if trial.taken]
