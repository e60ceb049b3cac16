"""The world atlas, and maps generated from it. Start at `generation.py`."""
