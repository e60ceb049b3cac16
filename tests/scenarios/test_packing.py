"""A step's file is packed in slices, and reads back as the same text whatever was kept."""

import json
import zlib
from random import Random

import pytest

from bench.worlds.large_maps import detailed
from scenarios import packing
from scenarios.drafts import _sharing_items
from wargame.formats.limits import values_in


def compact(document):
    return json.dumps(document, separators=(",", ":"))


def test_a_step_that_an_earlier_release_stored_still_reads():
    assert packing.text_in(zlib.compress(b'{"title":"Old"}', 1)) == '{"title":"Old"}'


@pytest.mark.parametrize("seed", range(3))
def test_strokes_pack_what_a_whole_file_would_and_count_its_values(seed):
    random, document = Random(seed), detailed(90, 600) | {"works": {}}
    packed = packing.pack(document)
    assert {path[0] for path in packed.slices} == {"map", "geography", "units"}
    for number in range(12):
        document = _sharing_items(document)
        land, roads = document["geography"], document["map"]["roads"]
        items = random.choice([document["units"], land["towns"], land["terrain"]["forest"]])
        at = random.randrange(len(items))
        items[at : at + random.randrange(3)] = random.sample(items, random.randrange(3))
        roads[f"Straße {number}"] = roads.pop(random.choice(list(roads)))
        document["works"] |= {f"A{n + 1}": 1 for n in range(30 * number)}
        packed = packing.pack(document, packed)
        assert packing.text_in(packed.packed) == compact(document)
        assert packed.values == sum(values_in(document))


def test_a_stroke_packs_again_only_the_slice_that_it_changed():
    before = packing.pack(detailed(90, 600))
    document = _sharing_items(before.document)
    document["units"][300] = document["units"][300] | {"hex": "A1"}
    after = packing.pack(document, before)
    changed = [path for path, each in after.slices.items() if each is not before.slices[path]]
    assert changed == [("units", 256)]
