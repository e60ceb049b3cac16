"""The library is outside any campaign. `tests/scenarios/` tests who may use a draft's routes."""

SITE_PAGES = ["/scenarios/"]
