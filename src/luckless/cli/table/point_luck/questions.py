"""What is asked before an attack on the card: its kind, its units, and the target's placement."""

import re
from collections import Counter
from collections.abc import Iterable

from luckless.cli.table.form import Form
from luckless.cli.table.prompter import Typing
from luckless.errors import BadInput
from luckless.files.merging import Spec
from luckless.files.values import whole_between
from luckless.report.pages import point_luck as pages
from luckless.report.words import capital, counted
from luckless.rules.point_luck import card
from luckless.rules.point_luck.card import MOST_BATTLE_UNITS, Attack, Placement
from luckless.rules.point_luck.placement import placements

_PLACED = re.compile(r"([0-9]{1,9}) *(?:on|x) *([0-9]{1,9})|([0-9])|[\s,;]+|(.)", re.IGNORECASE)


def ask_kind(form: Form, kinds: Iterable[str] = tuple(pages.ATTACKS), default: str | None = None) -> str:
    return form.pick("Attack", "Which attack?", {kind: capital(pages.ATTACKS[kind]) for kind in kinds}, default)


def ask_units(form: Form, spec: Spec, usual: int = MOST_BATTLE_UNITS) -> Spec:
    """Return the keys of an attack of a known kind, with what they lack."""
    spec, many = dict(spec), whole_between(1, card.MOST_TO_PLACE)
    if spec["attack"] not in card.CARD_ATTACKS:
        return spec
    if spec["attack"] == "battleship" and "units" not in spec:
        read, hint = whole_between(1, MOST_BATTLE_UNITS), "The battleship's battle units"
        spec["units"] = form.text("Units", read, str(min(usual, MOST_BATTLE_UNITS)), hint=hint)
        if "moves" not in spec:
            spec["moves"] = form.text("Moves", whole_between(0, spec["units"]), "0", hint="Each costs it an attack")
    elif "units" not in spec:
        spec["units"] = form.text("Squadrons", many, str(usual), hint="How many attack")
    if "target" not in spec:
        spec["target"] = form.text("Target", many, str(MOST_BATTLE_UNITS), hint="Its battle units")
    return spec


def read_columns(attack: Attack, text: str) -> Placement:
    """Read '1 3 5' or '4 on 1, 2 on 3'. One column alone takes all the units."""
    units: Counter[int] = Counter()
    parts = [part for part in _PLACED.findall(text) if any(part)]
    example = pages.by_columns(attack.row, placements(attack)[0])
    for count, column, alone, stray in parts:
        if stray:
            raise BadInput(f"name a column for each unit, as in {example}.")
        units[int(column or alone)] += int(count) if count else attack.target if len(parts) == 1 else 1
    placement = card.placed_on(attack.row, units)
    if units.total() != attack.target:
        raise BadInput(f"that places {counted(units.total(), 'unit')} of {attack.target}. Try {example}.")
    return placement


def placement_question(attack: Attack) -> Typing:
    return Typing(
        "Columns",
        lambda text: read_columns(attack, text),
        pages.by_columns(attack.row, placements(attack)[0]),
        f"The defender names a column{' for each unit' if attack.target > 1 else ''}",
        preview=lambda text, _: pages.placement_page(attack, read_columns(attack, text)),
        enter="Place",
    )
