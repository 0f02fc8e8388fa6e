"""The battles of a plan, and the commands that give them."""

from typing import TYPE_CHECKING

from luckless.plan.planner import Luckless, NoPlan, Plan
from luckless.plan.questions.split import SplitPlan
from luckless.play.fight import Fight
from luckless.report.commands import battle_command
from luckless.scenario import Question

if TYPE_CHECKING:
    from luckless.plan.with_luck.plans import Outlook


def battles_in(plan: Plan) -> "list[Fight] | list[Outlook]":
    """None if no plan was found."""
    if isinstance(plan, NoPlan):
        return []
    if isinstance(plan, SplitPlan):
        return [share.fight for share in plan.shares if share.fight]
    if isinstance(plan, Luckless):
        return [plan.fight]
    from luckless.plan.with_luck.plans import LuckySplit

    return [found for _, found in plan.shares if found] if isinstance(plan, LuckySplit) else [plan.best]


def command_for(question: Question, battle: "Fight | Outlook") -> str:
    """A line that is not simply best play's is spelt out."""
    is_its_own = isinstance(battle, Fight) and battle.departures is not None and (question.hold or not battle.proven)
    answers = battle.answers if isinstance(battle, Fight) and is_its_own else ()
    return battle_command(battle.opening, question.edition_flag, question.settings, answers)
