"""What a map's options come to. The expected values follow from TripleA's meaning of each, or from paper."""

from random import Random

import pytest
from support import battle, dealt, odds
from support.maps import UNITS, attachment, game_file, support, tag
from support.random_battles import random_battle

from luckless import resolve
from luckless.errors import BadInput
from luckless.files.maps.reader import edition_of_map
from luckless.rules.editions.edition import built_in


def edition(**changes):
    return edition_of_map(game_file(**changes))


def on_a_map(**changes):
    return {"edition": dict(edition(**changes).data)}


def test_a_map_with_anniversarys_rules_gives_its_odds():
    rng, the_map = Random(1), on_a_map()
    for _ in range(60):
        spec = random_battle(rng, "anniversary", rng.choice(["none", "low", "dice"])) | {"kind": "odds"}
        assert resolve(spec | the_map) | {"edition": "anniversary"} == resolve(spec)


def test_the_usual_units_keep_their_names_and_order_of_loss():
    the_map = on_a_map()
    assert {name: unit.short for name, unit in edition().units.items()} == {
        name: unit.short for name, unit in built_in("anniversary").units.items()
    }
    assert battle("3 arm", "1 ftr, 1 bmr", **the_map)["rounds"][0]["defender"]["lost"] == {"bomber": 1}


@pytest.mark.parametrize(
    ("its_name", "typed", "ours"),
    [
        ("eliteGuard", "2 elite guards", "elite_guard"),
        ("eliteGuard", "2 eliteguard", "elite_guard"),
        ("T-34", "2 t threefour", "t_threefour"),
        ("panzer", "2 panzers", "panzer"),
        ("Infantry", "2 infantryx", "infantryx"),
        ("a b c d e", "2 a b c de", "a_b_c_de"),
    ],
)
def test_other_units_get_names_that_can_be_typed(its_name, typed, ours):
    result = battle(typed, "1 inf", **on_a_map(units={its_name: "7 attack=5 defense=1"}))
    assert (result["attacker"]["survivors"], dealt(result)) == ({ours: 2}, [10])


@pytest.mark.parametrize(
    ("properties", "switches"),
    [
        ({"Defending Subs Sneak Attack": "false"}, {"first_strike": "attacker"}),
        ({"Defending Subs Sneak Attack": "false", "WW2V2": "true"}, {"first_strike": "both", "subs_fire_together": True}),
        ({"Partial Amphibious Retreat": "false"}, {"landing_retreat": "none"}),
        ({"Partial Amphibious Retreat": "false", "Attacker Retreat Planes": "true"}, {"landing_retreat": "aircraft"}),
        ({"Two HitPoint Units Require Repair Facilities": "true"}, {"ships_mend": False}),
        ({"Choose AA Casualties": "true", "AA Territory Restricted": "false"}, {"aa_by_type": False, "aa_fires_at_flights": True}),
        ({"Ignore Sub In Movement": "false"}, {"bars_a_landing": "any_ship"}),
        ({"Damage From Bombing Done To Units Instead Of Territories": "false"}, {"raid_hits": "cash", "raid_cap": "none"}),
    ],
)  # fmt: skip
def test_properties_become_switches(properties, switches):
    assert edition(properties=properties).switches._asdict().items() >= switches.items()


def test_the_property_overrules_a_battleships_hit_points():
    assert edition(properties={"Two hit battleship": "false"}).units["battleship"].hits == 1


def test_dice_and_landings():
    units = {"rifle": "4 attack=3 attackRolls=2", "marine": "4 attack=1 isMarine=1 transportCost=2"}
    assert dealt(battle("1 rifle", "9 inf", **on_a_map(units=units)))[0] == 6
    assert dealt(battle("1 trn (2 marines)", "9 inf", **on_a_map(units=units)))[0] == 4
    best = on_a_map(units={"rifle": "4 attack=3 attackRolls=2 chooseBestRoll=true"})
    # It hits 3 times in 4, and the infantry 1 in 3: it wins (3/4 x 2/3) / (1 - 1/4 x 2/3).
    assert odds("1 rifle", "1 inf", luck="dice", **best)["captured"] == pytest.approx(0.6)


