"""The game without Django: rules, file formats and map drawing."""
