from datetime import timedelta
from html import unescape
from io import BytesIO

import pytest
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaign.refusal import Refused
from combat.battles import editions
from combat.models import Report, Screenshot
from combat.uploads import MEGABYTE
from notices.models import Notice
from tests.combat.mission_files import attach
from tests.combat.pictures import noise
from tests.forms import fields_of
from tests.war import SCENARIO, SUNDAY_NIGHT, T80, War
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Result

AAR = {"winner": "red", f"red-{T80}": "5", "blue-M1A1": "4", "narrative": "We came in at dawn."}
PNG = b"\x89PNG\r\n\x1a\n"


@pytest.fixture
def war(war):
    """The Guards attack Altdorf with the Tanks in support, at 2:1."""
    war.submit("tanks", t1="support-NW")
    war.to_battle()
    return war


class Form:
    """A report form that someone has open."""

    def __init__(self, war, who):
        self.client, self.url = war.client(who), war.battle_url("combat:report")
        self.text = self.client.get(self.url).text

    def send(self, changes=(), **more):
        fields = fields_of(self.text) | dict(changes) | more
        self.text = self.client.post(self.url, fields, follow=True).text
        return unescape(self.text)


def accept(war, who, report):
    return (
        war.client(who).post(war.battle_url("combat:accept"), {"report": report}, follow=True).text
    )


def told(who):
    return Notice.objects.filter(user__username=who).first().text


def picture(name, content=None):
    return SimpleUploadedFile(name, content or PNG + name.encode())


def test_a_report_names_the_winner_and_both_sides_losses_and_the_other_side_is_told(war):
    assert "We came in at dawn." in Form(war, "co").send(AAR)
    assert Report.objects.get().result == Result(Side.RED, {"red": {T80: 5}, "blue": {"M1A1": 4}})
    assert "East has reported. Confirm the report, or file your own" in told("enemy")


def test_the_form_lists_what_was_fielded_by_the_debriefings_names_and_shares_a_stand_in(db, travel):
    mixed = {"Leopard 1": 48, "M60": 16, "Troops": 80}
    units = [
        unit | {"equipment": mixed} if unit["id"] == "a1" else unit for unit in SCENARIO["units"]
    ]
    war = War(travel, SCENARIO | {"units": units})
    war.to_battle()
    form = Form(war, "enemy")
    assert [name for name in fields_of(form.text) if name.startswith("blue-")] == [
        "blue-Leopard 2A4 (no TIS)",
        "blue-Troops",
    ]
    assert "stands for 6 Leopard 1 and 2 M60" in form.text
    assert "Count each dismounted soldier" in form.text

    form.send({"blue-Leopard 2A4 (no TIS)": 4}, winner="draw")
    war.pass_deadline()
    # At 1:3 a hasty defense loses five times its share, which is 3 and 1.
    assert war.position.units["a1"].equipment == {"Leopard 1": 33, "M60": 11, "Troops": 80}


def test_the_form_previews_the_losses_on_the_map_with_or_without_javascript(war):
    form = Form(war, "co")
    live = form.client.post(form.url, AAR, headers={"HX-Request": "true"}).text
    for page in (live, form.send(AAR, preview="")):
        assert "loses 20 T80" in page
        assert "loses 16 M1A1" in page
    assert not Report.objects.exists()


def test_the_other_side_confirms_in_one_click_however_often_it_is_made(war):
    Form(war, "co").send(AAR)
    shown = Report.objects.get().pk
    accept(war, "enemy", shown)
    assert "Reports agree" in accept(war, "enemy", shown)
    assert Report.objects.count() == 2
    assert "West agrees with your report" in told("co")


def test_a_report_that_was_amended_after_it_was_read_is_not_confirmed(war):
    Form(war, "co").send(AAR)
    shown = Report.objects.get().pk
    Form(war, "co").send({"blue-M1A1": 10})
    assert "has been changed" in accept(war, "enemy", shown)
    assert list(war.dossier().reports) == [Side.RED]


