"""The home page and the webmaster's pages."""
