"""Real dice at the table: the board, hits or faces, and casualties as an army."""

from collections import Counter
from itertools import combinations_with_replacement
from pathlib import Path
from random import Random

import pytest
import yaml
from support.script import BACK, ENTER, Script, play, sees

from luckless.cli.table.menu.main import Menu
from luckless.cli.table.prompter import Quit
from luckless.errors import BadInput
from luckless.files.armies.shorthand import read_army
from luckless.files.stores.ledger import read_ledger
from luckless.pipeline.building import scenario_from
from luckless.play.casualties import answers_for, by_the_order
from luckless.play.dice import Tape
from luckless.play.fight import fight_session
from luckless.report.page import plain
from luckless.report.powers import to_edit
from luckless.rules.battle.events import DamageTaken
from luckless.rules.protocol import Decision, Topic

GLOBAL = "New game", "Global", "Dice", "", ""
DICE = "Rules", "Edition", "Global", "Luck", "Dice", "Done", "Attack"


def test_the_board_has_each_unit_under_its_value_and_casualties_fire_back():
    board = "Hits on 1 2 3 4 no die", "Attacker 1 inf 2 inf, 2 art 1 tank 1 bmr Defender 3 inf 1 ftr 1 aa"
    first = "3 inf, 2 art, 1 arm, 1 bmr vs 3 inf, 1 ftr, 1 aa", "We count", "0", sees(*board, "attacker rolls 7 dice")
    second = "1+2", sees("defender takes 3 hits"), "1 aa, 1 inf, 1 ftr", sees("defender rolls 4 dice", "3 inf 1 ftr")
    play(*DICE, *first, *second, "0", sees("1 bmr Defender 2 inf"), "Play it out")


def test_hits_are_saved_as_hits(luckless):
    play(*DICE, "2 inf, 1 arm vs 2 inf", "We count", "2 hits", "1", "1 tank", "Save", "")
    assert yaml.safe_load(Path("battle.yaml").read_text())["hits"] == [2, 1]
    assert luckless("run", "battle.yaml", "--json").result["attacker"]["lost"] == {"tank": 1}


def test_faces_come_all_at_once_or_a_few_at_a_time_and_hits_will_do_too():
    rolls = "We type", "1 7", "6 6 6 6", "61", sees("rolls 1 more die: hitting on 3"), "1 hit", "3", "0 hits"
    script = play(*DICE, "2 inf, 1 arm vs 2 inf", *rolls, sees("[6 1] needing 1, [3] needing 3", "captures"))
    assert [text[:18] for text in script.complaints] == [
        "A die cannot show ",
        "That is 4 dice. Ty",
        "This roll needs it",
    ]


def test_the_board_tells_of_damaged_ships_and_of_casualties_that_have_yet_to_fire():
    hit = "We count", "2", "1 bb, 1 dd", sees("Hit once: Defender's 1 bb.", "last shot: Defender's 1 dd.")
    play(*DICE, "4 ca vs 1 bb, 1 dd, 1 ca", "No", *hit, "Play it out")


def test_quitting_in_a_battle_asks_first_and_says_that_it_is_gone():
    script = Script()
    script.left = [*DICE, "4 inf vs 3 inf", "We count", "Quit", "No", "1", "Quit", "Yes"]
    with pytest.raises(Quit):
        Menu(script).run()
    assert "not finished, and is not kept" in plain(script.news[-1].text)


def test_low_luck_has_one_die_so_it_is_a_face():
    play("Rules", "Luck", "Low", "Done", "Attack", "1 arm vs 1 inf", "We count", "3", "3", sees("captures"))


def test_a_game_is_asked_once_how_it_rolls_and_buys_before_it_fights():
    attack = "Attack", "france", "1 inf", "2 arm"
    play(*GLOBAL, attack[0], sees("begins with its purchase"), "5 inf", *attack[1:], "We count", "1", "0", "Record it")
    game = read_ledger(Path("war.yaml"))
    assert (game.rolling, game.powers["germany"].ipc) == ("hits", 30 - 15 + 19)
    script = play(ENTER, "Buy", "6 inf", BACK, "Attack", "yugo", "1 inf", "1 arm", "1", "0", "Record it")
    assert "the 19 that it captured wait" in script.complaints[0]


def test_undo_takes_back_all_the_casualties_of_a_roll_and_then_the_roll():
    fight = "3 inf, 2 arm vs 3 inf, 2 arm, 1 ftr", "We count", "3", "1 ftr, 2 tank", "Undo", sees("the casualties")
    play(
        *DICE,
        *fight,
        BACK,
        sees("Undone: 3 hits"),
        "5",
        "3 inf, 2 tank",
        "0",
        sees("2 tank Defender 1 ftr"),
        "Play it out",
    )


def test_the_last_typed_die_is_corrected_from_the_result():
    fight = "1 inf vs 1 inf", "We type", "1", "2", sees("Neither side")
    play(*DICE, *fight, "Undo", sees("Undone: the typed die 2"), "3", sees("captures the territory"))


