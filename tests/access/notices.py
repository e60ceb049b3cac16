"""Discord channels, and the pages about mail."""

from tests.war import CAST

READERS = WRITERS = {"umpire:discord": set(CAST) - {"player"} | {"webmaster"}}
SITE_PAGES = ["/inbox/preferences/"]
