"""Plans as data."""

from luckless.plan.judges.sure import Check
from luckless.plan.planner import Luckless, NoPlan, Plan
from luckless.plan.questions.attack import AttackPlan
from luckless.plan.questions.defence import DefencePlan
from luckless.plan.questions.losses import LossesPlan
from luckless.plan.questions.shortfall import NoAttack
from luckless.plan.questions.split import SplitPlan
from luckless.plan.questions.strafe import StrafePlan
from luckless.play.fight import Fight
from luckless.report.json.fight import Data, battle_data, head
from luckless.report.json.planned import fought
from luckless.report.planned import battles_in
from luckless.rules.protocol import ROLES
from luckless.scenario import Question

_NOTHING = {"force": None, "cost": None}
_NOT_FOUGHT = {"result": None, "orders_of_loss": None, "command": None}


def plan_data(question: Question, plan: Plan) -> Data:
    data = {"found": bool(battles_in(plan)), "proven": getattr(plan, "proven", True)}
    if isinstance(plan, NoPlan):
        return data | _no_plan(question, plan)
    if isinstance(plan, Luckless):
        return data | _luckless(question, plan)
    from luckless.report.json.lucky_plan import lucky_data

    return data | lucky_data(question, plan)


def _no_plan(question: Question, plan: NoPlan) -> Data:
    if question.kind == "split":
        home = dict(question.pool.units) if question.pool else {}
        battles = [{"against": dict(army.units)} | _NOTHING | _NOT_FOUGHT for army in question.against]
        return {"taken": 0, "cost": 0, "ipc_lost": 0, "home": home, "battles": battles}
    data: Data = {**_NOTHING}
    if isinstance(plan, NoAttack):
        data |= {"add": plan.add, "add_cost": plan.cost if plan.add else None}
        data |= {"chances": [price._asdict() for price in plan.prices]} if plan.prices else {}
    if question.kind in ("attack", "defence") and question.rules.luck == "none":
        data["sure"] = None
    return data | ({} if question.rules.luck == "none" else {"chance": None}) | _NOT_FOUGHT


def _checked(check: Check) -> Data:
    data: Data = {"sure": check.sure}
    if check.sure is False:
        data |= {"beaten_by": check.reply and list(check.reply.answers), "sure_force": check.instead}
        data |= {"sure_cost": None if check.instead is None else check.cost, "sure_proven": check.is_cheapest}
    return data


def _luckless(question: Question, plan: Luckless) -> Data:
    def of(fight: Fight | None) -> Data:
        return (
            fought(question, fight.result.setup, fight, head("battle") | battle_data(fight))
            if fight
            else {**_NOT_FOUGHT}
        )

    match plan:
        case AttackPlan():
            others = [{"force": other.force, "cost": other.cost, "ipc_lost": other.loss} for other in plan.alternatives]
            force, cost, _ = plan.best
            return (
                {"force": force, "cost": cost, "home": plan.home, "alternatives": others}
                | of(plan.fight)
                | _checked(plan.check)
            )
        case DefencePlan():
            return {"force": plan.force, "cost": plan.cost} | of(plan.fight) | _checked(plan.check)
        case SplitPlan():
            battles = [
                {"against": dict(defender.units), "force": choice and choice.force, "cost": choice and choice.cost}
                | of(fight)
                | _checked(check)
                for defender, choice, fight, check in plan.shares
            ]
            data = {"taken": len(battles_in(plan)), "cost": plan.cost, "ipc_lost": plan.loss, "home": plan.home}
            return data | {"battles": battles, "sure": plan.sure}
        case StrafePlan():
            fields = {"force": plan.force, "cost": plan.cost, "home": plan.home, "break_off_after": plan.rounds}
            fields |= {"trade": plan.trade, "defender_concedes": plan.concedes}
            return fields | {"trade_if_held": plan.if_held, "trade_if_conceded": plan.if_conceded} | of(plan.fight)
        case LossesPlan():
            default = {"outcome": plan.default.outcome, "captured": plan.default.captured, "trade": plan.default.trade}
            best = {"side": ROLES[plan.role], "order_of_loss": list(plan.order), "keep_land": plan.keep_land}
            return best | {"gain": plan.gain, "default": default} | of(plan.fight)