def test_reports_that_differ_are_side_by_side_until_one_side_accepts_the_others(war):
    Form(war, "co").send(AAR)
    page = Form(war, "enemy").send({"blue-M1A1": "3"})
    assert page.count(">Differs<") == 1
    assert 'West M1A1 lost <span class="tag warning">Differs' in page
    assert "differs from yours" in told("co")

    page = accept(war, "co", Report.objects.last().pk)
    assert "Reports agree" in page
    assert "We came in at dawn." in page.partition("earlier version")[0]
    assert "West lost 4 M1A1" in page.partition("1 earlier version")[2]


@pytest.mark.parametrize(
    ("change", "error"),
    [
        ({"blue-M1A1": "11"}, "from 0 to the 10 fielded"),
        ({"blue-M1A1": "-1"}, "from 0 to the 10 fielded"),
        ({"blue-M1A1": "few"}, "from 0 to the 10 fielded"),
        ({"winner": ""}, "Say who won"),
        ({"left_early": "red"}, "If East left, West won"),
    ],
)
def test_a_rejected_report_says_why_and_keeps_what_was_typed_and_attached(war, change, error):
    page = Form(war, "co").send(AAR | change, screenshots=picture("dawn.png"))
    assert error in page
    assert fields_of(page)[f"red-{T80}"] == "5"
    assert "We came in at dawn." in page
    assert 'alt="dawn.png"' in page
    assert not Report.objects.exists()


def test_a_side_that_left_early_has_lost(war):
    assert "West left early" in Form(war, "co").send(left_early="blue")
    assert Report.objects.get().result.winner is Side.RED


def test_no_way_in_takes_more_losses_than_were_fielded(war):
    with pytest.raises(Refused, match="fielded 0 Marder"):
        war.report("co", "red", blue={"Marder": 1})


def test_a_side_may_amend_its_report_every_version_is_kept_and_a_repeat_is_not_one(war):
    form = Form(war, "co")
    blank = form.text
    form.send(AAR)
    form.text = blank
    form.send(AAR)
    Form(war, "co").send(winner="draw")
    assert [report.result.winner for report in Report.objects.all()] == [Side.RED, None]
    assert war.dossier().settlement.result.winner is None


def test_a_form_opened_before_a_friend_reported_does_not_replace_that_report_unseen(war):
    stale = Form(war, "ally")
    Form(war, "co").send(AAR)
    assert "co filed one for your side after you opened this form" in stale.send(winner="draw")
    assert "Replace co’s report with mine" in stale.send()
    assert Report.objects.count() == 1
    stale.send(replaces=Report.objects.get().pk)
    assert war.dossier().reports[Side.RED].author.username == "ally"


def test_a_change_of_edition_sets_reports_aside_and_refuses_forms_opened_before_it(war):
    Form(war, "co").send(AAR)
    stale = Form(war, "enemy")
    editions.new_edition(war.dossier("webmaster"), "The forces were changed.")
    assert "no longer count" in told("co")
    assert "changed after you opened this form" in stale.send()
    assert war.dossier().reports == {}


@pytest.mark.parametrize(("seconds", "filed"), [(-1, True), (0, False)])
def test_a_late_report_is_discarded_with_the_reason_and_its_text_given_back(war, seconds, filed):
    form = Form(war, "co")
    war.travel(SUNDAY_NIGHT + timedelta(seconds=seconds))
    page = form.send(AAR)
    assert Report.objects.exists() is filed
    assert ("reports were due by Sun, Jan 10, midnight CST" in page) is not filed
    assert "We came in at dawn." in page


def test_after_a_ruling_nothing_changes(war):
    war.report("enemy", "blue")
    form = Form(war, "co")
    war.rule(Result(None))
    assert "a webmaster has ruled" in form.send(AAR, screenshots=picture("late.png"))
    assert "a webmaster has ruled" in accept(war, "co", Report.objects.get().pk)
    assert (Report.objects.count(), Screenshot.objects.count()) == (1, 0)


def test_a_battle_at_ten_to_one_takes_no_report(db, travel):
    war = War(travel)
    war.submit("guards", g2="move-W")
    war.pass_deadline()
    with pytest.raises(Refused, match="10 to 1 or worse"):
        war.report("co", "red", place="D2")


