"""The last battle once more, with other armies or orders, and the battle that its survivors fight."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from luckless.cli.table.menu.last_fight import LastFight
from luckless.cli.table.menu.new_fights import ask_invasion, spec_of
from luckless.cli.table.menu.table import Leaders, Table
from luckless.cli.table.prompter import ListPrompt, MenuStep
from luckless.errors import BadInput
from luckless.files.merging import Spec, picked
from luckless.files.scenarios.sides import army_of
from luckless.files.values import HERE, reader_of_whole, whole_between
from luckless.report.page import Line
from luckless.report.pages.choices import Offer
from luckless.report.words import capital
from luckless.rules.aftermath import Aftermath
from luckless.rules.counts import added, without
from luckless.rules.forces.army import MOST_IPC, Army, sided_keys
from luckless.rules.forces.owners import renamed, spelt, spelt_in_full
from luckless.rules.forces.setup import StageKind, set_up
from luckless.rules.forces.who_fights import is_at_sea, kinds_of, on_the_other_side
from luckless.rules.operation.invasion import landing_after, may_ignore, may_land
from luckless.rules.operation.operation import Armies, Operation, by_role
from luckless.rules.protocol import ATTACKER, DEFENDER, ROLES


def _has_troops_to_land(result: Aftermath) -> bool:
    return bool(result.setup.at_sea and result.army(ATTACKER).cargo and may_land(result))


class Changes:
    def __init__(self, table: Table, last: LastFight) -> None:
        self.table, self.last, self.prompter = table, last, table.prompter

    def steps(self) -> Iterator[MenuStep]:
        last = self.last
        setup = last.fought and last.current.operation.last
        if not setup or setup.kind == StageKind.RAID or not setup.edition.plays_like(self.table.edition):
            return
        is_fresh = last.is_pending or not self.table.ledger
        may_land_now = _has_troops_to_land(last.current.fight.result)
        yield MenuStep("f", "Land the troops" if may_land_now else "Fight survivors", self._survivors, may_land_now)
        yield MenuStep("t", "Orders", self._orders, is_fresh)
        yield MenuStep("a", "Change attacker", partial(self._change, ATTACKER))
        yield MenuStep("d", "Change defender", partial(self._change, DEFENDER))
        yield MenuStep("w", "Swap sides", self._swap)
        by_hand = partial(last.resolve, last.current.spec, last.current.powers, guided=True)
        yield MenuStep("y", "Play it by hand", by_hand)

    def _with_armies(self, armies: Armies, powers: Leaders | None = None, is_elsewhere: bool = False) -> None:
        kept = picked(self.last.current.spec, *([] if powers else ["name"]), *([] if is_elsewhere else ["at"]))
        self.last.resolve(kept | spec_of(self.table.edition, armies), powers or self.last.current.powers)

    def _tell(self, text: str) -> None:
        self.table.screen.add([Line(text, "notice")])

    def _change(self, role: int) -> None:
        operation, edition, key = self.last.current.operation, self.table.edition, ROLES[role]
        kept = operation.armies[key].with_keys(damage={}, first_hits={}, overland={}).keys_set()

        def changed(army: Army) -> Armies:
            self.table.check_owners(army)
            armies = {**operation.armies, key: army.with_keys(**kept | army.keys_set())}
            if operation.last.kind == StageKind.BATTLE:  # it may move from land to sea
                set_up(edition, armies["attacker"], armies["defender"])
            else:
                operation.with_armies(**armies)
            return armies

        text = self.table.armies.ask(key, changed, default=spelt_in_full(edition, operation.armies[key], short=True))
        army, powers = self.table.armies.read(text, key), list(self.last.current.powers)
        powers[role] = "" if army.owners and army.owners[0].power else powers[role]
        self._with_armies(changed(army), powers=(powers[ATTACKER], powers[DEFENDER]))

    def _orders(self) -> None:
        operation = self.last.current.operation
        setup, before = operation.last, [operation.armies[key] for key in ROLES]
        orders = [
            (role, name, key, getattr(before[role].orders, name))
            for role, name, key in sided_keys()
            if key.menu and (key.matters_to(setup.lineups[role].units) or name in before[role].keys_set())
            if _is_open_to_change(operation, before[role], name)
        ]
        labels = (f"{ROLES[role].title()}: {key.menu}: {_shown(now)}" for role, _, key, now in orders)
        offers = [Offer(str(i), label) for i, label in enumerate(labels)]
        role, name, key, now = orders[int(self.prompter.ask(ListPrompt("Change which order?", offers)))]

        def given(value: Any) -> Armies:
            changed = {ROLES[role]: before[role].with_keys(**{name: value})}
            return operation.with_armies(**changed).armies

        def read(text: str) -> Armies:
            if key.is_a_number:
                number = whole_between(key.least, key.most or MOST_IPC, reader_of_whole(name))
                return given(number(text) if text.strip() else key.default)
            side = {"units": spelt(setup.edition, before[role]), name: text}
            return given(getattr(army_of(setup.edition, side, ROLES[role], HERE).orders, name))

        if key.kind is bool:
            self._with_armies(given(not now))
        else:
            self._with_armies(self.prompter.ask_value(f"{capital(key.menu)}:", read, hint="Enter alone clears it"))

    def _swap(self) -> None:
        current = self.last.current
        setup = current.operation.last
        setup = current.fight.result.setup if setup.kind == StageKind.LANDING else setup
        before = setup.armies[::-1]
        after = [on_the_other_side(setup.edition, army, role, setup.at_sea) for role, army in enumerate(before)]
        self._with_armies(by_role(after), current.powers[::-1], is_elsewhere=True)
        if idle := without(added(*(army.units for army in before)), added(*(army.units for army in after))):
            self._tell(f"Left out, since they cannot fight on the other side: {setup.edition.spell(idle)}.")

    def _survivors(self) -> None:
        if _has_troops_to_land(self.last.current.fight.result) and self.prompter.yes("Do the troops land?"):
            self._land()
            return
        powers = self.last.current.powers
        self.last.close()
        result = self.last.current.fight.result
        attacker, defender, edition = result.army(ATTACKER), result.holders(), result.setup.edition
        flown = added(result.flown_home(ATTACKER), result.flown_home(DEFENDER))
        flown_home = f"Flown to land, for want of a deck: {edition.spell(flown)}" if flown else ""
        if result.setup.at_sea and not (attacker.units or defender.units):
            self._tell(". ".join(filter(None, (flown_home, "Nothing is left in the sea zone."))))
            return
        if not attacker.units:
            check = self.table.checking("attacker", defender)
            message = "No attacker is left. Who attacks the survivors?"
            text = self.table.armies.ask("attacker", check, message, hint=flown_home)
            attacker, powers = self.table.armies.read(text), ("", powers[DEFENDER])
        elif result.taken or not defender.units:

            def check_target(army: Army) -> None:
                self.table.checking("defender", attacker)(army)
                if result.setup.at_sea and not is_at_sea(edition, attacker, army):
                    why = "ships and aircraft that have fought at sea do not fight ashore. Only their troops land."
                    raise BadInput(why)

            message = "No defender is left. Whom do the survivors attack?"
            text = self.table.armies.ask("defender", check_target, message, hint=flown_home)
            defender, powers = self.table.armies.read(text, "defender"), (powers[ATTACKER], "")
        self._with_armies(by_role([attacker, defender]), powers, is_elsewhere=defender != result.holders())
        if flown_home:
            self._tell(f"{flown_home}.")
        if withdrawn := without(result.army(DEFENDER).units, result.army(DEFENDER, with_away=False).units):
            self._tell(f"The defender withdrew {edition.spell(withdrawn)}, which stay away.")

    def _land(self) -> None:
        """Fight the sea battle again as part of an invasion, with the same dice and choices at sea."""
        current = self.last.current
        (fleet, enemy_fleet), (attacker, enemy) = current.operation.last.armies, current.powers
        if enemy:  # the shore may be another power's
            enemy_fleet = renamed(enemy_fleet, {"": enemy})
        invasion = ask_invasion(self.table, fleet=fleet, enemy_fleet=enemy_fleet)
        if self.last.is_recorded:  # the sea battle must not be booked again
            self._with_armies(
                by_role(landing_after(invasion, current.fight.result).armies), (attacker, ""), is_elsewhere=True
            )
            return
        played: Spec = {"answers": current.fight.answers}
        played |= {"dice": current.tape.faces[: current.tape.position]} if current.tape.position else {}
        played |= {} if current.fight.seed is None else {"seed": current.fight.seed}
        spec = spec_of(current.operation.rules.edition, invasion) | played
        self.last.resolve(spec, (attacker, ""), guided=current.guide is not None)


def _shown(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "never" if value is None else ", ".join(value) or "cheapest" if isinstance(value, tuple) else str(value)


def _is_open_to_change(operation: Operation, army: Army, name: str) -> bool:
    """Best play is luckless, ships make a landing whatever the order says, and not all guns fire at flights."""
    setup = operation.last
    if name == "ignore_subs":
        return may_ignore(operation)
    if name == "best_play":
        return setup.luck == "none"
    if name == "amphibious":
        return setup.kind == StageKind.BATTLE and "sea" not in kinds_of(setup.edition, army.units)
    return name != "fly_over" or setup.edition.switches.aa_fires_at_flights
