import pytest
from support import odds
from support.logs import battle, case, judged, summary


def mean(attacker, defender, edition, luck="dice"):
    return pytest.approx(odds(attacker, defender, edition=edition, luck=luck)["trade"]["mean"])


@pytest.mark.parametrize(
    "line", [" retreated to Burma", "1 fighter owned by the British retreated", "1 fighter retreated"]
)
def test_aircraft_that_leave_are_a_retreat(luckless, line):
    (burma,) = judged(luckless, case("aircraft-retreat").replace(" retreated to Burma", line))
    # One round: 2/3 of a hit on infantry, against one hit in 4/9 of the battles and two in 1/9.
    assert burma["logged"]["mean"] == pytest.approx(2 / 3 * 3 - 4 / 9 * 3 - 1 / 9 * 13)
    assert burma["logged"]["result"] == "retreated"


@pytest.mark.parametrize("word", ["Submerged", "submerged", "SUBMERGED"])
def test_submarines_submerge_in_any_case(luckless, word):
    (fought,) = judged(luckless, case("submerged").replace("Submerged", word))
    assert [fought["logged"][key] for key in ("trade", "mean", "result")] == [0, 3 / 4 * 8, "submerged"]


@pytest.mark.parametrize("owner", [" owned by the Germans", ""])
def test_a_defending_submarine_that_retreats_is_not_the_attackers_retreat(luckless, owner):
    (fought,) = judged(luckless, case("defender-withdraws").replace(" owned by the Germans", owner))
    assert fought["logged"]["mean"] == pytest.approx(4 / 6 * 8 - 2 / 6 * 24)
    assert fought["logged"]["result"] == "withdrew" and "defending submarines" in fought["logged"]["assumed"][0]


def test_attacking_submarines_that_withdraw_leave_the_rest_to_fight_on(luckless):
    text = summary(
        "classic",
        "Battle in North Sea Zone",
        "Germans attack with 1 fighter and 1 submarine",
        "British defend with 1 transport",
        "Germans roll dice for 1 fighter in North Sea Zone, round 2 : 0/1 hits",
        "1 submarine owned by the Germans retreated to Baltic Sea Zone",
        "Germans roll dice for 1 fighter in North Sea Zone, round 3 : 1/1 hits",
        "Germans win with 1 fighter remaining. Battle score for attacker is 8",
    )
    logged = judged(luckless, text)[0]["logged"]
    assert logged["mean"] == mean({"units": "1 ftr, 1 sub", "withdraw_subs_after": 1}, "1 trn", "classic")
    assert logged["result"] == "won"


def test_a_landing_goes_on_after_the_round_in_which_the_rest_left(luckless):
    text = summary(
        "1942",
        "Battle in Norway",
        "Germans attack with 1 fighter and 3 infantry",
        "British defend with 2 infantry",
        "Germans roll dice for 1 fighter and 3 infantry in Norway, round 2 : 0/4 hits",
        "1 infantry retreated to Finland",
        "Germans roll dice for 2 infantry in Norway, round 3 : 2/2 hits",
        "Germans win, taking Norway from British with 2 infantry remaining. Battle score for attacker is 6",
        moves=["2 infantry moved from 5 Sea Zone to Norway"],
    )
    army = {"units": "1 ftr, 3 inf", "amphibious": True, "overland": "1 inf", "break_off_after": 1}
    logged = judged(luckless, text)[0]["logged"]
    assert logged["mean"] == mean(army, "2 inf", "1942") and logged["result"] == "taken"


@pytest.mark.parametrize("defence", ["Japanese defend with 2 infantry", ""])
def test_a_battle_without_attackers_is_no_error(luckless, defence):
    sea, landing = judged(
        luckless, case("landing-without-attackers").replace("Japanese defend with 2 infantry", defence)
    )
    assert sea["logged"]["luck"] == pytest.approx(-8)
    assert "called off" in landing["left_out"] and landing["logged"]["result"] == "no fight"


def test_troops_take_a_place_that_only_a_factory_defends(luckless):
    text = summary("1942", "Battle in India", "Germans attack with 1 armour", "British defend with 1 factory")
    assert [judged(luckless, text)[0]["logged"][key] for key in ("captured", "trade", "luck")] == [True, 0, 0]


@pytest.mark.parametrize(
    ("story", "result"),
    [
        ("Americans winJapanese win with 1 cruiser remaining with 2 infantry remaining", "lost"),
        ("Americans winJapanese win, taking Szechwan from Americans with 1 armour remaining with 2 infantry remaining", "lost"),
        ("Japanese winAmericans win with 1 cruiser remaining with 1 infantry remaining", "won"),
        ("Japanese winAmericans win with no units remaining, taking Szechwan from Americans with 1 infantry remaining", "taken"),
        ("Americans and Japanese reach a stalemate\nJapanese win with 1 cruiser remaining", "standoff"),
        ("Americans and Japanese reach a stalemate\n", "standoff"),
    ],
)  # fmt: skip
def test_of_results_that_run_together_the_newest_counts(luckless, story, result):
    own = "Americans winJapanese win with 1 cruiser remaining with 2 infantry remaining"
    logged = judged(luckless, case("winner-run-together").replace(own, story))[1]["logged"]
    assert (logged["result"], logged["captured"]) == (result, result == "taken")


