"""A ledger that follows the board. Incomes are worked on paper from the Classic board."""

import shutil
from contextlib import suppress
from pathlib import Path, PurePath
from random import Random

import pytest
from support import ROOT
from support.script import ENTER, play

from luckless.errors import BadInput
from luckless.files.stores.ledger import create_ledger, read_ledger
from luckless.game import actions
from luckless.game.board import correct_place
from luckless.game.booking import Booking
from luckless.game.parties import InGame
from luckless.pipeline.building import scenario_from
from luckless.play.fight import fight
from luckless.rules.boards.board import board_of
from luckless.rules.editions.edition import BUILT_IN, built_in

WAR = "--game", "war.yaml"


class Game:
    def __init__(self, luckless, *words):
        self.luckless = luckless
        if not Path("war.yaml").exists():
            self("new", *words)

    def __call__(self, verb, *words):
        return self.luckless("game", verb, "war.yaml", *words, "--json").result

    def attack(self, attacker, place, *words):
        ran = self.luckless("battle", attacker, *words, "--at", place, *WAR)
        assert ran.status == 0, ran.err
        return ran

    def place(self, name, *words):
        return self.luckless("board", name, *WAR, *words, "--json").result

    def of(self, key):
        return [power[key] for power in self("show")["powers"].values()]


@pytest.fixture
def game(luckless):
    return Game(luckless)


def test_a_capture_moves_the_value_and_leaves_the_survivors_without_their_aircraft(game):
    game.attack("8 inf, 3 arm, 2 ftr", "ukraine")
    assert game.of("income") == [27, 29, 30, 25, 36]
    there = game.place("ukraine")
    assert (there["owner"], there["units"], there["last_seen"]) == ("ussr", {"infantry": 5, "tank": 3}, "round 1")
    game("next")
    assert (
        "as last seen in round 1" in (text := game.attack("1 inf", "ukraine").text)
        and "USSR: 5 infantry, 3 tanks" in text
    )


def test_those_who_broke_off_are_not_there_and_the_defenders_that_are_left_are(game):
    game.attack("2 arm", "ukraine", "--break-off-after", 1)  # 6 DP destroy an infantry
    there = game.place("ukraine")
    assert (there["owner"], there["units"]) == ("germany", {"infantry": 2, "tank": 2, "fighter": 1})


def test_a_captured_gun_and_factory_stay(game):
    game.attack("germany: 20 arm", "karelia")
    assert game.place("karelia")["army"].endswith("1 AA gun, 1 factory") and "ussr" not in game.place("karelia")["army"]


def test_an_ally_frees_a_place_for_its_first_owner_and_stands_in_it(game):
    game.attack("germany: 20 arm", "caucasus")
    game.attack("uk: 4 arm", "caucasus", "germany: 1 inf")
    assert (game.of("income"), game.place("caucasus")["army"]) == ([24, 32, 30, 25, 36], "uk: 4 tanks")
    game.attack("germany: 20 arm", "caucasus")  # the USSR loses the income, though the UK defends
    assert game.of("income") == [21, 35, 30, 25, 36]


def test_a_place_is_held_for_an_ally_until_its_capital_is_freed(game):
    game.attack("germany: 20 arm", "kazakh")
    game.attack("japan: 20 arm", "moscow")
    assert (game.of("ipc")[0], game.of("capital_held_by")[0]) == (0, "japan")
    game.attack("uk: 4 arm", "kazakh", "none")
    assert (game.place("kazakh")["owner"], game.of("income")) == ("uk", [14, 32, 32, 33, 36])
    assert "Kazakh S.S.R. goes back to USSR, with its 2 of income" in game.attack("usa: 4 arm", "moscow", "none").err
    assert (game.of("income"), game.of("capital_held_by")[0]) == ([24, 32, 30, 25, 36], None)
    game("undo")
    assert (game.place("kazakh")["owner"], game.place("moscow")["owner"]) == ("uk", "japan")


def test_a_typed_owner_corrects_the_ledger_with_a_warning(game):
    assert "Warning" in game.attack("1 inf", "caucasus", "germany: 9 inf").err
    assert (game.place("caucasus")["owner"], game.of("income")[:2]) == ("germany", [21, 35])


def test_a_power_cannot_attack_its_own_place(game, luckless):
    assert luckless("battle", "1 inf", "--at", "caucasus", *WAR).refused(
        "In Caucasus, the game has ussr", "germany: 2 inf"
    )


def test_a_neutral_has_no_treasury_and_its_value_is_new_income(luckless):
    game = Game(luckless, "--edition", "global")
    game.attack("9 inf, 4 tank", "yugoslavia")
    assert (game.of("income")[0], game.place("yugoslavia")["owner"]) == (30 + 2, "germany")


