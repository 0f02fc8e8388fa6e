"""The steps between rounds: whether the battle is over, and who leaves it.

They read nothing of a side but its stance and its standing orders. The odds solver relies on that.
"""

from luckless.rules import fire
from luckless.rules.army import Army
from luckless.rules.events import Barred, BrokeOff, HouseRuleUsed, Left, RoundEnded
from luckless.rules.lineup import (
    AIR_FIRES,
    ARMED,
    DESTROYER,
    EFFECTIVE,
    FREE,
    HAS_AIR,
    HAS_GROUND,
    HAS_SUBS,
    HAS_UNITS,
    LANDED,
    REST_FIRE,
    Health,
)
from luckless.rules.protocol import ATTACKER, DEFENDER, Decision, Option
from luckless.rules.quick import made
from luckless.rules.setup import Setup
from luckless.rules.state import Table
from luckless.rules.steps_fire import aa_lands


def defenceless_defenders_die(t: Table) -> None:
    _defenceless_die(t, DEFENDER)


def defenceless_die(t: Table) -> None:
    """The attacker's go only now, after their chance to break off."""
    if _defenceless_die(t, DEFENDER) or _defenceless_die(t, ATTACKER):
        judge(t)


def _defenceless_die(t: Table, role: int) -> bool:
    stance = t.stance(role)
    if stance & ARMED or not _can_damage(t, 1 - role, t.stance(1 - role), stance):
        return False
    t.events.append(Left(role, "defenceless", t.health[role]))
    t.set_health(role, t.setup.lineups[role].empty)
    return True


def end_round(t: Table) -> None:
    if t.round:
        t.events.append(made(RoundEnded, (t.round, t.health)))


def judge(t: Table) -> None:
    if _is_over(t):
        t.end("")  # named after any AA damage has landed


def name_outcome(t: Table) -> None:
    if not t.outcome:
        attack, defence = t.stance(ATTACKER) & EFFECTIVE, t.stance(DEFENDER) & EFFECTIVE
        if attack:
            t.outcome = "standoff" if defence else "attacker_wins"
        else:
            t.outcome = "defender_wins" if defence else "both_destroyed"


def _is_over(t: Table) -> bool:
    attack, defence = t.stance(ATTACKER), t.stance(DEFENDER)
    if attack & defence & EFFECTIVE and (attack | defence) & REST_FIRE:
        return False
    can_go_on = _can_damage(t, ATTACKER, attack, defence) or _can_damage(t, DEFENDER, defence, attack)
    if can_go_on and not attack & defence & EFFECTIVE:
        t.events.append(HouseRuleUsed("finish_off"))
        return not t.setup.house_rules.finish_off
    return not can_go_on


def _can_damage(t: Table, role: int, stance: int, enemy: int) -> bool:
    if role == ATTACKER and t.aside and stance & (AIR_FIRES | REST_FIRE) == AIR_FIRES:
        volleys = fire.main_volleys(t.setup, role, t.health[role], enemy, False, t.aside)
        return bool(enemy & HAS_UNITS) and any(volley.power for volley in volleys)  # AA may cut it to nothing
    return fire.can_damage(t.setup.edition.switches, stance, enemy)


def _decide(t: Table, role: int, topic: str, no: str, yes: str, standing_order: bool) -> Decision | bool:
    if topic not in t.asks:
        return standing_order
    answer = t.take_answer()
    if answer is None:
        return Decision(role, topic, (Option(no), Option(yes)), yes if standing_order else no)
    return answer == yes


def attacking_subs_leave(t: Table) -> Decision | None:
    return _subs_leave(t, ATTACKER, "attacker_broke_off")


def defending_subs_leave(t: Table) -> Decision | None:
    return _subs_leave(t, DEFENDER, "defender_withdrew")


