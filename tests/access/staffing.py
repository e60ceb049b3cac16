"""Making a campaign, and filling its roster."""

SITE_PAGES = ["/campaigns/new/"]
