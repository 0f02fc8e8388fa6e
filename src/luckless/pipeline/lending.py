"""What --edition takes: a name, an edition's file, or a scenario file that lends the edition of its first scenario."""

import os
from functools import lru_cache
from pathlib import Path

from luckless.errors import BadInput
from luckless.files.editions import edition_of
from luckless.files.values import HERE
from luckless.rules.editions.edition import Edition
from luckless.scenario import Question

_THIS_PROCESS_ONLY = ("/dev/stdin", "/dev/fd/", "/proc/")


def edition_in(typed: str) -> Edition:
    """Return the edition that --edition names. A file that is no edition may be a scenario, and lend its own."""
    try:
        return edition_of(typed, HERE)
    except BadInput:
        from luckless.pipeline.batches import entries

        entry = next(entries([typed])) if os.path.isfile(typed) and not typed.lower().endswith(".xml") else None
        if entry and isinstance(entry.spec, dict) and "edition" in entry.spec:
            return edition_of(entry.spec["edition"], entry.folder)
        raise


def with_a_true_lender(question: Question) -> Question:
    """Return the question without its `edition_flag`, unless --edition would find the plan's own edition there."""
    edition, path = question.rules.edition, question.edition_flag
    if edition.built_in or not path:
        return question
    is_a_file = os.path.isfile(path) and not path.as_posix().startswith(_THIS_PROCESS_ONLY)
    lent = _lent(path, _stamp(path.stat())) if is_a_file else None
    return question if lent and lent.data == edition.data else question._replace(edition_flag=None)


def _stamp(status: os.stat_result) -> object:
    return status.st_ino, status.st_mtime_ns, status.st_size


@lru_cache(maxsize=4)
def _lent(path: Path, stamp: object) -> Edition | None:
    """Return the edition that a file lends. Its `stamp` keeps a batch from reading it again for every plan."""
    try:
        return edition_in(str(path))
    except BadInput:
        return None
