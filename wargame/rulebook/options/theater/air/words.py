"""The causes of the air war's events, with their sentences and phrases."""

OUT_OF_RANGE = "air.out_of_range"
NOT_A_WING = "air.not_a_wing"
NOT_PARATROOPS = "air.not_paratroops"
UNPREPARED = "air.unprepared"
READY = "air.ready"
BAD_WEATHER = "air.bad_weather"
NO_BASE = "air.no_base"
NO_GROUND = "air.no_ground"
NO_SUPPLY = "air.no_supply"
OUTFOUGHT = "air.outfought"
PINNED = "air.pinned"
CONTESTED = "air.contested"
UNAIDED = "air.unaided"
BASE_TAKEN = "air.base_taken"
STRUCK = "air.struck"
NOTHING_FOUND = "air.nothing_found"
INTERCEPTED = "air.intercepted"
SHOT_DOWN = "air.shot_down"
BOMBED = "air.bombed"
DISRUPTED = "air.disrupted"
REBASED = "air.rebased"
EVACUATED = "air.evacuated"
LEFT_BEHIND = "air.left_behind"
PREPARED = "air.prepared"
DROPPED = "air.dropped"
ASSAULTED = "air.assaulted"
UNCOVERED = "air.uncovered"
DROP_LOSSES = "air.drop_losses"
NO_BATTLE = "air.no_battle"
UNESCORTED = "air.unescorted"
CROWDED = "air.crowded"
NO_DECK = "air.no_deck"
DECK_LOST = "air.deck_lost"
DIVERTED = "air.diverted"
DITCHED = "air.ditched"
NO_TRANSPORT = "air.no_transport"
AIRLIFTED = "air.airlifted"
SORTIE = "air.sortie"
SCRAMBLED = "air.scrambled"
DOWNED = "air.downed"
WRECKED = "air.wrecked"
NO_TARGET = "air.no_target"
RAID_FLOWN = "air.raid_flown"
BOMBS_DROPPED = "air.bombs_dropped"
EXPENDED = "air.expended"
NO_BOMBS = "air.no_bombs"
NO_PLANT = "air.no_plant"

WORDS = {
    SORTIE: "{unit} flew a strike to {to}",
    SCRAMBLED: "{unit} scrambled to {to}",
    DOWNED: "{formation}’s side shot down {tally} in a dogfight over {to}",
    WRECKED: "{formation}’s side destroyed {tally} in the air strike on {to}",
    NO_TARGET: "{unit} found nothing that it could fight in {to}",
    RAID_FLOWN: "{unit} flew a bombing raid to {to}",
    BOMBS_DROPPED: "{unit} bombed the industry in {to}, for damage of {number}",
    EXPENDED: "{unit} used up {equipment} on {to}",
    NO_BOMBS: "no aircraft that can bomb industry, or escort those that do",
    NO_PLANT: "no enemy industry there",
    OUT_OF_RANGE: "a target out of range",
    NOT_A_WING: "only aircraft can fly that mission",
    NOT_PARATROOPS: "only paratroops can drop",
    UNPREPARED: "no turn spent preparing to drop",
    READY: "it is prepared already",
    BAD_WEATHER: "mud or snow at one end of the flight",
    NO_BASE: "no friendly ground or carrier to land on",
    NO_GROUND: "a target that is water, or behind a neutral border",
    NO_SUPPLY: "no supply for its aircraft",
    OUTFOUGHT: "the interceptors were stronger than its escort",
    PINNED: "its own {place} was attacked",
    CONTESTED: "the enemy or a battle had reached the drop zone",
    UNAIDED: "no one attacked that {place} by land",
    BASE_TAKEN: "its base taken, and no other within reach",
    STRUCK: "{unit} struck {to} with {number}% of its strength",
    NOTHING_FOUND: "{unit} found no enemy to strike in {to}",
    INTERCEPTED: "{unit} intercepted a raid on {to}",
    SHOT_DOWN: "{unit} lost {equipment} over {to}",
    BOMBED: "{unit} lost {equipment} to an air strike",
    DISRUPTED: "{unit} was disrupted from the air, by {number}% this turn",
    REBASED: "{unit} moved its base to {to}",
    EVACUATED: "{unit} fled to {to}, because its base was taken",
    LEFT_BEHIND: "{unit} left {equipment} behind",
    PREPARED: "{unit} prepared to drop",
    DROPPED: "{unit} dropped on {to}",
    ASSAULTED: "{unit} dropped on the enemy in {to}, and seized any crossings",
    UNCOVERED: "{unit} got behind the defenses of {to}",
    DROP_LOSSES: "{unit} lost {equipment} in the drop",
    NO_BATTLE: (
        "{unit} will strike {to}, where none of these orders attacks: "
        "its disruption counts only if there is a battle this turn"
    ),
    UNESCORTED: ("{unit} will drop on {to} with no escort, so any interceptor would turn it back"),
    CROWDED: "the drop zone had no room for it",
    NO_DECK: "no carrier there with room for it",
    DECK_LOST: "no deck left to land on, and no base within reach",
    DIVERTED: "{unit} diverted to {to}, with no deck left to land on",
    DITCHED: "{unit} lost {equipment} in the sea, with no deck left to land on",
    NO_TRANSPORT: "no transport aircraft there that are free to take all of it",
    AIRLIFTED: "{unit} was flown to {to}",
    "air.intercept": "{unit} will intercept from now on",
    "air.ignore": "{unit} will stay on the ground when the enemy flies",
}
