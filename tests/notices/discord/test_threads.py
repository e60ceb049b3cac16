"""Forum channels."""

import pytest

from campaign.models import Campaign
from campaign.roster import channels
from notices import outbox
from tests.notices.stand_ins import TOKEN, connect, deliver
from tests.umpire.correcting import go_back
from wargame.rulebook.sides import Side

pytestmark = pytest.mark.usefixtures("quick_pictures")


@pytest.fixture
def war(war, discord):
    discord.forum = True
    connect(war, "blue")
    deliver()
    return war


def post(war, text, url="/there/"):
    war.seat(None).tell([], text, url, discord=[Side.BLUE])
    deliver()


def threads(discord):
    return [
        (name.partition(" · ")[0], [each.payload["content"].split("\n")[1] for each in posts])
        for name, posts in discord.threads.values()
    ]


def test_a_battle_has_a_thread_of_its_own_and_the_other_news_shares_one(war, discord):
    war.to_battle()
    deliver()
    war.report("co", "red")
    deliver()
    (news, general), (name, of_battle) = threads(discord)
    assert (news, name) == ("News", f"Turn 1: {war.dossier('co')}")
    assert [len(general), len(of_battle)] == [2, 2]
    assert "were carried out" in general[1]
    assert "find a time" in of_battle[0]
    assert "Confirm the report" in of_battle[1]
    assert next(iter(discord.threads.values()))[1][1].picture
    assert outbox.health().failing_webhooks == 0


def test_a_battle_keeps_its_thread_through_a_rollback(war, discord):
    war.to_battle()
    battles = war.stage
    deliver()
    war.pass_deadline()
    go_back(war, battles)
    post(war, "Again", war.dossier("co").url)
    assert [posts[-1] for name, posts in threads(discord) if name != "News"] == ["Again"]


@pytest.mark.parametrize("fate", ["deleted", "locked"])
def test_a_closed_thread_is_replaced(war, discord, fate):
    [first] = discord.threads
    (discord.threads.pop if fate == "deleted" else discord.locked.add)(first)
    post(war, "One")
    post(war, "Two")
    assert threads(discord)[-1] == ("News", ["One", "Two"])


def test_another_webhook_opens_its_own_threads_and_the_first_finds_its_old_ones(war, discord):
    channels.connect(war.seat("enemy"), Side.BLUE, f"/webhooks/{'7' * 18}/{TOKEN}")
    deliver()
    connect(war, "blue")
    deliver()
    assert [len(posts) for _, posts in threads(discord)] == [2, 1]


def test_a_url_that_names_a_thread_keeps_everything_there(war, discord):
    [chosen] = discord.threads
    path = f"/webhooks/{'7' * 18}/{TOKEN}?thread_id={chosen}"
    channels.connect(war.seat("enemy"), Side.BLUE, path)
    war.to_battle()
    deliver()
    assert [len(posts) for _, posts in threads(discord)] == [4]


def test_a_long_name_is_cut_to_discords_limit(war, discord):
    Campaign.objects.update(title="💥" * 80)
    war.to_battle()
    deliver()
    name, _ = list(discord.threads.values())[1]
    assert name.startswith("Turn 1: Battle")
    assert name.endswith("💥…")
