"""A plan prints a command only if that reproduces it. The commands are really run."""

import json
from random import Random

import pytest
from support import words_of
from support.random_battles import random_battle, with_a_past, with_counted_orders

from luckless import BadInput, resolve

OWNERS = [
    "ussr",
    "uk",
    "bob",
    "red army",
    "art",
    "-x",
    "3rd",
    "a, b",
    "it's",
    'say "hi"',
    "a --b",
    "1..2",
    "a/b*",
    "x: y; z",
]
OWNERS += ["vs", "$home", "{a}", "#1", "\u0142\u00f3d\u017a", "none", "a.yaml", "(x)", "inf owned by"]
PLANS = ("attack", "defence", "split", "strafe", "losses")


def with_owners(rng, side):
    """The same side, perhaps shared among owners with awkward names, who may have cash and be named in its orders."""
    if rng.random() < 0.3:
        return side
    names, owners, rest = rng.sample(OWNERS, rng.randint(1, 3)), {}, {}
    for unit, count in side["units"].items():
        for _ in range(count):
            name = rng.choice(names) if rng.random() < 0.9 else None
            own = owners.setdefault(name, {"units": {}})["units"] if name else rest
            own[unit] = own.get(unit, 0) + 1
    for own in owners.values():
        own |= {"cash": rng.randint(0, 9)} if rng.random() < 0.2 else {}
    side = side | {"units": rest, "owners": owners} | ({"name": "home guard"} if rng.random() < 0.3 else {})
    if owners and rng.random() < 0.3:
        name = rng.choice(list(owners))
        side["order_of_loss"] = [f"{name} {rng.choice(list(owners[name]['units']))}"]
    return side


def random_plan(rng, kind):
    luck, edition = rng.choice(["none", "none", "low", "dice"]), rng.choice(["classic", "revised", "1942", "global"])
    invades = kind != "strafe" and rng.random() < 0.3
    battle = with_a_past(rng, random_battle(rng, edition, luck, 2, False if invades else None))
    battle = with_counted_orders(rng, battle) if rng.random() < 0.2 else battle
    attacker, defender = battle.pop("attacker"), battle.pop("defender")
    if kind in ("attack", "split", "strafe"):
        plain = ("cash", "repair", "keep_land", "order_of_loss", "lose_stranded", "withdraw_subs_after")
        attacker = {"units": {unit: count + 1 for unit, count in [*attacker["units"].items()][:3]}} | {
            key: attacker[key] for key in plain if key in attacker
        }
    if kind != "strafe" and rng.random() < 0.2:
        rng.choice([attacker, defender])["best_play"] = luck == "none"
        attacker["break_off_best"] = luck != "none"
    defender["concede"] = defender["concede"] and kind != "strafe"
    attacker, defender = with_owners(rng, attacker), with_owners(rng, defender)
    spec = battle | {"kind": f"plan_{kind}", "territory_value": rng.randint(0, 9)}
    if invades:
        ships = {"units": {"transport": 2, "battleship": rng.randint(0, 1)}, "cargo": {"infantry": rng.randint(1, 2)}}
        ships["units"] = {unit: count for unit, count in ships["units"].items() if count}
        spec["fleet"] = with_owners(rng, ships | {"save_transports": rng.random() < 0.3})
        spec["enemy_fleet"] = with_owners(rng, {"units": rng.choice([{}, {"submarine": 1}, {"transport": 1}])})
        spec["ignore_subs"] = rng.random() < 0.3
    if kind in ("attack", "defence", "split") and luck == "none":
        spec |= {"best_play": rng.random() < 0.3} | ({"hold": rng.randint(0, 2)} if kind == "attack" else {})
    if kind == "losses":
        return spec | {"attacker": attacker, "defender": defender, "side": rng.choice(["attacker", "defender"])}
    if kind == "defence":
        return spec | {"against": attacker, "have": defender, "from": "6 inf, 2 ftr, 2 bb"}
    spec |= {"chance": 50} if kind == "attack" and luck != "none" else {}
    return spec | {"from": attacker, "against": [defender, "1 inf"] if kind == "split" else defender}


