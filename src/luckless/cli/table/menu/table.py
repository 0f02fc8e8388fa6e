"""What all parts of the menu share: the screen, the rules in force and the open game."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from luckless.cli.recording import Recorder
from luckless.cli.request import Request
from luckless.cli.table.army_prompt import ArmyCheck, ArmyForm, against
from luckless.cli.table.form import Form, Value
from luckless.cli.table.keys import Step
from luckless.cli.table.prompter import Leave, Prompter
from luckless.cli.table.real_dice import Habit, habit_of
from luckless.errors import BadInput, quoted
from luckless.files.merging import Spec
from luckless.files.stores.ledger import OutOfDate, editing, read_ledger
from luckless.game.actions import GameAction, change_rules
from luckless.game.ledger import Entry, GameRules, Ledger
from luckless.game.names import power_title
from luckless.game.parties import AskPower
from luckless.report.page import Page
from luckless.report.pages.ledger import changes_page, game_header, told
from luckless.rules.editions.edition import Edition
from luckless.rules.forces.army import Army
from luckless.rules.forces.setup import Rules
from luckless.rules.house_rules import HouseRules
from luckless.rules.protocol import ATTACKER

Leaders = tuple[str, str]  # who attacks and who defends; empty until it is known
UNKNOWN: Leaders = ("", "")


class View(NamedTuple):
    """A subject that lies over the fight or the game until another step is taken."""

    pages: Sequence[Page]  # its forms, longest first
    steps: Sequence[Step] = ()  # its own
    from_the_top: bool = True
    is_a_result: bool = True  # so it stays in the terminal on quitting


class Table:
    def __init__(self, prompter: Prompter) -> None:
        self.prompter = prompter
        self.view: View | None = None
        self.choices: Spec = {}  # the edition, luck and house rules chosen here, which win over luckless.yaml
        self.path: Path | None = None
        self.ledger: Ledger | None = None  # as the player sees it
        self._habit = Habit()  # of fights outside a game
        self._changes: Page = []  # that were made elsewhere, and that the player has yet to see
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
        """Change the rules in force. An open game keeps the change, as an entry."""
        before, self.choices = self.game_rules, self.choices | choices
        if self.ledger and (rules := self.game_rules) != before:
            self.record(lambda ledger: change_rules(ledger, rules))

    @property
    def game_rules(self) -> GameRules:
        _, house_rules, luck = self.rules
        return GameRules(luck, house_rules)

    @property
    def habit(self) -> Habit:
        return habit_of(self.ledger, self.path) if self.ledger and self.path else self._habit

    def read(self, path: Path | None) -> None:
        """Open the game at this path, or read it again. With None, or one that cannot be read, none is open."""
        if path != self.path:
            self._changes, self._drafts = [], {}
        seen = self.ledger if path == self.path else None
        self.path = self.ledger = None
        if path:
            self.ledger, self.path = read_ledger(path), path
            self.choices["edition"] = self.ledger.edition
            if rules := self.ledger.rules:
                self.choices |= rules.as_keys()
            if seen and (changes := self.ledger.changes_since(seen)):
                self._changes += changes_page(self.ledger, changes)

    def show_the_header(self) -> None:
        self.prompter.header = game_header(self.ledger, self.rules)

    def press(self, steps: Sequence[Step], pages: Sequence[Page], from_the_top: bool = False) -> Step:
        """Return the step that the player takes, who is first told of any change that was made elsewhere."""
        self.prompter.news[:0], self._changes = self._changes, []
        return self.prompter.press(steps, pages, from_the_top)

    def catch_up(self) -> bool:
        """Read the game again, and say whether it has changes that the player has not seen."""
        self.read(self.path)
        return bool(self._changes)

    def give_up(self, what_is_kept: str = "") -> NoReturn:
        """End a step that was chosen for a game that has since changed. The next screen shows the changes."""
        self.read(self.path)
        self.prompter.tell(f"Nothing was done here. {what_is_kept}".strip())
        raise Leave

    @contextmanager
    def editing(self, what_is_kept: str = "") -> Iterator[Ledger]:
        """Change the game's file if it is still what the player saw, and otherwise `give_up`."""
        assert self.path
        if self._changes:
            self.give_up(what_is_kept)
        try:
            with editing(self.path, self.game) as ledger:
                yield ledger
        except OutOfDate:
            self.give_up(what_is_kept)
        self.ledger = ledger
        self.show_the_header()

    @property
    def game(self) -> Ledger:
        """The ledger, where one is known to be open."""
        assert self.ledger
        return self.ledger

    def fill_in(self, title: str | Page, questions: Callable[[Form], Value]) -> Value:
        return Form(self.prompter, title).fill_in(questions)

    def armies(self, form: Form) -> ArmyForm:
        return ArmyForm(form, self.edition)

    def ask_entry(
        self, form: Form, topic: str, label: str, act: Callable[[Ledger, str], Entry], default: str = "", **looks: Any
    ) -> None:
        """Ask until `act` can make an entry of the text, and then record that.

        If the game changes meanwhile, the text is offered again at the next question on the same `topic`.
        """

        def read(text: str) -> str:
            act(self.game, text)
            return text

        if self.catch_up():
            self.give_up()
        form.typed |= {label: self._drafts.pop(topic)} if topic in self._drafts else {}
        looks = {"enter": "Record it", "preview": lambda text, _: [told(self.game, act(self.game, text).what)]} | looks
        text = self._drafts[topic] = form.text(label, read, default, **looks)
        self.record(
            lambda ledger: act(ledger, text), text and f"If you take that step again, {quoted(text)} is still there."
        )
        del self._drafts[topic]

    def record(self, action: GameAction, what_is_kept: str = "") -> None:
        """Enter an action in the open game, by `editing` it, and tell of it."""
        with self.editing(what_is_kept) as ledger:
            ledger.record(entry := action(ledger))
        self.prompter.tell([told(ledger, f"Recorded: {entry.what}.", "bill")])

    @property
    def mover(self) -> str:
        return self.ledger.mover if self.ledger else ""

    @property
    def has_a_board(self) -> bool:
        return bool(self.ledger and self.ledger.edition.has_a_board)

    def enemies(self, power: str) -> list[str]:
        return self.ledger.enemies_of(power) if self.ledger and power else []

    def check_owners(self, army: Army) -> None:
        for share in army.owners:
            if self.ledger and share.power:
                self.ledger.find(share.power)

    def checking(self, role: str, enemy: Army) -> ArmyCheck:
        """Return the check that an army's owners are in the game, and that it can meet this enemy."""
        may_meet = against(self.edition, role, enemy)

        def check(army: Army) -> None:
            self.check_owners(army)
            may_meet(army)

        return check

    def recorder(self, powers: Leaders, ask: AskPower | None = None) -> Recorder:
        assert self.path
        return Recorder(self.path, self.game, ",".join(powers), ask)

    def asking_for_powers(self, form: Form) -> AskPower:
        """Return what asks for a side's power, where neither its army nor its place nor the turn tells."""

        def ask(role: int, attacker: str) -> str:
            if role == ATTACKER:
                return self.pick_power(form, "By", "Who attacks?", list(self.game.powers))
            enemies = self.enemies(attacker) or [name for name in self.game.powers if name != attacker]
            if not enemies:
                raise BadInput("a fight needs two powers, and this game has one. Start a game with more.")
            return self.pick_power(form, "Against", "Who defends?", enemies)

        return ask

    def pick_power(self, form: Form, label: str, message: str, names: list[str]) -> str:
        labels = {name: power_title(name) for name in names}
        return form.pick(label, message, labels, self.mover if self.mover in names else None)
