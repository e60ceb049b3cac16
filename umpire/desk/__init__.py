"""The webmaster's desk: its queue, controls, options and rulings."""
