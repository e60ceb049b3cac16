"""The sentences and phrases of the war at sea, by cause."""

NEWS = {
    "seek": "{unit} will seek battle from now on",
    "avoid": "{unit} will avoid battle from now on",
    "embarked": "{unit} embarked at {hex}",
    "sailed": "{unit} sailed to {to}",
    "docked": "{unit} put into port at {to}",
    "intercepted": "{unit} stayed in {hex}, to meet the enemy coming from {to}",
    "halted": "{unit} was stopped in {to} by the enemy’s ships",
    "flew_along": "{unit} went with its carrier to {to}",
    "fled": "{unit} put to sea, having lost its port at {to}",
    "repairing": "{unit} had some of its damage repaired at {to}",
    "repaired": "{unit} had the last of its damage repaired at {to}",
    "spotted": "{unit} was spotted by the enemy’s fleet in {hex}",
    "air_joined": "{unit} joined in the sea battle in {to}",
    "ships_lost": "{unit} lost {equipment} in the sea battle in {hex}",
    "cargo_lost": "{unit} lost {equipment} with the ships that carried them, in {hex}",
    "damaged": "{unit} came out of the battle with damage of {number}",
    "withdrew": "{unit} withdrew to {to}",
    "raided": "{unit} sank {number} of the enemy’s convoy points in {hex}",
    "convoy_arrived": "{formation}’s convoy reached {hex} whole, with a load of {number}",
    "convoy_raided": "{formation}’s convoy to {hex} was raided, and landed a load of {number}",
    "convoy_barred": "{formation}’s convoy did not sail: its side does not hold {hex}",
    "income": "{formation} gained {points} from its convoys",
    "lowered_boats": "{unit} began a landing at {to}",
    "landed": "{unit} came ashore at {to}",
    "beaten_by_fort": "{unit} was beaten off by the fort at {to}, and stayed aboard",
    "reembarked": "{unit} went back aboard its transport",
    "bombarded": "{unit} bombarded {to}",
    "harbor_placed": "{unit} placed an artificial harbor at {to}, to last through turn {number}",
    "odds": "{unit} will be in a sea battle in {hex} if the enemy stays: {number}% to win",
    "uncovered": "{unit} has no fleet to cover its landing, which is lost if it is beaten",
    "harbor_lost": "The artificial harbor at {hex} was lost",
}
for verb in ("won", "lost", "drew"):
    NEWS[verb] = f"{{formation}} {verb} a sea battle in {{hex}}"
    NEWS[f"{verb}_sinking"] = f"{NEWS[verb]}, and sank {{tally}}"
REASONS = {
    "not_in_port": "not a land unit in a friendly port",
    "not_on_a_coast": "not a land unit on a friendly coast",
    "out_of_reach": "no zone, port or coast that it can reach this turn",
    "strait_shut": "a strait on the way that its side does not hold",
    "stopped": "the enemy’s ships in its way",
    "no_transport": "no such transport in port there or at sea off it",
    "no_room": "no room aboard for all of it",
    "shaken": "too little morale to embark",
    "no_ship": "not a ship in a sea zone",
    "too_far": "neither the next zone nor a friendly port on its own",
    "no_coast": "not on the coast of its zone",
    "no_cargo": "no troops aboard",
    "no_guns": "no ship that can bombard",
    "no_harbor": "no artificial harbor in tow",
    "not_cleared": "enemy warships still in the zone after the battle",
    "beaten": "a battle lost at sea",
    "hq_needs_a_beachhead": "an HQ lands only on a friendly coast",
    "avoiding": "a ship that avoids battle does not bombard",
    "no_attack": "no friendly attack on the {place} to fire for",
    "no_beachhead": "the coast not in friendly hands",
    "sunk": "its last ship sunk",
    "drowned": "its transport sunk",
    "lost_on_the_beach": "a landing beaten, with no fleet to cover the boats",
}
WON, LOST = ("sea.won", "sea.won_sinking"), ("sea.lost", "sea.lost_sinking")
LANDED = "sea.landed"
WORDS = {f"sea.{cause}": words for cause, words in (NEWS | REASONS).items()}
WARNINGS = {"sea.halted": "{unit} will be stopped in {to} if the enemy’s ships stay there"}
SEEN = tuple(
    f"sea.{cause}" for cause in ("sunk", "landed", "reembarked", "lost_on_the_beach", "harbor_lost")
)
