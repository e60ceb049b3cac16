"""The replay's steps, captions, frames and animation."""

import re
from html import unescape
from io import BytesIO
from xml.etree import ElementTree

import pytest
from PIL import Image

from campaign import cache
from campaign.approvals import acts
from campaign.history.replay import pictures
from campaign.history.replay.steps import steps_of, thinned
from campaign.models import Campaign
from tests.fulda.test_fog import scenario as foggy_scenario
from tests.fulda.test_weight import queries
from tests.umpire.correcting import edit, go_back, reinforce
from tests.war import SCENARIO, T80, War
from umpire.desk.endings import End
from wargame.cartography.replay import animation
from wargame.rulebook.map.places import hex_named
from wargame.rulebook.sides import Side
from wargame.rulebook.state.edits import Move, SetControl


def names(war):
    return [step.name for step in steps_of(war.campaign)]


def frame(war, step, who="co"):
    return war.client(who).get(war.url("campaign:replay-frame", step))


def counters(response):
    return dict(re.findall(r'data-unit="(\w+)" data-hex="(\w+)"', response.text))


def take_altdorf(war):
    war.to_battle()
    war.report("co", "red", red={T80: 5}, blue={"M1A1": 4})
    war.pass_deadline()


@pytest.fixture
def drawn(monkeypatch):
    """The stills of each animation that is drawn, in place of the slow drawing."""
    made = []
    cache.store.clear()
    monkeypatch.setattr(
        animation, "draw_animation", lambda _, stills, count: made.append([*stills]) or b"GIF"
    )
    yield made
    cache.store.clear()


def test_it_runs_from_the_start_to_as_far_as_play_has_gone(war):
    assert names(war) == ["start"]
    assert "nothing to replay" in war.text("co", "campaign:replay")
    take_altdorf(war)
    war.pass_deadline()
    assert names(war) == ["start", "1-moves", "1-results", "2-moves"]
    places = [counters(frame(war, step))["g1"] for step in names(war)]
    assert places == ["E4", "E4", "D4", "D4"]


def test_a_step_has_the_headline_and_score_that_the_report_had_then(war):
    def headline():
        return war.client("co").get(war.url("campaign:turn", 1)).context["news"].headline

    war.to_battle()
    during = headline()
    war.report("co", "red", red={T80: 5}, blue={"M1A1": 4})
    war.pass_deadline()
    moves, results = (frame(war, step).context["caption"] for step in ("1-moves", "1-results"))
    assert (moves.headline, results.headline) == (during, headline())
    assert moves.score.tallies == [(Side.RED, 0, 0), (Side.BLUE, 2, 0)]
    assert results.score.tallies == [(Side.RED, 1, 1), (Side.BLUE, 1, -1)]


def test_a_battle_shows_when_it_is_joined_and_its_losses_once_it_is_decided(war):
    take_altdorf(war)
    moves, results = frame(war, "1-moves").text, frame(war, "1-results").text
    assert "Battle at D4 (Altdorf)" in moves
    assert 'class="losses"' not in moves
    red, blue = 240 - war.position.units["g1"].equipment["T80"], war.position.units["a1"]
    blue = 80 - blue.equipment["M1A1"]
    assert re.findall(">\N{EN DASH}(\\d+)<", results) == [str(blue), str(red)]
    assert f"East lost {red} T80" in results


def test_each_step_has_an_address_and_links_to_its_neighbors(war):
    take_altdorf(war)
    page = war.text("enemy", "campaign:replay-step", "1-moves")
    assert f'rel="prev" href="{war.url("campaign:replay-step", "start")}"' in page
    assert f'rel="next" href="{war.url("campaign:replay-step", "1-results")}"' in page
    assert 'rel="next" href' not in war.text("enemy", "campaign:replay-step", "1-results")


def test_after_a_rollback_it_follows_the_new_branch_and_an_old_link_leads_to_the_latest_step(war):
    first = war.stage
    take_altdorf(war)
    edition = frame(war, "start").context["edition"]
    go_back(war, first, "reopen")
    war.submit("guards", g1="move-E")
    war.pass_deadline()
    assert counters(frame(war, "1-moves"))["g1"] == "F4"
    assert frame(war, "start").context["edition"] != edition
    assert frame(war, "1-results").status_code == 404
    old = war.client("co").get(war.url("campaign:replay-step", "1-results"), follow=True)
    assert old.context["step"].name == "1-moves"
    assert "no such step" in old.text


