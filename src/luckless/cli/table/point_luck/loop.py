"""Point Luck's own loop: attack after attack, with the score in view and on disk."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from luckless.cli.request import Request
from luckless.cli.table.form import Form
from luckless.cli.table.keys import Key, Step
from luckless.cli.table.point_luck.attack import CardGuide
from luckless.cli.table.point_luck.questions import ask_kind, ask_units
from luckless.cli.table.point_luck.score_keeper import ScoreKeeper, points_of
from luckless.cli.table.prompter import Back, Leave, Prompter, Typing
from luckless.files.merging import Spec
from luckless.files.stores.score import read_score
from luckless.files.stores.settings import SCORE_FILE
from luckless.files.values import amount_between
from luckless.game.score import NOBODY, SIDES, Score
from luckless.hints import in_a_menu
from luckless.pipeline.building import scenario_from
from luckless.pipeline.resolving import resolve_scenario
from luckless.remarks import remark_on_card
from luckless.report.page import Line, Page
from luckless.report.pages.point_luck import SCORERS, card_page, points_in_words, score_header
from luckless.report.words import counted
from luckless.rules.house_rules import HouseRules
from luckless.rules.point_luck.card import AT_AIRCRAFT, CARD_ATTACKS, at_the_same_target
from luckless.scenario import Scenario

_SIDES = {"japan": "Japan attacks a ship", "allies": "The Allies attack a ship", NOBODY: "The target is not a ship"}


class CardTable:
    def __init__(self, prompter: Prompter, request: Request, has_a_way_back: bool = False) -> None:
        """The request's flags are for the first attack. Its ruling and its seed hold for the later ones too."""
        self.prompter, self.request, self.has_a_way_back = prompter, request, has_a_way_back
        score, last = read_score()
        self.keeper = ScoreKeeper(score, last, prompter)
        self.guide = CardGuide(prompter, last, changed=self._changed) if last else None
        # Unless the ruling is stated, play goes on as it last did.
        stated = request.settings.get("house_rules", {}) | request.spec.get("house_rules", {})
        as_before = self.guide.attack.house_rules if self.guide else HouseRules()
        self.rules = HouseRules(hit=stated.get("hit", as_before.hit))
        self._seed = request.spec.get("seed")
        self._result: Page = []

    @property
    def score(self) -> Score:
        return self.keeper.score

    @property
    def parting_page(self) -> Page:
        if not (self.keeper.may_store and os.path.exists(SCORE_FILE)):
            return self._result
        return [*self._result, Line(f"Victory points: {points_in_words(self.score)}. They are kept in {SCORE_FILE}.")]

    def run(self) -> bool:
        """Play until the players leave, and say whether they want to quit."""
        flags = {key: value for key, value in self.request.spec.items() if key not in ("kind", "house_rules", "seed")}
        with in_a_menu({"hit": f"the other ruling (key {Key.RULES.pressed})"}):
            self._show_the_score()
            if flags:
                with suppress(Back, Leave):  # a bad flag is an error of the command
                    self._attack(flags)
            elif not self.guide:
                self.prompter.take(partial(self._attack, {}))
                if self.has_a_way_back and not self.guide:
                    return False
            elif not self._is_finished:
                self.prompter.take(self._play)
            while (step := self._next_step()).key not in (Key.QUIT, Key.BACK):
                if self._catch_up():
                    self.prompter.take(step.do)
        return step.key is Key.QUIT

    def _catch_up(self) -> bool:
        """Take in what other windows have done, and say whether the attack on the screen still stands."""
        self.keeper.catch_up()
        return self._follow_the_keeper()

    def _follow_the_keeper(self) -> bool:
        """Take up the keeper's attack if that is no longer the one on the screen, and say whether it still was."""
        shown, last = self.guide.session if self.guide else None, self.keeper.attack
        if last is not shown:
            self.guide = CardGuide(self.prompter, last, changed=self._changed) if last else None
            what = "This attack was changed" if last else "A new game was started"
            self.prompter.tell(f"{what} elsewhere. Nothing was done here.")
            self.rules = self.guide.attack.house_rules if self.guide else self.rules
        self._show_the_score()
        return last is shown

    def _next_step(self) -> Step:
        pages = self._pages()
        self._result = pages[0] if self.guide else []
        while True:
            with suppress(Back):
                return self.prompter.press(list(self._steps()), pages)

    def _pages(self) -> list[Page]:
        if not (guide := self.guide):
            return [[Line("No attack has been made yet.")]]
        if not guide.session.is_over:
            return guide.so_far()
        done = guide.session.finish()
        remarks = remark_on_card(done)
        return [card_page(guide.scenario, done, it, self.score.scorer) for it in (remarks, remarks._replace(odds=None))]

    def _steps(self) -> Iterator[Step]:
        guide = self.guide
        if guide and not self._is_finished:
            yield Step(Key.ENTER, self._play)
        yield Step(Key.ATTACK, partial(self._attack, {}), "Attack a new target")
        if guide and self._is_finished and guide.session.state.remaining:
            yield Step(Key.FOLLOW_UP, self._again, "Attack it again")
        if guide and guide.session.may_undo:
            yield Step(Key.UNDO, self._undo)
        yield Step(Key.RULES, self._flip_the_ruling, "Hit ruling")
        yield Step(Key.CORRECT, self._correct, "Correct the score")
        yield from [Step(Key.BACK)] if self.has_a_way_back else []
        yield Step(Key.QUIT)

    @property
    def _current(self) -> CardGuide:
        assert self.guide
        return self.guide

    @property
    def _is_finished(self) -> bool:
        return self._current.session.is_over and not (self._points and not self.score.scorer)

    @property
    def _points(self) -> int:
        return points_of(self.guide.session) if self.guide else 0

    def _scenario(self, spec: Spec) -> Scenario:
        seed = {} if self._seed is None else {"seed": self._seed}
        return scenario_from({**spec, **seed, "kind": "point_luck", "house_rules": {"hit": self.rules.hit}})

    def _attack(self, given: Spec) -> None:
        if self.guide and not self._is_finished and self.guide.session.state.used:
            if self.prompter.yes("This attack is unfinished. Finish it first?", *self.guide.so_far()):
                return self._play()
            self._count()

        def questions(form: Form) -> tuple[Spec, str]:
            spec = {**given, "attack": given.get("attack") or ask_kind(form)}
            if spec["attack"] not in CARD_ATTACKS or spec["attack"] in AT_AIRCRAFT or spec.get("ship") is False:
                return ask_units(form, spec), ""
            if spec.keys() >= {"units", "target"}:
                self._scenario(spec)  # so that a bad flag is refused before any question
            sides = {key: label for key, label in _SIDES.items() if key != NOBODY or not spec.get("ship")}
            scorer = form.pick("Side", "Who attacks? A ship's battle units are victory points.", sides, "")
            return ask_units(form, spec), scorer

        return self._begin(*Form(self.prompter, "A new target").fill_in(questions))

    def _again(self) -> None:
        last, left = self._current.attack, self._current.session.state.remaining

        def questions(form: Form) -> Spec:
            kind = ask_kind(form, at_the_same_target(last.attack), last.attack)
            spec = {"attack": kind, "target": left} | ({} if last.ship is None else {"ship": last.ship})
            return ask_units(form, spec, last.units) if kind == last.attack else ask_units(form, spec)

        title = f"The same target, with {counted(left, 'battle unit')} left"
        self._begin(Form(self.prompter, title).fill_in(questions), self.score.scorer)

    def _begin(self, spec: Spec, scorer: str) -> None:
        scenario = self._scenario(spec)
        for notice in scenario.notices:
            self.prompter.tell(f"Note: {notice}")
        if spec["attack"] not in CARD_ATTACKS:
            with suppress(Back):
                self.prompter.press([Step(Key.ENTER)], [resolve_scenario(scenario).page()])
            return
        self.guide = CardGuide.begin(self.prompter, scenario, self._changed)
        self.keeper.begin_an_attack(self.guide.session, scorer)
        self._seed = None if self._seed is None else self._seed + 1
        self._play()

    def _play(self) -> None:
        self._current.scorer = self.score.scorer
        self._current.play()
        self._count()

    def _count(self) -> None:
        """Ask who scores for this target, if that matters now and an older file does not say."""
        if self._points and not self.score.scorer:
            self._changed(self._ask_who_scores())

    def _ask_who_scores(self) -> str:
        return self.prompter.pick("Who attacks?", _SIDES, *self._current.so_far(), default="")

    def _undo(self) -> None:
        self._current.undo()
        self._changed()
        self._play()

    def _flip_the_ruling(self) -> None:
        """Change the hit ruling, for the attack on the screen too."""
        self.rules = self.rules.flipped("hit")
        self._show_the_score()
        if self.guide and self.guide.attack.house_rules.hit != self.rules.hit:
            self.guide.flip_the_ruling()
            self._changed()
            self._play()

    def _correct(self) -> None:
        labels = {side: f"{SCORERS[side]}: {self.score.points[side]}" for side in SIDES}
        labels |= {":scorer": "Who attacks this target"} if self.guide and self.score.scorer else {}
        key = self.prompter.pick("Correct what?", labels | {":new": "Start a new game"})
        if key == ":scorer":
            scorer = self._ask_who_scores()
            if self._catch_up():
                self._changed(scorer)
        elif key == ":new":
            if self.prompter.yes("Set both scores to 0?", default=False):
                self._start_again()
        else:
            self._set_points(key)
        self._show_the_score()

    def _start_again(self) -> None:
        if self.keeper.start_again():
            self.guide = None
        else:
            self.prompter.tell("Nothing was done here.")

    def _set_points(self, side: str) -> None:
        """Ask for a side's points. If the score changes meanwhile, ask again with the answer ready."""
        read, hint, points = (
            amount_between(0),
            "Victory points: a number, or a sum such as 4+1",
            self.score.points[side],
        )
        while True:
            points = read(self.prompter.answer(Typing(SCORERS[side], read, str(points), hint)))
            if self.keeper.set_points(side, points):
                return
            self._show_the_score()

    def _show_the_score(self) -> None:
        self.prompter.header = score_header(self.score, self.rules)

    def _changed(self, scorer: str = "") -> None:
        self.keeper.count(self._current.session, scorer)
        if not self._follow_the_keeper():
            raise Leave
        if self._current.has_flipped:
            self.rules = self._current.attack.house_rules
        self._show_the_score()
