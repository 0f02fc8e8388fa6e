"""Where rolls come from: dice that were given, then a seeded generator or the players' own dice."""

from collections.abc import Callable
from random import Random, SystemRandom

from luckless.errors import BadInput
from luckless.rules.protocol import FACES, Faces


def new_seed() -> int:
    return SystemRandom().randrange(1_000_000)


class Tape:
    """Every die so far. Winding it back replays the same dice, so undo never gives a fresh roll."""

    def __init__(self, seed: int | None = None, dice: Faces | None = None, open_ended: bool = False) -> None:
        """Without a seed, running out of the given dice is an error, unless the tape is `open_ended`."""
        self.faces = list(dice or ())
        self.position = 0
        self.seed = seed
        self.typed = False
        self._supplied = None if dice is None or open_ended else len(dice)
        self._roll: Callable[..., list[int]] | None = None

    @property
    def seed_used(self) -> int | None:
        """The seed, if it accounts for the dice that were used."""
        return self.seed if self.position and not self.typed else None

    def add_real(self, faces: Faces) -> None:
        self.faces += faces
        self.typed = True

    @property
    def unused(self) -> int:
        return len(self.faces) - self.position

    def take(self, count: int) -> Faces:
        if count > self.unused:
            self.faces += self._generate(count - self.unused)
        self.position += count
        return tuple(self.faces[self.position - count : self.position])

    def _generate(self, count: int) -> list[int]:
        if self._roll is None:
            if self.seed is None and self._supplied is not None:
                why = f"too few dice: {self._supplied} given, and at least {self._supplied + count} are needed."
                raise BadInput(f"{why} Give more, or a seed as well to roll the rest.", "dice")
            self.seed = new_seed() if self.seed is None else self.seed
            self._roll = Random(self.seed).choices
            self._roll(FACES, k=len(self.faces))  # so a resumed fight goes on as it would have
        return self._roll(FACES, k=count)
