"""Allies: whose units are whose. A side fights as one, so `Army` holds its totals and each `Share` a power's claim."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from luckless.rules.counts import NOTHING, Counts, added, without
from luckless.rules.editions.edition import Edition
from luckless.rules.forces.army import Army, Share, united
from luckless.rules.forces.quoting import written
from luckless.rules.orders import count_in

Treasuries = dict[str | None, int]  # by power; under None, the side's own cash
_COUNTS = ("units", "cargo", "first_hits", "overland")


def shares_of(army: Army) -> list[Share]:
    """Return each owner's part of the army as it now is. What nobody claims goes to the first that can have it."""
    shares = army.owners or (Share(""),)
    units = _dealt(army.units, [share.units for share in shares])
    cargo = _dealt(army.cargo, [share.cargo for share in shares])
    first_hits = _dealt(army.first_hits, [share.first_hits for share in shares], units)
    overland = _dealt(army.orders.overland, [share.overland for share in shares], units)
    return [
        share._replace(units=units[i], cargo=cargo[i], first_hits=first_hits[i], overland=overland[i])
        for i, share in enumerate(
            [it._replace(tech=united(it.tech, army.tech)) for it in shares] if army.tech else shares
        )
    ]


def _dealt(total: Counts, claims: Sequence[Counts], limits: Sequence[Counts] | None = None) -> list[dict[str, int]]:
    """Deal the `total` out to the owners by their claims, and then whatever is left to the first that has room."""
    if len(claims) == 1 and not (limits and total):
        return [{name: count for name, count in total.items() if count}]
    dealt: list[dict[str, int]] = [{} for _ in claims]
    for name, left in total.items():
        for is_claimed in (True, False):
            for i, own in enumerate(dealt):
                room = limits[i].get(name, 0) - own.get(name, 0) if limits else left
                if given := min(left, room, claims[i].get(name, 0) if is_claimed else left):
                    own[name], left = own.get(name, 0) + given, left - given
    return dealt


def by_power(shares: Iterable[Share]) -> tuple[Share, ...]:
    """One share for each power, in the order in which they first stand."""
    merged: dict[str, Share] = {}
    for share in shares:
        if earlier := merged.get(share.power):
            counts: dict[str, Any] = {key: added(getattr(earlier, key), getattr(share, key)) for key in _COUNTS}
            cash = share.cash if earlier.cash is None else earlier.cash
            carrier, tech = earlier.carrier if earlier.cargo else share.carrier, united(earlier.tech, share.tech)
            share = earlier._replace(**counts, cash=cash, carrier=carrier, tech=tech)
        merged[share.power] = share
    return tuple(sorted(merged.values(), key=lambda share: share.power != ""))


def made_of(army: Army, shares: Iterable[Share]) -> Army:
    """Return an army with this one's orders and cash, and only the units of these shares."""
    owners = by_power(shares)
    totals = {key: added(*[getattr(share, key) for share in owners]) or NOTHING for key in _COUNTS}
    if any(share.power for share in owners):  # each then has its own technology
        return army.with_keys(**totals, owners=owners, tech=())
    return army.with_keys(**totals, owners=(), tech=owners[0].tech if owners else army.tech)


def with_tech(army: Army, tech: Mapping[str, tuple[str, ...]]) -> Army:
    """Return the army with this technology added to each of its owners'."""
    if not any(tech.values()):
        return army
    return made_of(army, (it._replace(tech=united(it.tech, tech.get(it.power, ()))) for it in shares_of(army)))


def cost_of(edition: Edition, army: Army) -> int:
    """Return what the army's units and cargo cost their owners."""
    return sum(edition.with_tech(it.tech).cost(added(it.units, it.cargo)) for it in shares_of(army))


def joined(army: Army, newcomers: Army) -> Army:
    """Return the two armies as one. Any standing orders that the newcomers bring win over the army's own."""
    keys = {key: value for key, value in newcomers.keys_set().items() if key not in (*_COUNTS, "tech")}
    shares = [*shares_of(army), *shares_of(newcomers)]
    onlookers = added(army.onlookers, newcomers.onlookers) or NOTHING
    return made_of(army.with_keys(**keys, onlookers=onlookers), (s for s in shares if s.power or s.units or s.cargo))


def detached(pool: Army, units: Counts) -> Army:
    """Return these of a pool's units as an army, taking from its first power first. Owners with none are dropped."""
    force = pool._replace(units=units)
    return made_of(force, (share for share in shares_of(force) if share.units)) if pool.owners else force


def of_kinds(edition: Edition, army: Army, *kinds: str) -> Army:
    """Return the army with only its units of these kinds. Cargo goes with the ships."""

    def fitting(counts: Counts) -> Counts:
        return {name: count for name, count in counts.items() if edition.units[name].kind in kinds}

    shares = []
    for share in shares_of(army):
        parts: dict[str, Any] = {key: fitting(getattr(share, key)) for key in _COUNTS}
        shares.append(share._replace(**parts)._replace(cargo=share.cargo if "sea" in kinds else NOTHING))
    return made_of(army._replace(damage=fitting(army.damage)), (it for it in shares if it.units or it.cargo))


def left_behind(pool: Army, force: Army) -> Army:
    sent = {share.power: share.units for share in shares_of(force)}
    return made_of(pool, (s._replace(units=without(s.units, sent.get(s.power, NOTHING))) for s in shares_of(pool)))


