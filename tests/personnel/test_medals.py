"""Recommending, awarding, declining and revoking."""

import pytest
from django.template import Context, Template

from campaign.approvals import acts
from campaign.refusal import Refused
from personnel.medals import recommending
from personnel.models import Award
from tests.api.calling import Caller
from tests.forms import fields_of
from tests.personnel.serving import DEED, award, fight, id_of, make_public, medals, recommend
from tests.umpire.archives.campaigns import archive_of, imported, packed, unpacked
from tests.umpire.webmasters import inbox, log, make_webmaster
from wargame.formats.faults import BadFile


def post(war, who, route, *args, **fields):
    return war.client(who).post(war.url(f"personnel:{route}", *args), fields, follow=True)


def cite(war, who, route, *args, whom="player", medal="valor", citation=DEED):
    return post(war, who, route, *args, person=id_of(whom), medal=medal, citation=citation)


def test_a_recommendation_reaches_the_desk_and_is_awarded_with_the_webmasters_words(war):
    for _ in range(2):
        cite(war, "xo", "recommend", citation="For holding\r\nthe bridge.")
    row = Award.objects.get()
    assert row.citation == "For holding the bridge."
    assert inbox(war, "webmaster")[0] == "xo recommends player for the Medal of Valor."
    assert row.get_absolute_url() in war.text("webmaster", "umpire:desk")

    form = fields_of(war.text("webmaster", "personnel:award", row.pk))
    for _ in range(2):
        post(war, "webmaster", "award", row.pk, **form | {"medal": "command", "citation": DEED})
    assert medals("player") == ["command"]
    news = f"webmaster awarded the Command Cross to player: “{DEED}”"
    assert log(war)[:2] == [news, "xo recommended someone for the Medal of Valor."]
    assert inbox(war, "xo")[0] == news
    assert inbox(war, "player")[0] == f"You are awarded the Command Cross: “{DEED}”"
    assert row.get_absolute_url() not in war.text("webmaster", "umpire:desk")
    assert "on the recommendation of" in war.text("enemy", "personnel:award", row.pk)


@pytest.mark.parametrize("declined", [False, True])
def test_no_one_else_learns_who_was_recommended_or_why(war, declined):
    make_public(war)
    row, told = recommend(war), inbox(war, "player")
    if declined:
        post(war, "webmaster", "decline", row.pk, reason="Not yet")
        assert inbox(war, "co")[0].endswith("Medal of Valor. Reason: Not yet")
    assert inbox(war, "player") == told
    assert not any("player" in line for line in log(war)[: 1 + declined])
    for who in ("player", "enemy", None):
        assert war.client(who).get(row.get_absolute_url()).status_code == (404 if who else 302)
        assert "Medal recommended" not in war.text(who, "personnel:medals")
        assert Caller(war, who).json("get_medals")["waiting"] == []
    assert DEED in war.text("co", "personnel:award", row.pk)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"whom": "co"}, "Choose one of those listed"),
        ({"whom": "enemy"}, "Choose one of those listed"),
        ({"medal": "combat"}, "not one of the available choices"),
        ({"citation": DEED + "!" * 500}, "at most 500 characters"),
    ],
)
def test_a_commander_recommends_only_a_comrade_for_a_medal_that_takes_one(war, change, words):
    page = cite(war, "co", "recommend", **change).text
    assert (words in page, DEED in page, Award.objects.count()) == (True, True, 0)


def test_a_commander_has_only_so_many_waiting_and_can_withdraw_one(war, monkeypatch):
    monkeypatch.setattr(recommending, "MOST_WAITING", 1)
    row = recommend(war)
    with pytest.raises(Refused, match="Withdraw one"):
        recommend(war, "xo")
    assert post(war, "webmaster", "withdraw", row.pk).status_code == 403
    post(war, "co", "withdraw", row.pk)
    page = cite(war, "webmaster", "award", row.pk, citation="In my own words.").text
    assert ("has been withdrawn" in page, "In my own words." in page) == (True, True)
    assert recommend(war, "xo").status == "recommended"


def test_no_webmaster_awards_themselves_or_their_own_side_unchecked(war):
    with pytest.raises(Refused, match="served on a side"):
        award(war, "webmaster")
    make_webmaster(war, "co", "xo")
    assert award(war, "enemy", who="co").verdict == "done"
    requests = [award(war, whom, who="co") for whom in ("co", "player")]
    assert (medals("co"), medals("player")) == ([], [])
    assert (
        war.client("xo")
        .post(war.url("umpire:answer", requests[0].pk), {"verdict": "approve"})
        .status_code
        == 403
    )
    war.pass_deadline()
    acts.approve(war.seat("webmaster"), requests[0].pk)
    assert (medals("co"), medals("player")) == (["valor"], [])


