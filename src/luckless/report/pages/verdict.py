"""How a fight ended, in a sentence or two."""

from luckless.play.fight import Fight
from luckless.report.page import Line, Page
from luckless.report.powers import side_style, who, whole_side
from luckless.report.words import capital, counted, target_of
from luckless.rules.aftermath import CLEARED, Action, Aftermath, Outcome
from luckless.rules.battle.bombing import damage_to_disable
from luckless.rules.forces.setup import StageKind
from luckless.rules.protocol import ATTACKER, DEFENDER

_HAPPENED = {
    Outcome.ATTACKER_WINS: "{0} wins",
    Outcome.DEFENDER_WINS: "{1} wins",
    Outcome.BOTH_DESTROYED: "neither side has an effective unit left",
    Outcome.ATTACKER_BROKE_OFF: "{0} breaks off",
    Outcome.DEFENDER_WITHDREW: "{1} withdraws",
    Outcome.DEFENDER_CONCEDED: "{1} concedes",
    Outcome.STANDOFF: "standoff: neither side can hit the other",
}


def verdict_page(fight: Fight, place: str = "", style: str = "bold reverse") -> Page:
    """Return the verdict, in the colour of the side that got what it wanted. `place` tells stages apart."""
    result, (first, *more) = fight.result, _sentences(fight)
    if result.taken or result.ipc_damage:
        style += f" {side_style(result.setup, ATTACKER)}"
    elif result.setup.kind == StageKind.RAID or not _is_only_aa_fire(result):
        style += f" {side_style(result.setup, DEFENDER)}"
    return [Line(capital(f"{place}: {first}" if place else first), style), *(Line(capital(text)) for text in more)]


def verdict_in_brief(fight: Fight) -> Page:
    """Return the verdict of the last stage, and what all stages cost."""
    return [*verdict_page(fight, style="bold"), Line(f"{capital(losses_in_words(fight.result))}.")]


def losses_in_words(result: Aftermath) -> str:
    """Say what each side lost in all stages. The defender is named only if one power fought them all."""
    defenders = {whole_side(battle.setup, DEFENDER) for battle in result.battles}
    defender = defenders.pop() if len(defenders) == 1 else "the defenders"
    attacker = whole_side(result.battles[0].setup, ATTACKER)
    return f"{attacker} loses {result.ipc_lost(ATTACKER)} IPC, and {defender} {result.ipc_lost(DEFENDER)}"


def _is_only_aa_fire(result: Aftermath) -> bool:
    """Say whether this was a flight, or aircraft alone against guns that cannot be hit."""
    setup = result.setup
    only_aircraft = setup.lineups[ATTACKER].air and not setup.lineups[ATTACKER].ground
    return setup.is_a_flight or bool(only_aircraft and setup.guns and not setup.lineups[DEFENDER].stacks)


def _sentences(fight: Fight) -> list[str]:
    result, setup = fight.result, fight.result.setup
    attacker, defender = who(setup, ATTACKER), who(setup, DEFENDER)
    if setup.kind == StageKind.RAID:
        if setup.edition.switches.raid_hits == "factory":
            needed = damage_to_disable(setup)
            state = (
                "" if needed is None else f" It {'is out of action' if result.ipc_damage >= needed else 'still works'}."
            )
            return [f"put {result.ipc_damage} damage on {target_of(setup)}.{state}"]
        return [f"{defender.replace('the defender', 'the victim')} pays {result.ipc_damage} IPC to the bank."]
    if _is_only_aa_fire(result):
        return ["the aircraft fly over the AA fire. No battle is fought."]
    kept = f"{capital(defender)} keeps the territory"
    if not setup.armies[ATTACKER].units:
        return [f"nobody reaches the shore. {kept}."]
    when = f"after {counted(fight.rounds, 'round')}" if fight.rounds else "with no round fought"
    text = f"{_HAPPENED[result.outcome].format(attacker, defender)} {when}"
    if setup.at_sea:
        return [f"{text}."]
    is_won = result.outcome == Outcome.ATTACKER_WINS
    if result.captured:
        joint = " and" if is_won else f". {capital(attacker)} must stay, and"
        return [f"{text}{joint} captures the territory{' with its AA gun' if setup.guns else ''}."]
    if result.outcome == Outcome.DEFENDER_WINS:
        return [f"{text} and keeps the territory."]
    if result.outcome not in CLEARED:
        return [f"{text}. {kept}."]
    return [
        f"{text}{' but' if is_won else f', but {attacker}'} captures nothing.",
        f"{kept}: {_why_no_capture(result)}.",
    ]


def _why_no_capture(result: Aftermath) -> str:
    side, attacker = result.sides[ATTACKER], who(result.setup, ATTACKER)
    if not side.lineup.ground:
        return f"only a ground unit can capture, and {attacker} brought none"
    if side.lineup.count(side.health, side.lineup.ground):
        sacrificed = any(bill.action == Action.SACRIFICE and bill.stack in side.lineup.ground for bill in side.bills)
        return f"{attacker}'s last ground unit {'was sacrificed' if sacrificed else 'leaves the map to be rebuilt'}"
    return "no attacking ground unit is left there"
