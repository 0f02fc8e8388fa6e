"""Phrases that several reports share."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from luckless.game.names import power_title
from luckless.hints import has_a_shell, hint, way_to_set
from luckless.report.page import Line, Page, Span, Words, plain
from luckless.report.powers import in_colour, power_style, side_power
from luckless.rules import aftermath
from luckless.rules.counts import NOTHING, Counts, without
from luckless.rules.editions.edition import Edition
from luckless.rules.forces.army import SIDE_KEYS, Army, tech_in_words
from luckless.rules.forces.lineup import Health, Lineup, Stack
from luckless.rules.forces.owners import cost_of, spelt, with_treasuries
from luckless.rules.forces.scrambling import with_the_scrambled
from luckless.rules.forces.setup import Setup, StageKind
from luckless.rules.forces.stacking import aboard_warships
from luckless.rules.house_rules import HouseRules
from luckless.rules.operation.operation import Operation
from luckless.rules.protocol import ATTACKER, DEFENDER, ROLES, Aim, Reply, Topic
from luckless.rules.turn import Stakes
from luckless.scenario import Campaign, Question, Scenario

if TYPE_CHECKING:
    from luckless.play.tactics.departure import Departure

LUCK = {"none": "luckless", "low": "Low Luck", "dice": "dice"}
UNDER = {"none": "luckless", "low": "with Low Luck", "dice": "with dice"}
OUTCOMES = {outcome: outcome.replace("_", " ") for outcome in aftermath.OUTCOMES}
CAPTURED = "Territory captured"
UNPROVEN = "A search for best play was stopped, so these figures are not proven."
_ORDER_OF_LOSS = "order of loss: "
PLACES = {StageKind.SEA: "at sea", StageKind.LANDING: "ashore"}  # tell the stages of an operation apart
_DOES: dict[str, str] = {
    Reply.FIGHT_ON: "fights on",
    Topic.BREAK_OFF: "breaks off",
    Topic.RETREAT: "pulls back",
    Reply.HOLD: "holds",
    Topic.CONCEDE: "concedes",
    Reply.STAY: "keeps its submarines there",
    Topic.WITHDRAW: "withdraws its submarines",
}


def counted(count: int, thing: str, things: str = "") -> str:
    return f"{count:,} {thing if count == 1 else things or thing + 's'}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def listed(edition: Edition, counts: Counts, nothing: str = "nothing") -> str:
    return edition.spell(counts) if counts else nothing


def in_short(edition: Edition, counts: Counts, cargo: Counts = NOTHING) -> str:
    """Spell units in shorthand, with their cargo in brackets. `counts` include the cargo."""
    return edition.spell(without(counts, cargo), cargo, short=True) if counts else "nothing"


def left_in_short(edition: Edition, lineup: Lineup, health: Health) -> str:
    return in_short(edition, lineup.counts(health), lineup.cargo(health))


def short_name(stack: Stack) -> str:
    return f"{stack.unit.short} (first hit)" if stack.first_hit else stack.unit.short


def side_line(lead: str, text: Words, style: str) -> Line:
    """Return a line in a side's colour, beside a bold lead such as "Attacker"."""
    return Line(text, style, lead.ljust(10), f"bold {style}")


def _orders(edition: Edition, army: Army) -> Iterator[str]:
    """Yield a phrase for each standing order, and for all else about the army that is not as usual."""
    for name, value in army.keys_set().items():
        said, written = SIDE_KEYS[name].said, SIDE_KEYS[name].written
        value = written(value, edition) if written else value
        if callable(said):
            yield said(value, edition)
        elif said and isinstance(value, tuple):
            units = (edition.units[unit].plural if unit in edition.units else unit for unit in value)
            yield said.format(", ".join(units))
        elif said:
            yield said.format(edition.spell(value) if isinstance(value, Mapping) else value)


def _with_riders(edition: Edition, army: Army) -> str:
    """Spell an army whose warships carry cargo, with each unit on its own ship. Return "" for any other."""
    riders, cargo = aboard_warships(edition, army)
    rest = without(army.units, Counter(ship for ship, _ in riders))
    parts = [edition.spell({ship: n}, {unit.name: n}) for (ship, unit), n in Counter(riders).items()]
    return ", ".join([*([edition.spell(rest, cargo)] if rest else []), *parts]) if riders else ""


def army_line(edition: Edition, army: Army, lead: str, style: str = "") -> Line:
    text = spelt(edition, army)
    if not army.owners and (riding := _with_riders(edition, army)):
        text, army = riding, army._replace(riders={})
    if army.units:
        text += f" ({cost_of(edition, army)} IPC)"
    cash = [f"{share.power} has {share.cash} IPC in cash" for share in army.owners if share.cash is not None]
    tech = [f"{share.power or 'the rest'} with {tech_in_words(share.tech)}" for share in army.owners if share.tech]
    parts = [f"{army.name}: {text}" if army.name else text, *tech, *_orders(edition, army), *cash]
    powers = side_power(army), *(share.power for share in army.owners)
    return side_line(lead, in_colour("; ".join(parts), powers), "" if power_style(powers[0]) else style)


