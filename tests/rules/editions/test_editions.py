"""Later editions, Low Luck and dice. Every figure is worked from the rules by hand."""

import pytest
from support import battle, dealt, odds

from luckless import BadInput, resolve
from luckless.rules.editions.edition import BUILT_IN, built_in

LATER = ["revised", "anniversary", "1942", "global"]
MODERN = LATER[1:]
HITS, MISSES = [1] * 200, [6] * 200


def once(units, **orders):
    return {"units": units, "break_off_after": 1, **orders}


@pytest.mark.parametrize(
    ("unit", "expected"),
    {
        "infantry": "3/1/2 3/1/2 3/1/2 3/1/2 3/1/2",
        "artillery": "- 4/2/2 4/2/2 4/2/2 4/2/2",
        "mech_infantry": "- - - - 4/1/2",
        "tank": "5/3/2 5/3/3 5/3/3 6/3/3 6/3/3",
        "fighter": "12/3/4 10/3/4 10/3/4 10/3/4 10/3/4",
        "tactical_bomber": "- - - - 11/3/3",
        "bomber": "15/4/1 15/4/1 12/4/1 12/4/1 12/4/1",
        "transport": "8/0/1 8/0/1 7/0/0 7/0/0 7/0/0",
        "submarine": "8/2/2 8/2/2 6/2/1 6/2/1 6/2/1",
        "destroyer": "- 12/3/3 8/2/2 8/2/2 8/2/2",
        "cruiser": "- - 12/3/3 12/3/3 12/3/3",
        "carrier": "18/1/3 16/1/3 14/1/2 14/1/2 16/0/2",
        "battleship": "24/4/4 24/4/4 20/4/4 20/4/4 20/4/4",
        "aa_gun": "5/0/0 5/0/0 6/0/0 5/0/0 5/0/0",
    }.items(),
)
def test_prices_and_values(unit, expected):
    found = (built_in(name).units.get(unit) for name in ["classic", *LATER])
    assert " ".join(f"{u.cost}/{u.attack}/{u.defence}" if u else "-" for u in found) == expected


@pytest.mark.parametrize("edition", LATER)
def test_support_does_not_outlive_the_artillery(edition):
    result = battle({"units": "6 inf, 1 art", "order_of_loss": ["art"]}, "3 inf", edition=edition)
    assert dealt(result)[:2] == [6 + 2 + 1, 6]


def test_ineffective_artillery_gives_no_support():
    assert dealt(battle(once("2 inf, 1 art", damage={"art": 3}), "5 inf", edition=1942)) == [2]


def test_global_pairs():
    assert dealt(battle(once("1 inf, 2 mech, 2 art"), "9 inf", edition="global")) == [3 + 4 + 2]
    assert dealt(battle(once("3 tac, 1 ftr, 1 tank"), "9 inf", edition="global")) == [9 + 3 + 3 + 2]
    assert dealt(battle(once("9 inf"), "1 inf, 1 art, 1 tac, 1 ftr", edition="global"), "defender") == [2 + 2 + 3 + 4]


@pytest.mark.parametrize("edition", MODERN)
def test_bombardment_is_capped_strongest_first_and_only_in_round_1(edition):
    result = battle("2 tanks, 1 bb, 3 ca", "3 inf", edition=edition)
    assert dealt(result) == [6 + 4 + 3, 3]
    assert dealt(result, "defender")[0] == 6  # its victims fire back


def test_revised_bombardment_has_no_cap_and_silences_its_victims():
    result = battle("1 tank, 3 bb", "3 inf", edition="revised")
    assert (dealt(result)[0], dealt(result, "defender")[0]) == (15, 2)


