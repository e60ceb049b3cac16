"""Slow requests, which finish in the background while the browser shows their progress."""

import time
import zipfile
from datetime import timedelta
from io import BytesIO
from threading import Event

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import get_resolver

from campaign import clock
from campaign.models import Campaign
from campaign.progress import counting
from fulda.middleware import background
from fulda.web import jobs, pending
from tests.war import War
from umpire.archives import exporting, importing
from umpire.exports import views


@pytest.fixture
def war(transactional_db, travel, settings, tmp_path, monkeypatch):
    settings.PREVIEWS = tmp_path
    monkeypatch.setattr(background, "NEWS_EVERY", 0.01)
    return War(travel, cast={})


@pytest.fixture
def hold(monkeypatch):
    """Makes a function wait, two thirds done, until the event that it returns is set."""
    released = Event()

    def holding(module, name):
        def held(*args, **named):
            for number in counting(range(3), "Waiting"):
                assert number < 2 or released.wait(30)
            return real(*args, **named)

        real = getattr(module, name)
        monkeypatch.setattr(module, name, held)
        monkeypatch.setattr(background, "PATIENCE", 0)
        return released

    yield holding
    released.set()


def post(client, url, data=None):
    """As a browser does."""
    token = client.cookies["csrftoken"] = "a" * 32
    return client.post(url, data, headers={"Accept": "text/html,*/*", "X-CSRFToken": token})


def started(client, url, data=None):
    response = post(client, url, data)
    assert response.status_code == 303
    return response.url


def polled(client, url, until):
    for _ in range(3000):
        if until(response := client.get(url, headers={"HX-Request": "true"})):
            return response
        time.sleep(0.01)
    raise AssertionError(response.text)


def finished(client, url):
    polled(client, url, lambda response: "HX-Refresh" in response)
    return client.get(url)


def test_a_quick_request_gets_its_answer_at_once(war, monkeypatch, tmp_path):
    monkeypatch.setattr(background, "PATIENCE", 30)
    response = post(war.client("webmaster"), war.url("umpire:archive"))
    assert "campaign.json" in zipfile.ZipFile(BytesIO(response.getvalue())).namelist()
    assert not list(tmp_path.iterdir())


def test_a_slow_download_shows_its_progress_and_then_goes_to_its_own_session_alone(war, hold):
    client, released = war.client("webmaster"), hold(exporting, "export")
    url = started(client, war.url("umpire:archive"))
    page = polled(client, url, lambda response: "Waiting: 2 of 3" in response.text)
    assert "Making the archive" in page.text
    released.set()
    assert "Your file is ready" in finished(client, url).text
    for host, is_offered in (("testserver", True), ("elsewhere.example", False)):
        page = client.get(url, headers={"Referer": f"http://{host}/c/"})
        assert (f'href="http://{host}/c/">Go back' in page.text) is is_offered
    for other in (war.client("webmaster"), war.client(None)):
        assert other.get(f"{url}&download").url == war.url("umpire:archive")
    file = client.get(f"{url}&download")
    assert file["Content-Disposition"].startswith('attachment; filename="a-small-war-')
    assert zipfile.ZipFile(BytesIO(file.getvalue())).testzip() is None
    war.travel(clock.now() + timedelta(seconds=jobs.LIFE))
    assert client.get(f"{url}&download").url == war.url("umpire:archive")


def test_a_slow_import_keeps_its_upload_its_session_and_its_message(war, hold):
    client, address = war.client("webmaster"), "/campaigns/import/"
    archive = client.post(war.url("umpire:archive")).getvalue()
    released = hold(views, "read_archive")
    url = started(client, address, {"file": SimpleUploadedFile("war.zip", archive)})
    released.set()
    ticket = finished(client, url).text.split('name="ticket" value="')[1].partition('"')[0]
    released.clear()
    url = started(client, address, {"ticket": ticket, "title": "Again"})
    polled(client, url, lambda response: "Waiting" in response.text)
    time.sleep(pending.HANDOVER)
    assert pending.oldest() >= pending.HANDOVER, "it holds back a deadline that it came before"
    released.set()
    assert "It is imported" in client.get(finished(client, url)["Location"]).text
    assert client.get(url).url == address
    assert Campaign.objects.filter(title="Again").count() == 1


def test_a_job_whose_process_has_gone_silent_is_not_waited_for(war, hold, monkeypatch):
    monkeypatch.setattr(background, "NEWS_EVERY", 30)
    client, released = war.client("webmaster"), hold(importing, "discard_the_abandoned")
    url = started(client, "/campaigns/import/")
    war.travel(clock.now() + timedelta(seconds=jobs.SILENT))
    assert "The server restarted" in client.get(url).text
    released.set()
    polled(client, url, lambda _: 'type="file"' in client.get(url).text)


def test_the_views_that_have_titles_exist():
    resolver = get_resolver("fulda.demo.urls")
    for name in background.TITLES:
        namespace, _, view = name.rpartition(":")
        assert (
            view in (resolver.namespace_dict[namespace][1] if namespace else resolver).reverse_dict
        )
