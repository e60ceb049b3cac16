"""What stands between a web server and the apps: arrival, error pages and health."""
