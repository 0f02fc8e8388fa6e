"""luckless run."""

import sys
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Annotated, Any

import typer

from luckless.cli import flags
from luckless.cli.console import columns_of, complain, note, on_terminal, progress_bar, write
from luckless.cli.flags import one_of, with_flags
from luckless.cli.help import SCRIPTS
from luckless.cli.output import Output, report_mismatches
from luckless.cli.request import edition_in
from luckless.errors import BadInput, printable
from luckless.files.batches import Entry, entries
from luckless.files.document import PassedOver
from luckless.files.merging import Spec, overridden
from luckless.files.scenarios import scenario_from
from luckless.files.settings import group_settings
from luckless.progress import Watch
from luckless.report.page import Line
from luckless.report.render import markdown, rows
from luckless.report.words import counted, forces
from luckless.resolving import resolved

_MOST_NAMED = 20  # of the files that are passed over


@with_flags(
    *flags.OUTPUT,
    flags.EXPLAIN,
    one_of(
        "input_format",
        "How to read the input, if its name and content do not say.",
        ("yaml", "json", "jsonl", "csv", "xlsx"),
    )._replace(group=SCRIPTS),
    flags.EDITION,
    flags.LUCK,
    flags.SEED,
    *flags.house_rules("battle", "raid", "point_luck"),
)
def run(
    spec: Spec,
    output: Output,
    paths: Annotated[list[str], typer.Argument(metavar="PATH...", help="Files, folders, or - for standard input.")],
    details: Annotated[bool, typer.Option("--details", help="Show every scenario in full, not a summary.")] = False,
) -> None:
    """Resolve scenario files: YAML, JSON, CSV, Excel, or lines of 'A vs B'.

    Flags win over the files' own keys. Exit status: 1 if an expect failed or no plan exists, 2 if a scenario was bad.

    \b
    Examples:
      luckless run scenarios
      luckless run battles.csv --csv > results.csv
      echo "3 inf vs 1 inf" | luckless run - --json
    """
    if "-" in paths and on_terminal():
        note("Reading scenarios from the terminal. End with Ctrl-D.")
    found = _without_the_passed_over(entries(paths, spec.pop("input_format", None)))
    lender = Path(spec["edition"]) if "edition" in spec else None
    if "edition" in spec:
        spec["edition"] = edition_in(spec["edition"])
    head = list(islice(found, 1))
    streaming = bool(head) and head[0].document.streamed
    head += [] if streaming else islice(found, 1)
    batch = _Batch(output, spec, details or output.explain or (len(head) == 1 and not streaming), lender)
    batch.run(chain(head, found))
    raise typer.Exit(2 if batch.bad else 1 if batch.failed or batch.unplanned else 0)


def _without_the_passed_over(found: Iterator[Entry]) -> Iterator[Entry]:
    passed_over = 0
    for entry in found:
        if not isinstance(entry.spec, PassedOver):
            yield entry
        elif (passed_over := passed_over + 1) <= _MOST_NAMED:
            note(printable(f"Note: {entry.document.file} is passed over: {entry.spec.why}."))
    if passed_over > _MOST_NAMED:
        note(f"Note: so are {passed_over - _MOST_NAMED:,} more.")


class _Batch:
    def __init__(self, output: Output, flags: Spec, in_full: bool, lender: Path | None) -> None:
        self.lender = lender  # of the edition, for a plan's command
        self.output, self.flags, self.in_full = output, flags, in_full
        self.settings = group_settings()
        self.summary = output.is_page and not in_full
        self.is_narrow = output.form == "text" and columns_of(sys.stdout) < rows.ROW_WIDTH
        self.count = self.bad = self.failed = self.checked = self.unplanned = 0
        self.from_settings: dict[str, None] = {}

    def run(self, entries: Iterator[Entry]) -> None:
        to_screen = sys.stdout.isatty()
        if to_screen:  # the rows are the progress, and only a slow scenario needs a bar
            for entry in entries:
                with progress_bar("Solving") as progress:
                    answer = self._answer(entry, progress)
                self._print(entry, *answer, flush=True)
        else:
            with progress_bar("Scenarios", counting=True) as progress:
                for entry in entries:
                    answer = self._answer(entry, Watch(lambda _: progress(self.count)))
                    self._print(entry, *answer, flush=entry.document.streamed)
                    progress(self.count)
        if self.summary and self.count:
            write(self._footer())

    def _answer(self, entry: Entry, progress: Watch) -> tuple[str, dict[str, Any], BadInput | None]:
        self.count += 1
        try:
            if isinstance(entry.spec, BadInput):
                raise entry.spec
            assert isinstance(entry.spec, dict)
            spec = overridden(entry.spec, self.flags) if self.flags else entry.spec
            done = resolved(
                scenario_from(spec, entry.folder, self.settings, self.lender or Path(entry.document.file)), progress
            )
            text = self._row(done.data, forces(done.scenario)) if self.summary else self.output.result(done)
        except BadInput as error:
            placed = entry.document.placed(error)
            data = {"name": entry.name, "error": str(placed)}
            text = self._row(data) if self.summary else "" if self.output.is_page else self.output.data(data)
            return text, data, placed
        return (f"\n{text}" if self.in_full and self.output.is_page and self.count > 1 else text, done.data, None)

    def _print(self, entry: Entry, text: str, data: dict[str, Any], error: BadInput | None, flush: bool) -> None:
        write(text, flush or error is not None)
        if error:
            self.bad += 1
            complain(error)
        elif "mismatches" in data:
            self.checked += 1
            self.failed += bool(data["mismatches"]) and report_mismatches(data, entry.document.where())
        elif data.get("found") is False:
            self.unplanned += 1
        for notice in data.get("notices", ()):
            note(printable(f"Note: {entry.document.where()}: {notice}"))
        if "from_settings" in data:
            self.from_settings |= dict.fromkeys(data["from_settings"])

    def _row(self, data: dict[str, Any], armies: str = "") -> str:
        cells = [*rows.summary(data, self.count), printable(armies)]
        if self.output.form == "markdown":
            return (markdown.heading(rows.HEADINGS, rows.ALIGN) if self.count == 1 else "") + markdown.row(cells)
        if self.is_narrow:
            return self.output.drawn(rows.narrow_row(cells))
        return (rows.text_heading() if self.count == 1 else "") + rows.text_row(cells)

    def _footer(self) -> str:
        parts = [counted(self.count, "scenario")]
        parts += [f"{self.checked - self.failed:,} as expected"] if self.checked else []
        parts += [f"{self.failed:,} failed"] if self.failed else []
        parts += [f"{self.unplanned:,} without a plan"] if self.unplanned else []
        parts += [f"{self.bad:,} bad"] if self.bad else []
        lines = ["", f"{', '.join(parts)}. IPC lost are attacker / defender."]
        lines += [f"From luckless.yaml: {', '.join(self.from_settings)}"] if self.from_settings else []
        return self.output.drawn([*map(Line, lines)]) if self.is_narrow else "\n".join([*lines, ""])
