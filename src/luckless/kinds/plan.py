"""The five questions for the planner."""

from functools import partial
from typing import TYPE_CHECKING, Any

from luckless.errors import BadInput
from luckless.files.merging import SIDES, Spec
from luckless.files.scenarios.sides import army_of
from luckless.files.values import HERE, path_in
from luckless.kinds.battle import idle_parts
from luckless.kinds.kind import Origin, ScenarioKind
from luckless.progress import Watch
from luckless.report.commands import Replay, replay_of
from luckless.report.json.fight import Data
from luckless.report.page import Page
from luckless.rules.forces.army import Army
from luckless.rules.forces.owners import shares_of
from luckless.rules.forces.setup import Rules
from luckless.rules.protocol import ATTACKER, DEFENDER, ROLES
from luckless.scenario import Campaign, PlanKind, Question, Scenario

if TYPE_CHECKING:
    from luckless.plan.result import Plan


class PlanningKind(ScenarioKind[Question, "Plan"]):
    def build(self, spec: Spec, origin: Origin) -> Scenario:
        from luckless.files.scenarios.plans import question_of

        edition = spec.get("edition")
        lender = None if edition is origin.settings.get("edition") else origin.file
        flag = path_in(edition, origin.folder) if isinstance(edition, str) else lender
        question = question_of(spec, origin.folder)._replace(edition_flag=flag, settings=origin.settings)
        return self._scenario(spec, question, *(idle_parts(question.battle) if question.battle else ()))

    def resolve(self, scenario: Scenario, subject: Question, watch: Watch) -> "Plan":
        from luckless.plan.planner import answer

        return answer(subject, watch)

    def data(self, subject: Question, result: "Plan") -> Data:
        from luckless.report.json.plan import plan_data

        data = plan_data(result, (replay.command for replay in replays_of(result)))
        return data | {"edition": subject.rules.edition.name, "luck": subject.rules.luck}

    def page(self, scenario: Scenario, result: "Plan", explain: bool, details: bool) -> Page:
        from luckless.plan.remarks import remark_on_plan
        from luckless.remarks import better_by_ignoring
        from luckless.report.pages.plans.page import plan_page
        from luckless.report.pages.tactics import ignoring_page

        ignoring = (better_by_ignoring(Campaign((operation,))) for operation in result.operations)
        page = plan_page(scenario, result, remark_on_plan(result), replays_of(result), explain)
        if (better := next(filter(None, ignoring), None)) and len(result.question.against) > 1:
            defenders = scenario.edition.spell(better.setup.armies[DEFENDER].units, short=True)
            return page + ignoring_page(better, f"For the landing against {defenders}, the")
        return page + ignoring_page(better)

    def in_brief(self, result: "Plan", data: Data) -> str:
        from luckless.report.render.rows import plan_in_brief

        return plan_in_brief(data)


def replays_of(plan: "Plan") -> list[Replay]:
    """Return the command for each battle of a plan. Each army in it is first read back, as the command would be."""
    reads_back = partial(_reads_back, plan.question.rules)
    return [replay_of(plan.question, pick, reads_back) for pick in plan.sent]


def _reads_back(rules: Rules, key: str, typed: Any, army: Army) -> bool:
    from luckless.files.scenarios.ranges import axes_of

    try:
        read = army_of(rules.edition, typed, ROLES[SIDES.index(key) % 2 if key in SIDES else ATTACKER], HERE)
        return _what_fights(read) == _what_fights(army) and (rules.luck == "none" or not axes_of({key: typed}))
    except BadInput:
        return False


def _what_fights(army: Army) -> object:
    """Return all of an army that a battle depends on. An owner's own transports carry its cargo unless others do."""
    shares = [s._replace(carrier=s.carrier if s.cargo and s.carrier != s.power else None) for s in shares_of(army)]
    return shares, army.keys_set()


KINDS = tuple(PlanningKind(f"plan_{question}") for question in PlanKind)
