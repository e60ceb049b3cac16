"""The API's own pages. Its routes have their table in tests/api/test_access.py."""

SITE_PAGES = ["/api/", "/accounts/tokens/"]
