"""Writing a file so that a crash or a full disk leaves the old one or the new one, never a part."""

import json
import os
from contextlib import suppress
from pathlib import Path

from luckless.files.formats.encoding import cannot
from luckless.files.formats.yaml import dumped


def write_data(path: Path, data: object, indent: int | None = None) -> None:
    """As JSON if the file's ending says so, or else as YAML."""
    is_json = path.suffix.lower() == ".json" or (path.suffix.lower() == ".jsonl" and not indent)
    text = json.dumps(data, indent=indent) + "\n" if is_json else dumped(data)
    real = Path(os.path.realpath(path))  # through a link, not over it
    draft = real.with_name(f".{real.name}.{os.getpid()}.tmp")
    try:
        if real.exists() and not (real.is_file() and os.access(real, os.W_OK)):
            raise PermissionError("it is read-only, or not an ordinary file")
        with draft.open("w", encoding="utf-8", newline="\n") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        if real.exists():
            draft.chmod(real.stat().st_mode)
        os.replace(draft, real)
    except (OSError, ValueError) as error:
        raise cannot("write", path, error) from None
    finally:
        with suppress(OSError, ValueError):
            draft.unlink()
    with suppress(OSError):  # Windows cannot open a folder, and needs no such flush
        folder = os.open(real.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
