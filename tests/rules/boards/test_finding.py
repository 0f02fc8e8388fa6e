import pytest

from luckless.errors import BadInput
from luckless.rules.boards.board import board_of
from luckless.rules.editions.edition import built_in


@pytest.mark.parametrize(
    ("edition", "spellings", "place"),
    [
        ("classic", "moscow|RUSSIA| Mosc ", "Russia"),
        ("classic", "karelia|Karelia SSR|karelia s.s.r|kar|leningrad", "Karelia S.S.R."),
        ("classic", "france|Western Europe|w. europe|w eur|western eu|west-europe", "West Europe"),
        ("classic", "egypt|Anglo-Egypt Sudan", "Anglo Sudan Egypt"),
        ("classic", "Eastern U.S.A.|eastern united states|e us|eus", "East US"),
        ("classic", "japan|tokyo", "Japan"),
        ("classic", "japan sz|sz japan|sea of japan|japan sea", "Japan Sea Zone"),
        ("classic", "kar sz|karelia sea", "Karelia Sea Zone"),
        ("classic", "Evenki Nat'l Okrug", "Evenki National Okrug"),
        ("classic", "Río de Oro", "Rio del Oro"),
        ("revised", "w russia|W.Russia|western russia|westrussia", "West Russia"),
        ("revised", "kwangtung|kwantung", "Kwantung"),
        ("anniversary", "ukraine|ukr", "Ukraine"),
        ("anniversary", "Bulgaria/Romania|bulgaria & romania|romania", "Bulgaria Romania"),
        ("1942", "nw europe|north-west europe|nwe", "Northwestern Europe"),
        ("global", "sz 110|110|sz110|Sea Zone 110|z110|110 sz|SZ-110|zone #110|seazone110|s.z. 110", "110 Sea Zone"),
        ("global", "1|sz1|sz 01|1 sea zone", "1 Sea Zone"),
        ("global", "leningrad", "Novgorod"),
        ("global", "wake|wake island", "Wake Island"),
        ("global", "w india", "West India"),
    ],
)
def test_a_place_is_found_as_players_name_it(edition, spellings, place):
    assert {board_of(built_in(edition)).find(typed).name for typed in spellings.split("|")} == {place}


@pytest.mark.parametrize(
    ("edition", "typed", "words"),
    [
        ("classic", "ka", "'ka' could be Karelia S.S.R. or Kazakh S.S.R."),
        ("global", "kiang", "could be Kiangsi or Kiangsu."),
        ("global", "sz", "10 Sea Zone or 118 others."),
        ("classic", "karelai", "no place 'karelai'. Did you mean Karelia S.S.R.?"),
        ("classic", "moskow", "Did you mean Russia?"),
        ("global", "italy", "Did you mean Southern Italy or Northern Italy?"),
        ("revised", "sz 110", "run from 1 to 64."),
        ("classic", "sz 5", "sea zones have names"),
        ("classic", "atlantis", "no place 'atlantis'"),
        ("classic", "", "Try the name"),
        ("classic", "?!", "Try the name"),
    ],
)
def test_a_name_in_doubt_is_refused(edition, typed, words):
    with pytest.raises(BadInput) as error:
        board_of(built_in(edition)).find(typed)
    assert words in str(error.value)


def test_each_start_has_its_own_board():
    edition = built_in("anniversary")
    assert board_of(edition) is board_of(edition, "1941")
    assert [board_of(edition, start).find("borneo").owner for start in ("1941", "1942")] == ["uk", "japan"]
    with pytest.raises(BadInput, match=r"no start 'spring'\. Use 1941 or 1942"):
        board_of(edition, "spring")
