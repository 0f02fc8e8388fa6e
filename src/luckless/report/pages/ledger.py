"""A ledger's treasuries, queues and entries."""

from collections.abc import Mapping, Sequence

from luckless.report.page import GAP, Grid, Line, Page
from luckless.report.pages.board import in_brief
from luckless.report.words import listed
from luckless.rules.aftermath import Aftermath
from luckless.rules.editions.edition import Edition
from luckless.rules.production import Build, Power

LATEST = 8


def powers_page(edition: Edition, powers: Mapping[str, Power]) -> Page:
    rows = [(name, str(power.ipc), listed(edition, power.rebuilding, "-")) for name, power in powers.items()]
    return [Grid(("Power", "IPC", "Rebuilding"), rows, "lr")]


def ledger_page(edition: Edition, powers: Mapping[str, Power], entries: Sequence[str], latest: int = LATEST) -> Page:
    page: Page = [Line(f"Ledger, {edition.title} edition", "bold"), *powers_page(edition, powers)]
    numbered = list(enumerate(entries, 1))[-latest:]
    if numbered:
        page += [GAP, Line("Latest entries", "bold"), *(Line(what, lead=f"{n:>4}  ") for n, what in numbered)]
    return page


def fight_entry(result: Aftermath, names: Sequence[str], before: Sequence[Power], after: Sequence[Power]) -> str:
    text = f"{names[0]} {'raids' if result.setup.raid else 'attacks'} {names[1]}: {in_brief(result)}"
    for name, old, new, side in zip(names, before, after, result.sides, strict=True):
        effects = [f"pays {old.ipc - new.ipc}"] if old.ipc != new.ipc else []
        if rebuilding := side.rebuilding:
            effects.append(f"rebuilds {result.setup.edition.spell(rebuilding)}")
        text += f"; {name} {' and '.join(effects)}" if effects else ""
    return text


def build_entry(edition: Edition, name: str, build: Build, purchase: Mapping[str, int]) -> str:
    parts = [f"places {edition.spell(build.rebuilt)} rebuilt"] if build.rebuilt else []
    parts += [f"buys {edition.spell(purchase)} for {build.cost}"] if purchase else []
    waiting = f"; still waiting: {edition.spell(build.power.rebuilding)}" if build.power.queue else ""
    return f"{name} {' and '.join(parts) or 'builds nothing'}{waiting}"