def test_a_support_of_the_maps_own():
    the_map = on_a_map(units={"officer": "5 attack=1"}, attachments=[support("officer", "armour", "number=2")])
    assert dealt(battle("1 officer, 3 tanks", "20 inf", **the_map))[0] == 1 + 4 + 4 + 3


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ("attack=2 isSuicide=true", "isSuicide"),
        ("attack=2 somethingNew=3", "somethingNew"),
        ("attack=2 hitPoints=2", "hitPoints"),
        ("attack=2 attackRolls=4", "attackRolls"),
        ("attack=2 isMarine=2", "isMarine"),
        ("attack=2 isAAforCombatOnly=true", "isAAforCombatOnly"),
        ("attack=2 isInfrastructure=true", "isInfrastructure"),
        ("attack=2 canNotTarget=fighter", "canNotTarget"),
        ("attack=2 consumesUnits=1:infantry", "consumesUnits"),
        ("isAA=true maxRoundsAA=2", "maxRoundsAA"),
        ("isAA=true attackAA=2", "attackAA"),
        ("isAA=true targetsAA=bomber", "targetsAA"),
    ],
)
def test_a_unit_with_another_option_is_refused_by_its_name(options, named):
    the_map = on_a_map(units={"golem": f"5 {options}"})
    with pytest.raises(BadInput, match=f"defender: .*'{named}'.*golems"):
        battle("1 inf", "1 golem", **the_map)
    assert battle("2 tanks", "1 inf", **the_map)["captured"]


def test_an_option_that_is_switched_off_bars_nothing():
    assert not edition(units={"golem": "5 attack=2 isSuicide=false blockade=2"}).units["golem"].unfollowed


@pytest.mark.parametrize(
    ("takers", "changes", "named"),
    [
        ("armour", "side=offence:defence", "side"),
        ("armour", "faction=enemy", "faction"),
        ("armour", "bonus=2", "bonus"),
        ("armour", "dice=roll", "dice"),
        ("armour", "players=Reds", "players"),
        ("infantry", "", "bonusType"),  # it would add to the artillery's
    ],
)
def test_the_giver_of_another_support_is_refused(takers, changes, named):
    units = edition(units={"officer": "5 attack=1"}, attachments=[support("officer", takers, changes)]).units
    assert {name: unit.unfollowed for name, unit in units.items() if unit.unfollowed} == {
        "officer": (f"support: {named}",)
    }
    assert not any("officer" in unit.supported_by for unit in units.values())


def test_a_rule_that_is_not_followed_bars_the_fights_that_it_bears_on():
    the_map = on_a_map(properties={"Land Battle Rounds": "2"})
    with pytest.raises(BadInput, match="'Land Battle Rounds'"):
        battle("1 inf", "1 inf", **the_map)
    assert battle("2 bb", "1 dd", **the_map)["outcome"] == "attacker_wins"
    assert resolve({"kind": "raid", "bombers": 2, **the_map})["kind"] == "raid"
    with pytest.raises(BadInput, match="'Territory Turn Limit'"):
        resolve({"kind": "raid", "bombers": 2, **on_a_map(properties={"Territory Turn Limit": "true"})})


def test_an_unknown_property_bars_all_unless_the_maps_own_triggers_read_it():
    assert edition(properties={"Fog": "true"}).unfollowed == {sort: ["Fog"] for sort in ("land", "sea", "raids")}
    assert not edition(
        properties={"Fog": "true"}, attachments=[attachment("Rules", "Reds", "gameProperty=Fog")]
    ).unfollowed


def test_options_for_raids_and_cargo_bar_only_those():
    units = {"bomber": UNITS["bomber"] + " bombingMaxDieSides=3", "scout": "2 attack=1 transportCost=1"}
    the_map = on_a_map(units=units, properties={"Use Bombing Max Dice Sides And Bonus": "true"})
    assert battle("1 bmr, 3 scouts", "1 inf", **the_map)["captured"]
    with pytest.raises(BadInput, match="'bombingMaxDieSides'"):
        resolve({"kind": "raid", "bombers": 2, **the_map})
    with pytest.raises(BadInput, match="'transportCost'"):
        battle("1 trn (2 scouts)", "1 inf", **the_map)


