# ruff: noqa: E501
import random
import zipfile

import pytest

from tests.wargame.formats.imports.clash_of_steel.game_files import (
    FILES,
    RUSSIA,
    UNITS,
    game_files,
    patched,
    reading,
    zipped,
)
from wargame.formats.faults import BadFile
from wargame.formats.imports.reading import read
from wargame.formats.scenario.checking import check
from wargame.formats.spreadsheets.known import standard


def refusal(files):
    with pytest.raises(BadFile) as caught:
        reading(files)
    return [str(fault) for fault in caught.value.faults]


def with_unit(**given):
    return game_files([*UNITS[:-1], ("Extra", given)])


MISFITS = [
    (patched("karte.cos", 141, 26), "karte.cos, record 48, offset 141: column 2, row 2 has the unknown terrain 26"),
    (patched("karte.cos", 2, 3), "karte.cos, record 1, offset 2: column 1, row 1 has the unknown side 3"),
    (patched("seezone.cos", 2299, 8), "seezone.cos, record 2300, offset 2299: column 50, row 46 has the unknown sea zone 8; the layout has 0 to 7"),
    (patched("wz.cos", 46, 5), "wz.cos, record 47, offset 46: column 2, row 1 has the unknown weather zone 5"),
    (patched("cntl.cos", 45, 4), "cntl.cos, record 46, offset 45: column 1, row 46 has the unknown control 4"),
    (patched("country2.cos", 0, 24), "country2.cos, record 1, offset 0: column 1, row 1 has the unknown country 24"),
    (FILES | {"karte.cos": FILES["karte.cos"][:-1]}, "karte.cos: has 6,899 bytes, but 50 by 46 hexes take 6,900"),
    (FILES | {"obn.cos": FILES["obn.cos"][:40]}, "obn.cos, record 2, offset 32: the file ends after 8 of this record's 32 bytes"),
    (FILES | {"cityname.cos": b""}, "cityname.cos, record 1, offset 0: the file ends after 0"),
    (FILES | {"cityname.cos": FILES["cityname.cos"][:28]}, "cityname.cos, record 2, offset 27: Berlin is not marked as the last city"),
    (patched("cityname.cos", 13, 2), "cityname.cos, record 1, offset 13: Köln has the unknown end mark 2"),
    (patched("cityname.cos", 14, 0), "cityname.cos, record 2, offset 14: the city has no name"),
    (patched("cityname.cos", 11, 51), "cityname.cos, record 1, offset 11: Köln is at x 51, y 10, but the map has x 1 to 50 and y 1 to 46"),
    (patched("cityname.cos", 11, 1), "cityname.cos, record 1, offset 11: Köln is at x 1, y 10, which is water"),
    (patched("cityname.cos", 11, 23), "cityname.cos, record 2, offset 25: Berlin is at x 23, y 10, and so is Köln of record 1"),
    (patched("obn.cos", 32, 11), "obn.cos, record 2, offset 32: the name's length is 11"),
    (patched("obn.cos", 2, 27), "obn.cos, record 1, offset 1: the name 'H\\x1bth' is not text"),
    (patched("obn.cos", 22, 8), "obn.cos, record 1, offset 22: Hoth has the unknown status 8"),
    (patched("obn.cos", 25, 24), "obn.cos, record 1, offset 25: Hoth has the unknown country 24"),
    (patched("obn.cos", 31, 3), "obn.cos, record 1, offset 31: Hoth has the unknown type 3"),
    (patched("obn.cos", 14, 0), "obn.cos, record 1, offset 14: Hoth is on the map, but has no strength"),
    (patched("obn.cos", 44, 20), "obn.cos, record 2, offset 44: Kluge is at x 20, y 11, where karte.cos has no unit"),
    (patched("obn.cos", 22, 7), "karte.cos, record 1436, offset 4307: x 32, y 10 has a unit, but obn.cos has none there"),
    (patched("obn.cos", 25, RUSSIA), "obn.cos, record 1, offset 25: karte.cos gives Hoth to the Axis, but other units of Russia to the Grand Alliance"),
    (with_unit(type=2, sea_sp=1, sea_type=5), "obn.cos, record 17, offset 540: Extra has the unknown type of ship 5"),
    (with_unit(x=32, y=10, sp=1), "obn.cos, record 17, offset 524: Extra is at x 32, y 10, and so is Hoth of record 1"),
    (with_unit(x=1, y=1, sp=1), "obn.cos, record 17, offset 524: Extra is at x 1, y 1, which is water"),
    (game_files(UNITS[:3]), "obn.cos: no country that is at war has a land unit on the map for the Grand Alliance"),
    ({name: FILES[name] for name in list(FILES)[1:]}, "karte.cos: is not in the zip; add it, since it holds the map"),
    (FILES | {"old/WZ.COS": bytes(2300)}, "wz.cos: wz.cos and old/WZ.COS differ"),
    (FILES | {"obn.cos": bytes(32_001)}, "obn.cos: has more than the limit of 32,000 bytes"),
    (FILES | dict.fromkeys(map(str, range(994)), b""), "has more than the limit of 1,000 files"),
    (zipped(FILES, zipfile.ZIP_BZIP2), "karte.cos: is not compressed by the usual method"),
    (zipped(FILES)[:-30], "is a damaged zip archive"),
    (zipped(FILES, zipfile.ZIP_STORED).replace(b"Hoth", b"Goth"), "obn.cos: is damaged in the zip"),
]  # fmt: skip


