"""On a full disk, pages, the API and the health check all say so."""

import errno
import logging
import sqlite3
from io import BytesIO, StringIO
from types import SimpleNamespace
from uuid import uuid4

import psycopg
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError, connection

from fulda.middleware import sizes
from fulda.web import bodies
from tests.api.calling import Caller
from umpire import tasks
from umpire.archives import exporting
from umpire.models import WebHeartbeat
from umpire.uptime import disk, web_processes

FULL = "The server’s disk is full"
WEB = uuid4()


def sqlites_error():
    database = sqlite3.connect(":memory:")
    try:
        database.executescript("PRAGMA max_page_count=1; CREATE TABLE t (c)")
    except sqlite3.OperationalError as error:
        return error
    finally:
        database.close()


@pytest.fixture(params=[sqlites_error, psycopg.errors.DiskFull], ids=["SQLite", "PostgreSQL"])
def no_room(request):
    """For all but the smallest writes, as when a row can still be rewritten in place."""

    def execute(execute, sql, parameters, *more):
        padding = 'UPDATE "umpire_webheartbeat" SET "padding"'
        if sql.startswith(('UPDATE "orders_', 'UPDATE "api_', 'UPDATE "django_session', padding)):
            raise OperationalError from request.param()
        return execute(sql, parameters, *more)

    return lambda: connection.execute_wrapper(execute)


def browser_of(war, who):
    client = war.client(who)
    client.raise_request_exception = False
    return client


def database_health(client):
    return client.get("/healthz?only=database").json()["database"]


def test_an_order_that_finds_the_disk_full_says_so_and_stops_the_heartbeat(war, no_room):
    war.draft("guards", g1="move-W")
    web_processes.beat(WEB)
    client, url = browser_of(war, "co"), war.url("orders:review", war.stage.pk, "guards")
    with no_room():
        response = client.post(url, {"revision": 1})
        assert (response.status_code, FULL in response.text) == (503, True)
        assert "restarting" not in response.text
        with pytest.raises(OperationalError):
            web_processes.beat(WEB)
    assert database_health(client) == {"ok": False, "cause": "the disk is full"}
    assert "Ask the host to make room" in war.text("webmaster", "umpire:desk")

    web_processes.beat(WEB)
    assert database_health(client) == {"ok": True}
    assert not WebHeartbeat.objects.get().padding
    assert "Orders received" in client.post(url, {"revision": 1}, follow=True).text


def test_the_api_says_so_in_json(war, no_room):
    caller = Caller(war, "co")
    with no_room():
        response = caller.send("get", "/api/v1/campaigns")
    assert (response.status_code, FULL in response.json()["error"]) == (503, True)


@pytest.mark.django_db(transaction=True)  # since a task begins by closing old connections
def test_the_log_says_so_in_one_line_and_keeps_other_tracebacks(war, no_room, monkeypatch):
    def write():
        connection.cursor().execute('UPDATE "orders_ordersheet" SET revision = 1')

    (console,) = (each for each in logging.getLogger().handlers if each.name == "console")
    monkeypatch.setattr(console, "stream", log := StringIO())
    monkeypatch.setattr(tasks.outages, "tidy", write)
    war.draft("guards", g1="move-W")
    client, caller = browser_of(war, "co"), Caller(war, "co")
    with no_room():
        client.post(war.url("orders:review", war.stage.pk, "guards"), {"revision": 1})
        caller.send("get", "/api/v1/campaigns")
        tasks.tidy.apply(throw=False)
    assert log.getvalue().count("The disk is full, so make room.") == 3
    assert "Traceback" not in log.getvalue()

    monkeypatch.setattr(tasks.outages, "tidy", lambda: 1 / 0)
    tasks.tidy.apply(throw=False)
    assert "Traceback" in log.getvalue()


@pytest.mark.sqlite
def test_the_health_check_sees_it_before_any_request_fails(db, client, monkeypatch):
    monkeypatch.setattr(disk.shutil, "disk_usage", lambda _: SimpleNamespace(free=4096))
    assert database_health(client) == {"ok": False, "cause": "the disk is full"}
    assert disk.filled_up(OperationalError("disk I/O error"))


def test_an_upload_that_finds_no_room_is_not_blamed(war, monkeypatch):
    class Full(BytesIO):
        def write(self, _):
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(bodies, "SpooledTemporaryFile", lambda _: Full())
    body = bodies.Body(environ := {"PATH_INFO": "/campaigns/import/", "CONTENT_LENGTH": "6"})
    body.add(b"PK.")
    body.add(b"...")
    body.finish()
    assert sizes.NOT_KEPT in environ
    response = browser_of(war, "webmaster").post("/campaigns/import/", **environ)
    assert (response.status_code, FULL in response.text) == (503, True)
    assert "not in your form or your file" in response.text


def test_a_good_archive_is_not_blamed_when_its_preview_cannot_be_noted(war, no_room):
    exporting.export(war.seat("webmaster"), archive := BytesIO())
    client, file = browser_of(war, "webmaster"), SimpleUploadedFile("war.zip", archive.getvalue())
    with no_room():
        response = client.post("/campaigns/import/", {"file": file})
    assert (response.status_code, FULL in response.text) == (503, True)
