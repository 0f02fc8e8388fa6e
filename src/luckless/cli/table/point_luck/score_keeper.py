"""Keeping Point Luck's score in its file, which other windows may change too."""

from collections.abc import Callable
from secrets import token_hex

from luckless.cli.console import complain, note
from luckless.errors import BadInput
from luckless.files.stores.score import Kept, change_score, read_score, stored_form
from luckless.game.score import Score
from luckless.play.fight import CardSession
from luckless.report.pages.point_luck import points_in_words


class ScoreKeeper:
    """Each window adds the points of its own attack to the score as the file has it then."""

    def __init__(self, score: Score) -> None:
        self.score = score  # as the player sees it, with this window's attack as the last
        self.may_store = True

    def begin_an_attack(self, scorer: str) -> None:
        self.score = self.score.turned_to(token_hex(4)).counting(0, scorer)

    def count(self, attack: CardSession, points: int, scorer: str = "") -> None:
        """Store this window's attack as far as it has got, which is worth these points."""
        scorer, attack_id = scorer or self.score.scorer, self.score.attack_id
        self._change(lambda now, _: (now.turned_to(attack_id).counting(points, scorer), attack))

    def set_points(self, side: str, points: int) -> bool:
        """Correct a side's points if the score is still the one that the player saw, and say whether it was."""
        return self._replace(lambda now, last: (now._replace(points={**now.points, side: points}), last))

    def start_again(self) -> bool:
        """Begin a new game if the score is still the one that the player saw, and say whether it was."""
        if was_seen := self._replace(lambda now, last: (Score(), None)):
            self.score = Score()
        return was_seen

    def catch_up(self, attack: CardSession | None) -> CardSession | None:
        """Read the file again, and return the attack to go on with.

        That is this window's `attack`, unless another has changed it or its points. Then it is the file's last.
        """
        try:
            now, last = read_score() if self.may_store else (self.score, attack)
        except BadInput as error:
            self._stop_storing(error)
            return attack
        self._tell_of(now)
        seen, own = self.score, now.turned_to(self.score.attack_id)
        is_played_on = attack and last and now.attack_id == seen.attack_id and stored_form(last) != stored_form(attack)
        is_rescored = own.counted != seen.counted or (own.counted and own.scorer != seen.scorer)
        if attack and (is_played_on or is_rescored):
            self.score = now
            return last
        self.score = seen._replace(points=now.points)
        return attack

    def _replace(self, change: Callable[[Score, CardSession | None], Kept]) -> bool:
        seen, was_seen = self.score, True

        def if_seen(now: Score, last: CardSession | None) -> Kept:
            nonlocal was_seen
            was_seen = now.points == seen.points
            return change(now, last) if was_seen else (now, last)

        self._change(if_seen)
        self.score = seen._replace(points=self.score.points)
        return was_seen

    def _change(self, change: Callable[[Score, CardSession | None], Kept]) -> None:
        seen = self.score

        def changed(now: Score, last: CardSession | None) -> Kept:
            self._tell_of(now)
            self.score, last = change(now, last)
            return self.score, last

        try:
            if self.may_store:
                return change_score(changed)
        except BadInput as error:
            self._stop_storing(error)
        self.score, _ = change(seen, None)

    def _tell_of(self, now: Score) -> None:
        if now.points != self.score.points:
            note(f"The score was changed elsewhere, from {points_in_words(self.score)} to {points_in_words(now)}.")

    def _stop_storing(self, error: BadInput) -> None:
        """Go on without the file, since a full disk must not end the game."""
        complain(error)
        note("From here on, the score lasts only until you quit.")
        self.may_store = False
