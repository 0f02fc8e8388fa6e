import codecs
import json
from contextlib import suppress

import jsonschema
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from support import CASES, ROOT, battle, keys_in

from luckless import BadInput, resolve
from luckless.files import models
from luckless.pipeline.checking import model_of_defaults

NAME = "S\u00e9bastopol"
CLEAN = battle({"units": "3 inf, 2 arm", "keep_land": True, "break_off_after": 1}, "4 inf", name=NAME)
YAML = f"name: {NAME}\nattacker:\n  units: {{infantry: 3, tank: 2}}\n  keep_land: true\n  break_off_after: 1\ndefender: 4 inf\n"
JSON = json.dumps(yaml.safe_load(YAML), ensure_ascii=False)
CSV = f'name,attacker,defender,keep_land,break_off_after\n{NAME},"3 inf, 2 arm",4 inf,true,1\n'
TEXTS = {"a.yaml": YAML, "a.json": json.dumps(json.loads(JSON), indent="\t"), "a.jsonl": JSON + "\n", "a.csv": CSV}
SAVED_AS = {
    "utf-8": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-16 unmarked": lambda text: text.encode("utf-16-le"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "from a forum": lambda text: (
        "```\n" + text.replace(": ", ":\u00a0").replace("\n ", "\n\u00a0") + "\n```\n"
    ).encode(),
    "blank lines": lambda text: ("\n\n" + text.replace("\n", "\n\n")).encode(),
}


@pytest.mark.parametrize("saved", SAVED_AS)
@pytest.mark.parametrize("name", TEXTS)
def test_however_it_was_saved(luckless, folder, name, saved):
    data = SAVED_AS[saved](TEXTS[name])
    (folder / name).write_bytes(data)
    assert luckless("run", name, "--json").result == CLEAN
    assert luckless("run", "-", "--json", stdin=data).result == CLEAN


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.yaml", YAML.replace("keep_land: true", "Keep Land: Yes").replace("attacker", "ATTACKER")),
        ("a.yaml", YAML.replace("infantry: 3, tank: 2", 'Inf: "3", armor: 2.0, ftr: 0').replace("break_off_after", "break-off-after")),
        ("a.yaml", f"%YAML 1.2\n---\n{YAML}luck:\n...\n---\n"),
        ("a.yaml", f"anchors: [&a {{keep_land: on, break_off_after: 2}}]\nscenarios:\n- name: {NAME}\n"
                   "  attacker: {<<: *a, units: 3 inf 2 arm, break_off_after: 1}\n  defender: 4 inf"),
        ("a.yaml", f"defaults: {{attacker: {{keep_land: true, break_off_after: 1}}, defender: 9 inf, bombers: 3}}\n---\n"
                   f"{{name: {NAME}, attacker: 3 inf 2 arm, defender: 4 inf}}"),
        ("a.yaml", YAML.replace("tank: 2}", "tank: 2, fighter: , bomber: ''}").replace("break_off_after", "retreat after")),
        ("a.json", JSON.replace("{", '{"$schema": "schema.json", ', 1)),
        ("a.csv", CSV.replace("break_off_after", "attacker retreat after").replace('arm"', 'arm" ')),
        ("a.json", f"[{JSON}]"),
        ("a.json", JSON.replace("keep_land", "keepLand")),
        ("a.jsonl", json.dumps(json.loads(JSON), indent=2)),
        ("a.csv", f"Battles of the evening;;\n;;\nName;Attacker;Defender;Keep land;Attacker break off after;\n;;;\n{NAME};3 inf, 2 arm;4 inf;YES;1,0;\n"),
        ("a.csv", "sep=,\n" + CSV.replace("keep_land", "attacker.keep_land")),
        ("a.tsv", f"name\tattacker infantry\tattacker tanks\tdefender\tkeep land\tbreak off after\n{NAME}\t3\t2\t4 inf\t1\t1.0\n"),
        ("a.txt", CSV.replace("after\n", "after,Remarks,notes\n").replace("1\n", "1,went well,x\n")),
    ],
)  # fmt: skip
def test_however_it_was_typed(luckless, folder, name, text):
    (folder / name).write_text(text, "utf-8")
    assert luckless("run", name, "--json").result == CLEAN


