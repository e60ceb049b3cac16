"""Writes the map legend's template from the map's own signs: `python -m tools.symbols.legend`."""

from pathlib import Path

from wargame.cartography import legend
from wargame.cartography.layers import PEN
from wargame.rulebook.forces import Side

TEMPLATE = Path(__file__).parents[2] / "templates" / "campaign" / "map" / "legend.html"
NOTES = """\
<p>Sizes: II battalion, III regiment, X brigade, XX division, XXX corps, XXXX army.
{% if scenario.geography.km_per_hex %}A hex is {{ scenario.geography.km_per_hex|floatformat }} km \
across.{% endif %}</p>
<p id="map-keys">Arrow keys move the hex cursor, Enter chooses, and Escape lets go. \
+ and − zoom, and 0 shows the whole map.</p>
"""


def template() -> str:
    names = {side: "{{ scenario.side_names." + side + " }}" for side in Side}
    sections = {
        "Forces": legend.sides(names) + legend.units(),
        "Situation": legend.situation(),
        "Orders": legend.orders(),
        "Supply": legend.supply(),
        "Last turn": legend.last_turn(),
        "Terrain": legend.land(),
    }
    lines = ["{# Written by tools/symbols/legend.py. Change that, and run it again. #}"]
    for heading, entries in sections.items():
        lines += [f'<p class="map-legend-heading">{heading}</p>', "<ul>"]
        lines += [
            f'<li><svg viewBox="{legend.SAMPLE}" {PEN} aria-hidden="true">{sample}</svg>{text}</li>'
            for sample, text in entries
        ]
        lines.append("</ul>")
    return "\n".join([*lines, NOTES])


if __name__ == "__main__":
    TEMPLATE.write_text(template(), encoding="utf-8")
