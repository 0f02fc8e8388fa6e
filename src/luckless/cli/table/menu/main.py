"""The menu's loop. It has one subject at a time: the start, the game, the last fight, or a view that lies over them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from shutil import get_terminal_size

from luckless.cli.table.form import Form
from luckless.cli.table.keys import Key, Step
from luckless.cli.table.menu.changes import Changes
from luckless.cli.table.menu.games import correct, games_here, new_game, open_game
from luckless.cli.table.menu.home import game_pages, start_pages
from luckless.cli.table.menu.last_fight import LastFight
from luckless.cli.table.menu.new_fights import NewFights
from luckless.cli.table.menu.places import look_at_the_map
from luckless.cli.table.menu.plans import plan, planned_steps
from luckless.cli.table.menu.settings import ask_rules
from luckless.cli.table.menu.table import Table, View
from luckless.cli.table.menu.turn import must_buy_now, turn_steps, undo_steps
from luckless.cli.table.point_luck.loop import CardTable
from luckless.cli.table.prompter import Back, Prompter
from luckless.errors import BadInput
from luckless.files.stores.settings import SETTINGS_FILE, group_settings
from luckless.hints import WITH_A_LEDGER, in_a_menu
from luckless.report.page import GAP, Line, Page, height
from luckless.report.pages.ledger import sides_page, turn_line
from luckless.report.pages.log import log_page
from luckless.rules.house_rules import RULINGS

_LINES_BESIDE_A_RESULT = 4  # on quitting
# What hints name here, in place of flags.
_STEPS = dict.fromkeys(RULINGS, f"the other ruling (key {Key.RULES.pressed})") | {
    "edition": f"the {{}} edition (key {Key.RULES.pressed})",
    "save_transports": f"the order to save them (key {Key.ORDERS.pressed})",
    "ignore_subs": f"the order to ignore it (key {Key.ORDERS.pressed})",
    "best_play": f"a plan against best play (key {Key.PLAN.pressed})",
}


class Menu:
    def __init__(self, prompter: Prompter, game: Path | None = None) -> None:
        """A file that is bad is refused here, before the screen is taken."""
        self.prompter, self.table = prompter, Table(prompter)
        self.last = LastFight(self.table)
        self.new = NewFights(self.table, self.last)
        self.changes = Changes(self.table, self.last, self.new)
        self.is_open = True
        self._last_result: Sequence[Page] = [[]]  # its forms, longest first
        group_settings()
        self.table.read(game)

    def run(self) -> None:
        while self.is_open:
            with suppress(Back), in_a_menu({**_STEPS, **WITH_A_LEDGER} if self.table.ledger else _STEPS):
                step = self._next_step()
                self.table.view = self.table.view if step.key in (Key.BACK, Key.QUIT) else None
                self.prompter.take(step.do)

    @property
    def parting_page(self) -> Page:
        """What stays in the terminal: the last result, and how the game stands."""
        (columns, rows), ledger = get_terminal_size(), self.table.ledger
        fitting = (form for form in self._last_result if height(form, columns) < rows - _LINES_BESIDE_A_RESULT)
        page = [*next(fitting, self._last_result[-1])]
        if self.last.is_pending:
            page.append(Line(f"This fight is not recorded in {self.table.path}.", "bold notice"))
        elif ledger:
            page += [*([GAP] if page else []), *turn_line(ledger), Line(f"The game is kept in {ledger.path}.")]
        return page

    def _next_step(self) -> Step:
        table, leave = self.table, Step(Key.QUIT, self._quit)
        try:
            table.read(table.path)
        except BadInput as error:
            self.prompter.complain(error)
            self.prompter.tell("The game is closed.")
        try:
            table.show_the_header()
        except BadInput as error:
            self.prompter.complain(error)
            return table.press([Step(Key.ENTER, called=f"Read {SETTINGS_FILE} again"), leave], [])
        steps = _each_key_once([*self._steps(), leave])
        if view := table.view:
            self._last_result = view.pages if view.is_a_result else self._last_result
            own = [*view.steps, Step(Key.BACK, self._close_the_view)]
            others = (step._replace(is_next=step.key in (Key.ENTER, Key.QUIT)) for step in steps)
            return table.press(_each_key_once([*own, *others]), view.pages, view.from_the_top)
        if self.last.fought:
            self._last_result = self.last.current.pages
            return table.press(steps, self.last.current.pages, from_the_top=True)
        return table.press(steps, game_pages(table) if table.ledger else start_pages(steps), from_the_top=True)

    def _steps(self) -> Iterator[Step]:
        """Yield the steps on offer, the likeliest first. Where two have one key, the earlier has it."""
        table, last, ledger = self.table, self.last, self.table.ledger
        is_free = not last.is_pending  # to go on with the turn
        is_home = not last.fought
        of_the_fight = list(last.steps())
        yield from (step for step in of_the_fight if step.key is Key.ENTER)
        yield from planned_steps(last)
        if is_home and not ledger and (games := games_here()):
            yield Step(Key.ENTER, partial(table.read, games[0]), f"Continue {games[0]}")
        turn = [s._replace(is_next=s.is_next and is_free) for s in turn_steps(table, last.forget)] if ledger else []
        is_over = bool(ledger and ledger.has_built and not ledger.buys_first)  # the fighting of this turn
        starts = list(self.new.steps(is_free and not is_over))
        yield from [*turn, *starts] if must_buy_now(table) or is_over else [*starts, *turn]
        yield from self.changes.steps()
        yield from of_the_fight
        yield Step(Key.ODDS, self.new.odds, is_next=is_home)
        yield Step(Key.PLAN, partial(table.fill_in, Key.PLAN.label, partial(plan, table, last)), is_next=is_home)
        if ledger:
            yield from (step._replace(is_next=is_free) for step in undo_steps(table))
            yield from [Step(Key.MAP, partial(look_at_the_map, table), is_next=is_home)] if table.has_a_board else []
            yield Step(Key.LOG, self._log, is_next=is_home)
            yield Step(
                Key.CORRECT, partial(table.fill_in, "Correct the game", partial(correct, table)), is_next=is_home
            )
        is_the_start = is_home and not ledger
        yield Step(Key.NEW_GAME, partial(self._another_game, Key.NEW_GAME, new_game), is_next=is_the_start)
        yield Step(Key.OPEN_GAME, partial(self._another_game, Key.OPEN_GAME, open_game), is_next=False)
        yield Step(Key.CARD, self._card, is_next=is_the_start)
        yield Step(Key.RULES, self._rules, is_next=is_the_start)
        if last.fought:
            yield Step(Key.BACK, self._leave_the_fight, is_next=last.is_recorded)

    def _close_the_view(self) -> None:
        self.table.view = None

    def _leave_the_fight(self) -> None:
        """Go back to the fight's armies, if they can still be edited, and from there to the game or the start."""
        edit = next((step for step in self.changes.steps() if step.key is Key.EDIT and step.is_next), None)
        with suppress(Back):
            if edit:
                return self.new.edit()
        return self.last.forget()

    def _quit(self) -> None:
        self.last.close()
        self.is_open = False

    def _log(self) -> None:
        self.table.view = View(
            [[*log_page(self.table.game)[1:], *sides_page(self.table.game)]], is_a_result=False, from_the_top=False
        )

    def _another_game(self, key: Key, questions: Callable[[Table, Form], None]) -> None:
        self.last.close()
        self.table.fill_in(key.label, partial(questions, self.table))
        self.last.fought, self.last.planned = None, []

    def _card(self) -> None:
        card = CardTable(self.prompter, self.table.request("point_luck"), has_a_way_back=True)
        try:
            wants_to_quit = card.run()
        finally:
            self._last_result = [card.parting_page] if card.parting_page else self._last_result
        self.table.choose_rule("hit", card.rules)
        if wants_to_quit:
            self.table.show_the_header()
            self._quit()

    def _rules(self) -> None:
        with suppress(Back):
            ask_rules(self.table)
        self.last.follow_the_house_rules()


def _each_key_once(steps: Sequence[Step]) -> list[Step]:
    return [step for i, step in enumerate(steps) if all(other.key is not step.key for other in steps[:i])]
