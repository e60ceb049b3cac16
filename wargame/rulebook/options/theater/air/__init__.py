"""The air war (AR)."""
