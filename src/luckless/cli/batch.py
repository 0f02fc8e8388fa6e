"""Resolving many scenarios, for `run` and `odds`. A bad one does not stop the rest."""

import sys
from collections.abc import Iterator
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from luckless.cli.console import complain, note, on_terminal, progress_bar, write
from luckless.cli.output import Output, report_mismatches
from luckless.errors import BadInput, printable
from luckless.files.document import PassedOver
from luckless.files.merging import Spec, as_kind, overridden
from luckless.files.stores.settings import group_settings
from luckless.kinds.kind import kind_named
from luckless.pipeline.batches import BatchItem
from luckless.pipeline.building import scenario_from
from luckless.pipeline.lending import edition_in
from luckless.pipeline.resolving import Resolved, resolve_scenario
from luckless.progress import Watch
from luckless.report.page import GAP, Line, Page
from luckless.report.render import rows
from luckless.report.render.summary import SummaryRow, SummaryTable
from luckless.report.words import counted, forces, settings_line
from luckless.scenario import LeftOut
from luckless.terminals import columns_of, is_a_terminal

if TYPE_CHECKING:
    from luckless.report.pages.odds.many import ManyOdds

_MOST_NAMED = 20  # of the files that are passed over


def run_batch(found: Iterator[BatchItem], flags: Spec, output: Output, as_odds: bool = False) -> int:
    """Resolve and print every scenario that was found, with the flags laid over it. Return the exit status."""
    lender = Path(flags["edition"]) if "edition" in flags else None
    if "edition" in flags:
        flags["edition"] = edition_in(flags["edition"])
    found = _without_the_passed_over(_with_grids(map(_as_odds, found) if as_odds else found))
    head = list(islice(found, 1))
    streaming = bool(head) and head[0].document.streamed
    head += [] if streaming else islice(found, 1)
    is_alone = len(head) == 1 and not streaming and not _is_logged(head[0])
    batch = _Batch(output, flags, output.details or output.explain or is_alone, lender, as_odds)
    if head and _is_logged(head[0]):
        batch.settle_the_edition(head[0])
    elif not head and as_odds:
        raise BadInput("there is no battle or raid here. 'luckless run' resolves scenarios of every kind.")
    batch.run(chain(head, found))
    return 2 if batch.bad else 1 if batch.failed or batch.unplanned else 0


def _is_logged(entry: BatchItem) -> bool:
    return isinstance(entry.spec, dict) and "logged" in entry.spec


def _as_odds(entry: BatchItem) -> BatchItem:
    if not isinstance(entry.spec, dict):
        return entry
    kind = kind_named(entry.spec["kind"])
    for odds in {"odds", "raid_odds"} & {kind.name, *kind.serves}:
        return entry._replace(spec=as_kind(entry.spec, odds))
    document = entry.document._replace(file=entry.document.where())
    return BatchItem(PassedOver(f"a scenario of kind {kind.name} is no battle"), document)


def _with_grids(found: Iterator[BatchItem]) -> Iterator[BatchItem]:
    for entry in found:
        if not (isinstance(entry.spec, dict) and entry.spec["kind"] == "odds"):
            yield entry
            continue
        from luckless.files.scenarios.ranges import axes_of, cells

        try:
            yield from (entry._replace(spec=cell) for cell in cells(entry.spec, axes_of(entry.spec)))
        except BadInput as error:
            yield entry._replace(spec=error)


def _without_the_passed_over(found: Iterator[BatchItem]) -> Iterator[BatchItem]:
    passed_over = 0
    for entry in found:
        if not isinstance(entry.spec, PassedOver):
            yield entry
        elif (passed_over := passed_over + 1) <= _MOST_NAMED:
            note(printable(f"Note: {entry.document.file} is passed over: {entry.spec.why}."))
    if passed_over > _MOST_NAMED:
        note(f"Note: so are {passed_over - _MOST_NAMED:,} more.")


