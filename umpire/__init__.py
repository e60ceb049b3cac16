"""The clock and the webmaster: starting campaigns, resolving stages, rulings, the home page."""
