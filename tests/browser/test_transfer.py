"""Bytes on the wire, from a real site, for the largest shipped map in mid-battle."""

from random import Random

from bench.rig.processes import FULDA
from bench.rig.site import url_of_database
from tests.browser.windows import Windows
from tests.war import War, one_co_each
from umpire.clock import deadlines
from wargame.formats.library import shipped_file


def transferred(page, url):
    """With nothing cached but what an earlier visit to this window left."""
    session, sizes = page.context.new_cdp_session(page), []
    session.send("Network.enable")
    session.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    page.goto("about:blank")
    page.goto(url, wait_until="networkidle")
    session.detach()
    return sum(sizes)


def test_central_front_costs_under_300_kb_at_first_and_under_50_kb_again(
    chromium, transactional_db, start, settings, tmp_path
):
    scenario = shipped_file("central-front")
    war = War(None, scenario, cast=one_co_each(scenario))
    for stage in range(5):
        if war.stage.kind == "orders":
            war.order_at_random(Random(stage))
        deadlines.resolve_now(war.seat("webmaster"), war.stage.pk, "Onward")
    assert war.stage.battles.count() >= 5

    env = {"DATABASE_URL": url_of_database(), "SECRET_KEY": settings.SECRET_KEY}
    site = start(*FULDA, "serve", "--port", 0, "--data", tmp_path, **env)
    windows = Windows(chromium, site.address)
    page = windows.open(war.client(f"co-{scenario['formations'][0]['id']}"))
    first = transferred(page, war.url("campaign:map"))
    # A page that has not changed costs next to nothing, so ask for the heaviest that has.
    again = transferred(page, war.url("campaign:map") + "?moves&supply")
    assert page.locator("#map [data-unit]").count() > 100
    windows.close()

    print(f"first visit {first / 1000:.0f} KB, repeat visit {again / 1000:.0f} KB")
    assert again < 50_000 < first < 300_000
    assert windows.errors == []
