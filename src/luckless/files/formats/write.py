"""Writing a file so that a crash or a full disk leaves the old one or the new one, never a part."""

import glob
import json
import os
import re
import sys
from contextlib import suppress
from pathlib import Path

from luckless.errors import BadInput
from luckless.files.formats.encoding import as_text
from luckless.files.formats.read import cannot, opened, retry
from luckless.files.formats.yaml import dumped

_JSON = (".json", ".jsonl", ".ndjson")


def check_ending(path: Path) -> None:
    """Refuse a new file's ending if other programs would take it for a format that we do not write."""
    if path.suffix.lower() in (".csv", ".tsv", ".toml", ".xls", ".xlsx", ".xlsm"):
        raise BadInput(f"this is written as YAML or JSON, not as {path.suffix}. Call it {path.with_suffix('.yaml')}.")


def has_comments(path: Path) -> bool:
    """Tell whether there is a file with comments, which writing it again would lose."""
    if not os.path.isfile(path):
        return False
    with opened(path) as binary:
        return any(re.search(r"(^|\s)#", line) for line in as_text(binary))


def write_data(path: Path, data: object, indent: int | None = None) -> None:
    """Write the data as JSON if the file's ending says so, or else as YAML."""
    is_json = path.suffix.lower() in (_JSON[:1] if indent else _JSON)
    write_bytes(path, (json.dumps(data, indent=indent) + "\n" if is_json else dumped(data)).encode())


def write_bytes(path: Path, content: bytes) -> None:
    real = Path(os.path.realpath(path))  # through a link, not over it
    draft = real.parent / f".{real.name}.{os.getpid()}.tmp"
    _remove_old_drafts(real)
    try:
        if real.exists() and not (real.is_file() and os.access(real, os.W_OK)):
            raise PermissionError("it is read-only, or not an ordinary file")
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            _flush_to_disk(file.fileno())
        if real.exists():
            draft.chmod(real.stat().st_mode)
            if sys.platform != "win32":
                with suppress(OSError):  # so that the group which shares it can still write
                    os.chown(draft, -1, real.stat().st_gid)
        retry(draft, lambda: os.replace(draft, real))
    except (OSError, ValueError) as error:
        raise cannot("write", path, error) from None
    finally:
        with suppress(OSError, ValueError):
            draft.unlink()
    with suppress(OSError):  # Windows cannot open a folder, and needs no such flush
        folder = os.open(real.parent, os.O_RDONLY)
        try:
            _flush_to_disk(folder)
        finally:
            os.close(folder)


def _flush_to_disk(descriptor: int) -> None:
    """Wait until the file would outlast a power cut. On macOS, fsync alone leaves it in the drive's cache."""
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # network shares and some drives refuse it, each with an error of its own
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def _remove_old_drafts(real: Path) -> None:
    """Remove the drafts of this file that a killed command left behind."""
    with suppress(OSError, ValueError):
        for draft in real.parent.glob(f".{glob.escape(real.name)}.*.tmp"):
            if draft.name[len(real.name) + 2 : -len(".tmp")].isdecimal():
                with suppress(OSError):
                    draft.unlink()
