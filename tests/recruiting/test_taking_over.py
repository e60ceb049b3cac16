from campaign.models import LogEntry
from notices.models import Notice


def test_an_xo_takes_over_with_one_click_and_not_by_opening_the_page(war):
    client, url = war.client("xo"), war.url("recruiting:take-over", "guards")
    assert "This records that co is absent" in client.get(url).text
    assert not war.seat("xo").may_submit(war.formation("guards"))
    for _ in range(2):
        assert client.post(url).url == war.url("orders:sheet", war.stage.pk, "guards")
    assert LogEntry.objects.filter(text="co, CO of The Guards, is absent.").count() == 1
    assert Notice.objects.filter(user__username="co", text__contains="are absent").count() == 1
    assert "You already command it" in client.get(url).text
    war.submit("guards", who="xo", g3="move-E")
    war.pass_deadline()
    assert war.where("g3") == "G4"
    assert client.post(url).url == war.url("combat:battles")
