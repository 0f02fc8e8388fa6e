"""When a battle is over, and who has won."""

from luckless.rules.aftermath import Aftermath, SideResult
from luckless.rules.battle.between_rounds import BetweenRounds
from luckless.rules.battle.events import HouseRuleUsed
from luckless.rules.battle.state import Battlefield
from luckless.rules.forces.stance import Stance
from luckless.rules.protocol import ATTACKER, DEFENDER, Finished


def defenceless_defenders_die(battle: BetweenRounds) -> None:
    _defenceless_die(battle, DEFENDER)


def all_defenceless_die(battle: BetweenRounds) -> None:
    """The attacker's go only now, after their chance to break off."""
    if _defenceless_die(battle, DEFENDER) or _defenceless_die(battle, ATTACKER):
        end_if_over(battle)


def _defenceless_die(battle: BetweenRounds, role: int) -> bool:
    own = battle.stance(role)
    doomed = own.is_defenceless and battle.can_damage(1 - role, battle.stance(1 - role), own)
    if doomed:
        battle.lose_everything(role, "defenceless")
    return doomed


def end_if_over(battle: BetweenRounds, outcome: str = "") -> None:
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


def outcome_of(attack: Stance, defence: Stance) -> str:
    """Of a battle that nobody left."""
    if attack.is_effective:
        return "standoff" if defence.is_effective else "attacker_wins"
    return "defender_wins" if defence.is_effective else "both_destroyed"


def name_outcome(battle: Battlefield) -> None:
    battle.outcome = battle.outcome or outcome_of(battle.stance(ATTACKER), battle.stance(DEFENDER))


def finish(battle: Battlefield) -> Finished[Aftermath]:
    lineups, start = battle.setup.lineups, battle.setup.health
    attacker = SideResult(lineups[0], start[0], battle.health[0], battle.away[0], battle.bills[0])
    defender = SideResult(lineups[1], start[1], battle.health[1], battle.away[1], battle.bills[1])
    return Finished(Aftermath(battle.setup, battle.outcome, (attacker, defender), battle.ipc_damage))
