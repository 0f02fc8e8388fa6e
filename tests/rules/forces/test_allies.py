"""Several powers on one side."""

import json
from collections import Counter
from random import Random

import pytest
from support import battle, odds, words_of
from support.random_battles import random_battle, random_chain, random_invasion, with_a_past, with_owners
from support.slow_walk import walk

from luckless import resolve
from luckless.files.armies.shorthand import read_army
from luckless.files.stores.saved_fight import save_fight
from luckless.pipeline.building import scenario_from
from luckless.play.dice import Tape
from luckless.play.fight import fight_session
from luckless.play.previews import preview_answers
from luckless.report.json.fight import battle_data
from luckless.report.pages.arithmetic import narrated
from luckless.report.pages.choices import question
from luckless.rules.editions.edition import BUILT_IN, built_in
from luckless.rules.forces.owners import spelt

ROLES = ("attacker", "defender")
every_game = pytest.mark.parametrize(
    ("edition", "luck"), [(e, luck) for e in BUILT_IN for luck in ("none", "low", "dice")]
)


def allied(rng, spec):
    return spec | {key: with_owners(rng, spec[key]) for key in (*ROLES, "fleet", "enemy_fleet") if key in spec}


def flat(data, path=""):
    if isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield from () if key in ("by_owner", "army", "armies", "likeliest") else flat(value, f"{path}.{key}")
    else:
        yield path, data


def assert_adds_up(side):
    owners = side["by_owner"].values()
    assert sum(own["ipc_lost"] for own in owners) == pytest.approx(side["ipc_lost"])
    for key in {"survivors", "rebuilding", "lost", "first_hits"} & side.keys():
        assert dict(sum((Counter(own[key]) for own in owners), Counter())) == pytest.approx(side[key])
    assert sum(len(own.get("repairs", ())) for own in owners) == len(side.get("repairs", ()))


@every_game
def test_with_owners_merged_a_battle_is_the_ownerless_one(edition, luck):
    rng = Random(f"{edition} {luck}")
    for seed in range(120):
        spec = (
            random_invasion(rng, edition, luck)
            if seed % 4 == 0
            else with_a_past(rng, random_battle(rng, edition, luck))
        )
        if built_in(edition).switches.aa_fires_at_flights and seed % 3 == 0:
            spec["attacker"]["fly_over"] = 2
        spec["seed"] = seed
        result = resolve(allied(rng, spec))
        assert dict(flat(result)) == dict(flat(resolve(spec))), spec
        for side in (each[role] for each in (result, result.get("sea")) for role in ROLES if each):
            assert "by_owner" not in side or assert_adds_up(side) is None


@every_game
def test_so_are_its_odds_and_waves(edition, luck):
    rng = Random(f"{edition} {luck}")
    for _ in range(15):
        spec = random_chain(rng, edition, luck)
        result = resolve(allied(rng, spec))
        assert dict(flat(result)) == pytest.approx(dict(flat(resolve(spec)))), spec
        for role in ROLES:
            assert_adds_up(result[role])


@pytest.mark.parametrize("edition", BUILT_IN)
def test_each_owners_odds_equal_the_slow_walk(edition):
    rng = Random(edition)
    for _ in range(25):
        spec = allied(rng, random_battle(rng, edition, "low", most=3))
        power, own = rng.choice(list(spec["defender"]["owners"].items()))
        spec["defender"]["order_of_loss"] = [f"{power} {name}" for name in list(own["units"])[-1:]]
        solved, endings = resolve(spec | {"kind": "odds"}), walk(scenario_from(spec).subject)
        for role, name in enumerate(ROLES):
            for power, own in solved[name]["by_owner"].items():
                mean = sum(chance * result.sides[role].of(power).ipc_lost for result, chance in endings)
                assert own["ipc_lost"] == pytest.approx(mean, abs=1e-9), spec


