"""Battles and raids from the menu, and what can be done with the last one."""

from collections.abc import Callable
from pathlib import Path

from luckless.cli.console import note
from luckless.cli.flags import UNIT_COUNT
from luckless.cli.interactive.army_prompt import ask_army
from luckless.cli.interactive.guided import Guide
from luckless.cli.interactive.menu.keys import paged, show_fitted
from luckless.cli.interactive.menu.ledger import record_fight
from luckless.cli.interactive.menu.orders import changed_orders
from luckless.cli.interactive.prompts import ask_new_file, ask_value, yes
from luckless.cli.request import Request
from luckless.errors import BadInput
from luckless.files.armies.forms import long_form, side_of
from luckless.files.merging import SIDES, Spec
from luckless.files.saved_fight import save_fight
from luckless.files.scenarios import HERE, read_side
from luckless.play.dice import Tape
from luckless.play.fight import Fight, fight
from luckless.report.page import GAP
from luckless.report.pages.battle import brief_page, fight_page
from luckless.report.pages.board import board
from luckless.report.render.terminal import show
from luckless.rules.counts import added, without
from luckless.rules.forces.army import Army
from luckless.rules.forces.owners import spelt
from luckless.rules.forces.setup import Invasion, Setup
from luckless.rules.forces.who_fights import is_at_sea, on_the_other_side
from luckless.rules.invasion import armies_of, landing_after, last_battle, may_land
from luckless.rules.protocol import ATTACKER, DEFENDER
from luckless.scenario import Scenario
from luckless.shell import command

MenuItem = tuple[str, Callable[[], None]]


