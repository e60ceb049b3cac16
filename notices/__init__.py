"""Telling people things. It takes finished text, and keeps it in each user's inbox."""
