from threading import Event, get_ident
from types import SimpleNamespace

import pytest

from bench.rig.processes import wait_for
from fulda.embedded.relay import Relay


@pytest.fixture
def relay():
    """Given the patience, it makes a function that queues something to be served."""
    made = []

    def relay(patience):
        made.append(Relay(threads=4, patience=patience))
        return lambda serve: made[-1].add_task(SimpleNamespace(service=serve))

    yield relay
    made[0].shutdown(timeout=60)
    assert not made[0].threads


def test_one_thread_serves_a_queue_of_quick_requests_in_the_order_that_they_came(relay):
    queue, all_in, served = relay(patience=90), Event(), []
    queue(lambda: all_in.wait(90) and served.append(("first", get_ident())))
    for number in range(5):
        queue(lambda number=number: served.append((number, get_ident())))
    assert served == []
    all_in.set()
    wait_for(lambda: len(served) == 6)
    assert served == [(each, served[0][1]) for each in ("first", *range(5))]


def test_slow_requests_hold_up_no_one_while_a_thread_is_free(relay):
    queue, finish, served = relay(patience=0.01), Event(), Event()
    for _ in range(3):
        queue(lambda: finish.wait(90))
    queue(served.set)
    assert served.wait(60)
    finish.set()


def test_a_request_that_fails_is_logged_and_gives_way(relay, caplog):
    queue, served = relay(patience=90), Event()
    queue(lambda: 1 / 0)
    queue(served.set)
    assert served.wait(60)
    assert "ZeroDivisionError" in caplog.text
