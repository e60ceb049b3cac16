"""A webmaster's page that was opened before something changed."""

from datetime import timedelta

import pytest

from tests.forms import fields_of, inputs_of
from tests.umpire.webmasters import make_webmaster, use
from tests.war import TUESDAY_NIGHT

DAY = timedelta(days=1)


class Tab:
    """It posts what its page holds, as a browser does, and then holds the answer."""

    def __init__(self, war, url, who="webmaster"):
        self.client, self.url = war.client(who), url
        self.page = self.client.get(url).text

    def post(self, **typed):
        ticked = (each for each in inputs_of(self.page) if "checked" in each)
        data = fields_of(self.page) | {e["name"]: e.get("value", "on") for e in ticked} | typed
        sent = {name: value for name, value in data.items() if value is not None}
        self.page = self.client.post(self.url, sent, follow=True).text
        return self.page


def control(war, key, who="webmaster"):
    return Tab(war, war.url("umpire:control", key), who)


def test_an_old_options_form_does_not_make_a_private_campaign_public_again(war):
    use(war, "options", public="on")
    old = control(war, "options")
    control(war, "options").post(public=None, reason="Spies")
    war.pass_deadline()
    old.post(resolves_early="on", reason="Faster")
    assert (war.campaign.public, war.campaign.resolves_early) == (False, True)


def test_options_that_wait_for_approval_change_only_what_was_asked(war):
    make_webmaster(war, "co")
    use(war, "options", public="on")
    control(war, "options", "co").post(computer_covers="on", reason="Absences")
    request = war.campaign.current.decisions.last()
    control(war, "options").post(public=None, reason="Spies")
    war.client("webmaster").post(war.url("umpire:answer", request.pk), {"verdict": "approve"})
    assert (war.campaign.public, war.campaign.computer_covers) == (False, True)


def test_a_title_that_two_webmasters_changed_waits_for_a_choice(war):
    old = control(war, "rename")
    use(war, "rename", title="Theirs")
    assert "Keep what is saved now" in old.post(title="Mine", reason="Better")
    old.post()
    assert war.campaign.title == "Theirs"


def test_an_extension_that_was_refused_as_out_of_date_can_be_sent_again(war):
    old = control(war, "extend")
    use(war, "extend", to="2027-01-07T00:00")
    refused = old.post(to="2027-01-08T00:00", reason="Exams")
    assert "has already moved" in refused
    assert "The deadline is Wed, Jan 6, midnight CST." in refused
    assert "The deadline is moved." in old.post()
    assert war.stage.deadline == TUESDAY_NIGHT + 2 * DAY


@pytest.mark.parametrize(
    ("key", "typed", "done"),
    [
        ("pause", {}, "The campaign is paused."),
        ("skip", {}, "The week is skipped."),
        ("extend", {"to": "2027-01-13T00:00"}, "The deadline is moved."),
        ("lengthen", {"last_turn": "9"}, "The campaign is lengthened."),
        ("concede", {"side": "red"}, "The concession is taken."),
        ("end", {}, "The campaign is over."),
    ],
)
def test_a_control_from_the_last_stage_is_refused_once_and_keeps_its_reason(war, key, typed, done):
    old = control(war, key)
    war.pass_deadline()
    assert "is now at “Turn 1: battles”" in old.post(reason="As agreed", **typed)
    assert done in old.post(**typed)


def test_resolve_now_from_the_last_stage_is_refused_once_and_keeps_its_reason(war):
    old = Tab(war, war.url("umpire:desk"))
    war.pass_deadline()
    assert "already resolved" in old.post(reason="All are ready")
    assert war.stage.turn == 1
    old.post()
    assert war.stage.turn == 2


def test_a_rollback_from_the_last_stage_is_refused_once_and_keeps_what_was_chosen(war):
    old = Tab(war, f"{war.url('umpire:rollback')}?to={war.stage.pk}")
    war.pass_deadline()
    refused = old.post(inputs="reopen", reason="Wrong orders")
    assert "“Turn 1: battles” is undone" in refused
    assert war.stage.kind == "battles"
    old.post()
    assert (war.stage.kind, war.stage.reopened) == ("orders", True)


def confirm(tab, **typed):
    words = tab.post(**typed).partition('name="confirm" value="')[2].partition('"')[0]
    return tab.post(confirm=words.replace("&#x27;", "'"), **typed)


def test_an_old_edit_keeps_what_was_typed_and_what_another_edit_changed(war):
    url = war.url("umpire:edit") + "?do=stores&of=guards"
    old = Tab(war, url)
    confirm(Tab(war, url), assets="7", reason="Theirs")
    confirm(old, logistics="100", reason="Mine")
    guards = war.position.formations["guards"]
    assert (guards.assets, guards.logistics) == (7, 100)


def test_an_old_edit_of_holdings_keeps_its_rows_when_another_edit_added_a_type(war):
    url = war.url("umpire:edit") + "?do=holdings&of=t1"
    old = Tab(war, url)
    confirm(Tab(war, url), item1="T80", held1="5", authorized1="5", reason="Theirs")
    confirm(old, held0="200", reason="Mine")
    assert war.position.units["t1"].equipment == {"T80": 5, "T72": 200}


def test_an_edit_of_a_number_that_another_edit_changed_waits_for_a_choice(war):
    url = war.url("umpire:edit") + "?do=stores&of=guards"
    old = Tab(war, url)
    confirm(Tab(war, url), assets="7", reason="Theirs")
    assert "Keep what is saved now: <strong>7</strong>" in confirm(old, assets="3", reason="Mine")
    assert war.position.formations["guards"].assets == 7


def test_an_old_page_does_not_end_a_later_pause(war):
    use(war, "pause")
    old = control(war, "resume")
    use(war, "resume")
    war.travel(TUESDAY_NIGHT - DAY + timedelta(microseconds=7))
    use(war, "pause")
    assert "resumed and paused again" in old.post(reason="We are back")
    assert war.stage.paused_at
    old.post()
    assert not war.stage.paused_at
