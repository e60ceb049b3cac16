"""Users' text stays text in what leaves the site. The tour does the same for its pages."""

import csv
import io
import re
from email.message import EmailMessage

import pytest
from defusedxml.ElementTree import fromstring
from django.urls import reverse
from icalendar import Calendar
from markdown_it import MarkdownIt
from openpyxl import load_workbook
from PIL import Image

from campaign.approvals import acts
from campaign.models import Campaign
from combat.battles import thread
from combat.models import Diary
from notices.discord import payloads
from scenarios import drafts
from tests.combat.arranging import agree
from tests.combat.mission_files import attach
from tests.junk import awkward as text
from tests.junk.awkward import MARKUP, MOST, awkward, marks_in, read_as_text
from tests.junk.scenes.scene import Scene
from tests.junk.stand_ins import only_stand_ins
from tests.notices.stand_ins import SITE, connect, deliver
from tests.recruiting.staff import user
from tests.war import T80
from umpire.clock import deadlines
from umpire.exports.tables import RETURNS
from wargame.cartography.pictures import poster

HEADERS = {"From", "To", "Subject", "Date", "Message-ID", "Auto-Submitted", "MIME-Version"}
HEADERS |= {"List-Unsubscribe", "List-Unsubscribe-Post", "Content-Type"}
UNRULY = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e]")
MARKDOWN = MarkdownIt("commonmark").enable("strikethrough").disable("entity")


@pytest.fixture
def war(db, travel):
    war = Scene(None, travel).start()
    Campaign.objects.update(title=f"=zqtitle{MARKUP}\r\nBcc: a@b.org\x07\u202e=?utf-8?q?a=0Ab?=")
    return war


def fight(war):
    war.report("co", "red", red={T80: 2}, blue={"M1A1": 3}, narrative=awkward("narrative", 200))
    war.pass_deadline()


def test_mail_and_discord_carry_it_as_text(war):
    with only_stand_ins() as (smtp, channels):
        smtp.save_as_the_sites()
        connect(war, "public")
        war.to_battle()
        thread.write(war.dossier("enemy"), awkward("remark", 200))
        acts.perform(war.seat("webmaster"), deadlines.Pause(), awkward("reason", 200))
        deliver()
    expected = {"title", "town", "red", "blue", "reason"}

    assert {len(envelope.rcpt_tos) for envelope in smtp.envelopes} == {1}
    letters = smtp.mail("co")
    for letter in letters:
        assert sorted(letter.keys()) == sorted(HEADERS)
        assert not UNRULY.search(letter["Subject"])
        assert marks_in(letter["Subject"]) >= {"title"}
        assert not any(part.defects for part in letter.walk())
    assert marks_in("".join(smtp.texts("co"))) >= expected
    pages = (letter.get_body(["html"]).get_content() for letter in letters)
    assert marks_in("".join(map(read_as_text, pages))) >= expected

    posts = channels.posts("public")
    assert {str(post.payload["allowed_mentions"]) for post in posts} == {"{'parse': []}"}
    shown = "".join(shown_by_discord(post.payload["content"]) for post in posts)
    assert marks_in(shown) >= expected
    (picture,) = (post.picture for post in posts if post.picture)
    Image.open(io.BytesIO(picture)).verify()


def shown_by_discord(content):
    """A post is a bold title, a line, a headline, a list and a link, and has no other markup."""
    assert "@everyone" not in content
    assert not any(map(UNRULY.search, content.split("\n")))
    blocks = MARKDOWN.parse(content)
    assert {b.tag for b in blocks} <= {"", "p", "h3", "ul", "li"}
    assert sum(b.type == "heading_open" for b in blocks) == content.count("\n### ") <= 1
    assert sum(b.type == "list_item_open" for b in blocks) == content.count("\n- ")
    spans = [span for block in blocks for span in block.children or ()]
    marked = [
        span for span in spans if span.nesting == 1 or span.tag not in ("", "br", "a", "strong")
    ]
    assert [span.tag for span in marked] == ["strong", "a"]
    assert marked[1].attrs["href"].startswith(SITE)
    assert "html_inline" not in {span.type for span in spans}
    return "".join(span.content for span in spans)


