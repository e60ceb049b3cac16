"""Who holds which post, and each side's Discord channel."""
