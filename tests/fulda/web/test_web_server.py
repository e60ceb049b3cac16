"""The embedded server: what a request may weigh, when it arrives, and peers that stall."""

import socket
import time
from contextlib import ExitStack, contextmanager, suppress
from http.client import HTTPResponse
from threading import Event, Thread

import pytest
from django.urls import NoReverseMatch, reverse
from django.utils import timezone

from bench.rig.processes import wait_for
from campaign import clock
from fulda.embedded import connections, web_server
from fulda.middleware import sizes
from fulda.web import pending

TOO_MUCH = b"x" * (sizes.ORDINARY + 1)
GET = b"GET / HTTP/1.1\r\nHost: x\r\n\r\n"
STALLS = {
    "silent": b"",
    "headers": b"GET / HTTP/1.1\r\nHo",
    "upload": b"POST / HTTP/1.1\r\nHost: x\r\nContent-Length: 9000\r\n\r\nx",
    "download": b"GET /large HTTP/1.1\r\nHost: x\r\n\r\n",
}


def post(path="/", length=0):
    return f"POST {path} HTTP/1.1\r\nHost: x\r\nContent-Length: {length}\r\n\r\n".encode()


def echo(environ, start_response):
    large = environ["PATH_INFO"] == "/large"
    content = b"x" * 6_000_000 if large else environ["wsgi.input"].read()
    headers = {"Content-Length": len(content), "Declared": environ["CONTENT_LENGTH"]}
    headers["Forwarded"] = environ.get("HTTP_X_FORWARDED_FOR")
    start_response("200 OK", [(name, str(value)) for name, value in headers.items()])
    return [content]


def test_too_large_a_body_gets_a_page_or_the_apis_json(db, client):
    page = client.post("/accounts/sign-in/", TOO_MUCH, "text/plain")
    assert (page.status_code, "at most 2.5 MB" in page.text) == (413, True)
    answer = client.post("/api/v1/campaigns/", TOO_MUCH, "application/json")
    assert (answer.status_code, answer.json()["error"]) == (413, "Send a body of under 2.5 MB.")
    assert client.post("/campaigns/import/", TOO_MUCH, "text/plain").status_code == 302


@pytest.mark.parametrize("name", sizes.LARGEST)
def test_each_route_that_takes_files_exists(name):
    with pytest.raises(NoReverseMatch, match=r"pattern\(s\) tried"):
        reverse(name, kwargs={"no": "such"})


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize(("path", "kept"), [("/", False), ("/campaigns/import/", True)])
def test_the_embedded_server_keeps_no_more_of_a_body_than_its_route_takes(path, kept, chunked):
    size = len(TOO_MUCH)
    framing = "Transfer-Encoding: chunked" if chunked else f"Content-Length: {size}"
    head = f"POST {path} HTTP/1.1\r\nHost: x\r\n{framing}\r\n\r\n".encode()
    body = b"%x\r\n%s\r\n0\r\n\r\n" % (size, TOO_MUCH) if chunked else TOO_MUCH
    with serving(echo) as send:
        response = answer(send(head + body))
        assert response.headers["Declared"] == str(size)
        assert response.read() == (TOO_MUCH if kept else b"")


def test_a_body_too_large_to_hear_out_is_answered_at_once():
    with serving(echo) as send:
        response = answer(send(post(length=sizes.MOST_HEARD_OUT + 1)))
        assert response.headers["Declared"] == str(sizes.MOST_HEARD_OUT + 1)
        assert response.will_close


def test_a_header_with_underscores_cannot_pass_for_the_proxys():
    headers = b"X-Forwarded-For: 192.0.2.1\r\nX_Forwarded_For: 192.0.2.2\r\n\r\n"
    with serving(echo) as send:
        assert answer(send(GET[:-2] + headers)).headers["Forwarded"] == "192.0.2.1"