def test_troops_land_after_a_sea_battle_of_counted_hits():
    sea = "1 ca, 1 trn (2 inf) vs 1 dd", "No", "We count", "1", "0"
    play(*DICE, *sea, "Land the troops", "Yes", "1 inf", "", "2", "0", sees("At sea: the attacker wins", "captures"))


def hit(attacker, defender, hits):
    """A session in which the defender has to take so many hits."""
    spec = {"attacker": attacker, "defender": defender, "edition": "global", "luck": "dice"}
    session = fight_session(scenario_from(spec).subject, Tape(hits=[hits], open_ended=True))
    session.catch_up()
    return session


def left_after(session, text):
    edition = session.state.setup.edition
    for key in answers_for(session, read_army(edition, text)):
        session = session.after(key)
    return session.state.health[1]


@pytest.mark.parametrize(
    ("defender", "hits", "typed", "left"),
    [
        ("2 bb, 2 dd", 3, "1 bb, 1 damaged bb", "2 dd, 1 bb"),
        ("1 bb, 2 dd", 2, "1 bb", "2 dd"),
        ("1 bb, 1 ca, 2 dd", 2, "1 bb, 1 ca", "1 bb, 2 dd"),
        ("1 damaged bb, 2 dd", 1, "1 damaged bb", "2 dd"),
        ("1 damaged bb, 1 bb, 2 dd", 2, "2 damaged bb", "1 bb, 2 dd"),
        ("1 cv, 2 dd", 1, "1 dd", "1 cv, 1 dd"),
        ("1 dd, 2 trn (2 inf, 1 tank)", 2, "1 dd, 1 trn (1 inf, 1 tank)", "1 trn (1 inf)"),
    ],
)
def test_casualties_at_sea(defender, hits, typed, left):
    session = hit("9 ca", defender, hits)
    lineup, army = session.state.setup.lineups[1], read_army(session.state.setup.edition, left)
    assert lineup.counts(left_after(session, typed)) == {**army.units, **army.cargo}


@pytest.mark.parametrize(
    ("defender", "typed", "why"),
    [
        ("1 bb, 2 dd", "2 dd", "free hit is taken before|no choice but to hit a battleship"),
        ("2 dd, 1 ca, 1 trn", "1 trn, 1 dd", "transports are lost last"),
        ("2 dd, 1 ca", "2 ca", "not so many cruisers|no choice but to hit a destroyer"),
        ("2 dd, 1 ca", "1 dd", "1 of the 2 hits"),
        ("2 dd, 1 ca", "2 dd, 1 ca", "3 of the 2 hits"),
    ],
)
def test_casualties_that_the_rules_forbid(defender, typed, why):
    with pytest.raises(BadInput, match=why):
        left_after(hit("9 ca", defender, 2), typed)


def test_on_land_just_those_armies_can_be_lost_that_are_there():
    there = {"ussr: 1 inf": 2, "ussr: 1 tank": 1, "uk: 1 inf": 1, "uk: 1 ftr": 2}
    session = hit("9 arm", "ussr: 2 inf, 1 tank; uk: 1 inf, 2 ftr", 3)
    lineup = session.state.setup.lineups[1]
    for lost in combinations_with_replacement(there, 3):
        if Counter(lost) <= Counter(there):
            left = left_after(session, "; ".join(lost))
            counts = {f"{s.owner}: 1 {s.unit.short}": left[i] // 6 for i, s in enumerate(lineup.stacks)}
            assert Counter(counts) == Counter(there) - Counter(lost)
        else:
            with pytest.raises(BadInput):
                left_after(session, "; ".join(lost))


def test_whatever_can_be_picked_one_by_one_can_be_typed():
    rng, tried = Random(5), 0
    for _ in range(150):
        fleet = ", ".join(
            f"{rng.randint(1, 2)} {name}" for name in rng.sample(["bb", "cv", "dd", "ca", "ftr", "trn"], 4)
        )
        start = session = hit("9 ca", fleet, rng.randint(1, 6))
        if not isinstance(start.waiting, Decision) or start.waiting.topic != Topic.CASUALTY or start.waiting.who != 1:
            continue
        edition, lineup = start.state.setup.edition, start.state.setup.lineups[1]
        assert answers_for(start, read_army(edition, to_edit(edition, by_the_order(start.state)))) == ["order of loss"]
        while session is start or not any(isinstance(event, DamageTaken) for event in session.events):
            session = session.after(rng.choice(session.waiting.legal[1:]))
        pairs = zip(lineup.stacks, start.state.setup.health[1], session.state.health[1], strict=True)
        names = [f"{(a - b) // 6} {'damaged ' * s.first_hit}{s.unit.short}" for s, a, b in pairs if a > b]
        assert left_after(start, ", ".join(names)) == session.state.health[1]
        tried += 1
    assert tried > 100
