"""Durable writes on macOS, whose calls are mocked."""

import errno
import os
import stat
import sys
from types import SimpleNamespace

import pytest
from support import WINDOWS

from luckless.files.formats import write

pytestmark = pytest.mark.skipif(WINDOWS, reason="a folder cannot be opened there")
F_FULLFSYNC = 51


@pytest.mark.parametrize("refusal", [None, errno.ENOTSUP, errno.EINVAL, errno.ENOTTY])
def test_macos_flushes_the_drives_cache_or_else_what_it_can(folder, monkeypatch, refusal):
    calls, path = [], folder / "war.yaml"
    path.write_text("old")

    def called(name, descriptor):
        calls.append((name, "folder" if stat.S_ISDIR(os.fstat(descriptor).st_mode) else "file", path.read_text()))

    def fcntl(descriptor, operation):
        assert operation == F_FULLFSYNC
        if refusal:
            raise OSError(refusal, os.strerror(refusal))
        called("full", descriptor)

    monkeypatch.setattr(write, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=fcntl, F_FULLFSYNC=F_FULLFSYNC))
    monkeypatch.setattr(os, "fsync", lambda descriptor: called("fsync", descriptor))
    write.write_bytes(path, b"new")
    name = "fsync" if refusal else "full"
    assert calls == [(name, "file", "old"), (name, "folder", "new")]
