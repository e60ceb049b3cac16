"""The people who try every route, and the groups of them that the table names."""

RED = {"co", "xo", "deputy", "player", "ally"}
"""The first four are in the Guards. The ally is the CO of Red's other formation."""
BLUE = {"enemy"}
WEBMASTERS = {"webmaster", "owner"}
"""The site's owner holds no post, and has a webmaster's powers in every campaign."""
MEMBERS = RED | BLUE | WEBMASTERS

OUTSIDERS = {"visitor", "stranger", "neighbor", "replaced"}
"""The neighbor runs another campaign and is a CO in it. The replaced was once the Guards' CO."""
ANYONE = MEMBERS | OUTSIDERS
SIGNED_IN = ANYONE - {"visitor"}
NO_ONE = set()

OWNER = {"owner"}
AUTHORS = WEBMASTERS | {"neighbor"}
"""They may start campaigns, and so have scenarios."""
PLAYERS = RED | BLUE
COMMANDERS = PLAYERS - {"player"}
DRAFTERS = {"co", "xo", "deputy"}
SUBMITTERS = {"co", "deputy"}
LEADERS = SUBMITTERS | BLUE
"""Of the two sides in the battle."""
