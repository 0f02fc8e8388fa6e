"""From a question to its plan. Only the search that it needs is loaded."""

from typing import TYPE_CHECKING, Union, cast

from luckless.plan.questions import attack, defence, losses, split, strafe
from luckless.plan.questions.shortfall import NoAttack
from luckless.plan.search.boxes import Interrupted
from luckless.progress import Watch
from luckless.scenario import Question

if TYPE_CHECKING:
    from luckless.plan.with_luck.plans import LuckyPlan


class NothingYet:
    """The search was stopped before it had found anything."""

    proven = False


Luckless = attack.AttackPlan | defence.DefencePlan | split.SplitPlan | strafe.StrafePlan | losses.LossesPlan
NoPlan = NoAttack | defence.NoDefence | strafe.NoStrafe | NothingYet
Plan = Union[Luckless, NoPlan, "LuckyPlan"]


def answer(question: Question, watch: Watch) -> Plan:
    """A time limit gives the best so far. Ctrl-C goes on upward, with that as its `best`."""
    try:
        return (_luckless if question.rules.luck == "none" else _with_luck)(question, watch)
    except Interrupted as stop:
        if stop.is_ctrl_c:
            raise
        return cast(Plan, stop.best or NothingYet())


def _luckless(asked: Question, watch: Watch) -> Plan:
    rules, pool, against = asked.rules, asked.pool, asked.against
    if asked.battle:
        return losses.plan_losses(asked.battle, asked.role, watch)
    if asked.kind == "defence":
        return defence.plan_defence(rules, against[0], asked.have, pool, watch, asked.fleets, asked.budget)
    assert pool is not None
    if asked.kind == "split":
        return split.plan_split(rules, pool, against, watch, asked.reach)
    if asked.kind == "strafe":
        return strafe.plan_strafe(rules, pool, against[0], asked.counters, watch)
    return attack.plan_attack(rules, pool, against[0], asked.least, asked.hold, watch, asked.fleets)


def _with_luck(asked: Question, watch: Watch) -> Plan:
    from luckless.plan.with_luck import attack, defence, losses, split, strafe

    rules, pool, against = asked.rules, asked.pool, asked.against
    if asked.battle:
        return losses.plan_losses(asked.battle, asked.role, watch)
    if asked.kind == "defence":
        return defence.plan_defence(
            rules, against[0], asked.have, pool, asked.chance, asked.budget, watch, asked.fleets
        )
    assert pool is not None
    if asked.kind == "split":
        return split.plan_split(rules, pool, against, watch, asked.reach)
    if asked.kind == "strafe":
        return strafe.plan_strafe(rules, pool, against[0], watch)
    assert asked.chance is not None
    return attack.plan_attack(rules, pool, against[0], asked.chance, asked.least, asked.hold, watch, asked.fleets)
