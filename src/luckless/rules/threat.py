"""A threat: an enemy army that attacks the captors of a place if that pays, and otherwise stays at home."""

from luckless.rules.aftermath import Aftermath
from luckless.rules.forces.army import Army, Threat
from luckless.rules.forces.setup import Rules, Setup, set_up

_NOTHING_TO_SPEAK_OF = 1e-10  # IPC


def threatening(threat: Threat, prize: int) -> Army:
    """Return the army as it attacks: all of it, and at its own best break-off."""
    return threat.army.with_keys(break_off_best=True, prize=prize)


def counter_attack(held: Aftermath, threat: Threat, prize: int) -> Setup:
    return held.next_battle(threatening(threat, prize))


def check_threat(rules: Rules, threat: Threat | None, at_sea: bool) -> None:
    """Refuse an army that could not attack there, even if its turn never comes."""
    if threat:
        set_up(rules.edition, threatening(threat, 0), Army(), rules.house_rules, rules.luck, at_sea)


def gain_from(worth: float) -> float:
    """Take what the counter-attack is worth to the enemy, and return its gain."""
    return worth if worth > _NOTHING_TO_SPEAK_OF else 0


def prize_of(setup: Setup, attacker: Army) -> int:
    """Return what taking the place is worth. A sea zone has no value."""
    return 0 if setup.at_sea else attacker.prize
