"""Rules that are easy to get wrong, each against the rule sheet or a calculation that shares no code with ours."""

from collections import Counter
from functools import cache
from itertools import product
from random import Random

import pytest
from support import CASES, battle, dealt, odds

from luckless import BadInput
from luckless.pipeline.building import scenario_from
from luckless.play.dice import Tape
from luckless.play.fight import fight_session
from luckless.rules.editions.edition import BUILT_IN

MISSES = [6] * 200


def once(units, **orders):
    return {"units": units, "break_off_after": 1, **orders}


def asked(spec):
    session = fight_session(scenario_from(spec).subject, Tape(1, spec.get("dice")))
    session.catch_up(roll=True)
    return session


def test_the_reference_cases(luckless):
    assert [result["mismatches"] for result in luckless("run", CASES / "corrections.jsonl", "--json").results] == [
        []
    ] * 14


class TestWhereItIsFought:
    @pytest.mark.parametrize("edition", BUILT_IN)
    @pytest.mark.parametrize(
        ("declared", "defender"), [(True, "1 ftr"), (True, "none"), (False, "1 ftr, ic"), (False, "ic")]
    )
    def test_a_landing_needs_no_ground_unit_to_meet_it(self, edition, declared, defender):
        attacker = {"units": "3 trn (2 inf, 2 arm)", "amphibious": declared}
        ashore = battle({"units": "2 inf, 2 arm", "amphibious": True}, defender, edition=edition)
        assert battle(attacker, defender, edition=edition) == ashore and ashore["captured"]

    def test_undeclared_it_is_at_sea(self):
        assert dealt(battle("2 trn (2 inf, 1 arm)", "1 ftr"))[0] == 0

    def test_plans_follow(self, luckless):
        add = luckless("plan", "defence", "--against", "1 trn (2 inf)", "--amphibious", "--json").result["force"]
        assert list(add) == ["infantry"]
        for target in (["1 ftr, ic"], ["1 ftr", "--amphibious"]):
            plan = luckless("plan", "attack", "--from", "2 bb, 4 arm, 3 sub", "--against", *target, "--json").result
            assert plan["result"]["captured"]

    @pytest.mark.parametrize(
        ("attacker", "defender", "words"),
        [
            ("1 bb", "1 trn, 2 inf", "^defender: .*defender's infantry.*brackets"),
            ("2 sub", "1 trn, 2 inf", "^defender: .*defender's infantry.*brackets"),
            ("2 sub", "1 bb, ic", "^defender: .*defender's factories"),
            ("1 sub, 1 trn, 2 inf", "1 ftr", "^attacker: .*attacker's infantry"),
            ({"units": "1 trn (2 inf)", "amphibious": True}, "1 sub", "^defender: .*declared a landing"),
        ],
    )
    def test_an_error_says_what_put_it_on_land(self, attacker, defender, words):
        with pytest.raises(BadInput, match=words):
            battle(attacker, defender)


def spread(*values):
    chances = Counter({0: 1.0})
    for value in values:
        chances = Counter(
            {k: chances[k] * (1 - value / 6) + chances[k - 1] * value / 6 for k in range(len(chances) + 1)}
        )
    return chances.items()


@cache
def revised_wins(attack, defence):
    """Submarines and then other ships, which are destroyers or carriers; each side loses its submarines first."""
    if not sum(attack[:2]) or not sum(defence[:2]):
        return float(sum(attack[:2]) > 0)

    def after(side, hits):
        return max(0, side[0] - hits), max(0, min(side[1], side[0] + side[1] - hits)), side[2]

    def replying(side, hits):
        return side[1] if side[1] and side[2] == "dd" else after(side, hits)[1]

    wins = again = 0
    for (on_defence, p), (on_attack, q) in product(spread(*[2] * attack[0]), spread(*[2] * defence[0])):
        guns = [3 if attack[2] == "dd" else 1] * replying(attack, on_attack), [3] * replying(defence, on_defence)
        for (dealt_by_ships, r), (taken, s) in product(spread(*guns[0]), spread(*guns[1])):
            left = after(attack, on_attack + taken), after(defence, on_defence + dealt_by_ships)
            if left == (attack, defence):
                again += p * q * r * s
            else:
                wins += p * q * r * s * revised_wins(*left)
    return wins / (1 - again)


@pytest.mark.parametrize(("one", "two"), list(product(["dd", "cv"], repeat=2)))
def test_revised_submarines_all_fire_before_any_is_removed(one, two, either_kernel):
    for attack, defence in product([(3, 1, one), (1, 2, one), (2, 0, one)], [(4, 0, two), (2, 2, two)]):
        sides = (f"{subs} sub, {ships} {name}" for subs, ships, name in (attack, defence))
        solved = odds(*sides, edition="revised", luck="dice")["outcomes"]["attacker_wins"]
        assert solved == pytest.approx(revised_wins(attack, defence), abs=1e-9)


