"""What a rule between rounds may see and do, and a side's profile: all that such a rule can learn about it.

Two sides with the same profile fare alike between rounds. So the odds solver puts one example of each pair of profiles
to the rules, and keeps the answer, even from one battle to the next. A rule that read more, such as how many units the
enemy has, would get wrong odds, so `BetweenRounds` gives it nothing more to read.

The rules send units away and then look at the side again. A profile therefore describes the side as it is, and also as
it would be after each such departure.
"""

from collections.abc import Container, Hashable, Sequence
from itertools import combinations
from operator import add, attrgetter, sub
from typing import NamedTuple

from luckless.rules.aftermath import Outcome
from luckless.rules.battle import fire, shooting
from luckless.rules.battle.events import Barred, BrokeOff, Exit, HouseRuleUsed, Left, RoundEnded
from luckless.rules.battle.state import Battlefield
from luckless.rules.forces.lineup import ANY, Health, units_in
from luckless.rules.forces.setup import Rules, Setup
from luckless.rules.forces.stance import Stance
from luckless.rules.orders import COUNTING_ROUNDS, NO_ORDERS, ORDERS, Orders, Own
from luckless.rules.protocol import ATTACKER, DEFENDER, Decision, Option, Reply, Topic

_ORDERS_OF = attrgetter(*ORDERS.keys() - {"order_of_loss", "overland"})  # those two only shape the lineup


def has_had_enough(setup: Setup, attackers: Health) -> bool:
    """Tell whether the attacker's orders break off at this health. Its stance is all else that rules know of it."""
    units = [(unit, units_in(attackers[i])) for i, unit, _ in setup.lineups[ATTACKER].shooters if attackers[i]]
    return setup.armies[ATTACKER].orders.has_had_enough(Own(units, setup.at_sea))


def last_counted_round(setup: Setup) -> int:
    """Return the last round that a rule or standing order names. All later rounds are alike."""
    last = 1 if setup.bombardment else 0
    for role, army in enumerate(setup.armies):
        for name, key in () if army.orders is NO_ORDERS else COUNTING_ROUNDS.items():
            if (rounds := getattr(army.orders, name)) and key.matters_to(setup.lineups[role].units):
                last = max(last, rounds)
    return last


