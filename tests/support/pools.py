"""Seeded pools and targets for the planner, and every part of a pool."""

from collections import defaultdict
from itertools import product
from math import prod
from random import Random

import pytest

from luckless.errors import BadInput
from luckless.files.editions import edition_of
from luckless.files.values import HERE
from luckless.plan.planner import answer
from luckless.play.fight import fight
from luckless.progress import UNWATCHED
from luckless.rules.forces.army import Army
from luckless.rules.forces.setup import Rules, set_up
from luckless.rules.house_rules import HouseRules
from luckless.rules.operation.operation import as_battle
from luckless.scenario import PlanKind, Question
from support.random_battles import EDITIONS, next_edition, random_house_rules, random_side

everywhere = pytest.mark.parametrize(("edition", "at_sea"), list(product(EDITIONS, [False, True])))
_WINNERS_FOUND = defaultdict(dict)  # so that one brute force judges each way to search


def plan_for(kind, rules, pool, *against, watch=UNWATCHED, **keys):
    return answer(Question(PlanKind(kind), rules, pool, against, **keys), watch)


def subforces(counts):
    for numbers in product(*(range(count + 1) for count in counts.values())):
        yield {name: number for name, number in zip(counts, numbers, strict=True) if number}


class Armies:
    """A seeded source of armies, and plain battles between them."""

    def __init__(self, edition, at_sea, seed, luck="none"):
        self.winners_found = _WINNERS_FOUND[edition, at_sea, seed, luck]
        self.rng, self.name, self.at_sea = Random(f"{edition} {at_sea} {seed}"), edition, at_sea
        self.edition = edition_of(next_edition(edition, self.rng), HERE)
        self.rules = Rules(self.edition, HouseRules(**random_house_rules(self.rng)), luck)

    def army(self, role, most, forces=10**9):
        while True:
            side = random_side(self.rng, self.edition, role, self.at_sea, most, plain=True)
            decisive = any(
                self.edition.units[name].kind == ("sea" if self.at_sea else "ground") for name in side["units"]
            )
            if decisive and prod(count + 1 for count in side["units"].values()) <= forces:
                return Army().with_keys(**side | {"order_of_loss": tuple(side.get("order_of_loss", ()))})

    def setup(self, attacker, defender, **changes):
        try:
            return as_battle(
                set_up(self.edition, attacker.with_keys(**changes), defender, *self.rules[1:], self.at_sea)
            )
        except BadInput:  # no units, or ships with nothing to land
            return None

    def result(self, attacker, defender, **changes):
        setup = self.setup(attacker, defender, **changes)
        return setup and fight(setup).result

    def winners(self, pool, defender, hold=0):
        if (key := repr((pool, defender, hold))) not in self.winners_found:
            self.winners_found[key] = self._fight_every_force(pool, defender, hold)
        return list(self.winners_found[key])

    def _fight_every_force(self, pool, defender, hold):
        found = []
        for force in subforces(pool.units):
            result = self.result(pool, defender, units=force)
            if result and result.taken and result.sides[0].holding >= hold:
                found.append((self.edition.cost(force), result.sides[0].ipc_lost, force))
        return found
