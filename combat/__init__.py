"""A battle's week: who fights, their after-action reports, and what these come to."""
