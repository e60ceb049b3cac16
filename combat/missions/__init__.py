"""A battle's briefing and mission file, and the library of missions."""
