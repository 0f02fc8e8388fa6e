import doctest
import re
import shlex
import shutil
import subprocess

import pytest
from support import COMMAND, ROOT, WINDOWS, in_the_shell, keys_in
from support.picture import PICTURE, drawn, screens
from support.player import Player
from support.terminal import ENTER

from luckless.files import models
from luckless.pipeline.checking import model_of_defaults
from luckless.report.json import types as result_types

README = ROOT / "README.md"
TUTORIAL = ROOT / "docs" / "tutorial.md"
PAGES = [README, *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language, pages=PAGES):
    return [block for page in pages for block in re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.DOTALL)]


def as_a_pattern(shown):
    """A line of three dots stands for one or more lines that the page leaves out."""
    return "".join(r"(?:.*\n)+" if line == "...\n" else re.escape(line) for line in shown.splitlines(keepends=True))


def check_commands(text, folder):
    shutil.copytree(ROOT / "scenarios", folder / "scenarios")
    commands = re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", text)
    assert commands
    for command, shown in commands:
        if WINDOWS and re.search(r"^(printf|echo|for) |\| (grep|cut|head) |\$\(", command):
            pytest.skip("needs a Unix terminal's shell and tools")
        line = command.replace("$(luckless", f"$({shlex.join(COMMAND)}")
        ran = in_the_shell(
            line.replace(" > /dev/null && ", " >NUL&& ").replace("/dev/null", "NUL") if WINDOWS else line,
            stderr=subprocess.STDOUT,
        )
        printed = shown if re.fullmatch(as_a_pattern(shown), ran.stdout) else ran.stdout
        assert (ran.returncode, printed) == (0, shown), command


@pytest.mark.parametrize(
    "block", blocks("console", [page for page in PAGES if page != TUTORIAL]), ids=lambda block: block[2:50]
)
def test_examples_show_real_output(folder, block):
    check_commands(block, folder)


def test_the_tutorials_commands_run_one_after_another(folder):
    assert set(re.findall(r"```(\w+)", TUTORIAL.read_text())) == {"console"}
    check_commands("".join(blocks("console", [TUTORIAL])), folder)


def test_the_tutorials_keys_play_a_turn():
    steps = re.findall(r'(?m)^\| \d+ \| (.*?) \| .*"(.*)".* \|$', TUTORIAL.read_text())
    assert len(steps) == len(re.findall(r"(?m)^\| \d+ \|", TUTORIAL.read_text())) > 0
    with Player() as player:
        player.sees("Start a game")
        for keys, shown in steps:
            for typed in re.findall(r"`(.*?)`|Enter", keys):
                player.presses(typed or ENTER).sees(typed if len(typed) > 1 else "")
            player.sees(shown)
        player.quits()


def test_the_readmes_other_examples(luckless, folder):
    shutil.copytree(ROOT / "scenarios", folder / "scenarios")
    commands = [
        *re.findall(r"\| `luckless (.*?)` \|", README.read_text()),
        blocks("sh", [README])[0].split("bin/luckless ")[1],
    ]
    assert [luckless(*shlex.split(command)).status for command in commands] == [0] * 13


def test_the_librarys_example():
    assert doctest.testfile(str(ROOT / "docs" / "scripts.md"), module_relative=False) == (0, 3)


def test_the_readmes_commands_for_windows_are_the_same_ones():
    def for_windows(line):
        return line.replace("python3", "py").replace(" && ", "; ").replace("/bin/", "/Scripts/").replace("/", "\\")

    assert blocks("powershell", [README]) == list(map(for_windows, blocks("sh", [README])))


def test_the_yaml_examples_open(luckless, folder):
    edition, move, ledger, scenarios, settings = blocks("yaml")
    for text, command in ((edition, "units --edition"), (move, "run"), (scenarios, "run"), (ledger, "game undo")):
        (folder / "example.yaml").write_text(text)
        assert luckless(*command.split(), "example.yaml").status == 0
    (folder / "luckless.yaml").write_text(settings)
    assert "Anniversary edition, Low Luck" in luckless("battle", "1 art", "1 inf").out


def test_every_key_and_field_is_in_the_reference():
    def missing(page, *types):
        text = (ROOT / "docs" / page).read_text()
        return [key for shape in types for key in shape if f"`{key}`" not in text]

    results = [shape.__annotations__ for shape in vars(result_types).values() if hasattr(shape, "__total__")]
    assert (
        missing(
            "scenarios.md", *map(keys_in, [model_of_defaults(), models.SideModel, models.HouseRulesModel]), *results
        )
        == []
    )
    assert missing("editions.md", keys_in(models.UnitModel), keys_in(models.SwitchesModel)) == []


def test_links_lead_somewhere():
    def headings(page):
        titles = re.findall(r"(?m)^#+ (.*)", page.read_text())
        return [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]

    links = [
        (page.parent / (path or page.name), heading)
        for page in [*PAGES, ROOT / "CHANGELOG.md"]
        for path, heading in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text())
    ]
    assert links and [page for page, _ in links if not page.exists()] == []
    assert [(page.name, heading) for page, heading in links if heading and heading not in headings(page)] == []


def test_the_readme_links_to_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in README.read_text()] == []


def test_the_picture_is_of_real_play():
    assert PICTURE.read_text(encoding="utf-8") == drawn(screens())
