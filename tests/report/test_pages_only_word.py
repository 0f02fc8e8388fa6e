"""A page words a result. All fighting and solving is done before it, and only for a page that will be shown."""

import shlex
import sys
from contextlib import contextmanager
from pathlib import Path
from random import Random

import pytest

import luckless.report
from luckless import remarks
from luckless.pipeline.building import scenario_from
from luckless.play.dice import Tape
from luckless.play.fight import fight_session
from luckless.play.previews import preview_answers
from luckless.report.pages.choices import question
from luckless.rules.battle import engine
from luckless.rules.battle.choosing import Choosing
from luckless.rules.point_luck import game, placement
from luckless.solver import backward, forward

PAGES = str(Path(luckless.report.__file__).parent / "pages")
WORK = [engine.start, engine.apply, Choosing.follow_the_order, game.start, game.apply, placement.ways_to_lose]
WORK_FILES = forward.__file__, backward.__file__, remarks.__file__

# Each with words that only further fighting or solving can supply.
COMMANDS = [
    ("battle '1 inf, 2 ftr' '1 inf, 1 aa' --explain", "house rule"),
    ("battle '6 inf, 2 arm' '6 inf' --luck dice --seed 1 --break-off-best", "Advice"),
    ("battle '1 sub, 3 trn' '2 bb' --edition 1942", "--save-transports"),
    ("odds '1 sub, 3 trn' '2 bb' --edition 1942 --luck none", "Lone transports"),
    ("odds none '2 inf' --fleet '2 trn (4 inf), 1 sub' --enemy-fleet '2 bb' --details", "Lone transports"),
    ("plan attack --from '4 inf, 2 ftr' --against '1 inf, 1 aa' --least loss", "Sure"),
    ("plan strafe --from '3 inf, 1 arm' --against '3 inf' --luck dice", "Advice"),
    ("plan attack --from '1 inf, 2 ftr' --against '1 inf, 1 aa' --explain", "house rule"),
    ("point-luck --attack bombers --units 3 --target 3 --placement 3,0,0 --dice 1,6,6", "the same dice would destroy"),
]


@contextmanager
def watching():
    """Yield a list that gains, for each piece of work, its file and the page that asked for it, if one did."""
    seen, codes = [], {function.__code__ for function in WORK}

    def note(frame, event, _):
        if event == "call" and (frame.f_code in codes or frame.f_code.co_filename in WORK_FILES):
            file = frame.f_code.co_filename
            while frame and not frame.f_code.co_filename.startswith(PAGES):
                frame = frame.f_back
            seen.append((file, frame and frame.f_code.co_qualname))

    sys.setprofile(note)
    try:
        yield seen
    finally:
        sys.setprofile(None)


@pytest.mark.parametrize(("command", "remark"), COMMANDS)
def test_no_page_fights_or_solves(luckless, command, remark):
    with watching() as seen:
        ran = luckless(*shlex.split(command))
    assert remark.lower() in ran.text.lower()
    assert {page for _, page in seen} == {None}


@pytest.mark.parametrize("command", [command.replace(" --details", "") for command, _ in COMMANDS])
@pytest.mark.parametrize("form", ["--json", "--get kind"])
def test_data_waits_for_no_remark(luckless, command, form):
    with watching() as seen:
        assert luckless(*shlex.split(f"{command} {form}")).status == 0
    assert seen and remarks.__file__ not in dict(seen)


@pytest.mark.parametrize("luck", ["none", "dice"])
def test_no_question_of_guided_play_fights_or_solves(luck):
    spec = {"kind": "battle", "luck": luck, "attacker": "4 inf, 2 arm, 1 ftr", "defender": "4 inf, 1 ftr"}
    session, rng = fight_session(scenario_from(spec).subject, Tape(3)), Random(1)

    def answer(decision):
        assert all(
            offer.label for offer in question(session.state, decision, preview_answers(session, decision)).offers
        )
        return rng.choice(decision.legal)

    with watching() as seen:
        session.finish(answer)
    assert len(session.answers) > 1 and {page for _, page in seen} == {None}