def test_without_luck_too_and_only_in_revised():
    # 6 DP sink one of two defending submarines. The carrier is spared, so it adds its own value.
    assert dealt(battle("3 sub, 1 dd", "2 sub, 1 cv", edition="revised"), "defender")[0] == 2 + 2 + 3
    assert dealt(battle("3 sub, 1 dd", "2 sub, 1 cv", edition="1942"), "defender")[0] == 1 + 2


class TestNoHitIsWasted:
    """The defender has a destroyer and the attacker none, so submarines, aircraft and ships fire in one stage.

    The defender's submarines strike first, and miss.
    """

    ROOM = {"submarine": 1, "destroyer": 1, "battleship": 2, "fighter": 1}  # noqa: RUF012
    REACH = (("submarine", "destroyer", "battleship"), ("destroyer", "battleship", "fighter"), tuple(ROOM))

    def most_assigned(self, fleet, hits):
        """Every way to put each hit on a type that it can reach, or nowhere."""
        rooms = {tuple(self.ROOM[name] * fleet[name] for name in self.ROOM)}
        for reach, count in zip(self.REACH, hits, strict=True):
            for _ in range(count):
                rooms |= {
                    (*room[:i], room[i] - 1, *room[i + 1 :])
                    for room in rooms
                    for i, name in enumerate(self.ROOM)
                    if name in reach and room[i]
                }
        return max(map(sum, rooms)) - min(map(sum, rooms))

    def cases(self, luck):
        rng = Random(luck)
        for _ in range(150):
            fleet = {name: rng.randint(name in ("submarine", "destroyer"), 2) for name in self.ROOM}
            hits = rng.randint(1, 4), rng.randint(1, 6), rng.randint(0, 1)
            size = (1, 1, 1) if luck == "dice" else (3, 2, 2)  # the units that deal one hit
            units = dict(zip(("submarine", "fighter", "cruiser"), map(int.__mul__, hits, size), strict=True))
            defender = {"units": fleet, "order_of_loss": rng.sample(list(fleet), rng.randint(0, 4))}
            dice = {"dice": [6] * fleet["submarine"] + [1] * sum(hits) + MISSES} if luck == "dice" else {}
            yield fleet, hits, {"attacker": once(units), "defender": defender, "edition": "1942", "luck": luck, **dice}

    @pytest.mark.parametrize("luck", ["none", "dice"])
    @pytest.mark.parametrize("by_hand", [False, True])
    def test_against_every_assignment(self, luck, by_hand):
        rng = Random(1)
        for fleet, hits, spec in self.cases(luck):
            session = asked(spec)
            by_chance = lambda d: rng.choice(d.legal) if by_hand and d.topic == "casualty" else d.default  # noqa: E731
            defence = session.finish(by_chance).result.sides[1]
            assert sum(defence.start) - sum(defence.health) == 6 * self.most_assigned(fleet, hits), spec
            assert by_hand or battle(**spec)["defender"]["lost"] == defence.lost

    def test_the_order_gives_way_only_when_it_must(self):
        def lost(fighters):
            defender = {"units": "2 sub, 2 dd", "order_of_loss": ["dd"]}
            dice = [6, 6] + [1] * (1 + fighters) + MISSES
            return battle(once(f"1 sub, {fighters} ftr"), defender, edition="1942", luck="dice", dice=dice)["defender"][
                "lost"
            ]

        assert (lost(1), lost(2)) == ({"destroyer": 2}, {"destroyer": 2, "submarine": 1})

    def test_a_part_of_a_ship_is_kept_for_the_aircraft(self):
        # 4 + 9 DP. The aircraft need 9 of the destroyers' 12, so the submarines may put only 3 there.
        defender = {"units": "1 sub, 2 dd", "order_of_loss": ["dd"]}
        first = battle("2 sub, 3 ftr", defender, edition="1942")["rounds"][0]["defender"]
        assert (first["lost"], first["carryover"]) == ({"destroyer": 2}, {"submarine": 1})


@pytest.mark.parametrize("edition", ["revised", "anniversary"])
@pytest.mark.parametrize(
    ("aircraft", "order", "die", "lost"),
    [
        ("3 ftr, 3 bmr", [], None, {"fighter": 1}),
        ("3 ftr, 3 bmr", ["bmr"], None, {"bomber": 1}),
        ("6 ftr, 6 bmr", [], None, {"fighter": 1, "bomber": 1}),
        ("5 ftr, 5 bmr", [], 4, {"fighter": 1, "bomber": 1}),
        ("5 ftr, 5 bmr", [], 5, {"fighter": 1}),
        ("6 ftr, 1 bmr", [], 1, {"fighter": 1, "bomber": 1}),
        ("1 ftr, 7 bmr", [], 2, {"fighter": 1, "bomber": 1}),
        ("1 ftr, 7 bmr", [], 3, {"bomber": 1}),
    ],
)
def test_low_luck_aa_is_one_pool(edition, aircraft, order, die, lost):
    spec = {
        "attacker": {"units": aircraft, "order_of_loss": order},
        "defender": "aa",
        "edition": edition,
        "luck": "low",
    }
    dice = [die] if die else []
    aa = battle(**spec, dice=dice)["aa"]
    assert (aa["lost"], aa["rolls"]) == (lost, dice)
    assert asked(spec | {"dice": dice}).is_over  # the order of loss decides, even in guided play


