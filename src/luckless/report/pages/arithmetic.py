"""The arithmetic of a fight, a line for each event."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import groupby

from luckless.report.page import Line, Page, Span, gauge
from luckless.report.powers import side_label, side_style, who
from luckless.report.words import capital, counted, left_in_short
from luckless.rules.aftermath import Aftermath, Outcome
from luckless.rules.battle import events
from luckless.rules.battle.events import Barred, Bombed, DamageTaken, Event, Exit, Shot
from luckless.rules.battle.fire import PoolName, Volley, air_power
from luckless.rules.battle.luck import dice_for
from luckless.rules.battle.retreat import MUST_STAY
from luckless.rules.counts import without
from luckless.rules.forces.army import HIT, Army
from luckless.rules.forces.firepower import Term, power_of_one
from luckless.rules.forces.lineup import Health, carryover
from luckless.rules.forces.setup import Setup, StageKind
from luckless.rules.operation.invasion import bars_the_way
from luckless.rules.protocol import ATTACKER, with_faces

MOST_DICE_SHOWN = 200

_LEFT = {
    Exit.WITHDREW: "{side} withdraws {units}.",
    Exit.SUBMERGED: "{side} submerges {units}.",
    Exit.RETREATED: "{side} pulls back {units}; the units that landed must stay.",
    Exit.ESCORTED: "The escorts turn home: {units}.",
    Exit.CONCEDED: "{side} concedes, and loses {units}.",
    Exit.DEFENCELESS: "{side} loses {units} at once: nothing there can fight for them.",
}


def _sum(terms: Iterable[Term]) -> str:
    alike: Counter[Term] = Counter()  # one type may stand in several stacks
    for term in terms:
        alike[term._replace(units=0)] += term.units
    parts = []
    for term, count in alike.items():
        unit, each = term.unit, f"{term.dice} dice x {term.value}" if term.dice > 1 else str(term.value)
        each = f"{power_of_one(term)} (the better of two dice at {term.value})" if term.keeps_the_best else each
        parts.append(f"{unit.counted(count) if unit.short == unit.name else f'{count} {unit.short}'} x {each}")
    return " + ".join(parts)


def firepower(volley: Volley) -> str:
    if volley.pool == PoolName.AA:
        shots = " + ".join(f"{counted(term.units, 'shot')} x {term.value}" for term in volley.terms)
        return f"{shots} = {volley.power}" if volley.terms else f"{volley.power} set aside"
    if not volley.cut:
        return f"{_sum(volley.terms)} = {volley.power}"
    air = air_power(volley.terms)
    under_aa = [term for term in volley.terms if air_power([term])]
    aircraft = f"({_sum(under_aa)} = {air}, cut by AA to {air - volley.cut})"
    rest = _sum(term for term in volley.terms if term not in under_aa)
    return f"{rest}{' + ' if rest else ''}{aircraft} = {volley.power}"


def faces(rolled: tuple[int, ...]) -> str:
    more = f" and {len(rolled) - MOST_DICE_SHOWN:,} more" if len(rolled) > MOST_DICE_SHOWN else ""
    return " ".join(map(str, rolled[:MOST_DICE_SHOWN])) + more


def rolls(setup: Setup, shot: Shot) -> str:
    """Show the dice of one volley beside what they needed."""
    sure, dice = dice_for(setup.luck, shot.volley)
    if shot.faces is None:
        return counted(sum(throw.size for throw in dice), "die", "dice")
    if not shot.faces and not shot.dp:
        return "no target"
    parts = [f"{shot.volley.power} gives {sure} sure"] if setup.luck == "low" and sure else []
    for throw, own in with_faces(dice, shot.faces):
        parts.append(f"[{faces(own)}]{' in pairs,' if throw.each > 1 else ''} needing {throw.hits_on}")
    return ", ".join(parts)


def pool(volley: Volley) -> str:
    if volley.pool == PoolName.KAMIKAZE:
        return f"kamikaze on a {volley.reach.rpartition(' ')[2].replace('_', ' ')}: "
    return {PoolName.MAIN: "", PoolName.AA: "AA fire: "}.get(volley.pool, f"{volley.pool}: ")


def fired(setup: Setup, shot: Shot, with_the_board: bool = False) -> str:
    """Word a shot. The battle board shows what each die needs, so with that, only Low Luck has a sum to show."""
    if with_the_board and setup.luck == "dice":
        return pool(shot.volley) + rolls(setup, shot)
    text = pool(shot.volley) + firepower(shot.volley)
    return text if setup.luck == "none" else f"{text}; {rolls(setup, shot)}"


def damage_taken(setup: Setup, event: DamageTaken, with_the_board: bool) -> list[Span]:
    shot, before, after = event
    lineup = setup.lineups[1 - shot.volley.role]
    touched = [i for i in range(len(before)) if before[i] != after[i]]
    destroyed = lineup.count(before, lineup.real) - lineup.count(after, lineup.real)
    absorbed = lineup.first_hits_between(before, after)
    ships = dict.fromkeys(lineup.stacks[i].unit.short for i in touched if lineup.stacks[i].first_hit)
    results = [Span(f"{counted(absorbed, 'first hit')} ({', '.join(ships)})")] if absorbed else []
    if setup.luck != "none":
        lost = setup.edition.spell(lineup.lost_between(before, after))
        results += [Span(f"{lost} destroyed", "loss")] if destroyed else []
        return _listed(fired(setup, shot, with_the_board), [Span(counted(shot.dp // HIT, "hit")), *results])
    brought = sum(carryover(before[i]) for i in touched)
    results += [Span(f"{destroyed} destroyed", "loss")] if destroyed else []
    for stack, dp, silenced in lineup.damaged(tuple(after[i] if i in touched else 0 for i in range(len(after)))):
        carried = f"{dp} carried on {stack.label if stack.first_hit else stack.unit.label}"  # whatever its cargo
        results.append(Span(f"{carried} (ineffective)", "ineffective") if silenced else Span(carried))
    if wasted := shot.dp - (sum(before) - sum(after)):
        results.append(Span(f"{wasted} with no target"))
    in_all = f", + {brought} carried = {shot.dp + brought}" if brought else ""
    return _listed(fired(setup, shot) + in_all, results or [Span("no damage")])


def _listed(cause: str, results: list[Span]) -> list[Span]:
    return [Span(cause), *(span for i, result in enumerate(results) for span in (Span(", " if i else ": "), result))]


def damage_gauge(style: str, dp: int, is_ineffective: bool) -> list[Span]:
    return gauge(dp, HIT, "ineffective" if is_ineffective else style)


def with_gauges(setup: Setup, role: int, health: Health) -> list[Span]:
    """Spell what a side has left, with a gauge after each type that has a damaged unit."""
    lineup, style = setup.lineups[role], side_style(setup, role)
    gauges: dict[str, list[Span]] = {}
    for stack, dp, silenced in lineup.damaged(health):
        gauges.setdefault(stack.unit.short, []).extend([Span(" "), *damage_gauge(style, dp, silenced)])
    parts: list[Span] = []
    for entry in re.split(r", (?![^()]*\))", left_in_short(setup.edition, lineup, health)):
        name = entry.partition(" ")[2].partition(" (")[0]
        parts += [Span(f"{', ' if parts else ''}{entry}", style), *gauges.get(name, ())]
    return parts


def _standing(setup: Setup, event: events.RoundEnded) -> Line:
    attack, defence = (with_gauges(setup, role, health) for role, health in enumerate(event.health))
    return Line([*attack, Span(" against "), *defence], lead=_lead("Left"))


def _lead(label: str) -> str:
    return f"  {label:<9} "


def landing(setup: Setup, sea: Aftermath | Army) -> Line:
    """Say what an invasion puts ashore, or why it puts nothing. `sea` is its sea battle, or a fleet that had none."""
    edition, cargo = setup.edition, setup.armies[ATTACKER].cargo
    fleet = sea if isinstance(sea, Army) else sea.army(ATTACKER)
    if cargo or isinstance(sea, Army):
        ships = edition.spell({ships.unit.name: ships.units for ships in setup.bombardment})
        bombards = f", under the guns of {ships}" if setup.bombardment else ""
        stays = f" It keeps {edition.spell(aboard)} aboard." if (aboard := without(fleet.cargo, cargo)) else ""
        return Line(f"The fleet lands {edition.spell(cargo)}{bombards}.{stays}", "bold")
    why = "the fleet broke off" if sea.outcome == Outcome.ATTACKER_BROKE_OFF else "no troops are left aboard"
    if sea.outcome != Outcome.ATTACKER_BROKE_OFF and fleet.cargo and (enemies := bars_the_way(sea)):
        why = f"an enemy {enemies[0].label} bars the way"
    return Line(f"Nothing lands: {why}.", "bold")


def told(setup: Setup, event: Event, with_the_board: bool = False) -> Line | None:
    if isinstance(event, events.RoundBegan):
        return Line(f"Round {event.number}", "bold")
    if isinstance(event, DamageTaken):
        if event.shot.volley.pool == PoolName.AA:
            return Line([*damage_taken(setup, event, with_the_board), Span(".")])
        side = side_label(setup, event.shot.volley.role)
        return Line(damage_taken(setup, event, with_the_board), lead=_lead(side.text), lead_style=side.style)
    if isinstance(event, events.RoundEnded):
        return _standing(setup, event)
    if isinstance(event, events.AaSetAside):
        share = "a sixth" if event.dp == event.aircraft else f"{event.dp}/{HIT * event.aircraft}"
        cut = "6" if setup.house_rules.aa_reduction == "six" else share
        return Line(f"AA fire: {event.dp} DP are set aside, and cut the aircraft's attack by {cut}.")
    if isinstance(event, events.Left):
        units = setup.edition.spell(setup.lineups[event.role].counts(event.health))
        return Line(_LEFT[event.how].format(side=capital(who(setup, event.role)), units=units))
    if isinstance(event, events.BrokeOff):
        return Line(f"{capital(who(setup, ATTACKER))} breaks off after round {event.after_round}.")
    if isinstance(event, Barred):
        return Line(f"{capital(who(setup, event.role))} has no choice: {event.why}.")
    if isinstance(event, Bombed):
        return Line(_bombed(event))
    return None


def _bombed(event: Bombed) -> str:
    total, alike = sum(event.each), Counter(zip(event.bombers, event.each, strict=True))
    is_mixed = len(set(event.bombers)) > 1
    if event.faces:
        changed = f", which count as {faces(event.each)}" if event.each != event.faces else ""
        order = f" for {', '.join(unit.counted(len(list(run))) for unit, run in groupby(event.bombers))}"
        text = f"rolled {faces(event.faces)}{order if is_mixed else ''}{changed}, in all {total}"
    elif alike:
        terms = (
            f"{unit.counted(n) if is_mixed else counted(n, 'bomber')} x {each}" for (unit, each), n in alike.items()
        )
        text = f"{' + '.join(terms)} = {total}"
    else:
        text = "no bomber gets through"
    return f"Bombs: {text}{f', limited to {event.damage}' if event.damage < total else ''}."


def narrated(
    setup: Setup, happened: Iterable[Event], said: set[Barred] | None = None, with_the_board: bool = False
) -> Page:
    """Return a line for each event. A barred choice is told once; `said` remembers that between calls."""
    said = set() if said is None else said
    page: Page = []
    for event in happened:
        if isinstance(event, Barred):
            if event in said:
                continue
            said.add(event)
        if isinstance(event, events.Left) and event.how == events.Exit.RETREATED:  # its line says that the rest stay
            said.add(MUST_STAY)
        if isinstance(event, events.StageBegan):
            setup = event.setup
            page += [landing(setup, event.before)] if setup.kind == StageKind.LANDING else []
        elif line := told(setup, event, with_the_board):
            page.append(line)
    return page
