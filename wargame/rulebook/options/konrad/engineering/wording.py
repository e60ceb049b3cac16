"""What engineers' events and refusals say."""

from wargame.rulebook.options.konrad.engineering.fieldworks import NOUNS, Work


def cause_of(deed: str, work: Work, count: int = 2) -> str:
    return f"engineering.{deed}_{NOUNS[work][count > 1].replace(' ', '_')}"


DEEDS = {
    cause_of(deed, work, count)
    for deed in ("built", "hurried", "removed")
    for work in Work
    for count in (1, 2)
}
DEFENDING = {
    "engineering.earned": "{unit} defended, and its engineer points rose to {number}",
    "engineering.left": "{unit} stopped defending, and its engineer points fell from {number} to 0",
    "engineering.unspent": "{unit} was attacked, and its engineer points fell from {number} to 0",
    "engineering.improved": "{unit} took up improved positions in {hex}",
    "engineering.unimproved": "{unit} gave up its improved positions after the battle",
}
GROUNDWORKS = {
    "engineering.road": "{unit} built a road in {hex}",
    "engineering.cleared": "{unit} cleared the woods in {hex}",
    "engineering.opened": "The bridge in {hex} was opened to traffic",
    "engineering.closed": "The bridge in {hex} can no longer be crossed",
}
WORDS = (
    DEFENDING
    | GROUNDWORKS
    | {
        "engineering.no_engineers": "no engineers, and no engineer points",
        "engineering.not_attacked": "its {place} was not attacked",
        "engineering.no_list": "nothing listed to build or remove",
        "engineering.no_river": "no river along the {place} for a bridge",
        "engineering.defend": "{unit} was given a defend order",
        "engineering.rest": "{unit} was ordered to rest",
        "engineering.no_roads": "no building of roads in this campaign",
        "engineering.no_clearing": "no clearing of woods in this campaign",
        "engineering.nothing_to_join": "no road nearby that a new one would join",
        "engineering.no_woods": "no woods there to clear",
        "engineering.short_for_road": "too few engineer points for the road",
        "engineering.short_for_cleared": "too few engineer points to clear the woods",
    }
    | {
        cause_of(deed, work, count): sentence.replace("NOUN", NOUNS[work][count > 1])
        for work in Work
        for count in (1, 2)
        for deed, sentence in (
            ("built", "{unit} built {number} NOUN in {hex}"),
            ("hurried", "{unit} was attacked, and put spare engineer points into {number} NOUN"),
            ("removed", "{unit} removed {number} NOUN from {hex}"),
            ("short_for", "too few engineer points for the NOUN"),
            ("lacks", "more NOUN to remove than the {place} has"),
            ("full_of", "no room in the {place} for more NOUN"),
        )
    }
)
