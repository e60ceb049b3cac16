"""The computer as a commander on the site."""
