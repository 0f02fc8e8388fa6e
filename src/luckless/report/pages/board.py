"""What to do on the board once a fight is over."""

from operator import attrgetter

from luckless.game.names import power_title
from luckless.game.wording import in_brief
from luckless.hints import way_to_set
from luckless.play.fight import Fight, transports_left_to_sink
from luckless.remarks import Remarks
from luckless.report.page import Line, Page, Span, spans
from luckless.report.pages.tactics import ignoring_page, stopped_page
from luckless.report.pages.verdict import losses_in_words, verdict_page
from luckless.report.powers import power_style, side_label
from luckless.report.words import PLACES, capital, counted, listed, owner_key, ruling_line, seed_line
from luckless.rules.aftermath import Action, Aftermath, Bill, SideResult
from luckless.rules.counts import added, without
from luckless.rules.editions.edition import Edition
from luckless.rules.forces.setup import StageKind
from luckless.rules.operation.invasion import may_land
from luckless.rules.protocol import ATTACKER, DEFENDER, ROLES

_LEAD = 10  # columns
_RETURNS = ("in this turn's build phase", "in its owner's next build phase")


def _bill(bill: Bill, role: int, brief: bool) -> Line:
    """Word a bill. A unit that leaves the map has been counted among those to remove."""
    unit = f"{'cargo ' if bill.aboard is not None else ''}{bill.unit.label}"
    if bill.action == Action.SACRIFICE:
        return Line(f"Of those, 1 {unit} ({bill.damage} DP) is sacrificed, and nothing is paid.")
    if bill.action == Action.REPAIR and bill.cost:
        return Line(f"Pay {bill.cost} IPC to repair 1 {unit} ({bill.damage} DP).", "bill")
    if bill.action == Action.REPAIR:
        return Line(f"Repair 1 {unit} ({bill.damage} DP) for free.")
    rebuild = Span(f"Pay {bill.cost} IPC to rebuild 1 {unit} ({bill.damage} DP) of those", "bill")
    return Line([rebuild, Span("." if brief else f". It returns {_RETURNS[role]}.")])


def _steps(edition: Edition, side: SideResult, brief: bool, unloads: bool) -> list[Line]:
    survivors, cargo, hit_once = side.remains()
    leaving = added(side.lost, side.rebuilding)
    steps = [Line(f"Remove {edition.spell(leaving)}.", "loss")] if leaving else []
    steps += [_bill(bill, side.lineup.role, brief) for bill in side.bills if bill.action != Action.STRANDED]
    if stranded := added(*({bill.unit.name: 1} for bill in side.bills if bill.action == Action.STRANDED)):
        steps.append(Line(f"Of those, no deck is left for {edition.spell(stranded)}."))
    if hit_once:
        mends = "repaired free after the battle" if edition.switches.ships_mend else "damaged until repaired at a base"
        steps.append(Line(f"{edition.spell(hit_once)} hit once: {mends}."))
    landed = {name: count for name, count in cargo.items() if unloads and edition.units[name].kind == "ground"}
    survivors, cargo = without(survivors, landed), without(cargo, landed)
    afloat = without(survivors, cargo)
    is_carried = any(edition.units[name].has_a_hold for name in afloat)  # or else it is on an ally's transports
    left = edition.spell(afloat, cargo) if is_carried else listed(edition, survivors)
    steps += [Line(f"Put {edition.spell(landed)} ashore.")] if landed else []
    return [*steps, Line(f"Left: {left}. Lost in all: {side.ipc_lost} IPC.")]


def _beside(lead: Span, steps: list[Line], width: int, run_on: bool = False) -> Page:
    if run_on:
        parts = ([Span(" "), *(it._replace(style=it.style or step.style) for it in spans(step.text))] for step in steps)
        steps = [Line([span for part in parts for span in part][1:])]
    first, *rest = (step._replace(lead=" " * width) for step in steps)
    return [first._replace(lead=lead.text.ljust(width), lead_style=f"bold {lead.style}"), *rest]


def _to_do(result: Aftermath, role: int, brief: bool) -> Page:
    """List what one side does on the board. With allies, each power has its own lines."""
    edition, side, army = result.setup.edition, result.sides[role], result.setup.armies[role]
    unloads = role == ATTACKER and result.setup.kind == StageKind.SEA and may_land(result)
    stranded = side.without_a_deck(result.setup) if result.setup.at_sea and not army.orders.lose_stranded else 0
    warning = f"No deck here for {counted(stranded, 'aircraft', 'aircraft')}: find an island or a carrier."
    deck = [Line(warning, "notice")] if stranded else []
    deck += (
        [Line("The aircraft that scrambled go home.")]
        if army.scrambled and side.lineup.count(side.health, side.lineup.air)
        else []
    )
    powers = [share.power for share in army.owners if side.of(share.power).lineup.members]
    run_on = brief and (len(powers) > 2 or result.setup.kind in PLACES)  # so that a screen holds it all
    if len(powers) < 2:
        *steps, left = _steps(edition, side, brief, unloads)
        width = max(_LEAD, *(len(side_label(result.setup, each).text) + 2 for each in (ATTACKER, DEFENDER)))
        return _beside(side_label(result.setup, role), [*steps, *deck, left], width, run_on)
    leads = {power: f"  {power_title(owner_key(army, role, power))} " for power in powers}
    width = max(_LEAD, *map(len, leads.values()))
    page = _beside(Span(ROLES[role].title(), ROLES[role]), [Line(f"Lost in all: {side.ipc_lost} IPC."), *deck], width)
    for power, lead in leads.items():
        steps = _steps(edition, side.of(power), brief, unloads)
        page += _beside(Span(lead, power_style(power, ROLES[role])), steps, width, run_on)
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
    """Return the verdict, and then each side's steps."""
    result, page = fight.result, verdict_page(fight, place)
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
        page.append(Line(f"{capital(' and '.join(places))}, {losses_in_words(fight.result)}.", "bold"))
    page += stopped_page(fight) + ignoring_page(remarks.ignoring)
    return page + rulings(fight, remarks, explain) + seed_line(fight.seed)
