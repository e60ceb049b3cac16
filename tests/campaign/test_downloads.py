from campaign import drawing
from tests.api.calling import Caller


def test_only_two_requests_wait_for_a_picture_and_the_next_is_told_to_ask_again(war, monkeypatch):
    url, answers = war.url("campaign:picture", war.stage.pk), []

    def draw_while_another_is_asked_for(*_, **__):
        answers.append(war.client("co").get(url, follow=True))
        if len(answers) == 1:
            answers.append(Caller(war, "co").call("get_map"))
        return b"a picture"

    monkeypatch.setattr(drawing, "draw_png", draw_while_another_is_asked_for)
    first = war.client("co").get(url)
    third, by_the_api, second = answers
    assert first.content == second.content == b"a picture"
    assert "Ask again in a few seconds" in third.text
    assert by_the_api.status_code == 409

    monkeypatch.setattr(drawing, "draw_png", lambda *_, **__: b"another")
    assert war.client("co").get(url).content == b"another"
