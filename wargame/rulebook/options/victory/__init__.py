"""Options that change how a campaign is won."""
