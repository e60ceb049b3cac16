"""The scenario library, its editor and its imports."""
