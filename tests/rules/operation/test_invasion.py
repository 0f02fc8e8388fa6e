"""Linked battles: invasions, reinforcements, waves' own orders, and flights over AA."""

from collections import Counter
from itertools import product
from random import Random

import pytest
from support import battle, dealt, odds
from support.random_battles import WITH_AA, random_battle, random_invasion
from support.slow_walk import walk

from luckless import BadInput, resolve
from luckless.pipeline.building import scenario_from
from luckless.play.fight import fight_session
from luckless.report.json.fight import battle_data
from luckless.rules.editions.edition import BUILT_IN, built_in

ROLES = ("attacker", "defender")
MISSES = [6] * 100


def once(units, **orders):
    return {"units": units, "break_off_after": 1, **orders}


def bars_the_way(edition, sea):
    """With a pencil: the survivors, less the submarines that left. An ineffective ship is no survivor."""
    units = built_in(edition).units
    ships = {name for name in sea["defender"]["survivors"] if units[name].kind == "sea"}
    if sea["outcome"] in ("attacker_wins", "both_destroyed", "defender_conceded", "defender_withdrew"):
        return False
    return bool(ships if edition in ("classic", "revised") else ships - {"submarine", "transport"})


def by_hand(spec, dice):
    game = {key: spec[key] for key in ("edition", "luck", "house_rules")}
    units, fleet, sea = built_in(spec["edition"]).units, spec["fleet"], None
    joining = {name: n for name, n in fleet["units"].items() if units[name].bombards or units[name].kind == "air"}
    cargo, transports, cash = (
        fleet["cargo"],
        fleet["units"]["transport"],
        {role: spec[role].get("cash") for role in ROLES},
    )
    if spec.get("enemy_fleet", {}).get("units"):
        sea = battle(
            fleet | {"cash": cash["attacker"]}, spec["enemy_fleet"] | {"cash": cash["defender"]}, **game, dice=dice
        )
        dice = dice[sum(len(played[role].get("rolls", ())) for played in sea["rounds"] for role in ROLES) :]
        lands = sea["outcome"] != "attacker_broke_off" and not bars_the_way(spec["edition"], sea)
        cargo, joining = {name: n for name, n in sea["attacker"]["survivors"].items() if name in cargo and lands}, {}
        cash = {role: ipc and ipc - sum(bill["cost"] for bill in sea[role]["repairs"]) for role, ipc in cash.items()}
    landing = (
        Counter(spec["attacker"]["units"]) + Counter(joining) + Counter({"transport": transports} if cargo else {})
    )
    attacker = spec["attacker"] | {
        "units": dict(landing),
        "cargo": cargo,
        "amphibious": bool(cargo),
        "cash": cash["attacker"],
    }
    return sea, landing and battle(attacker, spec["defender"] | {"cash": cash["defender"]}, **game, dice=dice)


@pytest.mark.parametrize(("edition", "luck"), list(product(BUILT_IN, ["none", "low", "dice"])))
def test_an_invasion_equals_its_two_battles_fought_by_hand(edition, luck):
    rng, landed = Random(f"{edition} {luck}"), Counter()
    for _ in range(120):
        spec, dice = random_invasion(rng, edition, luck), [] if luck == "none" else rng.choices(range(1, 7), k=600)
        for role in ROLES:
            spec[role] |= {"cash": rng.randint(0, 12)} if rng.random() < 0.4 else {}
        result, (sea, land) = resolve(spec | {"dice": dice}), by_hand(spec, dice)
        assert result.pop("sea") == sea, spec
        lost = [sum(each[role]["ipc_lost"] for each in (sea, land) if each) for role in ROLES]
        assert list(result.pop("total").values()) == lost
        assert result == land if land else (result["outcome"], result["rounds"]) == ("defender_wins", []), spec
        landed[bool(sea), result["captured"]] += 1
    assert len(landed) > 2


