"""Plans as data. The order of the fields differs with luck, and is part of what scripts may rely on."""

from collections.abc import Iterable
from itertools import zip_longest

from luckless.plan.result import Check, Pick, Plan
from luckless.play.fight import Fight
from luckless.report.json.fight import Data, battle_data, head, orders_of_loss
from luckless.rules.protocol import ROLES
from luckless.scenario import Campaign, PlanKind


def plan_data(plan: Plan, commands: Iterable[str | None] = ()) -> Data:
    """Return a plan's fields. There are `commands` for the battles that it sends a force to, if any are known."""
    kind = plan.question.kind
    describe = _DESCRIBE[kind] if plan.picks or kind == PlanKind.SPLIT else _no_plan
    data = {"found": bool(plan.sent), "proven": plan.proven} | describe(plan)
    fought = (battle for battle in data.get("battles", [data]) if battle["result"])
    for battle, command in zip(fought, commands, strict=False):
        battle["command"] = command
    return data


def _force(pick: Pick | None) -> Data:
    return {"force": pick.force, "cost": pick.cost} if pick else {"force": None, "cost": None}


def _battle(plan: Plan, pick: Pick | None) -> Data:
    if not pick:
        data: Data = {"chance": None} if plan.has_luck else {}
        return data | {"result": None, "orders_of_loss": None, "command": None}
    if isinstance(battle := pick.battle, Fight):
        data = {"result": head("battle") | battle_data(battle)}
    else:
        from luckless.report.json.odds import odds_data

        odds = odds_data(Campaign((battle.operation,)), [battle.odds])
        data = {"chance": battle.chance, "result": head("odds") | odds}
    data |= {"orders_of_loss": orders_of_loss(pick.setup), "command": None}
    return data | {"net": plan.net if plan.strafe else pick.net} if pick.has_a_net else data


def _checked_battle(plan: Plan, pick: Pick | None) -> Data:
    """Only luckless plans are checked against best play."""
    data, check = _battle(plan, pick), pick.check if pick else Check()
    data |= {} if plan.has_luck else {"sure": check.sure}
    if check.sure is False:
        data |= {"beaten_by": check.reply and list(check.reply.answers), "sure_force": check.instead}
        data |= {"sure_cost": None if check.instead is None else check.cost, "sure_proven": check.is_cheapest}
    return data


def _no_plan(plan: Plan) -> Data:
    data = _force(None)
    if plan.purchase:
        data |= {"add": plan.purchase.force, "add_cost": plan.purchase.cost}
    if plan.quotes:
        data["chances"] = [quote._asdict() for quote in plan.quotes]
    if plan.question.kind in (PlanKind.ATTACK, PlanKind.DEFENCE) and not plan.has_luck:
        data["sure"] = None
    return data | _battle(plan, None)


def _attack(plan: Plan) -> Data:
    force, battle, home = _force(plan.best), _checked_battle(plan, plan.best), {"home": dict(plan.home)}
    if plan.has_luck:
        return force | battle | home | {"chances": [quote._asdict() for quote in plan.quotes]}
    return force | home | {"alternatives": [other._asdict() for other in plan.alternatives]} | battle


def _defence(plan: Plan) -> Data:
    return _force(plan.best) | _checked_battle(plan, plan.best)


def _split(plan: Plan) -> Data:
    unfought = dict.fromkeys(("result", "orders_of_loss", "command"))  # if it was stopped before it had any answer
    battles = [
        {"against": dict(defender.units)} | _force(pick) | (_checked_battle(plan, pick) if plan.picks else unfought)
        for defender, pick in zip_longest(plan.question.against, plan.picks)
    ]
    data: Data = {"taken": len(plan.sent), "cost": plan.cost}
    for battle, stake in zip(battles, plan.question.stakes, strict=False):
        battle |= {"name": stake.name} if stake.name else {}
    if plan.question.aims_at_the_trade:
        return _move(plan, data, battles)
    data |= {"net": plan.net} if any(pick.has_a_net for pick in plan.sent) else {}
    if plan.has_luck and plan.picks:
        return data | {"home": dict(plan.home), "chance": plan.chance, "ipc_lost": plan.loss, "battles": battles}
    data |= {"ipc_lost": plan.loss, "home": dict(plan.home), "battles": battles}
    return data | {"sure": plan.sure} if plan.picks else data


def _move(plan: Plan, data: Data, battles: list[Data]) -> Data:
    """A target that is left alone has an empty force. To attack nothing at all is an answer too."""
    for battle in (battle for battle in battles if plan.picks and not battle["result"]):
        battle |= {"force": {}, "cost": 0, "net": 0}
    for battle in battles:
        battle.pop("sure", None)
    data |= {"found": bool(plan.picks), "net": plan.net, "ipc_lost": plan.loss}
    return data | {"home": dict(plan.home), "battles": battles}


def _strafe(plan: Plan) -> Data:
    force, battle, home, strafe = _force(plan.best), _battle(plan, plan.best), {"home": dict(plan.home)}, plan.strafe
    if not strafe:
        return force | battle | home | {"trade": plan.best.trade}
    data = {"break_off_after": strafe.rounds, "trade": strafe.trade, "defender_concedes": strafe.concedes}
    return force | home | data | {"trade_if_held": strafe.if_held, "trade_if_conceded": strafe.if_conceded} | battle


def _losses(plan: Plan) -> Data:
    assert plan.by_default
    if isinstance(battle := plan.by_default.battle, Fight):
        default: Data = {"outcome": battle.result.outcome.value, "captured": battle.result.captured}
    else:
        default = {"chance": battle.chance}
    data = {"side": ROLES[plan.question.role], "order_of_loss": [*plan.order.names], "keep_land": plan.order.keep_land}
    return data | {"gain": plan.gain, "default": default | {"trade": plan.by_default.trade}} | _battle(plan, plan.best)


_DESCRIBE = {
    PlanKind.ATTACK: _attack,
    PlanKind.DEFENCE: _defence,
    PlanKind.SPLIT: _split,
    PlanKind.STRAFE: _strafe,
    PlanKind.LOSSES: _losses,
}
