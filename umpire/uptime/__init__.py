"""Whether the site can take orders, and giving back the time when it could not."""
