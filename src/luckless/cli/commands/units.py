"""luckless units, rules and schema."""

import json

from luckless.cli import flags
from luckless.cli.console import write
from luckless.cli.flags import with_flags
from luckless.cli.output import Output
from luckless.cli.request import Given
from luckless.files.armies.names import accepted
from luckless.files.merging import Spec
from luckless.report.page import Line
from luckless.report.pages.rules import rules_page
from luckless.report.pages.units import units_data, units_page


@with_flags(flags.EDITION, flags.JSON, flags.MARKDOWN)
def units(spec: Spec, output: Output) -> None:
    """List an edition's units and their accepted names.

    \b
    Example:
      luckless units --edition global
    """
    given = Given("battle", spec)
    edition = given.edition
    names = {name: accepted(unit) for name, unit in edition.units.items()}
    page = units_page(edition, names)
    if "edition" in given.settings and "edition" not in spec:
        page.insert(1, Line(f"From luckless.yaml: edition: {edition.name}"))
    write(output.drawn(page) if output.is_page else output.data(units_data(edition, names)))


@with_flags(flags.MARKDOWN)
def rules(spec: Spec, output: Output) -> None:
    """Show the rules in brief, and the rulings with their flags."""
    write(output.drawn(rules_page()))


def schema() -> None:
    """Print the JSON Schema of scenario files, for an editor.

    \b
    Example:
      luckless schema > luckless.schema.json
    """
    from luckless.files.schema import schema as json_schema

    write(json.dumps(json_schema(), indent=2) + "\n")


COMMANDS = {"units": units, "rules": rules, "schema": schema}