@pytest.mark.parametrize("name", ["5. Panzer", "- a", "# a", "> a", "`a` ||b|| ~~c~~ __d__", MOST])
def test_a_line_for_discord_is_never_markup(name):
    _, line, _ = MARKDOWN.parse(payloads.escaped(name))
    assert [span.content.replace("\u200b", "") for span in line.children] == [
        " ".join(name.split())
    ]


def test_a_calendar_carries_it_as_text(war, client):
    war.to_battle()
    agree(war)
    key = Diary.objects.create(user=user("co")).feed_key
    feed = client.get(reverse("diary:feed", args=[key])).content
    assert not any(map(UNRULY.search, feed.decode().split("\r\n")))
    events = Calendar.from_ical(feed).walk("VEVENT")
    assert len(events) == 3
    assert not any(event.errors or "BCC" in event for event in events)
    assert marks_in("".join(event["SUMMARY"] for event in events)) == {"title", "town"}


def test_no_cell_of_a_spreadsheet_is_a_formula(war):
    war.to_battle()
    fight(war)
    client, draft = war.client("webmaster"), drafts.create(user("webmaster"), text.scenario())
    stems = [war.url("umpire:spreadsheet", table, "csv") for table in RETURNS]
    stems.append(reverse("scenarios:import-template", args=[draft.pk, "csv"]))
    marks = {"csv": set(), "xlsx": set()}
    for stem in (each.removesuffix("csv") for each in stems):
        content = client.get(f"{stem}csv").content.decode("utf-8-sig")
        for delimiter in ",;\t":
            cells = [
                c for row in csv.reader(io.StringIO(content), delimiter=delimiter) for c in row
            ]
            assert not [cell for cell in cells if re.match(r'[\s"]*([=+@]|-\D)', cell)], stem
        marks["csv"] |= marks_in(
            " ".join(c for row in csv.reader(io.StringIO(content)) for c in row)
        )
        sheet = load_workbook(io.BytesIO(client.get(f"{stem}xlsx").content)).active
        assert {cell.data_type for row in sheet for cell in row} <= {"s", "n"}
        marks["xlsx"] |= marks_in(" ".join(str(value) for row in sheet.values for value in row))
    assert marks["csv"] == marks["xlsx"] >= {"red", "blue", "guards", "g1", "item", "town"}


def test_the_picture_of_a_map_is_drawn_from_it_as_text(war, monkeypatch):
    drawn = []
    monkeypatch.setattr(poster, "printed", lambda bands, *size: drawn.extend(bands) or b"")
    war.submit("guards", g2="move-E")
    war.pass_deadline()
    war.client("co").get(war.url("campaign:picture", war.stage.pk), {"moves": 1, "supply": 1})
    for band in drawn:
        read_as_text(band)
    assert marks_in("".join(text for band in drawn for text in fromstring(band).itertext())) >= {
        "title",
        "town",
        "region",
        "river",
    }


@pytest.mark.parametrize("name", ["a;b=c'd <zq>.sce", "Brücke; filename*=x.exe \u202e.sce"])
def test_a_files_name_is_one_parameter_of_its_header(war, name):
    war.to_battle()
    attach(war, name=name)
    header = EmailMessage()
    response = war.client("co").get(war.battle_url("combat:mission-file"))
    header["Content-Disposition"] = response["Content-Disposition"]
    assert header.is_attachment()
    assert dict(header["Content-Disposition"].params) == {"filename": name.replace("\u202e", "")}


def test_a_call_sign_can_neither_break_a_line_nor_turn_it_around(db, client):
    client.force_login(kim := user("kim"))
    client.post(reverse("accounts:profile"), {"name": "سندان\r\n👩‍🚒\u202e"})
    kim.refresh_from_db()
    assert kim.name == "سندان  👩‍🚒"


@pytest.mark.parametrize(
    "page", ["<p>{}", '<a title="{}">', "<a title='{}'>", "<svg><text>{}", "<textarea>{}"]
)
def test_the_reader_of_pages_sees_text_that_was_not_escaped(page):
    with pytest.raises(ValueError, match="text"):
        read_as_text(page.format(awkward("raw")))
