"""luckless schema."""

import json

from luckless.cli.console import write


def schema() -> None:
    """Print the JSON Schema of scenario files, for an editor.

    \b
    Example:
      luckless schema > luckless.schema.json
    """
    from luckless.pipeline.schema import json_schema

    write(json.dumps(json_schema(), indent=2) + "\n")
