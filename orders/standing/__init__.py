"""Standing orders on the site: on a draft, from turn to turn, and in words."""
