"""Kamikaze tokens, and the ships that they are named for."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from luckless.errors import BadInput
from luckless.rules.counts import Counts
from luckless.rules.editions.edition import Edition, lacking
from luckless.rules.editions.unit import Unit

MOST_TOKENS = 6
TOKEN = Unit("kamikaze", "air", 0, "token", "tokens", "kamikaze", attack=2)


class Strike(NamedTuple):
    """The tokens that are spent on one ship."""

    tokens: int
    ship: str
    is_damaged: bool = False  # it has taken its first hit already


def spelt_strikes(strikes: Sequence[Strike], edition: Edition) -> str:
    return ", ".join(f"{it.tokens} on {'damaged ' * it.is_damaged}{edition.units[it.ship].short}" for it in strikes)


def check_strikes(edition: Edition, strikes: Sequence[Strike]) -> None:
    if not edition.switches.kamikaze:
        raise BadInput(lacking(edition, "kamikaze", "kamikaze"), "kamikaze")
    if (tokens := sum(strike.tokens for strike in strikes)) > MOST_TOKENS:
        raise BadInput(f"there are {MOST_TOKENS} tokens, and this spends {tokens}. Spend fewer.", "kamikaze")
    for ship in (edition.units[strike.ship] for strike in strikes):
        if not ship.is_a_surface_warship:
            raise BadInput(f"a token is for a surface warship, and not for {ship.plural}. Name another.", "kamikaze")


def with_a_target(edition: Edition, strikes: Sequence[Strike], ships: Counts, hit_once: Counts) -> tuple[Strike, ...]:
    """Return the strikes for which there is a ship, each its own. A damaged one is meant once no whole one is left."""
    free = Counter({(name, False): count - hit_once.get(name, 0) for name, count in ships.items()})
    free.update({(name, True): count for name, count in hit_once.items()})
    found = []
    for strike in sorted(strikes, key=lambda strike: not strike.is_damaged):
        strike = strike._replace(is_damaged=strike.is_damaged or free[strike.ship, False] <= 0)
        if free[strike.ship, strike.is_damaged] > 0:
            free[strike.ship, strike.is_damaged] -= 1
            found.append(strike)
    return tuple(found)


def hits_to_sink(edition: Edition, strike: Strike) -> int:
    return 1 if strike.is_damaged else edition.units[strike.ship].hits
