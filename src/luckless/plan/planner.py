"""From a question to its plan, and the one place where a search is stopped."""

from luckless.plan.questions.attack import AttackSearch
from luckless.plan.questions.defence import DefenceSearch
from luckless.plan.questions.losses import LossesSearch
from luckless.plan.questions.move import MoveSearch
from luckless.plan.questions.search import Search
from luckless.plan.questions.split import SplitSearch
from luckless.plan.questions.strafe import StrafeSearch
from luckless.plan.result import Plan
from luckless.progress import UNWATCHED, GaveUp, Watch
from luckless.scenario import PlanKind, Question

_SEARCHES: dict[PlanKind, type[Search]] = {
    PlanKind.ATTACK: AttackSearch,
    PlanKind.DEFENCE: DefenceSearch,
    PlanKind.SPLIT: SplitSearch,
    PlanKind.STRAFE: StrafeSearch,
    PlanKind.LOSSES: LossesSearch,
}


class Interrupted(KeyboardInterrupt):
    """Ctrl-C on its way up, with the best plan so far."""

    def __init__(self, plan: Plan) -> None:
        super().__init__()
        self.plan = plan


def answer(question: Question, watch: Watch = UNWATCHED) -> Plan:
    """Return the best plan. A search that gives up returns its best so far, and Ctrl-C raises `Interrupted` with it."""
    search = (MoveSearch if question.is_a_move else _SEARCHES[question.kind])(question, watch)
    try:
        search.run()
    except GaveUp:
        pass
    except KeyboardInterrupt:
        raise Interrupted(search.result()) from None
    return search.result()
