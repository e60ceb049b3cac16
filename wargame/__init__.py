"""The game without Django: rules, file formats and map drawing."""

import zoneinfo

# Zones come from the locked `tzdata` package alone. Python would prefer the system's, often older.
zoneinfo.reset_tzpath(to=[])
