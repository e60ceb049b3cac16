from datetime import timedelta

import pytest

from campaign import clock
from tests.notices.stand_ins import Discord, Smtp


@pytest.fixture
def smtp(db):
    server = Smtp()
    server.start()
    server.save_as_the_sites()
    yield server
    server.stop()


@pytest.fixture
def discord(settings):
    with Discord() as server:
        settings.DISCORD_API = server.api
        yield server
        server.shutdown()


@pytest.fixture
def wait(travel):
    return lambda **time: travel(clock.now() + timedelta(**time))
