"""luckless units."""

from luckless.cli import flags
from luckless.cli.console import write
from luckless.cli.flags import with_flags
from luckless.cli.output import Output
from luckless.cli.request import Request
from luckless.files.armies.names import accepted
from luckless.files.merging import Spec
from luckless.report.json.listings import units_data
from luckless.report.page import Line
from luckless.report.pages.units import units_page


@with_flags(flags.EDITION, flags.JSON, flags.MARKDOWN)
def units(spec: Spec, output: Output) -> None:
    """List an edition's units and their accepted names.

    \b
    Example:
      luckless units --edition global
    """
    request = Request("battle", spec)
    edition = request.edition
    names = {name: accepted(unit) for name, unit in edition.units.items()}
    page = units_page(edition, names)
    if "edition" in request.settings and "edition" not in spec:
        page.insert(1, Line(f"From luckless.yaml: edition: {edition.name}"))
    write(output.render(page) if output.is_page else output.data(units_data(edition, names)))
