"""The planner, from the menu."""

from collections.abc import Callable
from functools import partial
from itertools import zip_longest
from typing import Any

from luckless.cli.table.form import Form
from luckless.cli.table.keys import Key, Step
from luckless.cli.table.menu.attack import garrison_at, spec_of
from luckless.cli.table.menu.last_fight import LastFight
from luckless.cli.table.menu.places import ask_place
from luckless.cli.table.menu.table import Table, View
from luckless.files.merging import Spec
from luckless.files.scenarios.plans import USUAL_CHANCE
from luckless.files.values import per_cent, whole_between
from luckless.plan.planner import Interrupted, answer
from luckless.plan.questions.split import MOST_TARGETS
from luckless.plan.remarks import remark_on_plan
from luckless.plan.search.attacks import Attacks
from luckless.play.tactics.best_play import Effort
from luckless.report.pages.choices import Offer
from luckless.report.pages.plans.page import plan_page
from luckless.rules.forces.army import MOST_IPC, MOST_UNITS, Army
from luckless.rules.protocol import ATTACKER, DEFENDER, ROLES
from luckless.scenario import PlanKind, Question

_PLANS = [
    Offer("attack", "Attack", "the least that takes it"),
    Offer("defence", "Defence", "the least that holds it"),
    Offer("split", "Split", "share my units among several battles"),
    Offer("strafe", "Strafe", "hit, and break off"),
    Offer("losses", "Losses", "the best order of loss"),
]
_MAY_BE_SURE = 3  # the first so many hold against best play, and are shown first


def plan(table: Table, last: LastFight, form: Form) -> None:
    """Ask for a plan, show it, and leave its battles ready to be fought. A search that is stopped shows its best."""
    luck, offers = table.rules.luck, list(_PLANS)
    for key, label, _ in _PLANS[:_MAY_BE_SURE] if luck == "none" else ():
        offers.append(Offer(f"{key} by orders", f"{label}, hopeful", "if the enemy keeps to its standing orders"))
    chosen = form.pick("Plan", "Which plan?", offers, first=_MAY_BE_SURE)
    kind, is_sure = chosen.split()[0], luck == "none" and chosen in (it.key for it in _PLANS[:_MAY_BE_SURE])
    spec = _PlanForm(table, form).ask(kind) | {"luck": luck, "best_play": is_sure}
    scenario = table.request(f"plan_{kind}", spec).scenario(quietly=True)
    assert isinstance(scenario.subject, Question)
    try:
        with table.prompter.working("Searching") as watch:
            found = answer(scenario.subject, watch)
    except Interrupted as stop:
        found = stop.plan
    # The enemy's choices are for the real enemy to make.
    enemy, last.planned = ATTACKER if kind == "defence" else DEFENDER, []
    for sent, site in zip_longest(found.picks, scenario.sites):
        if sent:
            operation = sent.battle.operation
            theirs = {key: it.with_keys(concede=False, best_play=False) for key, it in operation.side(enemy).items()}
            place = {"at": site.place.name} if site else {}
            last.planned.append(spec_of(table.edition, {**operation.armies, **theirs}) | place)
    if kind == "defence" and table.ledger:  # that battle is not for the power whose turn it is
        last.planned = []
    page = partial(plan_page, scenario, found, remark_on_plan(found), ())
    table.view = View([page(), page(brief=True)], planned_steps(last, "Fight this plan"))


def planned_steps(last: LastFight, label: str = "The plan's next battle") -> list[Step]:
    return [Step(Key.ENTER, last.then(last.fight_as_planned, spec), label) for spec in last.planned[:1]]


class _PlanForm:
    def __init__(self, table: Table, form: Form) -> None:
        self.table, self.form, self.armies, self.rules = table, form, table.armies(form), table.rules

    def ask(self, kind: str) -> Spec:
        questions: dict[str, Callable[[], Spec]] = {
            "defence": self._defence,
            "losses": self._losses,
            "split": self._split,
        }
        return questions[kind]() if kind in questions else self._attack_or_strafe(kind)

    def _defender(self, key: str, number: str = "", **looks: Any) -> Spec:
        """Ask for a place and who defends it, and return both by their keys."""
        place = ask_place(self.table, self.form, label=f"Where{number}")
        offered, seen = garrison_at(self.table, place)
        text = self.armies.ask("defender", self.table.check_owners, f"Defender{number}", offered, aside=seen, **looks)
        return {key: text} | ({"at": place.name} if place else {})

    def _pool(self, *targets: str) -> str:
        def check(pool: Army) -> None:
            pool.check_is_plain()
            for enemy in (self.armies.read(text, "defender") for text in targets):
                Attacks(Question(PlanKind.ATTACK, self.rules, pool, against=(enemy,)), Effort())

        return self.armies.ask("attacker", check, "Could send", hint="All your units that can reach it")

    def _chance(self) -> Spec:
        if self.rules.luck == "none":
            return {}
        return {"chance": self.form.text("Chance", per_cent, str(USUAL_CHANCE), hint="The least, in per cent")}

    def _attack_or_strafe(self, kind: str) -> Spec:
        spec, form = self._defender("against"), self.form
        spec["from"] = self._pool(spec["against"])
        if kind == "strafe" and self.rules.luck == "none":
            hint = "What could strike back"
            counter = self.armies.ask("attacker", label="Counter", hint=hint, if_empty="none")
            return spec | ({"counter": counter} if self.armies.read(counter).units else {})
        if kind == "strafe":
            return spec
        spec["least"] = form.pick("Least", "Keep lowest:", {"cost": "Cost of the force", "loss": "Losses in IPC"})
        hold = form.count("To keep", MOST_UNITS, "Ground units that must be left there. Empty: any")
        return spec | {"hold": hold or 0} | self._chance()

    def _defence(self) -> Spec:
        spec = self._defender("have")
        spec["against"] = self.armies.ask("attacker", hint="All that could attack it")
        if (
            self.form.pick(
                "Add", "What may be added?", {"bought": "Anything that can be bought", "pool": "Only units that I name"}
            )
            == "pool"
        ):
            spec["from"] = self.armies.ask("defender", Army.check_is_plain, "Could add")
        if self.rules.luck == "none":
            return spec
        budget = self.form.count("Budget", MOST_IPC, "IPC to spend. Empty: the cheapest with a chance")
        return spec | (self._chance() if budget is None else {"budget": budget})

    def _losses(self) -> Spec:
        spec = self._defender("defender")
        enemy = self.armies.read(spec["defender"], "defender")
        spec["attacker"] = self.armies.ask("attacker", self.table.checking("attacker", enemy))
        return spec | {"side": self.form.pick("For", "For whom?", {role: role.title() for role in ROLES})}

    def _split(self) -> Spec:
        numbers = range(1, self.form.text("Targets", whole_between(1, MOST_TARGETS), "2", hint="How many") + 1)
        targets = [self._defender("against", f" {number}") for number in numbers]
        spec: Spec = {"against": [target["against"] for target in targets], "reach": []}
        spec |= {"at": [target.get("at", "") for target in targets]} if any("at" in it for it in targets) else {}
        spec["from"] = pool = self._pool(*spec["against"])
        if not self.form.yes("All reach", "Can every unit reach every target?"):
            for number in numbers:
                hint = f"What can reach target {number}"
                spec["reach"].append(
                    self.armies.ask("attacker", Army.check_is_plain, f"Reach {number}", pool, hint=hint)
                )
        return spec
