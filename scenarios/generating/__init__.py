"""The page that makes a scenario from a place on the globe."""
