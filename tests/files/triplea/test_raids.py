import pytest
from support.logs import bombs, case, judged, luck_by_power, raid, summary


def test_a_log_with_dice_and_no_aa_roll_had_no_gun(luckless):
    assert judged(luckless, case("raid-without-gun"))[0]["logged"]["mean"] == pytest.approx(3.5)
    short = "\n".join(line for line in case("raid-without-gun").splitlines() if "roll dice" not in line)
    assert judged(luckless, short)[0]["logged"]["mean"] == pytest.approx(3.5 * 5 / 6 - 12 / 6)


@pytest.mark.parametrize(("rolls", "value"), [("5,1,1 and costs: 6", 4), ("6,6,2 and costs: 8", 3)])
def test_in_revised_the_limit_is_for_each_bomber(luckless, rolls, value):
    (result,) = judged(luckless, case("revised-raid").replace("5,1,1 and costs: 6", rolls), "--luck", "dice")
    each = sum(min(face, value) for face in range(1, 7)) / 6
    assert result["logged"]["mean"] == pytest.approx(3 * (each * 5 / 6 - 15 / 6))
    assert max(map(int, result["damage"])) == 3 * value


@pytest.mark.parametrize(("faces", "damage", "mean"), [("8", 6, 5), ("4", 4, 5), ("5", 0, 0)])
def test_a_minor_factory_takes_six_damage_at_most(luckless, faces, damage, mean):
    text = raid("global", "AA fire in Russia : 0/1 hits", bombs(faces, damage, "factory_minor"))
    assert judged(luckless, text)[0]["logged"]["mean"] == pytest.approx(mean * 5 / 6 - 12 / 6)


@pytest.mark.parametrize("name", ["short-log", "manual-post"])
def test_an_aa_line_that_lists_faces_names_the_victim(luckless, name):
    logged = judged(luckless, case(name))[0]["logged"]
    assert (logged["enemy"], logged["trade"]) == ("germany", 8 - 12)


def test_a_victim_that_is_not_named_has_a_row(luckless):
    text = raid("1942", "AA fire in Russia :  0/1 hits", bombs("6", 6))
    luck = round(6 - (3.5 * 5 / 6 - 12 / 6), 1)
    assert luck_by_power(luckless("odds", "-", stdin=text).out) == {"Germany": luck, "Not named": -luck}


def test_bombers_that_joined_the_battle_there_were_not_shot_down(luckless):
    battle = ["Battle in Russia", "Germans attack with 2 bombers", "Russians defend with 1 infantry"]
    text = raid("1942", bombs("6", 6), *battle, moves=["3 bombers moved from Germany to Russia"])
    assert judged(luckless, text)[0]["logged"]["trade"] == 6


def test_low_luck_rolls_one_die_for_all_the_bombers(luckless):
    lines = "AA fire in Russia : 0/1 hits", bombs("2,3,4", 9)
    with_moves = raid("1942", *lines, moves=["3 bombers moved from Germany to Russia"])
    for result in (*judged(luckless, with_moves), *judged(luckless, raid("1942", *lines), "--luck", "low")):
        assert result["logged"]["mean"] == pytest.approx(3 * (3.5 * 5 / 6 - 12 / 6))


TACTICAL = "1 bomber and 1 tactical_bomber moved from Poland to Russia"
MISSED = "AA fire in Russia : 0/1 hits"


def test_tactical_bombers_roll_no_bonus_and_cost_their_own_price(luckless):
    (result,) = judged(luckless, case("raiders-misread"))
    two_dice = sum(min(6, a + b) for a in range(1, 7) for b in range(1, 7)) / 36
    assert result["logged"]["trade"] == 2 - 11
    assert result["logged"]["mean"] == pytest.approx(25 / 36 * two_dice + 10 / 36 * 3.5 - 2 * 11 / 6)


@pytest.mark.parametrize(
    ("lines", "moves", "raiders"),
    [
        ([MISSED, bombs("2", 2, "airfield")], [], "1 tactical bomber"),
        ([MISSED, bombs("7", 6, "airfield")], [], "1 bomber"),
        ([bombs("1,8", 6, "harbour")], [], "1 bomber, 1 tactical bomber"),
        ([bombs("4,5", 6, "harbour")], [TACTICAL], "1 bomber, 1 tactical bomber"),
        ([bombs("4", 4, "harbour")], [TACTICAL, "1 bomber moved from Russia to Urals"], "1 tactical bomber"),
        (["AA fire in Russia : 1/1 hits", "1 tactical_bomber killed by AA"], [], "1 tactical bomber"),
    ],
)
def test_the_faces_the_moves_and_the_losses_tell_who_raided_a_base(luckless, lines, moves, raiders):
    assert judged(luckless, raid("global", *lines, moves=moves))[0]["armies"]["attacker"] == raiders


