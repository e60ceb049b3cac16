from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from tests.war import War


@pytest.fixture
def overdue(transactional_db):
    """A campaign whose orders, an attack among them, fell due by the real clock."""
    with time_machine.travel(timezone.now() - timedelta(days=9)):
        war = War(None)
        war.submit("guards", g1="move-W")
    return war
