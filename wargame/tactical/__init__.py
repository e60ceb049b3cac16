"""A battle as it is played in a tactical game: its mission sheet, and the games themselves."""
