"""Who may do what: one table of every route, and the tests that hold the site to it."""
