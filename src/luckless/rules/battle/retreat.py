"""Who leaves the battle between rounds: submarines, an attacker who breaks off, a defender who concedes."""

from luckless.rules.battle.between_rounds import BetweenRounds
from luckless.rules.battle.ending import end_if_over
from luckless.rules.battle.events import Barred
from luckless.rules.protocol import ATTACKER, DEFENDER, Decision


def attacking_submarines_leave(battle: BetweenRounds) -> Decision | None:
    return _submarines_leave(battle, ATTACKER, "attacker_broke_off")


def defending_submarines_leave(battle: BetweenRounds) -> Decision | None:
    return _submarines_leave(battle, DEFENDER, "defender_withdrew")


def _submarines_leave(battle: BetweenRounds, role: int, outcome: str) -> Decision | None:
    after = battle.orders(role).withdraw_subs_after
    if after is None and not battle.is_asked("withdraw"):
        return None
    before_firing = battle.rules.edition.switches.submerge == "before_round"
    if not (before_firing or battle.has_fought(1)) or not battle.stance(role).has_submarines:
        return None
    if battle.stance(1 - role).sighting.destroyer:
        battle.tell(Barred(role, "submarines cannot leave while the enemy has a destroyer"))
        return None
    leave = battle.decide(role, "withdraw", "stay", "withdraw", battle.has_fought(after))
    if isinstance(leave, Decision):
        return leave
    if leave:
        battle.send_away(role, "submerged" if before_firing else "withdrew")
        end_if_over(battle, outcome)
    return None


def attacker_may_break_off(battle: BetweenRounds) -> Decision | None:
    if not battle.has_fought(1):
        return None
    ordered = battle.has_fought(battle.orders(ATTACKER).break_off_after) or battle.attacker_has_had_enough()
    if not ordered and not battle.is_asked("break off"):
        return None
    attacker = battle.stance(ATTACKER)
    if not attacker.some_may_leave:
        battle.tell(Barred(ATTACKER, "a landing cannot break off"))
        return None
    topic = "retreat" if attacker.some_must_stay else "break off"
    choice = battle.decide(ATTACKER, topic, "fight on", topic, ordered)
    if isinstance(choice, Decision):
        return choice
    battle.breaking_off = choice
    return None


def aircraft_leave_with_their_aa_damage(battle: BetweenRounds) -> Decision | None:
    """Only from a landing that goes on. Where the battle ends, the damage is taken then."""
    if battle.breaking_off and (attacker := battle.stance(ATTACKER)).some_must_stay and attacker.has_aircraft:
        return battle.take_aa_damage()
    return None


def attacker_leaves_or_defender_concedes(battle: BetweenRounds) -> Decision | None:
    if not battle.breaking_off:
        return None
    if battle.stance(ATTACKER).some_must_stay:
        battle.breaking_off = False
        battle.send_away(ATTACKER, "retreated")
        end_if_over(battle, "attacker_broke_off")
        return None
    ordered = battle.orders(DEFENDER).concede
    concede = battle.rules.luck == "none" and battle.decide(DEFENDER, "concede", "hold", "concede", ordered)
    if isinstance(concede, Decision):
        return concede
    battle.tell_of_break_off()
    if concede:
        battle.concede()
    battle.end("defender_conceded" if concede else "attacker_broke_off")
    return None