def test_plans_refuse_such_a_unit_and_never_buy_it():
    cheap = "1 attack=6 defense=6"
    for options, is_bought in ((cheap, True), (f"{cheap} isSuicide=true", False)):
        the_map = on_a_map(units={"golem": options})
        for plan in ({"kind": "plan_defence"}, {"kind": "plan_attack", "from": "1 inf"}):
            assert ("golem" in str(resolve(plan | {"against": "4 inf"} | the_map))) == is_bought
    for kind in ("plan_attack", "plan_defence"):
        with pytest.raises(BadInput, match=r"from: .*'isSuicide'"):
            resolve({"kind": kind, "from": "9 inf, 1 golem", "against": "1 inf", **the_map})


def test_technology_is_triplea_s_own_unless_the_map_says_otherwise():
    usual = edition().technology
    assert (usual["jets"], usual["advanced_artillery"]) == ({"fighter": {"attack": 4}}, {"artillery": {"lifts": 2}})
    listed = tag("technology", tag("technologies", [tag("techname", name=it) for it in ("jetPower", "Steel", "Swarm")]))
    abilities = {
        "jetPower": "defenseBonus=2:fighter",
        "Steel": "attackBonus=1:armour",
        "Swarm": "attackRollsBonus=5:armour",
    }
    the_map = on_a_map(more=listed, attachments=[attachment("TechAbility", *it) for it in abilities.items()])
    assert the_map["edition"]["technology"]["jets"] == {"fighter": {"defence": 6}}
    steel = odds({"units": "1 tank", "tech": "steel"}, "1 inf", luck="dice", **the_map)
    assert steel["captured"] == pytest.approx(4 / 7)  # (2/3 x 2/3) / (1 - 1/3 x 2/3)
    with pytest.raises(BadInput, match="'attackRollsBonus'"):
        odds({"units": "1 tank", "tech": "swarm"}, "1 inf", luck="dice", **the_map)


def test_a_technology_may_bring_a_support_by_a_trigger():
    attachments = [support("armour", "fighter", "players="), attachment("Rules", "Reds", "techs=1:Radio", "knows")]
    attachments.append(attachment("Trigger", "Reds", "conditions=knows support=lift"))
    the_map = edition(
        more=tag("technology", tag("technologies", tag("techname", name="Radio"))), attachments=attachments
    )
    assert the_map.technology == {"radio": {"fighter": {"first_supported_by": ["tank"]}}}
    assert not (the_map.units["fighter"].supported_by or the_map.notes)


def test_facilities_and_the_air_battle():
    units = {"factory": "", "factory_minor": "12 isFactory=true canProduceXUnits=3 maxDamage=6"}
    units["factory_major"] = "30 isFactory=true canProduceXUnits=10 maxDamage=20"
    units["harbour"] = "15 isInfrastructure=true canBeDamaged=true maxDamage=6 maxOperationalDamage=2"
    units["diver"] = "9 isAir=true attack=3 isStrategicBomber=true bombingTargets=harbour"
    units["fighter"] = UNITS["fighter"] + " canIntercept=true canEscort=true airAttack=1 airDefense=3"
    places = {"Highland": ("Reds", "production=8", [("Reds", "factory_major", 1)])}
    it = edition(units=units, places=places, properties={"Raids May Be Preceeded By Air Battles": "true"})
    assert it.facilities == {"minor_factory": (6, 0), "major_factory": (20, 0), "naval_base": (6, 3)}
    assert (it.units["diver"].raids_bases, it.units["diver"].raids, it.units["fighter"].air_defence) == (True, False, 3)
    assert (it.units["factory"].cost, it.data["places"]["Highland"]["max_damage"]) == (12, 20)


def test_variables_repeat_an_attachment():
    variables = [("Guards", ["ogre", "troll"]), ("Values", ["4", "5"])]
    listed = [tag("variable", [tag("element", name=it) for it in names], name=name) for name, names in variables]
    repeated = attachment("Unit", "@Guards@", "attack=@Values@", foreach="$Guards$:$Values$")
    units = edition(units={"ogre": "5", "troll": "6"}, more=tag("variableList", listed), attachments=[repeated]).units
    assert (units["ogre"].attack, units["troll"].attack) == (4, 5)


def test_a_surprise_attack_and_a_damaged_set_up_are_noted():
    text = game_file(attachments=[attachment("Rules", "Reds", "dominatingFirstRoundAttack=true")])
    surprise, set_up = edition_of_map(text.replace('unitType="transport"', 'unitType="transport" hitsTaken="1"')).notes
    assert "against Reds" in surprise and "1 Sea Zone" in set_up
