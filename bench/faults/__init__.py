"""Campaigns played on real servers while faults strike them. docs/faults.md has the method."""
