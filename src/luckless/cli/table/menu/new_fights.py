"""Starting an attack, a raid or a flight, and asking for a battle's odds."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import takewhile

from luckless.cli.table.form import Form
from luckless.cli.table.keys import Key, Step
from luckless.cli.table.menu.attack import BLANK, AttackForm, Draft
from luckless.cli.table.menu.last_fight import LastFight
from luckless.cli.table.menu.places import ask_place
from luckless.cli.table.menu.table import Table, View
from luckless.cli.table.menu.turn import buy_if_that_comes_first
from luckless.errors import BadInput
from luckless.files.merging import Spec
from luckless.files.values import count_or_army, whole_between
from luckless.game.names import power_title
from luckless.pipeline.resolving import resolve_scenario
from luckless.report.page import Page
from luckless.report.words import capital
from luckless.rules.forces.army import MOST_IPC, MOST_UNITS, Army
from luckless.rules.forces.setup import StageKind
from luckless.rules.forces.who_fights import kinds_of
from luckless.rules.orders import MOST_FLOWN_OVER


class NewFights:
    def __init__(self, table: Table, last: LastFight) -> None:
        self.table, self.last, self.prompter = table, last, table.prompter

    def steps(self, is_time: bool) -> Iterator[Step]:
        """Yield the ways to start a fight. It `is_time` for one if nothing else in the turn comes first."""
        ways: dict[Key, Callable[[Form], None]] = {Key.ATTACK: self._attack}
        ways |= {Key.RAID: self._raid} if any(unit.raids for unit in self.table.edition.units.values()) else {}
        ways |= {Key.FLIGHT: self._flight} if self.table.edition.switches.aa_fires_at_flights else {}
        for key, questions in ways.items():
            is_next = is_time and key is not Key.FLIGHT and (key is Key.ATTACK or not self.last.is_open_to_change)
            yield Step(key, self.last.then(self._begin, key, questions), is_next=is_next)

    def _title(self, key: Key) -> str:
        deed = {Key.ATTACK: "attacks", Key.RAID: "raids", Key.FLIGHT: "flies over AA"}[key]
        return f"{power_title(self.table.mover)} {deed}" if self.table.mover else key.label

    def _begin(self, key: Key, questions: Callable[[Form], None]) -> None:
        buy_if_that_comes_first(self.table)
        self.table.fill_in(self._title(key), questions)

    def _attack(self, form: Form, draft: Draft = BLANK) -> None:
        attack = AttackForm(self.table, form, draft)
        self.last.resolve(attack.ask(), attack.powers(), form=form)

    def edit(self) -> None:
        fought = self.last.current
        self.attack_from(self._title(Key.ATTACK), Draft.of(fought.scenario, fought.powers))

    def attack_from(self, title: str | Page, draft: Draft) -> None:
        """Open the attack's form at the attacker, or at the first field before it that the draft lacks."""
        form = Form(self.prompter, title, draft.typed)
        earlier = ("Where", "Defender") if self.table.has_a_board else ("Defender",)
        form.settled = {label: draft.typed[label] for label in takewhile(draft.typed.__contains__, earlier)}
        form.fill_in(partial(self._attack, draft=draft))

    def _raid(self, form: Form, flown_over: int = 0) -> None:
        table = self.table
        place = ask_place(table, form, on_land=True)
        edition, armies = table.edition, table.armies(form)
        spec: Spec = {"at": place.name} if place else {}
        if edition.facilities:
            labels = {name: capital(name.replace("_", " ")) for name in edition.facilities}
            most = table.game.territories().most_damage(place) if place else 0
            usual = next((name for name, it in edition.facilities.items() if it.most_damage == most), None)
            spec["facility"] = form.pick("Target", "What is raided?", labels, usual)
        spec |= {"bombers": armies.ask_raiders(spec.get("facility")), "fly_over": flown_over}
        if edition.switches.air_battle != "none":
            hint = "Fighters that intercept: how many, or an army. Empty: none"
            spec["interceptors"] = form.text("Met by", lambda text: count_or_army(text or "0"), hint=hint)
            spec["escorts"] = (spec["interceptors"] and form.count("Escorts", MOST_UNITS, "How many. Empty: none")) or 0
        holding = place and table.game.territories().at(place)
        seen = kinds_of(edition, holding.units.units) if holding and holding.units else {"gun"}
        if not edition.switches.aa_casualty:  # or else the target has guns of its own
            spec["aa"] = form.yes("AA", "Does an AA gun stand there now?", "gun" in seen)
        if not place and edition.switches.raid_cap != "none":
            value = form.count("Income", MOST_IPC, "The territory's, which limits the damage. Empty: no limit")
            spec |= {} if value is None else {"territory_value": value}
        self.last.resolve(spec, form=form)

    def _flight(self, form: Form) -> None:
        edition, armies = self.table.edition, self.table.armies(form)

        def check(army: Army) -> None:
            self.table.checking("attacker", Army())(army)
            if "air" not in kinds_of(edition, army.units):
                raise BadInput("only aircraft fly over guns. Add some, as in '2 ftr'.")

        guns = form.text("Guns", whole_between(1, MOST_FLOWN_OVER), "1", hint="How many fire on the way")
        goals = {"battle": "A battle", "raid": "A raid", "home": "Home: nothing more"}
        goal = form.pick("Flying to", "What are they flying to?", goals)
        if goal == "battle":
            self._attack(form, Draft(orders={"attacker": {"fly_over": guns}}))
        elif goal == "raid":
            self._raid(form, flown_over=guns)
        else:
            text = armies.ask("attacker", check, "Aircraft", hint="Such as 2 ftr")
            self.last.resolve({"attacker": {"units": text, "fly_over": guns}}, form=form)

    def odds(self) -> None:
        """Show the odds of the fight on the screen, or else of one that is asked for."""
        fought = self.last.fought
        if fought and not self.last.is_recorded:
            self._show_odds("raid_odds" if fought.operation.last.kind == StageKind.RAID else "odds", fought.spec)
        else:
            self.table.fill_in(
                "Odds", lambda form: self._show_odds("odds", AttackForm(self.table, form, enter="Odds").ask())
            )

    def _show_odds(self, kind: str, spec: Spec) -> None:
        scenario = self.table.request(kind, spec).scenario(quietly=True)
        with self.prompter.working("Solving") as watch:
            solved = resolve_scenario(scenario, watch)
        is_fought = self.last.fought and not self.last.is_recorded
        steps = [] if is_fought else [Step(Key.ENTER, self.last.then(self.last.fight_as_planned, spec), "Fight it")]
        self.table.view = View([solved.page(details=True)], steps)
