"""What a plan's page tells beside the plan, and what takes more fighting or solving to find."""

from typing import NamedTuple

from luckless.plan.result import Outlook, Plan
from luckless.play.fight import Fight, fight, with_its_net
from luckless.remarks import CasualtyRemarks, Remarks, remark_on, remark_on_casualties
from luckless.rules.aftermath import Outcome
from luckless.scenario import PlanKind


class PlanRemarks(NamedTuple):
    fights: list[Remarks]  # for each of the plan's `fights`
    casualties: dict[int, CasualtyRemarks]  # with luck, by the number of the target
    conceded: dict[int, float]  # the net of a luckless break-off, if a concession would lower it


def remark_on_plan(plan: Plan) -> PlanRemarks:
    remarks = PlanRemarks([remark_on(done)._replace(ignoring=None) for done in plan.fights], {}, {})
    for number, battle in ((number, pick.battle) for number, pick in enumerate(plan.picks) if pick):
        if isinstance(battle, Outlook) and plan.question.kind != PlanKind.LOSSES:
            remarks.casualties[number] = remark_on_casualties(battle.operation, battle.odds, 1 / len(plan.sent))
        elif (
            isinstance(battle, Fight) and plan.question.aims_at_the_trade and (net := _if_conceded(battle)) < battle.net
        ):
            remarks.conceded[number] = net
    return remarks


def _if_conceded(done: Fight) -> float:
    if done.result.outcome != Outcome.ATTACKER_BROKE_OFF or done.threats_gain is None:
        return done.net
    attacker, defender = (done.operation.armies[key] for key in ("attacker", "defender"))
    attacker = attacker.with_keys(break_off_best=False, break_off_after=done.rounds)
    conceding = done.operation.with_armies(attacker=attacker, defender=defender.with_keys(concede=True))
    return with_its_net(fight(conceding)).net
