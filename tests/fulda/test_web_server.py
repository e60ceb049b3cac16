"""What a request may weigh, and when it counts as having arrived."""

import socket
from contextlib import ExitStack, contextmanager
from threading import Event, Thread

import pytest
from django.urls import NoReverseMatch, reverse
from waitress import wasyncore
from waitress.adjustments import Adjustments

from bench.rig.processes import wait_for
from campaign import clock
from fulda.embedded import web_server
from fulda.middleware import sizes

TOO_MUCH = b"x" * (sizes.ORDINARY + 1)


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
    size, request = len(TOO_MUCH), web_server.Request(Adjustments())
    framing = "Transfer-Encoding: chunked" if chunked else f"Content-Length: {size}"
    request.received(f"POST {path} HTTP/1.1\r\n{framing}\r\n\r\n".encode())
    request.received(b"%x\r\n%s\r\n0\r\n\r\n" % (size, TOO_MUCH) if chunked else TOO_MUCH)
    assert request.completed
    assert request.headers["CONTENT_LENGTH"] == str(size)
    with request.get_body_stream() as body:
        assert body.read() == (TOO_MUCH if kept else b"")


def test_a_request_arrives_with_its_last_byte_though_every_thread_is_busy(rf):
    free, arrivals = Event(), {}

    @clock.stamp_arrival
    def view(request):
        arrivals[request.path] = clock.arrival(request)

    def application(environ, start_response):
        free.wait(90)
        view(rf.request(**environ))
        start_response("204 No Content", [])
        return []

    with serving(application) as (server, send), ExitStack() as stack:
        stack.callback(free.set)
        late = send(b"POST /late HTTP/1.1\r\nContent-Length: 2\r\n\r\nx")
        for _ in range(server.adj.threads):
            send(b"GET / HTTP/1.1\r\n\r\n")
        wait_for(lambda: in_hand(server) == server.adj.threads)
        send(b"GET /queued HTTP/1.1\r\n\r\n")
        wait_for(lambda: in_hand(server) > server.adj.threads)
        deadline = clock.now()
        late.sendall(b"x")
        free.set()
        wait_for(lambda: len(arrivals) == 3)
    assert arrivals["/queued"] <= deadline <= arrivals["/late"]


def test_idle_connections_make_way_for_new_ones_and_a_request_half_sent_does_not(monkeypatch):
    monkeypatch.setattr(web_server, "MOST_CONNECTIONS", 12)
    monkeypatch.setattr(web_server, "CROWDED", 5)
    monkeypatch.setattr(web_server, "IDLE_SECONDS", 0.1)

    def application(environ, start_response):
        start_response("200 OK", [("Content-Length", "0")])
        return []

    with serving(application) as (_, send):
        slow = send(b"POST / HTTP/1.1\r\nContent-Length: 2\r\n\r\nx")
        for _ in range(web_server.MOST_CONNECTIONS + 1):
            assert b"200 OK" in send(b"GET / HTTP/1.1\r\n\r\n").recv(1000)
        slow.sendall(b"x")
        assert b"200 OK" in slow.recv(1000)


def test_a_connection_that_makes_way_is_not_left_open_for_an_order_to_be_sent_into(monkeypatch):
    monkeypatch.setattr(web_server, "CROWDED", 0)
    monkeypatch.setattr(web_server, "IDLE_SECONDS", 0)
    with ExitStack() as stack:
        listener = socket.create_server(("127.0.0.1", 0))
        server = web_server.web_server(lambda *_: [], listener)
        stack.callback(wasyncore.close_all, server._map)
        stack.callback(server.task_dispatcher.shutdown)
        client = stack.enter_context(socket.create_connection(listener.getsockname(), 5))
        wait_for(lambda: server.handle_accept() or server.active_channels)
        [channel] = server.active_channels.values()
        # The loop asks these two of every connection, and then serves the others' reads.
        assert not channel.readable()
        assert client.recv(1) == b""
        channel.close_when_flushed = True
        assert not channel.writable()


@contextmanager
def serving(application):
    """The server, and a function that opens a connection to it and sends something."""
    with ExitStack() as stack:
        listener = socket.create_server(("127.0.0.1", 0))
        server = web_server.web_server(application, listener)
        (loop := Thread(target=server.run, daemon=True)).start()
        stack.callback(loop.join, 90)
        stack.callback(server.trigger.pull_trigger, lambda: wasyncore.close_all(server._map))
        stack.callback(server.task_dispatcher.shutdown)

        def send(text):
            client = stack.enter_context(socket.create_connection(listener.getsockname(), 60))
            client.sendall(text)
            return client

        yield server, send


def in_hand(server):
    return sum(len(channel.requests) for channel in list(server.active_channels.values()))
