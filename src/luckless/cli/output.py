"""Printing results in the form that was asked for."""

import json
from collections.abc import Mapping
from typing import Any

from luckless.cli.console import begin_csv, note, write
from luckless.errors import BadInput, printable, suggestion
from luckless.pipeline.resolving import Resolved
from luckless.play.fight import CardFight, Fight
from luckless.report.page import Page
from luckless.rules.editions.edition import BUILT_IN, built_in
from luckless.scenario import Scenario

_encode = json.JSONEncoder(check_circular=False).encode


class Output:
    def __init__(self, explain: bool = False, details: bool = False, **forms: bool | str) -> None:
        """`forms` holds those of json, csv, markdown and get that were asked for."""
        chosen = list(forms)
        if len(chosen) > 1:
            raise BadInput(f"--{chosen[0]} and --{chosen[1]} ask for different output. Keep one.")
        self.form = chosen[0] if chosen else "text"
        self.field = str(forms.get("get", ""))
        self.explain, self.details = explain, details
        self._has_heading = self._has_said_luck = False

    @property
    def is_page(self) -> bool:
        return self.form in ("text", "markdown")

    def drawn(self, page: Page) -> str:
        if self.form == "markdown":
            from luckless.report.render.markdown import drawn as as_markdown

            return as_markdown(page)
        from luckless.report.render.terminal import drawn

        return drawn(page)

    def data(self, data: Mapping[str, Any], scenario: Scenario | None = None) -> str:
        if self.form == "json":
            return _encode(data) + "\n"
        if self.form == "get":
            if self.field.split(".")[0] in data.get("by_luck", {}).get("none", ()) and not self._has_said_luck:
                note("Note: this is the luckless figure. For another, add --luck dice or --luck low.")
                self._has_said_luck = True
            return "\n" if "error" in data else _bare(data, self.field) + "\n"
        from luckless.report.render import rows
        from luckless.report.words import armies_in_words

        if not self._has_heading:
            begin_csv()
        heading = "" if self._has_heading else rows.csv_lines([rows.CSV_COLUMNS])
        self._has_heading = True
        return heading + rows.csv_rows(data, armies_in_words(scenario.subject) if scenario else {})

    def result(self, done: Resolved) -> str:
        return (
            self.drawn(page_of(done, self.explain, self.details))
            if self.is_page
            else self.data(done.data, done.scenario)
        )

    def finish(self, done: Resolved, text: str | None = None) -> None:
        """Print a command's only result, and exit 1 if it is not what was expected."""
        write(self.result(done) if text is None else text)
        if report_mismatches(done.data):
            raise SystemExit(1)


def page_of(done: Resolved, explain: bool = False, details: bool = False) -> Page:
    """Find what the result's page remarks on, and return that page."""
    from luckless import remarks

    if isinstance(done.done, Fight):
        from luckless.report.pages.battle import fight_page

        return fight_page(done.scenario, done.done, remarks.remark_on(done.done), explain)
    if isinstance(done.done, CardFight):
        from luckless.report.pages.point_luck import card_page

        return card_page(done.scenario, done.done, remarks.remark_on_card(done.done))
    if isinstance(done.done, list):
        from luckless.report.pages.odds.solved import solved_page

        lone_transports = remarks.may_lose_lone_transports(done.done)
        return solved_page(done.scenario, done.done, done.past, lone_transports, details or explain)
    from luckless.report.pages.plan import plan_page

    return plan_page(done.scenario, done.done, [*map(remarks.remark_on, done.done.fights)], explain)


def report_mismatches(data: Mapping[str, Any], where: str = "") -> bool:
    for mismatch in data.get("mismatches", ()):
        expected, got = (json.dumps(mismatch[key])[:200] for key in ("expected", "got"))
        parts = (where, data["name"], f"{mismatch['field']}: expected {expected}, got {got}")
        note(printable("Failed: " + ": ".join(part for part in parts if part)))
    return bool(data.get("mismatches"))


def _bare(data: Any, field: str) -> str:
    above = ""
    for key in field.split("."):
        if isinstance(data, list) and key.removeprefix("-").isdecimal() and -len(data) <= int(key[:9]) < len(data):
            data = data[int(key[:9])]
        elif isinstance(data, dict) and key in data:
            data = data[key]
        elif (
            isinstance(data, dict)
            and above in ("survivors", "rebuilding", "lost", "force", "home")
            and any(key in built_in(e).units for e in BUILT_IN)
        ):
            data = 0  # results leave zeros out
        else:
            fix = suggestion(key, data) if isinstance(data, dict) and data else "--json shows the fields."
            raise BadInput(f"the result has no field '{field}'. {fix}", "--get")
        above = key
    return printable(data) if isinstance(data, str) else json.dumps(data)
