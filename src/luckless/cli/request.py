"""The scenario that a command's arguments, flags and prompts add up to."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from luckless.cli.console import note
from luckless.errors import BadInput
from luckless.files.armies.forms import ROSTER_ENDINGS
from luckless.files.armies.shorthand import is_an_army
from luckless.files.editions import edition_of
from luckless.files.merging import Spec, as_kind, merged, overridden
from luckless.files.stores.settings import group_settings
from luckless.files.values import HERE, path_in
from luckless.kinds.kind import kind_named
from luckless.pipeline.building import scenario_from
from luckless.pipeline.lending import edition_in
from luckless.rules.editions.edition import DEFAULT_EDITION, Edition
from luckless.rules.operation.invasion import FLEETS
from luckless.rules.protocol import ROLES
from luckless.scenario import Scenario
from luckless.shell import command

if TYPE_CHECKING:
    from luckless.files.document import Document
    from luckless.game.ledger import Ledger
    from luckless.game.parties import InGame
    from luckless.pipeline.batches import BatchItem

_EVERY_LUCK = ("odds", "raid_odds")  # these kinds show all three, with the usual one first
_FILE_ENDINGS = (*ROSTER_ENDINGS, ".jsonl", ".ndjson", ".txt")


class Request:
    def __init__(self, kind: str, flags: Spec) -> None:
        """The `flags` may name a ledger, under "playing", with the powers that fight."""
        playing = flags.get("playing", {})
        self.flags = flags
        self.spec: Spec = {key: value for key, value in flags.items() if key != "playing"} | {"kind": kind}
        self.settings = group_settings()
        self.game: InGame | None = None
        self.folder = HERE
        self.file: Path | None = None
        self._document: Document | None = None
        self.edition_file: Path | None = None  # what --edition would take to give a group's own edition
        if isinstance(typed := flags.get("edition"), str):
            self.spec["edition"], self.edition_file = edition_in(typed), path_in(typed, HERE)
        if "game" in playing:
            from luckless.files.stores.ledger import read_ledger

            self.follow(read_ledger(playing["game"]), playing.get("powers"))
        elif "powers" in playing:
            raise BadInput("this names a game's powers. Add --game FILE, or leave it out.", "--powers")

    def follow(self, ledger: "Ledger", powers: str | None = None) -> None:
        """Ask within this game: its rules stand in for the group's, and it knows the places and the cash."""
        from luckless.game.parties import InGame, named_powers

        self.game = InGame(ledger, named_powers(ledger, powers))
        if ledger.rules and self.spec["kind"] in _EVERY_LUCK:
            self.settings = self.settings | {"luck": ledger.rules.luck}

    def _defaults(self) -> Spec:
        """Return the keys that the game gives a scenario which lacks them. Another edition is refused later."""
        if not self.game:
            return {}
        keys: Spec = {"edition": self.game.ledger.edition}
        if rules := self.game.ledger.rules:
            keys |= {"house_rules": rules.house_rules._asdict()}
            keys |= {} if self.spec["kind"] in _EVERY_LUCK else {"luck": rules.luck}
        return keys

    @property
    def edition(self) -> Edition:
        default = self.game.ledger.edition if self.game else self.settings.get("edition", DEFAULT_EDITION)
        return edition_of(self.spec.get("edition", default), self.folder)

    def read_file(self, name: str) -> bool:
        """Lay the flags over the scenario in a file. False if the file is a roster instead."""
        from luckless.files.document import PassedOver
        from luckless.pipeline.batches import entries

        return self.take(name, list(islice((e for e in entries([name]) if not isinstance(e.spec, PassedOver)), 2)))

    def take(self, name: str, found: "list[BatchItem]") -> bool:
        if not found:
            raise BadInput("there is no battle in this file. Name another.", where=name)
        spec, document, self.folder, is_roster = found[0]
        if is_roster:
            return False
        if isinstance(spec, BadInput):
            raise spec
        assert isinstance(spec, dict)
        wanted, instead = self.spec["kind"], f"Use: {command('run', Path(name))}"
        if "logged" in spec:
            raise BadInput(f"this is a turn summary. Use: {command('odds', Path(name))}", where=name)
        if len(found) > 1:
            raise BadInput(f"this file holds several scenarios. {instead}", where=name)
        if wanted not in (spec["kind"], *kind_named(spec["kind"]).serves):
            raise BadInput(f"this scenario is of kind {spec['kind']}. {instead}", where=name)
        spec = as_kind(spec, wanted)
        if "edition" in spec and "edition" not in self.spec:
            is_a_path = isinstance(spec["edition"], str)
            self.edition_file = path_in(spec["edition"], self.folder) if is_a_path else Path(name)
        self.spec, self.file, self._document = overridden(spec, self.spec), Path(name), document
        return True

    @contextmanager
    def placing_errors(self) -> Iterator[None]:
        """Give an error the file's line, unless a flag caused it."""
        try:
            yield
        except BadInput as error:
            flagged: Any = self.flags
            for key in error.path[: 2 if error.path[:1] and error.path[0] in ROLES else 1]:
                flagged = flagged.get(key) if isinstance(flagged, dict) else None
            is_a_fleet = any(key in FLEETS for key in error.path[:1])
            from_a_flag = flagged is not None and (is_a_fleet or not isinstance(flagged, dict))
            document = self._document if error.path and not from_a_flag else None
            raise (document.placed(error) if document else error) from None

    def scenario_of(self, spec: Spec) -> Scenario:
        return scenario_from(merged(self._defaults(), spec), self.folder, self.settings, self.edition_file, self.game)

    def scenario(self, quietly: bool = False) -> Scenario:
        with self.placing_errors():
            scenario = self.scenario_of(self.spec)
        for notice in () if quietly else scenario.notices:
            note(f"Note: {notice}")
        return scenario


def names_a_file(argument: str) -> bool:
    """Say whether an argument is a file: by its ending or, if it is no army, by being there."""
    if not os.path.lexists(argument) and re.search(r"(?i)\s(vs\.?|versus)\s", argument):
        return False  # as in 'a.csv vs b.csv'
    if argument.rstrip().lower().endswith(_FILE_ENDINGS):
        return True
    folder = os.path.dirname(argument)
    if "*" in argument and os.path.isdir(folder):
        return True
    return os.path.isfile(argument) and bool(folder or not (argument.isdecimal() or is_an_army(argument)))
