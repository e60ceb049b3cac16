import pytest

from campaign import cache
from campaign.maps import drawing
from tests.api.calling import Caller


@pytest.fixture(autouse=True)
def _keep_no_false_picture():
    cache.store.clear()
    yield
    cache.store.clear()


def test_only_two_pictures_are_drawn_at_once_and_one_already_drawn_needs_no_turn(war, monkeypatch):
    url, answers = war.url("campaign:picture", war.stage.pk), []
    monkeypatch.setattr(drawing, "draw_png", lambda *_, **__: b"drawn before")
    war.client("enemy").get(f"{url}?moves&supply")

    def draw_while_others_are_asked_for(*_, supply, **__):
        if supply:
            answers.append(war.client("co").get(f"{url}?moves&supply", follow=True))
            answers.append(Caller(war, "enemy").call("get_map"))
            answers.append(war.client("enemy").get(f"{url}?moves&supply"))
        else:
            answers.append(war.client("co").get(f"{url}?supply"))
        return b"a picture"

    monkeypatch.setattr(drawing, "draw_png", draw_while_others_are_asked_for)
    first = war.client("co").get(url)
    third, by_the_api, again, second = answers
    assert first.content == second.content == b"a picture"
    assert "Ask again in a few seconds" in third.text
    assert (by_the_api.status_code, again.content) == (409, b"drawn before")

    monkeypatch.setattr(drawing, "draw_png", lambda *_, **__: b"another")
    assert war.client("co").get(f"{url}?moves&supply").content == b"another"


@pytest.mark.parametrize(
    ("window", "status"),
    [
        ("0 0 2000 2000", 200),
        ("-90 99999 9 9", 200),
        ("0 0 9999 9", 404),
        ("1 2 0 4", 404),
        ("", 404),
    ],
)
def test_the_ground_is_served_in_windows_of_a_bounded_size(war, window, status):
    answer = war.client("co").get(drawing.ground_url(war.campaign), {"window": window})
    assert answer.status_code == status
    assert status == 404 or f'viewBox="{window}"' in answer.text
