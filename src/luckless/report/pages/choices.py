"""The questions of guided play, with what each answer would lead to."""

from typing import TYPE_CHECKING, NamedTuple

from luckless.errors import BadInput
from luckless.game.wording import in_brief
from luckless.play.fight import FightSession
from luckless.report.page import Line
from luckless.report.pages import arithmetic
from luckless.report.words import capital, counted, in_short, percent, power_title
from luckless.rules.aftermath import Aftermath, Bill
from luckless.rules.battle.choosing import Choosing
from luckless.rules.battle.events import Shot
from luckless.rules.battle.state import State
from luckless.rules.forces.army import HIT
from luckless.rules.protocol import ROLES, Answer, Decision

if TYPE_CHECKING:
    from luckless.odds.advice import Prospect

_BEST = " (best)"


class Offer(NamedTuple):
    key: str
    label: str
    consequence: str = ""
    barred: str = ""


class Question(NamedTuple):
    context: str
    text: str
    offers: list[Offer]


_QUESTIONS = {
    "withdraw": "do your submarines stay?",
    "break off": "fight on, or break off?",
    "retreat": "fight on, or pull back all that did not land?",
    "concede": "the attacker breaks off. Let it go, or concede so that it must stay?",
}


def question(session: FightSession, decision: Decision) -> Question:
    setup, who = session.state.setup, decision.who
    name = setup.armies[who].name
    whose = f"{ROLES[who].title()} ({name})" if name else ROLES[who].title()
    about = decision.about
    if isinstance(about, Shot):
        amount = f"{about.dp} DP" if setup.luck == "none" else counted(about.dp // HIT, "hit")
        offers = [
            Offer(key, _titled(key), "" if barred else _casualty(session, decision, about, key), barred)
            for key, barred in decision.options
        ]
        context = capital(arithmetic.fired(setup, about))
        if session.state.taking and (
            lost := setup.lineups[who].lost_between(session.state.taking[1], session.state.health[who])
        ):
            context += f". Lost to it so far: {setup.edition.spell(lost)}"
        return Question(f"{context}.", f"{whose}: where do you take {amount}?", offers)
    if isinstance(about, Bill):
        cargo = "cargo " if about.aboard is not None else ""
        whose = f"{ROLES[who].title()} ({about.owner})" if about.owner else whose
        text = f"{whose}: {cargo}{about.unit.label} has {about.damage} DP. Pay for it?"
        offers = [Offer(key, capital(key), _settling(session, who, about, key)) for key in decision.legal]
        return Question("", text, offers)
    offers = [
        Offer(key, capital(key), _with_dice(session.state, decision, key) or _leads_to(_outlook(session, key), who))
        for key in decision.legal
    ]
    forces = [
        in_short(setup.edition, lineup.counts(health), lineup.cargo(health))
        for lineup, health in zip(setup.lineups, session.state.health, strict=True)
    ]
    return Question(f"Now {forces[0]} against {forces[1]}.", f"{whose}: {_QUESTIONS[decision.topic]}", offers)


def marked(asked: Question, best: str) -> Question:
    offers = [
        offer._replace(label=f"{offer.label.removesuffix(_BEST)}{_BEST * (offer.key == best)}")
        for offer in asked.offers
    ]
    return asked._replace(offers=offers)


def _prospect(state: State, decision: Decision, key: str, at_best: bool = False) -> "Prospect | None":
    """With dice, for the choice to fight on or leave, unless the battle is too large to solve."""
    if state.setup.luck == "none" or decision.topic not in ("break off", "retreat"):
        return None
    from luckless.odds.advice import prospect

    attacker, defender = zip(state.health, state.away, strict=True)
    try:
        return prospect(state.setup, state.round, (attacker, defender), key == decision.topic, at_best)
    except BadInput:
        return None


def _with_dice(state: State, decision: Decision, key: str) -> str:
    if not (found := _prospect(state, decision, key)):
        return ""
    chance = percent(found.chance, 1 - found.chance, exact=not found.chance)
    return f"{chance} to {'win' if state.setup.at_sea else 'capture'}; mean trade {found.trade:+z.1f} IPC"


def best_break_off(state: State, decision: Decision) -> str | None:
    on, off = (_prospect(state, decision, key, at_best=True) for key in (decision.legal[0], decision.topic))
    return on and off and (decision.topic if off.worth > on.worth + 1e-9 else decision.legal[0])


def _titled(key: str) -> str:
    first, space, rest = key.partition(" ")
    return f"{power_title(first)}{space}{rest}"


def _outlook(session: FightSession, key: str) -> Aftermath | None:
    """Where an answer leads under standing orders. With dice still to roll, nobody can say."""
    trial = session.after(key)
    return trial.finish().result if trial.is_over or session.state.setup.luck == "none" else None


def _leads_to(result: Aftermath | None, who: int, with_units: bool = True) -> str:
    if result is None:
        return "the dice decide"
    survivors, cargo = result.sides[who].on_the_map()
    left = f"\nyou keep {in_short(result.setup.edition, survivors, cargo)}{' ashore' if result.sea else ''}"
    lost = f"you lose {result.ipc_lost(who)} IPC, they {result.ipc_lost(1 - who)}"
    return f"{in_brief(result)}; {lost}{left if with_units else ''}"


def _casualty(session: FightSession, decision: Decision, shot: Shot, key: str) -> str:
    setup, who = session.state.setup, decision.who
    parts = []
    if key == decision.default:
        lineup, before = setup.lineups[who], session.state.health[who]
        after = Choosing(setup, session.state.shots, before, shot.dp).follow_the_order()
        now = [f"lose {setup.edition.spell(lost, short=True)}"] if (lost := lineup.lost_between(before, after)) else []
        now += [
            f"{dp} DP on {stack.unit.short}{' (first hit)' * stack.first_hit}" for stack, dp, _ in lineup.damaged(after)
        ]
        parts.append(", ".join(now) or "a first hit")
    if setup.luck == "none":
        parts.append(f"then {_leads_to(_outlook(session, key), who, with_units=False)}")
    return "; ".join(parts)


def _settling(session: FightSession, who: int, bill: Bill, key: str) -> str:
    if key != "sacrifice":
        fate = "it stays on the map" if key == "repair" else "it returns when you next build"
        return f"pay {bill.cost} IPC, against {bill.unit.cost} for a new one; {fate}"
    paid, unpaid = _outlook(session, bill.action), _outlook(session, key)
    text = f"pay nothing, and lose a unit worth {bill.unit.cost}"
    is_loaded = bill.aboard is None and session.state.setup.lineups[who].stacks[bill.stack].cargo
    text += " and its cargo" if is_loaded else ""
    return f"{text}, and the capture" if paid and unpaid and paid.captured and not unpaid.captured else text


def undone(answer: Answer | None, more: str = "") -> Line:
    if answer is None:
        return Line("Nothing to undo: this is the start.")
    what = (
        answer if isinstance(answer, str) else f"the typed {'dice' if answer[1:] else 'die'} {arithmetic.faces(answer)}"
    )
    return Line(f"Undone: {what}.{more}", "notice")
