"""Reading the files of a game, and keeping track of what has been taken from them."""
