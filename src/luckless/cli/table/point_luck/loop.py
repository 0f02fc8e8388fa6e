"""Point Luck's own loop: attack after attack, with the score in view and on disk."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from luckless.cli.console import note
from luckless.cli.request import Request
from luckless.cli.table.point_luck.attack import CardGuide, ask_attack
from luckless.cli.table.point_luck.score_keeper import ScoreKeeper, points_of
from luckless.cli.table.prompter import Back, MenuStep, Prompter, Screen
from luckless.files.merging import Spec
from luckless.files.stores.score import read_score
from luckless.files.stores.settings import SCORE_FILE
from luckless.files.values import amount_between
from luckless.game.score import NOBODY, SIDES, Score
from luckless.hints import in_a_menu
from luckless.pipeline.building import scenario_from
from luckless.pipeline.resolving import resolve_scenario
from luckless.remarks import remark_on_card
from luckless.report.pages.point_luck import SCORERS, card_page, score_line
from luckless.rules.house_rules import HouseRules
from luckless.rules.point_luck.card import CARD_ATTACKS, at_the_same_target
from luckless.scenario import Scenario

_ATTACKERS = {
    "battleship": ("b", "Battleship"),
    "bombers": ("o", "Bombers"),
    "fighters_vs_bombers": ("f", "Fighters"),
    "interception": ("i", "Interception"),
    "fighter_vs_unarmed": ("f", "Fighters"),
}


class CardTable:
    def __init__(self, prompter: Prompter, request: Request, way_out: str) -> None:
        """The request's flags are for the first attack. Its ruling and its seed hold for the later ones too."""
        self.prompter, self.request, self.way_out, self.screen = prompter, request, way_out, Screen(prompter)
        score, last = read_score()
        self.keeper = ScoreKeeper(score, last)
        self.guide = CardGuide(prompter, last, changed=self._changed) if last else None
        # Unless the ruling is stated, play goes on as it last did.
        stated = request.settings.get("house_rules", {}) | request.spec.get("house_rules", {})
        as_before = self.guide.attack.house_rules if self.guide else HouseRules()
        self.rules = HouseRules(hit=stated.get("hit", as_before.hit))
        self._seed = request.spec.get("seed")

    @property
    def score(self) -> Score:
        return self.keeper.score

    def run(self) -> None:
        flags = {key: value for key, value in self.request.spec.items() if key not in ("kind", "house_rules", "seed")}
        with self.prompter.in_a_loop(), in_a_menu({"hit": "the other ruling (h)"}):
            self._show_the_score()
            if flags:
                with suppress(Back):  # a bad flag is an error of the command
                    self._attack(flags)
            elif not self.guide:
                self.prompter.take(partial(self._attack, {}))
            elif not self._is_finished:
                self.prompter.take(self._play)
            else:
                self._show()
            while (step := self._next_step()).key != "q":
                if self._catch_up():
                    self.prompter.take(step.do)
        if self.keeper.may_store and os.path.exists(SCORE_FILE):
            note(f"The score is kept in {SCORE_FILE}.")

    def _catch_up(self) -> bool:
        """Take in what other windows have done, and say whether the attack on the screen still stands."""
        self.keeper.catch_up()
        return self._follow_the_keeper()

    def _follow_the_keeper(self) -> bool:
        """Show the keeper's attack if that is no longer the one on the screen, and say whether it still was."""
        shown, last = self.guide.session if self.guide else None, self.keeper.attack
        if last is not shown:
            self.guide = CardGuide(self.prompter, last, changed=self._changed) if last else None
            note(f"{'This attack was changed' if last else 'A new game was started'} elsewhere. Nothing was done here.")
            if last:
                self.rules = self._current.attack.house_rules
                self._show()
        self._show_the_score()
        return last is shown

    def _next_step(self) -> MenuStep:
        while True:
            with suppress(Back):
                return self.screen.press([step._replace(is_next=True) for step in self._steps()])
            if self.way_out != "Quit":
                return MenuStep("q", self.way_out)

    def _steps(self) -> Iterator[MenuStep]:
        guide = self.guide
        if guide and not self._is_finished:
            yield MenuStep("g", "Go on", self._play)
        elif guide and guide.session.state.remaining:
            last = guide.attack
            yield MenuStep("a", "Again", partial(self._again, attack=last.attack, units=last.units, moves=last.moves))
            for kind in at_the_same_target(last.attack):
                key, who = _ATTACKERS[kind]
                yield MenuStep(key, f"{who} at it", partial(self._again, attack=kind))
        yield MenuStep("n", "New target", partial(self._attack, {}))
        if guide and guide.session.may_undo:
            yield MenuStep("u", "Undo", self._undo)
        yield MenuStep("h", "Hit ruling", self._flip_the_ruling)
        yield MenuStep("s", "Score", self._correct)
        yield MenuStep("q", self.way_out)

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

    def _attack(self, given: Spec, scorer: str = "") -> None:
        if self.guide and not self._is_finished and self.guide.session.state.used:
            if self.prompter.yes("The last attack is unfinished. Finish it first?"):
                self._play()
                self.screen.flush()
            self._count()
        ask_attack(self.prompter, spec := dict(given))
        scenario = self._scenario(spec)
        for notice in scenario.notices:
            note(f"Note: {notice}")
        if spec["attack"] not in CARD_ATTACKS:
            self.screen.show(resolve_scenario(scenario).page())
            return
        self.guide = CardGuide.begin(self.prompter, scenario, self._changed)
        self.keeper.begin_an_attack(self.guide.session, scorer)
        self._seed = None if self._seed is None else self._seed + 1
        self._play()

    def _again(self, **attacker: object) -> None:
        ship = {} if self._current.attack.ship is None else {"ship": self._current.attack.ship}
        self._attack({**attacker, **ship, "target": self._current.session.state.remaining}, self.score.scorer)

    def _play(self) -> None:
        self._current.play(is_last_chance=False)
        self._count()
        self._show()

    def _count(self) -> None:
        """Ask who scores for this target, if that matters now and is not yet known."""
        if self._points and not self.score.scorer:
            scorers = {key: who for key, who in SCORERS.items() if key != NOBODY or not self._current.attack.ship}
            scorer = self.prompter.pick("Who scores the victory points?", scorers, above=self._current.so_far())
            self._changed(scorer)

    def _show(self) -> None:
        if not self._current.session.is_over:
            self.screen.show(self._current.so_far())
            return
        done, scorer = self._current.session.finish(), self.score.scorer
        self.screen.show(card_page(self._current.scenario, done, remark_on_card(done), scorer))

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
        labels |= {":scorer": "Who scores for this target"} if self.guide and self.score.scorer else {}
        key = self.prompter.pick("Change what?", labels | {":new": "Start a new game"})
        if key == ":scorer":
            scorer = self.prompter.pick("Who scores the victory points?", SCORERS)
            if self._catch_up():
                self._changed(scorer)
        elif key == ":new":
            if self.prompter.yes("Set both scores to 0?", False):
                self._start_again()
        else:
            self._set_points(key)
        self._show_the_score()

    def _start_again(self) -> None:
        if self.keeper.start_again():
            self.guide = None
        else:
            note("Nothing was done here.")

    def _set_points(self, side: str) -> None:
        """Ask for a side's points. If the score changes meanwhile, ask again with the answer ready."""
        message, hint = f"{SCORERS[side]}, victory points:", "A number, or a sum such as 4+1"
        points = self.score.points[side]
        while True:
            points = self.prompter.ask_value(message, amount_between(0), str(points), hint)
            if self.keeper.set_points(side, points):
                return
            self._show_the_score()

    def _show_the_score(self) -> None:
        self.prompter.status = [score_line(self.score, self.rules)]

    def _changed(self, scorer: str = "") -> None:
        self.keeper.count(self._current.session, scorer)
        if not self._follow_the_keeper():
            raise Back
        if self._current.has_flipped:
            self.rules = self._current.attack.house_rules
        self._show_the_score()