def test_china_has_no_income_where_the_box_gives_it_none(luckless):
    game = Game(luckless, "--edition", "anniversary")
    before = game.of("income")
    game.attack("japan: 9 tank", "yunnan")
    game.attack("china: 9 inf", "kiangsu", "japan: none")
    assert game.of("income")[5] == 0 and game.of("income")[2] == before[2] + 1 - 2


def test_a_raid_finds_its_victim_and_leaves_the_place_as_it_was(game, luckless):
    assert luckless("raid", 2, "--at", "berlin", *WAR).status == 0
    assert (game.of("ipc")[1], game.place("berlin")["last_seen"]) == (32 - 6, "set-up")


def test_an_invasion_is_remembered_ashore(game):
    game.attack("none", "algeria", "--fleet", "uk: 2 trn (2 arm), 1 bb")
    assert game.place("algeria")["army"] == "uk: 2 tanks"


def test_both_sides_may_stay_in_a_sea_zone_and_the_enemy_defends_it(luckless):
    game = Game(luckless, "--edition", "1942")
    game.attack("ussr: 1 cv, 3 ftr", "sz 1", "germany: 1 sub", "--defender-withdraw-subs-after", 0)
    there = game.place("sz 1")
    assert (there["owner"], there["army"]) == (None, "ussr: 2 fighters, 1 carrier; germany: 1 submarine")
    assert "Defender Germany: 1 submarine (6" in game.attack("1 dd", "sz 1", "--break-off-after", 1).text


class TestCorrecting:
    def test_is_one_entry_that_incomes_follow(self, game):
        there = game.place("karelia", "--owner", "germans", "--units", "4 inf")
        assert (there["owner"], there["units"], game.of("income")[:2]) == ("germany", {"infantry": 4}, [21, 35])
        assert len(game("undo")["entries"]) == 0
        assert (game.place("karelia")["last_seen"], game.of("income")[:2]) == ("set-up", [24, 32])

    def test_either_alone(self, game):
        assert game.place("karelia", "--units", "uk: 1 ftr")["owner"] == "ussr"
        assert game.place("karelia", "--owner", "usa")["units"] == {"fighter": 1}
        assert game.place("moscow", "--owner", "japan")["units"] == {"aa_gun": 1, "factory": 1}
        assert (game.of("capital_held_by")[0], game.of("ipc")[0]) == ("japan", 24)
        assert game.place("moscow", "--owner", "ussr")["owner"] == game.place("karelia")["owner"] == "ussr"

    @pytest.mark.parametrize(
        ("words", "why"),
        [
            (("karelia", "--units", "1 bb"), "land battle"),
            (("karelia", "--units", "germany: 1 inf"), "no ally"),
            (("karelia", "--owner", "italy"), "no power"),
            (("baltic", "--owner", "uk"), "nobody owns a sea zone"),
            (("baltic", "--units", "1 bb"), "say whose"),
            (("--owner", "uk"), "one place"),
            (("karelia", "--edition", "global"), "the game is for Classic"),
        ],
    )
    def test_what_is_refused_changes_nothing(self, game, luckless, words, why):
        assert luckless("board", *words, *WAR).refused(why) and game("show")["entries"] == []


def test_the_holdings_by_power(game, luckless):
    game.attack("9 arm", "ukraine")
    holdings = luckless("board", *WAR, "--json").result["holdings"]
    assert [each["value"] for each in holdings.values()] == [27, 29, 30, 25, 36]
    assert "USSR: 9 places, worth 27" in luckless("board", *WAR).text and "worth 24" in luckless("board").text


@pytest.mark.parametrize("name", ["ledger.yaml", "format_2/ledger.yaml", "format_3/ledger.yaml"])
def test_an_older_ledger_keeps_its_incomes_and_learns_each_place(luckless, name):
    shutil.copy(ROOT / "tests" / "stored" / name, "war.yaml")
    game = Game(luckless)
    before = game("show")
    assert game.place("karelia")["owner"] is None
    assert game.place("karelia", "--owner", "germany")["owner"] == "germany"
    assert game("show")["powers"] == before["powers"]
    assert luckless("battle", "ussr: 9 arm", "--at", "karelia", *WAR).refused("has not seen who stands")
    game.attack("ussr: 9 arm", "ukraine", "germany: none")
    assert game.place("ukraine")["army"] == "ussr: 9 tanks"
    income = [
        [state["powers"][power].get("income") for power in ("ussr", "germany")] for state in (before, game("show"))
    ]
    assert income[0] == income[1] == [None, None] or [b - a for a, b in zip(*income, strict=True)] == [3, -3]
    for _ in range(2):
        state = game("undo")
    assert state == before and len(luckless("game", "log", "war.yaml", "--json").result["entries"]) == len(
        state["entries"]
    )


