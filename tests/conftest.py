import gc
import io
import json
import os
import sys
from functools import cache
from types import CodeType
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, is_hypothesis_test, settings
from typer.main import get_command

from luckless.cli import app
from luckless.cli.main import main
from luckless.solver.kernel import choices, choices_numpy, kernel_numpy, kernels

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile("fuzz", settings.get_profile("seeded"), derandomize=False, max_examples=20_000)
settings.load_profile("seeded")

gc.set_threshold(200_000)  # as the program does: searches make many objects and little garbage
# For the workers, and the processes that tests start.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each would compile the whole program again
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the workers already fill the cores

# The quick tier, -m "not slow", leaves out the tests that draw random cases, start a process or are named here.
SLOW_TOOLS = {"Random", "Armies", "subprocess", "in_the_shell", "with_streams", "start_quietly", "Terminal", "Player"}
SLOW_NAMES = (
    "test_conformance.py",
    "test_terminal.py",
    "TestPictures",
    "test_a_built_in_edition_is_one_data_file",
    "test_a_round_of_five_power_classic",
    "test_a_sealion",
    "test_a_time_limit_never_gives",
    "test_each_cell",
    "test_everything_fits_80_columns",
    "test_flags_equal_their_keys_in_a_real_process",
    "test_simulation_through_the_engine",
    "test_the_default_placement_is_the_best",
    "test_the_most_lopsided_battle",
    "test_the_picture_is_of_real_play",
    "test_the_solver_follows_it",
    "test_workbooks_past_the_limits",
)
# These stay in, so that the quick tier has a real terminal too.
QUICK_NAMES = ("test_guided_play_shows_the_odds", "test_the_command_to_see_a_fight_from_the_menu")


def names_in(code):
    """The global names that a function uses, also within its comprehensions and inner functions."""
    return set(code.co_names).union(*(names_in(inner) for inner in code.co_consts if isinstance(inner, CodeType)))


@pytest.hookimpl(tryfirst=True)  # before -m looks at the marks
def pytest_collection_modifyitems(items):
    for item in items:
        has_a_slow_tool = is_hypothesis_test(item.function) or SLOW_TOOLS & names_in(item.function.__code__)
        is_slow = has_a_slow_tool or any(name in item.nodeid for name in SLOW_NAMES)
        if is_slow and not item.name.startswith(QUICK_NAMES):
            item.add_marker(pytest.mark.slow)


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def results(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def result(self):
        assert self.status == 0, self.err
        (only,) = self.results
        return only

    @property
    def text(self):
        """The output with its wrapping undone."""
        return " ".join(self.out.split())

    def refused(self, *words):
        return self.status == 2 and all(word.lower() in self.err.lower() for word in words)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PROMPT", "$P$G")  # on Windows, printed commands are then for cmd, in which the tests run them
    monkeypatch.chdir(tmp_path)
    return tmp_path


@cache
def parser_for(*first_word, application=app._application):
    """Typer would build it again for each command line, which takes longer than most commands do."""
    return get_command(application(list(first_word)))


@pytest.fixture
def luckless(monkeypatch, capsys):
    """Runs a command line in this process, with no terminal."""
    monkeypatch.setattr(app, "_application", lambda words: parser_for(*words[:1]))

    def run(*words, stdin=""):
        monkeypatch.setattr(sys, "argv", ["luckless", *map(str, words)])
        piped = io.BytesIO(stdin.encode() if isinstance(stdin, str) else stdin)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(piped)))
        with pytest.raises(SystemExit) as stop:
            main()
        return Ran(stop.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture(params=["installed", "numpy"])
def either_kernel(request, monkeypatch):
    if request.param == "numpy":
        monkeypatch.setattr(kernels, "kernel", kernel_numpy)
        monkeypatch.setattr(choices, "kernel", choices_numpy)
