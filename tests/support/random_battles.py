"""Seeded battles of every sort."""

from typing import get_args, get_type_hints

from luckless.errors import BadInput
from luckless.files.editions import edition_of
from luckless.files.values import HERE
from luckless.pipeline.building import scenario_from
from luckless.play.dice import Tape
from luckless.play.fight import fight_session
from luckless.rules.editions.edition import BUILT_IN, Switches, built_in

RANDOM = "random"
EDITIONS = (*BUILT_IN, RANDOM)
WITH_AA = [name for name in BUILT_IN if any(unit.kind == "gun" for unit in built_in(name).units.values())]
WITH_RAIDS = [name for name in BUILT_IN if any(unit.raids for unit in built_in(name).units.values())]


def some(rng, names, most, chance=0.6):
    return {name: rng.randint(1, most) for name in names if rng.random() < chance}


def units_of(edition, *kinds):
    return [unit.name for unit in edition_of(edition, HERE).units.values() if unit.kind in kinds]


def random_edition(rng):
    """A group's own, as a scenario writes it: any mix of switches, and units with other prices, values and traits."""
    base = built_in(rng.choice(BUILT_IN))
    kinds = {name: get_args(kind) or (False, True) for name, kind in get_type_hints(Switches).items()}
    kinds["aa_shots_per_gun"] = (0, 1, 3)
    # These change no plain battle, and the versions that these are compared with lack them.
    kinds = {name: kinds[name] for name in kinds if name not in ("escort_past_subs", *Switches._field_defaults)}
    switches = {name: rng.choice(values) for name, values in kinds.items() if rng.random() < 0.4}
    fighting, units = units_of(base.name, "ground", "air", "sea"), {}
    for name in fighting:
        unit = base.units[name]
        changes = {"cost": rng.randint(1, 20), "attack": rng.randint(0, 6), "defence": rng.randint(0, 6)}
        changes["supported_by"] = rng.sample(fighting, rng.randint(0, 2))
        if unit.kind == "sea" and not (unit.submarine or unit.transport):
            changes |= {"hits": rng.randint(1, 2), "destroyer": rng.random() < 0.5, "bombards": rng.randint(0, 4)}
        units[name] = {trait: value for trait, value in changes.items() if rng.random() < 0.25}
    return {"name": "club", "extends": base.name, "switches": switches, "units": units}


def next_edition(edition, rng):
    """One of EDITIONS for the next battle. Each draw of the random one is another."""
    return random_edition(rng) if edition == RANDOM else edition


def random_side(rng, edition, role, at_sea, most, plain=False):
    units = edition_of(edition, HERE).units
    if at_sea:
        names = [name for name in units_of(edition, "sea", "air") if role == "attacker" or units[name].defends_at_sea]
    else:
        names = units_of(edition, "ground", "air", *(["gun"] if role == "defender" else []))
    side = {"units": some(rng, names, most, min(0.6, 3 / len(names)))}
    if not at_sea and role == "attacker" and rng.random() < 0.25:
        side["units"] |= some(rng, [name for name in units if units[name].bombards], 2, 0.8)
    if rng.random() < 0.35:
        side["order_of_loss"] = rng.sample(list(side["units"]), rng.randint(0, len(side["units"])))
    if rng.random() < 0.2:
        side["repair"] = False
    if at_sea and rng.random() < 0.3:
        side["withdraw_subs_after"] = rng.randint(0, 2)
    if role == "defender":
        side["concede"] = rng.random() < 0.3
    elif not at_sea:
        side["keep_land"] = rng.random() < 0.3
    if plain:
        return side
    if at_sea and "transport" in side["units"] and rng.random() < 0.5:
        side["cargo"] = some(rng, ["infantry", "tank"], side["units"]["transport"])
    if role == "attacker":
        order = rng.choice(["break_off_after", "break_off_at", "save_air", None, None, None, None])
        if order:
            side[order] = True if order == "save_air" else rng.randint(1, 3)
        ground = {name: count for name, count in side["units"].items() if units[name].kind == "ground"}
        if len(ground) > 1 and rng.random() < 0.3:
            side |= {"amphibious": True, "overland": dict([ground.popitem()])}
    return side


def random_battle(rng, edition="classic", luck="none", most=4, at_sea=None):
    edition = next_edition(edition, rng)
    while True:
        sea = rng.random() < 0.5 if at_sea is None else at_sea
        spec = {role: random_side(rng, edition, role, sea, most) for role in ("attacker", "defender")}
        spec |= {"edition": edition, "luck": luck, "house_rules": random_house_rules(rng)}
        try:
            scenario_from(spec)
        except BadInput:  # no attacker, too much cargo, or nothing to land
            continue
        return spec


def with_counted_orders(rng, spec):
    """The same battle with counts in its orders of loss, ground units kept, and aircraft lost for want of a deck."""
    for role in ("attacker", "defender"):
        units = spec[role]["units"]
        counted = [f"{rng.randint(1, 2)} {name}" for name in units for _ in range(rng.randint(0, 2))]
        order = [*counted, *rng.sample([*units, "rest"], rng.randint(0, len(units)))]
        spec[role] |= {"order_of_loss": rng.sample(order, len(order)), "lose_stranded": rng.random() < 0.6}
    spec["attacker"]["keep_land_units"] = rng.randint(0, 3)
    return spec