@pytest.mark.parametrize("edition", MODERN)
class TestDefencelessTransports:
    def test_kill_nothing(self, edition):
        result = battle("2 trn", "1 trn", edition=edition, luck="dice", dice=[])
        assert (result["outcome"], result["defender"]["lost"]) == ("standoff", {})

    def test_are_lost_last_whatever_the_order(self, edition):
        result = battle(
            once("1 bb"),
            {"units": "2 dd, 1 trn", "order_of_loss": ["trn"]},
            edition=edition,
            luck="dice",
            dice=[1, 6, 6],
        )
        assert result["defender"]["lost"] == {"destroyer": 1}

    def test_die_at_once_when_alone(self, edition):
        result = battle("1 ftr", "3 trn (2 inf)", edition=edition)
        assert (result["rounds"], result["defender"]["lost"]) == ([], {"transport": 3, "infantry": 2})

    @pytest.mark.parametrize("luck", ["none", "low", "dice"])
    @pytest.mark.parametrize(
        ("attacker", "defender", "after", "outcome", "lost"),
        [
            ("1 sub", "2 trn", (0, None), "attacker_broke_off", 0),
            ("2 sub", "2 trn (2 inf), 1 ftr", (0, None), "attacker_broke_off", 0),
            ("1 sub, 1 trn", "2 trn", (0, None), "attacker_broke_off", 0),
            ("1 sub", "2 trn", (1, None), "attacker_wins", 14),
            ("1 sub, 1 ftr", "2 trn", (0, None), "attacker_wins", 14),
            ("1 ftr", "1 sub, 2 trn", (None, 0), "attacker_wins", 14),
            ("1 sub", "1 sub, 2 trn", (None, 0), "attacker_wins", 14),
        ],
    )
    def test_die_only_after_submarines_have_submerged_before_round_1(
        self, edition, luck, attacker, defender, after, outcome, lost
    ):
        orders = ({} if rounds is None else {"withdraw_subs_after": rounds} for rounds in after)
        sides = [{"units": units, **own} for units, own in zip((attacker, defender), orders, strict=True)]
        fought, solved = (fight(*sides, edition=edition, luck=luck) for fight in (battle, odds))
        assert (fought["outcome"], fought["rounds"], fought["defender"]["ipc_lost"]) == (outcome, [], lost)
        assert (solved["outcomes"][outcome], solved["defender"]["ipc_lost"]) == (1, lost)

    def test_a_player_is_asked_whether_to_submerge_or_sink_them(self, edition):
        results = [battle("1 sub", "1 trn", edition=edition, answers=[answer]) for answer in ("stay", "withdraw")]
        assert [result["defender"]["ipc_lost"] for result in results] == [7, 0]

    def test_die_at_the_end_of_a_round_before_submarines_submerge(self, edition):
        attacker = {"units": "1 sub", "withdraw_subs_after": 1}
        result = battle(attacker, "1 ca, 2 trn", edition=edition, luck="dice", dice=[1])
        assert (result["outcome"], result["defender"]["survivors"]) == ("attacker_wins", {})

    def test_an_attackers_are_shot_at_round_by_round(self, edition):
        def left(rounds):
            attacker = {"units": "1 dd, 2 trn", "break_off_after": rounds}
            return battle(attacker, "1 dd", edition=edition, luck="dice", dice=[6, 1, 6, 1, 1])["attacker"]["survivors"]

        assert [left(rounds).get("transport", 0) for rounds in (1, 2, 3, 4)] == [2, 2, 1, 0]

    @pytest.mark.parametrize(
        ("attacker", "escort", "covered"),
        [
            ("2 ftr", "1 sub", False),
            ("2 ftr, 1 trn", "1 sub", False),
            ("2 sub", "1 ftr", False),
            ("2 ftr, 1 dd", "1 sub", True),
            ("2 ftr, 1 sub", "1 sub", True),
            ("2 ftr, 1 sub", "1 ftr", True),
            ("2 sub", "1 ftr, 1 sub", True),
            ("2 sub", "1 cv", True),
        ],
    )
    def test_are_covered_only_by_what_can_fight_back(self, edition, attacker, escort, covered):
        result = battle(once(attacker), f"3 trn, {escort}", edition=edition, luck="dice", dice=MISSES)
        assert result["defender"]["lost"] == ({} if covered else {"transport": 3})

    def test_die_when_their_last_real_escort_does_and_before_a_break_off(self, edition):
        result = battle(once("1 ftr"), "1 sub, 1 ca, 3 trn", edition=edition, luck="dice", dice=[1, 6])
        assert (result["outcome"], result["defender"]["survivors"]) == ("standoff", {"submarine": 1})

    def test_the_report_says_what_would_have_saved_them(self, edition, luckless):
        fight = "battle", "1 dd, 2 trn", "2 ca", "--edition", edition  # 6 DP sink the destroyer in round 1
        assert (
            "--save-transports the attacker would break off after round 1, saving 2 transports" in luckless(*fight).text
        )
        assert "--save-transports" in luckless("odds", *fight[1:]).text
        for words in (
            (*fight, "--save-transports"),
            ("odds", *fight[1:], "--save-transports"),
            (*fight[:2], "9 ca", *fight[3:]),
        ):
            assert "--save-transports" not in luckless(*words).text


@pytest.mark.parametrize("edition", [name for name in BUILT_IN if name != "1941"])
def test_a_lone_gun_fires(edition):
    result = battle("1 inf, 2 ftr", "aa", edition=edition, luck="dice", dice=[1, 6])
    assert (result["captured"], result["attacker"]["lost"]) == (True, {"fighter": 1})
    assert result["defender"]["lost"] == ({"aa_gun": 1} if edition in ("1942", "global", "balanced") else {})


