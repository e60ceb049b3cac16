"""A scenario, the tactical game that it is played in, and how it is won."""