@pytest.mark.parametrize(("files", "words"), MISFITS, ids=[words[:70] for _, words in MISFITS])
def test_what_does_not_fit_is_refused_with_its_place_and_cause(files, words):
    assert refusal(files)[0].startswith(words)


def test_the_faults_of_all_the_files_come_at_once_and_none_crowds_the_others_out():
    faults = refusal(patched("obn.cos", 31, 3) | {"wz.cos": bytes(range(5, 105)) * 23})
    assert len(faults) == 22
    assert faults[-2] == "wz.cos: has 80 more problems"
    assert faults[-1].startswith("obn.cos, record 1")


def test_each_unknown_terrain_is_one_fault_that_counts_its_hexes_and_says_what_to_do():
    sands = {(x, y): 8 for x in range(35, 45) for y in range(25, 30)}
    desert, fort = refusal(game_files(terrain=sands | {(49, 20): 9}))
    assert desert.startswith("karte.cos, record 1589, offset 4764: column 35, row 25 has the unk")
    assert "The code is in 50 hexes. It may be a desert or a fort" in desert
    assert "unknown terrain 9" in fort
    assert fort.endswith("change it to 2, a plain")


def test_a_bomb_that_understates_its_size_is_not_unpacked():
    packed = bytearray(zipped(FILES | {"obn.cos": bytes(5_000_000)}))
    size = packed.rindex(b"PK\x01\x02") + 24
    packed[size : size + 4] = (320).to_bytes(4, "little")
    assert refusal(bytes(packed)) == ["obn.cos: is damaged in the zip; zip the files again"]


def test_a_zip_with_a_password_is_refused_as_such():
    packed = bytearray(zipped(FILES))
    packed[packed.rindex(b"PK\x01\x02") + 8] |= 1
    assert refusal(bytes(packed))[0].startswith("obn.cos: has a password")


def test_one_file_alone_is_told_to_come_in_a_zip():
    with pytest.raises(BadFile, match=r"zip karte\.cos, seezone\.cos"):
        read(FILES["cntl.cos"], "CNTL.COS", standard())


def test_files_with_random_bytes_changed_are_refused_or_make_a_sound_scenario():
    dice, made = random.Random(20), 0
    for _ in range(30):
        files = {name: bytearray(content) for name, content in FILES.items()}
        for name in dice.choices([*files, "obn.cos", "obn.cos"], k=3):
            files[name][dice.randrange(len(files[name]))] = dice.choice([0, 1, 2, 3, 4, 255])
        try:
            document = reading(files).document
        except BadFile:
            continue
        made += 1
        assert [each for each in check(document) if not each.warning] == []
    assert 5 < made < 25
