"""What best play chose, when to break off, and when not to fight at sea."""

from typing import TYPE_CHECKING

from luckless.hints import hint
from luckless.play.fight import Fight
from luckless.report.page import Line, Page, Span
from luckless.report.words import UNDER, choice_in_words, percent, when
from luckless.rules.forces.setup import Setup
from luckless.rules.protocol import ATTACKER, DEFENDER, ROLES

if TYPE_CHECKING:
    from luckless.odds.forecast import Forecast
    from luckless.play.tactics.departure import Departure
    from luckless.solver.advice import Advice

_MOST_TOLD = 20
_TWO_HITS = "A whole two-hit ship counts as two."
_IN_ORDER = "This is for losses in the order of loss, without AA or submarine hits. Guided play weighs the real units."


def departures_page(departures: "list[Departure]", proven: bool) -> Page:
    title = "Best play departs from the standing orders" if departures else "Best play keeps to the standing orders."
    page: Page = [Line(title, "bold" if departures else "")] if departures or proven else []
    for departure in departures[:_MOST_TOLD]:
        role, gain, chance = departure.who, departure.gain, departure.chance or 0
        goal = ("wins" if departure.state.setup.at_sea else "captures", "holds")[role]
        gains = [f"only so it {goal}"] if departure.decides else []
        gains += [f"{100 * chance:+.1f} points"] if chance >= 0.0005 else []
        gains += [] if gain is None else [f"{round(gain, 1):+zg} IPC"]
        chosen, usual = (choice_in_words(departure, way) for way in (departure.chosen, departure.usual))
        text = [Span(f"{when(departure).capitalize()} it {chosen}, where by its orders it {usual}")]
        text += [Span(": "), Span(", ".join(gains), "bill")] if gains else []
        page.append(Line([*text, Span(".")], lead=f"{ROLES[role].title()}  ", lead_style=ROLES[role]))
    if departures[_MOST_TOLD:]:
        where = hint("; {} has them all", "json")
        page.append(Line(f"{len(departures) - _MOST_TOLD:,} more are left out here{where}.", "dim"))
    return page


def stopped_page(fight: Fight) -> Page:
    """Say that the fight's search was stopped, if it was, and what it had proven."""
    text, proof = "The search was stopped, so this line is not proven best.", fight.proof
    text += "" if fight.result.setup.luck == "none" else " Standing orders decided while the battle was too large."
    goal = "win" if fight.result.setup.at_sea else "capture"
    if proof and proof.takes is None:
        text += f" Whether the attacker can {goal} is still open."
    elif proof:
        trade = ", and its trade is from {:+} to {:+}".format(*proof.trade) if proof.trade else ""
        text += f" It is proven that the attacker {'can' if proof.takes else 'cannot'} {goal}{trade}."
    return [] if fight.proven else [Line(text, "bold notice")]


def threats_reply(fight: Fight) -> str:
    """Say what the threat does after a fight, or nothing if there is none."""
    if (gain := fight.threats_gain) is None:
        return ""
    on_average = "" if fight.result.setup.luck == "none" else " on average"
    does = f"strikes back, which costs {round(gain, 1):g} IPC{on_average}" if gain else "does best to stay at home"
    return f"The threat {does if fight.result.taken else 'has no captors to attack'}."


def ignoring_page(odds: "Forecast | None", the: str = "The") -> Page:
    """Point to `ignore_subs`, with the odds that it gives."""
    if not odds:
        return []
    from luckless.odds.headline import chance_of, headline_of

    chance = percent(*chance_of(headline_of([odds]), odds), odds.is_exact)
    figures = f"a chance of {chance} {UNDER[odds.setup.luck]}, and a trade of {round(odds.mean_trade, 1):+zg}"
    gives = hint("{} gives", "ignore_subs") or "That gives"
    text = f"{the} fleet does better to sail past its enemy. {gives} {figures}."
    return [Line(text, "notice")]


def _number(counts: range, most: int) -> str:
    fewest, largest = counts[0], counts[-1]
    if fewest == 1 and largest >= most:
        return "any number"
    if fewest == largest:
        return str(fewest)
    if fewest == 1:
        return f"{largest} or fewer"
    return f"{fewest} or more" if largest >= most else f"{fewest} to {largest}"


def advice_page(setup: Setup, advice: "Advice", lead: str = "Advice", brief: bool = False) -> Page:
    """A `brief` one leaves out how units are counted."""
    verb = "pull back" if setup.amphibious else "retreat"
    rules: list[str] = []
    alike = []  # further steps of 'so few against so many'
    for own, enemy in advice.retreats:
        rule = f"{_number(own, advice.start[ATTACKER])} against {_number(enemy, advice.start[DEFENDER])}"
        is_a_step = own[0] == 1 and enemy[-1] == advice.start[DEFENDER]
        if is_a_step and rules and rules[-1].endswith("or more") and "or fewer" in rules[-1]:
            alike.append(f"{own[-1]} against {enemy[0]}")
        else:
            rules.insert(len(rules) - bool(alike), rule)
    likewise = f"; and likewise with {', '.join(alike)}" if alike else ""
    text = f"After a round, {verb} if you have {'; or '.join(rules)}{likewise}." if rules else "Fight on to the end."
    if rules == ["any number against any number"]:
        text = f"After round 1, {verb} unless the battle is over."
    if setup.armies[ATTACKER].threat and any(own[-1] > enemy[0] + 1 for own, enemy in advice.retreats):
        text += " Leaving a battle that you are winning keeps you from the threat."
    if advice.not_covered >= 0.001:
        text += f" Rarer cases, in {percent(advice.not_covered, 1)} of battles, are left out."
    attack, defence = setup.lineups
    notes = [_TWO_HITS] if any(stack.first_hit for stack in attack.stacks + defence.stacks) else []
    notes += [_IN_ORDER] if setup.has_aa_fire or attack.subs or defence.subs else []
    page: Page = [Line(text, "" if brief else "bold", lead.ljust(10))]
    return [*page, Line(" ".join(notes), "dim", " " * 10)] if rules and notes and not brief else page
