"""What to do on the board once a fight is over."""

from luckless.play.fight import Fight, transports_left_to_sink, under_other_rulings
from luckless.report.commands import rule_flag
from luckless.report.page import Line, Page
from luckless.report.words import OUTCOMES, SAVE_TRANSPORTS, counted, seed_line
from luckless.rules.aftermath import CLEARED, Aftermath, Bill
from luckless.rules.counts import without
from luckless.rules.protocol import ATTACKER, DEFENDER, ROLES

_HAPPENED = {
    "attacker_wins": "The attacker wins",
    "defender_wins": "The defender wins",
    "both_destroyed": "Neither side has an effective unit left",
    "attacker_broke_off": "The attacker breaks off",
    "defender_withdrew": "The defender withdraws",
    "defender_conceded": "The defender concedes",
    "standoff": "Standoff: neither side can hit the other",
}
_RETURNS = ("in the attacker's build phase, this turn", "in the defender's next build phase")


def in_brief(result: Aftermath) -> str:
    if result.setup.raid:
        return f"{result.ipc_damage} IPC of damage"
    text = OUTCOMES[result.outcome]
    if result.setup.at_sea or result.outcome not in CLEARED:
        return text
    return f"{text}, {'captured' if result.captured else 'no capture'}"


def verdict(fight: Fight) -> Page:
    result, setup = fight.result, fight.result.setup
    if setup.raid:
        if setup.edition.switches.raid_hits == "factory":
            return [Line(f"Put {result.ipc_damage} damage on the factory.", "bold")]
        return [Line(f"The victim pays {result.ipc_damage} IPC to the bank.", "bold")]
    rounds = fight.rounds
    when = f"after {counted(rounds, 'round')}" if rounds else "with no round fought"
    text = f"{_HAPPENED[result.outcome]} {when}"
    if setup.at_sea:
        return [Line(f"{text}.", "bold")]
    if result.captured:
        joint = " and" if result.outcome == "attacker_wins" else ". The attacker must stay, and"
        gun = " with its AA gun" if setup.guns else ""
        return [Line(f"{text}{joint} captures the territory{gun}.", "bold")]
    if result.outcome not in CLEARED:
        return [Line(f"{text}. The defender keeps the territory.", "bold")]
    but = " but" if result.outcome == "attacker_wins" else ", but the attacker"
    return [
        Line(f"{text}{but} captures nothing.", "bold"),
        Line(f"The defender keeps the territory: {_why_no_capture(result)}."),
    ]


def _why_no_capture(result: Aftermath) -> str:
    side = result.sides[ATTACKER]
    if not side.lineup.ground:
        return "only a ground unit can capture, and the attacker brought none"
    if side.lineup.count(side.health, side.lineup.ground):
        sacrificed = any(bill.action == "sacrifice" and bill.stack in side.lineup.ground for bill in side.bills)
        return f"the attacker's last ground unit {'was sacrificed' if sacrificed else 'leaves the map to be rebuilt'}"
    return "no attacking ground unit is left there"


def _bill(bill: Bill, role: int, brief: bool) -> str:
    unit = f"{'cargo ' if bill.aboard is not None else ''}{bill.unit.label} ({bill.damage} DP)"
    if bill.action == "sacrifice":
        return f"Remove 1 {unit}: it is sacrificed, and nothing is paid."
    if bill.action == "repair":
        return f"Pay {bill.cost} IPC to repair 1 {unit}." if bill.cost else f"Repair 1 {unit} for free."
    if brief:
        return f"Pay {bill.cost} IPC to rebuild 1 {unit}: off the map until you build."
    return f"Pay {bill.cost} IPC to rebuild 1 {unit}. Take it off the map: it returns {_RETURNS[role]}."


def to_do(result: Aftermath, role: int, brief: bool) -> Page:
    edition, side = result.setup.edition, result.sides[role]
    survivors, cargo, hit_once = side.remains()
    steps = [f"Remove {edition.spell(side.destroyed)}."] if side.destroyed else []
    steps += [_bill(bill, role, brief) for bill in side.bills]
    if hit_once:
        mends = "repaired free after the battle" if edition.switches.ships_mend else "damaged until repaired at a base"
        steps.append(f"{edition.spell(hit_once)} hit once: {mends}.")
    if result.setup.at_sea and (stranded := side.without_a_deck(edition)):
        steps.append(f"No deck here for {counted(stranded, 'aircraft', 'aircraft')}: find an island or a carrier.")
    left = edition.spell(without(survivors, cargo), cargo) if survivors else "nothing"
    steps.append(f"Left: {left}. Lost in all: {side.ipc_lost} IPC.")
    return [Line(step, lead=("" if i else ROLES[role].title()).ljust(10)) for i, step in enumerate(steps)]


def rulings(fight: Fight) -> Page:
    rules = fight.result.setup.house_rules
    page: Page = []
    if fight.rules_used:
        used = ", ".join(f"{rule} {str(getattr(rules, rule)).lower()}" for rule in fight.rules_used)
        page.append(Line(f"House rules that bore on this: {used}.", "dim"))
    for rule, other, result in under_other_rulings(fight):
        page.append(Line(f"With {rule_flag(other, rule)} this would change: {in_brief(result)}.", "yellow"))
    return page


def board(fight: Fight, brief: bool = False) -> Page:
    result = fight.result
    page = verdict(fight) + to_do(result, ATTACKER, brief)
    if not result.setup.raid and any(result.setup.health[DEFENDER]):
        page += to_do(result, DEFENDER, brief)
    if alone := transports_left_to_sink(fight):
        lineup, health = result.sides[ATTACKER].lineup, alone.health[ATTACKER]
        kept = result.setup.edition.spell(without(lineup.counts(health), lineup.cargo(health)), lineup.cargo(health))
        text = f"With {SAVE_TRANSPORTS} the attacker would break off after round {alone.number}, saving {kept}."
        page.append(Line(text, "yellow"))
    return page + rulings(fight) + seed_line(fight.seed)
