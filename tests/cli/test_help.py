"""Help and completion."""

import os
import re
import shlex
import subprocess

import pytest
from support import COMMAND
from support.player import Player

COMMANDS = ["battle", "raid", "point-luck", "odds", "run", "game build", "game new"]
COMMANDS += [f"plan {name}" for name in ("attack", "defence", "split", "strafe", "losses")]


@pytest.mark.parametrize("command", COMMANDS)
def test_the_first_screen_is_enough_to_start(command):
    with Player(*command.split(), "--help") as player:
        assert player.status() == 0
    assert player.shown.startswith("Usage") and "Example" in player.shown and "--json" in player.shown


def test_battles_help_fits_between_two_prompts_with_only_the_everyday_flags():
    with Player("battle", "--help") as player:
        assert player.status() == 0
    assert (player.screen.columns, player.screen.lines) == (80, 24)
    assert player.shown.startswith("Usage") and player.screen.cursor.y <= 24 - 2
    flags = re.findall(r"(?m)^  (--\S+)", "\n".join(player.screen.display))
    assert flags == ["--play", "--game", "--explain", "--edition", "--luck", "--json"]


def test_the_rest_is_one_flag_away_and_a_pipe_gets_it_all(luckless):
    with Player("battle", "--help") as short, Player("battle", "--help-all") as whole:
        assert (short.status(), whole.status()) == (0, 0)
    assert "--help-all adds: standing orders" in short.shown and "--keep-land" not in short.shown
    piped = luckless("battle", "--help")
    assert whole.everything == piped.text and piped.text.index("--explain") < piped.text.index("Standing orders:")


def tab_after(line):
    """The environment in which bash asks for completions."""
    words = {"COMP_WORDS": f"luckless {line}", "COMP_CWORD": str(len(shlex.split(line)))}
    return {"_LUCKLESS_COMPLETE": "complete_bash", **words}


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("ba", ["battle"]),
        ("battle --kee", ["--keep-land", "--keep-land-units"]),
        ("odds --edition an", ["anniversary"]),
        ("battle '3 inf, 2 ta'", ["3 inf, 2 tank"]),
        ("battle 3inf 2Fi", ["2Fighter"]),
        ("battle 3inf 'uk: 1 ftr; ger'", ["uk: 1 ftr; germany"]),
        ("odds --edition global --then '2 ta'", ["2 tank", "2 tactical_bomber"]),
        ("plan attack --from '2 bo'", ["2 bomber"]),
        ("battle --defender-order bo", ["bomber"]),
        ("battle --powers ussr,j", ["ussr,japan"]),
        ("battle --game war.yaml --powers r", ["red", "rose"]),
        ("game cash war.yaml ro", ["rose"]),
        ("game build war.yaml red '1 art'", ["1 artillery"]),
        ("battle --get out", ["outcome"]),
        ("battle --get attacker.i", ["attacker.ipc_lost"]),
        ("battle --get rounds.2.defender.d", ["rounds.2.defender.dealt"]),
        ("battle --get defender.lost.in", ["defender.lost.infantry"]),
        ("battle --get tot", ["total", "total.attacker_ipc_lost", "total.defender_ipc_lost"]),
        ("odds --get outcomes.st", ["outcomes.standoff"]),
        ("run --get card", ["card_used"]),
        ("plan attack --get result.cap", ["result.captured"]),
        ("game show war.yaml --get powers.red.i", ["powers.red.ipc", "powers.red.income", "powers.red.ipc_lost"]),
        ("game cash missing.yaml ger", ["germany"]),
        ("battle --get nothing.", []),
        ("battle wa", []),  # so the shell offers files
    ],
)
def test_shell_completion(luckless, monkeypatch, line, offered):
    luckless("game", "new", "war.yaml", "red=1", "rose=2", "--edition", "revised")
    for name, value in tab_after(line).items():
        monkeypatch.setenv(name, value)
    ran = luckless()
    assert (ran.out.strip().splitlines(), ran.err) == (offered, "")


def test_shell_completion_in_a_real_process():
    ran = subprocess.run(COMMAND, env=os.environ | tab_after("battle '3 inf, 2 ta'"), capture_output=True, text=True)
    assert (ran.stdout.strip().splitlines(), ran.stderr) == (["3 inf, 2 tank"], "")
