"""Plans as data."""

from collections.abc import Callable

from luckless.plan.attack import AttackPlan, NoAttack
from luckless.plan.defence import DefencePlan, NoDefence
from luckless.plan.losses import LossesPlan
from luckless.plan.split import SplitPlan
from luckless.plan.strafe import NoStrafe, StrafePlan
from luckless.play.fight import Fight
from luckless.report.json.fight import Data, battle_data, head, orders_of_loss
from luckless.rules.protocol import ROLES

Plan = AttackPlan | NoAttack | DefencePlan | NoDefence | SplitPlan | StrafePlan | NoStrafe | LossesPlan


def fights_in(plan: Plan) -> list[Fight]:
    """None if no plan was found."""
    if isinstance(plan, SplitPlan):
        return [share.fight for share in plan.shares if share.fight]
    return [] if isinstance(plan, NoAttack | NoDefence | NoStrafe) else [plan.fight]


def plan_data(plan: Plan, command: Callable[[Fight], str]) -> Data:
    """`command` gives the command that reproduces a fight."""

    def fought(fight: Fight | None) -> Data:
        return {
            "result": fight and head("battle") | battle_data(fight),
            "orders_of_loss": fight and orders_of_loss(fight.result.setup),
            "command": fight and command(fight),
        }

    kind, fields = _fields(plan)
    if isinstance(plan, SplitPlan):
        fields["battles"] = [
            {"against": dict(defender.units), "force": choice and choice.force, "cost": choice and choice.cost}
            | fought(fight)
            for defender, choice, fight in plan.shares
        ]
    else:
        fields |= fought(next(iter(fights_in(plan)), None))
    return head(f"plan_{kind}") | {"found": bool(fights_in(plan)), "proven": getattr(plan, "proven", True)} | fields


def _fields(plan: Plan) -> tuple[str, Data]:
    nothing = {"force": None, "cost": None}
    match plan:
        case AttackPlan():
            others = [{"force": other.force, "cost": other.cost, "ipc_lost": other.loss} for other in plan.alternatives]
            force, cost, _ = plan.best
            return "attack", {"force": force, "cost": cost, "home": plan.home, "alternatives": others}
        case NoAttack():
            return "attack", nothing | {"add": plan.add, "add_cost": plan.cost if plan.add else None}
        case DefencePlan():
            return "defence", {"force": plan.force, "cost": plan.cost}
        case NoDefence() | NoStrafe():
            return "defence" if isinstance(plan, NoDefence) else "strafe", nothing
        case SplitPlan():
            return "split", {"taken": len(fights_in(plan)), "cost": plan.cost, "ipc_lost": plan.loss, "home": plan.home}
        case StrafePlan():
            fields = {"force": plan.force, "cost": plan.cost, "home": plan.home, "break_off_after": plan.rounds}
            fields |= {"trade": plan.trade, "defender_concedes": plan.concedes}
            return "strafe", fields | {"trade_if_held": plan.if_held, "trade_if_conceded": plan.if_conceded}
        case LossesPlan():
            default = {"outcome": plan.default.outcome, "captured": plan.default.captured, "trade": plan.default.trade}
            best = {"side": ROLES[plan.role], "order_of_loss": list(plan.order), "keep_land": plan.keep_land}
            return "losses", best | {"gain": plan.gain, "default": default}
