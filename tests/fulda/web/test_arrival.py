"""A request that arrived in time counts, however long it then waits."""

import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import timedelta

import httpx
import pytest
from django.utils import timezone

from bench.rig.processes import FULDA, answers, free_port, wait_for
from bench.rig.site import url_of_database
from campaign import clock
from campaign.models import Stage
from campaign.storage.lock import locked
from combat.models import Battle
from fulda.web import pending, receiving
from orders.models import OrderSheet
from tests.war import SUNDAY_NIGHT, War
from umpire.clock import resolution
from umpire.models import WebProcess

SECOND = timedelta(seconds=1)
TOKEN = "t" * 32
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


@pytest.mark.parametrize(("arrived", "counts"), [(-SECOND, True), (SECOND, False)])
def test_any_act_is_judged_by_when_it_arrived(war, travel, arrived, counts):
    war.to_battle()
    client = war.client("co")
    travel(SUNDAY_NIGHT + 60 * SECOND)
    url = war.battle_url("combat:waive")
    client.post(url, {"waives": "yes"}, **{clock.ARRIVED: SUNDAY_NIGHT + arrived})
    assert Battle.objects.filter(parties__waived_at__isnull=False).exists() == counts
    assert clock.now() == SUNDAY_NIGHT + 60 * SECOND


def test_a_request_that_hangs_holds_deadlines_up_only_so_long():
    wait_for(lambda: not pending.oldest())
    with pending.request(waited=pending.LONGEST_WAIT - 60):
        assert pending.oldest() >= pending.LONGEST_WAIT - 60
    with pending.request(waited=pending.LONGEST_WAIT + 1):
        pass
    assert pending.oldest() == 0


def test_a_process_is_stuck_only_when_every_thread_is():
    with ExitStack() as stack:
        for _ in range(pending.THREADS):
            assert not pending.is_stuck()
            stack.enter_context(pending.request(waited=pending.STUCK + 1))
        assert pending.is_stuck()


@pytest.fixture
def live_war(transactional_db):
    war = War(None)
    war.draft("guards", g1="move-W")
    return war


def submit(war, address):
    cookies = {"sessionid": war.client("co").cookies["sessionid"].value, "csrftoken": TOKEN}
    url = address + war.url("orders:review", war.stage.pk, "guards")
    form = {"revision": 1, "csrfmiddlewaretoken": TOKEN}
    return lambda: httpx.post(url, data=form, cookies=cookies, timeout=90, trust_env=False)


def set_deadline(war, seconds):
    deadline = timezone.now() + seconds * SECOND
    Stage.objects.filter(pk=war.stage.pk).update(deadline=deadline)
    return deadline


def test_an_order_that_waits_for_the_lock_past_the_grace_is_carried_out(live_war, start):
    site = start(*FULDA, "serve", "--port", 0, DATABASE_URL=url_of_database())
    send = submit(live_war, site.address)
    wait_for(WebProcess.objects.exists, site)
    with ThreadPoolExecutor() as threads:
        set_deadline(live_war, 4)
        with locked(live_war.pk):
            sent = threads.submit(send)
            time.sleep(22)
        assert sent.result().status_code == 302
    wait_for(lambda: live_war.stage.kind == "battles", site)
    assert live_war.stage.battles.count() == 1


@on_linux
def test_under_gunicorn_an_order_that_waits_for_a_thread_is_in_time_and_not_overtaken(
    live_war, start
):
    port = free_port()
    command = ["gunicorn", "fulda.wsgi", "--bind", f"127.0.0.1:{port}", "--threads", 2]
    web = start(sys.executable, "-m", *command, DATABASE_URL=url_of_database())
    wait_for(lambda: answers(port) and WebProcess.objects.exists(), web)
    send = submit(live_war, f"http://127.0.0.1:{port}")
    with ThreadPoolExecutor() as threads, ExitStack() as stack:
        uploads = [
            stack.enter_context(socket.create_connection(("127.0.0.1", port))) for _ in range(2)
        ]
        for upload in uploads:
            upload.sendall(b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2\r\n\r\nx")
        deadline = set_deadline(live_war, 4)
        sent = threads.submit(send)
        wait_for(WebProcess.objects.filter(seen_at__gt=deadline + resolution.GRACE).exists, web)
        assert not resolution.resolve_if_due(live_war.pk)
        assert not sent.done()
        for upload in uploads:
            upload.sendall(b"x")
        assert sent.result().status_code == 302
    assert OrderSheet.objects.get(formation__key="guards").submitted_at < deadline
    wait_for(lambda: resolution.resolve_if_due(live_war.pk), web)
    assert live_war.stage.battles.count() == 1


@pytest.mark.parametrize(("rest", "status"), [(b"x", "204"), (b"", "408")])
def test_under_gunicorn_an_upload_arrives_with_its_last_byte_or_gives_up_its_thread(
    rest, status, monkeypatch
):
    monkeypatch.setattr(receiving, "STALLED", 2)
    answered, near, far = [], *socket.socketpair()

    def application(environ, start_response):
        assert environ["wsgi.input"].read() == b"xx"
        assert environ[clock.ARRIVED] >= last_byte
        start_response("204 No Content", [])

    with near, far, near.makefile("rb") as stream, ThreadPoolExecutor() as threads:
        far.sendall(b"x")
        environ = {"gunicorn.socket": near, "wsgi.input": stream, "CONTENT_LENGTH": "2"}
        done = threads.submit(
            receiving.receiving(application), environ, lambda said, _: answered.append(said[:3])
        )
        time.sleep(0.2)
        last_byte = timezone.now()
        far.sendall(rest)
        done.result()
    assert answered == [status]
