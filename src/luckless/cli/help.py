"""Our commands: their help has the flags in groups, and they know in what order their flags were typed."""

import shutil
import sys
from typing import Any

from typer.core import TyperCommand

from luckless.files.keys import HelpGroup
from luckless.terminals import is_a_terminal

ALL_OF_IT = "--help-all"
_WORDS = "luckless.words"
_NARROW = 60  # columns, below which a flag's help stands under it


def flags_in_order(context: Any) -> list[str]:
    """Return the name of each flag that was typed, as often as it was. Some pair up by their places."""
    _, _, parameters = context.command.make_parser(context).parse_args(list(context.meta[_WORDS]))
    return [parameter.opts[0] for parameter in parameters]


class Grouped(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        ctx.meta[_WORDS] = tuple(args)
        return super().parse_args(ctx, args)

    def format_options(self, ctx: Any, formatter: Any) -> None:
        """On a terminal, a help that would scroll its beginning away stops after the everyday flags."""
        groups: dict[str, list[tuple[str, str]]] = {group: [] for group in HelpGroup}
        for parameter in self.params:
            if record := parameter.get_help_record(ctx):
                group = getattr(parameter, "rich_help_panel", None) or HelpGroup.EVERYDAY
                groups[HelpGroup.ARGUMENTS if parameter.param_type_name == "argument" else group].append(record)
        groups = {group: records for group, records in groups.items() if records}
        rare = [group for group in groups if group not in (HelpGroup.EVERYDAY, HelpGroup.ARGUMENTS)]
        length = formatter.getvalue().count("\n") + sum(2 + 2 * len(records) for records in groups.values())
        would_scroll = is_a_terminal(sys.stdout) and length > shutil.get_terminal_size().lines
        is_cut = rare and would_scroll and not ctx.obj[ALL_OF_IT]
        for group in [HelpGroup.EVERYDAY] if is_cut else groups:
            with formatter.section(group):
                formatter.write_dl(groups[group], col_max=2 if formatter.width < _NARROW else 26)
        if is_cut:
            formatter.write_paragraph()
            formatter.write_text(f"{ALL_OF_IT} adds: {'; '.join(rare).lower()}.")
