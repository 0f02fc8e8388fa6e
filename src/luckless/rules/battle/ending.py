"""When a battle is over, and who has won."""

from luckless.rules.aftermath import Aftermath, Outcome, side_result
from luckless.rules.battle.between_rounds import BetweenRounds
from luckless.rules.battle.events import HouseRuleUsed
from luckless.rules.battle.fire import air_hits_subs
from luckless.rules.battle.state import Battlefield
from luckless.rules.editions.edition import Switches
from luckless.rules.forces.stance import Stance
from luckless.rules.protocol import ATTACKER, DEFENDER, Finished


def defenceless_defenders_die(battle: BetweenRounds) -> None:
    _defenceless_die(battle, DEFENDER)


def waits_for_submarines(battle: BetweenRounds) -> bool:
    """Tell whether defenceless units would die before round 1. Submarines that submerge do so ahead of that."""
    return not battle.has_fought(1) and _are_doomed(battle, DEFENDER)


def all_defenceless_die(battle: BetweenRounds) -> None:
    """Remove defenceless units that have no cover. An attacker's are spared for as long as they could retreat."""
    is_trapped = not battle.stance(ATTACKER).some_may_leave
    if _defenceless_die(battle, DEFENDER) or (is_trapped and _defenceless_die(battle, ATTACKER)):
        end_if_over(battle)


def _are_doomed(battle: BetweenRounds, role: int) -> bool:
    """Tell whether the side has defenceless units that the enemy can hit, and nothing to cover them."""
    own = battle.stance(role)
    if own.escort is None or own.escort.others:
        return False
    enemy = battle.stance(1 - role)
    return not _gives_cover(battle.rules.edition.switches, own, enemy) and battle.can_damage(1 - role, enemy, own)


def _defenceless_die(battle: BetweenRounds, role: int) -> bool:
    if are_doomed := _are_doomed(battle, role):
        battle.lose_defenceless(role)
    return are_doomed


def _gives_cover(switches: Switches, own: Stance, enemy: Stance) -> bool:
    """Whether an escort of submarines or aircraft could fight any of the units that fire at it."""
    assert own.escort
    reaches_submarines = own.escort.submarines or (own.escort.aircraft and air_hits_subs(switches, own.sighting))
    return (
        (enemy.others_fire and any(own.escort))
        or (enemy.aircraft_fire and own.escort.aircraft)
        or (enemy.submarines_fire and reaches_submarines)
    )


def end_if_over(battle: BetweenRounds, outcome: Outcome = Outcome.UNDECIDED) -> None:
    attack, defence = battle.stance(ATTACKER), battle.stance(DEFENDER)
    both_stand = attack.is_effective and defence.is_effective
    if both_stand and (attack.others_fire or defence.others_fire):  # such fire can hit anything
        return
    goes_on = battle.can_damage(ATTACKER, attack, defence) or battle.can_damage(DEFENDER, defence, attack)
    if goes_on and not both_stand:
        battle.tell(HouseRuleUsed("finish_off"))
        goes_on = battle.rules.house_rules.finish_off
    if not goes_on:
        battle.end(outcome)


def outcome_of(attack: Stance, defence: Stance) -> Outcome:
    """Return the outcome of a battle that ended with nobody leaving it."""
    if attack.is_effective:
        return Outcome.STANDOFF if defence.is_effective else Outcome.ATTACKER_WINS
    return Outcome.DEFENDER_WINS if defence.is_effective else Outcome.BOTH_DESTROYED


def name_outcome(battle: Battlefield) -> None:
    if not battle.setup.armies[ATTACKER].units:  # nobody landed, and nobody walked in
        battle.outcome = Outcome.DEFENDER_WINS
    elif battle.setup.is_a_flight:
        battle.outcome = Outcome.FLEW_OVER
    battle.outcome = battle.outcome or outcome_of(battle.stance(ATTACKER), battle.stance(DEFENDER))


def finish(battle: Battlefield) -> Finished[Aftermath]:
    attacker = side_result(battle.setup, ATTACKER, battle.health[0], battle.away[0], battle.bills[0])
    defender = side_result(battle.setup, DEFENDER, battle.health[1], battle.away[1], battle.bills[1])
    return Finished(Aftermath(battle.setup, battle.outcome, (attacker, defender), battle.ipc_damage, battle.before))
