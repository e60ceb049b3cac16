import pytest

from scenarios.unfinished import blank
from tests.scenarios.authors import Author


@pytest.fixture
def author(db):
    """At work on the small war."""
    return Author()


@pytest.fixture(params=["pointy", "flat"])
def beginner(db, request):
    """At work on an empty map, 8 by 6."""
    document = blank("Empty", 8, 6)
    document["map"]["hexes"] = request.param
    return Author(document)
