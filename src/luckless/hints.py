"""Telling players how to set something, in the words of the place where they are: a command, a file or the menu."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from types import MappingProxyType
from typing import Any, NamedTuple

from luckless.errors import flag_for
from luckless.shell import shell_word


class Means(NamedTuple):
    """What the reader of a message can set things with."""

    flags: frozenset[str] | None = None  # the command's; None in the library, whose results any command may show
    has_keys: bool = True  # whether the scenario is a file's, so that a key may be added to it
    steps: Mapping[str, str] = MappingProxyType({})  # by key, any other way in words, with {} for the value
    has_a_shell: bool = True  # whether a command or a seed is of any use there
    useless: frozenset[str] = frozenset()  # keys that are set already, or would not help


WITH_A_LEDGER = MappingProxyType({"edition": "a game of the {} edition"})  # steps, where that settles the edition
_IN_THE_LIBRARY = Means()
_means = ContextVar("means", default=_IN_THE_LIBRARY)


@contextmanager
def hinting(**means: Any) -> Iterator[None]:
    """Return a context in which hints go by these fields of `Means`, and by the others as they were."""
    before = _means.set(_means.get()._replace(**means))
    try:
        yield
    finally:
        _means.reset(before)


def in_a_menu(steps: Mapping[str, str]) -> AbstractContextManager[None]:
    """Return a context in which hints name only these steps, and no flag, key or command."""
    return hinting(flags=frozenset(), has_keys=False, steps=steps, has_a_shell=False, useless=frozenset())


def has_a_shell() -> bool:
    return _means.get().has_a_shell


def with_a_shell(text: str, otherwise: str = "") -> str:
    """Return a text that names a command, unless it would be read in the menu."""
    return text if has_a_shell() else otherwise


def not_hinting(*keys: str) -> AbstractContextManager[None]:
    return hinting(useless=_means.get().useless.union(keys))


def setting(flag: str, value: object) -> list[str]:
    """Return the words that give a flag this value."""
    if isinstance(value, bool):
        return [flag if value else flag.replace("--", "--no-")]
    return [flag] if value is None else [flag, str(value)]


def way_to_set(key: str, value: object = True, within: str = "") -> str:
    """Return the flag, key or step that sets a value here, or "" if none does. With None, the value is left out.

    In a file, the key may stand `within` another, such as the attacker.
    """
    means, flag = _means.get(), flag_for(key)
    if key in means.useless:
        return ""
    if _is_a_flag(key):
        return " ".join(map(shell_word, setting(flag, value)))
    if key in means.steps or not means.has_keys:
        return means.steps.get(key, "").format(value)
    is_one_word = isinstance(value, str) and re.fullmatch(r"[\w,]+", value)
    written = key if value is None else f"{key}: {value if is_one_word else json.dumps(value, ensure_ascii=False)}"
    return f"'{written}' under '{within}'" if within else f"'{written}'"


def hint(sentence: str, key: str, value: object = True, within: str = "") -> str:
    """Return the sentence with the `way_to_set` a value in place of its {}, or "" if there is no way here."""
    way = way_to_set(key, value, within)
    return way and sentence.replace("{}", way[0].upper() + way[1:] if sentence.lstrip()[:2] == "{}" else way, 1)


def how_to_set(key: str, value: object) -> str:
    """Return the `way_to_set` a value for an error. Beside a flag it names the key, since a file may be at fault."""
    way = way_to_set(key, value)
    return f"{way} (in a file, {key}: {value})" if way and _is_a_flag(key) else way


def _is_a_flag(key: str) -> bool:
    flags = _means.get().flags
    return flags is None or flag_for(key) in flags