class BetweenRounds:
    __slots__ = ("__battle", "stance")

    def __init__(self, battle: Battlefield) -> None:
        self.__battle, self.stance = battle, battle.stance

    @property
    def rules(self) -> Rules:
        return self.__battle.setup.rules

    def orders(self, role: int) -> Orders:
        return self.__battle.setup.armies[role].orders

    def has_fought(self, rounds: int | None) -> bool:
        """Tell whether so many rounds are over. For None, an order that was not given, they never are."""
        return rounds is not None and min(self.__battle.round, self.__battle.last_counted_round + 1) >= rounds

    def attacker_has_had_enough(self) -> bool:
        return has_had_enough(self.__battle.setup, self.__battle.health[ATTACKER])

    def can_damage(self, role: int, own: Stance, enemy: Stance) -> bool:
        battle = self.__battle
        if role == ATTACKER and battle.aside and not own.others_fire:  # only luckless, so never in the solver
            volleys = fire.main_volleys(battle.setup, role, battle.health[role], enemy.sighting, False, battle.aside)
            return enemy.has_units and any(volley.power for volley in volleys)  # AA may cut it to nothing
        return fire.can_damage(battle.setup.edition.switches, own, enemy)

    def is_asked(self, topic: Topic) -> bool:
        return topic in self.__battle.asks

    def decide(self, role: int, topic: Topic, no: Reply, standing_order: bool) -> Decision | bool:
        """Return the player's yes or no, or else a `Decision`, which the rule returns to be run again later."""
        if not self.is_asked(topic):
            return standing_order
        answer = self.__battle.take_answer()
        if answer is None:
            return Decision(role, topic, (Option(no), Option(topic)), topic if standing_order else no)
        return answer == topic

    @property
    def breaking_off(self) -> bool:
        return self.__battle.breaking_off

    @breaking_off.setter
    def breaking_off(self, decided: bool) -> None:
        self.__battle.breaking_off = decided

    def tell(self, event: Barred | HouseRuleUsed) -> None:
        self.__battle.events.append(event)

    def tell_of_break_off(self) -> None:
        self.__battle.events.append(BrokeOff(self.__battle.round))

    def close_round(self) -> None:
        if self.__battle.round:
            self.__battle.events.append(RoundEnded(self.__battle.round, self.__battle.health))

    def take_aa_damage(self) -> Decision | None:
        return shooting.aa_damage_is_taken(self.__battle)

    def concede(self) -> None:
        self._take_out(DEFENDER, Exit.CONCEDED, self.__battle.setup.lineups[DEFENDER].targets[ANY])

    def lose_defenceless(self, role: int) -> None:
        lineup = self.__battle.setup.lineups[role]
        self._take_out(role, Exit.DEFENCELESS, [i for i, stack in enumerate(lineup.stacks) if stack.unit.defenceless])

    def send_away(self, role: int, how: Exit) -> None:
        """Move the side's submarines out of the battle or, in a retreat, all its units that did not land."""
        battle, lineup = self.__battle, self.__battle.setup.lineups[role]
        leaving = self._take_out(role, how, lineup.may_leave if how == Exit.RETREATED else lineup.subs)
        away = tuple(map(add, battle.away[role], leaving))
        battle.away = (battle.away[0], away) if role else (away, battle.away[1])

    def _take_out(self, role: int, how: Exit, stacks: Container[int]) -> Health:
        """Remove these stacks and return their health. If the battle can go on, list them in `_groups_that_may_go`."""
        battle = self.__battle
        leaving = tuple(left if i in stacks else 0 for i, left in enumerate(battle.health[role]))
        battle.set_health(role, tuple(map(sub, battle.health[role], leaving)))
        battle.events.append(Left(role, how, leaving))
        return leaving

    def end(self, outcome: Outcome = Outcome.UNDECIDED) -> None:
        """End the battle. If no outcome is given, it is named once any AA damage has been taken."""
        self.__battle.outcome, self.__battle.step = outcome, self.__battle.script.closing


class Glimpse(NamedTuple):
    without: tuple[str, ...]  # the groups of units that have gone
    stance: Stance
    has_had_enough: bool


Profile = tuple[Glimpse, ...]  # the first is of the whole side


def orders_between_rounds(setup: Setup, role: int) -> Hashable:
    """Return a side's standing orders in a form that can be part of a cache's key."""
    return _ORDERS_OF(setup.armies[role].orders)


def profiles_of(setup: Setup, role: int, healths: Sequence[Health]) -> list[Profile]:
    """Return the profile of the side in each of these states, none of which carries DP."""
    lineup, groups = setup.lineups[role], _groups_that_may_go(setup, role)
    may_break_off = role == ATTACKER and setup.armies[role].orders.may_break_off
    glimpses = []
    for gone in (names for size in range(len(groups) + 1) for names in combinations(groups, size)):
        stacks = {i for name in gone for i in groups[name]}
        left = [tuple([0 if i in stacks else dp for i, dp in enumerate(health)]) for health in healths]
        glimpses.append([Glimpse(gone, lineup.stance(it), may_break_off and has_had_enough(setup, it)) for it in left])
    return list(zip(*glimpses, strict=True))


def _groups_that_may_go(setup: Setup, role: int) -> dict[str, tuple[int, ...]]:
    """Return the stacks that `BetweenRounds` can take out of this side while the battle goes on."""
    lineup, orders = setup.lineups[role], setup.armies[role].orders
    groups = {
        "submarines": lineup.subs if orders.withdraw_subs_after is not None else (),
        "defenceless": lineup.defenceless,
        "not landed": lineup.may_leave if lineup.is_landing and orders.may_break_off else (),
    }
    return {name: stacks for name, stacks in groups.items() if stacks}
