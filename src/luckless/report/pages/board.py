"""What to do on the board once a fight is over."""

from operator import attrgetter

from luckless.game.wording import in_brief
from luckless.hints import way_to_set
from luckless.play.fight import Fight, transports_left_to_sink
from luckless.remarks import Remarks
from luckless.report.page import Line, Page, Span
from luckless.report.pages.tactics import ignoring_page, stopped_page
from luckless.report.words import PLACES, capital, counted, listed, owner_key, power_title, ruling_line, seed_line
from luckless.rules.aftermath import CLEARED, Action, Aftermath, Bill, Outcome, SideResult
from luckless.rules.counts import added, without
from luckless.rules.editions.edition import Edition
from luckless.rules.forces.setup import StageKind
from luckless.rules.operation.invasion import may_land
from luckless.rules.protocol import ATTACKER, DEFENDER, ROLES

_HAPPENED = {
    Outcome.ATTACKER_WINS: "The attacker wins",
    Outcome.DEFENDER_WINS: "The defender wins",
    Outcome.BOTH_DESTROYED: "Neither side has an effective unit left",
    Outcome.ATTACKER_BROKE_OFF: "The attacker breaks off",
    Outcome.DEFENDER_WITHDREW: "The defender withdraws",
    Outcome.DEFENDER_CONCEDED: "The defender concedes",
    Outcome.STANDOFF: "Standoff: neither side can hit the other",
}
_LEAD = 10  # columns
_RETURNS = ("in the attacker's build phase, this turn", "in the defender's next build phase")


def _is_only_aa_fire(result: Aftermath) -> bool:
    """Say whether this was a flight, or aircraft alone against guns that cannot be hit."""
    setup = result.setup
    only_aircraft = setup.lineups[ATTACKER].air and not setup.lineups[ATTACKER].ground
    return setup.is_a_flight or bool(only_aircraft and setup.guns and not setup.lineups[DEFENDER].stacks)


def _verdict(fight: Fight) -> list[str]:
    result, setup = fight.result, fight.result.setup
    if setup.kind == StageKind.RAID:
        if setup.edition.switches.raid_hits == "factory":
            return [f"Put {result.ipc_damage} damage on the factory."]
        return [f"The victim pays {result.ipc_damage} IPC to the bank."]
    if _is_only_aa_fire(result):
        return ["The aircraft fly over the AA fire. No battle is fought."]
    if not setup.armies[ATTACKER].units:
        return ["Nobody reaches the shore. The defender keeps the territory."]
    when = f"after {counted(fight.rounds, 'round')}" if fight.rounds else "with no round fought"
    text = f"{_HAPPENED[result.outcome]} {when}"
    if setup.at_sea:
        return [f"{text}."]
    if result.captured:
        joint = " and" if result.outcome == Outcome.ATTACKER_WINS else ". The attacker must stay, and"
        gun = " with its AA gun" if setup.guns else ""
        return [f"{text}{joint} captures the territory{gun}."]
    if result.outcome not in CLEARED:
        return [f"{text}. The defender keeps the territory."]
    but = " but" if result.outcome == Outcome.ATTACKER_WINS else ", but the attacker"
    return [f"{text}{but} captures nothing.", f"The defender keeps the territory: {_why_no_capture(result)}."]


def _why_no_capture(result: Aftermath) -> str:
    side = result.sides[ATTACKER]
    if not side.lineup.ground:
        return "only a ground unit can capture, and the attacker brought none"
    if side.lineup.count(side.health, side.lineup.ground):
        sacrificed = any(bill.action == Action.SACRIFICE and bill.stack in side.lineup.ground for bill in side.bills)
        return f"the attacker's last ground unit {'was sacrificed' if sacrificed else 'leaves the map to be rebuilt'}"
    return "no attacking ground unit is left there"


def _bill(bill: Bill, role: int, brief: bool) -> Line:
    unit = f"{'cargo ' if bill.aboard is not None else ''}{bill.unit.label} ({bill.damage} DP)"
    if bill.action == Action.SACRIFICE:
        return Line(f"Remove 1 {unit}: it is sacrificed, and nothing is paid.", "loss")
    if bill.action == Action.REPAIR and bill.cost:
        return Line(f"Pay {bill.cost} IPC to repair 1 {unit}.", "bill")
    if bill.action == Action.REPAIR:
        return Line(f"Repair 1 {unit} for free.")
    fate = ", and take it off the map" if brief else f". Take it off the map: it returns {_RETURNS[role]}"
    return Line([Span(f"Pay {bill.cost} IPC to rebuild 1 {unit}", "bill"), Span(f"{fate}.")])


