"""Where rolls come from: dice that were given, then a seeded generator or the players' own dice."""

from collections.abc import Callable, Iterable
from itertools import takewhile
from random import Random, SystemRandom

from luckless.errors import BadInput
from luckless.rules.protocol import FACES, Faces


def new_seed() -> int:
    return SystemRandom().randrange(1_000_000)


_WANTED = 0  # in place of a typed die that was taken back


class Tape:
    """Every die so far. Winding it back replays the same dice, so undo never gives a fresh roll."""

    def __init__(self, seed: int | None = None, dice: Faces | None = None, open_ended: bool = False) -> None:
        """Without a seed, running out of the given dice is an error, unless the tape is `open_ended`."""
        self._faces = list(dice or ())
        self.position = 0
        self.seed = seed
        self.typed = False
        self._supplied = None if dice is None or open_ended else len(dice)
        self._roll: Callable[..., list[int]] | None = None

    @property
    def faces(self) -> list[int]:
        """The dice that are known, up to the first typed one that was taken back."""
        return list(takewhile(lambda face: face != _WANTED, self._faces))

    @property
    def seed_used(self) -> int | None:
        """The seed, if it accounts for the dice that were used."""
        return self.seed if self.position and not self.typed else None

    def unknown(self, count: int) -> list[int]:
        """Return the places, among the next so many dice, of those that have yet to fall."""
        places = range(self.position, self.position + count)
        return [place for place in places if place >= len(self._faces) or self._faces[place] == _WANTED]

    def add_real(self, faces: Faces) -> list[int]:
        places = self.unknown(len(self._faces) + len(faces))[: len(faces)]
        self._fill(places, faces)
        self.typed = True
        return places

    def take_back(self, places: list[int]) -> Faces:
        """Remove the typed dice at these places and return them. Dice that came later keep their places."""
        faces = tuple(self._faces[place] for place in places)
        self._fill(places, [_WANTED] * len(places))
        return faces

    def take(self, count: int) -> Faces:
        end = self.position + count
        if end > len(self._faces):
            self._faces += self._generate(end - len(self._faces))
        if self.typed and (places := self.unknown(count)):
            self._fill(places, self._generate(len(places)))
        self.position = end
        return tuple(self._faces[end - count : end])

    def _fill(self, places: list[int], faces: Iterable[int]) -> None:
        self._faces += [_WANTED] * (places[-1] + 1 - len(self._faces))
        for place, face in zip(places, faces, strict=True):
            self._faces[place] = face

    def _generate(self, count: int) -> list[int]:
        if self._roll is None:
            if self.seed is None and self._supplied is not None:
                why = f"too few dice: {self._supplied} given, and at least {self._supplied + count} are needed."
                raise BadInput(f"{why} Give more, or a seed as well to roll the rest.", "dice")
            self.seed = new_seed() if self.seed is None else self.seed
            self._roll = Random(self.seed).choices
            self._roll(FACES, k=len(self.faces))  # so a resumed fight goes on as it would have
        return self._roll(FACES, k=count)
