"""The one way to attack: a place, its defender, and the attacker, with the answer underneath as it is typed."""

from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from luckless.cli.table.form import Form
from luckless.cli.table.menu.places import ask_place
from luckless.cli.table.menu.table import UNKNOWN, Leaders, Table
from luckless.errors import BadInput
from luckless.files.armies.forms import long_form, side_of
from luckless.files.armies.versus import battle_in
from luckless.files.merging import Spec
from luckless.files.scenarios.sides import army_of
from luckless.files.values import HERE, whole_between
from luckless.play.fight import fight, tactics_for
from luckless.play.scramble import decided
from luckless.progress import Watch
from luckless.report.page import Line, Page
from luckless.report.pages.verdict import verdict_in_brief
from luckless.report.powers import to_edit
from luckless.report.words import as_seen
from luckless.rules.counts import NOTHING, without
from luckless.rules.editions.edition import Edition
from luckless.rules.forces.army import SIDE_KEYS, SPENT_AT_SEA, Army
from luckless.rules.forces.owners import detached, joined, left_behind, made_of, of_kinds, shares_of, with_tech
from luckless.rules.forces.setup import line_up_defence
from luckless.rules.forces.who_fights import kinds_of
from luckless.rules.operation.invasion import may_ignore
from luckless.rules.operation.operation import Armies, Operation
from luckless.scenario import Campaign, Scenario

if TYPE_CHECKING:
    from luckless.rules.boards.board import Place

_LABELS = {"defender": "Defender", "attacker": "Attacker", "enemy_fleet": "Offshore"}
_NOT_CARRIED_OVER = {
    "damage": NOTHING,
    "first_hits": NOTHING,
    "overland": NOTHING,
    "cash": None,
} | SPENT_AT_SEA  # into an edit


def spec_of(edition: Edition, armies: Armies) -> Spec:
    return {key: side_of(edition, army) for key, army in armies.items()}


def garrison_at(table: Table, place: "Place | None") -> tuple[str, str]:
    """Return who was last seen defending a place, and when, in words. Both are empty if nobody has looked."""
    if place:
        with suppress(BadInput):
            attacker = "1 trn" if place.at_sea else "1 inf"
            scenario = table.request("battle", {"at": place.name, "attacker": attacker}).scenario(quietly=True)
            assert isinstance(scenario.subject, Operation) and scenario.site
            army = scenario.subject.armies["defender"]
            if len(army.owners) == 1 and not place.at_sea and army.owners[0].power == _owner(table, place):
                army = army._replace(owners=())
            return to_edit(table.edition, army), as_seen(scenario.site.seen)
    return "", ""


def _owner(table: Table, place: "Place") -> str:
    holding = table.game.territories().at(place)
    return holding.owner if holding else ""


class Draft(NamedTuple):
    """An attack to edit: what stands in each field, and what the fields do not show."""

    typed: Mapping[str, str] = {}
    orders: Mapping[str, Mapping[str, Any]] = {}  # by the key of the army
    powers: Leaders = UNKNOWN
    tech: Mapping[str, tuple[str, ...]] = {}  # by owner

    @classmethod
    def of(cls, scenario: Scenario, powers: Leaders) -> "Draft":
        operation = scenario.subject
        assert isinstance(operation, Operation)
        where = {"Where": scenario.site.place.name if scenario.site else ""}
        return cls.with_armies(operation.rules.edition, operation.armies, powers, where)

    @classmethod
    def with_armies(cls, edition: Edition, armies: Armies, powers: Leaders, typed: Mapping[str, str]) -> "Draft":
        fields = {label: armies[key] for key, label in _LABELS.items() if key in armies}
        if fleet := armies.get("fleet"):
            fields |= {"Attacker": joined(fleet, armies["attacker"]), "At sea": _part(edition, fleet, "air")}
        texts = {label: to_edit(edition, army) for label, army in fields.items()}
        orders = {key: army.with_keys(**_NOT_CARRIED_OVER).keys_set() for key, army in armies.items()}
        tech = {share.power: share.tech for army in armies.values() for share in army.owners if share.power}
        return cls({**texts, **typed}, orders, powers, tech)


BLANK = Draft()


def _part(edition: Edition, army: Army, *kinds: str) -> Army:
    """Return the units of these kinds, without the army's orders."""
    return made_of(Army(), shares_of(of_kinds(edition, army, *kinds)))


def _outlook(operation: Operation, watch: Watch) -> Page:
    """Return the verdict or, with dice, the chance."""
    if operation.rules.luck == "none":
        operation = decided(operation, watch)
        return verdict_in_brief(fight(operation, tactics=tactics_for(operation, watch)))
    from luckless.odds.forecast import forecasts
    from luckless.report.pages.odds.battle import odds_in_brief

    try:
        return odds_in_brief(forecasts(Campaign((operation,)), watch=watch)[0])
    except BadInput:
        return [Line("This battle is too large for exact odds. It can still be fought.", "dim")]


