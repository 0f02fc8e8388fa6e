"""Keeping Point Luck's score in its file, which other windows may change too."""

from collections.abc import Callable
from secrets import token_hex

from luckless.cli.table.prompter import Prompter
from luckless.errors import BadInput
from luckless.files.stores.score import Kept, change_score, read_score, stored_form
from luckless.game.score import Score
from luckless.play.fight import CardSession
from luckless.report.pages.point_luck import points_in_words

Change = Callable[[Score, CardSession | None], Kept]


class ScoreKeeper:
    """Each window adds the points of its own attack to the score as the file has it then.

    If another window has played on with that attack, or wiped its points, this one takes up the file's last instead.
    """

    def __init__(self, score: Score, last: CardSession | None, prompter: Prompter) -> None:
        self.may_store, self._prompter = True, prompter
        self._take_up(score, last)

    def _take_up(self, score: Score, attack: CardSession | None) -> None:
        self.score: Score = score  # this and the attack are as the player sees them
        self.attack: CardSession | None = attack
        self._stored = stored_form(attack) if attack else None
        self._worth = points_of(attack) if attack else 0

    def begin_an_attack(self, attack: CardSession, scorer: str) -> None:
        self._take_up(self.score.turned_to(token_hex(4)).counting(0, scorer), attack)

    def count(self, attack: CardSession, scorer: str = "") -> None:
        """Store this window's attack as far as it has got, with its points. A `scorer` replaces any earlier one."""

        def counted(now: Score, last: CardSession | None) -> Kept:
            if self._is_overtaken(now, last):
                return now, last
            own = now.turned_to(self.score.attack_id)
            return own.counting(points_of(attack), scorer or own.scorer or self.score.scorer), attack

        self._take_up(*self._change(counted))

    def set_points(self, side: str, points: int) -> bool:
        """Correct a side's points if the score is still the one that the player saw, and say whether it was."""
        return self._if_seen(lambda now, last: (now._replace(points={**now.points, side: points}), last))

    def start_again(self) -> bool:
        """Begin a new game if the score is still the one that the player saw, and say whether it was."""
        if was_seen := self._if_seen(lambda now, last: (Score(), None)):
            self._take_up(Score(), None)
        return was_seen

    def catch_up(self) -> None:
        """Read the file again."""
        try:
            now, last = read_score() if self.may_store else (self.score, self.attack)
        except BadInput as error:
            return self._stop_storing(error)
        self._tell_of(now)
        if self.attack and self._is_overtaken(now, last):
            self._take_up(now, last)
        else:
            own = now.turned_to(self.score.attack_id)
            self.score = own._replace(scorer=own.scorer or self.score.scorer)

    def _is_overtaken(self, now: Score, last: CardSession | None) -> bool:
        """Tell whether another window has changed this one's attack. Only saying who scores for it is no change."""
        if self.may_store and last and now.attack_id == self.score.attack_id:
            return stored_form(last) != self._stored
        return now.turned_to(self.score.attack_id).counted not in (self.score.counted, self._worth)

    def _if_seen(self, change: Change) -> bool:
        was_seen = True

        def if_seen(now: Score, last: CardSession | None) -> Kept:
            nonlocal was_seen
            was_seen = now.points == self.score.points
            return change(now, last) if was_seen else (now, last)

        self.score = self.score._replace(points=self._change(if_seen)[0].points)
        return was_seen

    def _change(self, change: Change) -> Kept:
        def told(now: Score, last: CardSession | None) -> Kept:
            self._tell_of(now)
            return change(now, last)

        try:
            if self.may_store:
                return change_score(told)
        except BadInput as error:
            self._stop_storing(error)
        return change(self.score, self.attack)

    def _tell_of(self, now: Score) -> None:
        if now.points != self.score.points:
            self._prompter.tell(
                f"The score was changed elsewhere, from {points_in_words(self.score)} to {points_in_words(now)}."
            )

    def _stop_storing(self, error: BadInput) -> None:
        """Go on without the file, since a full disk must not end the game."""
        self._prompter.complain(error)
        self._prompter.tell("From here on, the score lasts only until you quit.")
        self.may_store = False


def points_of(attack: CardSession) -> int:
    return 0 if attack.state.attack.ship is False else attack.state.points_if_a_ship