def random_house_rules(rng):
    return {"aa_reduction": rng.choice(["sixth", "sixth", "six"]), "finish_off": rng.random() < 0.3}


def with_a_past(rng, spec):
    """The same battle, perhaps with little cash, starting DP and ships that were hit before."""
    units, at_sea = edition_of(spec["edition"], HERE).units, scenario_from(spec).subject.first.at_sea
    for side in (spec["attacker"], spec["defender"]):
        if rng.random() < 0.4:
            side["cash"] = rng.randint(0, 14)
        if at_sea and rng.random() < 0.2:
            side["first_hits"] = {name: rng.randint(0, n) for name, n in side["units"].items() if units[name].hits > 1}
        fighters = [name for name in side["units"] if at_sea or units[name].kind in ("ground", "air")]
        if spec["luck"] == "none" and fighters and rng.random() < 0.2:
            side["damage"] = {rng.choice(fighters): rng.randint(1, 5)}
    return spec


def with_answers(rng, spec):
    answers = (
        fight_session(scenario_from(spec).subject, Tape(spec["seed"]))
        .finish(lambda asked: rng.choice(asked.legal))
        .answers
    )
    return spec | {"answers": list(answers[: rng.choice([3, 10, 1000])])}


def random_chain(rng, edition, luck, most=2, at_sea=None):
    """A battle with later waves, and perhaps a counter-attack."""
    edition = next_edition(edition, rng)
    spec = with_a_past(rng, random_battle(rng, edition, luck, most, at_sea))
    at_sea = scenario_from(spec).subject.first.at_sea
    counter, *then = (random_battle(rng, edition, luck, most, at_sea)["attacker"] for _ in range(rng.randint(1, 3)))
    ashore = {*units_of(edition, "ground")}, {*units_of(edition, "sea")}
    if not at_sea and any(not ashore[0] & {*it["units"]} and ashore[1] & {*it["units"]} for it in (counter, *then)):
        return random_chain(rng, edition, luck, most, at_sea)  # ships with nothing to land
    return spec | {"kind": "odds", "then": then} | ({"counter": counter} if not then or rng.random() < 0.5 else {})


def random_raid(rng, edition, luck):
    limits = [
        "treasury",
        "max_damage",
        "cash",
        *["territory_value"] * (edition_of(edition, HERE).switches.raid_cap != "none"),
    ]
    spec = {
        "kind": "raid",
        "edition": edition,
        "luck": luck,
        "bombers": rng.randint(1, 14),
        **some(rng, limits, 20, 0.4),
    }
    counts = rng.choice(["sent", "effective"])
    return spec | {"aa": rng.random() < 0.8, "repair": rng.random() < 0.8, "house_rules": {"raid_counts": counts}}


def random_card(rng):
    attack = rng.choice(["battleship", "bombers", "interception", "fighter_vs_unarmed", "battalions"])
    units = rng.randint(1, 3 if attack == "battleship" else 7)
    spec = {"kind": "point_luck", "attack": attack, "units": units, "target": rng.randint(1, 7)}
    spec |= {"moves": rng.randint(0, units)} if attack == "battleship" else {}
    return spec | some(rng, ["stop_after"], 4, 0.3) | {"house_rules": {"hit": rng.choice(["section", "one"])}}


POWERS = ("ussr", "uk", "romania")


def with_owners(rng, side):
    """The same side, with its units and cargo dealt out among allies."""
    owners = {power: {"units": {}, "cargo": {}} for power in rng.sample(POWERS, rng.randint(1, 3))}
    for key in ("units", "cargo"):
        for name, count in side.get(key, {}).items():
            for _ in range(count):
                own = rng.choice(list(owners.values()))[key]
                own[name] = own.get(name, 0) + 1
    return {key: value for key, value in side.items() if key not in ("units", "cargo")} | {"owners": owners}


def random_invasion(rng, edition, luck, most=3):
    edition = next_edition(edition, rng)
    ground = units_of(edition, "ground")
    while True:
        sea, land = (random_battle(rng, edition, luck, most, at_sea) for at_sea in (True, False))
        transports = rng.randint(1, most)
        fleet = sea["attacker"] | {"cargo": {rng.choice(ground): transports}}
        fleet["units"] = fleet["units"] | {"transport": transports}
        units = {name: n for name, n in land["attacker"]["units"].items() if name in units_of(edition, "ground", "air")}
        attacker = {key: value for key, value in land["attacker"].items() if key not in ("amphibious", "overland")}
        spec = land | {"fleet": fleet, "attacker": attacker | {"units": units if rng.random() < 0.6 else {}}}
        spec |= {"enemy_fleet": sea["defender"]} if rng.random() < 0.85 else {}
        try:
            scenario_from(spec)
        except BadInput:  # a land battle came out with ships
            continue
        return spec
