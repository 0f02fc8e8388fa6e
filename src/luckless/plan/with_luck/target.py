"""One battle under dice or Low Luck, for which forces are being tried. A force wins if its chance is high enough."""

from functools import cached_property

from luckless.odds.backward import CHANCE, Figure
from luckless.plan.judges.probabilities import Probabilities
from luckless.plan.search.attacks import Target, Trial, UnitTypes
from luckless.plan.search.boxes import Box, Force, with_count

NEAR = 1e-10  # chances and means that are nearer than this are the same
_TRIALS_A_BATTLE = 0.1
_MOST_UNITS = 400  # for a purchase, since the time that a force takes grows with its cube


def in_steps(value: float) -> int:
    return round(value / NEAR)


class LuckyTarget(Target):
    """A trial's `loss` is how far its chance is from 1 or, if that is what counts, its mean loss."""

    wanted = 0.9
    counts_loss = False

    @cached_property
    def chances(self) -> Probabilities:
        return Probabilities(lambda done: self.effort.spend(0))

    @cached_property
    def _chances(self) -> dict[tuple[Force, bool], float]:
        return {}

    @cached_property
    def _lost_first(self) -> int:
        return next(iter(self.in_order_of_loss(self.ground)), 0)

    def asking(self, wanted: float, counts_loss: bool = False) -> "LuckyTarget":
        self.wanted, self.counts_loss = wanted, counts_loss
        self.forget_trials()
        return self

    def with_types(self, types: UnitTypes) -> Target:
        other = super().with_types(types)
        assert isinstance(other, LuckyTarget)
        other.most_units = max(_MOST_UNITS, 3 * self.defender.size)
        return other.asking(self.wanted)

    def patience(self, battles: int) -> int:
        return round(battles * _TRIALS_A_BATTLE)

    def chance(self, force: Force, with_aa: bool = True) -> float:
        if not self.may_take(force):
            return 0.0
        if (force, with_aa) not in self._chances:
            self.battles += 1
            self._chances[force, with_aa] = self.chances.of(self.setup(force), CHANCE._replace(hold=self.hold), with_aa)
        return self._chances[force, with_aa]

    def judge(self, force: Force) -> Trial:
        if (chance := self.chance(force)) < self.wanted - NEAR or not chance:
            return Trial(False)
        return Trial(
            True, in_steps(self.chances.of(self.setup(force), Figure(own_loss=1)) if self.counts_loss else 1 - chance)
        )

    def least_loss(self, box: Box) -> int | None:
        is_hopeless = (
            self.bounded
            and not self.is_settled(box)
            and sum(box[1]) <= self.most_units
            and self.chance(box[1], with_aa=False) < self.wanted - NEAR
        )
        return None if is_hopeless else super().least_loss(box)

    def loss_at_least(self, box: Box, of_the_largest: Trial) -> int:
        return 0 if self.counts_loss else of_the_largest.loss

    def narrowed(self, box: Box) -> Box:
        """The pass for its largest force has answered for every count of the type that is lost first."""
        low, high = box
        if not self.bounded or not self.is_settled(box) or not self.is_known_to_win(high):
            return box
        fewest = self.with_fewest(high, self._lost_first, low[self._lost_first])
        return with_count(low, self._lost_first, fewest[self._lost_first]), high

    def slimmest(self, box: Box) -> Force:
        return with_count(box[1], self._lost_first, box[0][self._lost_first])
