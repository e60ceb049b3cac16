"""The small war with three playable battles at once."""

from combat.battles import weeks
from tests.war import SCENARIO, War

BRIGADE = {"equipment": {"M1A1": 40}}
THREE_FRONTS = SCENARIO | {
    "units": [u | BRIGADE if u["id"] == "a2" else u for u in SCENARIO["units"]]
}


def settle(war, cap=None, slot_day=None, slot_time=None, minutes=90):
    seat = war.seat("webmaster")
    weeks.change_settings(seat, cap=cap, slot_day=slot_day, slot_time=slot_time, minutes=minutes)
    return not weeks.cap_waits(war.campaign)


def three_battles(travel, cap):
    """By their weaker sides, D4 is the largest, then D6, then D2."""
    war = War(travel, THREE_FRONTS)
    settle(war, cap)
    war.submit("guards", g1="move-W", g2="move-W")
    war.submit("tanks", t1="move-SW")
    war.pass_deadline()
    return war