def test_a_request_arrives_with_its_last_byte_though_every_thread_is_busy():
    free, arrivals = Event(), {}

    def application(environ, start_response):
        if environ["REQUEST_METHOD"] == "POST":
            free.wait(90)
        arrivals[environ["PATH_INFO"]] = environ[clock.ARRIVED]
        return echo(environ, start_response)

    with serving(application) as send, ExitStack() as stack:
        stack.callback(free.set)
        late = send(post("/late", 2) + b"x")
        for _ in range(pending.THREADS):
            send(post())
        send(post("/queued"))
        for _ in range(3):
            assert answer(send(GET)).status == 200
        deadline = timezone.now()
        time.sleep(0.1)
        assert pending.oldest() >= 0.1
        late.sendall(b"x")
        free.set()
        wait_for(lambda: len(arrivals) == 3)
    assert arrivals["/queued"] <= deadline <= arrivals["/late"]


def test_an_upload_that_is_not_finished_holds_up_no_deadline():
    wait_for(lambda: not pending.oldest())
    with serving(echo) as send:
        send(STALLS["upload"])
        assert answer(send(GET)).status == 200
        assert pending.oldest() == 0


def test_the_site_answers_beside_more_stalled_uploads_than_it_keeps_connections():
    with serving(echo) as send:
        for _ in range(web_server.MOST_CONNECTIONS + 20):
            send(STALLS["upload"])
        assert answer(send(post(length=2) + b"in")).read() == b"in"


@pytest.mark.parametrize("stall", STALLS)
def test_stalled_connections_make_way_and_a_slow_upload_gets_through(stall, monkeypatch, caplog):
    monkeypatch.setattr(web_server, "MOST_CONNECTIONS", 16)
    part = b"x" * 5000
    with serving(echo) as send:
        slow, stalled = send(post(length=30 * len(part))), []
        for _ in range(30):
            stalled.append(send(STALLS[stall]))
            if stall == "download":
                stalled[-1].recv(1)
            slow.sendall(part)
            with send(GET) as visitor:
                assert answer(visitor).status == 200
        assert answer(slow).read() == 30 * part
        assert is_closed(stalled[0])
    assert not caplog.records


def test_a_request_that_waits_for_the_site_never_makes_way(monkeypatch):
    monkeypatch.setattr(web_server, "MOST_CONNECTIONS", 3)
    monkeypatch.setattr(connections, "PATIENCE", 1)
    began, free = Event(), Event()

    def application(environ, start_response):
        began.set()
        free.wait(90)
        return echo(environ, start_response)

    with serving(application) as send:
        order = send(post(length=2) + b"in")
        began.wait(90)
        assert all(map(is_closed, [send(b"") for _ in range(6)]))
        free.set()
        assert answer(order).read() == b"in"


@pytest.mark.parametrize("stall", ["silent", "headers", "upload"])
def test_a_connection_that_only_drips_is_closed_in_the_end(stall, monkeypatch):
    monkeypatch.setattr(connections, "PATIENCE", 0.5)
    with serving(echo) as send:
        client = send(STALLS[stall])

        def drip():
            for _ in range(600):
                time.sleep(0.05)
                client.sendall(b"x")

        with pytest.raises(ConnectionError):
            drip()


@contextmanager
def serving(application):
    """Gives a function that opens a connection to the server and sends something."""
    listener = socket.create_server(("127.0.0.1", 0), backlog=1024)
    server, address = web_server.web_server(application), listener.getsockname()
    (thread := Thread(target=server.run, args=[[listener]], daemon=True)).start()
    with ExitStack() as stack:
        stack.callback(thread.join, 90)
        stack.callback(setattr, server, "should_exit", True)

        def send(text):
            client = stack.enter_context(socket.socket())
            client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65536)
            client.settimeout(60)
            client.connect(address)
            client.sendall(text)
            return client

        yield send


def answer(client):
    response = HTTPResponse(client)
    response.begin()
    return response


def is_closed(client):
    """It times out if the server keeps it open."""
    with suppress(ConnectionError):
        while client.recv(1_000_000):
            pass
    return True
