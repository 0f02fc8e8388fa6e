"""The five questions for the planner."""

from typing import TYPE_CHECKING

from luckless.files.merging import Spec
from luckless.files.values import path_in
from luckless.kinds.battle import onlookers
from luckless.kinds.kind import Origin, ScenarioKind
from luckless.progress import Watch
from luckless.report.json.fight import Data
from luckless.report.page import Page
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
        return self._scenario(spec, question, *(onlookers(question.battle) if question.battle else ()))

    def resolve(self, scenario: Scenario, subject: Question, watch: Watch) -> "Plan":
        from luckless.plan.planner import answer

        return answer(subject, watch)

    def data(self, subject: Question, result: "Plan") -> Data:
        from luckless.report.json.plan import plan_data

        return plan_data(result) | {"edition": subject.rules.edition.name, "luck": subject.rules.luck}

    def page(self, scenario: Scenario, result: "Plan", explain: bool, details: bool) -> Page:
        from luckless.remarks import better_by_ignoring, remark_on
        from luckless.report.pages.plan import plan_page
        from luckless.report.pages.tactics import ignoring_page

        remarks = [remark_on(done)._replace(ignoring=None) for done in result.fights]
        ignoring = (better_by_ignoring(Campaign((operation,))) for operation in result.operations)
        return plan_page(scenario, result, remarks, explain) + ignoring_page(next(filter(None, ignoring), None))

    def in_brief(self, result: "Plan", data: Data) -> str:
        from luckless.report.render.rows import plan_in_brief

        return plan_in_brief(data)


KINDS = tuple(PlanningKind(f"plan_{question}") for question in PlanKind)
