"""Printing results in the form that was asked for."""

import json
from collections.abc import Mapping
from typing import Any

from luckless.cli.console import begin_csv, note, write
from luckless.errors import BadInput, blaming, printable, suggestion
from luckless.files.armies.names import unit_named
from luckless.pipeline.resolving import Resolved
from luckless.report.page import Page
from luckless.rules.editions.edition import BUILT_IN, Edition, built_in
from luckless.scenario import Scenario

_encode = json.JSONEncoder(check_circular=False).encode


class Output:
    def __init__(self, explain: bool = False, details: bool = False, **forms: bool | str) -> None:
        """`forms` holds those of json, csv, markdown and get that were asked for."""
        chosen = list(forms)
        if len(chosen) > 1:
            raise BadInput(f"--{chosen[0]} and --{chosen[1]} ask for different output. Keep one.")
        self.form = chosen[0] if chosen else "text"
        self.fields = [field.strip() for field in str(forms.get("get", "")).split(",")]
        self.explain, self.details = explain, details
        self.swept: dict[str, int] = {}  # in a grid: the counts of the battle at hand, by their columns in CSV
        self._has_heading = self._has_said_luck = False

    @property
    def is_page(self) -> bool:
        return self.form in ("text", "markdown")

    def render(self, page: Page) -> str:
        if self.form == "markdown":
            from luckless.report.render.markdown import render as as_markdown

            return as_markdown(page)
        from luckless.report.render.terminal import render

        return render(page)

    def data(self, data: Mapping[str, Any], scenario: Scenario | None = None, edition: Edition | None = None) -> str:
        """Return a result in the form that was asked for. With no `scenario`, its units are those of the `edition`."""
        if self.form == "json":
            return _encode(data) + "\n"
        if self.form == "get":
            luckless = data.get("by_luck", {}).get("none", ())
            if any(field.split(".")[0] in luckless for field in self.fields) and not self._has_said_luck:
                note("Note: this is the luckless figure. For another, add --luck dice or --luck low.")
                self._has_said_luck = True
            if data.get("proven") is False and "proven" not in self.fields:
                note("Note: a search was stopped, so this figure is not proven.")
            edition = scenario.edition if scenario else edition
            if not edition:  # bad input has neither
                return "\n"
            return "\t".join(_bare(data, field, edition) for field in self.fields) + "\n"
        from luckless.report.render import rows
        from luckless.report.words import armies_in_words

        if not self._has_heading:
            begin_csv()
        heading = "" if self._has_heading else rows.csv_lines([[*rows.CSV_COLUMNS, *self.swept]])
        self._has_heading = True
        return heading + rows.csv_rows(
            data, armies_in_words(scenario.subject) if scenario else {}, [*self.swept.values()]
        )

    def result(self, done: Resolved) -> str:
        if self.is_page:
            return self.render(done.page(self.explain, self.details))
        return self.data(done.data, done.scenario)

    def finish(self, done: Resolved, text: str | None = None) -> None:
        """Print a command's only result, and exit 1 if it is not what was expected."""
        write(self.result(done) if text is None else text)
        if report_mismatches(done.data):
            raise SystemExit(1)


def report_mismatches(data: Mapping[str, Any], where: str = "") -> bool:
    for mismatch in data.get("mismatches", ()):
        expected, got = (json.dumps(mismatch[key])[:200] for key in ("expected", "got"))
        parts = (where, data["name"], f"{mismatch['field']}: expected {expected}, got {got}")
        is_an_army = isinstance(mismatch["got"], dict) and isinstance(mismatch["expected"], dict)
        why = " (unit counts are compared whole)" if is_an_army else ""
        note(printable("Failed: " + ": ".join(part for part in parts if part) + why))
    return bool(data.get("mismatches"))


def _bare(result: Mapping[str, Any], field: str, edition: Edition) -> str:
    from luckless.report.json.fields import shape_of

    data: Any = result
    shape = shape_of(result["kind"])
    for key in field.split("."):
        if isinstance(data, list) and key.removeprefix("-").isdecimal() and -len(data) <= int(key[:9]) < len(data):
            data = data[int(key[:9])]
        elif isinstance(data, dict) and key in data:
            data = data[key]
        elif isinstance(data, dict) and (nothing := shape.left_out(key)) is not None:
            with blaming("--get"):
                data = data.get(_unit_name(key, edition), 0) if shape.is_by_unit else nothing
        else:
            fix = suggestion(key, data) if isinstance(data, dict) and data else "--json shows the fields."
            raise BadInput(f"the result has no field '{field}'. {fix}", "--get")
        shape = shape.inside(key)
    return printable(data) if isinstance(data, str) else json.dumps(data)


def _unit_name(typed: str, edition: Edition) -> str:
    """A script that serves several editions may ask for a unit that this one lacks."""
    if typed not in edition.units and any(typed in built_in(name).units for name in BUILT_IN):
        return typed
    return unit_named(edition, typed).name
