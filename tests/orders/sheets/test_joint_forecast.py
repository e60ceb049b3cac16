"""One commander's sheets are forecast together, wherever they are shown."""

import re

import pytest

from campaign.roster import appointments
from tests.api.calling import Caller
from tests.war import TUESDAY_NIGHT

E4 = "E4 (near Altdorf)"


@pytest.fixture
def war(war):
    """The CO of the Guards commands the Tanks too, as their deputy."""
    tanks = war.formation("tanks")
    appointments.appoint(war.seat("webmaster"), war.seat("co").user, "deputy", formation=tanks)
    return war


def pages(war, key, who="co"):
    return [war.text(who, f"orders:{name}", war.stage.pk, key) for name in ("sheet", "review")]


def chances(page):
    return re.findall(r"<strong>win [^<]+</strong>, draw .+? and lose [^.]+", page)


def test_a_joint_attack_has_one_forecast_on_every_page_and_it_is_that_of_the_submitted_orders(war):
    war.draft("guards", g1="move-W")
    war.draft("tanks", t1="move-NW")
    both = [chances(war.text("co", name)) for name in ("orders:all", "orders:review-all")]
    each = [chances(pages(war, key)[1]) for key in ("guards", "tanks")]
    war.submit("tanks")
    (joint,) = chances(pages(war, "guards", "xo")[0])
    assert (both, each) == ([[joint] * 2] * 2, [[joint]] * 2)


def test_two_formations_ordered_into_one_full_hex_are_both_warned_everywhere(war):
    war.draft("guards", g3="move-W")
    war.draft("tanks", t1="move-NE")
    warnings = {
        "guards": f"Your orders will leave no room for Unit T1, which is under orders for {E4}",
        "tanks": f"Unit T1 will be turned back from {E4}: no room under the stacking limit",
    }
    for key, warning in warnings.items():
        assert all(warning in page for page in [*pages(war, key), war.text("co", "orders:all")])
        sheet = Caller(war, "co").json("get_sheet", formation=key)
        assert [each["text"] for each in sheet["warnings"]] == [warning]


def test_a_sheet_says_which_drafts_it_counts_on_and_counts_no_one_elses(war):
    war.draft("guards", g1="move-W")
    war.draft("tanks", t1="support-NW")
    assert "drafted for The Tanks, which is not yet submitted" in pages(war, "guards")[1]
    assert all("at <strong>2:1</strong>" in page for page in pages(war, "guards"))
    for page in pages(war, "guards", "xo"):
        assert "drafted for" not in page
        assert "at <strong>1:1</strong>" in page
    war.submit("tanks")
    assert "drafted for" not in pages(war, "guards")[1]


def test_a_draft_that_missed_the_deadline_is_no_longer_counted_on(war):
    war.draft("guards", g3="move-W")
    war.submit("tanks", t1="move-NE")
    war.travel(TUESDAY_NIGHT)
    assert Caller(war, "co").json("get_sheet", formation="tanks")["warnings"] == []
