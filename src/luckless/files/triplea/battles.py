"""A logged battle as a scenario, with what happened in it and what had to be assumed."""

from collections import Counter
from typing import Any

from luckless.errors import BadInput
from luckless.files.merging import Spec
from luckless.files.triplea import kamikaze
from luckless.files.triplea.grammar import Units, is_a_sea_zone
from luckless.files.triplea.maps import check_units
from luckless.files.triplea.records import ByPower, Departure, LoggedBattle, all_of
from luckless.files.triplea.rolls import technology_in
from luckless.files.triplea.technology import tech_of
from luckless.files.triplea.units import known, named
from luckless.game.names import power_named
from luckless.rules.editions.edition import Edition
from luckless.rules.forces.army import Share, spelt_aircraft
from luckless.rules.forces.owners import by_power
from luckless.rules.protocol import ATTACKER, DEFENDER
from luckless.scenario import LeftOut, Logged, LoggedResult


def battle_of(battle: LoggedBattle, edition: Edition) -> tuple[Spec, Logged]:
    """Return the armies of a battle and what happened to them. Raise `LeftOut` if it cannot be judged."""
    if not named(edition, all_of(battle.attackers), "ground", "air", "sea"):
        lost_by_others = battle.casualties.keys() - {battle.power}
        if battle.rolls or lost_by_others or (battle.winner and battle.winner not in battle.defenders):
            raise BadInput("no line says what attacks. Paste the battle whole, with its 'attack with' line.")
        why = "the attack was called off" if battle.defenders else "it was unopposed, or called off"
        raise LeftOut(f"the log shows no attacker, so {why}", LoggedResult.NO_FIGHT)
    if not battle.defenders and (battle.rolls or battle.casualties.keys() - {battle.power}):
        raise BadInput("no line says what defends. Paste the battle whole, with its 'defend with' line.")
    return _Reading(battle, edition).scenario()


