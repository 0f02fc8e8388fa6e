"""The menu that bare `luckless` opens. It stays open between battles."""

import shutil
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from luckless.cli.console import complain, note, progress_bar
from luckless.cli.flags import UNIT_COUNT
from luckless.cli.interactive.army_prompt import ask_army
from luckless.cli.interactive.guided import Guide
from luckless.cli.interactive.menu import keys as menu_keys
from luckless.cli.interactive.menu import ledger as menu_ledger
from luckless.cli.interactive.menu import orders as menu_orders
from luckless.cli.interactive.menu import plans as menu_plans
from luckless.cli.interactive.point_luck import CardTable, ask_attack
from luckless.cli.interactive.prompts import Back, Keys, ask_new_file, ask_value, pick, yes
from luckless.cli.output import page_of
from luckless.cli.request import Given
from luckless.errors import BadInput
from luckless.files.armies.forms import long_form, side_of
from luckless.files.merging import Spec
from luckless.files.saved_fight import save_fight
from luckless.files.scenarios import HERE, side
from luckless.play.dice import Tape
from luckless.play.fight import Fight, fight
from luckless.report.page import GAP, Line, Page
from luckless.report.pages import point_luck as card
from luckless.report.pages.battle import brief_page, fight_page
from luckless.report.pages.board import board
from luckless.report.render.terminal import drawn, show
from luckless.report.words import LUCK, capital
from luckless.resolving import resolved
from luckless.rules.counts import added, without
from luckless.rules.editions.edition import BUILT_IN, built_in
from luckless.rules.forces.army import Army
from luckless.rules.forces.setup import Setup
from luckless.rules.forces.who_fights import on_the_other_side
from luckless.rules.point_luck import CARD_ATTACKS
from luckless.rules.protocol import ATTACKER, DEFENDER, ROLES
from luckless.scenario import Scenario

Choice = tuple[str, Callable[[], None]]


