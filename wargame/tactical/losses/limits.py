"""How large a file of losses may be. Workbooks and XML also have the limits of every import."""

from wargame.formats.limits import LARGEST_FILE

LARGEST_LOG = LARGEST_FILE
LARGEST_TABLE = 2 * 2**20
"""In characters, for HTML, CSV and pasted text."""
DEEPEST = 32
MOST_LUA_VALUES = 1_500_000
"""The end of a table counts as one."""
MOST_NAMES = 500
"""Of types that were lost, counted for each side."""
MOST_SIDES = 20
MOST_HEADINGS = 200
MOST_LOST = 100_000
"""In one cell."""
LONGEST_NAME = 100
