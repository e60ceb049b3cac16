"""Nations, neutrals and conquest (NA)."""
