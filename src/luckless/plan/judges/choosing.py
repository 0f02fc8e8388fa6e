"""Which judge a question needs."""

from luckless.plan.judges.judge import Judge
from luckless.plan.judges.orders import OrdersJudge
from luckless.plan.judges.sure import SureJudge
from luckless.play.tactics.best_play import Effort
from luckless.rules.forces.army import Army
from luckless.scenario import Question


def judge_for(question: Question, role: int, effort: Effort, *sides: Army) -> Judge:
    """Return a judge for the side in `role`. It is the sure one if both `sides` are given, and are on best play."""
    if question.then:
        from luckless.plan.judges.waves import WavesJudge

        return WavesJudge(effort, question.then, question.rules.luck != "none")
    if question.rules.luck != "none":
        from luckless.plan.judges.luck import LuckJudge

        return LuckJudge(role, effort, question.hold)
    if sides and all(side.orders.best_play for side in sides):
        return SureJudge(role, effort, question.hold, any(side.has_yet_to_scramble for side in sides))
    return OrdersJudge(role, effort, question.hold)
