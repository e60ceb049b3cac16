"""Request handling outside the apps: arrival times, error pages and the health check."""
