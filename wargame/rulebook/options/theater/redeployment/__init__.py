"""Operational and reserve movement (Clash of Steel)."""