def forces(scenario: Scenario, with_owners: bool = True) -> str:
    """Say who fought whom, in a few words."""
    subject = scenario.subject
    if isinstance(subject, Question):
        if not subject.battle:
            armies = subject.have if subject.kind == "defence" else subject.pool or Army(), *subject.against
            own, *enemies = (spelt(subject.rules.edition, army, short=True) for army in armies)
            return f"{own} against {' and '.join(enemies)}"
        subject = subject.battle
    subject = subject.operations[0] if isinstance(subject, Campaign) else subject
    if not isinstance(subject, Operation):
        return f"{subject.attack.replace('_', ' ')} {subject.units} vs {subject.target}" if subject.card_used else ""
    shown = (army if with_owners else army._replace(owners=()) for army in _as_listed(subject).values())
    sides = [spelt(subject.rules.edition, army, short=True) for army in shown]
    if _meets_nobody(subject):
        return f"{sides[0]}{' vs 1 aa' if subject.last.guns else ''}"
    return ", then ".join(f"{one} vs {two}" for one, two in zip(sides[::2], sides[1::2], strict=True))


def _as_listed(operation: Operation) -> dict[str, Army]:
    """Return its armies. Aircraft that scrambled where no choice was on offer stand among the defenders."""
    armies = operation.armies.items()
    return {key: army if army.scramble or army.scramble_own else with_the_scrambled(army) for key, army in armies}


def _meets_nobody(operation: Operation) -> bool:
    last = operation.last
    return (last.kind == StageKind.RAID and not last.armies[DEFENDER].units) or last.is_a_flight


def armies_in_words(subject: object) -> dict[str, str | list[str]]:
    """Return each army under its key in a scenario, in shorthand. First hits and standing orders are left out."""
    campaign = subject if isinstance(subject, Campaign) else None
    operation = campaign.operations[0] if campaign else subject
    if not isinstance(operation, Operation):
        return {}
    edition = operation.rules.edition
    words: dict[str, str | list[str]] = {key: spelt(edition, army) for key, army in _as_listed(operation).items()}
    if operation.last.kind == StageKind.RAID and not operation.armies["defender"].units:
        del words["defender"]
    if campaign and (campaign.then or campaign.counters):
        joining = [campaign.relief] if campaign.relief else campaign.reinforcements
        later = {"then": campaign.then, "counter": campaign.counters, "reinforce": joining}
        words |= {key: [spelt(edition, army) for army in armies] for key, armies in later.items() if armies}
    return words


def losses_line(setup: Setup, role: int, lead: str = "") -> Page:
    """Show the order of loss as it is really used: with first hits, loads, and any unit that is kept for last."""
    labels = (label for label, health in zip(setup.lineups[role].labels, setup.health[role], strict=True) if health)
    order = [label for label, _ in groupby(labels)]
    return [Line(_ORDER_OF_LOSS + ", ".join(order), "dim", lead.ljust(10))] if order else []


def is_an_order_of_loss(block: object) -> bool:
    return isinstance(block, Line) and block.style == "dim" and plain(block.text).startswith(_ORDER_OF_LOSS)


def settings_line(used: Sequence[str]) -> Page:
    return [Line(f"From luckless.yaml: {', '.join(used)}")] if used else []


def as_seen(seen: str) -> str:
    return {"set-up": "as set up", "last entry": "as last entered"}.get(seen, f"as last seen in {seen}")


def name_lines(scenario: Scenario | None) -> Page:
    """Return the scenario's name and its place. If the board gave the defenders, say from when they are."""
    if not scenario:
        return []
    named = scenario.site.titled(scenario.name) if scenario.site else scenario.name or ""
    if scenario.site and scenario.site.seen:
        named += f", defended {as_seen(scenario.site.seen)}"
    seen = [f"{site.place.name} {as_seen(site.seen)}" for site in scenario.sites if site and site.seen]
    several: Page = [Line(f"Defended: {'; '.join(seen)}.")] if seen and not scenario.site else []
    several += [Line(site.remark, "notice") for site in scenario.sites if site and site.remark]
    return [Line(named, "bold"), *several] if named else several


def title(scenario: Scenario | None, what: str) -> Page:
    return [*name_lines(scenario), Line(what, "bold"), *settings_line(scenario.from_settings if scenario else ())]


def heading(scenario: Scenario | None, operation: Operation, luck: str = "", with_losses: bool = False) -> Page:
    """Return the title and the armies as they were read, so that a typo is seen at once."""
    last = operation.last
    page = title(scenario, f"{_kind_of(last)}, {last.edition.title} edition, {luck or LUCK[last.luck]}")
    stakes = _at_stake(scenario.stakes if scenario else Stakes())
    stakes += ["both sides aim at the trade"] if operation.aim == Aim.TRADE and operation.has_best_play else []
    return [*page, *_armies(operation, with_losses), *([Line("; ".join(stakes), lead="At stake  ")] if stakes else [])]


