"""Plain words for the file's keys. Any other key has its own name and the schema's description."""

from collections.abc import Sequence

from scenarios.editing.operations import words_for
from wargame.rulebook.options.battles.odds_table.columns import HEADINGS as ODDS

HEADINGS = {"": "Scenario", "game": "The tactical game", "globe": "The real world"}

LABELS = {
    "id": "Short name",
    "surprised": "Surprised side",
    "geography.km_per_hex": "Kilometers to a hex",
    "sides.*.honorific": "Its units can earn a title",
    "medals.*": "Players can earn it",
    "medals.*.names.red": "Name in {red}",
    "medals.*.names.blue": "Name in {blue}",
    "medals.*.count": "How many it takes",
    "medals.*.description": "What it is for",
    "game": "Battles are played in a game of our own choosing",
    "game.mission_extension": "Mission files",
    "game.group": "Player's command",
    "game.group_size": "Vehicles in it",
    "game.support.deliberate_attack": "Support in a deliberate attack",
    "game.support.deliberate_defense": "Support in a deliberate defense",
    "game.support.in_column": "Support in column",
    "globe": "The map is of a real place",
    "calendar": "Date, time and weather",
    "calendar.utc_offset": "Hours ahead of UTC",
    "missions": "Battlefield and forces",
    "missions.box": "Battlefield in meters",
    "missions.company": "Word for a company",
    "missions.foot_group_size": "Soldiers in a group",
    "missions.call_signs.red": "{red}",
    "missions.call_signs.blue": "{blue}",
    "missions.tubes": "Artillery tubes",
    "missions.rounds": "Rounds for each tube",
    "missions.mine_meters": "Mines in meters",
    "names": "Your word for a main road",
    "names.kinds": "Your words for the kinds of unit",
    "names.terrain": "Your words for terrain",
    "names.highway": "Main road",
    "victory.red_needs": "Objectives that {red} needs",
    "victory.allowance": "Allowance of victory points",
    "week": "The week",
    "week.zone": "Time zone",
    "week.days": "Days in a turn",
    "periods": "Periods of notice",
    "rules.kinds.*.stacking": "Stacking points",
    "rules.tactical": "Tactical battles",
    "rules.auto_resolver": "Auto-resolver",
    "rules.auto_resolver.no_show_advantage": "No-show advantage",
    "rules.auto_resolver.postures": "Auto-resolver: power of each posture",
    "rules.equipment.*.stand_in": "Played as",
    "rules.equipment.*.vehicle": "Is a vehicle",
    "rules.options.action_points.kinds": "Action points of each kind",
    "rules.options.action_points.units": "Action points",
    "rules.options.dice_battle.units": "Values",
    "rules.options.forts.engineers": "Builds forts",
    "rules.options.territory_income.points_per_pu": "Points in a PU",
    "states.engineering.built": "Fieldworks",
    "states.forts.hexes": "Forts",
    "states.supply_value.values": "Supply value",
    "units.*.arm": "Symbol",
    "units.*.size": "Size mark",
    "units.*.arrives": "Arrives on turn",
    "units.*.repulsed": "Starts repulsed",
}

# Where the schema speaks to someone who is editing the file itself.
HINTS = {
    "id": "Names the downloaded file: lower-case letters, digits and hyphens.",
    "credits": "Where the map and the forces came from, one source to a line.",
    "sides.*.color": "It is darkened or lightened for contrast.",
    "sides.*.honorific": "",
    "medals.*.name": "",
    "medals.*.earned_by": "",
    "medals.*.count": "Of battles, wins or kills.",
    "medals.*.description": "Shown if it takes a recommendation.",
    "medals.*.shape": "",
    "medals.*.metal": "",
    "medals.*.ribbon": "One stripe to a line, from the edge to the middle.",
    "game": "Otherwise the pages speak of the game that the standard rules were written for.",
    "calendar": "The date, time and weather on each turn's mission sheets.",
    "calendar.start_times": "One to a line, such as 06:30. Each turn takes the next.",
    "calendar.weather": "One to a line: clear, cloudy, overcast, rain, snow or fog.",
    "missions": "Leave one empty, and the gray number applies.",
    "missions.call_signs": "One to a line, in the order in which companies get them.",
    "victory.red_needs": "With fewer after the last turn, {blue} wins.",
    "victory.allowance": (
        "Only with scoring by turn: {red} needs a point a turn for each objective that it needs, "
        "less this many in all. Leave it blank for an even pace."
    ),
    "week": "The wizard offers these, and a campaign may choose others.",
    "periods": "Leave one empty, and it follows the length of the turn.",
    "formations.*.side": "",
    "units.*.formation": "",
    "units.*.kind": "What the rules treat it as (G2).",
    "units.*.hex": "Where it starts or enters. With none, it waits in the map's tray.",
    "units.*.repulsed": "",
}

Path = tuple[str | int, ...]

ROWS: dict[Path, Sequence[str]] = {("rules", "options", "odds_table", "columns"): ODDS}
"""The headings of a list that has a set number of rows."""


def label_of(path: Path) -> str:
    """Here and in a hint, {red} and {blue} stand for the sides' names."""
    return _looked_up(LABELS, path, words_for(str(path[-1])))


def hint_for(path: Path, otherwise: str) -> str:
    return _looked_up(HINTS, path, otherwise)


def _looked_up(table: dict[str, str], path: Path, otherwise: str) -> str:
    for pattern, words in table.items():
        parts = pattern.split(".")
        if len(parts) == len(path) and all(p in ("*", s) for p, s in zip(parts, path, strict=True)):
            return words
    return otherwise
