import pytest
from support import odds
from support.logs import battle, case, judged, summary

ZONE = "6 Sea Zone"


def strike(ship, hits, faces):
    return f"Kamikaze Suicide Attack attacks 1 {ship} owned by the Germans scoring {hits} hits.  Rolls: {faces}"


def mean(attacker, defender, luck="dice"):
    return odds(attacker, defender, edition="global", luck=luck)["trade"]["mean"]


def test_the_tokens_are_a_part_of_the_battles_luck(luckless):
    ran = luckless("odds", "-", "--json", stdin=case("kamikaze"))
    after = mean("1 bb, 1 dd", "2 ftr"), mean("1 damaged bb, 1 dd", "2 ftr"), mean("1 dd", "2 ftr") - 20
    assert ran.results[0]["logged"]["mean"] == pytest.approx(4 / 9 * after[0] + 4 / 9 * after[1] + after[2] / 9)
    assert ran.results[0]["logged"]["trade"] == -18 and "kamikaze" not in ran.err
    assert "vs 2 ftr, with kamikaze (2 on bb)" in luckless("odds", "-", stdin=case("kamikaze")).text


@pytest.mark.parametrize("loss", [[], [f"1 cruiser owned by the Germans lost in {ZONE}"]])
def test_a_ship_that_they_sank_is_put_back_and_billed(luckless, loss):
    won = "Germans win with 1 destroyer remaining. Battle score for attacker is 8"
    text = summary("global", strike("cruiser", 1, "2,6"), *loss, *battle("1 destroyer", "1 destroyer", won, place=ZONE))
    logged = judged(luckless, text)[0]["logged"]
    assert logged["trade"] == 8 - 12
    assert logged["mean"] == pytest.approx(4 / 9 * mean("1 ca, 1 dd", "1 dd") - 5 / 9 * 12)  # an even duel is left


def test_a_battleship_that_one_hit_sank_was_damaged(luckless):
    lines = strike("battleship", 1, "2,6"), f"1 battleship owned by the Germans lost in {ZONE}"
    logged = judged(luckless, summary("global", *lines, *battle("1 destroyer", "1 destroyer", place=ZONE)))[0]["logged"]
    assert logged["mean"] == pytest.approx(4 / 9 * mean("1 damaged bb, 1 dd", "1 dd") - 5 / 9 * 20)


def test_low_luck_rolls_no_die_for_three_tokens(luckless):
    text = summary("global", strike("battleship", 1, "none"), *battle("1 battleship", "1 cruiser", place=ZONE))
    assert "kamikaze (3 on bb)" in luckless("odds", "-", "--luck", "low", stdin=text).text


def test_tokens_that_luckless_refuses_are_judged_without_it(luckless):
    lines = strike("cruiser", 0, "3,4"), strike("destroyer", 0, "5")
    text = summary("global", *lines, *battle("1 cruiser and 1 destroyer", "1 cruiser", place=ZONE))
    logged = judged(luckless, text)[0]["logged"]
    assert logged["luckless"]["trade"] is None and logged["mean"] < mean("1 ca, 1 dd", "1 ca") - 5


def test_where_one_die_may_stand_for_several_tokens_the_ship_starts_damaged(luckless):
    text = case("kamikaze").replace("Rolls: 1,5", "Rolls: 1")
    ran = luckless("odds", "-", "--json", "--luck", "dice", stdin=text)
    sea = ran.results[0]
    assert (round(sea["outcomes"]["attacker_wins"], 3), round(sea["logged"]["mean"], 1)) == (0.248, -9.2)
    assert "kamikaze attack in standard input, line 9" in ran.err


@pytest.mark.parametrize("zone", ["26 Sea Zone", "19 Sea Zone"])
def test_a_kamikaze_bears_on_one_battle(luckless, zone):
    other = f"Battle in {zone}\nAmericans attack with 1 battleship\nJapanese defend with 1 cruiser\n"
    first, *_, second = judged(luckless, case("kamikaze") + other)
    if zone == "19 Sea Zone":  # where kamikazes may strike too
        assert "kamikaze" in first["left_out"] and "kamikaze" in second["left_out"]
    else:
        assert first["logged"] == judged(luckless, case("kamikaze"))[0]["logged"]
        assert second["logged"]["mean"] == pytest.approx(mean("1 bb", "1 ca"))


def test_a_strike_that_may_have_met_a_landing_elsewhere_is_passed_over(luckless):
    lines = strike("cruiser", 0, "3,4"), *battle("1 cruiser", "1 cruiser", place=ZONE)
    text = summary("global", *lines, moves=["1 infantry moved from 35 Sea Zone to Philippines"])
    ran = luckless("odds", "-", "--json", stdin=text)
    assert ran.results[0]["logged"]["mean"] == pytest.approx(0) and "its own luck is not judged" in ran.err
