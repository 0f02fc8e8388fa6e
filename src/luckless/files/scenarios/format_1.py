"""Bringing a battle of format 1 up to date.

It keeps the order of loss and the decisions that it had. It is fought by today's rules, so its dice or answers may no
longer fit: then its seed and standing orders finish it.
"""

from collections import deque
from collections.abc import Iterator
from itertools import pairwise
from operator import sub

from luckless.errors import BadInput
from luckless.files.armies.forms import side_of
from luckless.files.merging import Spec
from luckless.play.dice import Tape
from luckless.play.fight import FightSession, fight_session
from luckless.rules.battle.casualties import room_on_the_surface
from luckless.rules.battle.engine import asks_for
from luckless.rules.battle.events import DamageTaken, Event, Exit, Left, RoundBegan, Shot
from luckless.rules.battle.fire import PoolName, shots_by_type
from luckless.rules.editions.edition import Edition
from luckless.rules.forces.army import HIT, Army
from luckless.rules.forces.lineup import EACH_TYPE, SURFACE, Stack
from luckless.rules.forces.order_of_loss import cheapest_first
from luckless.rules.forces.setup import Rules, Setup, set_up
from luckless.rules.forces.who_fights import is_at_sea, kinds_of
from luckless.rules.operation.operation import as_battle
from luckless.rules.protocol import ATTACKER, DEFENDER, FACES, ROLES, Chance, Decision

_SEED = 1  # for a fight that was rolled by hand, so that it opens the same way every time
_STILL_AT_SEA = (
    "A declared landing or a factory now puts a battle on land, where these ships cannot be. "
    "As in version 0.1.0, that is left out of this file, and the battle is fought at sea."
)
READ_AS_FORMAT_1 = "This file states no format, and runs only as version 0.1.0 read it. So it is read as format 1."
_CORRECTED = (
    "The rule for {} has been corrected since this fight was stored, so it may end differently. "
    "Where its dice or answers no longer fit, its seed and standing orders finish it."
)


def upgraded(
    spec: Spec, rules: Rules, attacker: Army, defender: Army, keeps_its_place: bool = False
) -> tuple[Spec, tuple[str, ...]]:
    """Return the same scenario in today's format, and what its reader should be told.

    A battle that was at sea and is now on land stays at sea if it must, or if it `keeps_its_place`.
    """
    edition, house_rules, luck = rules
    defender, notices = _with_guns_by_price(edition, defender), []
    moved = _was_at_sea(edition, attacker, defender) and not is_at_sea(edition, attacker, defender)
    if moved and (keeps_its_place or not _can_be_set_up(rules, attacker, defender)):
        afloat = {name: count for name, count in defender.units.items() if edition.units[name].kind != "building"}
        attacker, defender = attacker.with_keys(amphibious=False), defender._replace(units=afloat)
        notices.append(_STILL_AT_SEA)
    setup = set_up(edition, attacker, defender, house_rules, luck)
    spec = spec | {role: side_of(edition, army) for role, army in zip(ROLES, setup.armies, strict=True)}
    if spec.get("kind", "battle") == "battle" and set(spec.get("dice", ())) <= set(FACES):
        refitted, rule = _replayed(setup, spec, is_moved=moved and not setup.at_sea)
        spec |= refitted
        notices += [_CORRECTED.format(rule)] if rule else []
    return spec, tuple(notices)


def _can_be_set_up(rules: Rules, attacker: Army, defender: Army) -> bool:
    try:
        set_up(rules.edition, attacker, defender, rules.house_rules, rules.luck)
    except BadInput:
        return False
    return True


def _with_guns_by_price(edition: Edition, defender: Army) -> Army:
    """Give the defender its order of loss of format 1, where guns that are casualties went by price, not first."""
    if not edition.switches.aa_casualty or "gun" not in kinds_of(edition, defender.units):
        return defender
    units = [unit for unit in map(edition.units.__getitem__, defender.units) if edition.fights(unit)]
    units.sort(key=lambda unit: cheapest_first(edition, DEFENDER, Stack(unit)))
    order = dict.fromkeys([*defender.orders.order_of_loss, *(unit.name for unit in units)])
    return defender.with_keys(order_of_loss=tuple(order))


