import doctest
import re
import shlex
import shutil
import subprocess

import pytest
from support import ROOT, WINDOWS, in_the_shell, keys_in
from support.picture import PICTURE, drawn, screens

from luckless.files import models
from luckless.pipeline.checking import model_of_defaults
from luckless.report.json import types as result_types

README = ROOT / "README.md"
PAGES = [README, *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language, pages=PAGES):
    return [block for page in pages for block in re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.DOTALL)]


@pytest.mark.parametrize("block", blocks("console"), ids=lambda block: block[2:50])
def test_examples_show_real_output(folder, block):
    shutil.copytree(ROOT / "scenarios", folder / "scenarios")
    for command, shown in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", block):
        if WINDOWS and re.search(r"^(printf|echo|for) |\| (grep|cut|head) ", command):
            pytest.skip("needs a Unix terminal's shell and tools")
        ran = in_the_shell(
            command.replace(" > /dev/null && ", " >NUL&& ").replace("/dev/null", "NUL") if WINDOWS else command,
            stderr=subprocess.STDOUT,
        )
        assert (ran.returncode, ran.stdout) == (0, shown)


def test_the_readmes_other_examples(luckless, folder):
    shutil.copytree(ROOT / "scenarios", folder / "scenarios")
    commands = [
        *re.findall(r"\| `luckless (.*?)` \|", README.read_text()),
        blocks("sh", [README])[0].split("bin/luckless ")[1],
    ]
    assert [luckless(*shlex.split(command)).status for command in commands] == [0] * 20
    assert doctest.testfile(str(README), module_relative=False) == (0, 3)


def test_the_readmes_commands_for_windows_are_the_same_ones():
    def for_windows(line):
        return line.replace("python3", "py").replace(" && ", "; ").replace("/bin/", "/Scripts/").replace("/", "\\")

    assert blocks("powershell", [README]) == list(map(for_windows, blocks("sh", [README])))


def test_the_yaml_examples_open(luckless, folder):
    edition, scenarios, settings, ledger = blocks("yaml")
    for text, command in ((edition, "units --edition"), (scenarios, "run"), (ledger, "game undo")):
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
    links = [(page, link) for page in PAGES for link in re.findall(r"\]\((?!https:)([^)#]+)", page.read_text())]
    assert links and [link for page, link in links if not (page.parent / link).exists()] == []


def test_the_picture_is_of_real_play():
    assert PICTURE.read_text(encoding="utf-8") == drawn(screens())
