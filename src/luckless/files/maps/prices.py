"""What a map's units cost, and who can have them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property

from luckless.files.maps.draft import Draft
from luckless.files.maps.elements import Element
from luckless.files.maps.game_file import GameFile

MONEY = "PUs"
MOST_COST = 1000
_OPTIONAL_UNITS = ("artillery", "destroyer")  # which a property adds to Classic


class Prices:
    """A production rule sells units, and a frontier is a list of the rules that a player may use."""

    def __init__(self, file: GameFile) -> None:
        self._file, production = file, file.game.all
        self._rules = {rule.needed("name"): rule for rule in production("production", "productionRule")}
        self._frontiers = {
            frontier.needed("name"): [it.get("name") for it in frontier.all("frontierRules")]
            for frontier in production("production", "productionFrontier")
        }
        self._used = {it.get("player"): it.get("frontier") for it in production("production", "playerProduction")}
        self.owners: dict[str, set[str]] = defaultdict(set)  # of each unit, from the start or by purchase
        for player, frontier in self._used.items():
            for unit in self._sold_by(self._frontiers.get(frontier, ())):
                self.owners[unit].add(player)
        for placed in file.game.all("initialize", "unitInitialize", "unitPlacement"):
            self.owners[placed.get("unitType")].add(placed.get("owner"))

    def is_in_play(self, unit: str) -> bool:
        """Tell whether the unit can ever be on the board. Classic's file describes two that are optional."""
        if unit in _OPTIONAL_UNITS and not self.owners[unit] and unit not in self._sold_later:
            return self._file.properties.truth("Use Destroyers and Artillery")
        return True

    def on_frontier(self, frontier: str) -> dict[str, int]:
        sold = self._sold_by(self._frontiers.get(frontier, ()))
        return {unit: price for unit, rule in sold.items() if (price := _price(rule))}

    def read_costs(self, draft: Draft) -> None:
        """Give each unit the price that most players pay at the start, or else that of any rule."""
        paid: dict[str, Counter[int]] = defaultdict(Counter)
        for frontier, players in Counter(self._used.values()).items():
            for name, price in self.on_frontier(frontier).items():
                paid[name][price] += players
        rules, unpriced = self._sold_by(reversed(self._rules)), []
        for name, unit in draft.units.items():
            price = paid[name].most_common(1)[0][0] if paid[name] else _price(rules[name]) if name in rules else 0
            if unit.kind != "building" and unit.options.is_set("consumesUnits"):
                price = 0  # it is only that of an upgrade
            price = price or max(0, min(unit.options.whole("tuv"), MOST_COST))
            unit.entry["cost"] = price or 1
            if not price and unit.kind == "building":
                unpriced.append(unit.name)
            elif not price:
                unit.refuse("consumesUnits" if unit.options.is_set("consumesUnits") else "no whole price in PUs")
        draft.note("The map does not sell {}. A price of 1 only stands in.", unpriced)
        names = {name: unit.name for name, unit in draft.units.items()}
        uneven = (ours for name, ours in names.items() if len(paid[name]) > 1)
        draft.note("The powers pay different prices for {}. Here all pay the commonest.", uneven)
        costs = (cost for name in names if name in rules for cost in rules[name].all("cost"))
        others = (it.get("resource") for it in costs if it.get("resource") != MONEY)
        draft.note("Prices count only PUs, and leave out {}.", others)

    @cached_property
    def _sold_later(self) -> set[str]:
        """The units that some frontier sells, or that a trigger may bring."""
        rules = [rule for frontier in self._frontiers.values() for rule in frontier]
        triggers = self._file.attachments("Trigger")
        named = [
            name for it in triggers for key in ("productionRule", "placement", "purchase") for name in it.names(key)
        ]
        return {*self._sold_by([*rules, *named]), *named}

    def _sold_by(self, rules: Iterable[str]) -> dict[str, Element]:
        known = (self._rules[name] for name in rules if name in self._rules)
        return {result.get("resourceOrUnit"): rule for rule in known for result in rule.all("result")}


def _price(rule: Element) -> int:
    """Return the PUs for one unit, or 0 if the rule gives no whole price that an edition can hold."""
    results = list(rule.all("result"))
    money, count = sum(it.whole("quantity") for it in rule.all("cost") if it.get("resource") == MONEY), 0
    if len(results) == 1:
        count = results[0].whole("quantity")
    return money // count if count > 0 and money % count == 0 and 0 < money // count <= MOST_COST else 0
