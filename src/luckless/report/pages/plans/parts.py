"""The lines that the pages of several plans share."""

from luckless.hints import hint
from luckless.plan.result import Pick, Plan
from luckless.play.fight import Fight
from luckless.report.page import Line, Page
from luckless.report.pages.tactics import advice_page, threats_reply
from luckless.report.words import LUCK, chance_in_words, choice_in_words, counted, listed, when
from luckless.rules.forces.owners import detached, spelt
from luckless.rules.forces.scrambling import counts_of
from luckless.rules.operation.invasion import Fleets, may_ignore
from luckless.rules.operation.scramble import scrambled_in
from luckless.rules.protocol import ATTACKER, DEFENDER, ROLES
from luckless.scenario import Question

_MOST_REPLIES = 3


def beside(sent: str, fleets: Fleets | None) -> str:
    return f"{sent} beside the fleet" if fleets else sent


def force_in_words(question: Question, force: dict[str, int]) -> str:
    assert question.pool
    return spelt(question.rules.edition, detached(question.pool, force)) if force else "nothing"


def at_home_line(plan: Plan) -> Line:
    return says("At home", listed(plan.question.rules.edition, plan.home))


def how_often(question: Question) -> str:
    return "" if question.chance is None else f" at least {100 * question.chance:.10g}% of the time"


def says(label: str, text: str, style: str = "") -> Line:
    return Line(text, style, label.ljust(10))


def meaning(plan: Plan, best: str, assumes: str, sure: bool | None = True) -> Page:
    """Say what "best" means and assumes. A luckless plan that best play may beat is never simply called proven."""
    claim = "Proven" if sure else "Best only against the standing orders"
    proof = "Proven." if plan.has_luck else f"{claim}, with {counted(plan.battles, 'battle')} fought."
    aim = says("Best is", f"{best}. {proof}") if plan.proven else says("Sought", f"{best}.")
    threats = [pick for pick in plan.sent if pick.setup.armies[ATTACKER].threat]
    assumes += ". Each threat is judged by itself" if threats and len(plan.picks) > 1 else ""
    return [aim, says("Assumes", f"{assumes}.")]


def reach_in_words(plan: Plan) -> str:
    return "only the units named can reach a target" if plan.is_limited else "every unit can reach every target"


def assumed_of(plan: Plan, enemy: int) -> str:
    """Say how the side that the plan is against is taken to play."""
    if plan.has_luck and plan.sent and (operation := plan.sent[0].battle.operation).has_best_play:
        choosers = [ROLES[role] for role in (ATTACKER, DEFENDER) if operation.is_on_best_play(role)]
        return (
            "both sides pick their casualties at best"
            if choosers[1:]
            else f"only the {choosers[0]} picks its casualties at best"
        )
    if (plan.has_luck or plan.question.then) and plan.picks:
        return "both sides keep to their standing orders and orders of loss"
    if plan.sent[0].battle.operation.is_on_best_play(enemy) if plan.sent else plan.question.against[0].orders.best_play:
        return f"the {ROLES[enemy]} makes every choice as well as it can"
    return f"the {ROLES[enemy]} keeps to its standing orders and order of loss"


def prospects(pick: Pick, role: int) -> Page:
    """Say how far the side in `role` can rely on its battle: by the odds, or else by the check against best play."""
    if isinstance(pick.battle, Fight):
        return [*scramble_line(pick), *checked(pick, 1 - role)]
    odds, setup = pick.battle.odds, pick.setup
    what = "to hold" if role == DEFENDER else "to win" if setup.at_sea else "to capture"
    lost = odds.waves[-1].ipc_lost if odds.waves else (odds.ipc_lost(ATTACKER), odds.ipc_lost(DEFENDER))
    if setup.luck == "none":
        return [says("Holds", f"against every wave; the attackers lose {lost[0]:g} IPC and the defender {lost[1]:g}")]
    what += " against every wave" if odds.waves else ""
    losses = f"the attacker loses {lost[ATTACKER]:.1f} IPC and the defender {lost[DEFENDER]:.1f}"
    chance = says("Chance", f"{chance_in_words(pick.chance)} {what}, with {LUCK[setup.luck]}; {losses}, on average")
    return [chance, *scramble_line(pick), *(advice_page(setup, odds.advice) if odds.advice else [])]


def threat_in_words(pick: Pick) -> str:
    """Say what the threat does after this battle, or nothing if there is none."""
    if isinstance(battle := pick.battle, Fight):
        return threats_reply(battle)
    if not (threat := battle.odds.threat):
        return ""
    if not threat.strikes_back:
        return "The threat does best to stay at home."
    often = chance_in_words(threat.strikes_back)
    cost = f", which costs {threat.gain:.1f} IPC on average" if round(threat.gain, 1) else ""
    return f"The threat strikes back {often} of the time{cost}."


def net_line(pick: Pick, lead: str = "Net") -> Page:
    return [says(lead, f"{signed(pick.net)} IPC. {threat_in_words(pick)}".strip(), "bold")] if pick.has_a_net else []


def signed(ipc: float) -> str:
    return f"{ipc:+}" if isinstance(ipc, int) else f"{ipc:+z.1f}"


def scramble_line(pick: Pick) -> Page:
    battle = pick.battle
    if (aircraft := scrambled_in(battle.operation) if isinstance(battle, Fight) else battle.odds.scrambled) is None:
        return []
    return [says("Scramble", f"{listed(pick.setup.edition, counts_of(aircraft), 'none')}, in these figures")]


def checked(pick: Pick, enemy: int, what: str = "it") -> Page:
    """Say how a luckless battle goes if the side in `enemy` chooses well. `what` names it."""
    check, does = pick.check, "holds" if enemy == ATTACKER else "wins" if pick.setup.at_sea else "captures"
    whatever = f"{does} whatever the {ROLES[enemy]} does"
    if enemy == ATTACKER and may_ignore(operation := pick.battle.operation) and operation.stage_of("fleet"):
        whatever += " once its fleet fights at sea"
    if check.sure:
        return [says("Sure", f"{what} {whatever}, if you choose well too.", "bill")]
    if check.sure is None:
        onward = "" if pick.battle.operation.is_on_best_play(enemy) else hint(" {} goes on.", "best_play")
        doubt = f"best play may beat {what}: the quick check ran out.{onward}"
        return [says("Unchecked", doubt, "notice")]
    replies = [each for each in (check.reply.departures or () if check.reply else ()) if each.who == enemy]
    how = "; ".join(f"{when(each)} it {choice_in_words(each, each.chosen)}" for each in replies[:_MOST_REPLIES])
    how += ", and so on" if len(replies) > _MOST_REPLIES else ""
    beats = f"{'an attacker' if enemy == ATTACKER else 'a defender'} who chooses well beats {what}"
    beatable = says("Beatable", f"{beats}: {how}." if how else f"{beats}.", "bold notice")
    if check.instead is None:
        search = hint("{} searches for a force that is.", "best_play") or "none was found before the search stopped."
        text = f"no force at hand {whatever}." if check.is_cheapest else search
        return [beatable, says("Sure", text)]
    cheapest = "the cheapest that" if check.is_cheapest else "perhaps not the cheapest, but it"
    text = f"{listed(pick.setup.edition, check.instead)}: costs {check.cost} IPC, {cheapest} {whatever}."
    return [beatable, says("Sure", text, "bill")]
