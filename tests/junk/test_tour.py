"""Junk in any field gets a message, and users' text stays text on every page."""

from unittest.mock import patch

import pytest
import time_machine
from django.apps import apps as django_apps
from django.db import transaction
from django.forms import BaseForm

from api.errors import no_such_route
from campaign.maps import drawing
from tests.access.table import TABLE
from tests.access.test_table import match
from tests.junk import awkward, kinds
from tests.junk.scenes.catalog import SCENES
from tests.junk.scenes.scene import Scene
from tests.junk.stand_ins import only_stand_ins
from tests.junk.tour import Tour
from tests.war import CAST, MONDAY
from wargame.cartography.replay import animation

pytestmark = pytest.mark.django_db


@pytest.fixture(scope="module")
def tour(django_db_setup, django_db_blocker):
    tour = Tour(thorough=kinds.THOROUGH)
    with (
        django_db_blocker.unblock(),
        only_stand_ins() as (smtp, _),
        patch.object(drawing, "draw_png", lambda *_, **__: b"slow to draw"),
        patch.object(animation, "draw_animation", lambda *_: b"slow to draw"),
    ):
        for scene in SCENES:
            with time_machine.travel(MONDAY, tick=False) as traveler, transaction.atomic():
                smtp.save_as_the_sites()
                scene(Scene(tour, traveler.move_to))
                transaction.set_rollback(True)
    return tour


def check_for(kind, tour):
    if found := [f"{each.where}\n{each.what}" for each in tour.faults if each.kind == kind]:
        pytest.fail("\n\n".join(found), pytrace=False)


def test_the_tour_gets_a_valid_request_through_every_route(tour, world):
    """The table of who may do what has every route, and every method that it takes."""
    found = ((match(world, row), row.method) for row in TABLE)
    routes = {(each.route, method) for each, method in found if each.func is not no_such_route}
    missed = routes - tour.reached
    assert not missed, sorted(missed)


def test_the_tour_gets_past_the_checks_of_every_form(tour):
    def descendants(base):
        return {form for each in base.__subclasses__() for form in (each, *descendants(each))}

    apps = {app.name for app in django_apps.get_app_configs() if "." not in app.name} - {"allauth"}
    ours = {form for form in descendants(BaseForm) if form.__module__.split(".")[0] in apps}
    assert len(ours) > 100
    missed = ours - {base for form in tour.valid_forms for base in form.__mro__}
    assert not missed, f"give these valid answers, or a scene: {missed}"


def test_no_junk_crashes_a_request_or_a_later_page_or_the_next_resolution(tour):
    check_for("crash", tour)


def test_every_refusal_says_why(tour):
    check_for("silence", tour)


def test_a_refused_form_keeps_what_was_typed(tour):
    check_for("lost", tour)


def test_text_is_escaped_exactly_once_in_every_page_and_drawing(tour):
    check_for("markup", tour)


def test_every_text_of_a_scenario_and_of_a_user_arrives_as_it_was_typed(tour):
    typed = {"reason", "narrative", "thread", "remark", "server", "voice", "note", "claim", "token"}
    typed |= {"annotation", "erased", "citation", "recommendation"}
    missed = (awkward.marks_of(awkward.scenario()) | CAST.keys() | typed) - tour.marks
    missed.remove("border")  # which has a name, but no page shows it
    assert not missed, sorted(missed)