def _armies(operation: Operation, with_losses: bool) -> Page:
    last, page = operation.last, Page()
    for number, (key, army) in enumerate(operation.armies.items()):
        role, stage = number % 2, operation.stage_of(key)
        if army.units or (stage and not _meets_nobody(operation)):
            page.append(army_line(last.edition, army, key.partition("_")[0].title(), ROLES[role]))
            chooses = last.luck != "none" and operation.is_on_best_play(role)
            page += losses_line(stage, role) if with_losses and stage and not chooses else []
    threat = last.armies[ATTACKER].threat
    return [*page, army_line(last.edition, threat.army, "Threat", ROLES[DEFENDER])] if threat else page


def heading_in_brief(scenario: Scenario, operation: Operation, short: bool = False) -> Page:
    """Return the title in one line, and the armies, which may be `short`. A header has the rules and the cash."""
    first, *more = name_lines(scenario) or [Line()]
    assert isinstance(first, Line)
    name, kind = plain(first.text), _kind_of(operation.last)
    facts = [*([kind.lower()] if name and kind != "Land battle" else []), *_at_stake(scenario.stakes)]
    top = Line([Span(name or kind, "bold"), Span(f"  ({', '.join(facts)})" if facts else "", "dim")])
    if short:
        edition = operation.rules.edition
        texts = ((key, spelt(edition, army, short=True), army) for key, army in operation.armies.items() if army.units)
        lines = (
            (key.partition("_")[0].title(), in_colour(text, [it.power for it in army.owners]))
            for key, text, army in texts
        )
        return [top, *(side_line(lead, words, "") for lead, words in lines)]
    armies = {key: with_treasuries(army, {}) for key, army in operation.armies.items()}
    return [top, *more, *_armies(operation._replace(armies=armies), with_losses=False)]


def target_of(raid: Setup) -> str:
    return f"the {(raid.target.facility or 'factory').replace('_', ' ')}"


def _kind_of(last: Setup) -> str:
    if last.target.facility:
        return f"Raid on {target_of(last)}"
    if last.kind != StageKind.BATTLE:
        return "Raid" if last.kind == StageKind.RAID else "Invasion"
    kinds = {"Flight over AA": last.is_a_flight, "Sea battle": last.at_sea, "Landing": last.amphibious}
    return next((kind for kind, it_is in kinds.items() if it_is), "Land battle")


def _at_stake(stakes: Stakes) -> list[str]:
    parts = [f"{stakes.territory_value} IPC of income"] if stakes.territory_value else []
    parts += ["a capital"] if stakes.capital else []
    parts += [f"it belongs to {power_title(stakes.belongs_to)}"] if stakes.belongs_to else []
    return parts


def ruling_line(rules: HouseRules, rule: str, otherwise: str) -> Line:
    way = way_to_set(rule, getattr(rules.flipped(rule), rule), "house_rules") or "the other ruling"
    return Line(f"House rule: {rules.in_words(rule)}. With {way} {otherwise}.", "notice")


def hint_line(sentence: str, key: str, value: object = True, style: str = "") -> Page:
    """Return a line that is only a hint, or none where there is no way to follow it."""
    return [Line(text, style)] if (text := hint(sentence, key, value)) else []


def seed_line(seed: int | None) -> Page:
    return (
        []
        if seed is None or not has_a_shell()
        else [Line(f"Seed {seed}{hint(': {} rolls the same dice again', 'seed', seed)}.")]
    )


def percent(chance: float, other: float, exact: bool = True) -> str:
    """`other` is the chance of everything else. 0% and 100% are kept for what is impossible or certain."""
    if exact and not (chance and other):
        return "100%" if chance else "0%"
    return "<0.1%" if chance < 0.001 else ">99.9%" if other < 0.001 else f"{chance:.1%}"


def chance_in_words(chance: float) -> str:
    """Word a chance that may have been rounded, so never as 0% or 100%."""
    return percent(chance, 1 - chance, exact=False)


def choice_in_words(departure: "Departure", way: str | Health) -> str:
    if isinstance(way, str):
        return _DOES[way]
    setup, role = departure.state.setup, departure.who
    lineup, before = setup.lineups[role], departure.state.health[role]
    lost, first_hits = lineup.lost_between(before, way), lineup.first_hits_between(before, way)
    parts = [f"loses {in_short(setup.edition, lost)}"] if lost else []
    parts += [f"takes {counted(first_hits, 'first hit')}"] if first_hits else []
    changed = tuple(left if left != before[i] else 0 for i, left in enumerate(way))
    parts += [f"carries {dp} DP on {short_name(stack)}" for stack, dp, _ in lineup.damaged(changed)]
    return " and ".join(parts)


def when(departure: "Departure") -> str:
    state = departure.state
    place = f" {PLACES[state.setup.kind]}" if state.setup.kind in PLACES else ""
    if not state.round:
        return f"before round 1{place}"
    return f"{'after' if isinstance(departure.chosen, str) else 'in'} round {state.round}{place}"


def owner_key(army: Army, role: int, power: str) -> str:
    """Return the name of an owner. Units without one go by their army's name if that is free, or by their role."""
    name = army.name.lower()
    return power or (name if name and all(share.power != name for share in army.owners) else ROLES[role])