@every_game
def test_a_fight_by_hand_is_saved_with_its_owners(edition, luck, luckless, folder):
    rng = Random(f"{edition} {luck}")
    for seed in range(14):
        spec = allied(
            rng,
            random_invasion(rng, edition, luck) if seed % 2 else with_a_past(rng, random_battle(rng, edition, luck)),
        )
        next(iter(spec["defender"]["owners"].values()))["cash"] = rng.randint(0, 4)
        scenario, tape = scenario_from(spec), Tape(seed)
        session = fight_session(scenario.subject, tape)
        done = session.finish(
            lambda asked, s=session: rng.choice(
                [o.key for o in question(s.state, asked, preview_answers(s, asked)).offers]
            )
        )
        assert narrated(scenario.subject.first, session.events) or not session.events
        save_fight(folder / "fight.yaml", scenario, done.answers, tape.as_keys(), tape.seed_used)
        assert luckless("run", "fight.yaml", "--json").result.items() >= battle_data(done).items(), spec
        assert max(map(len, luckless("run", "fight.yaml", "--explain").out.splitlines())) <= 80


@pytest.mark.parametrize(
    "text",
    [
        "ussr: 4 inf, 1 arm; uk: 2 ftr",
        "USSR: 4 inf, 1 arm, UK: 2 ftr",
        "Russia: inf 4, arm 1\nGreat Britain: ftr 2",
        "4 ussr inf, 1 Soviet tank, 2 British ftr",
        "Russia 4 inf 1 arm Britain 2 ftr",
        "4 inf (USSR), 1 arm (USSR), 2 ftr (UK)",
        "4 inf ussr, 1 arm ussr, 2 ftr uk",
        "ussr: 4 inf, 2 uk ftr, 1 arm",
        "inf (USSR): 4, arm ussr 1, ftr (UK) (2)",
        "USSR:\n4 inf\n1 arm\nUK:\n2 ftr",
        "4 infantry owned by the Russians, 1 armour owned by the Russians and 2 fighters owned by the British",
        "Russians defend with 1 armour and 4 infantry; British defend with 2 fighters",
        "Defender (Soviet Union): 4 inf, 1 arm; United Kingdom: 2 ftr",
    ],
)
def test_owners_as_players_and_logs_write_them(text):
    classic = built_in("classic")
    assert spelt(classic, read_army(classic, text), short=True) == "ussr: 4 inf, 1 tank; uk: 2 ftr"


@pytest.mark.parametrize(
    "text",
    [
        "4 inf; uk: 2 ftr",
        "finland: 2 inf; new zealand: 1 inf",
        "uk: 1 trn (2 inf owned by usa); usa: 1 trn",
        "uk_pacific: 1 inf",
        "ussr: none",
    ],
)
def test_an_army_with_owners_reads_back(text):
    assert spelt(built_in("classic"), read_army(built_in("classic"), text), short=True) == text


def test_each_power_pays_its_own_bills_from_its_own_cash():
    def defence(cash):  # 16 DP: two infantry, and 4 on the fighter, whose bill is 8
        return battle(
            "7 inf, 3 arm", {"owners": {"ussr": {"units": "2 inf", "cash": 50}, "uk": {"units": "1 ftr", "cash": cash}}}
        )

    paid, unpaid = (defence(cash)["defender"]["by_owner"] for cash in (8, 7))
    assert (paid["ussr"]["ipc_lost"], paid["uk"]["rebuilding"], paid["uk"]["ipc_lost"]) == (6, {"fighter": 1}, 8)
    assert unpaid["uk"]["lost"] == {"fighter": 1}


def test_cargo_has_its_own_owner_and_stays_on_its_transport():
    def lost(submarines):
        result = battle({"units": f"{submarines} sub", "break_off_after": 1}, "uk: 1 trn (2 us inf); usa: 1 trn")
        return {power: own["lost"] for power, own in result["defender"]["by_owner"].items()}

    assert lost(3) == {"uk": {}, "usa": {"transport": 1}}  # the empty one goes first
    assert lost(6) == {"uk": {"transport": 1}, "usa": {"transport": 1, "infantry": 2}}


@pytest.mark.parametrize(
    ("order", "loser"), [("", "ussr"), ("uk inf", "uk"), ("British infantry, arm", "uk"), ("romania inf", "romania")]
)
def test_the_first_power_loses_first_unless_another_is_named(order, loser):
    defender = {"units": "ussr: 1 inf; uk: 1 inf; romania: 1 inf", "order_of_loss": order}
    owners = battle({"units": "2 arm", "break_off_after": 1}, defender)["defender"]["by_owner"]
    assert [power for power, own in owners.items() if own["lost"]] == [loser]