@pytest.mark.parametrize(("edition", "luck"), list(product(BUILT_IN, ["low", "dice"])))
def test_its_exact_odds_equal_the_slow_walk(edition, luck):
    rng = Random(f"{edition} {luck}")
    for _ in range(12):
        spec = random_invasion(rng, edition, luck, most=1 if luck == "dice" else 2)
        if edition in ("classic", "revised") and rng.random() < 0.4:
            spec["attacker"]["fly_over"] = 1
        solved, endings = resolve(spec | {"kind": "odds"}), walk(scenario_from(spec).subject)

        def mean(of, endings=endings):
            return pytest.approx(sum(chance * of(result) for result, chance in endings), abs=1e-9)

        assert solved["captured"] == mean(lambda result: result.captured), spec
        assert solved["landed"] == mean(lambda result: result.setup.amphibious)
        assert solved["outcomes"]["defender_wins"] == mean(lambda result: result.outcome == "defender_wins")
        assert solved["attacker"]["ipc_lost"] == mean(lambda result: result.sides[0].ipc_lost)
        assert solved["total"]["attacker_ipc_lost"] == mean(lambda result: result.ipc_lost(0))
        assert solved["total"]["defender_ipc_lost"] == mean(lambda result: result.ipc_lost(1))


def test_a_sealion_with_its_liberation_is_one_question():
    # Low Luck. The fighters' 6 always sink the submarine, which sinks the transport 1 time in 3.
    # One tank lands on an empty shore, and holds against one infantry unless it is hit first: 1 in 6 beside 2 in 6.
    keys = {"fleet": "1 trn (1 arm), 2 ftr", "enemy_fleet": "1 sub", "luck": "low", "counter": "1 inf"}
    result = odds("none", "none", **keys)
    assert (result["sea"]["outcomes"]["attacker_wins"], result["captured"]) == pytest.approx((1, 2 / 3))
    assert result["counter"]["held"] == pytest.approx(2 / 3 * 6 / 8)
    assert result["counter"]["attacker_ipc_lost"] == pytest.approx(13 / 3 + 2 / 3 * 5 * 3 / 8)
    assert odds("none", "none", **keys, then="1 inf")["waves"][1]["held"] == pytest.approx(1)
    assert odds("none", "none", **keys, sample=3000, seed=1)["captured"] == pytest.approx(2 / 3, abs=0.04)


def test_an_order_that_is_only_for_the_sea_reaches_the_fleet(luckless):
    words = (
        "battle",
        "1 ftr",
        "1 inf",
        "--fleet",
        "1 dd, 2 trn (2 inf, 1 aa)",
        "--enemy-fleet",
        "2 ca",
        "--edition",
        "1942",
    )
    assert "--save-transports the fleet would break off" in luckless(*words).text
    assert "Nothing lands: the fleet broke off" in luckless(*words, "--save-transports").text
    assert "lands 2 infantry. It keeps 1 AA gun aboard" in luckless(*words[:5], *words[-2:]).text


def test_what_bars_the_way():
    def lands(edition):  # the two fleets cannot hit each other, or the attacker has only transports that are missed
        return battle("none", "none", fleet="1 trn (1 inf)", enemy_fleet="1 trn", edition=edition)["captured"]

    assert [lands(edition) for edition in ("classic", "revised", "anniversary")] == [False, False, True]


def test_undo_reaches_back_from_the_shore_to_the_sea():
    spec = {
        "fleet": "2 trn (2 inf, 1 arm), 1 bb, 1 ftr",
        "enemy_fleet": "1 sub",
        "attacker": "1 ftr",
        "defender": "2 inf",
    }
    session = fight_session(scenario_from(spec).subject)
    first = battle_data(session.finish(lambda decision: decision.default))
    assert not session.state.setup.at_sea and first.items() <= resolve(spec).items()
    while session.undo():
        pass
    assert session.state.setup.at_sea and battle_data(session.finish()) == first


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"fleet": "1 bb"}, "^fleet: .*no troops"),
        ({"fleet": "1 trn (1 inf), 1 arm"}, "^fleet: tanks cannot attack at sea"),
        ({"enemy_fleet": "1 bmr"}, "^enemy_fleet: bombers cannot defend at sea"),
        ({"attacker": "1 inf, 1 bb"}, "^attacker: .*with the fleet"),
        ({"defender": "1 sub"}, "^defender: submarines cannot defend"),
        ({"fleet": None, "enemy_fleet": "1 sub"}, "^enemy_fleet: .*Add one"),
    ],
)
def test_refusals(keys, words):
    with pytest.raises(BadInput, match=words):
        resolve({"fleet": "1 trn (1 inf)", "attacker": "1 inf", "defender": "1 inf"} | keys)


