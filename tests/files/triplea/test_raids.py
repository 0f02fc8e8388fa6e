import pytest
from support.logs import case, judged, luck_by_power, summary


def raid(edition, *lines, **keys):
    return summary(edition, "Strategic bombing raid in Russia", *lines, **keys)


def bombs(faces, damage, target="factory"):
    return f"Bombing raid in Russia rolls: {faces} and causes: {damage} damage to unit: {target}"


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


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (case("raiders-misread"), "tactical bombers"),
        (raid("global", "AA fire in Russia : 0/1 hits", bombs("2", 2, "airfield")), "tactical bombers"),
        (raid("global", bombs("4,7", 6, "harbour"), moves=[TACTICAL]), "tactical bombers"),
        (raid("global", bombs("4", 4, "harbour")), "tactical bombers may have"),
        (raid("global", bombs("8", 6, "airfield"), bombs("7", 7, "factory_major")), "several targets"),
        (raid("anniversary", "AA fire in Russia : 0/1 hits", bombs("5,2", 5)), "heavy bombers"),
        (raid("revised", "AA fire in Russia : 1/3 hits", bombs("5,2,1,1", 9)), "heavy bombers"),
        (raid("classic", bombs("5,2,1", 8), moves=["1 bomber moved from Germany to Russia"]), "heavy bombers"),
        (raid("global", "Russians roll AA dice in Russia : 0/2 hits, 0.67 expected hits", bombs("5,3", 8)), "radar"),
        (raid("balanced", bombs("5", 5, "factory_major")), "cost 14"),
        (raid("1942", "AA fire in Russia : 0/2 hits"), "stops before"),
        (raid("1942"), "no bomber"),
    ],
)
def test_a_raid_that_is_not_of_plain_bombers_on_one_target_is_left_out(luckless, text, why):
    (result,) = judged(luckless, text)
    assert why in result["left_out"] and result["logged"]["luck"] is None