class Battles:
    def __init__(self, request: Callable[..., Request], menu_height: Callable[[], int]) -> None:
        self.request, self.menu_height = request, menu_height
        self.spec: Spec = {}  # of the last fight
        self.scenario: Scenario | None = None
        self.fight: Fight | None = None
        self.tape = Tape()
        self.guide: Guide | None = None
        self.recorded = False

    def offered(self, ledger: Path | None) -> dict[str, MenuItem]:
        offered: dict[str, MenuItem] = {"b": ("Next battle" if self.fight else "Battle", self._battle)}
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
            if ledger and not self.recorded:
                offered["c"] = ("Record in ledger", lambda: self._record(ledger))
        return offered

    def ask_armies(self) -> Spec:
        edition = self.request("battle").edition
        attacker = ask_army(edition, "attacker")
        enemy = read_side(edition, attacker, "attacker", HERE)
        return {"attacker": attacker, "defender": ask_army(edition, "defender", enemy)}

    def _battle(self, guided: bool = False) -> None:
        self._resolve(self.ask_armies(), guided)

    def raid(self) -> None:
        self._resolve({"bombers": ask_value("Bombers:", UNIT_COUNT), "aa": yes("Does an AA gun fire?")})

    def _resolve(self, spec: Spec, guided: bool = False) -> None:
        scenario = self.request("raid" if "bombers" in spec else "battle", spec).scenario()
        assert isinstance(scenario.subject, Setup)
        guide = Guide(scenario) if guided else None
        tape = guide.session.tape if guide else Tape(scenario.seed, scenario.dice, open_ended=True)
        done = guide.play() if guide else fight(scenario.subject, tape, scenario.answers)
        spec = {key: value for key, value in spec.items() if key not in ("seed", "dice", "answers")}
        self.spec, self.scenario, self.fight = spec, scenario, done
        self.tape, self.guide, self.recorded = tape, guide, False
        if guide:
            show([GAP, *board(done)])
        else:
            shorter = (brief_page(scenario, done, most) for most in range(8, 0, -1))
            show_fitted(self.menu_height(), fight_page(scenario, done), *shorter)

    def _last(self) -> tuple[Scenario, Fight, Setup]:
        assert self.scenario and self.fight
        return self.scenario, self.fight, self.fight.opening

    def _undo(self) -> None:
        assert self.guide
        guide, self.guide, self.fight = self.guide, None, None  # until the fight is finished again
        guide.undo()
        self.fight, self.guide = guide.play(), guide
        show([GAP, *board(self.fight)])

    def _change(self, role: str) -> None:
        setup, edition = self._last()[2], self.request("battle").edition
        army, enemy = armies_of(setup)[-2:] if role == "attacker" else armies_of(setup)[:-3:-1]
        known = enemy.units.keys() <= edition.units.keys()
        message = f"{role.title()}:" if setup.invasion else ""  # beside a fleet, none will do
        text = ask_army(edition, role, enemy if known else None, spelt(setup.edition, army, short=True), message)
        orders = long_form(side_of(setup.edition, army.with_keys(damage={}, first_hits={}, overland={}, owners=())))
        self._resolve({**self.spec, role: {**orders, "units": text}})

    def _spec_of(self, *armies: Army) -> Spec:
        """Two sides, or an invasion's four."""
        edition = self._last()[2].edition
        return {key: side_of(edition, army) for key, army in zip(SIDES[-len(armies) :], armies, strict=True)}

    def _with_armies(self, *armies: Army) -> None:
        self._resolve(self._spec_of(*armies))

    def _swap(self) -> None:
        setup = self._last()[1].result.setup
        before = setup.armies[::-1]
        after = [on_the_other_side(setup.edition, army, role, setup.at_sea) for role, army in enumerate(before)]
        if idle := without(added(*(army.units for army in before)), added(*(army.units for army in after))):
            note(f"Left out, since they cannot fight on the other side: {setup.edition.spell(idle)}.")
        self._with_armies(*after)

    def _survivors(self) -> None:
        result = self._last()[1].result
        attacker, defender, edition = result.army(ATTACKER), result.holders(), result.setup.edition
        if result.setup.at_sea and attacker.cargo and may_land(result) and yes("Do the troops land?"):
            self._land()
            return
        if withdrawn := without(result.army(DEFENDER).units, result.army(DEFENDER, with_away=False).units):
            note(f"The defender withdrew {edition.spell(withdrawn)}, which stay away.")
        if not attacker.units:
            note("No attacker is left. Who attacks the survivors?")
            attacker = read_side(edition, ask_army(edition, "attacker", defender), "attacker", HERE)
        elif result.taken or not defender.units:
            note("No defender is left. Whom do the survivors attack?")
            defender = read_side(edition, ask_army(edition, "defender", attacker), "defender", HERE)
            if result.setup.at_sea and not is_at_sea(edition, attacker, defender):
                raise BadInput(
                    "ships and aircraft that have fought at sea do not fight ashore. Only their troops land."
                )
        self._with_armies(attacker, defender)

    def _land(self) -> None:
        """The sea battle and the landing become one fight, with the same dice and choices at sea."""
        _, done, sea = self._last()
        defender, attacker = (
            read_side(sea.edition, ask_army(sea.edition, role, default=usual, message=message), role, HERE)
            for role, message, usual in (
                ("defender", "Who defends ashore?", ""),
                ("attacker", "Who walks or flies in?", "none"),
            )
        )
        if self.recorded:  # the sea battle must not be booked again
            self._with_armies(*landing_after(Invasion(*sea.armies, attacker, defender), done.result).armies)
            return
        played: Spec = {"answers": done.answers} | (
            {"dice": self.tape.faces[: self.tape.position]} if self.tape.position else {}
        )
        played |= {} if done.seed is None else {"seed": done.seed}
        self._resolve(self._spec_of(*sea.armies, attacker, defender) | played, guided=self.guide is not None)

    def _orders(self) -> None:
        setup = self._last()[2]
        self._with_armies(*armies_of(setup)[:-2], *changed_orders(last_battle(setup), armies_of(setup)[-2:]))

    def _explain(self) -> None:
        scenario, done, _ = self._last()
        paged(fight_page(scenario, done, explain=True), self.menu_height())

    def _save(self) -> None:
        scenario, done, setup = self._last()
        path = ask_new_file("Save as:", "battle.yaml")
        save_fight(path, scenario._replace(name=path.stem, subject=setup), done.answers, self.tape.faces, done.seed)
        note(f"Saved. To see it again: {command('run', path)}")

    def _record(self, ledger: Path) -> None:
        scenario, done, _ = self._last()
        self.fight = record_fight(ledger, scenario, done, self.tape)
        self.recorded = True