class _Batch:
    def __init__(self, output: Output, flags: Spec, in_full: bool, lender: Path | None, as_odds: bool) -> None:
        self.lender = lender  # of the edition, for a plan's command
        self.output, self.flags, self.in_full, self.as_odds = output, flags, in_full, as_odds
        self.settings = group_settings()
        self.summary = output.is_page and not in_full
        self.count = self.bad = self.failed = self.checked = self.unplanned = self.left_out = 0
        self.from_settings: dict[str, None] = {}
        self.table: SummaryTable | None = None  # whose heading was printed last
        self.has_losses = self.has_odds = False

    @cached_property
    def odds(self) -> "ManyOdds":
        from luckless.report.pages.odds.many import ManyOdds

        return ManyOdds(self.settings.get("luck"))

    def settle_the_edition(self, entry: BatchItem) -> None:
        """Ask which edition a turn summary was played in, once for all its battles, unless that is known."""
        from luckless.files.triplea import maps
        from luckless.rules.editions.edition import BUILT_IN, built_in

        assert isinstance(entry.spec, dict)
        battle = entry.spec["logged"]
        if "edition" in self.flags | self.settings or isinstance(battle, BadInput) or maps.map_named(battle.game.map):
            return
        if not on_terminal():
            raise maps.no_edition(battle.game.map).at(entry.document.file)
        from luckless.cli.table.inline import InlinePrompter

        editions = {name: built_in(name).title for name in BUILT_IN}
        self.flags["edition"] = InlinePrompter().pick("Which edition was this played in?", editions)

    def run(self, entries: Iterator[BatchItem]) -> None:
        if is_a_terminal(sys.stdout):  # the rows are the progress, and only a slow scenario needs a bar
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
        if self.output.is_page and (footer := self._footer()):
            write(("\n" if self.output.form == "markdown" else "") + self.output.render(footer))

    def _answer(self, entry: BatchItem, progress: Watch) -> tuple[str, dict[str, Any], BadInput | None]:
        self.count += 1
        try:
            if isinstance(entry.spec, BadInput):
                raise entry.spec
            assert isinstance(entry.spec, dict)
            spec = overridden(entry.spec, self.flags) if self.flags else entry.spec
            scenario = scenario_from(spec, entry.folder, self.settings, self.lender or Path(entry.document.file))
            done = resolve_scenario(scenario, progress)
            if self.output.is_page and (self.as_odds or "logged" in done.data):
                self.odds.count_in(*done.result)
                self.has_odds = True
            text = self._row(*self._summed_up(done)) if self.summary else self.output.result(done)
        except LeftOut as reason:
            return *self._leave_out(entry, reason), None
        except BadInput as error:
            placed = entry.document.placed(error)
            data = {"name": entry.name, "error": str(placed)}
            text = self._bad_row(entry) if self.summary else "" if self.output.is_page else self.output.data(data)
            return text, data, placed
        return (f"\n{text}" if self.in_full and self.output.is_page and self.count > 1 else text, done.data, None)

    def _leave_out(self, entry: BatchItem, reason: LeftOut) -> tuple[str, dict[str, Any]]:
        """Return the text and the data that name a logged fight which is not judged."""
        from luckless.files.triplea.scenarios import as_posted, notices_of
        from luckless.report.json.odds import left_out_data
        from luckless.report.pages.odds.many import LOGGED, left_out_row

        assert isinstance(entry.spec, dict)
        self.left_out += 1
        battle = entry.spec["logged"]
        logged = as_posted(battle, reason.result)
        data = left_out_data(entry.name, logged, reason.why)
        data |= {"notices": list(notices)} if (notices := notices_of(battle)) else {}
        if not self.output.is_page:
            return self.output.data(data), data
        row = left_out_row(battle.name, logged, reason.why)
        if self.summary:
            return self._row(LOGGED, row), data
        return ("\n" if self.count > 1 else "") + self.output.render(LOGGED.narrow_row(row)), data

    def _print(self, entry: BatchItem, text: str, data: dict[str, Any], error: BadInput | None, flush: bool) -> None:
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
        self.from_settings |= dict.fromkeys(data.get("from_settings", ()))

    def _summed_up(self, done: Resolved) -> tuple[SummaryTable, SummaryRow]:
        name = done.data["name"] or f"#{self.count}"
        if "logged" in done.data:
            from luckless.report.pages.odds.many import LOGGED, logged_row

            return LOGGED, logged_row(name, done.scenario, done.result.past)
        if self.as_odds:
            return self.odds.table, self.odds.row(name, done.scenario, done.result.odds, rows.verdict(done.data))
        self.has_losses = True
        return rows.SCENARIOS, SummaryRow([name, *rows.summary(done.data, done.in_brief())], [forces(done.scenario)])

    def _bad_row(self, entry: BatchItem) -> str:
        if _is_logged(entry):
            from luckless.report.pages.odds.many import LOGGED as table
        else:
            table = self.odds.table if self.as_odds else rows.SCENARIOS
        cells = [entry.name or f"#{self.count}", *[""] * (len(table.headings) - 1)]
        at, word = (table.headings.index("Result"), "bad input") if "Result" in table.headings else (-1, "bad")
        cells[at] = word
        return self._row(table, SummaryRow(cells, []))

    def _row(self, table: SummaryTable, row: SummaryRow) -> str:
        gap, is_new, self.table = "\n" if self.table else "", table is not self.table, table
        if self.output.form == "markdown":
            return (gap + table.markdown_heading() if is_new else "") + table.markdown_row(row)
        if columns_of(sys.stdout) < table.width:
            return self.output.render(table.narrow_row(row))
        return (gap + table.heading() if is_new else "") + table.row(row)

    def _footer(self) -> Page:
        page = self.odds.footer() if self.has_odds and (self.summary or self.count > 1) else []
        if not (self.summary and self.count):
            return page
        parts = [counted(self.count, "scenario")]
        parts += [f"{self.checked - self.failed:,} as expected"] if self.checked else []
        parts += [f"{self.failed:,} failed"] if self.failed else []
        parts += [f"{self.unplanned:,} without a plan"] if self.unplanned else []
        parts += [f"{self.left_out:,} left out of the luck"] if self.left_out else []
        parts += [f"{self.bad:,} bad"] if self.bad else []
        if len(parts) > 1 or not page:
            legend = " IPC lost are attacker / defender." if self.has_losses else ""
            page += [GAP, Line(f"{', '.join(parts)}.{legend}")]
        return page + settings_line(list(self.from_settings))
