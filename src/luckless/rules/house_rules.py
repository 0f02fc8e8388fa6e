"""The rulings that a group may switch. Flags, schema, settings and saved fights all follow from this list."""

from typing import Annotated, Literal, NamedTuple, get_args, get_type_hints


class Ruling(NamedTuple):
    about: str
    bears_on: str  # the sort of fight
    settings: tuple[str, str]  # each in the players' words; the first is the default
    reason: str  # for the default


class HouseRules(NamedTuple):
    aa_reduction: Annotated[Literal["sixth", "six"], Ruling(
        "how AA cuts supported aircraft", "battle",
        ("AA cuts supported aircraft by a sixth", "AA cuts supported aircraft by 6"),
        "a sixth is what a gun would shoot down, though the source says 6",
    )] = "sixth"  # fmt: skip
    finish_off: Annotated[bool, Ruling(
        "fight on against ineffective units", "battle",
        ("a battle ends when a side has no effective unit", "ineffective units are fought to the end"),
        "the source has 6n - 2 DP beat n defenders",
    )] = False  # fmt: skip
    raid_counts: Annotated[Literal["sent", "effective"], Ruling(
        "which bombers do damage", "raid", ("every bomber sent does damage", "only effective bombers do damage"),
        "3 is already the average after AA",
    )] = "sent"  # fmt: skip
    hit: Annotated[Literal["section", "one"], Ruling(
        "what a die destroys", "point_luck", ("a die destroys all in its section", "a die destroys one unit"),
        "otherwise stacking would always be best",
    )] = "section"  # fmt: skip

    def is_usual(self, rule: str) -> bool:
        return bool(getattr(self, rule) == SETTINGS[rule][0])

    def in_words(self, rule: str) -> str:
        return RULINGS[rule].settings[not self.is_usual(rule)]

    def flipped(self, rule: str) -> "HouseRules":
        """The same rules with the other setting of one."""
        first, second = SETTINGS[rule]
        return self._replace(**{rule: second if getattr(self, rule) == first else first})


_DECLARED = {rule: get_args(hint) for rule, hint in get_type_hints(HouseRules, include_extras=True).items()}
RULINGS: dict[str, Ruling] = {rule: ruling for rule, (_, ruling) in _DECLARED.items()}
SETTINGS = {rule: get_args(kind) or (False, True) for rule, (kind, _) in _DECLARED.items()}


def rules_for(kind: str) -> list[str]:
    return [rule for rule, ruling in RULINGS.items() if kind == ruling.bears_on]