@pytest.mark.parametrize("edition", [name for name in BUILT_IN if name != "1941"])
def test_aircraft_shot_down_do_not_fire(edition):
    assert dealt(battle(once("3 ftr"), "2 inf, aa", edition=edition, luck="dice", dice=[1, 1, *MISSES])) == [3]


def test_each_editions_aa():
    def shot(edition, luck, dice, guns=1):
        attacker = once("9 inf, 3 ftr, 4 bmr")
        return battle(attacker, f"1 inf, {guns} aa", edition=edition, luck=luck, dice=dice + MISSES)["aa"]

    one_hit = [6, 6, 6, 1, 6, 6, 6]
    assert shot("classic", "dice", one_hit)["lost"] == {"fighter": 1}
    assert shot("revised", "dice", one_hit)["lost"] == {"bomber": 1}
    assert [shot("1942", "dice", [], guns)["shots"] for guns in (1, 2, 3)] == [3, 6, 7]
    assert shot("classic", "low", [6]) == {"shots": 7, "lost": {"fighter": 1}, "rolls": [6]}


def test_luckless_aa_cuts_by_its_share_of_the_shots():
    # 3 shots at 6 fighters: 18 less a twelfth is 16.5, which rounds against the attacker.
    assert dealt(battle("1 inf, 6 ftr", "1 inf, aa", edition="1942")) == [1 + 16]


@pytest.mark.parametrize("luck", ["none", "low", "dice"])
@pytest.mark.parametrize("edition", MODERN)
def test_aircraft_hit_submarines_only_beside_a_destroyer(edition, luck):
    assert battle("2 ftr", "2 subs", edition=edition, luck=luck)["outcome"] == "standoff"
    result = battle("4 ftr", "1 sub, 1 ca", edition=edition, luck=luck, seed=1)
    assert (result["outcome"], result["defender"]["survivors"]) == ("standoff", {"submarine": 1})
    assert battle("4 ftr, 1 dd", "1 sub", edition=edition, luck=luck, seed=1)["defender"]["lost"] == {"submarine": 1}


def test_revised_aircraft_always_hit_submarines():
    assert battle("2 ftr", "1 sub", edition="revised")["outcome"] == "attacker_wins"


def test_an_ineffective_destroyer_does_not_count():
    result = battle(once("2 subs"), {"units": "2 dd", "damage": {"dd": 4}}, edition="1942")
    assert dealt(result, "defender") == [2]  # the other destroyer keeps the first strike away
    result = battle(once("3 subs"), {"units": "1 dd, 1 ca", "damage": {"dd": 4}}, edition="1942")
    assert dealt(result, "defender") == [0]  # 6 DP sink it and silence the cruiser before it fires


@pytest.mark.parametrize("edition", LATER)
def test_both_sides_submarines_strike_first_unless_there_is_a_destroyer(edition):
    keys = {"edition": edition, "luck": "dice", "dice": HITS}
    assert battle("1 bb", "2 subs", **keys)["defender"]["lost"] == {}
    assert battle("1 sub", "1 sub", **keys)["outcome"] == "both_destroyed"
    assert battle("1 sub", "1 dd", **keys)["outcome"] == "both_destroyed"


def test_submerging():
    def leaves(edition, attacker):
        result = battle(attacker, {"units": "5 subs", "withdraw_subs_after": 0}, edition=edition)
        return result["outcome"] == "defender_withdrew" and len(result["rounds"])

    assert leaves("revised", "3 bb") == 1
    assert leaves("1942", "3 bb") is not False and leaves("1942", "3 bb") == 0
    assert leaves("1942", "3 bb, 9 dd") is False


@pytest.mark.parametrize("edition", LATER)
def test_a_first_hit_is_free_and_comes_before_any_loss(edition):
    result = battle(once("1 bb, 1 dd"), "1 bb, 1 ftr", edition=edition)  # takes 8 DP
    assert result["rounds"][0]["attacker"]["carryover"] == {"destroyer": 2}
    assert (result["attacker"]["lost"], result["attacker"]["first_hits"]) == ({}, {"battleship": 1})
    partly = battle("1 bb", "1 bb", edition=edition)
    assert dealt(partly) == [4, 4, 4]  # 4 DP on the first hit silence nobody
    assert battle(once("1 bb"), "1 bb", edition=edition)["attacker"]["ipc_lost"] == 0


def test_nothing_lands_on_a_damaged_carrier(luckless):
    ran = luckless("battle", "1 bmr", "1 cv, 2 ftr", "--edition", "global", "--luck", "dice", "--dice", "1,1,1,1")
    assert "No deck here for 2 aircraft" in ran.text


