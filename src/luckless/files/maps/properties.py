"""A map's rule properties as an edition's switches. Those for guns and raids are read beside their units."""

from luckless.files.maps.allowed import ATTACHMENTS, is_an_allowed_property
from luckless.files.maps.draft import Draft
from luckless.files.maps.elements import Flaw
from luckless.rules.forces.army import HIT, MOST_UNITS
from luckless.rules.forces.kamikaze import TOKEN
from luckless.rules.forces.unfollowed import FIGHTS

_LOW_LUCK = ("Low Luck", "Low Luck for AntiAircraft", "Low Luck for Bombing and Territory Damage")


def check_dice(draft: Draft) -> None:
    for dice in draft.file.game.all("diceSides"):
        if (sides := dice.whole("value")) != HIT:
            why = f"'diceSides' is {sides}, and luckless follows only six-sided dice."
            raise Flaw(f"{why} Use another map, or TripleA's own calculator.", dice.line)


def read_switches(draft: Draft) -> None:
    is_on = draft.properties.truth
    may_retreat = "aircraft" if is_on("WW2V2", "Attacker Retreat Planes") else "none"
    mends = is_on("Units Repair Hits End Turn", "Units Repair Hits Start Turn")
    mends &= not is_on("Two HitPoint Units Require Repair Facilities")
    draft.switches |= {
        "first_strike": "both" if is_on("WW2V2", "Defending Subs Sneak Attack") else "attacker",
        "subs_fire_together": is_on("WW2V2"),
        "air_needs_destroyer": is_on("Air Attack Sub Restricted"),
        "submerge": "before_round" if is_on("Sub Retreat Before Battle") else "after_round",
        "bombard_cap": is_on("Shore Bombard Per Ground Unit Restricted"),
        "bombard_victims_fire": is_on("Naval Bombard Casualties Return Fire"),
        "landing_retreat": "aircraft_and_overland" if is_on("Partial Amphibious Retreat") else may_retreat,
        "bars_a_landing": _bars_a_landing(draft),
        "escort_past_subs": is_on("Submarines Prevent Unescorted Amphibious Assaults"),
        "ships_mend": mends or not any("hits" in unit.entry for unit in draft.units.values()),
        "kamikaze": _has_kamikaze(draft),
        "scramble": _scramble(draft) if is_on("Scramble Rules In Effect") else 0,
    }
    draft.note("The map is set to {}, but luckless takes only the luck that you give it.", filter(is_on, _LOW_LUCK))
    surprising = (it.owner for it in draft.file.attachments("Rules") if it.is_set("dominatingFirstRoundAttack"))
    draft.note(
        "Defenders are not weakened in the game's first round against {} (dominatingFirstRoundAttack).", surprising
    )
    _refuse_the_rest(draft)


def _bars_a_landing(draft: Draft) -> str:
    ignored = list(filter(draft.properties.truth, ("Ignore Sub In Movement", "Ignore Transport In Movement")))
    if len(ignored) == 1:
        draft.note("{} is followed only together with its twin, so here any ship bars a landing.", ignored)
    return "surface_warship" if len(ignored) == 2 else "any_ship"


def _has_kamikaze(draft: Draft) -> bool:
    if not draft.properties.truth("Use Kamikaze Suicide Attacks"):
        return False
    players = draft.file.attachments("Player")
    values = {value for player in players for value in player.amounts("suicideAttackResources").values()}
    if values - {TOKEN.attack} or any(player.is_set("suicideAttackTargets") for player in players):
        draft.notes.append("The map's kamikaze have other values or targets than Global's, and cannot be used.")
        return False
    return bool(values)


def _scramble(draft: Draft) -> int:
    """Return how many aircraft the best base may send."""
    for unit in draft.of_kind("air"):
        unit.give(scrambles=unit.options.truth("canScramble"))
    bases = (unit.options for unit in draft.units.values() if unit.options.truth("isAirBase"))
    counts = (base.whole("maxScrambleCount", -1) for base in bases)
    return max((count if 0 <= count < MOST_UNITS else MOST_UNITS for count in counts), default=0)


def _refuse_the_rest(draft: Draft) -> None:
    properties = draft.properties
    for name, fights in (("Land Battle Rounds", "land"), ("Sea Battle Rounds", "sea")):
        if properties.whole(name, -1) > 0:
            draft.refuse(name, fights)
    if unknown := [
        name for name in properties.settings if properties.is_set(name) and not is_an_allowed_property(name)
    ]:
        # A map may make up properties for its own triggers, which the notes speak of.
        conditions = (*draft.file.attachments("Rules"), *draft.file.attachments("Trigger"))
        its_own = {options.text("gameProperty") for options in conditions}
        for name in (name for name in unknown if name not in its_own):
            draft.refuse(name, *FIGHTS)
    for sort in (sort for sort in draft.file.sorts if sort not in ATTACHMENTS):
        draft.refuse(f"{sort}Attachment", *FIGHTS)
