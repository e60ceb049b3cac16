"""Keep a post whose session has ended, or whose CSRF token is stale, until its user resends it."""
