"""The two armies of a command: its arguments, a scenario file, or prompts for what is missing."""

from typing import Annotated

import typer

from luckless.cli import completion
from luckless.cli.console import on_terminal
from luckless.cli.request import Request, names_a_file
from luckless.errors import BadInput, inside
from luckless.files.armies.forms import long_form
from luckless.files.armies.versus import split_versus
from luckless.files.scenarios.sides import army_of
from luckless.files.values import HERE
from luckless.rules.forces.army import Army
from luckless.rules.forces.who_fights import only_flies
from luckless.rules.protocol import ROLES

Attacker = Annotated[
    str | None,
    typer.Argument(
        metavar="ATTACKER",
        help="An army or a roster; or alone, 'A vs B' or a scenario file.",
        autocompletion=completion.armies,
    ),
]
Defender = Annotated[
    str | None, typer.Argument(metavar="DEFENDER", help="An army or a roster.", autocompletion=completion.armies)
]
More = Annotated[
    list[str] | None,
    typer.Argument(metavar="MORE", help="So that 'A vs B' needs no quotes.", autocompletion=completion.armies),
]


def read_armies(request: Request, attacker: str | None, defender: str | None, more: list[str] | None = None) -> Request:
    if more:  # typed without quotes
        attacker, defender = " ".join([attacker or "", defender or "", *more]), None
        if not split_versus(attacker):
            raise BadInput("there are more than two armies here. Put each in double quotes, or 'vs' between the two.")
    if attacker is not None and defender is None:
        if not names_a_file(attacker):
            attacker, defender = split_versus(attacker) or (attacker, None)
        elif request.read_file(attacker):
            return request
    may_lack_an_army = request.spec.keys() & {"fleet", "at"} or "fly_over" in request.spec.get("attacker", {})
    if attacker is None and on_terminal() and not may_lack_an_army:
        from luckless.cli.table.inline import armies_inline

        typed = armies_inline(request.edition).ask_battle()
        attacker, defender, request.spec = typed.pop("attacker"), typed.pop("defender"), typed | request.spec
    for role, text in zip(ROLES, (attacker, defender), strict=True):
        if text is None and role == "defender" and "at" in request.spec:
            continue  # the place knows
        if text is None and role == "defender" and only_flies(request.edition, _attacker(request)):
            text = "none"
        elif text is None:
            text = _ask_for(request, role)
        request.spec[role] = {**long_form(request.spec.get(role, {"units": text})), "units": text}
    return request


def _attacker(request: Request) -> Army:
    edition = request.edition
    with inside("attacker"):
        return army_of(edition, request.spec["attacker"], "attacker", HERE)


def _ask_for(request: Request, role: str) -> str:
    if not on_terminal():
        example = 'luckless battle "3 inf, 2 arm" "4 inf"'
        example = 'luckless battle none "2 inf" --fleet "1 trn (2 inf)"' if "fleet" in request.spec else example
        raise BadInput(f"the argument {role.upper()} is missing. Give both armies, as in: {example}")
    from luckless.cli.table.army_prompt import against
    from luckless.cli.table.inline import armies_inline

    armies = armies_inline(request.edition)
    if "fleet" in request.spec:  # any list of units will do, and none too
        return armies.ask(role, label="Walks or flies in" if role == "attacker" else "")
    return armies.ask(role, against(request.edition, role, _attacker(request) if role == "defender" else Army()))
