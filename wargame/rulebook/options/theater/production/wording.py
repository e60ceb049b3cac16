"""What production tells a head, in a report and on the sheet."""

from wargame.rulebook.options.theater import purchases
from wargame.rulebook.options.theater.purchases import refusal_words

INCOME, UPGRADED, BOMBERS = "production.income", "production.upgraded", "production.bombers"
NOT_LOST, TOO_SOON = "production.not_lost", "production.too_soon"
AT_THE_LIMIT, TOO_MANY = "production.at_the_limit", "production.too_many"
RAIDED, NO_VICTIM, NO_EFFECT = "production.raided", "production.no_victim", "production.no_effect"
BOMBED, OIL_BOMBED = "production.bombed", "production.oil_bombed"
SHORT_OF_FUEL, AIMED = "production.short_of_fuel", "production.aimed"
REFUSED = {
    NOT_LOST: "it is not among those that the nation can rebuild",
    TOO_SOON: "it was lost while cut off, and cannot be rebuilt before turn {number}",
    AT_THE_LIMIT: "the limit is now {number}",
    TOO_MANY: "a sheet takes no more than {number} in each list",
}
WORDS = {
    **purchases.WORDS,
    **refusal_words(REFUSED, "did not buy"),
    INCOME: "{formation} gained {points} from its cities, resource centers and convoys",
    UPGRADED: "{formation} paid {points} to upgrade its land units to level {number}",
    BOMBERS: "{formation} paid {points} for a strategic bomber, and now has {number}",
    AIMED: "{formation} turned its strategic bombers on {item}",
    RAIDED: "{formation} sent {number} of its strategic bombers against the {item} of {nation}",
    NO_VICTIM: "{formation} had no nation that its strategic bombers could raid",
    NO_EFFECT: "{formation} raided oil, to no effect, since units here have no action points",
    BOMBED: "Bombers from {nation} raided its {item}, and raised its prices by {number} in all",
    OIL_BOMBED: "Bombers from {nation} raided its oil, and cost its units {number} action points",
    SHORT_OF_FUEL: "{unit} lost an action point for good, after a raid on its nation's oil",
}
WARNINGS = {
    **purchases.WARNINGS,
    **refusal_words(REFUSED, "will not buy"),
    NO_VICTIM: "{formation} has no nation that its strategic bombers can raid",
    NO_EFFECT: "{formation} will raid oil to no effect, since units here have no action points",
}
