"""The JSON Schema of scenario files, for editors."""

from types import GenericAlias
from typing import Any, get_args

from pydantic import TypeAdapter

from luckless.files.keys import KEYS_OF_KIND, SCENARIO_FORMAT
from luckless.pipeline.checking import model_of, model_of_defaults


def json_schema() -> dict[str, Any]:
    kinds = [*map(model_of, KEYS_OF_KIND)]
    everything: Any = GenericAlias(tuple, (*kinds, model_of_defaults()))
    parts = _loosened(TypeAdapter(everything).json_schema()["$defs"])
    for whole_file_too in ("Side", "EditionFile"):
        parts[whole_file_too]["properties"]["$schema"] = {}

    def part(name: str, *required: str) -> dict[str, Any]:
        return {"$ref": f"#/$defs/{name}", **({"required": list(required)} if required else {})}

    # Where defaults may apply, any key may be left out.
    loose = {"anyOf": [part(get_args(model)[0].__name__) for model in kinds]}
    closed = {"type": "object", "additionalProperties": False}
    defaults = {"defaults": part("AnyScenario")}
    listed = {"type": "array", "items": {"anyOf": [loose, closed | {"properties": defaults, "required": ["defaults"]}]}}
    formats = {"enum": list(range(1, SCENARIO_FORMAT + 1))}
    file_keys = {**defaults, "scenarios": listed, "anchors": {}, "format": formats, "$schema": {}}
    whole_file = closed | {"properties": file_keys, "patternProperties": {"^x[-_]": {}}}
    others = [part("Side", "units"), part("EditionFile", "extends"), part("EditionFile", "switches")]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "luckless scenario file",
        "description": "A scenario, a list of them, a file with defaults, a roster or an edition.",
        "anyOf": [loose, listed, whole_file, *others],
        "$defs": parts,
    }


def _loosened(node: Any) -> Any:
    """Replace each oneOf, which pydantic writes for a tagged union, by anyOf: an empty mapping fits two branches."""
    if isinstance(node, dict):
        return {"anyOf" if key == "oneOf" else key: _loosened(value) for key, value in node.items()}
    return [_loosened(item) for item in node] if isinstance(node, list) else node
