"""What to do on the board once a fight is over."""

from luckless.play.fight import Fight, transports_left_to_sink, under_other_rulings
from luckless.report.commands import rule_flag
from luckless.report.json.fight import owner_key
from luckless.report.page import Line, Page
from luckless.report.words import SAVE_TRANSPORTS, counted, listed, power_title, seed_line
from luckless.rules.aftermath import CLEARED, Aftermath, Bill, SideResult
from luckless.rules.counts import without
from luckless.rules.editions.edition import Edition
from luckless.rules.invasion import may_land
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
    text = result.outcome.replace("_", " ")
    if result.setup.at_sea or result.outcome not in CLEARED:
        return text
    return f"{text}, {'captured' if result.captured else 'no capture'}"


def is_only_aa_fire(result: Aftermath) -> bool:
    """A flight, or aircraft alone against guns that cannot be hit."""
    setup = result.setup
    only_aircraft = setup.lineups[ATTACKER].air and not setup.lineups[ATTACKER].ground
    return setup.is_a_flight or bool(only_aircraft and setup.guns and not setup.lineups[DEFENDER].stacks)


def verdict(fight: Fight) -> Page:
    result, setup = fight.result, fight.result.setup
    if setup.raid:
        if setup.edition.switches.raid_hits == "factory":
            return [Line(f"Put {result.ipc_damage} damage on the factory.", "bold")]
        return [Line(f"The victim pays {result.ipc_damage} IPC to the bank.", "bold")]
    if is_only_aa_fire(result):
        return [Line("The aircraft fly over the AA fire. No battle is fought.", "bold")]
    if not setup.armies[ATTACKER].units:
        return [Line("Nobody reaches the shore. The defender keeps the territory.", "bold")]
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


def _steps(edition: Edition, side: SideResult, brief: bool, unloads: bool) -> list[str]:
    survivors, cargo, hit_once = side.remains()
    steps = [f"Remove {edition.spell(side.destroyed)}."] if side.destroyed else []
    steps += [_bill(bill, side.lineup.role, brief) for bill in side.bills]
    if hit_once:
        mends = "repaired free after the battle" if edition.switches.ships_mend else "damaged until repaired at a base"
        steps.append(f"{edition.spell(hit_once)} hit once: {mends}.")
    landed = {name: count for name, count in cargo.items() if unloads and edition.units[name].kind == "ground"}
    survivors, cargo = without(survivors, landed), without(cargo, landed)
    afloat = without(survivors, cargo)
    is_carried = any(edition.units[name].transport for name in afloat)  # or else it is on an ally's transports
    left = edition.spell(afloat, cargo) if is_carried else listed(edition, survivors)
    steps += [f"Put {edition.spell(landed)} ashore."] if landed else []
    return [*steps, f"Left: {left}. Lost in all: {side.ipc_lost} IPC."]


def _beside(lead: str, steps: list[str]) -> Page:
    return [Line(step, lead=(" " * len(lead) if i else lead).ljust(9) + " ") for i, step in enumerate(steps)]


def to_do(result: Aftermath, role: int, brief: bool) -> Page:
    """With allies, each power has its own lines."""
    edition, side, army = result.setup.edition, result.sides[role], result.setup.armies[role]
    unloads = bool(role == ATTACKER and result.setup.invasion and result.setup.at_sea and may_land(result))
    stranded = side.without_a_deck(edition) if result.setup.at_sea else 0
    deck = [f"No deck here for {counted(stranded, 'aircraft', 'aircraft')}: find an island or a carrier."] * bool(
        stranded
    )
    powers = [share.power for share in army.owners if side.of(share.power).lineup.members]
    if len(powers) < 2:
        *steps, left = _steps(edition, side, brief, unloads)
        return _beside(ROLES[role].title(), [*steps, *deck, left])
    page = _beside(ROLES[role].title(), [f"Lost in all: {side.ipc_lost} IPC.", *deck])
    for power in powers:
        page += _beside(
            f"  {power_title(owner_key(army, role, power))}", _steps(edition, side.of(power), brief, unloads)
        )
    return page


def rulings(fight: Fight) -> Page:
    rules = fight.result.setup.house_rules
    page: Page = []
    if fight.all_rules_used:
        used = ", ".join(f"{rule} {str(getattr(rules, rule)).lower()}" for rule in fight.all_rules_used)
        page.append(Line(f"House rules that bore on this: {used}.", "dim"))
    for rule, other, result in under_other_rulings(fight):
        page.append(Line(f"With {rule_flag(other, rule)} this would change: {in_brief(result)}.", "yellow"))
    return page


def _after_one_battle(fight: Fight, brief: bool) -> Page:
    result, page = fight.result, verdict(fight)
    for role in (ATTACKER, DEFENDER):
        page += to_do(result, role, brief) if any(result.setup.health[role]) else []
    if alone := transports_left_to_sink(fight):
        lineup, health = result.sides[ATTACKER].lineup, alone.health[ATTACKER]
        kept = result.setup.edition.spell(without(lineup.counts(health), lineup.cargo(health)), lineup.cargo(health))
        who = "fleet" if result.setup.invasion else "attacker"
        text = f"With {SAVE_TRANSPORTS} the {who} would break off after round {alone.number}, saving {kept}."
        page.append(Line(text, "yellow"))
    return page


def _headed(place: str, page: Page) -> Page:
    first, *rest = page
    assert isinstance(first, Line)
    return [first._replace(text=f"{place}: {first.text[0].lower()}{first.text[1:]}"), *rest]


def board(fight: Fight, brief: bool = False) -> Page:
    page = _after_one_battle(fight, brief)
    if fight.sea:
        lost = " and the defender ".join(f"{fight.result.ipc_lost(role)}" for role in (ATTACKER, DEFENDER))
        page = _headed("At sea", _after_one_battle(fight.sea, brief)) + _headed("Ashore", page)
        page.append(Line(f"At sea and ashore, the attacker loses {lost} IPC.", "bold"))
    return page + rulings(fight) + seed_line(fight.seed)
