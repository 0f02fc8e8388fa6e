"""The menu's loop. It stays open between battles, and with a ledger it leads through the turn."""

from contextlib import suppress

from luckless.cli.console import complain, note, progress_bar
from luckless.cli.table.menu.changes import Changes
from luckless.cli.table.menu.last_fight import LastFight
from luckless.cli.table.menu.ledger import keep_ledger, open_ledger, turn_steps
from luckless.cli.table.menu.new_fights import NewFights
from luckless.cli.table.menu.plans import plan
from luckless.cli.table.menu.settings import ask_edition_and_luck, ask_house_rules
from luckless.cli.table.menu.table import Table
from luckless.cli.table.point_luck.loop import CardTable
from luckless.cli.table.prompter import Back, MenuStep, Prompter
from luckless.errors import BadInput
from luckless.files.stores.settings import SETTINGS_FILE, group_settings
from luckless.hints import WITH_A_LEDGER, in_a_menu
from luckless.pipeline.resolving import resolve_scenario
from luckless.report.page import Line, Span
from luckless.report.words import LUCK
from luckless.rules.house_rules import RULINGS

# What hints name here, in place of flags.
_STEPS = dict.fromkeys(RULINGS, "the other ruling (h)") | {
    "edition": "the {} edition (e)",
    "save_transports": "the order to save them (t)",
    "ignore_subs": "the order to ignore it (t)",
    "best_play": "the sure plan (n)",
}


class Menu:
    def __init__(self, prompter: Prompter) -> None:
        self.prompter, self.table = prompter, Table(prompter)
        self.last = LastFight(self.table)
        self.new, self.changes = NewFights(self.table, self.last), Changes(self.table, self.last)
        self.is_open = True

    def run(self) -> None:
        group_settings()  # a bad file is refused before the menu opens
        try:
            with self.prompter.in_a_loop():
                while self.is_open:
                    with suppress(Back), in_a_menu({**_STEPS, **WITH_A_LEDGER} if self.table.ledger else _STEPS):
                        self.prompter.take(self.table.press(self._steps()).do)
        except KeyboardInterrupt:
            if self.last.is_pending:
                note(f"The last fight is not recorded in {self.table.path}.")
            raise

    def _steps(self) -> list[MenuStep]:
        """Return the steps on offer, the likeliest first. Where two have one key, the earlier has it."""
        table, last, leave = self.table, self.last, MenuStep("q", "Quit", self._quit, True)
        try:
            table.read(table.path)
        except BadInput as error:
            complain(error)
            note("The ledger is closed.")
        try:
            edition, _, luck = table.rules
        except BadInput as error:
            complain(error)
            return [MenuStep("r", f"Read {SETTINGS_FILE} again", is_next=True), leave]
        shown = last.fought and last.current.operation.rules
        is_told_above = shown and (shown.edition, shown.luck) == (edition, luck)
        if not table.ledger and not is_told_above:
            game = Span(f"{edition.title}, {LUCK[luck]}", "bold")
            self.prompter.status = [Line([game, Span(". Press a key; Esc goes back.", "dim")])]
        is_time = not (table.ledger and table.ledger.has_built)  # to fight
        is_opening = not (last.fought or table.ledger or self.new.planned)
        starting, turn = self.new.steps(is_time and not last.is_pending, is_opening), turn_steps(table, last)
        steps = [*starting, *turn] if is_time else [*turn, *starting]
        steps += [*last.steps(), *self.changes.steps()]
        steps += [
            MenuStep("o", "Odds", self._odds, is_opening),
            MenuStep("n", "Plan", self._plan, is_opening),
            MenuStep("p", "Point Luck", self._card, is_opening),
            MenuStep("l", "Ledger", self._ledger, is_opening),
            MenuStep("h", "House rules", self._house_rules, is_opening),
            MenuStep("e", "Luck" if table.ledger else "Edition and luck", lambda: ask_edition_and_luck(table)),
            leave,
        ]
        return [step for i, step in enumerate(steps) if all(other.key != step.key for other in steps[:i])]

    def _quit(self) -> None:
        self.last.close()
        self.is_open = False

    def _ledger(self) -> None:
        if self.table.ledger:
            keep_ledger(self.table, self.last)
        else:
            open_ledger(self.table)
            self.last.part_from_its_ledger()

    def _odds(self) -> None:
        fought = self.last.fought
        reuse = fought and "attacker" in fought.spec and self.prompter.yes("For the last battle?")
        spec = fought.spec if fought and reuse else self.table.armies.ask_battle()
        scenario = self.table.request("odds", spec).scenario()
        with progress_bar("Solving") as progress:
            self.table.screen.show(resolve_scenario(scenario, progress).page(details=True), from_the_top=True)

    def _plan(self) -> None:
        self.new.planned = plan(self.table)
        if self.new.planned and not self.last.is_pending:
            self.last.fought = None

    def _card(self) -> None:
        card = CardTable(self.prompter, self.table.request("point_luck"), "Menu")
        card.run()
        self.table.choose_rule("hit", card.rules)

    def _house_rules(self) -> None:
        ask_house_rules(self.table)
        self.last.follow_the_house_rules()
