"""Plans under dice and Low Luck, as data."""

from luckless.plan.with_luck import plans
from luckless.plan.with_luck.plans import LuckyPlan, Outlook
from luckless.report.json.fight import Data, head
from luckless.report.json.odds import odds_data
from luckless.report.json.planned import fought
from luckless.rules.protocol import ATTACKER, ROLES
from luckless.scenario import Campaign, Question


def lucky_data(question: Question, plan: LuckyPlan) -> Data:
    def of(found: Outlook) -> Data:
        result = head("odds") | odds_data(Campaign((found.opening,)), [found.odds])
        return {"chance": found.chance} | fought(question, found.odds.setup, found, result)

    def sending(found: Outlook | None) -> Data:
        nothing = dict.fromkeys(("force", "cost", "chance", "result", "orders_of_loss", "command"))
        return {"force": found.force, "cost": found.cost} | of(found) if found else nothing

    match plan:
        case plans.LuckyAttack():
            return sending(plan.best) | {"home": plan.home, "chances": [price._asdict() for price in plan.prices]}
        case plans.LuckyDefence():
            return sending(plan.best)
        case plans.LuckySplit():
            sent = [found for _, found in plan.shares if found]
            data = {
                "taken": len(sent),
                "cost": sum(found.cost for found in sent),
                "home": plan.home,
                "chance": plan.chance,
            }
            data["ipc_lost"] = sum(found.odds.ipc_lost(ATTACKER) for found in sent)
            return data | {"battles": [{"against": dict(army.units)} | sending(found) for army, found in plan.shares]}
        case plans.LuckyStrafe():
            return sending(plan.best) | {"home": plan.home, "trade": plan.best.odds.first.mean_trade}
        case plans.LuckyLosses():
            best, default = plan.best.odds.first, plan.default.odds.first
            gain = (best.mean_trade - default.mean_trade) * (1 if plan.role == ATTACKER else -1)
            data = {
                "side": ROLES[plan.role],
                "order_of_loss": list(plan.order),
                "keep_land": plan.keep_land,
                "gain": gain,
            }
            return data | {"default": {"chance": plan.default.chance, "trade": default.mean_trade}} | of(plan.best)
