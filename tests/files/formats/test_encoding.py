"""The bytes here are written out from the Unicode and Windows-1252 tables, or made by Python's own codecs."""

import io
import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import COMMAND

from luckless.files.formats.encoding import as_text
from luckless.files.formats.read import rest_of

LINE = b'{"name": "%s", "attacker": "2 inf", "defender": "1 inf"}\n'
WIDE = ["utf-16", "utf-16-le", "utf-16-be", "utf-32"]


def read(raw):
    return rest_of(as_text(io.BufferedReader(io.BytesIO(raw))))


def names(ran):
    return [result.get("name") for result in ran.results]


@pytest.mark.parametrize(
    ("raw", "name"),
    [
        (b"K\xf6ln", "K\u00f6ln"),
        (b"K\xc3\xb6ln", "K\u00f6ln"),
        (b"\x93Big\x94 \x96 \x805\x85", "\u201cBig\u201d \u2013 \u20ac5\u2026"),
        (b"A\xff", "A\u00ff"),
        (b"\xc6\xd8\xc5", "\u00c6\u00d8\u00c5"),
        (b"\xe6\x9d\xb1\xe4\xba\xac", "\u6771\u4eac"),
        (b"\xc3\xb1\xe2\x98\x83\xf0\x9f\x8e\xb2", "\u00f1\u2603\U0001f3b2"),
    ],
)
@pytest.mark.parametrize("form", [LINE, b"%s: 2 inf vs 1 inf", b"name,attacker,defender\r%s,2 inf,1 inf\r"])
def test_names_in_short_files(luckless, form, raw, name):
    assert names(luckless("run", "-", "--json", stdin=form % raw)) == [name]


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\x1a\xa0\ufeff`")))
def test_utf_8_is_never_taken_for_anything_else(text):
    assert read(text.encode()) == text


def test_a_line_that_names_an_encoding_is_only_text():
    line = "# K\u00f6ln, encoding: cp1252"
    assert read(line.encode()) == line


@pytest.mark.parametrize("encoding", WIDE)
@pytest.mark.parametrize("text", ["5 inf", "K\u00f6ln: 2 inf vs 1 inf\n", "# " + "\U0001f3b2" * 40_000, "#" + "\U0001f3b2" * 40_000], ids=range(4))  # fmt: skip
def test_wide_text_that_is_short_or_has_an_emoji_across_its_first_block(text, encoding):
    assert read(text.encode(encoding)) == text


@pytest.mark.parametrize("raw", [b"K\xf6ln", b"K\xc3\xb6ln"])
def test_the_first_accent_may_come_megabytes_in(luckless, folder, raw):
    (folder / "a.jsonl").write_bytes(LINE % b"Kursk" + (b"#" * 999 + b"\n") * 3000 + LINE % raw)
    assert names(luckless("run", "a.jsonl", "--json")) == ["Kursk", "K\u00f6ln"]


@pytest.mark.parametrize("form", [LINE, b"name: %s\nattacker: 2 inf\ndefender: 1 inf\n---\n"])
def test_files_joined_by_the_copy_command(luckless, form):
    marked = b"\xef\xbb\xbf" + form % b"K\xc3\xb6ln"
    joined = marked + marked + form % b"K\xf6ln" + b"\x1a"
    assert names(luckless("run", "-", "--json", stdin=joined)) == ["K\u00f6ln"] * 3


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", *WIDE])
def test_saving_over_comments_is_told_in_any_encoding(luckless, folder, encoding):
    (folder / "f.yaml").write_text("# K\u00f6ln\nattacker: 3 inf\ndefender: 1 inf\n", encoding)
    assert "comments" in luckless("battle", "f.yaml", "--save", "f.yaml").err


@pytest.mark.parametrize("name", ["club.toml", "club.yaml", "club.json"])
def test_an_edition_that_holds_only_a_mark_is_empty(luckless, folder, name):
    (folder / name).write_text("\n", "utf-16")
    assert luckless("units", "--edition", name).refused(name, "the file is empty")


def test_bytes_that_are_no_text(luckless, folder):
    (folder / "a.yaml").write_bytes(b"name: \x81\x8d")
    assert luckless("run", "a.yaml").refused("a.yaml", "save it again as UTF-8")
    ran = luckless("run", "-", "--json", stdin=LINE % b"\x81" + LINE % b"Kursk")
    assert ran.refused("line 1", "save it again as UTF-8") and names(ran) == [None, "Kursk"]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", *WIDE])
def test_a_line_from_a_pipe_is_answered_before_the_pipe_ends(encoding):
    with subprocess.Popen([*COMMAND, "run", "-", "--json"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        child.stdin.write((LINE.decode() % "K\u00f6ln").encode(encoding))
        child.stdin.flush()
        assert json.loads(child.stdout.readline())["name"] == "K\u00f6ln"


def test_a_battle_with_plain_files_does_not_load_the_library(folder):
    (folder / "army.yaml").write_text("5 inf")
    words = [sys.executable, "-X", "importtime", *COMMAND[1:], "battle", "army.yaml", "6 inf"]
    assert b"charset_normalizer" not in subprocess.run(words, capture_output=True, check=True).stderr
