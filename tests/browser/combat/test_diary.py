from combat.models import Diary
from tests.browser.windows import serious_findings


def test_the_week_is_filled_by_dragging_by_whole_hours_and_by_keyboard(windows, war):
    page = windows.open(war.client("co"), timezone_id="Europe/Berlin")
    page.goto("/diary/")
    page.get_by_label("Monday 01:00").drag_to(page.get_by_label("Tuesday 02:00"))
    page.get_by_role("button", name="05:00").click()
    page.get_by_label("Sunday 08:00").focus()
    for key in ("Space", "Shift+ArrowDown", "ArrowDown"):
        page.keyboard.press(key)
    assert serious_findings(page) == []
    page.get_by_role("button", name="Save").click()
    page.get_by_text("Your hours are saved.").wait_for()
    diary = Diary.objects.get()
    assert diary.hours == sorted([1, 2, 25, 26, *range(5, 168, 24), 152, 153])
    assert diary.zone == "Europe/Berlin"