def test_balanced_mods_bombers_cost_14(luckless):
    (result,) = judged(luckless, raid("balanced", MISSED, bombs("5", 5, "factory_major")))
    assert result["logged"]["mean"] == pytest.approx(5.5 * 5 / 6 - 14 / 6)


def air_battle(flight, *lines, ending="the remaining bombers go on to their targets"):
    launch = f"Germans attacks with {flight} units heading to Russia", "Russians launches 1 interceptors out of Russia"
    return ["Air Battle in Russia", *launch, *lines, f"Air Battle is over, {ending}"]


ESCORTED = air_battle(
    2, "Attackers Fire,  : 1/2 hits", "Defenders Fire,  : 0/1 hits", "1 fighter owned by the Russians lost in Russia"
)
BOMBED = ["Strategic bombing raid in Russia", MISSED, bombs("5", 5, "factory_major")]


@pytest.mark.parametrize(("edition", "fighter", "bomber"), [("global", 1 / 6, 12), ("balanced", 2 / 6, 14)])
def test_an_air_battle_and_its_raid_are_judged_as_one(luckless, edition, fighter, bomber):
    text = summary(edition, *ESCORTED, "Strategic bombing raid in Urals", *BOMBED)
    _, result = judged(luckless, text)
    in_the_air = 10 * (1 - 5 / 6 * (1 - fighter)) - 10 * fighter  # the escort is lost first
    assert result["logged"]["mean"] == pytest.approx(in_the_air + 5.5 * 5 / 6 - bomber / 6)
    assert (result["name"], result["logged"]["trade"], result["logged"]["enemy"]) == ("Raid on Russia", 15, "ussr")


def test_an_air_battle_that_no_bomber_survives_is_the_whole_raid(luckless):
    lines = "Attackers Fire,  : 0/1 hits", "Defenders Fire,  : 1/1 hits", "1 bomber owned by the Germans lost in Russia"
    (result,) = judged(luckless, summary("global", *air_battle(1, *lines, ending="the attackers have all died")))
    assert result["logged"]["trade"] == -12 and "AA would have fired" in result["logged"]["assumed"]
    assert result["logged"]["mean"] == pytest.approx(10 / 6 - 12 / 6 + 5 / 6 * (5.5 * 5 / 6 - 12 / 6))


def test_the_expected_hits_of_an_air_battle_show_jets(luckless):
    lines = "Attackers Fire,  : 0/1 hits, 0.17 expected hits", "Defenders Fire,  : 0/1 hits, 0.33 expected hits"
    logged = judged(luckless, summary("global", *air_battle(1, *lines), *BOMBED))[0]["logged"]
    assert logged["mean"] == pytest.approx(10 / 6 - 12 / 3 + 2 / 3 * (5.5 * 5 / 6 - 12 / 6))
    assert "the Russians have jets, as the dice show" in logged["assumed"]


HEAVY = ["Germans discover Heavy Bomber"]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (raid("global", bombs("4", 4, "harbour")), "how many of the raiders were tactical"),
        (raid("global", bombs("8", 6, "airfield"), bombs("7", 7, "factory_major")), "several targets"),
        (raid("anniversary", MISSED, bombs("5,2", 6)), "heavy bombers, and this map plays that otherwise"),
        (raid("global", MISSED, bombs("7,1", 7, "factory_major"), before=HEAVY), "not those of any raiders"),
        (raid("revised", "AA fire in Russia : 0/2 hits", bombs("1,2,3", 6)), "stronger"),
        (raid("global", MISSED, bombs("5", 5, "factory_major"), before=["British discover AA Radar"]), "may have"),
        (raid("1942", "AA fire in Russia : 0/2 hits"), "stops before"),
        (raid("1942"), "no bomber"),
        (summary("global", *ESCORTED), "stops before"),
        (summary("global", *air_battle(2), *BOMBED), "only a summary with dice"),
        (summary("global", *ESCORTED, *BOMBED[:2], bombs("5,5", 5, "factory_major"), before=HEAVY), "otherwise"),
        (summary("global", *ESCORTED, BOMBED[0], bombs("5,5,5", 15, "factory_major")), "every aircraft"),
        (summary("1942", *ESCORTED, *BOMBED), "air battles are not those of 1942"),
    ],
)
def test_a_raid_that_the_log_leaves_in_doubt_or_the_map_plays_otherwise_is_left_out(luckless, text, why):
    (result,) = judged(luckless, text)
    assert why in result["left_out"] and result["logged"]["luck"] is None
