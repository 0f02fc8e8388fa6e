"""What a map's ships carry: its capacities and weights as our small and large cargo, and its decks."""

from collections import Counter

from luckless.files.maps.draft import Draft, MapUnit

_WITH_CARGO = "unfollowed_with_cargo"
_LARGEST_DECK = 100


def read_holds(draft: Draft) -> None:
    ships = {ship: room for ship in draft.of_kind("sea") if (room := ship.options.whole("transportCapacity")) > 0}
    weights = {it: weight for it in draft.of_kind("ground", "gun") if (weight := it.options.whole("transportCost")) > 0}
    for ship in ships:
        _read_lost_last(draft, ship)
    plain = [ship for ship in ships if _may_be_a_transport(draft, ship)]
    capacity = ships[plain[0]] if plain else max(ships.values(), default=0)
    draft.switches["roomy_transports"] = _read_cargo({u: w for u, w in weights.items() if w <= capacity}, capacity)
    for unit in (unit for unit, weight in weights.items() if capacity < weight <= max(ships.values(), default=0)):
        unit.give(cargo="large")
        unit.refuse("transportCost", _WITH_CARGO)
    for ship, room in ships.items():
        riders = [unit for unit, weight in weights.items() if weight <= room]
        if ship in plain:
            ship.give(transport=True)
        else:
            ship.give(carries=[unit.name for unit in riders])
        if room != capacity if ship in plain else any(2 * weights[unit] <= room for unit in riders):
            ship.refuse("transportCapacity", _WITH_CARGO)
    _read_decks(draft)


def _read_lost_last(draft: Draft, ship: MapUnit) -> None:
    if draft.properties.truth("Transport Casualties Restricted") and not ship.options.truth("isCombatTransport"):
        if ship.entry["attack"] or ship.entry["defence"] or "hits" in ship.entry:
            ship.refuse("Transport Casualties Restricted")  # TripleA sinks it when alone, though it is armed
        else:
            ship.give(lost_last=True)


def _may_be_a_transport(draft: Draft, ship: MapUnit) -> bool:
    """Tell whether the ship is no warship. Only those bar a landing, where transports may be ignored."""
    is_a_warship = ship.options.truth("isCombatTransport") and draft.properties.truth("Ignore Transport In Movement")
    return not (is_a_warship or "hits" in ship.entry or "submarine" in ship.entry)


def _read_cargo(weights: dict[MapUnit, int], capacity: int) -> bool:
    """Sort the units into small and large. Return whether a small one fits beside a large one."""
    small = [weight for weight in weights.values() if 2 * weight <= capacity < 3 * weight]
    large = [weight for weight in weights.values() if 2 * weight > capacity]
    is_roomy = bool(small and large) and large[0] + max(small) <= capacity
    for unit, weight in weights.items():
        is_large = 2 * weight > capacity
        unit.give(cargo="large" if is_large else "small")
        fits_otherwise = is_large and any((weight + other <= capacity) != is_roomy for other in small)
        if fits_otherwise or 3 * weight <= capacity:
            unit.refuse("transportCost", _WITH_CARGO)
    return is_roomy


def _read_decks(draft: Draft) -> None:
    sizes = {unit: size for unit in draft.of_kind("air") if (size := unit.options.whole("carrierCost")) > 0}
    usual = Counter(sizes.values()).most_common(1)[0][0] if sizes else 1
    for unit in sizes:
        unit.give(needs_deck=True)
    for ship in draft.of_kind("sea"):
        ship.give(deck=max(0, min(ship.options.whole("carrierCapacity") // usual, _LARGEST_DECK)))
    others = (unit.name for unit, size in sizes.items() if size != usual)
    draft.note("Each aircraft takes the same room on a deck, whatever the carrierCost of {}.", others)
    sturdy = (ship for ship in draft.of_kind("sea") if ship.entry.keys() >= {"deck", "hits"})
    usable = (ship.name for ship in sturdy if "unitsMayNotLandOnCarrier" not in ship.options.names("whenCombatDamaged"))
    draft.note("Nothing lands on a damaged carrier, though the map allows it for {}.", usable)
