"""A map's territories and sea zones, with their values, owners and set-ups."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from luckless.errors import BadInput, quoted
from luckless.files.maps.allowed import TERRITORY_EFFECT_OPTIONS, TERRITORY_OPTIONS
from luckless.files.maps.draft import Draft, Entry
from luckless.files.maps.elements import Flaw
from luckless.files.maps.game_file import Options, shown
from luckless.files.maps.powers import MapPower
from luckless.files.maps.raids import most_damage_of
from luckless.rules.boards.place import check_place, place_of
from luckless.rules.boards.spelling import forms_of
from luckless.rules.editions.edition import Edition
from luckless.rules.forces.army import MOST_IPC, MOST_UNITS

SetUp = dict[str, Counter[str]]  # by the map's names for players and units


class PlaceReader:
    """Reads the `places` and `incomes`. The `edition` has the map's units already."""

    def __init__(self, draft: Draft, edition: Edition, powers: Mapping[str, MapPower]) -> None:
        self._draft, self._edition, self._powers = draft, edition, powers
        self._sides = {power.name: power.side for power in powers.values()}
        file = draft.file
        owned = file.game.all("initialize", "ownerInitialize", "territoryOwner")
        self._owners = {it.get("territory"): it.get("owner") for it in owned}
        self._effects = {name: _combat_options(options) for name, options in file.by_owner("TerritoryEffect").items()}
        self._capitals: set[str] = set()
        self._names: dict[str, int] = {}
        self._valued_seas: list[str] = []
        self._with_damage: set[str] = set()
        self.incomes: Counter[str] = Counter()
        self.places: dict[str, Entry] = {}

    def read(self) -> None:
        draft = self._draft
        at_sea = {
            it.needed("name"): it.get("water").lower() == "true" for it in draft.file.game.all("map", "territory")
        }
        attachments, set_ups = draft.file.by_owner("Territory"), self._set_ups(at_sea)
        for name, is_sea in at_sea.items():
            ours, options = self._free_name(name), attachments.get(name) or Options()
            self.places[ours] = entry = self._entry(name, is_sea, options)
            if name in self._with_damage:
                entry["unknown_set_up"] = True
            elif name in set_ups:
                entry |= self._set_up(ours, entry, set_ups[name])
        having = {
            key: [name for name, it in self.places.items() if key in it] for key in ("unfollowed", "unknown_set_up")
        }
        draft.note("Battles at {} are refused, and one that names no place has no terrain.", having["unfollowed"])
        draft.note(
            "The set-up of {} could not stand in luckless, so a battle there must give its defender.",
            having["unknown_set_up"],
        )
        draft.note("A sea zone has no owner here, so the income from {} never changes hands.", self._valued_seas)

    def _entry(self, name: str, is_sea: bool, options: Options) -> Entry:
        value = options.whole("production") or options.whole("productionOnly")
        value = max(0, min(value * self._draft.properties.whole("Multiply PUs", 1), MOST_IPC))
        player = self._owners.get(name, "")
        self.incomes[player] += value
        unfollowed = [option for effect in options.names("territoryEffect") for option in self._effects.get(effect, ())]
        unfollowed += [shown(option) for option in options.settings if option not in TERRITORY_OPTIONS]
        entry: Entry = {"unfollowed": list(dict.fromkeys(unfollowed))} if unfollowed else {}
        if is_sea or options.truth("isImpassable"):
            self._valued_seas += [name] if is_sea and value else []
            return {"kind": "sea" if is_sea else "impassable"} | entry
        owner, first, capital = (self._power(it) for it in (player, *map(options.text, ("originalOwner", "capital"))))
        facts = {"value": value, "owner": owner, "first_owner": first if first != owner else ""}
        if capital not in self._capitals:  # a power has one, and TripleA allows several
            self._capitals.add(capital)
            facts["capital"] = capital
        return {key: fact for key, fact in facts.items() if fact} | entry

    def _power(self, player: str) -> str:
        return self._powers[player].name if player in self._powers else ""

    def _set_ups(self, places: Mapping[str, bool]) -> dict[str, SetUp]:
        set_ups: dict[str, SetUp] = defaultdict(lambda: defaultdict(Counter))
        for it in self._draft.file.game.all("initialize", "unitInitialize", "unitPlacement"):
            place, unit = it.needed("territory"), it.needed("unitType")
            for what, name, known in (("territory", place, places), ("unit", unit, self._draft.units)):
                if name not in known:
                    raise Flaw(f"the map describes no {what} {quoted(name)}. Check its spelling.", it.line)
            if it.get("hitsTaken", "0") != "0":  # a set-up has no damaged ships
                self._with_damage.add(place)
            if (count := it.whole("quantity")) > 0:
                set_ups[place][it.get("owner")][unit] += count
        return set_ups

    def _set_up(self, name: str, entry: Entry, placed: SetUp) -> Entry:
        """Return the keys for a place's units, or say that they are unknown if the engine cannot hold them."""
        units, armies = self._draft.units, defaultdict[str, Counter[str]](Counter)
        for player, counts in placed.items():
            for unit, count in counts.items():
                armies[self._power(player)][units[unit].name] += count
        owner, is_too_large = entry.get("owner", ""), any(army.total() > MOST_UNITS for army in armies.values())
        if is_too_large or (owner and "" in armies):
            return {"unknown_set_up": True}
        keys: Entry = {"units": dict(armies.pop(owner, {}))}
        keys |= {"owners": {power: dict(army) for power, army in armies.items()}} if armies else {}
        factories = (units[unit] for counts in placed.values() for unit in counts if units[unit].name == "factory")
        if self._edition.facilities and (limit := max(map(most_damage_of, factories), default=0)):
            keys["max_damage"] = limit
        try:
            check_place(self._edition, self._sides, place_of(self._edition, self._sides, name, entry | keys))
        except BadInput:
            return {"unknown_set_up": True}
        return keys

    def _free_name(self, name: str) -> str:
        """Return the place's name, with a number after it if another would be typed in the same way."""
        ours = its_own = shown(name) if any(map(str.isalnum, shown(name))) else "Unnamed"
        while taken := [form for form in sorted(forms_of(ours)) if form in self._names]:
            self._names[taken[0]] += 1
            ours = f"{its_own} ({self._names[taken[0]]})"
        self._names |= dict.fromkeys(forms_of(ours), 1)
        return ours


def _combat_options(effect: Options) -> list[str]:
    options = (option for option in effect.settings if option not in TERRITORY_EFFECT_OPTIONS)
    return [shown(f"{effect.owner}: {option}") for option in options]