def test_guided_play_offers_the_choice():
    session = fight_session(scenario_from({"attacker": "2 arm", "defender": "ussr: 1 inf, 1 arm; uk: 1 inf"}).subject)
    assert session.waiting.legal[1:] == ["ussr infantry", "uk infantry", "tank"]


@pytest.mark.parametrize(
    "attacker", ["British attack with 1 carrier; Americans loiter and taunt with 2 fighters", "uk: 1 cv (2 us ftr)"]
)
def test_an_attackers_allies_only_look_on(luckless, attacker):
    ran = luckless("battle", attacker, "1 trn", "--json")
    assert ran.result["rounds"] == battle("1 cv", "1 trn")["rounds"] and "2 fighters" in ran.err


def test_only_an_allys_aircraft_look_on_however_the_owner_is_given():
    def attack(side):
        result = battle(side, "1 trn")
        return result["rounds"][0]["attacker"]["dealt"], "notices" in result

    assert attack({"owners": {"uk": "1 cv (2 us ftr)"}}) == (1, True)
    assert attack({"owners": {"uk": "1 cv (2 uk ftr)"}}) == attack("1 cv (2 uk ftr)") == (7, False)


def test_an_owner_in_the_order_of_an_ownerless_army_still_names_the_type():
    result = battle({"units": "2 arm", "break_off_after": 1}, {"units": "2 inf, 1 ftr", "order_of_loss": "uk ftr"})
    assert result["defender"]["lost"] == {"fighter": 1}


def test_but_they_defend():
    assert battle("1 sub", "uk: 1 cv (2 us ftr)")["rounds"][0]["defender"]["dealt"] == 3 + 8


def test_the_report_tells_each_power_what_to_do(luckless):
    text = luckless("battle", "7 inf, 3 arm", "2 ussr inf, 1 uk ftr").text
    assert "USSR Remove 2 infantry. Left: nothing. Lost in all: 6 IPC. UK Remove 1 fighter. Pay 8 IPC" in text


def test_each_owners_cash_is_spent_once_over_waves():
    defender = {"owners": {"ussr": {"units": "none", "cash": 99}, "uk": {"units": "1 bb", "cash": 12}}}
    once = {"units": "1 ftr", "break_off_after": 1}
    assert [wave["defender_ipc_lost"] for wave in odds(once, defender, luck="none", then=[once])["waves"]] == [
        12,
        12 + 24,
    ]


@every_game
def test_every_report_and_the_ledger_take_any_such_fight(edition, luck, luckless, folder):
    rng = Random(f"{edition} {luck}")
    luckless("game", "new", "war.yaml", "ussr=999", "uk=999", "romania=999", "japan=999", "--edition", edition)
    cash = 4 * 999
    for seed in range(10):
        spec = random_invasion(rng, edition, luck, most=2) if seed % 3 else random_battle(rng, edition, luck, most=2)
        spec["attacker"] |= {"fly_over": 1} if built_in(edition).switches.aa_fires_at_flights and seed % 2 else {}
        (folder / "a.json").write_text(json.dumps((allied(rng, spec) if seed > 2 else spec) | {"seed": seed}))
        for words in (["battle", "--markdown"], ["battle", "--csv"], ["odds", "--counter", "1 ftr"], ["odds", "--csv"]):
            assert luckless(words[0], "a.json", *words[1:]).status == 0
        assert luckless("run", "a.json", "a.json").status == 0
        if luck == "none":
            plan = luckless("plan", "losses", "a.json", "--json").result
            assert luckless(*words_of(plan["command"])[1:], "--json").result == plan["result"], plan["command"]
        result = luckless("battle", "a.json", "--game", "war.yaml", "--powers", "japan,ussr", "--json").result
        cash -= sum(
            bill["cost"]
            for each in (result, result.get("sea"))
            if each
            for role in ROLES
            for bill in each[role]["repairs"]
        )
    assert (
        sum(power["ipc"] for power in luckless("game", "show", "war.yaml", "--json").result["powers"].values()) == cash
    )


def test_a_split_sends_no_allys_unit_twice(luckless):
    plan = luckless(
        "plan", "split", "--from", "ussr: 2 arm; uk: 2 arm", "--against", "1 inf", "--against", "1 inf", "--json"
    ).result
    assert [list(each["result"]["attacker"]["by_owner"]) for each in plan["battles"]] == [["ussr"], ["uk"]]
