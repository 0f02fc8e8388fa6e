"""The menu's loop. It stays open between battles."""

from collections import Counter
from pathlib import Path

from luckless.cli.console import complain, progress_bar
from luckless.cli.interactive.menu.battles import Battles, MenuItem
from luckless.cli.interactive.menu.keys import height, paged, press
from luckless.cli.interactive.menu.ledger import choose_ledger, keep_ledger
from luckless.cli.interactive.menu.plans import plan
from luckless.cli.interactive.point_luck import CardGuide, ask_attack
from luckless.cli.interactive.prompts import Back, Keys, pick, yes
from luckless.cli.output import page_of
from luckless.cli.request import Request
from luckless.errors import BadInput
from luckless.files.ledger import read_ledger
from luckless.files.merging import Spec
from luckless.report.page import GAP, Line
from luckless.report.pages.point_luck import closing
from luckless.report.render.terminal import show
from luckless.report.words import LUCK, capital
from luckless.resolving import resolved
from luckless.rules.editions.edition import BUILT_IN, built_in
from luckless.rules.point_luck.card import CARD_ATTACKS


class Menu:
    def __init__(self) -> None:
        self.choices: Spec = {}  # the edition and luck chosen here, which win over luckless.yaml
        self.battles = Battles(self.request, self._height)
        self.ledger: Path | None = None
        self.victory_points: Counter[str] = Counter()

    def run(self) -> None:
        self._title()  # a bad settings file is refused before the menu opens
        Keys.escape_goes_back = True
        while True:
            try:
                offered = self._offered()
                key = press(self._title(), {key: label for key, (label, _) in offered.items()} | {"q": "Quit"})
                if key == "q":
                    return
                offered[key][1]()
            except Back:
                continue
            except BadInput as error:
                complain(error)

    def request(self, kind: str, spec: Spec | None = None) -> Request:
        choices = {key: value for key, value in self.choices.items() if key != "luck" or kind in ("battle", "raid")}
        return Request(kind, {**({} if kind == "point_luck" else choices), **(spec or {})})

    def _title(self) -> str:
        try:
            request = self.request("battle")
        except BadInput:
            if not Keys.escape_goes_back:
                raise
            return "luckless.yaml needs mending"
        parts = [request.edition.title, LUCK[request.luck]]
        parts += [f"ledger {self.ledger.name}"] if self.ledger else []
        parts += [f"VP {self._score()}"] if self.victory_points else []
        return f"{', '.join(parts)}. Press a key; Esc goes back."

    def _offered(self) -> dict[str, MenuItem]:
        return self.battles.offered(self.ledger) | {
            "r": ("Raid", self.battles.raid),
            "p": ("Point Luck", self._card),
            "o": ("Odds", self._odds),
            "n": ("Plan", lambda: plan(self.request("battle", {"luck": "none"}), self._height())),
            "l": ("Ledger", self._open_ledger),
            "e": ("Edition and luck", self._settings),
        }

    def _height(self) -> int:
        return height(len(self._offered()) + 1)

    def _open_ledger(self) -> None:
        ledger, self.ledger = self.ledger or choose_ledger(self.request("battle").edition), None  # until it is read
        self.choices["edition"], self.ledger = read_ledger(ledger).edition, ledger
        if not keep_ledger(ledger):
            self.ledger = None

    def _odds(self) -> None:
        reuse = self.battles.fight and "attacker" in self.battles.spec and yes("For the last battle?")
        scenario = self.request("odds", self.battles.spec if reuse else self.battles.ask_armies()).scenario()
        with progress_bar("Solving") as progress:
            page = page_of(resolved(scenario, progress))
        paged(page, self._height())

    def _card(self) -> None:
        request = self.request("point_luck")
        ask_attack(request.spec)
        scenario = request.scenario()
        if request.spec["attack"] not in CARD_ATTACKS:
            show(page_of(resolved(scenario)))
            return
        done = CardGuide(scenario).play()
        show([GAP, *closing(done)])
        if done.result.destroyed and done.result.victory_points is None:
            labels = {"Japan": "Japan", "Allies": "The Allies", "": "Nobody: the target is not a ship"}
            scorer = pick("Who scores the victory points?", {f":{key}": label for key, label in labels.items()})[1:]
            if scorer:
                self.victory_points[scorer] += done.result.points_if_a_ship
                show([Line(f"Victory points so far: {self._score()}", "bold")])

    def _score(self) -> str:
        return ", ".join(f"{name} {points}" for name, points in self.victory_points.items())

    def _settings(self) -> None:
        request = self.request("battle")
        editions = {name: built_in(name) for name in BUILT_IN}
        if not request.edition.built_in:
            editions["own"] = request.edition
        now = next(name for name, edition in editions.items() if edition is request.edition)
        edition = editions[pick("Edition:", {name: edition.title for name, edition in editions.items()}, now)]
        luck = pick("Luck:", {key: capital(text) for key, text in LUCK.items()}, request.luck)
        self.choices |= {"edition": edition, "luck": luck}
