"""The last battle once more, with other orders or sides, and the battle that its survivors fight."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from luckless.cli.table.form import Form
from luckless.cli.table.keys import Key, Step
from luckless.cli.table.menu.attack import AttackForm, Draft, spec_of
from luckless.cli.table.menu.last_fight import LastFight
from luckless.cli.table.menu.new_fights import NewFights
from luckless.cli.table.menu.table import Leaders, Table
from luckless.cli.table.prompter import Choosing, Typing
from luckless.files.merging import Spec, picked
from luckless.files.scenarios.sides import army_of
from luckless.files.values import HERE, reader_of_whole, whole_between
from luckless.report.page import Line
from luckless.report.pages.choices import Offer
from luckless.report.powers import side_label
from luckless.report.words import capital
from luckless.rules.aftermath import Aftermath
from luckless.rules.counts import added, without
from luckless.rules.forces.army import MOST_IPC, Army, sided_keys
from luckless.rules.forces.owners import renamed, spelt
from luckless.rules.forces.setup import StageKind
from luckless.rules.forces.who_fights import kinds_of, on_the_other_side
from luckless.rules.operation.invasion import landing_after, may_ignore, may_land, set_up_invasion
from luckless.rules.operation.operation import Armies, Operation, by_role
from luckless.rules.protocol import ATTACKER, DEFENDER, ROLES

_FIRST_ORDERS = "break_off_after", "order_of_loss", "keep_land"  # the attacker's most used


def _has_troops_to_land(result: Aftermath) -> bool:
    return bool(result.setup.at_sea and result.army(ATTACKER).cargo and may_land(result))


class Changes:
    def __init__(self, table: Table, last: LastFight, new: NewFights) -> None:
        self.table, self.last, self.new, self.prompter = table, last, new, table.prompter

    def steps(self) -> Iterator[Step]:
        last = self.last
        setup = last.fought and last.current.operation.last
        if not setup or setup.kind == StageKind.RAID or not setup.edition.plays_like(self.table.edition):
            return
        if _has_troops_to_land(last.current.fight.result):
            yield Step(Key.FOLLOW_UP, self._land_or_fight_on, "Land the troops")
        if last.is_open_to_change and not setup.is_a_flight:
            is_next = setup.luck == "none"  # or else the dice have fallen, and a change means rolling again
            yield Step(Key.EDIT, self.new.edit, is_next=is_next)
            yield Step(Key.ORDERS, self._orders, is_next=is_next)
            yield Step(Key.SWITCH, self._swap, is_next=False)
            by_hand = partial(last.resolve, last.current.spec, last.current.powers, by_hand=True)
            yield Step(Key.BY_HAND, by_hand, is_next=is_next)
        yield Step(Key.FOLLOW_UP, self._survivors, "Fight on with survivors", False)

    def _with_armies(self, armies: Armies, powers: Leaders | None = None, is_elsewhere: bool = False) -> None:
        kept = picked(self.last.current.spec, *([] if powers else ["name"]), *([] if is_elsewhere else ["at"]))
        self.last.resolve(kept | spec_of(self.table.edition, armies), powers or self.last.current.powers)

    def _orders(self) -> None:
        operation = self.last.current.operation
        setup, before = operation.last, [operation.armies[key] for key in ROLES]
        orders = [
            (role, name, key, getattr(before[role].orders, name))
            for role, name, key in sided_keys()
            if key.menu and (key.matters_to(setup.lineups[role].units) or name in before[role].keys_set())
            if _is_open_to_change(operation, before[role], name)
        ]
        orders.sort(key=lambda order: (*_rank(order[0], order[1], before[order[0]]), order[0]))
        sides = [side_label(self.last.current.fight.result.setup, role).text for role in (ATTACKER, DEFENDER)]
        labels = (f"{sides[role]}: {key.menu}: {_shown(now)}" for role, _, key, now in orders)
        offers, pages = [Offer(str(i), label) for i, label in enumerate(labels)], self.last.pages_to_ask_under
        asked = Choosing("Change which order?", offers, first=len(_FIRST_ORDERS))
        role, name, key, now = orders[int(self.prompter.answer(asked, *pages))]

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
            hint = f"{'A number' if key.is_a_number else 'Such as ftr, inf'}. Empty: no such order"
            self._with_armies(read(self.prompter.answer(Typing(capital(key.menu), read, hint=hint), *pages)))

    def _swap(self) -> None:
        current = self.last.current
        setup = current.operation.last
        setup = current.fight.result.setup if setup.kind == StageKind.LANDING else setup
        before = setup.armies[::-1]
        after = [on_the_other_side(setup.edition, army, role, setup.at_sea) for role, army in enumerate(before)]
        self._with_armies(by_role(after), current.powers[::-1], is_elsewhere=True)
        if idle := without(added(*(army.units for army in before)), added(*(army.units for army in after))):
            self.prompter.tell(f"Left out, since they cannot fight on the other side: {setup.edition.spell(idle)}.")

    def _land_or_fight_on(self) -> None:
        if self.prompter.yes("Do the troops land?", *self.last.pages_to_ask_under):
            self.table.fill_in("The troops land", self._land)
        else:
            self._survivors()

    def _survivors(self) -> None:
        current = self.last.current
        self.last.close()
        result, powers = current.fight.result, current.powers
        attacker, defender, edition = result.army(ATTACKER), result.holders(), result.setup.edition
        flown = added(result.flown_home(ATTACKER), result.flown_home(DEFENDER))
        news = [f"Flown to land, for want of a deck: {edition.spell(flown)}."] if flown else []
        if withdrawn := without(result.army(DEFENDER).units, result.army(DEFENDER, with_away=False).units):
            news.append(f"The defender withdrew {edition.spell(withdrawn)}, which stay away.")
        if result.setup.at_sea and not (attacker.units or defender.units):
            self.prompter.tell(" ".join([*news, "Nothing is left in the sea zone."]))
            return
        typed = {"Where": current.scenario.site.place.name if current.scenario.site else ""}
        armies = {"attacker": attacker, "defender": defender}
        if not attacker.units:
            title, powers, armies = (
                "No attacker is left. Who attacks the survivors?",
                ("", powers[DEFENDER]),
                {"defender": defender},
            )
        elif result.taken or not defender.units:
            title, powers, armies = (
                "No defender is left. Whom do the survivors attack?",
                (powers[ATTACKER], ""),
                {"attacker": attacker},
            )
            typed = {}
        else:
            title = "The survivors fight on"
        self.new.attack_from([Line(title, "bold"), *map(Line, news)], Draft.with_armies(edition, armies, powers, typed))

    def _land(self, form: Form) -> None:
        """Fight the sea battle again as part of an invasion, with the same dice and choices at sea."""
        current, table = self.last.current, self.table
        (fleet, enemy_fleet), (attacker, enemy) = current.fight.operation.last.armies, current.powers
        if enemy:  # the shore may be another power's
            enemy_fleet = renamed(enemy_fleet, {"": enemy})
        shore = AttackForm(table, form)
        shore.ask_for_the_defence(on_land=True)
        invasion = {"fleet": fleet, "enemy_fleet": enemy_fleet, "defender": shore.sides["defender"]}

        def check(army: Army) -> None:
            table.check_owners(army)
            set_up_invasion(table.rules, **invasion | {"attacker": army})

        armies = table.armies(form)
        ask = partial(armies.ask, "attacker", check, "Overland", hint="Who walks or flies in", if_empty="none")
        invasion["attacker"] = shore.sides.get("attacker") or armies.read(ask())
        played: Spec = {}
        if self.last.is_recorded:  # the sea battle must not be booked again
            invasion = {**by_role(landing_after(invasion, current.fight.result).armies)}
        else:
            rolls = current.tape.as_keys()
            rolls = rolls if "hits" in rolls else {"dice": rolls["dice"][: current.tape.position]}
            played = {"answers": current.fight.answers} | {key: some for key, some in rolls.items() if some}
        spec = shore.spec | spec_of(table.edition, invasion) | played
        self.last.resolve(spec, (attacker, ""), by_hand=current.guide is not None, form=form)


def _rank(role: int, name: str, army: Army) -> tuple[bool, int]:
    """Put the orders that are given first, and then the most used."""
    is_usual = role == ATTACKER and name in _FIRST_ORDERS
    return name not in army.keys_set(), _FIRST_ORDERS.index(name) if is_usual else len(_FIRST_ORDERS)


def _shown(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "never" if value is None else ", ".join(value) or "cheapest" if isinstance(value, tuple) else str(value)


def _is_open_to_change(operation: Operation, army: Army, name: str) -> bool:
    """Ships make a landing whatever the order says, and not all guns fire at flights."""
    setup = operation.last
    if name == "ignore_subs":
        return may_ignore(operation)
    if name == "amphibious":
        return setup.kind == StageKind.BATTLE and "sea" not in kinds_of(setup.edition, army.units)
    return name != "fly_over" or setup.edition.switches.aa_fires_at_flights
