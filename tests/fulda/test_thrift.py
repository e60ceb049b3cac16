"""What a request has done with does not wait for Python's collector."""

import gc
from types import SimpleNamespace
from weakref import ref

import pytest
from django.test import RequestFactory
from django.urls import resolve

from campaign.pages import page
from fulda.embedded import thrift


class Thing:
    pass


@pytest.fixture
def no_collector():
    gc.disable()
    yield
    gc.enable()


def test_what_a_page_was_made_from_is_freed_as_soon_as_it_is_made(war, no_collector):
    seat, request, bulk = war.seat("co"), RequestFactory().get("/"), Thing()
    request.user, request.resolver_match, alive = seat.user, resolve("/"), ref(bulk)
    assert b"<h1>Log" in page(request, seat, "campaign/log.html", {"bulk": bulk}).content
    del bulk
    assert alive() is None


def test_new_cycles_go_after_each_request_and_old_ones_after_some_work(no_collector, monkeypatch):
    def cycle(age=lambda: None):
        thing = Thing()
        thing.itself = thing
        age()
        return ref(thing)

    closed, spent = [], [0.0]
    monkeypatch.setattr(thrift, "connection", SimpleNamespace(close=lambda: closed.append(1)))
    monkeypatch.setattr(thrift, "process_time", lambda: spent[0])
    monkeypatch.setattr(thrift, "_cleaned_at", 0.0)
    old, new = cycle(age=gc.collect), cycle()
    thrift.clean_up()
    assert (bool(old()), bool(new()), closed) == (True, False, [])
    spent[0] += thrift.THOROUGH_EVERY
    thrift.clean_up()
    assert (old(), closed) == (None, [1])