def test_yaml_keeps_names_as_typed_and_reads_010_as_ten(luckless):
    results = luckless(
        "run",
        "-",
        "--json",
        stdin="".join(f"- {{name: {n}, attacker: {{inf: 010}}, defender: none}}\n" for n in ("no", "1.10", "007")),
    ).results
    assert [(r["name"], r["attacker"]["survivors"]) for r in results] == [
        (n, {"infantry": 10}) for n in ("no", "1.10", "007")
    ]


GOOD = "attacker: 3 inf\ndefender: 1 inf\n"


@pytest.mark.parametrize(
    ("bad", "words"),
    [
        ("attacker: 3 inf\ndefender: 1 inf\nattacker: 4 inf", ["line 6", "twice"]),
        ("attacker: 3 inf\ndefender: 1 inf\nAttacker: 4 inf", ["line 6", "twice"]),
        ("defender: &a {inf: 1}\nattacker:\n  <<: *a\n  tank: 1\n  tank: 2", ["line 8", "twice"]),
        ("attacker: {inf: 1, infantry: 2}\ndefender: 1 inf", ["line 4", "second time"]),
        ("attacker: 3 inf\ndefendr: 1 inf", ["line 5", "did you mean defender"]),
        ("attacker:\n  units: 3 inf\n  keep_lnd: true\ndefender: 1 inf", ["line 6", "did you mean keep_land"]),
        ("attacker: {inf: 3, keep_land: true}\ndefender: 1 inf", ["line 4", "under 'units'"]),
        (GOOD + "finish_off: true", ["line 6", "house_rules"]),
        (GOOD + "bombers: 3", ["line 6", "kind: raid"]),
        ("defender: 1 inf\nattacker:\n  tank: 1\n  infantry: true", ["line 7", "true is not a whole number"]),
        ("defender: 1 inf\nattacker:\n  tank: 1\n  elephant: 2", ["line 7", "elephant"]),
        ("attacker: {inf: -3}\ndefender: 1 inf", ["line 4", "-3"]),
        ("attacker: {inf: 1.5}\ndefender: 1 inf", ["line 4", "1.5"]),
        ("attacker: {inf: 1.000}\ndefender: 1 inf", ["line 4", "1.000"]),
        ("attacker: [3 inf]\ndefender: 1 inf", ["line 4", "a list"]),
        ("attacker: 3\ndefender: 1 inf", ["line 4", "3 inf"]),
        ("attacker: 3 inf\ndefender:", ["line 5", "defender: none"]),
        ("attacker: {units: 3 inf, keep_land: maybe}\ndefender: 1 inf", ["true or false"]),
        (GOOD + "luck: lwo", ["line 6", "did you mean low"]),
        (GOOD + "kind: radi", ["line 6", "did you mean raid"]),
        (GOOD + "edition: 1943", ["line 6", "did you mean 1942"]),
        (GOOD + "dice: [1]", ["line 6", "luckless"]),
        (GOOD + "format: 3", ["line 6", "upgrade"]),
        (GOOD + "expect:\n  outcom: attacker_wins", ["line 7", "did you mean outcome"]),
        (GOOD + "expect:\n  captured: true\n  captured: false", ["line 8", "twice"]),
        (GOOD + "answers: [surrender]", ["line 6", "fight on"]),
        ("attacker: nowhere.yaml\ndefender: 1 inf", ["line 4", "nowhere.yaml"]),
        ("attacker: {inf: 3\ndefender: 1 inf", ["line 4", "not valid YAML"]),
        ("attacker:\n\tinf: 3\ndefender: 1 inf", ["line 5", "tabs"]),
        ("attacker: !!python/object/apply:os.mkdir [ran]\ndefender: 1 inf", ["line 4", "tag"]),
        ("attacker: &a [*a]", ["line 4", "anchor"]),
        ("name: " + "[" * 40 + "]" * 40, ["line 4", "32 levels"]),
        (GOOD + "name: " + "x" * 1001, ["line 6", "1,000 characters"]),
        ("just words", ["line 4", "not a scenario"]),
    ],
)
def test_a_bad_scenario_is_placed_and_does_not_stop_the_rest(luckless, folder, bad, words):
    (folder / "a.yaml").write_text(f"{GOOD}---\n{bad}\n---\n{GOOD}")
    ran = luckless("run", "a.yaml", "--json")
    assert ran.refused("a.yaml", *words), ran.err
    assert ["error" in result for result in ran.results] == [False, True, False]
    assert not (folder / "ran").exists()


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("a.jsonl", f'{JSON}\n{{"name": "x", "attacker": "1 inf", "attacker": "2 inf"}}\n{JSON}', ["line 2", "twice"]),
        ("a.jsonl", f"{JSON}\n{{broken\n{JSON}", ["line 2", "not valid JSON"]),
        ("a.jsonl", f"{JSON}\n{'[' * 100_000}\n{JSON}", ["line 2", "32 levels"]),
        ("a.jsonl", f'{JSON}\n{{"seed": {"9" * 5000}}}\n{JSON}', ["line 2", "too long"]),
        ("a.json", f'[\n{JSON},\n{{"attacker": "1 inf",\n\t"defendr": "1 inf"}},\n{JSON}]', ["line 4", "defender"]),
        ("a.csv", f"{CSV}x,3 inf, 2 arm,4 inf,true,1\n{CSV.splitlines()[1]}", ["line 3", "quotes"]),
    ],
    ids=range(6),
)
def test_bad_lines_and_rows(luckless, folder, name, text, words):
    (folder / name).write_text(text, "utf-8")
    ran = luckless("run", name, "--json")
    assert ran.refused(name, *words), ran.err
    assert ["error" in result for result in ran.results] == [False, True, False]


