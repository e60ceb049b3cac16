"""Playing a turn for both sides, with no effect on the campaign. Nothing here writes."""
