"""Small drawings that explain a rule or a mission."""
