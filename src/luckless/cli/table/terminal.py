"""What the two prompters share. Both draw on standard error."""

import os
import sys
from functools import cache
from typing import Any

from prompt_toolkit.output import ColorDepth, Output, create_output
from prompt_toolkit.output.vt100 import Vt100_Output

from luckless.report.page import Line

IGNORED = Line("Keys that were pressed before this was shown are ignored.", "notice")


@cache
def output() -> Output:
    made = create_output(stdout=sys.stderr)
    if isinstance(made, Vt100_Output):
        made.enable_cpr = False  # no prompt here needs the cursor's row, and some terminals never tell
    return made


def drawing() -> dict[str, Any]:
    """Return the arguments that every application of prompt_toolkit gets."""
    return {"output": output(), "color_depth": ColorDepth.MONOCHROME if os.environ.get("NO_COLOR") else None}
