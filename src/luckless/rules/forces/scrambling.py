"""Aircraft that scramble into a sea zone: which may, and where they come from."""

from collections.abc import Iterable, Sequence
from itertools import product
from math import prod

from luckless.errors import BadInput
from luckless.rules.counts import added, without
from luckless.rules.editions.edition import Edition, lacking
from luckless.rules.forces.army import Army, Share, united
from luckless.rules.forces.owners import by_power, made_of, shares_of

MOST_CHOICES = 200
Aircraft = tuple[Share, ...]


def _tidy(shares: Iterable[Share]) -> Aircraft:
    return tuple(Share(share.power, share.units) for share in by_power(shares) if share.units)


def _less(shares: Sequence[Share], taken: Sequence[Share]) -> Aircraft:
    gone = {share.power: share.units for share in taken}
    return _tidy(share._replace(units=without(share.units, gone.get(share.power, {}))) for share in shares)


def counts_of(shares: Iterable[Share]) -> dict[str, int]:
    return added(*(share.units for share in shares))


def size_of(shares: Iterable[Share]) -> int:
    return sum(counts_of(shares).values())


def with_their_owners(army: Army) -> Army:
    """Return the army with a share, if only an empty one, for each power that may scramble to it."""
    guests = [Share(share.power, tech=share.tech) for share in (*army.scramble, *(army.scrambled or ()))]
    if not (guests and (army.owners or any(share.power or share.tech for share in guests))):
        return army
    return made_of(
        army,
        [
            *(shares_of(army) if army.units or army.owners else ()),
            *(it._replace(tech=united(it.tech, army.tech)) for it in guests),
        ],
    )


def with_the_scrambled(army: Army) -> Army:
    """Return the army as it fights."""
    return made_of(army, [*shares_of(army), *army.scrambled]) if army.scrambled else army


def _at_home(edition: Edition, army: Army, ashore: Army) -> Aircraft:
    """Return the aircraft of an invaded territory that could scramble."""
    able = (
        it._replace(units={n: c for n, c in it.units.items() if edition.units[n].scrambles}) for it in shares_of(ashore)
    )
    return _tidy(able) if army.scramble_own else ()


def check_scramble(edition: Edition, army: Army, ashore: Army | None) -> None:
    """Check the keys of a side at sea. `ashore` is the territory's defence, if this is an invasion."""
    key = next(key for key in ("scramble", "scramble_own", "scrambled") if key in army.keys_set())
    if not (most := edition.switches.scramble):
        raise BadInput(lacking(edition, "scramble", "scrambling"), key)
    for key, shares in (("scramble", army.scramble), ("scrambled", army.scrambled or ())):
        for unit in (edition.units[name] for share in shares for name in share.units):
            if not unit.scrambles:
                able = " and ".join(unit.plural for unit in edition.units.values() if unit.scrambles)
                raise BadInput(f"only {able} scramble. Leave out the {unit.plural}.", key)
    if army.scramble_own and ashore is None:
        raise BadInput(
            "this is for the territory of an invasion. Here, name the aircraft under scramble.", "scramble_own"
        )
    if army.scramble_own > most:
        raise BadInput(f"a base scrambles at most {most} aircraft. Use {most} or fewer.", "scramble_own")
    at_home = _at_home(edition, army, ashore or Army())
    if army.scramble_own and not at_home:
        raise BadInput(
            "the territory has no aircraft that could scramble. List them with its defender.", "scramble_own"
        )
    own = from_home(army)
    if size_of(own) > army.scramble_own or _less(own, at_home):
        raise BadInput("these are more than may scramble. Name some of those that may, with their owners.", "scrambled")


def from_home(army: Army) -> Aircraft:
    """Return the scrambled aircraft that leave the invaded territory. Those of other bases go first."""
    return _less(army.scrambled or (), army.scramble) if army.scramble or army.scramble_own else ()


def left_ashore(ashore: Army, at_sea: Army) -> Army:
    gone = {share.power: share.units for share in from_home(at_sea)}
    shares = (share._replace(units=without(share.units, gone.get(share.power, {}))) for share in shares_of(ashore))
    return made_of(ashore, shares) if gone else ashore


def choices(edition: Edition, army: Army, ashore: Army) -> list[Aircraft]:
    """List every mix of aircraft that may scramble, the fewest first."""
    able = _tidy([*army.scramble, *_at_home(edition, army, ashore)])
    elsewhere = {(share.power, name): count for share in army.scramble for name, count in share.units.items()}
    most = {
        (it.power, name): min(n, elsewhere.get((it.power, name), 0) + army.scramble_own)
        for it in able
        for name, n in it.units.items()
    }
    if prod(count + 1 for count in most.values()) > MOST_CHOICES:
        raise BadInput(
            f"that gives more than {MOST_CHOICES} choices. Name fewer, or fix the choice with scrambled.", "scramble"
        )
    mixes = (zip(most, counts, strict=True) for counts in product(*(range(count + 1) for count in most.values())))
    every = (_tidy(Share(power, {name: count}) for (power, name), count in mix if count) for mix in mixes)
    return sorted((it for it in every if size_of(_less(it, army.scramble)) <= army.scramble_own), key=size_of)