@pytest.mark.parametrize("edition", ["1942", "global"])
def test_guns_are_lost_first_unless_others_are_named(edition):
    def lost(*order):
        defender = {"units": "2 inf, 1 aa, 1 bmr", "order_of_loss": list(order)}
        return battle(once("6 inf"), defender, edition=edition)["defender"]["lost"]

    assert (lost(), lost("inf")) == ({"aa_gun": 1}, {"infantry": 1})


def test_odds_and_plans_print_their_orders_of_loss(luckless):
    sides, edition = ("9 inf, 1 arm, 1 ftr", "2 inf, 1 aa, 1 ftr, 1 bmr"), ("--edition", "1942")
    defence = "order of loss: AA gun, infantry, bomber, fighter"
    shown = luckless("odds", *sides, *edition, "--keep-land", "--then", "1 ftr, 2 art").text
    assert all(line in shown for line in (defence, "loss: infantry, fighter, tank", "loss: artillery, fighter"))
    for plan in (["attack"], ["split", "--against", "1 inf"], ["strafe"]):
        assert defence in luckless("plan", *plan, "--from", sides[0], "--against", sides[1], *edition).text
    assert odds(*sides, edition="1942")["orders_of_loss"]["defender"] == ["aa_gun", "infantry", "bomber", "fighter"]


class TestSparingCarriers:
    FLEET = "1 cv, 1 dd, 1 ftr, 1 bb"

    @pytest.mark.parametrize(
        ("hits", "lost", "hit_once"),
        [
            (1, {}, {"battleship": 1}),
            (2, {"destroyer": 1}, {"battleship": 1}),
            (4, {"destroyer": 1, "fighter": 1}, {"battleship": 1, "carrier": 1}),
            (5, {"destroyer": 1, "fighter": 1, "carrier": 1}, {"battleship": 1}),
        ],
    )
    def test_its_first_hit_waits_until_it_is_next(self, hits, lost, hit_once):
        defender = {"units": self.FLEET, "spare_carriers": True}
        side = battle(once(f"{hits} bmr"), defender, edition="global", luck="dice", dice=[1] * hits + MISSES)[
            "defender"
        ]
        assert (side["lost"], side["first_hits"]) == (lost, hit_once)

    def test_by_hand(self):
        spec = {
            "attacker": "3 bmr",
            "defender": self.FLEET,
            "edition": "global",
            "luck": "dice",
            "dice": [1] * 3 + MISSES,
        }
        session = asked(spec)
        assert session.waiting.legal[1:] == ["battleship (first hit)", "carrier (first hit)"]
        session.answer("battleship (first hit)")
        assert session.waiting.legal[1:] == ["carrier (first hit)", "destroyer", "fighter", "battleship"]

    def test_no_dp_are_sheltered_on_it(self):
        session = asked({"attacker": "1 bb", "defender": "1 cv, 1 ca", "edition": "global"})
        session.answer("carrier (first hit)")
        session.answer("fight on")
        assert (session.waiting.about.dp, session.waiting.legal[1:]) == (2, ["cruiser", "carrier"])  # 2 went on unasked

    def test_it_holds_for_later_waves(self):
        defender = {"units": "1 cv, 2 dd", "spare_carriers": True}
        waves = odds(once("2 ftr"), defender, edition="global", luck="low", then=[once("2 ftr")])["waves"]
        assert [wave["defender_ipc_lost"] for wave in waves] == pytest.approx([8, 16])


class TestSeveralCounters:
    def test_each_attacks_what_the_last_left(self, luckless):
        words = "odds", "1 inf", "none", "--luck", "dice", "--counter", "1 inf", "--counter", "1 inf", "--json"
        result = luckless(*words).result
        # One infantry against one: the attacker wins 2 times in 8, and both die 1 time in 8, which leaves it empty.
        assert [counter["held"] for counter in result["counters"]] == pytest.approx([6 / 8, 5 / 8 * 6 / 8])
        assert result["counter"] == result["counters"][-1]
        assert result["counter"]["attacker_ipc_lost"] == pytest.approx(3 * (3 / 8 + 5 / 8 * 3 / 8))
        assert result == odds("1 inf", "none", luck="dice", counter=["1 inf", "1 inf"])

    def test_a_strafe_fears_each_of_them(self, luckless):
        def conceded(*counters):
            flags = [word for counter in counters for word in ("--counter", counter)]
            plan = luckless("plan", "strafe", "--from", "4 arm", "--against", "3 inf", *flags, "--json").result
            return plan["trade"]

        assert conceded("40 inf", "1 inf") == conceded("1 inf", "40 inf") == conceded("40 inf") < conceded("1 inf")