def test_another_formation_in_the_battle_may_file_but_none_outside_it(war):
    war.report("ally", "red")
    assert Report.objects.get().side == "red"
    with pytest.raises(PermissionDenied):
        war.report("enemy-ally", "blue")


def test_a_screenshot_is_served_to_members_alone_and_only_as_a_picture(db, travel):
    war = War(travel, public=True)
    war.to_battle()
    Form(war, "co").send(AAR, screenshots=picture("../<b>.html", PNG + b"<script>"))
    url = war.battle_url("combat:screenshot", Screenshot.objects.get().upload_id)
    answer = war.client("enemy-ally").get(url)
    assert (answer["Content-Type"], answer["X-Content-Type-Options"]) == ("image/png", "nosniff")
    assert "sandbox" in answer["Content-Security-Policy"]
    assert war.client("stranger").get(url).status_code == 403
    assert url in war.client("player").get(war.dossier().url).text
    assert url not in war.client(None).get(war.dossier().url).text


@pytest.mark.parametrize(
    ("files", "error", "kept"),
    [
        ([("a.png", None), ("b.png", b"<svg onload=x>")], "b.png is not a PNG, JPEG or WebP", 1),
        ([("big.png", PNG + bytes(5 * MEGABYTE))], "too damaged to shrink", 0),
        ([(f"{n}.png", None) for n in range(7)], "may attach 6 screenshots", 0),
    ],
)
def test_a_screenshot_past_a_limit_is_named_and_the_report_waits(war, files, error, kept):
    page = Form(war, "co").send(AAR, screenshots=[picture(*file) for file in files])
    assert error in page
    assert "This report was not filed" in page
    assert (Screenshot.objects.count(), Report.objects.count()) == (kept, 0)


def test_a_side_removes_its_own_screenshots_and_not_the_enemys(war):
    for who in ("co", "enemy"):
        Form(war, who).send(AAR, screenshots=picture(f"{who}.png"))
    Form(war, "co").send(remove=[each.upload_id for each in Screenshot.objects.all()])
    assert Screenshot.objects.get(withdrawn=False).name == "enemy.png"


def test_a_finished_battle_tells_what_came_of_it(war):
    war.report("co", "red", blue={"M1A1": 4})
    war.pass_deadline()
    page = war.client("enemy").get(war.dossier().url).text
    for line in ("East won.", "Unit A1 lost 16 M1A1", "Unit A1 fell back", "Unit G1 advanced"):
        assert line in page
    assert "Lost 16 M1A1" in war.text("enemy", "combat:battles")


@pytest.mark.parametrize(
    ("made", "options", "size"),
    [
        ((1920, 1080, "PNG", "RGBA"), {}, (1920, 1080)),
        ((3840, 2160, "JPEG"), {"quality": 98}, (2880, 1620)),
    ],
)
def test_a_screenshot_over_5_mb_is_shrunk_and_the_report_is_filed(war, made, options, size):
    content = noise(*made, **options)
    assert len(content) > 5 * MEGABYTE
    assert "report is filed" in Form(war, "co").send(AAR, screenshots=picture("big.png", content))
    kept = Screenshot.objects.get()
    assert (kept.name, kept.media_type) == ("big.jpg", "image/jpeg")
    assert len(kept.upload.content) <= 5 * MEGABYTE
    assert Image.open(BytesIO(kept.upload.content)).size == size


def test_a_picture_with_too_many_pixels_to_shrink_is_named(war):
    Image.new("1", (8000, 6000)).save(file := BytesIO(), "PNG")
    vast = picture("vast.png", file.getvalue() + bytes(5 * MEGABYTE))
    assert "vast.png has over 40 million pixels" in Form(war, "co").send(AAR, screenshots=vast)


def test_screenshots_name_their_side_and_outlast_a_replaced_mission(war):
    attach(war, b"old")
    Form(war, "co").send(AAR, screenshots=picture("dawn.png"))
    Form(war, "enemy").send(screenshots=picture("draft.png"), preview="")
    attach(war, b"new", reason="No bridge")
    page = war.client("player").get(war.dossier().url).text
    pictures = page.partition("Sent with a report that no longer counts")[2]
    assert "East" in pictures.partition('alt="dawn.png"')[2].partition("</div>")[0]
    assert "draft.png" not in page