def ashore(army: Army) -> Army:
    """Return the army with its cargo landed. Its other units then count as having come overland."""
    if not army.cargo:
        return army
    shares = (s._replace(units=added(s.units, s.cargo), cargo=NOTHING, overland=s.units) for s in shares_of(army))
    return made_of(army, shares).with_keys(overland=army.orders.overland)


def renamed(army: Army, names: Mapping[str, str]) -> Army:
    def entry(named: str) -> str:
        count, name = count_in(named)
        power, _, unit = name.rpartition(" ")
        return f"{count or ''} {names[power]} {unit}".lstrip() if power and power in names else named

    shares = []
    for share in shares_of(army):
        carrier = None if share.carrier is None else names.get(share.carrier, share.carrier)
        shares.append(share._replace(power=names.get(share.power, share.power), carrier=carrier))
    if army.scramble or army.scrambled:
        scramble, scrambled = (
            by_power(it._replace(power=names.get(it.power, it.power)) for it in some)
            for some in (army.scramble, army.scrambled or ())
        )
        army = army._replace(scramble=scramble, scrambled=army.scrambled and scrambled)
    return made_of(army.with_keys(order_of_loss=tuple(map(entry, army.orders.order_of_loss))), shares)


def spelt(edition: Edition, army: Army, short: bool = False) -> str:
    """Write the army in shorthand, with its owners. Whoever prints it states any first hits apart."""
    if not army.owners:
        return edition.spell(army.units, army.cargo, short)
    shares = [share._replace(first_hits=NOTHING) for share in shares_of(army)]
    return _spelt(edition, [share for share in shares if share.units or share.cargo] or shares[:1], short)


def spelt_in_full(edition: Edition, army: Army, short: bool = False) -> str:
    """Write the army in shorthand that also has its damaged ships, and the owners that have no units."""
    return _spelt(edition, shares_of(army), short)


def _spelt(edition: Edition, shares: list[Share], short: bool) -> str:
    carriers = [share.power for share in shares if any(edition.units[name].has_a_hold for name in share.units)]
    aboard: dict[str, list[Share]] = {}
    for share in (share for share in shares if share.cargo and carriers):
        carrier = next(power for power in (share.carrier, share.power, carriers[0]) if power in carriers)
        aboard.setdefault(carrier, []).append(share)
    listed = [share for share in shares if share.units or (share.power and not share.cargo)] or shares[:1]
    # The power that is named first loses first, so one whose cargo would name it out of turn is named beforehand.
    order = [share.power for share in shares if share.power]
    named = [each.power for share in listed for each in (share, *aboard.get(share.power, ())) if each.power]
    parts = [_labelled(edition, share, aboard.get(share.power, []), short) for share in listed]
    if list(dict.fromkeys(named)) != order:
        parts = [f"{written(edition, power)}: none" for power in order] + parts
        parts[len(order)] = parts[len(order)] if listed[0].power else f"allies: {parts[len(order)]}"
    return "; ".join(parts)


def _labelled(edition: Edition, share: Share, passengers: list[Share], short: bool) -> str:
    """Write one power's units, with all that its transports carry."""
    cargo = []
    for passenger in passengers:
        owner = written(edition, passenger.power, as_label=False) if passenger.power else "nobody"
        whose = "" if passenger.power == share.power else f" owned by {owner}"
        names = (name for name in edition.units if name in passenger.cargo)
        cargo += [edition.spell({name: passenger.cargo[name]}, short=short) + whose for name in names]
    entries = []
    for name in (name for name in edition.units if name in share.units):
        damaged = share.first_hits.get(name, 0)
        for count, state in ((share.units[name] - damaged, " "), (damaged, " damaged ")):
            entries += [(name, edition.spell({name: count}, short=short).replace(" ", state, 1))] if count else []
    texts = [text for _, text in entries]
    if cargo:
        holders = (
            (edition.units[name].transport, i) for i, (name, _) in enumerate(entries) if edition.units[name].has_a_hold
        )
        texts[max(holders)[1]] += f" ({', '.join(cargo)})"
    text = ", ".join(texts) or "none"
    return f"{written(edition, share.power)}: {text}" if share.power else text


def apart_from_owners(edition: Edition, army: Army) -> tuple[Army, dict[str, Any]]:
    """Return the army with only its unowned units, and the others as a scenario's `owners` would list them."""
    shares, owners = shares_of(army), {}
    for share in (share for share in shares if share.power):
        keys = {"units": edition.spell(share.units), "cargo": dict(share.cargo), "first_hits": dict(share.first_hits)}
        keys = {key: value for key, value in keys.items() if value}
        keys |= {"carried_by": share.carrier} if share.carrier and share.cargo else {}
        more: dict[str, Any] = {} if share.cash is None else {"cash": share.cash}
        more |= {"tech": ", ".join(share.tech)} if share.tech else {}
        owners[share.power] = keys | more if more or len(keys) > 1 else keys["units"]
    rest = made_of(army._replace(tech=()), (share for share in shares if not share.power))
    return rest.with_keys(overland=army.orders.overland), owners


def treasuries(army: Army) -> Treasuries:
    stated = {None: army.cash} | {share.power: share.cash for share in army.owners}
    return {power: cash for power, cash in stated.items() if cash is not None}


def payer(cash: Treasuries, owner: str) -> str | None:
    """Whose treasury pays for this owner's units."""
    return owner if owner in cash else None


def with_treasuries(army: Army, cash: Treasuries) -> Army:
    owners = tuple(share._replace(cash=cash.get(share.power)) for share in army.owners)
    return army._replace(cash=cash.get(None), owners=owners)