@pytest.mark.parametrize("edition", WITH_AA)
@pytest.mark.parametrize("least", ["cost", "loss"])
def test_the_planner_adds_the_best_force_to_a_landing(luckless, edition, least):
    rng, prices = (
        Random(edition),
        {name: built_in(edition).units[name].cost for name in ("infantry", "tank", "fighter")},
    )
    for _ in range(6):
        fleets = {
            "fleet": f"2 trn ({rng.choice(['4 inf', '2 arm', '1 inf'])}), 2 bb",
            "enemy_fleet": rng.choice(["none", "1 sub", "9 bb"]),
        }
        defender, orders = f"{rng.randint(1, 4)} inf, {rng.randint(0, 1)} aa", {"keep_land": rng.random() < 0.3}
        ranks = []
        for counts in product(range(5), range(3), range(3)):
            result = battle(
                {"units": dict(zip(prices, counts, strict=True)), **orders}, defender, edition=edition, **fleets
            )
            rank = sum(map(int.__mul__, counts, prices.values())), result["attacker"]["ipc_lost"]
            ranks += [rank[:: 1 if least == "cost" else -1]] * result["captured"]
        flags = (
            "--fleet",
            fleets["fleet"],
            "--enemy-fleet",
            fleets["enemy_fleet"],
            "--edition",
            edition,
            "--least",
            least,
        )
        flags += ("--keep-land",) * orders["keep_land"]
        (plan,) = luckless(
            "plan", "attack", "--from", "4 inf, 2 arm, 2 ftr, 1 bb", "--against", defender, *flags, "--json"
        ).results
        found = (
            plan["found"] and (plan["cost"], plan["result"]["attacker"]["ipc_lost"])[:: 1 if least == "cost" else -1]
        )
        assert found == min(ranks, default=False)


def test_a_defence_is_planned_against_what_gets_ashore(luckless):
    def cost(*enemy):
        return luckless(
            "plan", "defence", "--against", "none", "--fleet", "2 trn (4 inf), 1 bb", *enemy, "--json"
        ).result["cost"]

    assert cost() > cost("--enemy-fleet", "1 sub") > cost("--enemy-fleet", "5 sub") == 0


class TestWaves:
    def test_reinforcements_join_whoever_holds_the_place(self, luckless):
        def held(*words):
            result = luckless("odds", *words, "--luck", "dice", "--json").result
            return pytest.approx(result["counter"]["held"] if "counter" in result else result["waves"][-1]["held"])

        plain = odds("3 arm", "1 inf, 2 ftr", luck="dice")["captured"]
        assert 1 - plain == held("1 inf", "none", "--reinforce", "2 ftr", "--counter", "3 arm")
        assert 1 - plain == held("1 inf", "none", "--counter", "3 arm", "--reinforce", "uk: 2 ftr")
        assert plain == held("1 bmr", "none", "--reinforce", "1 inf, 2 ftr", "--then", "3 arm")
        assert 1 - plain == held("1 bmr", "none", "--then", "1 inf", "--reinforce", "2 ftr", "--counter", "3 arm")

    def test_they_join_allies_that_have_had_losses(self):
        def solved(defender, joining):
            wave = odds(once("3 arm"), defender, luck="dice", then=["4 arm"], reinforce=joining)["waves"][1]
            return wave.pop("attacker_survivors") | wave.pop("defender_survivors") | wave

        assert solved("ussr: 1 inf; uk: 2 inf", "ussr: 2 inf") == pytest.approx(solved("3 inf", "2 inf"))

    def test_they_need_a_battle_and_must_be_able_to_defend_there(self, luckless):
        assert luckless("odds", "1 inf", "1 inf", "--reinforce", "1 inf").refused("--reinforce", "no battle follows")
        assert luckless("odds", "1 inf", "1 inf", "--reinforce", "1 bb", "--then", "1 inf").refused(
            "--reinforce '1 bb'"
        )

    def test_a_wave_takes_its_own_orders_and_the_report_says_how(self, luckless):
        words = "odds", "1 inf", "3 inf", "--keep-land", "--then"
        assert (
            "no standing orders order of loss: infantry, fighter Flags"
            in luckless(*words, "1 inf, 3 ftr", "--details").text
        )
        assert '--then "1 inf, 3 ftr --keep-land"' in luckless(*words, "1 inf, 3 ftr").out
        wave = {
            "units": "1 inf, 3 ftr",
            "keep_land": True,
            "break_off_after": 3,
            "repair": False,
            "order_of_loss": "ftr, inf",
        }
        typed = luckless(*words, "1 inf, 3 ftr --keep-land --retreat-after=3 --no-repair --order ftr, inf", "--json")
        assert typed.result == odds({"units": "1 inf", "keep_land": True}, "3 inf", then=[wave])
        assert luckless(*words, "1 inf --keep-lnd").refused("did you mean --keep-land")