def test_a_bad_scenario_keeps_its_name(luckless):
    (result,) = luckless("run", "-", "--json", stdin="name: Kursk\nattacker: 2 tnak\ndefender: 1 inf").results
    assert result["name"] == "Kursk" and "standard input, line 2" in result["error"]


def test_bad_defaults_stop_their_file(luckless, folder):
    (folder / "a.yaml").write_text(f"defaults: {{luck: lwo}}\n---\n{GOOD}")
    assert len(luckless("run", "a.yaml", "--json").results) == 1


def test_files_that_hold_no_scenario(luckless, folder):
    for name, data, words in [
        ("empty.yaml", b"# nothing\n", ["no scenario"]),
        ("book.csv", b"PK\x03\x04....", ["not an Excel workbook"]),
        ("old.xls", b"\xd0\xcf\x11\xe0....", [".xlsx or CSV"]),
        ("bare.csv", b"3 inf,2 inf\n", ["header"]),
        ("typo.csv", b"name,attacker,defendr\n", ["did you mean defender"]),
        ("roster.yaml", b"infantry: 3\n", ["roster"]),
    ]:
        (folder / name).write_bytes(data)
        assert luckless("run", name).refused(name, *words)
    assert luckless("run", "missing.yaml").refused("missing.yaml", "no such file")


def test_folders_in_a_stable_order_with_rosters_beside_them(luckless, folder):
    (folder / "war/b/armies").mkdir(parents=True)
    (folder / "war/b/armies/x.yaml").write_text("units: 5 inf\nkeep_land: true")
    (folder / "war/b/armies/y.yaml").write_text("5 inf")
    (folder / "war/b/one.yaml").write_text(
        "name: two\nattacker: {units: armies/x.yaml, repair: false}\ndefender: armies/y.yaml"
    )
    (folder / "war/a.jsonl").write_text('{"name": "one", "kind": "raid", "bombers": 1}')
    (folder / "war/c.CSV").write_text("name,attacker,defender\nthree,1 inf,none")
    (folder / "war/notes.txt").write_text("not ours")
    with suppress(OSError):  # Windows lets few users make a link
        (folder / "war/loop").symlink_to(folder / "war")
    luckless("game", "new", "war/ledger.yaml", "uk=3")
    ran = luckless("run", "war", "--json")
    assert (ran.status, [result["name"] for result in ran.results]) == (0, ["one", "two", "three"])
    assert ran.results[1] == battle({"units": "5 inf", "keep_land": True, "repair": False}, "5 inf", name="two")


def test_a_stray_roster_among_a_files_scenarios_is_not_passed_over(luckless, folder):
    (folder / "a.yaml").write_text(f"{GOOD}---\nunits: 3 inf")
    assert luckless("run", ".").refused("line 4")


