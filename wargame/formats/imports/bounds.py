"""The limits on imported files, beside those that `limits.py` sets on every scenario."""

from wargame.formats.faults import BadFile, Fault

LARGEST_UNPACKED = 32 * 2**20
MOST_PARTS = 1_000
MOST_SHEETS = 100
MOST_ROWS = 30_000
MOST_COLUMNS = 1_100
MOST_CELLS = 300_000
MOST_DELIMITERS = 2_000_000
MOST_MARKUP = 1_500_000
MOST_LAYERS = 200
MOST_CHUNKS = 10_000
MOST_TILES = 1_000_000
MOST_TILE_KINDS = 400
MOST_OBJECTS = 10_000
MOST_TILESETS = 50
MOST_POINTS = 300_000

# Of a game of TripleA.
MOST_MAP_PARTS, MOST_GAMES, MOST_GAMES_TRIED = 30_000, 100, 3
MOST_PLAYERS, LONGEST_NAME = 100, 200
MOST_CONNECTIONS, MOST_PLACEMENTS, MOST_PIECES = 30_000, 50_000, 1_000_000
MOST_OPTIONS, MOST_EXPANDED = 200_000, 8_000_000
MOST_OUTLINES, MOST_OUTLINE_POINTS = 20_000, 2_000_000


def past(limit: int, what: str, advice: str = "") -> BadFile:
    cause = f"has more than the limit of {limit:,} {what}"
    return BadFile(Fault("", f"{cause}; {advice}" if advice else cause))


def within(count: int, limit: int, what: str, advice: str = "") -> None:
    if count > limit:
        raise past(limit, what, advice)


class Allowance:
    """A limit that all the parts of one file draw on together."""

    def __init__(self, limit: int, what: str) -> None:
        self.limit, self.what, self.spent = limit, what, 0

    def spend(self, count: int = 1) -> None:
        self.spent += count
        if self.spent > self.limit:
            raise past(self.limit, self.what)
