"""A turn's battles: opening, picking and leading them, and their front pages."""
