"""luckless run."""

from typing import Annotated

import typer

from luckless.cli import flags
from luckless.cli.batch import run_batch
from luckless.cli.console import note_the_wait
from luckless.cli.flags import Flag, flag_of, with_flags
from luckless.cli.output import Output
from luckless.files import keys
from luckless.files.merging import Spec
from luckless.hints import hinting
from luckless.pipeline.batches import entries


@with_flags(
    *flags.OUTPUT,
    flags.EXPLAIN,
    Flag("output.details", "Show every scenario in full, not a summary."),
    flags.INPUT_FORMAT,
    *(flag_of(name, key) for name, key in (keys.SETTINGS | keys.SEED).items()),
    *flags.house_rules("battle", "raid", "point_luck"),
)
def run(
    spec: Spec,
    output: Output,
    paths: Annotated[list[str], typer.Argument(metavar="PATH...", help="Files, folders, or - for standard input.")],
) -> None:
    """Resolve files and folders of scenarios.

    It reads YAML, JSON, CSV, Excel, lines of 'A vs B' and TripleA turn summaries.
    Flags win over the files' own keys. Exit status: 1 if an expect failed or no plan exists, 2 if a scenario was bad.

    \b
    Examples:
      luckless run scenarios
      luckless run battles.csv --csv > results.csv
      echo "3 inf vs 1 inf" | luckless run - --json
    """
    note_the_wait(paths)
    with hinting(has_keys=True):
        raise typer.Exit(run_batch(entries(paths, spec.pop("input_format", None)), spec, output))
