"""Which kind of unit a name speaks of, and the kinds that a scenario gains by an import."""

import re
from difflib import get_close_matches

from wargame.formats.json_text import Json
from wargame.formats.spreadsheets.findings import Question, Topic, about
from wargame.formats.spreadsheets.known import Known
from wargame.formats.spreadsheets.naming import echelon_in, slug
from wargame.formats.spreadsheets.sheets import folded, quoted
from wargame.formats.vocabulary import WORD
from wargame.rulebook.forces.units import ACR, HQ, RECON, Kind

HEADQUARTERS = re.compile(r"\b(?:hq|hhc|headquarters|staff|stab|command post)\b", re.IGNORECASE)
SCOUTS = re.compile(r"\b(?:recon|recce|scout|aufklärung)", re.IGNORECASE)
GUNS = re.compile(r"artiller|\b(?:arty|batter(?:y|ie)|bty)\b", re.IGNORECASE)
NUMBERED = re.compile(r"\d+(?:st|nd|rd|th|\.)\s|\d+[-/]\d+\b|[IVX]+[./]")
ARTILLERY = Kind("artillery")
USUAL = tuple(map(Kind, ("battalion", "company", "regiment")))
"""Offered beside a scenario's own."""
WORDS = {ACR: "ACR (armored cavalry regiment)", HQ: "HQ"}


def is_a_units_name(name: str) -> bool:
    said = HEADQUARTERS.search(name) or SCOUTS.search(name) or NUMBERED.match(name)
    return bool(said or echelon_in(name))


def kind_in(name: str, known: Known) -> Kind | None:
    """The fighting kind that a name says, such as "2nd Tank Bn". It may be new to the scenario."""
    words = (known.kinds.get(folded(word)) for word in re.findall(r"\w+", name))
    said = [kind for kind in words if kind and kind != HQ]
    echelon = echelon_in(name)
    if own := [kind for kind in said if kind == ACR or not (echelon_in(kind) or kind == RECON)]:
        return own[0]
    if folded(name).endswith("armoredcavalryregiment"):
        return ACR
    if SCOUTS.search(name) and echelon in (None, "company", "battalion"):
        return RECON
    if echelon in (None, "corps", "army"):
        return ARTILLERY if GUNS.search(name) else next(iter(said), None)
    return known.kinds.get(echelon, Kind(echelon))


def entry_for(kind: Kind) -> Json:
    """Its row in `rules.kinds`: a brigade's traits, except that guns only support."""
    return {"stacking": 1} | ({"assaults": False} if kind == ARTILLERY else {})


def kind_choices(known: Known, *new: Kind | None) -> dict[str, str]:
    own = {str(k): WORDS.get(k, k.replace("_", " ").capitalize()) for k in known.kinds.values()}
    return own | {k: f"A new kind: {k.replace('_', ' ')}" for k in new if k and k not in own}


def kind_question(text: str, known: Known) -> Question:
    """For a word in the Kind column that the scenario does not have."""
    word = slug(text).replace("-", "_")
    new = kind_in(text, known) or (Kind(word) if re.fullmatch(WORD, word) else None)
    misspelled = get_close_matches(folded(text)[:60], known.kinds, n=1, cutoff=0.85)
    guess = HQ if HEADQUARTERS.search(text) else known.kinds[misspelled[0]] if misspelled else new
    words = f"Which kind is {quoted(text)}?"
    return Question(about(Topic.KIND, text), words, kind_choices(known, new, *USUAL), guess)
