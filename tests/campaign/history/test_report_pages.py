"""A great war's turn report is in pages, which between them tell everything once."""

import re

from campaign.history import report_pages
from wargame.rulebook.state.battle import Result


def told(page):
    everything = page.partition('id="events"')[2]
    return re.findall(r'/formations/(\w+)/"', everything), re.findall("<article>", page)


def test_each_formation_and_battle_is_on_one_page(war, monkeypatch):
    war.submit("guards", g1="move-W", g2="move-W")
    war.pass_deadline()
    war.pass_deadline()
    url = war.url("campaign:turn", 1)
    whole = war.client("co").get(url).text
    formations, battles = told(whole)
    assert (len(formations), len(battles)) == (4, 2)
    assert "Pages of this report" not in whole

    monkeypatch.setattr(report_pages, "MOST_BATTLES", 1)
    first, second, beyond = (war.client("co").get(url, {"page": n}).text for n in ("x", 2, 3))
    assert "Page 1 of 2" in first
    assert 'href="?page=2#pages"' in first
    assert told(first)[0] + told(second)[0] == formations
    assert (len(told(first)[1]), len(told(second)[1])) == (1, 1)
    assert told(beyond) == told(second)


def test_every_page_counts_the_whole_turns_battles(war, monkeypatch):
    war.submit("guards", g2="move-W")
    war.pass_deadline()
    war.rule(Result(None), place="D2")
    war.pass_deadline()
    monkeypatch.setattr(report_pages, "MOST_ROWS", 2)
    last = war.client("co").get(war.url("campaign:turn", 1), {"page": 99}).text
    assert "<article>" not in last
    assert "after 1 battle" in last
