"""The questions of guided play, with what each answer would lead to."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

from luckless.game.names import power_title, with_titles
from luckless.game.wording import in_brief
from luckless.play.previews import Preview
from luckless.play.scramble import Scramble
from luckless.report.page import Line
from luckless.report.pages import arithmetic
from luckless.report.powers import side_label
from luckless.report.words import capital, chance_in_words, counted, in_short, percent, short_name
from luckless.rules.aftermath import Action, Aftermath, Bill
from luckless.rules.battle.events import Shot
from luckless.rules.battle.state import State
from luckless.rules.forces.army import HIT, spelt_aircraft
from luckless.rules.operation.operation import Operation
from luckless.rules.operation.scramble import scrambles
from luckless.rules.protocol import DEFENDER, Answer, Decision, Topic


class Offer(NamedTuple):
    key: str
    label: str
    consequence: str = ""


class Asking(NamedTuple):
    context: str
    text: str
    offers: list[Offer]


_WIDEST_LABEL, _LEAST_BESIDE = 24, 30  # columns
_QUESTIONS = {
    Topic.WITHDRAW: "do your submarines stay?",
    Topic.BREAK_OFF: "fight on, or break off?",
    Topic.RETREAT: "fight on, or pull back all that did not land?",
    Topic.CONCEDE: "the attacker breaks off. Let it go, or concede so that it must stay?",
}


def offer_lines(offers: Sequence[Offer], pointer: int | None, width: int) -> list[list[Line]]:
    """Lay out each offer with its number, and what it leads to: beside it if there is room, or else underneath."""
    widest = max((len(offer.label) + 2 for offer in offers if offer.consequence), default=0)
    blocks = []
    for place, (_, label, consequence) in enumerate(offers):
        style, mark = ("bold", "> ") if place == pointer else ("", "" if pointer is None else "  ")
        lead = f"{mark}{place + 1 if place < 9 else ' '}  "
        parts = consequence.splitlines()
        if parts and widest <= _WIDEST_LABEL and width - widest - len(lead) >= _LEAST_BESIDE:
            lead += label.ljust(widest)
            blocks.append([Line(part, "", " " * len(lead) if i else lead, style) for i, part in enumerate(parts)])
        else:
            blocks.append([Line(label, style, lead, style), *(Line(part, "dim", " " * len(lead)) for part in parts)])
    return blocks


def question(state: State, decision: Decision, previews: Mapping[str, Preview]) -> Asking:
    setup, who = state.setup, decision.who
    whose = side_label(setup, who).text
    about = decision.about
    if isinstance(about, Shot):
        amount = f"{about.dp} DP" if setup.luck == "none" else counted(about.dp // HIT, "hit")
        offers = [Offer(key, _titled(key), _casualty(state, who, previews[key])) for key in decision.legal]
        context = capital(arithmetic.fired(setup, about))
        if state.taking and (lost := setup.lineups[who].lost_between(state.taking[1], state.health[who])):
            context += f". Lost to it so far: {setup.edition.spell(lost)}"
        return Asking(f"{context}.", f"{whose}: where do you take {amount}?", offers)
    if isinstance(about, Bill):
        cargo = "cargo " if about.aboard is not None else ""
        whose = power_title(about.owner) or whose
        text = f"{whose}: {cargo}{about.unit.label} has {about.damage} DP. Pay for it?"
        offers = [Offer(key, capital(key), _settling(state, who, about, key, previews)) for key in decision.legal]
        return Asking("", text, offers)
    offers = [
        Offer(key, capital(key), _with_dice(state, previews[key]) or _leads_to(previews[key].result, who))
        for key in decision.legal
    ]
    return Asking("", f"{whose}: {_QUESTIONS[decision.topic]}", offers)


def scramble_question(operation: Operation, choices: Sequence[Scramble]) -> Asking:
    """Offer each scramble, by its number, with what the attacker can then expect if that was worked out."""
    last, offers = operation.last, []
    goal = "win" if last.at_sea else "capture"
    for number, (aircraft, choice) in enumerate(zip_longest(scrambles(operation), choices)):
        label = with_titles(spelt_aircraft(aircraft, last.edition), [it.power for it in aircraft if it.power])
        if choice and last.luck == "none":
            leads_to = f"they {'' if choice.chance else 'do not '}{goal}; their trade {choice.trade:+z.0f} IPC"
        else:
            leads_to = (
                choice and f"they {goal} {chance_in_words(choice.chance)}; their mean trade {choice.trade:+z.1f} IPC"
            )
        offers.append(Offer(str(number), capital(label), leads_to or ""))
    return Asking("", f"{side_label(last, DEFENDER).text}: what do you scramble?", offers)


def _with_dice(state: State, preview: Preview) -> str:
    if not (found := preview.prospect):
        return ""
    chance = percent(found.chance, 1 - found.chance, exact=not found.chance)
    return f"{chance} to {'win' if state.setup.at_sea else 'capture'}; mean trade {found.trade:+z.1f} IPC"


def _titled(key: str) -> str:
    first, space, rest = key.partition(" ")
    return f"{power_title(first)}{space}{rest}"


def _leads_to(result: Aftermath | None, who: int, with_units: bool = True) -> str:
    if result is None:
        return "what follows depends on the dice"
    survivors, cargo = result.sides[who].on_the_map()
    left = f"\nyou keep {in_short(result.setup.edition, survivors, cargo)}{' ashore' if result.before else ''}"
    lost = f"you lose {result.ipc_lost(who)} IPC, they {result.ipc_lost(1 - who)}"
    return f"{in_brief(result)}; {lost}{left if with_units else ''}"


def _casualty(state: State, who: int, preview: Preview) -> str:
    setup, parts = state.setup, []
    if after := preview.health:
        lineup, before = setup.lineups[who], state.health[who]
        now = [f"lose {setup.edition.spell(lost, short=True)}"] if (lost := lineup.lost_between(before, after)) else []
        now += [f"{dp} DP on {short_name(stack)}" for stack, dp, _ in lineup.damaged(after)]
        parts.append(", ".join(now) or "a first hit")
    if setup.luck == "none":
        parts.append(f"then {_leads_to(preview.result, who, with_units=False)}")
    return "; ".join(parts)


def _settling(state: State, who: int, bill: Bill, key: str, previews: Mapping[str, Preview]) -> str:
    if key != Action.SACRIFICE:
        fate = "it stays on the map" if key == Action.REPAIR else "it returns when you next build"
        return f"pay {bill.cost} IPC, against {bill.unit.cost} for a new one; {fate}"
    paid, unpaid = previews[bill.action].result, previews[key].result
    text = f"pay nothing, and lose a unit worth {bill.unit.cost}"
    is_loaded = bill.aboard is None and state.setup.lineups[who].stacks[bill.stack].cargo
    text += " and its cargo" if is_loaded else ""
    return f"{text}, and the capture" if paid and unpaid and paid.captured and not unpaid.captured else text


def undone(answer: Answer | None, more: str = "") -> Line:
    if answer is None:
        return Line("Nothing to undo: this is the start.")
    if isinstance(answer, int):
        answer = counted(answer, "hit")
    elif not isinstance(answer, str):
        answer = f"the typed {'dice' if len(answer) > 1 else 'die'} {arithmetic.faces(answer)}"
    return Line(f"Undone: {answer}.{more}", "notice")
