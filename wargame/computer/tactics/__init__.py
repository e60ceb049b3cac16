"""This turn's orders: a first draft, and changes to it that do better when played out."""
