"""Campaigns, their stages and situations, the roster, the map and the log."""