class AttackForm:
    """Asks for a battle. Troops aboard against a shore make it an invasion."""

    def __init__(self, table: Table, form: Form, draft: Draft = BLANK, enter: str = "Fight") -> None:
        self.table, self.form, self.draft, self.enter = table, form, draft, enter
        self.armies, self.edition = table.armies(form), table.edition
        self.spec: Spec = {}
        self.place: Place | None = None
        self.sides: dict[str, Army] = {}

    def ask(self) -> Spec:
        self.ask_for_the_defence()
        at_sea = self._is_at_sea(self.sides["defender"])
        hint = "Such as 2 sub, 1 ftr" if at_sea else "Such as 3 inf. By sea: 2 trn (4 inf)"
        if "attacker" not in self.sides:
            self._ask("Attacker", "attacker", hint=hint, enter=self._after_the_ships if at_sea else self.enter)
        if self._is_an_invasion(self.sides):
            self._ask_about_the_sea()
        self._ask_what_joins_in()
        return self._spec(self.sides)

    @property
    def _after_the_ships(self) -> str:
        return "Next" if self.edition.switches.scramble or self.edition.switches.kamikaze else self.enter

    def ask_for_the_defence(self, on_land: bool = False) -> None:
        self.place = ask_place(self.table, self.form, on_land=on_land)
        self.spec = {"at": self.place.name} if self.place else {}
        offered, seen = garrison_at(self.table, self.place)
        hint = "Type over it, or edit it with the arrows" if offered else "Such as 3 inf, or ussr: 4 inf; uk: 2 ftr"
        looks: dict[str, Any] = {"hint": hint, "aside": seen, "if_empty": "none" if self.place else ""}
        self.sides, name = self.armies.units(
            "Defender",
            self._read_the_defence,
            "defender",
            offered,
            preview=lambda read, w: self._preview(read[0], w),
            **looks,
        )
        self.spec |= name

    def _read_the_defence(self, text: str) -> tuple[dict[str, Army], Spec]:
        """Read the defender or, as in '3 inf vs 2 inf', both sides and perhaps the battle's name."""
        texts = battle_in(text) or {"defender": text}
        name = {"name": texts.pop("name")} if "name" in texts else {}
        sides = {key: self._read(part, key) for key, part in texts.items()}
        if "attacker" in sides:
            self._scenario(sides)
        elif self.place:
            line_up_defence(self.edition, Army(), sides["defender"], self.place.at_sea, self.table.rules.luck)
        return sides, name

    def _read(self, text: str, key: str) -> Army:
        army = self.armies.read(text, "defender" if key in ("defender", "enemy_fleet") else "attacker")
        self.table.check_owners(army)
        return army

    def _ask(self, label: str, key: str, default: str = "", **looks: Any) -> None:
        def read(text: str) -> dict[str, Army]:
            self._scenario(sides := self.sides | {key: self._read(text, key)})
            return sides

        role = "defender" if key == "enemy_fleet" else "attacker"
        self.sides = self.armies.units(label, read, role, default, preview=self._preview, **looks)

    def _is_at_sea(self, defender: Army) -> bool:
        return self.place.at_sea if self.place else "sea" in kinds_of(self.edition, defender.units)

    def _is_an_invasion(self, sides: Mapping[str, Army]) -> bool:
        kinds = kinds_of(self.edition, sides["attacker"].units, sides["defender"].units)
        is_ashore = not self._is_at_sea(sides["defender"])
        is_ashore &= bool(self.place or not sides["defender"].units or kinds - {"sea", "air"})
        return is_ashore and "ground" in kinds_of(self.edition, sides["attacker"].cargo)

    def _ask_about_the_sea(self) -> None:
        self._ask("Offshore", "enemy_fleet", hint="The enemy's fleet", if_empty="none", enter=self._after_the_ships)
        if self.sides["enemy_fleet"].units:
            self._ask_for_air_cover(self._after_the_ships)
        operation = self._scenario(self.sides).subject
        if isinstance(operation, Operation) and may_ignore(operation):
            ways = {"fight": "Fight them", "pass": "Sail past"}
            sails_past = self.form.pick("Its fleet", "Those ships need not be fought.", ways) == "pass"
            self.draft = self.draft._replace(
                orders={**self.draft.orders, "fleet": {**self.draft.orders.get("fleet", {}), "ignore_subs": sails_past}}
            )

    def _ask_for_air_cover(self, enter: str) -> None:
        if "escort" not in self.sides and "air" in kinds_of(self.edition, self.sides["attacker"].units):
            self._ask("At sea", "escort", hint="Your aircraft that fight at sea", if_empty="none", enter=enter)

    def _ask_what_joins_in(self) -> None:
        """Ask about scrambling and kamikaze, where the edition has them and there are ships to meet."""
        switches, operation = self.edition.switches, self._scenario(self.sides).subject
        assert isinstance(operation, Operation)
        is_an_invasion = "fleet" in operation.armies
        offers = {"no": "No"} | ({"scramble": "Aircraft may scramble"} if switches.scramble else {})
        offers |= {"kamikaze": "Kamikaze strike"} if switches.kamikaze else {}
        offers |= {"scramble kamikaze": "Both"} if len(offers) > 2 else {}
        if len(offers) == 1 or not (is_an_invasion or operation.last.at_sea):
            return
        wanted = self.form.pick("Also", "Does the defender add anything at sea?", offers).split()
        defenders = self.sides["defender"].units if is_an_invasion else {}
        ashore = sum(count for name, count in defenders.items() if self.edition.units[name].scrambles)
        if "scramble" in wanted and ashore:
            self._ask_for_a_key(
                "From here", "scramble_own", str(min(ashore, switches.scramble)), "How many of its own may scramble"
            )
        if "scramble" in wanted:
            self._ask_for_a_key("From bases", "scramble", "", "Those that may scramble, as in 3 ftr. Empty: none")
        if "scramble" in wanted and is_an_invasion:
            self._ask_for_air_cover("Next" if "kamikaze" in wanted else self.enter)
        if "kamikaze" in wanted:
            self._ask_for_a_key("Kamikaze", "kamikaze", "", "Tokens for each ship, such as 2 on bb, 1 on cv")

    def _ask_for_a_key(self, label: str, key: str, default: str, hint: str) -> None:
        def read(text: str) -> dict[str, Army]:
            value = whole_between(0)(text) if SIDE_KEYS[key].is_a_number else text.strip() or "none"
            side = long_form(side_of(self.edition, self.sides["defender"])) | {key: value}
            self._scenario(sides := self.sides | {"defender": army_of(self.edition, side, "defender", HERE)})
            self.table.check_owners(sides["defender"])
            return sides

        self.sides = self.form.text(
            label, read, default, hint=hint, preview=lambda text, watch: self._preview(read(text), watch)
        )

    def _spec(self, sides: Mapping[str, Army]) -> Spec:
        armies = {key: sides[key] for key in ("attacker", "defender")}
        if self._is_an_invasion(sides):
            edition, whole, escort = self.edition, sides["attacker"], sides.get("escort", Army())
            rest = _part(edition, whole, "ground", "air", "gun", "building")
            if kinds_of(edition, escort.units) - {"air"} or without(escort.units, rest.units):
                raise BadInput("name some of the attacker's aircraft, or none.")
            escort = detached(rest, escort.units)
            rest = (
                left_behind(rest, escort)
                if escort.units and rest.owners
                else rest._replace(units=without(rest.units, escort.units))
            )
            orders = {
                key: value for key, value in whole.keys_set().items() if key not in ("first_hits", "riders", "tech")
            }
            armies |= {"attacker": rest.with_keys(**orders), "enemy_fleet": sides.get("enemy_fleet", Army())}
            armies["fleet"] = (
                joined(_part(edition, whole, "sea"), escort) if escort.units else _part(edition, whole, "sea")
            )
            armies["fleet"] = armies["fleet"]._replace(riders=whole.riders)
        kept = self.draft.orders
        armies = {key: army.with_keys(**{**kept.get(key, {}), **army.keys_set()}) for key, army in armies.items()}
        return self.spec | spec_of(self.edition, {key: with_tech(it, self.draft.tech) for key, it in armies.items()})

    def _scenario(self, sides: Mapping[str, Army]) -> Scenario:
        return self.table.request("battle", self._spec(sides)).scenario(quietly=True)

    def _preview(self, sides: dict[str, Army], watch: Watch) -> Page:
        if "attacker" not in sides:
            return []
        scenario, doubts = self._scenario(sides), list[str]()
        if self.table.ledger:
            with suppress(BadInput):  # the powers are asked for afterwards
                booking = self.table.recorder(self.powers(sides)).fund(scenario)
                scenario, doubts = booking.scenario, booking.doubts()
        assert isinstance(scenario.subject, Operation)
        return [*_outlook(scenario.subject, watch), *(Line(doubt, "notice") for doubt in doubts)]

    def powers(self, sides: Mapping[str, Army] | None = None) -> Leaders:
        """Return the powers of the draft, except where an army or another place now tells otherwise."""
        sides, (attacker, defender) = sides or self.sides, self.draft.powers
        has_moved = (self.place.name if self.place else "") != self.draft.typed.get("Where", "")
        is_named = [any(share.power for share in sides[key].owners[:1]) for key in ("attacker", "defender")]
        return "" if is_named[0] else attacker, "" if is_named[1] or has_moved else defender
