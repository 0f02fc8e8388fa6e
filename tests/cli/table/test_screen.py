"""The full screen: editing a line, and frames at several sizes."""

import re
from pathlib import Path
from random import Random

import pytest
from rich.cells import cell_len
from support.script import BACK, NEW_GAME, Script, in_one_line, keys, play

from luckless.cli.table.keys import Key
from luckless.cli.table.menu.main import Menu
from luckless.cli.table.prompter import Typing
from luckless.cli.table.screen.editor import Editor
from luckless.rules.editions.edition import built_in

SIZES = (80, 24), (50, 18), (120, 40)


@pytest.mark.parametrize(
    ("default", "pressed", "text"),
    [
        ("", "5 inf 3 arm++", "5 inf 5 arm"),
        ("", [*"9 inf, 3 arm", "home", "+", "+"], "11 inf, 3 arm"),
        ("", [*"10 inf, tank", "+", *["left"] * 9, "-"], "9 inf, 2 tank"),
        ("", "1 inf--", "0 inf"),
        ("", "2 trn (3 inf)+", "2 trn (4 inf)"),
        ("", "3 inf+2 arm + 1 anti-aircraft --keep-land", "3 inf+2 arm + 1 anti-aircraft --keep-land"),
        ("3 inf", "2 arm", "2 arm"),
        ("3 inf", ", 2 arm", "3 inf, 2 arm"),
        ("3 inf", "-", "2 inf"),
        ("3 inf", ["c-h"], ""),
        ("3 inf", ["end", "c-h"], "3 in"),
        ("", [*"2 b", "c-i"], "2 bomber"),
        ("", [*"2 b", "c-i", "c-i"], "2 battleship"),
        ("", [*"3 inf 2 arm", "c-w"], "3 inf 2 "),
        ("", ["x", "up", "up", "up"], "first"),
        ("", ["x", "up", "down"], "x"),
    ],
)
def test_editing_an_army(default, pressed, text):
    editor = Editor(Typing("Army", str, default, units_of=built_in("classic")), ["first", "second"])
    for key in pressed:
        editor.press(key)
    assert editor.text == text


def test_no_two_meanings_share_a_key():
    assert len({key.pressed for key in Key}) == len(Key.__members__)


@pytest.mark.parametrize("size", SIZES)
def test_all_of_globals_powers_are_in_the_header(size):
    head = play("New game", "Global", "Dice", "", "", size=size).screen.partition("---")[0]
    assert (
        len(re.findall(r"(?:USSR|Japan|USA|China|UK|Pacific|Italy|ANZAC|France) \d+", head)) == 9 and "30 IPC" in head
    )


@pytest.mark.parametrize("size", SIZES)
def test_the_armies_stay_in_view_beside_record_it(size):
    screen = play(*NEW_GAME, "Attack", "ukr", "", "7 inf, 2 arm, 1 ftr", leaving=["Drop it"], size=size).frames[-2]
    for words in ("7 inf", "3 inf", "The USSR wins", "Remove", "Record it"):
        assert words in in_one_line(" ".join(screen.lines))


@pytest.mark.parametrize("size", SIZES)
def test_every_round_of_a_long_battle_can_be_scrolled_to(size):
    # Transports cannot attack, and one in defence deals 1 DP a round: the last is ineffective at 3 DP.
    script = play("Attack", "12 trn vs 1 trn", ("up",), *[("pagedown",)] * 40, size=size)
    seen = re.findall(r"(\d+) Attacker", " ".join(" ".join(frame.lines) for frame in script.frames))
    assert set(map(int, seen)) == set(range(1, 11 * 6 + 3 + 1)) and "Up: all the details" in " ".join(
        script.frames[2].lines
    )


def test_the_list_of_keys_has_every_step_in_its_group():
    script = play(*NEW_GAME, "Attack", "ukr", "", "9 arm", keys("?"), BACK, leaving=["Drop it"], size=(80, 24))
    listed = in_one_line(" ".join(script.frames[-3].lines))
    assert all(f"{step.key.pressed} {step.label}" in listed for step in script.asked[-2].steps)
    assert re.search("Fight b Attack .* This fight e Edit .* Game . Buy .* Anywhere Enter Record it", listed)


class AtRandom(Script):
    """Takes so many steps of any kind, and then quits."""

    TEXTS = ("", "", "1", "2", "3", "1 3 5", "ukr", "kar", "france", "none", "2 inf", "3 inf, 2 arm, 1 ftr", "1 bmr")
    TEXTS += ("1 bb, 1 trn (2 inf), 1 ftr", "2 sub, 1 cv", "uk: 1 inf; usa: 1 ftr", "2 inf, aa", "60", "\u65e5\x1b[31m")

    def __init__(self, rng, count, size):
        super().__init__(size=size)
        self.rng, self.count = rng, count

    def _answer(self, dialog):
        self.count -= 1
        rng, steps = self.rng, [step for step in dialog.steps if step.key is not Key.QUIT]
        if self.count < 0:
            raise KeyboardInterrupt
        if rng.random() < 0.1:
            self.left = [(rng.choice(["escape", "escape", "?", "pageup", "down", "0", "c-i"]),)]
        elif steps and (not dialog.prompt.question or rng.random() < 0.15):
            pressed = rng.choice(steps + [step for step in steps if step.is_next] * 2).key.pressed
            self.left = [({"Enter": "c-m", "Esc": "escape"}.get(pressed, pressed),)]
        elif dialog.editor:
            if text := rng.choice(self.TEXTS):
                dialog.editor.is_selected = True
                dialog.editor.paste(text)
            self.left = [("c-m",)]
        else:
            self.left = [(rng.choice("11223345"),)]
        return super()._answer(dialog)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(18))
def test_whatever_is_pressed_the_frame_fits_and_names_no_flag_seed_or_command(luckless, seed):
    if seed % 6:
        rules = "--edition", ("classic", "global", "revised")[seed % 3], "--luck", ("none", "dice", "low")[seed // 6]
        luckless("game", "new", "war.yaml", *rules)
    columns, rows = size = SIZES[seed // 2 % 3]
    script = AtRandom(Random(seed), 400, size)
    with pytest.raises(KeyboardInterrupt):
        Menu(script, Path("war.yaml") if seed % 6 else None).run()
    for lines, _ in script.frames:
        text = "\n".join(lines)
        assert len(lines) == rows and max(map(cell_len, lines)) <= columns, text
        assert not re.search(
            r"--[a-z]|[Ss]eed|luckless (battle|game|run|plan|odds|units|board)|[Ll]edger|\x1b", text
        ), text