class Menu:
    def __init__(self) -> None:
        self.choices: Spec = {}  # the edition and luck chosen here, which win over luckless.yaml
        self.spec: Spec = {}  # of the last fight
        self.scenario: Scenario | None = None
        self.fight: Fight | None = None
        self.tape = Tape()
        self.guide: Guide | None = None
        self.ledger: Path | None = None
        self.recorded = False
        self.victory_points: Counter[str] = Counter()

    def run(self) -> None:
        self._title()  # a bad settings file is refused before the menu opens
        Keys.escape_goes_back = True
        while True:
            try:
                offered = self._offered()
                key = menu_keys.press(
                    self._title(), {key: label for key, (label, _) in offered.items()} | {"q": "Quit"}
                )
                if key == "q":
                    return
                offered[key][1]()
            except Back:
                continue
            except BadInput as error:
                complain(error)

    def given(self, kind: str, spec: Spec | None = None) -> Given:
        choices = {key: value for key, value in self.choices.items() if key != "luck" or kind in ("battle", "raid")}
        return Given(kind, {**({} if kind == "point_luck" else choices), **(spec or {})})

    def _title(self) -> str:
        try:
            given = self.given("battle")
        except BadInput:
            if not Keys.escape_goes_back:
                raise
            return "luckless.yaml needs mending"
        parts = [given.edition.title, LUCK[given.spec.get("luck", given.settings.get("luck", "none"))]]
        parts += [f"ledger {self.ledger.name}"] if self.ledger else []
        parts += [f"VP {self._score()}"] if self.victory_points else []
        return f"{', '.join(parts)}. Press a key; Esc goes back."

    def _offered(self) -> dict[str, Choice]:
        offered: dict[str, Choice] = {"b": ("Next battle" if self.fight else "Battle", self._battle)}
        offered["g"] = ("Guided battle", lambda: self._battle(guided=True))
        if self.fight and not self.fight.result.setup.raid:
            offered |= {
                "a": ("Change attacker", lambda: self._change("attacker")),
                "d": ("Change defender", lambda: self._change("defender")),
                "w": ("Swap sides", self._swap),
                "f": ("Fight survivors", self._survivors),
                "t": ("Standing orders", self._orders),
                "y": ("Play it by hand", lambda: self._resolve(self.spec, guided=True)),
                "x": ("Show arithmetic", self._explain),
            }
        if self.fight:
            offered["s"] = ("Save scenario", self._save)
            if self.guide and self.guide.session.answers and not self.recorded:
                offered["u"] = ("Undo decision", self._undo)
            if self.ledger and not self.recorded:
                offered["c"] = ("Record in ledger", self._record)
        return offered | {
            "r": ("Raid", self._raid),
            "p": ("Point Luck", self._card),
            "o": ("Odds", self._odds),
            "n": ("Plan", lambda: menu_plans.plan(self.given("battle", {"luck": "none"}), self._show_fitted)),
            "l": ("Ledger", self._open_ledger),
            "e": ("Edition and luck", self._settings),
        }

    def _height(self) -> int:
        return menu_keys.height(len(self._offered()) + 1)

    def _show_fitted(self, *pages: Page) -> None:
        """The first page that leaves room for the menu, or else the last."""
        room = shutil.get_terminal_size().lines - self._height()
        show([GAP, *next((page for page in pages if drawn(page).count("\n") <= room), pages[-1])])

    def _armies(self) -> Spec:
        edition = self.given("battle").edition
        attacker = ask_army(edition, "attacker")
        return {
            "attacker": attacker,
            "defender": ask_army(edition, "defender", side(edition, attacker, "attacker", HERE)),
        }

    def _battle(self, guided: bool = False) -> None:
        self._resolve(self._armies(), guided)

    def _raid(self) -> None:
        self._resolve({"bombers": ask_value("Bombers:", UNIT_COUNT), "aa": yes("Does an AA gun fire?")})

    def _resolve(self, spec: Spec, guided: bool = False) -> None:
        scenario = self.given("raid" if "bombers" in spec else "battle", spec).scenario()
        assert isinstance(scenario.subject, Setup)
        guide = Guide(scenario) if guided else None
        tape = guide.session.tape if guide else Tape()
        done = guide.play() if guide else fight(scenario.subject, tape)
        self.spec, self.scenario, self.fight, self.tape, self.guide, self.recorded = (
            spec,
            scenario,
            done,
            tape,
            guide,
            False,
        )
        if guide:
            show([GAP, *board(done)])
            return
        self._show_fitted(fight_page(scenario, done), *(brief_page(scenario, done, most) for most in range(8, 0, -1)))

    def _last(self) -> tuple[Scenario, Fight, Setup]:
        assert self.scenario and self.fight
        return self.scenario, self.fight, self.fight.result.setup

    def _undo(self) -> None:
        assert self.guide
        guide, self.guide, self.fight = self.guide, None, None  # until the fight is finished again
        guide.undo()
        self.fight, self.guide = guide.play(), guide
        show([GAP, *board(self.fight)])

    def _change(self, role: str) -> None:
        setup, edition = self._last()[2], self.given("battle").edition
        army, enemy = setup.armies if role == "attacker" else setup.armies[::-1]
        known = enemy.units.keys() <= edition.units.keys()
        text = ask_army(
            edition, role, enemy if known else None, setup.edition.spell(army.units, army.cargo, short=True)
        )
        orders = long_form(side_of(setup.edition, army.with_keys(damage={}, first_hits={}, overland={})))
        self._resolve({**self.spec, role: {**orders, "units": text}})

    def _with_armies(self, *armies: Army) -> None:
        edition = self._last()[2].edition
        self._resolve({role: side_of(edition, army) for role, army in zip(ROLES, armies, strict=True)})

    def _swap(self) -> None:
        setup = self._last()[2]
        before = setup.armies[::-1]
        after = [on_the_other_side(setup.edition, army, role, setup.at_sea) for role, army in enumerate(before)]
        if idle := without(added(*(army.units for army in before)), added(*(army.units for army in after))):
            note(f"Left out, since they cannot fight on the other side: {setup.edition.spell(idle)}.")
        self._with_armies(*after)

    def _survivors(self) -> None:
        result = self._last()[1].result
        attacker, defender, edition = result.army(ATTACKER), result.holders(), result.setup.edition
        if withdrawn := without(result.army(DEFENDER).units, result.army(DEFENDER, with_away=False).units):
            note(f"The defender withdrew {edition.spell(withdrawn)}, which stay away.")
        if not attacker.units:
            note("No attacker is left. Who attacks the survivors?")
            attacker = side(edition, ask_army(edition, "attacker", defender), "attacker", HERE)
        elif result.taken or not defender.units:
            note("No defender is left. Whom do the survivors attack?")
            defender = side(edition, ask_army(edition, "defender", attacker), "defender", HERE)
        self._with_armies(attacker, defender)

    def _orders(self) -> None:
        self._with_armies(*menu_orders.changed(self._last()[2]))

    def _explain(self) -> None:
        scenario, done, _ = self._last()
        menu_keys.paged(fight_page(scenario, done, explain=True), self._height())

    def _save(self) -> None:
        _, done, setup = self._last()
        path = ask_new_file("Save as:", "battle.yaml")
        save_fight(path, setup, path.stem, done.answers, self.tape.faces, done.seed)
        note(f"Saved. To see it again: luckless run {path}")

    def _record(self) -> None:
        assert self.ledger
        scenario, done, _ = self._last()
        self.fight = menu_ledger.record(self.ledger, scenario, done, self.tape)
        self.recorded = True

    def _open_ledger(self) -> None:
        self.ledger = self.ledger or menu_ledger.opened(self.given("battle").edition)
        try:
            edition = menu_ledger.edition_of(self.ledger)
        except BadInput:
            self.ledger = None
            raise
        self.choices["edition"] = edition
        if not menu_ledger.keep(self.ledger):
            self.ledger = None

    def _odds(self) -> None:
        reuse = self.fight and "attacker" in self.spec and yes("For the last battle?")
        scenario = self.given("odds", self.spec if reuse else self._armies()).scenario()
        with progress_bar("Solving") as progress:
            page = page_of(resolved(scenario, progress))
        menu_keys.paged(page, self._height())

    def _card(self) -> None:
        given = self.given("point_luck")
        ask_attack(given.spec)
        scenario = given.scenario()
        if given.spec["attack"] not in CARD_ATTACKS:
            show(page_of(resolved(scenario)))
            return
        done = CardTable(scenario).play()
        show([GAP, *card.closing(done)])
        if done.result.destroyed and done.result.victory_points is None:
            labels = {"Japan": "Japan", "Allies": "The Allies", "": "Nobody: the target is not a ship"}
            scorer = pick("Who scores the victory points?", {f":{key}": label for key, label in labels.items()})[1:]
            if scorer:
                self.victory_points[scorer] += done.result.points_if_a_ship
                show([Line(f"Victory points so far: {self._score()}", "bold")])

    def _score(self) -> str:
        return ", ".join(f"{name} {points}" for name, points in self.victory_points.items())

    def _settings(self) -> None:
        given = self.given("battle")
        editions = {name: built_in(name) for name in BUILT_IN}
        if not given.edition.built_in:
            editions["own"] = given.edition
        now = next(name for name, edition in editions.items() if edition is given.edition)
        edition = editions[pick("Edition:", {name: edition.title for name, edition in editions.items()}, now)]
        luck = pick(
            "Luck:",
            {key: capital(text) for key, text in LUCK.items()},
            given.spec.get("luck", given.settings.get("luck")),
        )
        self.choices |= {"edition": edition, "luck": luck}