def _subs_leave(t: Table, role: int, outcome: str) -> Decision | None:
    after = t.setup.armies[role].orders.withdraw_subs_after
    if after is None and "withdraw" not in t.asks:
        return None
    before_round = t.setup.edition.switches.submerge == "before_round"
    if not (t.round or before_round) or not t.stance(role) & HAS_SUBS:
        return None
    if t.stance(1 - role) & DESTROYER:
        t.events.append(Barred(role, "submarines cannot leave while the enemy has a destroyer"))
        return None
    leave = _decide(t, role, "withdraw", "stay", "withdraw", after is not None and t.round >= after)
    if isinstance(leave, Decision):
        return leave
    if leave:
        _send_away(t, role, t.setup.lineups[role].subs, "submerged" if before_round else "withdrew", outcome)
    return None


def _send_away(t: Table, role: int, stacks: tuple[int, ...], how: str, outcome: str) -> None:
    leaving = tuple(left if i in stacks else 0 for i, left in enumerate(t.health[role]))
    away = tuple(a + b for a, b in zip(t.away[role], leaving, strict=True))
    t.away = (t.away[0], away) if role else (away, t.away[1])
    t.set_health(role, tuple(a - b for a, b in zip(t.health[role], leaving, strict=True)))
    t.events.append(Left(role, how, leaving))
    if _is_over(t):
        t.end(outcome)


def has_had_enough(setup: Setup, health: Health) -> bool:
    """The attacker's standing orders to break off, apart from the one that counts rounds."""
    army, lineup = setup.armies[ATTACKER], setup.lineups[ATTACKER]
    if army.orders.save_air and not setup.at_sea and not lineup.stance(health) & HAS_GROUND:
        return True
    return army.orders.break_off_at is not None and lineup.count(health, lineup.real) <= army.orders.break_off_at


def last_counted_round(setup: Setup) -> int:
    """After this round, no rule or standing order asks which round it is."""
    attacker, defender = setup.armies
    counted = [attacker.orders.break_off_after, 1 if setup.bombardment else 0]
    for army, lineup in zip((attacker, defender), setup.lineups, strict=True):
        counted.append(army.orders.withdraw_subs_after if lineup.subs else 0)
    return max(number or 0 for number in counted)


def _time_is_up(army: Army, rounds: int) -> bool:
    return army.orders.break_off_after is not None and rounds >= army.orders.break_off_after


def break_off(t: Table) -> Decision | None:
    if not t.round:
        return None
    order = _time_is_up(t.setup.armies[ATTACKER], t.round) or has_had_enough(t.setup, t.health[ATTACKER])
    if not order and "break off" not in t.asks:
        return None
    stance = t.stance(ATTACKER)
    if not stance & FREE:
        t.events.append(Barred(ATTACKER, "a landing cannot break off"))
        return None
    topic = "retreat" if stance & LANDED else "break off"
    choice = _decide(t, ATTACKER, topic, "fight on", topic, order)
    if isinstance(choice, Decision):
        return choice
    t.breaking_off = choice
    if choice and stance & LANDED and stance & HAS_AIR:
        aa_lands(t)  # the aircraft take their damage with them
    return None


def leave_or_concede(t: Table) -> Decision | None:
    if not t.breaking_off:
        return None
    if t.stance(ATTACKER) & LANDED:
        t.breaking_off = False
        _send_away(t, ATTACKER, t.setup.lineups[ATTACKER].free, "retreated", "attacker_broke_off")
        return None
    concede: Decision | bool = False
    if t.setup.luck == "none":
        concede = _decide(t, DEFENDER, "concede", "hold", "concede", t.setup.armies[DEFENDER].orders.concede)
    if isinstance(concede, Decision):
        return concede
    t.events.append(BrokeOff(t.round))
    if concede:
        t.events.append(Left(DEFENDER, "conceded", t.health[DEFENDER]))
        t.set_health(DEFENDER, t.setup.lineups[DEFENDER].empty)
    t.end("defender_conceded" if concede else "attacker_broke_off")
    return None


def next_round(t: Table) -> None:
    t.step = t.script.between