def _steps(edition: Edition, side: SideResult, brief: bool, unloads: bool) -> list[Line]:
    survivors, cargo, hit_once = side.remains()
    steps = [Line(f"Remove {edition.spell(side.destroyed)}.", "loss")] if side.destroyed else []
    steps += [_bill(bill, side.lineup.role, brief) for bill in side.bills if bill.action != Action.STRANDED]
    if stranded := added(*({bill.unit.name: 1} for bill in side.bills if bill.action == Action.STRANDED)):
        steps.append(Line(f"Remove {edition.spell(stranded)}: no deck is left.", "loss"))
    if hit_once:
        mends = "repaired free after the battle" if edition.switches.ships_mend else "damaged until repaired at a base"
        steps.append(Line(f"{edition.spell(hit_once)} hit once: {mends}."))
    landed = {name: count for name, count in cargo.items() if unloads and edition.units[name].kind == "ground"}
    survivors, cargo = without(survivors, landed), without(cargo, landed)
    afloat = without(survivors, cargo)
    is_carried = any(edition.units[name].transport for name in afloat)  # or else it is on an ally's transports
    left = edition.spell(afloat, cargo) if is_carried else listed(edition, survivors)
    steps += [Line(f"Put {edition.spell(landed)} ashore.")] if landed else []
    return [*steps, Line(f"Left: {left}. Lost in all: {side.ipc_lost} IPC.")]


def _beside(lead: str, role: int, steps: list[Line], width: int = _LEAD) -> Page:
    first, *rest = (step._replace(lead=" " * width) for step in steps)
    return [first._replace(lead=lead.ljust(width), lead_style=f"bold {ROLES[role]}"), *rest]


def _to_do(result: Aftermath, role: int, brief: bool) -> Page:
    """List what one side does on the board. With allies, each power has its own lines."""
    edition, side, army = result.setup.edition, result.sides[role], result.setup.armies[role]
    unloads = role == ATTACKER and result.setup.kind == StageKind.SEA and may_land(result)
    stranded = side.without_a_deck(edition) if result.setup.at_sea and not army.orders.lose_stranded else 0
    warning = f"No deck here for {counted(stranded, 'aircraft', 'aircraft')}: find an island or a carrier."
    deck = [Line(warning, "notice")] if stranded else []
    powers = [share.power for share in army.owners if side.of(share.power).lineup.members]
    if len(powers) < 2:
        *steps, left = _steps(edition, side, brief, unloads)
        return _beside(ROLES[role].title(), role, [*steps, *deck, left])
    leads = {power: f"  {power_title(owner_key(army, role, power))} " for power in powers}
    width = max(_LEAD, *map(len, leads.values()))
    page = _beside(ROLES[role].title(), role, [Line(f"Lost in all: {side.ipc_lost} IPC."), *deck], width)
    for power, lead in leads.items():
        page += _beside(lead, role, _steps(edition, side.of(power), brief, unloads), width)
    return page


def rulings(fight: Fight, remarks: Remarks, explain: bool = False) -> Page:
    """Name the house rules that decide the result, and those that change only the losses if unusual or `explain`."""
    result = fight.result
    page: Page = []
    rules, verdict_of = result.setup.house_rules, attrgetter("outcome", "captured", "ipc_damage")
    for rule, other in remarks.other_rulings:
        lost, would_lose = ([each.ipc_lost(role) for role in (ATTACKER, DEFENDER)] for each in (result, other))
        if verdict_of(other) != verdict_of(result):
            page.append(ruling_line(rules, rule, f"the result would be: {in_brief(other)}"))
        elif lost != would_lose and (explain or not rules.is_usual(rule)):
            losses = "the attacker would lose {} IPC and the defender {}".format(*would_lose)
            page.append(ruling_line(rules, rule, losses))
    return page


def _after_one_battle(fight: Fight, brief: bool, place: str = "") -> Page:
    """Return the verdict, in the colour of the side that got what it wanted, and then each side's steps."""
    result, (first, *more) = fight.result, _verdict(fight)
    first = f"{capital(place)}: {first[0].lower()}{first[1:]}" if place else first
    style = "" if _is_only_aa_fire(result) and result.setup.kind != StageKind.RAID else "defender"
    style = "attacker" if result.taken or result.ipc_damage else style
    page: Page = [Line(first, f"bold reverse {style}"), *map(Line, more)]
    for role in (ATTACKER, DEFENDER):
        page += _to_do(result, role, brief) if any(result.setup.health[role]) else []
    if alone := transports_left_to_sink(fight):
        lineup, health = result.sides[ATTACKER].lineup, alone.health[ATTACKER]
        kept = result.setup.edition.spell(without(lineup.counts(health), lineup.cargo(health)), lineup.cargo(health))
        who = "fleet" if result.setup.kind == StageKind.SEA else "attacker"
        if way := way_to_set("save_transports", within="attacker"):
            page.append(
                Line(f"With {way} the {who} would break off after round {alone.number}, saving {kept}.", "notice")
            )
    return page


def board(fight: Fight, remarks: Remarks, brief: bool = False, explain: bool = False) -> Page:
    if not fight.before:
        page = _after_one_battle(fight, brief)
    else:
        places, page = [PLACES[stage.result.setup.kind] for stage in fight.stages], []
        for place, stage in zip(places, fight.stages, strict=True):
            page += _after_one_battle(stage, brief, place)
        lost = " and the defender ".join(f"{fight.result.ipc_lost(role)}" for role in (ATTACKER, DEFENDER))
        page.append(Line(f"{capital(' and '.join(places))}, the attacker loses {lost} IPC.", "bold"))
    page += stopped_page(fight) + ignoring_page(remarks.ignoring)
    return page + rulings(fight, remarks, explain) + seed_line(fight.seed)