def replayed(luckless, command, expected):
    result = luckless(*words_of(command)[1:], "--json").result
    return {key: result[key] for key in expected}


def near(value):
    """Odds that are summed in another order may differ in their last digits."""
    if isinstance(value, dict):
        return {key: near(item) for key, item in value.items()}
    return (
        [*map(near, value)]
        if isinstance(value, list)
        else pytest.approx(value, abs=1e-9)
        if type(value) is float
        else value
    )


@pytest.mark.parametrize("kind", PLANS)
def test_the_command_of_any_plan_gives_its_result(luckless, kind):
    rng, battles = Random(kind), []
    while len(battles) < 25:
        try:
            plan = resolve(spec := random_plan(rng, kind))
        except BadInput:
            continue
        for battle in (each for each in plan.get("battles", [plan]) if each["result"]):
            if not battle["command"]:
                assert "1..2" in json.dumps([spec["fleet"], spec["enemy_fleet"]])  # which odds would take for a range
                continue
            assert replayed(luckless, battle["command"], battle["result"]) == near(battle["result"]), (
                spec,
                battle["command"],
            )
            battles.append(battle)


def test_any_saved_fight_is_replayed(luckless, folder):
    rng, saved = Random(1), 0
    while saved < 40:
        plan = random_plan(rng, "losses")
        (folder / "a.json").write_text(
            json.dumps({key: plan[key] for key in plan if key not in ("kind", "side")} | {"seed": saved})
        )
        if (first := luckless("battle", "a.json", "--save", "b.yaml", "--force", "--json")).status == 0:
            assert luckless("run", "b.yaml", "--json").result == first.result, plan
            saved += 1


def test_a_name_that_cannot_be_printed_gets_no_command(luckless):
    plan = {"kind": "plan_attack", "from": "4 arm", "against": {"owners": {"a\x1bb": "1 inf"}}}
    assert resolve(plan)["command"] is None
    assert "No command can reproduce this: a name" in luckless("run", "-", "--details", stdin=json.dumps(plan)).text


def in_an_edition(attack, name="club"):
    edition = {"name": name, "extends": "classic", "units": {"infantry": {"attack": attack}}}
    return {"kind": "plan_attack", "from": "9 inf", "against": "3 inf", "edition": edition}


def test_the_library_has_no_file_to_name():
    assert resolve(in_an_edition(2))["command"] is None


@pytest.mark.parametrize("names", [("club", "club"), ("ours", "theirs")])
def test_of_two_inline_editions_only_the_first_can_be_named(luckless, folder, names):
    plans = [in_an_edition(1, names[0]), in_an_edition(3, names[1]), in_an_edition(1, names[0])]
    (folder / "a.json").write_text(json.dumps(plans))
    first, second, third = luckless("run", "a.json", "--json").results
    assert replayed(luckless, first["command"], first["result"]) == first["result"]
    assert (second["found"], second["command"], third["command"]) == (True, None, first["command"])
    assert "No command can reproduce this: its edition" in luckless("run", "a.json", "--details").text


def test_standard_input_is_no_file_to_name(luckless, folder):
    plan = in_an_edition(2)
    assert luckless("run", "-", "--json", stdin=json.dumps(plan)).result["command"] is None
    (folder / "club.json").write_text(json.dumps(plan["edition"]))
    result = luckless("run", "-", "--json", stdin=json.dumps(plan | {"edition": "club.json"})).result
    assert replayed(luckless, result["command"], result["result"]) == result["result"]


def test_the_groups_own_edition_needs_no_flag_but_another_does(luckless, folder):
    (folder / "luckless.yaml").write_text(json.dumps({"edition": in_an_edition(2)["edition"]}))
    same, other = luckless("run", "-", "--json", stdin=json.dumps([in_an_edition(2), in_an_edition(3)])).results
    assert replayed(luckless, same["command"], same["result"]) == same["result"] and other["command"] is None