class TestFlights:
    @pytest.mark.parametrize("edition", ["classic", "revised"])
    def test_dp_from_the_way_are_starting_damage(self, edition):
        rng = Random(edition)
        for _ in range(150):
            spec, guns, fighters = random_battle(rng, edition), rng.randint(1, 3), rng.randint(1, 7)
            units = {name: n for name, n in spec["attacker"]["units"].items() if name != "bomber"} | {
                "fighter": fighters
            }
            health = 6 * fighters
            for _ in range(guns):
                health -= -(-health // 6)
            left = -(-health // 6)
            flown = resolve(spec | {"attacker": spec["attacker"] | {"units": units, "fly_over": guns}})
            damaged = {"units": units | {"fighter": left}, "damage": {"fighter": -health % 6}}
            arrived = resolve(spec | {"attacker": spec["attacker"] | damaged})
            if flown["outcome"] != "flew_over":
                assert [flown[key] for key in ("outcome", "rounds", "defender")] == [
                    arrived[key] for key in ("outcome", "rounds", "defender")
                ], spec
            shot_down = (fighters - left) * built_in(edition).units["fighter"].cost
            assert flown["attacker"]["ipc_lost"] == arrived["attacker"]["ipc_lost"] + shot_down

    def test_one_gun_after_another(self):
        result = battle(once("1 inf, 3 ftr", fly_over=2), "9 inf, aa", luck="dice", dice=[1, 6, 6, 1, 6, 6, *MISSES])
        assert (result["aa"]["shots"], result["aa"]["lost"], dealt(result)) == (3 + 2 + 1, {"fighter": 2}, [1 + 3])
        assert odds({"units": "2 ftr", "fly_over": 2}, "none", luck="dice")["attacker"]["survivors"] == pytest.approx(
            {"fighter": 2 * 25 / 36}
        )

    def test_a_bomber_that_is_lost_on_the_way_does_not_raid(self):
        assert [resolve({"kind": "raid", "bombers": 6, "fly_over": guns})["ipc_damage"] for guns in (0, 1)] == [18, 15]

    def test_the_way_home_is_no_battle(self, luckless):
        for words in (
            ["battle", "2 ftr", "--fly-over", 1],
            ["battle", "2 ftr", "aa"],
            ["odds", "2 ftr", "--fly-over", 1],
        ):
            text = luckless(*words).text
            assert "wins" not in text and ("Pay 4 IPC" in text or words[0] == "odds")
        assert luckless("battle", "2 ftr", "none", "--fly-over", 1, "--get", "outcome").out == "flew_over\n"

    def test_later_editions_have_no_such_fire(self, luckless):
        for words in (["battle", "2 ftr", "1 inf"], ["raid", 2]):
            assert luckless(*words, "--fly-over", 1, "--edition", "1942").refused("--fly-over", "no gun fires")

    def test_in_a_spreadsheet(self, luckless):
        rows = "kind,attacker,defender,bombers,fly over\nraid,,,6,1\n,2 ftr,,,1\n"
        raid, flight = luckless("run", "-", "--json", stdin=rows).results
        assert (raid["ipc_damage"], flight["outcome"]) == (15, "flew_over")