def without_dice(text):
    return "\n".join(line for line in text.splitlines() if " roll dice " not in line and " lost in " not in line)


@pytest.mark.parametrize("form", [str, without_dice])
def test_cargo_sunk_at_sea_is_no_part_of_the_land_battle(luckless, form):
    sea, norway = judged(luckless, form(case("cargo-billed-ashore")))
    assert (sea["logged"]["trade"], norway["logged"]["trade"]) == (-8, 3)
    assert norway["logged"]["luck"] == pytest.approx(3 - (6 / 7 * 3 - 3 / 7 * 15))


def test_sunk_cargo_is_told_from_troops_of_its_type_that_walked_in(luckless):
    text = summary(
        "revised",
        "Battle in Norway",
        "Germans attack with 3 infantry",
        "British defend with 1 infantry",
        "Germans win, taking Norway from British with 2 infantry remaining. Battle score for attacker is -6",
        "Casualties for Germans: 3 infantry",
        "Casualties for British: 1 infantry",
        moves=["2 infantry moved from 5 Sea Zone to Norway", "3 infantry moved from Finland to Norway"],
    )
    logged = judged(luckless, text)[0]["logged"]
    assert logged["trade"] == 0 and len(logged["assumed"]) == 1 and "2 infantry" in logged["assumed"][0]


def test_allies_that_only_ride_along_are_not_at_stake(luckless):
    text = summary(
        "1942",
        "Battle in 5 Sea Zone",
        "Japanese loiter and taunt with 1 fighter; Germans attack with 1 carrier",
        "British defend with 1 cruiser",
        "British win with 1 cruiser remaining. Battle score for attacker is -24",
        "Casualties for Japanese: 1 fighter",
        "Casualties for Germans: 1 carrier",
    )
    logged = judged(luckless, text)[0]["logged"]
    assert (logged["power"], logged["trade"], logged["mean"]) == ("germany", -14, mean("1 cv", "1 ca", "1942"))


def test_cargo_may_ride_on_an_allys_transport(luckless):
    text = summary(
        "1942",
        "Battle in 5 Sea Zone",
        "Germans attack with 1 cruiser",
        "Americans defend with 1 infantry; British defend with 1 transport",
        "Germans win with 1 cruiser remaining. Battle score for attacker is 10",
    )
    assert judged(luckless, text)[0]["logged"]["luck"] == 0


def test_other_steps_between_the_move_and_the_combat_do_not_erase_the_moves(luckless):
    text = case("move-first").replace("1 armour and 1 infantry moved", "1 infantry moved")
    text = text.replace("3 infantry moved from Albania to Greece", "")
    army = {"units": "1 tank, 4 inf, 2 bb", "amphibious": True, "overland": "1 tank, 3 inf"}
    assert judged(luckless, text)[0]["logged"]["mean"] == mean(army, "3 inf", "global")  # so one ship bombards
    assert judged(luckless, case("move-first"))[0]["logged"]["assumed"] == []


def test_the_moves_of_an_earlier_turn_are_forgotten(luckless):
    battle = ["Battle in Norway", "Germans attack with 1 infantry", "British defend with 1 infantry"]
    text = summary("1942", *battle, moves=["1 infantry moved from 5 Sea Zone to Norway"]) + summary("1942", *battle)
    assert [len(result["logged"]["assumed"]) for result in judged(luckless, text)] == [1, 0]


@pytest.mark.parametrize(
    ("dice", "luck"), [("1/1 hits", "low"), ("1/0 hits", "low"), ("4", "low"), ("1/3 hits", "dice")]
)
def test_the_rolls_show_the_kind_of_luck(luckless, dice, luck):
    text = summary(
        "1942",
        "Battle in Egypt",
        "Germans attack with 3 armour",
        "British defend with 2 infantry",
        f"Germans roll dice for 3 armour in Egypt, round 2 : {dice}",
    )
    logged = judged(luckless, text)[0]["logged"]
    assert (logged["played_with"], logged["mean"]) == (luck, mean("3 tank", "2 inf", "1942", luck))
    assert judged(luckless, text, "--luck", "dice")[0]["logged"]["played_with"] == "dice"


def test_scrambled_aircraft_need_no_deck(luckless):
    scramble = "British scrambles 2 units out of Scotland to defend against the attack in 111 Sea Zone"
    lines = battle("1 cruiser", "1 destroyer and 2 fighters", place="111 Sea Zone")
    scrambled, deckless = (
        judged(luckless, summary("global", *more, *lines), "--lose-stranded")[0] for more in ([scramble], [])
    )
    assert scrambled["logged"]["mean"] == mean("1 ca", "1 dd, 2 ftr", "global")
    assert deckless["logged"]["mean"] > scrambled["logged"]["mean"] + 15
    assert scrambled["armies"] == deckless["armies"] and scrambled["scrambled"] == {"fighter": 2}


def test_a_marine_on_a_cruiser_sinks_with_it(luckless):
    lines = battle("1 cruiser", "1 cruiser and 1 marine", place="111 Sea Zone")
    assert judged(luckless, summary("balanced", *lines))[0]["logged"]["mean"] == pytest.approx(2 / 3 * 5)
