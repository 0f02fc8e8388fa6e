"""Two windows on one ledger or one score. The second acts while a prompt of the first is open."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
import yaml
from support import ROOT
from support.script import BACK, Script

from luckless.cli.recording import Recorder
from luckless.cli.request import Request
from luckless.cli.table.guided import play_to_the_end
from luckless.cli.table.keys import Key
from luckless.cli.table.menu.main import Menu
from luckless.cli.table.point_luck.loop import CardTable
from luckless.cli.table.point_luck.score_keeper import ScoreKeeper
from luckless.cli.table.prompter import Back, Choosing, Prompter
from luckless.errors import BadInput
from luckless.files.stores.ledger import read_ledger
from luckless.files.stores.score import read_score

WAR = Path("war.yaml")
TEXTS = ["", "1", "2", "3", "5", "1 4", "1 3 5"]
CAPTURE = "Attack", "", "6 arm vs germany: 1 inf"  # the infantry's 2 DP on a tank cost 2 IPC
SCRIPTS = []


def menu(*answers):
    SCRIPTS.append(script := Script(*answers, "Quit"))
    Menu(script, WAR).run()
    assert not script.left
    return script


def entries():
    return [entry.what for entry in read_ledger(WAR).entries]


@pytest.fixture
def game(luckless):
    """Runs `luckless game` on a new game."""

    def run(verb, *words):
        assert luckless("game", verb, WAR, *words).status == 0

    run("new")
    return run


@pytest.fixture
def shown():
    """What all windows have shown since this was last called."""
    SCRIPTS.clear()
    return lambda: " ".join(script.shown for script in SCRIPTS)


class TestTheMenu:
    def test_a_stale_collect_skips_no_turn(self, game, shown):
        game("build", "ussr")
        script = menu(lambda: menu("Collect 24, pass to Germany"), "Collect 24, pass to Germany")
        assert (read_ledger(WAR).turn.power, read_ledger(WAR).powers["germany"].ipc) == ("germany", 32)
        assert "changed elsewhere. Entered: USSR collects 24: 24 to 48 IPC; next is Germany Nothing was done" in shown()
        assert "Germany's turn" in script.headers[-1]

    def test_undo_takes_back_only_what_it_showed_even_if_the_count_is_the_same(self, game, shown):
        game("cash", "uk", "--add", 1)
        meanwhile = lambda: game("undo"), lambda: game("cash", "japan", "--add", 2)
        menu(*meanwhile, "Undo")
        assert entries() == ["japan collects 2: 25 to 27 IPC"]
        assert "Taken back: UK collects 1: 30 to 31 IPC Entered: Japan collects 2" in shown()
        menu(lambda: game("cash", "uk", "--add", 1), "Undo", "Undo")
        assert entries() == ["japan collects 2: 25 to 27 IPC"]

    STEPS = (
        ("Buy", "2 inf"),
        ("Correct", "Buy for any", "UK", "2 inf"),
        ("Correct", "Collect or pay", "UK", "5"),
        ("Correct", "Set a treasury", "UK", "5"),
        ("Correct", "Set an income", "UK", "5"),
        ("Correct", "Set the turn order", "uk, japan"),
        ("Correct", "Correct a place", "karelia", "Germany", "1 inf"),
        ("Undo",),
        ("Redo",),
    )

    @pytest.mark.parametrize("change", ["entry", "undo", "entry taken back", "edit"])
    @pytest.mark.parametrize("step", STEPS)
    def test_no_step_applies_to_a_ledger_that_changed_before_its_last_key(self, game, shown, step, change):
        for words in [*[("cash", "usa", "--add", 1)] * 3, ("undo",)]:
            game(*words)
        left, is_spent = [], (step, change) == (("Redo",), "entry")

        def meanwhile():
            if change.startswith("entry"):
                game("cash", "japan", "--add", 3)
            if change in ("undo", "entry taken back"):
                game("undo")
            if change == "edit":
                WAR.write_text(WAR.read_text().replace("ipc: 25", "ipc: 26"))
            left.append(WAR.read_text())

        def check():
            assert WAR.read_text() == left[0] and "changed elsewhere" in shown()

        script = menu(*step[:-1], meanwhile, step[-1], check, *([] if is_spent else step))
        assert WAR.read_text() != left[0] or is_spent
        if step[1:]:
            assert script.asked[-2].question.default == step[-1]

    def test_a_change_is_told_even_if_it_stops_nothing(self, game, shown):
        menu(lambda: game("cash", "uk", "--add", 1), "Attack", BACK)
        assert "Entered: UK collects 1" in shown()

    def test_its_own_entries_are_no_news_in_an_edition_of_ones_own(self, luckless, folder, shown):
        (folder / "club.json").write_text(json.dumps({"extends": "classic", "units": {"tank": {"cost": 6}}}))
        luckless("game", "new", WAR, "--edition", "club.json")
        menu("Attack", "", "1 bmr vs germany: 1 ftr", "Record it", "Buy", "2 inf", "Collect", "Undo", "Undo")
        assert len(entries()) == 1 and "elsewhere" not in shown()

    def test_a_fight_and_its_stakes_are_kept_until_the_player_has_seen_the_change(self, game, shown):
        def check():
            assert len(entries()) == 1 and "not recorded yet" in shown()

        menu(*CAPTURE, "Record it", lambda: game("next"), "3", check, "Record it")
        assert "ussr attacks germany" in entries()[1] and read_ledger(WAR).powers["ussr"].income == 27
        assert "USSR attacks out of turn" in shown()

    def test_the_attacker_is_the_one_whose_turn_was_shown(self, game):
        menu(lambda: game("next"), *CAPTURE, "Record it", "0")
        assert "ussr attacks germany" in entries()[1]

    def test_quitting_does_not_lose_a_fight_that_could_not_be_recorded(self, game):
        menu(*CAPTURE, "Quit", lambda: game("next"), "Record it", "Record it", "0")
        assert len(entries()) == 2


class TestOneLine:
    @pytest.mark.parametrize(("answer", "count"), [("Yes", 2), ("No", 1)])
    def test_guided_play_asks_before_it_records_in_another_turn(self, game, answer, count):
        scenario = Request("battle", {"attacker": "1 bmr", "defender": "germany: 1 ftr"}).scenario()
        script = Script(lambda: game("next"), "Rebuild", "Rebuild", answer, is_inline=True)
        play_to_the_end(script, scenario, None, Recorder(WAR, read_ledger(WAR), None))
        assert not script.left and len(entries()) == count and "Entered: USSR collects" in script.shown

    def test_the_attacker_is_the_one_whose_turn_it_was_when_the_command_began(self, game):
        recorder = Recorder(WAR, read_ledger(WAR), "uk")
        game("next")
        with recorder.booking(Request("battle", {"attacker": "1 arm", "defender": "1 inf"}).scenario()) as booking:
            assert booking.leaders == ["ussr", "uk"] and "out of turn" in booking.doubts()[0]


def card(*answers):
    SCRIPTS.append(script := Script(*answers, "Quit"))
    CardTable(script, Request("point_luck", {})).run()
    assert not script.left
    return script


def sinks_one(scorer):
    """A lone battle unit stands in the first section, where a 1 destroys it."""
    return "Bombers", {"Allies": "The Allies"}.get(scorer, scorer), "2", "1", "1", "1"


def points():
    return tuple(read_score()[0].points.values())


class AtRandom(Prompter):
    """Gives so many answers of any kind, and then quits."""

    def __init__(self, rng, answers):
        super().__init__()
        self.rng, self.left = rng, answers

    def ask(self, prompt):
        self.left -= 1
        steps = [step for step in prompt.steps if (step.key is Key.QUIT) == (self.left < 0)]
        if steps and (not prompt.question or self.rng.random() < 0.5):
            return self.rng.choice(steps)
        if self.left < 0 or self.rng.random() < 0.05:
            raise Back
        if isinstance(prompt.question, Choosing):
            return self.rng.choice(prompt.question.offers).key
        for text in (*self.rng.sample(TEXTS, len(TEXTS)), prompt.question.default):
            with suppress(BadInput):
                prompt.question.check(text)
                return text
        raise Back


class TestPointLuck:
    @pytest.mark.parametrize("flags", [{}, {"attack": "bombers", "units": 5, "target": 9, "dice": [1, 4], "seed": 3}])
    def test_a_window_by_itself_never_takes_its_own_play_for_anothers(self, flags):
        rng = Random(1)
        for _ in range(6):
            table = CardTable(AtRandom(rng, 60), Request("point_luck", flags))
            table.run()
            assert "elsewhere" not in str(table.prompter.news) and points() == tuple(table.score.points.values())

    @pytest.mark.parametrize("moment", range(7))
    def test_both_windows_points_count_whenever_the_other_plays(self, moment):
        def other():
            is_new = not Path("luckless-score.yaml").exists()
            leave = [] if is_new else [*[BACK] * (moment == 5), "Attack a new"]
            card(*leave, *sinks_one("Allies"))

        answers = list(sinks_one("Japan"))
        script = card(*answers[:moment], other, *answers[moment:], "Correct", BACK)
        assert points() == (1, 1) and "Japan 1, Allies 1" in script.headers[-1]

    def test_undo_takes_back_this_windows_points_only(self):
        card(*sinks_one("Japan"), lambda: card("Attack a new", *sinks_one("Allies")), "Undo", BACK)
        assert points() == (0, 1)

    def test_an_attack_that_both_undo_loses_its_points_once(self, shown):
        card(*sinks_one("Japan"), "Attack a new", *sinks_one("Japan"), lambda: card("Undo", BACK), "Undo")
        assert points() == (1, 0) and "This attack was changed elsewhere" in shown()

    @pytest.mark.parametrize("then", [(), ("Attack a new", *sinks_one("Allies"))])
    def test_a_die_does_not_overwrite_the_end_that_another_window_gave_the_attack(self, shown, then):
        card(*sinks_one("Japan")[:-1], lambda: card("1", *then), "6")
        assert points() == (1, bool(then)) and "This attack was changed elsewhere" in shown()

    def test_nothing_is_undone_in_a_new_game(self, shown):
        card(*sinks_one("Japan"), lambda: card("Correct", "Start", "Yes", "Attack a new", *sinks_one("Japan")), "Undo")
        assert points() == (1, 0) and "Nothing was done" in shown()

    def test_a_new_game_wipes_no_points_that_it_did_not_show(self):
        card(*sinks_one("Japan"), "Correct", "Start", lambda: card("Attack a new", *sinks_one("Allies")), "Yes")
        assert points() == (1, 1)

    def test_a_correction_is_asked_again_with_the_new_score_in_view(self):
        script = card(
            *sinks_one("Japan"), "Correct", "Japan", lambda: card("Attack a new", *sinks_one("Allies")), "7", "7"
        )
        assert points() == (7, 1) and script.asked[-2].question.default == "7" and "Allies 1" in script.headers[-2]

    def test_a_score_of_format_1_goes_on_and_keeps_what_it_had_counted(self, folder):
        shutil.copy(ROOT / "tests" / "stored" / "score" / "luckless-score.yaml", folder)
        card("3")  # the second section has one more unit
        assert points() == (7, 4) and yaml.safe_load((folder / "luckless-score.yaml").read_text())["format"] == 2

    def test_a_file_that_is_damaged_during_play_is_left_alone(self, folder):
        path = folder / "luckless-score.yaml"
        script = card(*sinks_one("Japan"), lambda: path.write_text("score: ["), "Attack a new", *sinks_one("Japan"))
        assert path.read_text() == "score: [" and "Japan 2" in script.headers[-1]

    def test_many_windows_at_once_lose_no_point(self):
        card(*sinks_one("Japan"))
        score, attack = read_score()

        def play(attacks):
            keeper = ScoreKeeper(score, attack, Script())
            for _ in range(attacks):
                keeper.begin_an_attack(attack, "allies")
                keeper.count(attack)
                keeper.count(attack)

        with ThreadPoolExecutor(6) as pool:
            list(pool.map(play, [5] * 6))
        assert points() == (1, 30)