class _Reading:
    """One battle of a log, read under an edition. Each step adds to `assumed` whatever the log left open."""

    def __init__(self, battle: LoggedBattle, edition: Edition) -> None:
        self.battle, self.edition = battle, edition
        self.assumed: list[str] = []
        self.armies = [self._named(side) for side in (battle.attackers, battle.defenders)]
        self.lost = self._named(battle.casualties or battle.losses)
        self.at_sea = is_a_sea_zone(battle.place) or bool(known(edition, all_of(battle.defenders), "sea"))
        self.struck = kamikaze.struck(battle, edition)
        if self.struck.sunk:  # before the log lists the armies
            self.armies[ATTACKER][battle.power] += self.struck.sunk
        check_units(battle, edition, (name for side in self.armies for name in all_of(side)))
        self.tech = technology_in(battle, edition, self.armies, self.at_sea, self.assumed)
        self.is_opposed = any(edition.fights(edition.units[name]) for name in all_of(self.armies[DEFENDER]))
        self.departures = [(self._role_of(departure), departure) for departure in battle.departures]
        self.retreat = next((each for role, each in self.departures if self._is_the_retreat(role, each)), None)
        self.elsewhere = self._lost_elsewhere()

    def _named(self, side: ByPower) -> ByPower:
        return {power: named(self.edition, units) for power, units in side.items()}

    def scenario(self) -> tuple[Spec, Logged]:
        battle = self.battle
        attacker, defender = self._side(ATTACKER), self._side(DEFENDER)
        own = attacker["owners"][power_named(battle.power)]
        if not self.at_sea:
            attacker |= self._landing(own)
        else:
            defender |= self._kamikaze(own) | self._scrambled(defender.get("owners", {}))
        leaving, trade, result = self._leaving(), self._trade(), self._result()
        powers = power_named(battle.power), power_named(battle.enemy)
        logged = Logged(*powers, trade, result == LoggedResult.TAKEN, result, leaving, tuple(self.assumed))
        return {"attacker": attacker, "defender": defender}, logged

    def _side(self, role: int) -> Spec:
        """Return the keys of a side. At sea its ground units are cargo, which the log may name only once it is sunk."""
        edition, owners = self.edition, {}
        for power, units in self.armies[role].items():
            cargo = Counter[str]()
            if self.at_sea:
                cargo = known(edition, units, "ground", "gun")
                units = units - cargo
                if sunk := known(edition, self.lost.get(power, Counter()), "ground", "gun") - cargo:
                    cargo += sunk
                    self.assumed.append(f"the cargo that was sunk ({edition.spell(sunk)}) was all that there was")
            elif role == ATTACKER:
                units = known(edition, units, "ground", "air", "sea")  # a gun or a building only comes along
            owners[power_named(power)] = {"units": dict(units), "cargo": dict(cargo), "tech": tech_of(self.tech, power)}
        return {"owners": owners} if owners else {"units": "none"}

    def _landing(self, own: Spec) -> Spec:
        """Return the keys of a landing, if the moves or the dice show one. Add the ships that bombarded to `own`."""
        battle, edition = self.battle, self.edition
        ground, ships = known(edition, Counter(own["units"]), "ground"), Counter[str]()
        for roll in battle.rolls:
            ships |= named(edition, roll.units, "sea") if roll.power in battle.attackers else ships
        # Troops that were to land are missing if their transports sank or turned back, and none can retreat.
        overland = known(edition, battle.turn.moved_over_land[battle.place]) | self._departed(ATTACKER)
        by_sea = known(edition, battle.turn.moved_from_the_sea[battle.place], "ground")
        landed = (by_sea if by_sea or not ships else ground) & (ground - overland)
        if not (landed or (ships and ground)):
            if unseen := Counter(
                {name: n for name, n in (ground - overland).items() if edition.units[name].landing_bonus}
            ):
                self.assumed.append(f"{edition.spell(unseen)} did not come from the sea")
            return {}
        own["units"] = dict(Counter(own["units"]) | ships)
        if not by_sea:
            self.assumed.append(f"all {'other ' if ground & overland else ''}ground units came from the sea")
        elif not battle.rolls and self.is_opposed:
            self.assumed.append("no ship bombarded the landing, since the log has no dice")
        return {"amphibious": True, "overland": dict(ground - landed) if landed else {}}

    def _kamikaze(self, own: Spec) -> Spec:
        """Return the defender's keys for the strikes on this fleet. Add the ships that start damaged to `own`."""
        if self.struck.tokens:
            own["first_hits"] = dict(self.struck.damaged_before)
            return {"kamikaze": self.struck.tokens}
        if damaged := kamikaze.damaged_ships(self.battle, self.edition):
            own["first_hits"] = dict(damaged)
            self.assumed.append(f"the battle begins after the kamikaze, with {self.edition.spell(damaged)} damaged")
        return {}

    def _scrambled(self, owners: Spec) -> Spec:
        """Return the key of the aircraft that scrambled, which the log only counts. Take them from their `owners`."""
        edition, left = self.edition, self.battle.turn.scrambled[self.battle.place]
        able = [(power, name) for power in owners for name in owners[power]["units"] if edition.units[name].scrambles]
        if not (left and able and edition.switches.scramble):
            return {}
        if len(able) > 1 and left < sum(owners[power]["units"][name] for power, name in able):
            self.assumed.append("the aircraft that scrambled were the first in the list")
        shares = []
        for power, name in able:
            count = min(left, owners[power]["units"][name])
            owners[power]["units"][name] -= count
            shares += [Share(power, {name: count})] if count else []
            left -= count
        return {"scrambled": spelt_aircraft(by_power(shares), edition)}

    def _role_of(self, departure: Departure) -> int:
        """Tell whose units leave. A line that names no owner is the attacker's, unless it has no such units."""
        owners, units = departure.units.keys() - {""}, named(self.edition, all_of(departure.units))
        is_foreign = bool(units.keys() - all_of(self.armies[ATTACKER])) and self._are_submarines(departure)
        return DEFENDER if (owners & self.battle.defenders.keys() if owners else is_foreign) else ATTACKER

    def _are_submarines(self, departure: Departure) -> bool:
        units = named(self.edition, all_of(departure.units))
        return bool(units) and all(self.edition.units[name].submarine for name in units)

    def _is_the_retreat(self, role: int, departure: Departure) -> bool:
        """Tell the attacker's retreat from the withdrawal of submarines, after which the battle may go on."""
        battle = self.battle
        if role == DEFENDER and not self._are_submarines(departure):
            raise LeftOut("a retreat of the defender is not modelled")
        goes_on = battle.rounds > departure.after or battle.winner == battle.power
        is_a_withdrawal = departure.submerged or (self._are_submarines(departure) and goes_on)
        return role == ATTACKER and not is_a_withdrawal

    def _departed(self, role: int) -> Units:
        return sum((known(self.edition, all_of(each.units)) for own, each in self.departures if own == role), Counter())

    def _leaving(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """Return the standing orders by which each side would leave as it did."""
        orders: tuple[dict[str, Any], dict[str, Any]] = {}, {}
        for role, departure in self.departures:
            is_a_withdrawal = self._are_submarines(departure) and not self._is_the_retreat(role, departure)
            if is_a_withdrawal and not orders[role]:
                orders[role]["withdraw_subs_after"] = after = departure.after
                when = f"after round {after}" if after else "as soon as they may"
                self.assumed.append(f"for the mean, {('attacking', 'defending')[role]} submarines leave {when}")
        if self.retreat and self.retreat.after:
            orders[ATTACKER]["break_off_after"] = self.retreat.after
            self.assumed.append(f"for the mean, a retreat after round {self.retreat.after}")
        elif self.retreat:
            lost = self.lost.get(self.battle.power, Counter()) - self.elsewhere + self.struck.sunk
            alive = known(self.edition, all_of(self.armies[ATTACKER]) - lost, "air", "sea" if self.at_sea else "ground")
            orders[ATTACKER]["break_off_at"] = left = max(1, alive.total())
            self.assumed.append(f"for the mean, a retreat with {left} {'unit' if left == 1 else 'units'} or fewer")
        return orders

    def _lost_elsewhere(self) -> Units:
        """Return the attacker's casualties on land that never fought there: TripleA adds cargo that was sunk at sea."""
        battle = self.battle
        if self.at_sea:
            return Counter()
        alive = self._departed(ATTACKER)
        if battle.winner == battle.power:
            alive += known(self.edition, battle.remaining)
        at_most = all_of(self.armies[ATTACKER]) - alive
        return known(self.edition, self.lost.get(battle.power, Counter()) - at_most, "ground", "gun")

    def _is_over(self) -> bool:
        """Tell whether the log shows the end. After a battle without casualties, TripleA prints no result."""
        battle = self.battle
        ends_by_leaving = any(each.after == battle.rounds for each in battle.departures)
        has_left = ends_by_leaving and (bool(self.retreat) or not battle.losses)
        return battle.is_over or bool(battle.casualties) or has_left or not self.is_opposed

    def _trade(self) -> int | None:
        """Return the posted score, or else the price of the casualties. Return None if the log stops before the end."""
        battle, edition = self.battle, self.edition
        if not self._is_over():
            return None
        trade = sum(
            self._cost(power, units) * (1 if power in battle.defenders else -1) for power, units in self.lost.items()
        )
        if battle.score is not None:
            if battle.casualties and trade != battle.score:
                self.assumed.append(f"the posted score counts, though the casualties make {trade:+} in {edition.title}")
            trade = battle.score
        if self.elsewhere:
            self.assumed.append(f"cargo sunk at sea ({edition.spell(self.elsewhere)}) is no part of this battle")
        if carried := all_of({power: units for power, units in self.lost.items() if power in battle.onlookers}):
            self.assumed.append(f"allies' units that sank on board ({edition.spell(carried)}) are no part of it")
        return trade + edition.cost(self.elsewhere + carried) - self._cost(battle.power, self.struck.sunk)

    def _cost(self, power: str, units: Units) -> int:
        return self.edition.with_tech(tech_of(self.tech, power)).cost(units)

    def _result(self) -> LoggedResult:
        battle = self.battle
        if not self._is_over():
            return LoggedResult.NOT_SHOWN
        has_troops = bool(known(self.edition, all_of(self.armies[ATTACKER]), "ground"))
        walks_in = has_troops and not (self.is_opposed or battle.winner)
        if not self.at_sea and (battle.is_taken or walks_in):
            return LoggedResult.TAKEN
        if battle.winner == battle.power:
            return LoggedResult.WON
        if self.retreat:
            return LoggedResult.RETREATED
        if battle.winner:
            return LoggedResult.LOST
        if battle.departures and not battle.is_over:
            return LoggedResult.SUBMERGED if battle.departures[-1].submerged else LoggedResult.WITHDREW
        if battle.is_over:
            return LoggedResult.STANDOFF
        return LoggedResult.NOT_SHOWN if battle.casualties else LoggedResult.NO_FIGHT
