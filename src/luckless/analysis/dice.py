"""Where rolls come from: dice that were given, then a seeded generator or the players' own dice."""

from collections.abc import Callable

from luckless.errors import BadInput
from luckless.rules.protocol import Chance, Faces

FACES = (1, 2, 3, 4, 5, 6)


def new_seed() -> int:
    from random import SystemRandom

    return SystemRandom().randrange(1_000_000)


class Tape:
    """Every die so far. Winding it back replays the same dice, so undo never gives a fresh roll."""

    def __init__(
        self,
        seed: int | None = None,
        dice: Faces | None = None,
        ask: Callable[[Chance, int], Faces] | None = None,
    ) -> None:
        self.faces = list(dice or ())
        self.position = 0
        self.seed = seed
        self.rolled = False
        self._given = None if dice is None else len(dice)
        self._ask = ask
        self._roll: Callable[..., list[int]] | None = None

    @property
    def seed_used(self) -> int | None:
        return self.seed if self.rolled else None

    def take(self, chance: Chance) -> Faces:
        end = self.position + chance.size
        while (missing := end - len(self.faces)) > 0:
            self.faces += self._ask(chance, chance.size - missing) if self._ask else self._generate(missing)
        faces, self.position = self.faces[self.position : end], end
        return tuple(faces)

    def _generate(self, count: int) -> list[int]:
        if self._roll is None:
            if self.seed is None and self._given is not None:
                raise BadInput(
                    f"too few dice: {self._given} given, and at least {self._given + count} are needed. "
                    "Give more, or a seed as well to roll the rest.",
                    "dice",
                )
            from random import Random

            self.seed = new_seed() if self.seed is None else self.seed
            self._roll = Random(self.seed).choices
            self._roll(FACES, k=len(self.faces))  # so a resumed fight goes on as it would have
            self.rolled = True
        return self._roll(FACES, k=count)
