"""Options that change formations' income."""
