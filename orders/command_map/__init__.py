"""The map on which a commander gives, reviews and submits the orders of all their formations."""