def a_random_step(rng, ledger, places):
    """Change the ledger, and return what that set by hand."""
    power, place, roll = rng.choice(list(ledger.powers)), rng.choice(places), rng.random()
    if roll < 0.55:
        spec = {"attacker": f"{power}: {rng.choice([1, 40])} tank", "at": place, "edition": ledger.edition}
        spec |= {"defender": f"{rng.choice(list(ledger.powers))}: 1 inf"} if rng.random() < 0.4 else {}
        booking = Booking(ledger, scenario_from(spec, game=InGame(ledger)), ("", ""))
        booking.record(fight(booking.operation).result)
    elif roll < 0.75:
        ledger.record(correct_place(ledger, place, rng.choice([power, power, "none"]), None))
    elif roll < 0.85 and ledger.powers[power].income:
        more = rng.randint(-ledger.powers[power].income, 3)
        ledger.record(actions.change_income(ledger, power, more, adds=True))
        return {power: more}
    else:
        ledger.record(actions.pass_the_turn(ledger))
    return {}


@pytest.mark.parametrize(("name", "start"), [(name, start) for name in BUILT_IN for start in built_in(name).starts])
def test_each_income_is_the_powers_holdings_and_what_was_set_by_hand(name, start):
    rng, edition = Random(f"{name} {start}"), built_in(name)
    board, ledger = board_of(edition, start), actions.start_game(PurePath("war.yaml"), edition, start)
    places = [place.name for place in board.places.values() if place.capital]
    places += rng.sample([place.name for place in board.places.values() if place.value], 12)
    by_hand, undone, states = [], [], [(dict(ledger.powers), {})]
    for _ in range(300):
        if rng.random() < 0.15 and by_hand:
            ledger.undo(), undone.append(by_hand.pop())
        elif rng.random() < 0.5 and undone:
            ledger.redo(), by_hand.append(undone.pop())
        else:
            with suppress(BadInput):  # it attacked itself
                by_hand.append(a_random_step(rng, ledger, places))
                undone, states = [], [*states[: len(by_hand)], (dict(ledger.powers), dict(ledger.places))]
        assert (ledger.powers, ledger.places) == states[len(by_hand)]
        owners = {place: board.places[place].owner for place in board.places} | {
            p: it.owner for p, it in ledger.places.items()
        }
        for power, figures in ledger.powers.items():
            held = sum(board.places[place].value for place, owner in owners.items() if owner == power)
            has_money = edition.starts[start][power].income
            assert figures.income == (max(0, held + sum(each.get(power, 0) for each in by_hand)) if has_money else 0)
    assert len(ledger.places) > 10
    create_ledger(Path("war.yaml"), ledger)
    assert not read_ledger(Path("war.yaml")).changes_since(ledger)


class TestTheMenu:
    def test_offers_the_garrison_and_asks_for_no_value(self, game):
        script = play(ENTER, "Attack", "ukr", "germany: 1 inf", "9 arm", "Record it")
        assert script.asked[3].question[2:5:2] == ("3 inf, 2 tank, 1 ftr", "as set up")
        assert (game.of("income")[:2], game.place("ukraine")["units"]) == ([27, 29], {"tank": 9})

    def test_an_edit_keeps_the_place(self, game):
        play(ENTER, "Attack", "ukr", "1 inf", "9 arm", "Edit", "5 arm", "Record it")
        assert game.place("ukraine")["units"] == {"tank": 5}

    def test_the_place_may_be_named_afterwards(self, game):
        play(ENTER, "Attack", "", "9 arm vs 1 inf", "Germany", "Record it", "berlin")
        assert (game.of("income")[:2], game.of("capital_held_by")[1]) == ([34, 22], "ussr")

    def test_says_so_if_no_income_moves(self, game):
        assert "no income moves" in play(ENTER, "Attack", "", "9 arm vs 1 inf", "Germany", "Record it", "").shown

    def test_corrects_a_place(self, game):
        play(ENTER, "Map", "karelia", "Correct", "Germany", "4 inf")
        assert (game.place("karelia")["army"], game.of("income")[1]) == ("germany: 4 infantry", 35)

    def test_a_battle_that_was_undone_is_recorded_again_after_a_restart(self, game):
        play(ENTER, "Attack", "ukr", "1 inf", "9 arm", "Record it", "Undo", leaving=["Drop it"])
        assert game.place("ukraine")["owner"] == "germany"
        play(ENTER, "Record it again")
        assert game.place("ukraine")["owner"] == "ussr"
