"""The rulings that a group may switch. Flags, schema, settings and saved fights all follow from this list."""

from typing import Annotated, Literal, NamedTuple, get_args, get_type_hints


class Ruling(NamedTuple):
    about: str
    bears_on: tuple[str, ...]  # kinds of scenario
    by_default: str  # what the first setting does, and why
    otherwise: str  # what the second does


class HouseRules(NamedTuple):
    aa_reduction: Annotated[Literal["sixth", "six"], Ruling(
        "how AA cuts supported aircraft", ("battle", "odds"),
        "supported aircraft lose a sixth of their attack, as a gun would shoot down",
        "takes off 6, as the source says literally",
    )] = "sixth"  # fmt: skip
    finish_off: Annotated[bool, Ruling(
        "fight on against ineffective units", ("battle", "odds"),
        "a battle ends when a side has no effective unit, since 6n - 2 DP beat n defenders", "fights on",
    )] = False  # fmt: skip
    raid_counts: Annotated[Literal["sent", "effective"], Ruling(
        "which bombers do damage", ("raid",), "every bomber counts, as 3 is the average after AA",
        "counts only those still flying",
    )] = "sent"  # fmt: skip
    hit: Annotated[Literal["section", "one"], Ruling(
        "what a die destroys", ("point_luck",),
        "a die destroys all in its section, or stacking would always be best", "destroys one",
    )] = "section"  # fmt: skip

    def flipped(self, rule: str) -> "HouseRules":
        """The same rules with the other setting of one."""
        first, second = SETTINGS[rule]
        return self._replace(**{rule: second if getattr(self, rule) == first else first})


_DECLARED = {rule: get_args(hint) for rule, hint in get_type_hints(HouseRules, include_extras=True).items()}
RULINGS: dict[str, Ruling] = {rule: ruling for rule, (_, ruling) in _DECLARED.items()}
SETTINGS = {rule: get_args(kind) or (False, True) for rule, (kind, _) in _DECLARED.items()}


def rules_for(kind: str) -> list[str]:
    return [rule for rule, ruling in RULINGS.items() if kind in ruling.bears_on]
