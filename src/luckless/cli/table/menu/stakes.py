"""What a captured territory was worth, in one key."""

from luckless.cli.table.menu.table import Leaders, Table
from luckless.cli.table.prompter import KeyPrompt
from luckless.errors import BadInput
from luckless.report.words import power_title
from luckless.rules.turn import Stakes, whose

_VALUES = {str(value): str(value) for value in range(100)}


def ask_stakes(table: Table, powers: Leaders) -> Stakes:
    ledger, stakes = table.ledger, Stakes()
    if not ledger or not ledger.turn:
        return stakes
    others = [name for name in ledger.powers if name != powers[1]]
    while True:
        place = "capital" if stakes.capital else "territory"
        place += f" of {power_title(stakes.belongs_to)}" if stakes.belongs_to else ""
        hint = f"Enter: none   c: it is {'no' if stakes.capital else 'a'} capital   f: it is freed for an ally"
        keys = _VALUES | {"enter": "0", "c-j": "0", "c": "capital", "f": "freed"}
        key = table.prompter.ask(KeyPrompt(f"What income does the {place} give? Type its number.", hint, keys))
        if key in _VALUES:
            return stakes._replace(territory_value=int(key))
        if key == "capital":
            stakes = stakes._replace(capital=not stakes.capital)
        if key == "freed" or not _is_known(table, powers, stakes):
            stakes = stakes._replace(belongs_to=table.pick_power("Whose is it?", others))


def _is_known(table: Table, powers: Leaders, stakes: Stakes) -> bool:
    assert table.ledger
    try:
        return bool(whose(table.ledger.powers, *powers, stakes))
    except BadInput:
        return False
