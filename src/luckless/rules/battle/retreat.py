"""Who leaves the battle between rounds: submarines, an attacker who breaks off, a defender who concedes."""

from luckless.rules.aftermath import Outcome
from luckless.rules.battle.between_rounds import BetweenRounds
from luckless.rules.battle.ending import end_if_over, waits_for_submarines
from luckless.rules.battle.events import Barred, Exit
from luckless.rules.protocol import ATTACKER, DEFENDER, Decision, Reply, Topic

MUST_STAY = Barred(ATTACKER, "a landing cannot break off")


def attacking_submarines_leave(battle: BetweenRounds) -> Decision | None:
    return _submarines_leave(battle, ATTACKER, Outcome.ATTACKER_BROKE_OFF)


def defending_submarines_leave(battle: BetweenRounds) -> Decision | None:
    return _submarines_leave(battle, DEFENDER, Outcome.DEFENDER_WITHDREW)


def _submarines_leave(battle: BetweenRounds, role: int, outcome: Outcome) -> Decision | None:
    after = battle.orders(role).withdraw_subs_after
    if after is None and not battle.is_asked(Topic.WITHDRAW):
        return None
    before_firing = battle.rules.edition.switches.submerge == "before_round"
    if not (before_firing or battle.has_fought(1)) or not battle.stance(role).has_submarines:
        return None
    if battle.stance(1 - role).sighting.destroyer:
        battle.tell(Barred(role, "submarines cannot leave while the enemy has a destroyer"))
        return None
    leave = battle.decide(role, Topic.WITHDRAW, Reply.STAY, battle.has_fought(after))
    if isinstance(leave, Decision):
        return leave._replace(may_be_left_out=waits_for_submarines(battle))  # version 0.2.0 did not always ask then
    if leave:
        battle.send_away(role, Exit.SUBMERGED if before_firing else Exit.WITHDREW)
        end_if_over(battle, outcome)
    return None


def attacker_may_break_off(battle: BetweenRounds) -> Decision | None:
    if not battle.has_fought(1):
        return None
    ordered = battle.has_fought(battle.orders(ATTACKER).break_off_after) or battle.attacker_has_had_enough()
    if not ordered and not battle.is_asked(Topic.BREAK_OFF):
        return None
    attacker = battle.stance(ATTACKER)
    if not attacker.some_may_leave:
        battle.tell(MUST_STAY)
        return None
    topic = Topic.RETREAT if attacker.some_must_stay else Topic.BREAK_OFF
    choice = battle.decide(ATTACKER, topic, Reply.FIGHT_ON, ordered)
    if isinstance(choice, Decision):
        return choice
    battle.breaking_off = choice
    return None


def aircraft_leave_with_their_aa_damage(battle: BetweenRounds) -> Decision | None:
    """Give aircraft their AA damage as they leave a landing that goes on. Otherwise they take it as it ends."""
    if battle.breaking_off and (attacker := battle.stance(ATTACKER)).some_must_stay and attacker.has_aircraft:
        return battle.take_aa_damage()
    return None


def attacker_leaves_or_defender_concedes(battle: BetweenRounds) -> Decision | None:
    if not battle.breaking_off:
        return None
    if battle.stance(ATTACKER).some_must_stay:
        battle.breaking_off = False
        battle.send_away(ATTACKER, Exit.RETREATED)
        end_if_over(battle, Outcome.ATTACKER_BROKE_OFF)
        return None
    ordered = battle.orders(DEFENDER).concede
    concede = battle.rules.luck == "none" and battle.decide(DEFENDER, Topic.CONCEDE, Reply.HOLD, ordered)
    if isinstance(concede, Decision):
        return concede
    battle.tell_of_break_off()
    if concede:
        battle.concede()
    battle.end(Outcome.DEFENDER_CONCEDED if concede else Outcome.ATTACKER_BROKE_OFF)
    return None
