"""Where rolls come from: dice or hits that were given, then a seeded generator or the players' own dice."""

from collections import deque
from collections.abc import Callable, Iterable
from itertools import takewhile
from random import Random, SystemRandom

from luckless.errors import BadInput, inside
from luckless.rules.protocol import FACES, Chance, Faces, Roll, hits_in


def new_seed() -> int:
    return SystemRandom().randrange(1_000_000)


_WANTED = 0  # in place of a typed die that was taken back
_COUNTED = -1  # in place of a die whose pool was given as hits


class Tape:
    """Every die so far. Winding it back replays the same dice, so undo never gives a fresh roll."""

    def __init__(
        self, seed: int | None = None, dice: Faces | None = None, open_ended: bool = False, hits: Iterable[int] = ()
    ) -> None:
        """`hits` serve the first pools. Without a seed, running out is an error, unless the tape is `open_ended`."""
        self._faces = list(dice or ())
        self.position = 0
        self.seed = seed
        self.typed = False
        self.hits_to_come = deque(hits)
        self._counted: dict[int, int] = {}  # the hits of each pool that has no faces, by its first place
        self._pools: dict[int, Chance] = {}  # all that were rolled, in the same way
        self._supplied = None if (dice is None and not self.hits_to_come) or open_ended else len(self._faces)
        self._roll: Callable[..., list[int]] | None = None

    @property
    def faces(self) -> list[int]:
        """The dice that are known, up to the first typed one that was taken back."""
        return list(takewhile(lambda face: face != _WANTED, self._faces))

    @property
    def seed_used(self) -> int | None:
        """The seed, if it accounts for the dice that were used."""
        return self.seed if self.position and not self.typed else None

    def as_keys(self) -> dict[str, list[int]]:
        """Return the rolls as a scenario holds them. If any pool was given as hits, so are all, and bombs as dice."""
        if not self._counted:
            return {"dice": self.faces}
        keys: dict[str, list[int]] = {"hits": [], "dice": []}
        for place, pool in sorted(pair for pair in self._pools.items() if pair[0] < self.position):
            faces = tuple(self._faces[place : place + pool.size])
            if pool.counts_hits:
                keys["hits"].append(hits_in(pool.dice, self._counted.get(place, faces)))
            else:
                keys["dice"] += faces
        return keys

    def knows(self, pool: Chance) -> bool:
        return bool(self.hits_to_come and pool.counts_hits) or not self.unknown(pool.size)

    def unknown(self, count: int) -> list[int]:
        """Return the places, among the next so many dice, of those that have yet to fall."""
        places = range(self.position, self.position + count)
        return [place for place in places if place >= len(self._faces) or self._faces[place] == _WANTED]

    def add_real(self, faces: Faces) -> list[int]:
        places = self.unknown(len(self._faces) + len(faces))[: len(faces)]
        self._fill(places, faces)
        self.typed = True
        return places

    def add_hits(self, pool: Chance, hits: int) -> list[int]:
        """Enter the hits of the next pool. It takes up its places all the same, so that no later die moves."""
        pool.check(hits)
        self._counted[self.position] = hits
        self._fill(places := list(range(self.position, self.position + pool.size)), [_COUNTED] * pool.size)
        self.typed = True
        return places

    def take_back(self, places: list[int]) -> Roll:
        """Remove what was typed for these places and return it. Dice that came later keep their places."""
        faces = tuple(self._faces[place] for place in places)
        self._fill(places, [_WANTED] * len(places))
        return self._counted.pop(places[0], faces)

    def take_for(self, pool: Chance) -> Roll:
        place = self.position
        self._pools[place] = pool
        if self.hits_to_come and pool.counts_hits and place not in self._counted:
            self._faces[place:place] = [_WANTED] * pool.size  # given dice wait for their turn
            with inside("hits", len(self._counted)):
                self.add_hits(pool, self.hits_to_come.popleft())
        faces = self.take(pool.size)
        return self._counted.get(place, faces)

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
                if self._counted and self._pools[self.position].counts_hits:
                    why = f"too few: the fight goes on after these {len(self._counted)}."
                    raise BadInput(f"{why} Give more, or a seed as well to roll the rest.", "hits")
                why = f"too few dice: {self._supplied} given, and at least {self._supplied + count} are needed."
                raise BadInput(f"{why} Give more, or a seed as well to roll the rest.", "dice")
            self.seed = new_seed() if self.seed is None else self.seed
            self._roll = Random(self.seed).choices
            self._roll(FACES, k=len(self.faces))  # so a resumed fight goes on as it would have
        return self._roll(FACES, k=count)
