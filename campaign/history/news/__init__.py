"""A turn as news: its headline, score and highlights, for the report, mail and Discord."""
