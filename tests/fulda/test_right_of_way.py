from threading import Event, Thread

import pytest

from bench.rig.processes import wait_for
from fulda.right_of_way import RightOfWay


def queue_up(way, act):
    before = way._last

    def run():
        with way.taken():
            act()

    (thread := Thread(target=run, daemon=True)).start()
    wait_for(lambda: way._last is not before)
    return thread


def test_quick_requests_run_one_at_a_time_in_the_order_that_they_came():
    way, served = RightOfWay(seconds=90), []
    with way.taken():
        threads = [queue_up(way, lambda n=n: served.append(n)) for n in range(5)]
        assert served == []
    for thread in threads:
        thread.join(90)
    assert served == [0, 1, 2, 3, 4]


def test_slow_requests_hold_up_no_one_for_long():
    way, finish, served = RightOfWay(seconds=0.01), Event(), Event()
    for _ in range(3):
        queue_up(way, lambda: finish.wait(90))
    queue_up(way, served.set)
    assert served.wait(60)
    finish.set()


def test_a_request_that_fails_gives_way():
    way, served = RightOfWay(seconds=90), Event()
    with pytest.raises(KeyError), way.taken():
        raise KeyError
    queue_up(way, served.set)
    assert served.wait(60)
