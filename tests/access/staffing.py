"""Making a campaign, and filling its roster."""

READERS = {"recruiting:take-over": {"xo"}}
WRITERS = {"recruiting:take-over": {"xo"}}
SITE_PAGES = ["/campaigns/new/"]