def test_a_webmaster_who_plays_needs_approval_to_deny_the_enemy_a_medal(war):
    award(war, "xo")
    held, asked = Award.objects.get(), recommend(war)
    make_webmaster(war, "enemy")
    post(war, "enemy", "revoke", held.pk, reason="A mistake")
    post(war, "enemy", "decline", asked.pk, reason="Too soon")
    assert [each.status for each in Award.objects.all()] == ["awarded", "recommended"]
    assert "The request is waiting" in war.text("enemy", "personnel:award", asked.pk)
    for request in acts.waiting(war.campaign):
        acts.approve(war.seat("webmaster"), request.pk)
    assert [each.status for each in Award.objects.all()] == ["revoked", "declined"]
    assert medals("xo") == []
    assert inbox(war, "xo")[0] == "enemy revoked your Medal of Valor. Reason: A mistake"


def test_the_tag_for_the_ending_lists_awards_and_notable_players_or_nothing(war):
    def rendered():
        tag = Template("{% load medals %}{% campaign_medals %}")
        return tag.render(Context({"seat": war.seat(None)})).strip()

    assert rendered() == ""
    fight(war, "blue", player=2)
    award(war)
    citations, notable = rendered().split("Notable players")
    assert DEED in citations
    assert notable.index(">player<") < notable.index(">enemy<") < notable.index(">co<")
    assert ">xo<" not in notable


def test_an_archive_carries_medals_and_rolls_and_refuses_a_medal_that_cannot_be(war):
    fight(war, "red", player=10)
    award(war)
    content = archive_of(war)

    def players(campaign):
        listed = Caller(campaign, "webmaster").json("get_medals")["players"]
        return [each | {"person": None} for each in listed]

    assert players(imported(content, war.travel)) == players(war)
    for change in ({"medal": "nosuch"}, {"medal": "combat"}, {"user": 1}):
        members = unpacked(content)
        members["campaign.json"]["awards"][0] |= change
        with pytest.raises(BadFile, match=r"awards\[0\]"):
            imported(packed(members), war.travel, "Spoiled")


def test_a_bot_corrects_a_roll_recommends_a_medal_and_reads_the_record(war):
    war.to_battle()
    war.report("co", "red")
    bot, player = Caller(war, "co"), id_of("player")
    assert player in [each["person"] for each in bot.json("get_battle_roll")["eligible"]]
    roll = bot.json("correct_battle_roll", {"add": [player]})
    assert [each["name"] for each in roll["fought"]] == ["co", "player"]
    assert bot.call("correct_battle_roll", {"add": [id_of("enemy")]}).status_code == 409
    asked = {"person": player, "medal": "valor", "citation": DEED}
    assert bot.call("recommend_medal", asked | {"citation": " "}).status_code == 422
    assert [bot.json("recommend_medal", asked)] == bot.json("get_medals")["waiting"]
    war.pass_deadline()
    (service,) = bot.json("get_service_record", person=player)["campaigns"]
    assert [each["result"] for each in service["battles"]] == ["victory"]
    assert [(each["medal"], each["turn"]) for each in service["medals"]] == [("combat", 1)]


def award_as_recommended(war, asked, who="webmaster"):
    given = {"person": asked.user_id, "medal": asked.medal, "citation": asked.citation}
    return war.client(who).post(asked.get_absolute_url(), given, follow=True).text


def test_a_request_to_award_a_recommendation_publishes_neither_its_name_nor_its_words(war):
    make_webmaster(war, "ally")
    award_as_recommended(war, asked := recommend(war), "ally")
    public = " ".join([*log(war), *inbox(war, "enemy"), war.text("enemy", "umpire:requests")])
    assert "to someone on their own side, as co recommends" in public
    assert DEED not in public
    assert "to player" not in public
    assert f"citation “{DEED}”" in war.client("webmaster").get(asked.get_absolute_url()).text


def test_a_second_recommendation_in_the_same_words_is_not_said_to_be_awarded(war):
    first, second = recommend(war), recommend(war, who="xo")
    for _ in range(2):
        assert "The medal is awarded" in award_as_recommended(war, first)
    assert "already have that medal" in award_as_recommended(war, second)


def test_a_late_decline_does_not_come_back_as_a_revocation(war):
    award_as_recommended(war, asked := recommend(war))
    page = war.client("webmaster").post(war.url("personnel:decline", asked.pk), {"reason": "No"})
    assert "has been awarded" in page.text
    assert war.url("personnel:revoke", asked.pk) not in page.text
