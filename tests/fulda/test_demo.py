import re
import socket
import sqlite3
from contextlib import closing

import pytest

from bench.rig.processes import FULDA, free_port
from bench.rig.visitor import Visitor
from fulda.demo import jumps
from notices.models import Notice


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


def stage_to_jump(page):
    return re.search(r'name="stage" value="(\d+)"', page)[1]


def test_the_demo_signs_in_jumps_once_a_click_and_keeps_its_data_and_clock(start, data, tmp_path):
    elsewhere = tmp_path / "elsewhere.sqlite3"
    demo = start(*FULDA, "demo", "--port", 0, "--data", data, DATABASE_URL=f"sqlite:///{elsewhere}")
    visitor = Visitor(demo.address)
    for role in ("Webmaster", "CO, ", "XO, ", "Deputy, ", "Player, ", "Spectator"):
        assert f">{role}" in visitor.get("/")

    home = visitor.post("/demo/sign-in/", username="co-8ga", zone="Asia/Tokyo")
    assert "Give orders to 8th Guards Army" in home
    assert "JST" in home
    first = stage_to_jump(home)
    assert "Turn 1: battles" in visitor.post("/demo/jump/", stage=first)
    assert "Turn 1: battles" in visitor.post("/demo/jump/", stage=first)
    day = re.search(r'It is <time datetime="([\d-]+)', visitor.text)[1]
    assert demo.stop() == 0
    assert "Traceback" not in demo.output
    assert [path for path in tmp_path.iterdir() if path.suffix != ".log"] == [data]

    again = Visitor(start(*FULDA, "demo", "--port", 0, "--data", data).address)
    assert "Turn 1: battles" in again.get("/")
    assert f'It is <time datetime="{day}' in again.text

    refusing = start(*FULDA, "serve", "--port", 0, "--data", data)
    assert refusing.exit_status() == 2
    assert "this is the demo's database" in refusing.output


@pytest.mark.parametrize("kind", ["database", "empty", "junk"])
def test_the_demo_refuses_a_database_that_it_did_not_create_and_leaves_it_alone(start, data, kind):
    data.mkdir()
    file = data / "fulda.sqlite3"
    file.write_text("not a database" if kind == "junk" else "")
    if kind == "database":
        with closing(sqlite3.connect(file)) as database:
            database.execute("CREATE TABLE orders (text)")
    before = file.read_bytes()

    demo = start(*FULDA, "demo", "--port", 0, "--data", data)
    assert demo.exit_status() == 2
    assert "the demo did not create" in demo.output
    assert (list(data.iterdir()), file.read_bytes()) == ([file], before)


def test_a_port_in_use_is_explained(start, data):
    with socket.create_server(("127.0.0.1", port := free_port())):
        demo = start(*FULDA, "demo", "--port", port, "--data", data)
        assert demo.exit_status() == 2
    assert "Choose another with --port" in demo.output


def test_the_demos_pages_do_nothing_on_any_other_database(war, client, settings):
    settings.ROOT_URLCONF = "fulda.demo.urls"
    assert client.post("/demo/sign-in/", {"username": "webmaster"}).status_code == 404
    assert client.post("/demo/solo/").status_code == 404
    assert client.post("/demo/battle/").status_code == 404
    assert client.post("/demo/jump/", {"stage": war.stage.pk}).status_code == 404


def test_one_person_plays_alone_at_once_and_no_jump_disturbs_the_other_campaigns(start, data):
    demo = start(*FULDA, "demo", "--port", 0, "--data", data)
    visitor = Visitor(demo.address)
    visitor.get("/")
    page = visitor.post("/demo/solo/", scenario="fulda-gap", side="blue")
    assert "turn 2 of 10" in page, "NATO is surprised, so the first turn is played at once"
    assert "Guest 1" in page
    review = re.search(r'href="(/c/solo-\w+/)"', page)[1] + "orders/all/review/"
    shown = re.findall(r'name="(stage|[\w-]+-revision)" value="(\d+)"', visitor.get(review))
    report = visitor.post(review, **dict(shown))
    assert "Turn 2 report" in report
    assert "Give turn 3’s orders" in report

    visitor.get("/")
    home = visitor.post("/demo/sign-in/", username="co-8ga")
    for _ in range(4):
        home = visitor.post("/demo/jump/", stage=stage_to_jump(home))
    assert "Turn 3: orders" in home
    home = visitor.post("/demo/sign-in/", username="blue-commander")
    assert "Turn 4: battles" in home
    assert "the reports differ" in home
    assert "No report yet" in visitor.get("/c/fulda-gap-under-way/battles/")
    assert "<h2>Turn 1</h2>" in visitor.text
    assert demo.stop() == 0
    assert "Traceback" not in demo.output


def test_everyones_newest_notice_has_the_deadline_that_the_demo_put_off(war):
    war.to_battle()
    jumps.put_off(war.campaign, war.stage.deadline)
    for who in ("co", "enemy", "webmaster"):
        newest = Notice.objects.filter(user__username=who).latest("pk")
        assert "The demo put the deadline off to Sun, Jan 17" in newest.text
