"""A whole combat move, as orders: what goes where, when to retreat, the chance and the net."""

from luckless.plan.result import Pick, Plan
from luckless.play.fight import Fight
from luckless.report.page import GAP, Line, Page, Span
from luckless.report.pages.plans.parts import (
    assumed_of,
    at_home_line,
    beside,
    meaning,
    reach_in_words,
    says,
    scramble_line,
    signed,
    threat_in_words,
)
from luckless.report.pages.tactics import advice_page
from luckless.report.words import LUCK, chance_in_words, counted, in_short
from luckless.rules.aftermath import Outcome
from luckless.rules.protocol import DEFENDER
from luckless.scenario import Question


def target_name(question: Question, number: int) -> str:
    place = question.place_at(number)
    return question.stake_at(number).name or (place.name if place else f"target {number + 1}")


def move_page(plan: Plan) -> Page:
    question, average = plan.question, f" on average, with {LUCK[plan.question.rules.luck]}" if plan.has_luck else ""
    attacked = f"Attack {len(plan.sent)} of {counted(len(plan.picks), 'target')}: net {signed(plan.net)} IPC{average}"
    page: Page = [Line(attacked if plan.sent else "No attack pays.", "bold")]
    for number, (defender, pick) in enumerate(zip(question.against, plan.picks, strict=True)):
        name, there = target_name(question, number), in_short(question.rules.edition, defender.units)
        page += [GAP, Line([Span(name[0].upper() + name[1:], "bold"), Span(f"  ({there})", "dim")])]
        page += _orders(question, number, pick) if pick else [says("", "Leave it alone.")]
    aim = "the best total net, each force at its best break-off, then the least cost"
    return [
        *page,
        GAP,
        at_home_line(plan),
        *meaning(plan, aim, f"{reach_in_words(plan)}, and {assumed_of(plan, DEFENDER)}", plan.has_luck),
    ]


def _orders(question: Question, number: int, pick: Pick) -> Page:
    fleets = question.fleets_by_target[number] if question.fleets_by_target[number:] else None
    battle, takes = pick.battle, "win" if pick.setup.at_sea else "capture"
    page: Page = [says("Send", beside(in_short(question.rules.edition, pick.force), fleets), "bold")]
    if isinstance(battle, Fight):
        leaves = battle.result.outcome == Outcome.ATTACKER_BROKE_OFF
        page.append(says("Retreat", f"After round {battle.rounds}." if leaves else "Fight on to the end."))
        chance = f"with {'the' if battle.result.taken else 'no'} {takes}"
    else:
        page += advice_page(pick.setup, battle.odds.advice, "Retreat", brief=True) if battle.odds.advice else []
        chance = f"with a chance of {chance_in_words(pick.chance)} to {takes}"
    page.append(says("Net", f"{signed(pick.net)} IPC, {chance}. {threat_in_words(pick)}".strip()))
    return page + scramble_line(pick)
