"""luckless rules."""

from luckless.cli import flags
from luckless.cli.console import write
from luckless.cli.flags import with_flags
from luckless.cli.output import Output
from luckless.files.merging import Spec
from luckless.report.pages.rules import rules_page


@with_flags(flags.MARKDOWN)
def rules(spec: Spec, output: Output) -> None:
    """Show the rules in brief, and the rulings with their flags."""
    write(output.render(rules_page()))
