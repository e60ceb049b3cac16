"""Short ways to give standing orders in the small war, and to read what comes of them."""

from campaign import clock
from orders.sheets import drafting
from orders.sheets.merging import Edit, Edits
from orders.sheets.wording import full_code, line_from_code
from orders.standing.drafts import draft_of
from tests.war import CO_OF
from wargame.rulebook.forces.orders import HOLD


def sheet_of(war, key="guards"):
    """As its side reads it."""
    who = next(post.user.username for post in war.seat(None).roster if post.side == side(war, key))
    return drafting.sheets_of_side(war.seat(who), war.stage).get(key)


def side(war, key):
    return war.formation(key).side


def give(war, key="guards", *, who=None, **codes):
    """Such as `g3="march?to=I1"` or `g2="keep_digging"`."""
    sheet = sheet_of(war, key)
    stored = draft_of(sheet).units if sheet else {}
    lines = {id: Edit(stored.get(id, HOLD), line_from_code(code)) for id, code in codes.items()}
    drafting.save_draft(war.seat(who or CO_OF[key]), war.stage, war.formation(key), Edits(lines))


def drafted(war, key="guards"):
    sheet = sheet_of(war, key)
    return {id: full_code(order) for id, order in sheet.orders.units.items()} if sheet else {}


def endings(war, key="guards"):
    return {id: each.ending for id, each in sheet_of(war, key).progress.items()}


def submit(war, key="guards", *, who=None, at_deadline=False):
    sheet, seat = sheet_of(war, key), war.seat(who or CO_OF[key])
    seen = {"revision": sheet.revision if sheet else 0, "arrived": clock.now()}
    return drafting.submit(seat, war.stage, war.formation(key), **seen, at_deadline=at_deadline)


def end_the_turn(war):
    war.pass_deadline()
    war.pass_deadline()
