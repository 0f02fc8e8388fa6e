"""The scenario that a command's arguments, flags and prompts add up to."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from luckless.errors import BadInput
from luckless.files.editions import edition_of
from luckless.files.merging import Spec, overridden
from luckless.files.scenarios import HERE, scenario_from
from luckless.files.settings import group_settings
from luckless.rules.editions.edition import DEFAULT_EDITION, Edition
from luckless.rules.protocol import ROLES
from luckless.scenario import Scenario

if TYPE_CHECKING:
    from luckless.files.document import Document


class Request:
    def __init__(self, kind: str, flags: Spec) -> None:
        self.flags = flags
        self.spec: Spec = {**flags, "kind": kind}
        self.settings = group_settings()
        self.default_edition: Edition | None = None
        self.folder = HERE
        self.file: Path | None = None
        self._document: Document | None = None

    @property
    def edition(self) -> Edition:
        default = self.default_edition or self.settings.get("edition", DEFAULT_EDITION)
        return edition_of(self.spec.get("edition", default), self.folder)

    @property
    def luck(self) -> str:
        return str(self.spec.get("luck", self.settings.get("luck", "none")))

    def read_file(self, name: str) -> bool:
        """Lay the flags over the scenario in a file. False if the file is a roster instead."""
        from luckless.files.batches import entries

        found = list(islice(entries([name]), 2))
        spec, document, self.folder, is_roster = found[0]
        if is_roster:
            return False
        if isinstance(spec, BadInput):
            raise spec
        if len(found) > 1:
            raise BadInput(f"this file holds several scenarios. Use: luckless run {name}", where=name)
        wanted = self.spec["kind"]
        if spec["kind"] != wanted and {spec["kind"], wanted} != {"battle", "odds"}:
            raise BadInput(f"this scenario is of kind {spec['kind']}. Use: luckless run {name}", where=name)
        if spec["kind"] != wanted:
            spec = {key: value for key, value in spec.items() if key not in ("expect", "unfinished")}
        if "edition" in self.spec:
            self.spec["edition"] = edition_of(self.spec["edition"], HERE)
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
            from_a_flag = flagged is not None and not isinstance(flagged, dict)
            document = self._document if error.path and not from_a_flag else None
            raise (document.placed(error) if document else error) from None

    def scenario(self) -> Scenario:
        with self.placing_errors():
            default = {"edition": self.default_edition} if self.default_edition else {}
            return scenario_from(default | self.spec, self.folder, self.settings)
