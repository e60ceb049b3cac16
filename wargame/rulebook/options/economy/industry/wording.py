"""What industry tells a head, in a report and on the sheet."""

from wargame.rulebook.options.theater import purchases
from wargame.rulebook.options.theater.purchases import refusal_words

BOUGHT, FORMED, JOINED = "industry.bought", "industry.formed", "industry.joined"
BUILT, REPAIRED = "industry.built", "industry.repaired"
BOMBED, CAPTURED, WRECKED = "industry.bombed", "industry.captured", "industry.wrecked"
NOT_HELD, TWICE, CANNOT_MAKE = "industry.not_held", "industry.twice", "industry.cannot_make"
AT_CAPACITY, NO_ROOM, NO_WATER = "industry.at_capacity", "industry.no_room", "industry.no_water"
TOO_POOR, NO_UPGRADE, NO_DAMAGE = "industry.too_poor", "industry.no_upgrade", "industry.no_damage"
REFUSED = {
    **{cause: why for cause, why in purchases.REFUSALS.items() if cause != purchases.NO_SITE},
    NOT_HELD: "the nation must hold the place for the whole turn",
    TWICE: "the place is on the sheet already",
    CANNOT_MAKE: "no plant there builds it",
    AT_CAPACITY: "the limit there is {number} a turn",
    NO_ROOM: "no room under the stacking limit",
    NO_WATER: "it needs an open sea zone beside the plant",
    TOO_POOR: "it needs a territory worth {number} PU",
    NO_UPGRADE: "it is not a type that can be built there",
    NO_DAMAGE: "the damage there is only {number}",
}
WORDS = {
    **refusal_words(REFUSED, "did not buy"),
    BOUGHT: "{formation} paid {points} for {tally} in {hex}",
    FORMED: "{unit} took the field in {hex}, with {equipment}",
    JOINED: "{unit} was joined by {equipment} in {hex}",
    BUILT: "{formation} paid {points} to build {item} in {hex}",
    REPAIRED: "{formation} paid {points} to repair {number} damage in {hex}",
    BOMBED: "The {item} in {hex} was bombed, and its damage is now {number}",
    CAPTURED: "The {item} in {hex} was captured, and its damage is now {number}",
    WRECKED: "The {item} in {hex} was destroyed",
}
WARNINGS = refusal_words(REFUSED, "will not buy")
