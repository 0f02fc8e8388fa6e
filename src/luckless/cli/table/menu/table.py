"""What all parts of the menu share: the screen, the rules in force and the open ledger."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from luckless.cli.recording import Recorder
from luckless.cli.request import Request
from luckless.cli.table.army_prompt import ArmyCheck, ArmyPrompter, against
from luckless.cli.table.prompter import Back, MenuStep, Prompter, Screen
from luckless.errors import BadInput, quoted
from luckless.files.merging import Spec
from luckless.files.stores.ledger import OutOfDate, editing, read_ledger
from luckless.game.actions import GameAction, change_rules
from luckless.game.ledger import Entry, GameRules, Ledger
from luckless.game.names import power_title
from luckless.report.page import GAP, Line, Page
from luckless.report.pages.ledger import changes_page, powers_page, status_line
from luckless.rules.editions.edition import Edition
from luckless.rules.forces.army import Army
from luckless.rules.forces.setup import Rules
from luckless.rules.house_rules import HouseRules
from luckless.rules.protocol import ATTACKER
from luckless.terminals import columns_of

if TYPE_CHECKING:
    from luckless.rules.boards.board import Place

Leaders = tuple[str, str]  # who attacks and who defends; empty until it is known
UNKNOWN: Leaders = ("", "")


class Table:
    def __init__(self, prompter: Prompter) -> None:
        self.prompter, self.screen = prompter, Screen(prompter)
        self.choices: Spec = {}  # the edition, luck and house rules chosen here, which win over luckless.yaml
        self.path: Path | None = None
        self.ledger: Ledger | None = None  # as the player sees it
        self._news: Page = []  # of changes made elsewhere, for the next bar
        self._drafts: dict[str, str] = {}  # what was typed for an entry that such a change stopped, by its topic

    def request(self, kind: str, spec: Spec | None = None) -> Request:
        keys = {"battle": ("edition", "luck"), "raid": ("edition", "luck"), "point_luck": ()}.get(kind, ("edition",))
        choices = {key: value for key, value in self.choices.items() if key in (*keys, "house_rules")}
        request = Request(kind, choices | (spec or {}))
        if self.ledger and kind != "point_luck":
            request.follow(self.ledger)
        return request

    @property
    def edition(self) -> Edition:
        return self.request("battle").edition

    @property
    def rules(self) -> Rules:
        request = self.request("battle")
        house_rules = request.settings.get("house_rules", {}) | self.choices.get("house_rules", {})
        return Rules(request.edition, HouseRules(**house_rules), (request.settings | self.choices).get("luck", "none"))

    def choose_rule(self, rule: str, rules: HouseRules) -> None:
        self.choose(house_rules=self.choices.get("house_rules", {}) | {rule: getattr(rules, rule)})

    def choose(self, **choices: Any) -> None:
        """Change the rules in force. An open ledger keeps the change, as an entry."""
        before, self.choices = self.game_rules, self.choices | choices
        if self.ledger and (rules := self.game_rules) != before:
            self.record(lambda ledger: change_rules(ledger, rules))

    @property
    def game_rules(self) -> GameRules:
        _, house_rules, luck = self.rules
        return GameRules(luck, house_rules)

    def read(self, path: Path | None) -> None:
        """Open the ledger at this path, or read it again. With None, or one that cannot be read, none is open."""
        if path != self.path:
            self._news, self._drafts = [], {}
        seen = self.ledger if path == self.path else None
        self.path = self.ledger = None
        self.prompter.status = []
        if path:
            self.ledger, self.path = read_ledger(path), path
            self.choices["edition"] = self.ledger.edition
            if rules := self.ledger.rules:
                self.choices |= rules.as_keys()
            self.prompter.status = [status_line(self.ledger, columns_of(sys.stderr) - 1)]
            if seen and (changes := self.ledger.changes_since(seen)):
                self._news += changes_page(self.ledger, changes)

    def press(self, steps: Sequence[MenuStep]) -> MenuStep:
        """Return the step that the player takes, who is first told of any change that was made elsewhere."""
        news, self._news = self._news, []
        if news and self.ledger:
            self.screen.add(news if self.screen.has_a_page_waiting else [GAP, *news, *powers_page(self.ledger)])
        return self.screen.press(steps)

    def catch_up(self) -> bool:
        """Read the ledger again, and say whether it has changes that the player has not seen."""
        self.read(self.path)
        return bool(self._news)

    def give_up(self, what_is_kept: str = "") -> NoReturn:
        """End a step that was chosen for a ledger that has since changed. The next bar shows the changes."""
        self.read(self.path)
        self._news.append(Line(f"Nothing was done here. {what_is_kept}".strip(), "notice"))
        raise Back

    @contextmanager
    def editing(self, what_is_kept: str = "") -> Iterator[Ledger]:
        """Change the ledger's file if it is still what the player saw, and otherwise `give_up`."""
        assert self.path
        if self._news:
            self.give_up(what_is_kept)
        try:
            with editing(self.path, self.game) as ledger:
                yield ledger
        except OutOfDate:
            self.give_up(what_is_kept)
        self.ledger = ledger

    @property
    def armies(self) -> ArmyPrompter:
        return ArmyPrompter(self.prompter, self.edition)

    @property
    def game(self) -> Ledger:
        """The ledger, where one is known to be open."""
        assert self.ledger
        return self.ledger

    def ask_entry(
        self,
        topic: str,
        message: str,
        act: Callable[[Ledger, str], Entry],
        default: str = "",
        hint: str = "",
        units: bool = False,
    ) -> None:
        """Ask until `act` can make an entry of the text, which may have `units` in it, and then record that.

        If the ledger changes meanwhile, the text is offered again at the next question on the same `topic`.
        """

        def read(text: str) -> str:
            act(self.game, text)
            return text

        if self.catch_up():
            self.give_up()
        default = self._drafts.pop(topic, default)
        text = self._drafts[topic] = self.prompter.ask_value(
            message, read, default, hint, self.edition if units else None
        )
        kept = text and f"If you take that step again, {quoted(text)} is still there."
        self.screen.add([self.record(lambda ledger: act(ledger, text), kept)])
        del self._drafts[topic]

    def record(self, action: GameAction, what_is_kept: str = "") -> Line:
        """Enter an action in the open ledger, by `editing` it, and return the news of it."""
        with self.editing(what_is_kept) as ledger:
            ledger.record(entry := action(ledger))
        return Line(entry.what, "bill")

    @property
    def mover(self) -> str:
        return self.ledger.mover if self.ledger else ""

    @property
    def has_a_board(self) -> bool:
        return bool(self.ledger and self.ledger.edition.has_a_board)

    def ask_place(self, message: str, hint: str = "", on_land: bool = False) -> "Place | None":
        """Ask for a place on the open ledger's board. Where a `hint` says so, Enter alone gives None."""
        board = self.game.territories().board

        def read(text: str) -> "Place | None":
            if not text.strip() and not hint:
                raise BadInput("type a place, or the beginning of its name.")
            place = board.find(text) if text.strip() else None
            if place and on_land and place.at_sea:
                raise BadInput(f"{place.name} is at sea. Name a territory.")
            return place

        return self.prompter.ask_value(message, read, hint=hint, names=board.names())

    def enemies(self, power: str) -> list[str]:
        return self.ledger.enemies_of(power) if self.ledger and power else []

    def check_owners(self, army: Army) -> None:
        for share in army.owners:
            if self.ledger and share.power:
                self.ledger.find(share.power)

    def checking(self, role: str, enemy: Army) -> ArmyCheck:
        """Return the check that an army's owners are in the ledger, and that it can meet this enemy."""
        may_meet = against(self.edition, role, enemy)

        def check(army: Army) -> None:
            self.check_owners(army)
            may_meet(army)

        return check

    def recorder(self, powers: Leaders) -> Recorder:
        assert self.path
        return Recorder(self.path, self.game, ",".join(powers), self._ask_power)

    def _ask_power(self, role: int, attacker: str) -> str:
        if role == ATTACKER:
            return self.pick_power("Who attacks?", list(self.game.powers))
        enemies = self.enemies(attacker) or [name for name in self.game.powers if name != attacker]
        if not enemies:
            raise BadInput("a fight needs two powers, and the ledger has one. Start a ledger with more.")
        return self.pick_power("Who defends?", enemies)

    def pick_power(self, message: str, names: list[str]) -> str:
        if len(names) == 1:
            return names[0]
        labels = {name: power_title(name) for name in names}
        return self.prompter.pick(message, labels, self.mover if self.mover in names else None)
