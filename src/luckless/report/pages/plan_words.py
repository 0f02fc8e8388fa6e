"""What the pages of plans share: what best means, and how a plan fares with luck or against best play."""

from luckless.plan.result import Pick, Plan
from luckless.play.fight import Fight
from luckless.report.departures import choice_in_words, when
from luckless.report.page import GAP, Grid, Line, Page
from luckless.report.pages.tactics import advice_page
from luckless.report.words import LUCK, counted, listed, percent
from luckless.rules.protocol import ATTACKER, DEFENDER, ROLES

_MOST_REPLIES = 3


def says(label: str, text: str, style: str = "") -> Line:
    return Line(text, style, label.ljust(10))


def chance_in_words(chance: float) -> str:
    return percent(chance, 1 - chance, exact=False)


def meaning(plan: Plan, best: str, assumes: str, sure: bool | None = True) -> Page:
    """A luckless plan that best play may beat is never simply called proven."""
    claim = "Proven" if sure else "Best only against the standing orders"
    proof = "Proven." if plan.has_luck else f"{claim}, with {counted(plan.battles, 'battle')} fought."
    aim = says("Best is", f"{best}. {proof}") if plan.proven else says("Sought", f"{best}.")
    return [aim, says("Assumes", f"{assumes}.")]


def assumed_of(plan: Plan, enemy: int) -> str:
    """Say how the side that the plan is against is taken to play."""
    if plan.has_luck and plan.picks:
        return "both sides keep to their standing orders and orders of loss"
    if plan.sent[0].battle.operation.is_on_best_play(enemy) if plan.sent else plan.question.against[0].orders.best_play:
        return f"the {ROLES[enemy]} makes every choice as well as it can"
    return f"the {ROLES[enemy]} keeps to its standing orders and order of loss"


def prospects(pick: Pick, role: int) -> Page:
    """Say how far the side in `role` can rely on its battle: by the odds, or else by the check against best play."""
    if isinstance(pick.battle, Fight):
        return checked(pick, 1 - role)
    odds, setup = pick.battle.odds, pick.setup
    what = "to hold" if role == DEFENDER else "to win" if setup.at_sea else "to capture"
    losses = f"the attacker loses {odds.ipc_lost(ATTACKER):.1f} IPC and the defender {odds.ipc_lost(DEFENDER):.1f}"
    chance = says("Chance", f"{chance_in_words(pick.chance)} {what}, with {LUCK[setup.luck]}; {losses}, on average")
    return [chance, *(advice_page(setup, odds.advice) if odds.advice else [])]


def checked(pick: Pick, enemy: int, what: str = "it") -> Page:
    """Say how a luckless battle goes if the side in `enemy` chooses well. `what` names it."""
    check, does = pick.check, "holds" if enemy == ATTACKER else "wins" if pick.setup.at_sea else "captures"
    whatever = f"{does} whatever the {ROLES[enemy]} does"
    if check.sure:
        return [says("Sure", f"{what} {whatever}, if you choose well too.", "bill")]
    if check.sure is None:
        doubt = f"best play may beat {what}: the quick check ran out. --best-play goes on."
        return [says("Unchecked", doubt, "notice")]
    replies = [each for each in (check.reply.departures or () if check.reply else ()) if each.who == enemy]
    how = "; ".join(f"{when(each)} it {choice_in_words(each, each.chosen)}" for each in replies[:_MOST_REPLIES])
    how += ", and so on" if len(replies) > _MOST_REPLIES else ""
    beats = f"{'an attacker' if enemy == ATTACKER else 'a defender'} who chooses well beats {what}"
    beatable = says("Beatable", f"{beats}: {how}." if how else f"{beats}.", "bold notice")
    if check.instead is None:
        text = f"no force at hand {whatever}." if check.is_cheapest else "--best-play searches for a force that is."
        return [beatable, says("Sure", text)]
    cheapest = "the cheapest that" if check.is_cheapest else "perhaps not the cheapest, but it"
    text = f"{listed(pick.setup.edition, check.instead)}: costs {check.cost} IPC, {cheapest} {whatever}."
    return [beatable, says("Sure", text, "bill")]


def quotes_page(plan: Plan) -> Page:
    """Show what each chance costs. Where there is no plan, that is worth showing only if the pool gives any."""
    edition, rows = plan.question.rules.edition, []
    for wanted, force, cost, chance in plan.quotes:
        if force is None or chance is None:
            rows.append((f"{wanted:.0%}", "beyond the pool", "-", "-"))
        else:
            rows.append((f"{wanted:.0%}", edition.spell(force, short=True), str(cost), chance_in_words(chance)))
    is_shown = rows and (plan.picks or any(quote.force for quote in plan.quotes))
    return [GAP, Grid(("For", "Send", "Cost", "Chance"), rows, "rlrr")] if is_shown else []