def test_limits(luckless, folder):
    bomb = "anchors:\n- &a0 [x, x, x, x, x, x, x, x, x]\n" + "".join(
        f"- &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(9)
    )
    (folder / "bomb.yaml").write_text(bomb + "scenarios: *a9")
    assert luckless("run", "bomb.yaml").refused("aliases", "limit")
    padding = " " * 21 * 2**20
    for name in ("big.yaml", "big.json"):
        (folder / name).write_text(JSON + padding, "utf-8")
        assert luckless("run", name).refused("20 MB")
    ran = luckless("run", "-", "--json", stdin=f"{JSON}\n{JSON}{padding}\n{JSON}\n")
    assert ran.refused("line 2", "20 MB") and ["error" in result for result in ran.results] == [False, True, False]


@pytest.mark.parametrize(
    ("expect", "field"),
    [
        ({"outcome": "Attacker wins", "captured": "yes", "defender": {"ipc_lost": "3", "lost": "1 inf"}}, None),
        ({"attacker": {"survivors": {"inf": 3, "tank": 2, "fighter": 0}}}, None),
        ({"attacker": {"survivors": {"infantry": 3}}}, "attacker.survivors"),
        ({"rounds": [{"attacker": {"dealt": 8}}]}, "rounds.0.attacker.dealt"),
        ({"rounds": []}, "rounds.length"),
        ({"captured": 1}, "captured"),
        ({"attacker": {"ipc_lost": True}}, "attacker.ipc_lost"),
        ({"defender": {"ipc_lost": 3.001}}, "defender.ipc_lost"),
    ],
)
def test_expect(expect, field):
    assert [found["field"] for found in battle("3 inf, 2 arm", "1 inf", expect=expect)["mismatches"]] == (
        [field] if field else []
    )


def test_tolerance():
    assert battle("3 inf, 2 arm", "1 inf", expect={"defender": {"ipc_lost": 3.001}}, tolerance=0.01)["mismatches"] == []


def test_the_schema_passes_our_files_and_catches_mistakes(luckless):
    schema = json.loads(luckless("schema").out)
    jsonschema.Draft202012Validator.check_schema(schema)
    valid = jsonschema.Draft202012Validator(schema).is_valid
    for path in [*(ROOT / "scenarios").rglob("*.yaml"), CASES / "worked.yaml"]:
        assert all(map(valid, yaml.safe_load_all(path.read_text()))), path
    good = {"attacker": "3 inf", "defender": {}}
    assert valid(good) and valid([good])
    for change in (
        {"lukc": "low"},
        {"luck": "lwo"},
        {"attacker": {"infantry": -1}},
        {"attacker": {"units": "1 inf", "keep": 1}},
        {"bombers": 1},
    ):
        assert not valid(good | change)


KEYS = sorted(
    {*keys_in(model_of_defaults()), *keys_in(models.SideModel), *keys_in(models.EditionFile), "inf", "defaults"}
)
WORDS = [
    "3 inf",
    "1 sub, 1 trn (tank)",
    "none",
    "raid",
    "odds",
    "point_luck",
    "bombers",
    "dice",
    "1942",
    "yes",
    "x.yaml",
    "hold",
    "",
]
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 7) | st.floats() | st.sampled_from(WORDS) | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=3),
    max_leaves=6,
)
STARTS = [
    {"attacker": "3 inf", "defender": "2 inf"},
    {"kind": "odds", "attacker": "3 inf", "defender": "2 inf"},
    {"kind": "raid", "bombers": 2},
    {"kind": "point_luck", "attack": "bombers", "units": 2, "target": 2},
    {},
]


@given(st.sampled_from(STARTS), st.dictionaries(st.sampled_from(KEYS), VALUES, max_size=2))
def test_any_data_gives_a_result_or_our_own_error(start, changes):
    try:
        assert resolve(start | changes)["format"] == 1
    except BadInput as error:
        assert str(error).isprintable()


@settings(max_examples=max(300, settings().max_examples))
@given(
    st.sampled_from(list(TEXTS)),
    st.lists(
        st.tuples(
            st.integers(0, 160),
            st.integers(0, 6),
            st.binary(max_size=3) | st.sampled_from([*map(str.encode, '{}[]",:&*!\n\t-#;<'), b"---\n", b"<<: "]),
        ),
        max_size=4,
    ),
)
def test_any_damaged_file_gives_results_or_our_own_errors(luckless, folder, name, edits):
    data = TEXTS[name].encode()
    for at, length, piece in edits:
        data = data[:at] + piece + data[at + length :]
    (folder / name).write_bytes(data)
    ran = luckless("run", name, "--json")
    assert ran.results and ran.status == (2 if any("error" in result for result in ran.results) else 0)
