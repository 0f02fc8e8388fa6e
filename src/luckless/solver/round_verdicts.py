"""What the rules between rounds make of a pair of profiles. It depends on no number of units, so it is asked once."""

from collections import defaultdict
from collections.abc import Hashable
from functools import lru_cache

from luckless.rules.aftermath import Outcome
from luckless.rules.battle.engine import after_rounds
from luckless.rules.battle.profile import Profile, orders_between_rounds
from luckless.rules.battle.state import State
from luckless.rules.protocol import ATTACKER, DEFENDER
from luckless.solver.tables import SideTable

RoundVerdict = tuple[Outcome, bool, bool]  # the outcome, if it ends; and whether units of each side go
FIGHTS_ON: RoundVerdict = (Outcome.UNDECIDED, False, False)


def verdicts_after(opening: State, rounds: int, attack: SideTable, defence: SideTable) -> list[RoundVerdict]:
    """For each pair of the sides' profiles, the defenders running fastest."""
    setup, last = opening.setup, opening.last_counted_round
    orders = [orders_between_rounds(setup, role) for role in (ATTACKER, DEFENDER)]
    known, verdicts = _known_under(opening.script, setup.rules, *orders, last, min(rounds, last + 1)), []
    for own, attacker in zip(attack.distinct, attack.examples, strict=True):
        against = known[own]
        for enemy, defender in zip(defence.distinct, defence.examples, strict=True):
            if (verdict := against.get(enemy)) is None:
                outcome, a, d = after_rounds(opening, rounds, attacker, defender)
                verdict = against[enemy] = outcome, a != attacker, d != defender
            verdicts.append(verdict)
    return verdicts


@lru_cache(maxsize=256)
def _known_under(*all_else_that_the_rules_see: Hashable) -> dict[Profile, dict[Profile, RoundVerdict]]:
    return defaultdict(dict)
