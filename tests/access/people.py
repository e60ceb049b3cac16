"""The groups that the tables name."""

from tests.war import CAST

ANYONE = {*CAST, "webmaster", "stranger", None}
RED = {"co", "xo", "deputy", "player", "ally"}
IN_THE_BATTLE = {"co", "deputy", "enemy"}
WEBMASTER = {"webmaster"}
MEMBERS = {*CAST, "webmaster"}
