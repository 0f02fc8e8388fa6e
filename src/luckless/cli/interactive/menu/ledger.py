"""The ledger, from the menu."""

import re
from contextlib import suppress
from pathlib import Path

from luckless.cli.console import complain, note
from luckless.cli.interactive.army_prompt import ask_army
from luckless.cli.interactive.menu.keys import press
from luckless.cli.interactive.prompts import Back, ask_count, ask_new_file, ask_value, pick, yes
from luckless.cli.ledger_changes import (
    change_cash,
    do_again,
    pass_the_turn,
    place_units,
    start_game,
    starting_cash,
    take_back,
)
from luckless.cli.ledger_fight import LedgerFight
from luckless.errors import BadInput
from luckless.files.ledger import new_ledger, read_ledger
from luckless.files.values import whole_between
from luckless.play.dice import Tape
from luckless.play.fight import Fight
from luckless.report.page import GAP
from luckless.report.pages.board import board
from luckless.report.pages.ledger import ledger_page
from luckless.report.render.terminal import show
from luckless.rules.editions.edition import Edition
from luckless.rules.forces.army import MOST_IPC, MOST_UNITS
from luckless.rules.production import Power
from luckless.rules.protocol import DEFENDER
from luckless.rules.turn import Stakes
from luckless.scenario import Scenario

_ENTRIES = {"b": "Build", "i": "Income or pay", "s": "Set treasury", "n": "Next turn"}
_ENTRIES |= {"u": "Undo last entry", "r": "Redo"}
_KEYS = _ENTRIES | {"c": "Close ledger", "m": "Menu"}


def choose_ledger(edition: Edition) -> Path:
    found = {}
    for path in sorted([*Path().glob("*.yaml"), *Path().glob("*.yml")]):
        with suppress(OSError), path.open("rb") as file:
            if re.search(rb"(?m)^powers:", file.read(20_000)):
                found[str(path)] = str(path)
    key = pick("Which ledger?", found | {":new": "Start a new one", ":other": "Type a path"})
    if key == ":other":
        return ask_value("Path:", lambda text: (read_ledger(Path(text.strip())), Path(text.strip()))[1])
    if key != ":new":
        return Path(key)
    path = ask_new_file("File:", "war.yaml")

    def read(text: str) -> list[tuple[str, Power]]:
        return starting_cash(re.sub(r"\s*=\s*", "=", text).replace(",", " ").split() or [""] * (not edition.starts))

    hint = f"({'Enter for those of the edition, or ' if edition.starts else ''}such as germany=32 ussr=24)\n "
    if powers := ask_value("Powers:", read, hint=hint):
        new_ledger(path, edition, powers)
    else:
        starts = {name: name for name in edition.starts}
        start_game(path, edition, pick("Which start?", starts) if len(starts) > 1 else None)
    return path


def keep_ledger(path: Path) -> bool:
    """Returns whether the ledger stays open."""
    while True:
        ledger = read_ledger(path)
        show([GAP, *ledger_page(ledger, 4)])
        key = press(f"{path.name}. After a battle, 'Record in ledger' enters it.", _KEYS)
        if key in "cm":
            return key == "m"
        try:
            if key in "ur":
                note((take_back if key == "u" else do_again)(path)[1])
                continue
            if key == "n":
                pass_the_turn(path)
                continue
            power = pick("Which power?", {name: name for name in ledger.powers}, ledger.turn and ledger.turn.power)
            if key == "b":
                limit = ask_count("Build limit:", MOST_UNITS, str(ledger.powers[power].limit).lower())
                purchase = ask_army(ledger.edition, "attacker", message="New units, or none:")
                place_units(path, power, purchase, limit)
            elif key == "i":
                change_cash(path, power, ask_value("IPC (negative to pay):", whole_between(-(10**9))), None)
            else:
                change_cash(path, power, None, ask_value("New treasury:", whole_between(0)))
        except Back:
            continue
        except BadInput as error:
            complain(error)


def record_fight(path: Path, scenario: Scenario, trial: Fight, tape: Tape) -> Fight:
    """Enter a fight that was tried without the treasuries. A bill that cannot be paid becomes a sacrifice."""
    ledger, setup = read_ledger(path), trial.result.setup
    powers = {name: name for name in ledger.powers}
    if len(powers) < 2:
        raise BadInput("a fight needs two powers, and the ledger has one. Start a ledger with more.")
    attacker, defender = pick("Who attacked?", powers, ledger.turn and ledger.turn.power), ""
    if not setup.is_a_flight and not any(share.power for share in setup.armies[DEFENDER].owners[:1]):
        defender = pick("Who defended?", {name: name for name in powers if name != attacker})
    if trial.result.captured and ledger.turn:
        value = ask_count("The territory's income:", MOST_IPC, "0") or 0
        scenario = scenario._replace(stakes=Stakes(value, yes("Is it a capital?", False)))
    entry = LedgerFight(path, f"{attacker},{defender}")
    entry.funded(scenario)
    entry.warn()
    done = entry.enter(scenario, trial, tape)
    if done is not trial:
        show(board(done))
    note(entry.receipt())
    return done