def test_retreat_from_a_landing():
    def left(edition):
        attacker = once("1 inf, 2 tanks, 1 ftr", amphibious=True, overland={"tank": 2})
        first_round = [6] * (4 + 2)
        return battle(attacker, "2 inf", edition=edition, luck="dice", dice=first_round + [6] * 3 + HITS)

    assert [dealt(left(edition))[1] for edition in ("classic", "revised", "1942")] == [10, 7, 1]


def test_units_that_retreated_capture_nothing():
    attacker = once("1 inf, 1 tank", amphibious=True, overland="1 tank")
    result = battle(attacker, "1 inf", edition="1942", luck="dice", dice=[6, 6, 6, 1, 1])
    assert (result["outcome"], result["captured"], result["attacker"]["survivors"]) == (
        "both_destroyed",
        False,
        {"tank": 1},
    )


def test_no_survivors_when_both_are_destroyed_and_a_retreat_reports_its_losses():
    both = battle("2 inf", "2 inf", luck="dice", dice=HITS)
    assert (both["outcome"], both["attacker"]["survivors"], both["defender"]["survivors"]) == ("both_destroyed", {}, {})
    retreat = battle(once("3 inf"), "2 inf", luck="dice", dice=[1, 6, 6, 1, 1])
    assert (retreat["outcome"], retreat["attacker"]["ipc_lost"], retreat["defender"]["ipc_lost"]) == (
        "attacker_broke_off",
        6,
        3,
    )


@pytest.mark.parametrize("edition", BUILT_IN)
def test_a_land_army_cannot_fight_a_fleet(edition):
    for sides in (("3 inf", "2 subs"), ("2 subs", "3 inf")):
        with pytest.raises(BadInput, match="land battle"):
            battle(*sides, edition=edition)


def test_a_roomier_transport():
    assert battle("1 sub", "1 trn (1 tank, 1 inf)", edition="revised")["outcome"]
    with pytest.raises(BadInput, match="needs 2 transports"):
        battle("1 sub", "1 trn (1 tank, 1 art)", edition="revised")


def test_the_order_of_the_dice():
    # AA; the attacker's dice from the lowest value up, bombardment among them; then the defender's.
    result = battle(once("1 bmr, 1 arm, 1 inf"), "1 ftr, 2 inf, aa", luck="dice", dice=[2, 2, 3, 5, 3, 3, 4])
    first = result["rounds"][0]
    assert (result["aa"]["rolls"], first["attacker"]["rolls"], first["defender"]["rolls"]) == (
        [2],
        [2, 3, 5],
        [3, 3, 4],
    )
    assert (first["attacker"]["hits"], first["defender"]["hits"]) == (1, 1)


def test_low_luck_pools():
    first = battle("2 arm, 1 inf, 1 bb", "3 inf", luck="low", dice=[4, 2, *HITS])["rounds"][0]
    assert (first["attacker"]["rolls"], first["attacker"]["hits"]) == ([4, 2], 2)  # 4, then 7: one sure hit
    assert (first["defender"]["rolls"], first["defender"]["hits"]) == ([], 1)
    split = battle(once("1 ftr, 1 ca"), "1 sub, 1 dd", edition="1942", luck="low", dice=MISSES)["rounds"][0]
    assert (split["attacker"]["rolls"], split["attacker"]["hits"]) == ([6, 6], 0)  # 3 and 3 are not 6


def test_too_few_dice():
    with pytest.raises(BadInput, match="too few dice"):
        battle("2 inf", "2 inf", luck="dice", dice=[1, 1, 1])


def test_no_concession_with_dice():
    assert odds(once("1 inf"), {"units": "1 inf", "concede": True}, luck="dice")["outcomes"]["defender_conceded"] == 0


@pytest.mark.parametrize(
    ("keys", "damage"),
    [
        ({}, 6 + 2),
        ({"treasury": 5}, 5),
        ({"luck": "low", "dice": [3, 6, 2]}, 6 + 2),
        ({"edition": "revised", "territory_value": 3}, 3 + 2),
        ({"edition": "anniversary", "territory_value": 3, "treasury": 1}, 6),
        ({"edition": "1942", "max_damage": 7}, 7),
        ({"edition": "global"}, 8 + 4),
        ({"edition": "global", "luck": "none", "dice": []}, 3 * 5),
    ],
)
def test_raids(keys, damage):
    assert (
        resolve({"kind": "raid", "bombers": 3, "luck": "dice", "dice": [4, 1, 2, 6, 2], **keys})["ipc_damage"] == damage
    )


def test_a_factorys_own_guns_fire_at_every_bomber():
    assert resolve({"kind": "raid", "bombers": 7, "edition": "1942"})["aa"]["shots"] == 7