def _was_at_sea(edition: Edition, attacker: Army, defender: Army) -> bool:
    kinds = kinds_of(edition, attacker.units, defender.units)
    return "sea" in kinds and kinds.isdisjoint(("ground", "gun"))


def _replayed(setup: Setup, spec: Spec, is_moved: bool) -> tuple[Spec, str | None]:
    """Replay a fight. Return its answers for today's rules, with a seed if need be, and any corrected rule it meets."""
    stored, dice = deque(spec.get("answers", ())), spec.get("dice")
    is_fixed = setup.luck == "none" or dice or "seed" in spec  # or else it is rolled afresh every time
    tape = Tape(spec.get("seed", _SEED), dice)
    session = fight_session(as_battle(setup), tape, asks=asks_for(stored))
    while not session.is_over:
        waiting = session.waiting
        if isinstance(waiting, Chance) and (not tape.unknown(waiting.size) if dice else is_fixed):
            session.roll()
        elif isinstance(waiting, Decision) and (forced := _forced_first_hit(session, waiting)):
            session.answer(forced)
        elif isinstance(waiting, Decision) and stored and stored[0] in waiting.legal:
            session.answer(stored.popleft())
        elif isinstance(waiting, Decision) and stored and waiting.may_be_left_out:
            session.answer(waiting.default)
        else:
            break
    if is_fixed and (stored or not spec.get("unfinished")):
        session.finish()
    rule = "where a landing is fought" if is_moved else next(_corrected_rules(setup, session.events), None)
    if not rule:  # a misfit is the file's own fault, and is refused as ever
        return {"answers": [*session.answers, *stored]}, None
    needs_a_seed = dice and len(tape.faces) > len(dice) and not spec.get("unfinished")
    return {"answers": session.answers} | ({"seed": tape.seed} if needs_a_seed else {}), rule


def _forced_first_hit(session: FightSession, decision: Decision) -> str | None:
    """Return the answer that takes a carrier's first hit, if it is offered. Format 1 stored none, as it was forced."""
    first_hits = {stack.label for stack in session.state.setup.lineups[decision.who].stacks if stack.first_hit}
    offered = first_hits.intersection(decision.legal)
    return offered.pop() if len(offered) == 1 else None


def _corrected_rules(setup: Setup, events: list[Event]) -> Iterator[str]:
    """Yield the name of a rule wherever the rules of format 1 would have done something else."""
    health = list(setup.health)
    for event, following in pairwise([*events, None]):
        if isinstance(event, RoundBegan):
            escort = setup.lineups[ATTACKER].stance(health[ATTACKER]).escort
            if escort is not None and not any(escort):
                yield "an attacker's lone transports"
        elif isinstance(event, Left):
            health[event.role] = tuple(map(sub, health[event.role], event.health))
            if event.how == Exit.DEFENCELESS and any(health[event.role]):
                yield "defenceless transports"
        elif isinstance(event, DamageTaken):
            health[1 - event.shot.volley.role] = event.after
            yield from _corrected_fire(setup, event, [following.shot] if isinstance(following, DamageTaken) else [])


def _corrected_fire(setup: Setup, event: DamageTaken, next_shot: list[Shot]) -> Iterator[str]:
    (volley, dp, _), before, after = event
    victim, shooter = setup.lineups[1 - volley.role], setup.lineups[volley.role]
    if volley.reach == EACH_TYPE and sum(n % HIT > 0 for n in shots_by_type(victim, before, volley.power).values()) > 1:
        yield "Low Luck AA"
    if volley.pool == PoolName.FIRST_STRIKE and setup.edition.switches.subs_fire_together:
        silenced = any(victim.able_to_fire(before)[i] > victim.able_to_fire(after)[i] for i in victim.subs)
        if silenced and any(unit.destroyer for unit in shooter.units):
            yield "the fire of submarines"
    if volley.pool == PoolName.SUBMARINES:
        surface = sum(before[i] for i in victim.targets[SURFACE])
        if room_on_the_surface(victim, before, dp, next_shot) < min(dp, surface):
            yield "wasted hits"