def test_edits_are_steps_with_their_changes_reasons_and_hexes(war):
    edit(war, Move("g3", hex_named("G3")))
    reinforce(war)
    war.to_battle()
    edit(war, SetControl((hex_named("B4"),), Side.RED))
    war.pass_deadline()
    assert names(war) == ["start", "1-edits", "1-moves", "1-late-edits", "1-results"]
    start, early, late = (frame(war, step) for step in ("start", "1-edits", "1-late-edits"))
    assert (counters(start)["g3"], counters(early)["g3"]) == ("F4", "G3")
    assert ("g9" in counters(start), "g9" in counters(early)) == (False, True)
    for words in ("Edits by a webmaster", "Unit G3", "A slip in the scenario", 'class="edited"'):
        assert words in early.text
    assert late.context["caption"].score.tallies[0] == (Side.RED, 1, 1)
    assert frame(war, "1-moves").context["caption"].score.tallies[0] == (Side.RED, 0, 0)


def test_a_campaign_that_was_stopped_ends_on_a_step_that_says_so(war):
    war.to_battle()
    acts.perform(war.seat("webmaster"), End(winner=Side.BLUE), "Summer")
    assert names(war) == ["start", "1-moves", "1-ended"]
    assert "ictory for West" in frame(war, "1-ended").context["caption"].headline
    assert "ictory" not in frame(war, "1-moves").context["caption"].headline
    assert war.url("campaign:ending") in frame(war, "1-ended").text


def test_a_march_gives_its_way_so_that_the_counter_can_follow_it(db, travel):
    war = War(travel, SCENARIO | {"rules": {"options": {"action_points": {}}}})
    war.submit("guards", g3="move-NE-W")
    war.pass_deadline()
    assert 'data-ways="{"g3": ["F4", "G3", "F3"]}"' in unescape(frame(war, "1-moves").text)


def test_under_fog_each_side_replays_what_it_saw_until_the_end_shows_all(db, travel, drawn):
    def knows_of_the_scout(who):
        war.client(who).get(war.url("campaign:animation"))
        in_the_animation = "g4" in drawn[-1][0].scene.moved.position.units
        return {in_the_animation, *("g4" in counters(frame(war, s, who)) for s in names(war))}

    war = War(travel, foggy_scenario())
    take_altdorf(war)
    assert (knows_of_the_scout("co"), knows_of_the_scout("enemy")) == ({True}, {False})
    acts.perform(war.seat("webmaster"), End(winner=None), "Summer")
    assert knows_of_the_scout("enemy") == {True}


def test_a_frame_does_not_grow_with_the_turns_and_no_page_makes_more_queries(war):
    def weights():
        client, frame_url = war.client("co"), war.url("campaign:replay-frame", "1-results")
        urls = [frame_url, war.url("campaign:replay"), war.url("campaign:history")]
        return len(client.get(frame_url).content), [queries(client, url) for url in urls]

    take_altdorf(war)
    size, counts = weights()
    war.to_battle()
    war.pass_deadline()
    assert weights() == (pytest.approx(size, abs=4), counts)


def test_a_sketch_is_a_standalone_picture_in_which_names_stay_text(db, travel):
    war = War(travel, SCENARIO | {"geography": {"towns": [{"name": "<A&B>", "hex": "D4"}]}})
    response = war.client("co").get(war.url("campaign:replay-sketch", "start"))
    assert response["Content-Type"] == "image/svg+xml"
    assert "<A&B>" in ElementTree.fromstring(response.content).itertext()


def test_the_download_is_a_gif_that_plays_every_step(db, travel):
    take_altdorf(war := War(travel, SCENARIO | {"title": "Drawn for real"}))
    response = war.client("co").get(war.url("campaign:animation"))
    assert response["Content-Disposition"].endswith('-replay.gif"')
    assert Image.open(BytesIO(response.content)).n_frames == 3 + 2 * animation.BETWEEN


def test_an_animation_is_drawn_again_only_when_what_it_shows_has_changed(db, travel, drawn):
    def download(who="co"):
        assert war.client(who).get(war.url("campaign:animation")).content == b"GIF"
        return len(drawn)

    war = War(travel, SCENARIO | {"title": "Drawn once"})
    war.draft("guards", g1="move-W")
    assert (download(), download("xo")) == (1, 1)
    war.to_battle()
    assert download() == 2
    edit(war, Move("g3", hex_named("G3")))
    assert download() == 3
    Campaign.objects.update(title="Renamed")
    assert download() == 4
    assert drawn[-1][-1].title == "Renamed · Turn 1: edits after the moves"


def test_while_one_animation_is_drawn_another_is_asked_to_wait(db, travel):
    war = War(travel, SCENARIO | {"title": "Kept waiting"})
    with pictures._animating:
        response = war.client("co").get(war.url("campaign:animation"), follow=True)
    assert "Ask again in a few seconds" in response.text


def test_a_long_animation_keeps_its_ends_and_evenly_spaced_results(war):
    for _ in range(6):
        war.pass_deadline()
    steps = steps_of(war.campaign)
    kept = {most: [step.name for step in thinned(steps, most)] for most in (7, 6, 3)}
    assert kept[7] == names(war)
    assert kept[6] == ["start", "1-results", "2-results", "3-results"]
    assert kept[3] == ["start", "1-results", "3-results"]
