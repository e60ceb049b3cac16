"""The states of a site in which the tour is taken. Each builds one, and sends people through it."""

from tests.junk.scenes.campaigns import (
    buying_pieces,
    governing,
    holiday,
    orders,
    over,
    paused,
    people,
    ruling,
)
from tests.junk.scenes.combat import (
    against_the_computer,
    battles,
    games,
    no_shows,
    picking,
    turn_files,
)
from tests.junk.scenes.scenarios import (
    editor,
    editor_of_areas,
    editor_of_nations,
    editor_options,
    imports,
    ready_made,
)
from tests.junk.scenes.site import (
    a_new_site,
    accounts,
    alone,
    discord,
    founding,
    recruiting,
    the_demo,
)

SCENES = (
    *(a_new_site, accounts, discord, founding, recruiting, orders, battles, no_shows, picking),
    *(games, against_the_computer, ruling, holiday, paused, over, editor, editor_options, imports),
    *(people, turn_files, governing, ready_made, editor_of_areas, editor_of_nations, alone),
    *(buying_pieces, the_demo),
)
