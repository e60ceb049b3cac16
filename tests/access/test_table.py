"""Every route is in the table, and every row holds for everyone."""

import pytest
from django.urls import URLResolver, get_resolver, resolve

from tests.access.answers import all_that_shows
from tests.access.table import DEMO, PARTS, TABLE
from tests.access.walking import walk

WITH_THE_DEMO = "fulda.demo.urls"


def routes(patterns, prefix=""):
    for each in patterns:
        route = prefix + str(each.pattern).removeprefix("^" if prefix else "")
        yield from routes(each.url_patterns, route) if isinstance(each, URLResolver) else [route]


def match(world, row):
    return resolve(world.call(row).url.partition("?")[0], WITH_THE_DEMO)


def test_the_table_lacks_no_route_and_has_no_row_without_one(world):
    every = set(routes(get_resolver(WITH_THE_DEMO).url_patterns))
    assert {match(world, row).route for row in TABLE} == every
    assert {match(world, row).route for row in DEMO} == every - {
        *routes(get_resolver().url_patterns)
    }


@pytest.mark.parametrize("part", PARTS)
def test_each_route_admits_those_in_the_table_and_a_refusal_changes_nothing(world, part):
    def readers(row):
        """A campaign's pages differ with each post. The site's other pages hardly do."""
        return row.who if row.campaign else {"visitor", world.call(row).who}

    walk(world, PARTS[part], drawn_for=readers)


def test_a_method_that_the_table_lacks_is_refused_or_is_only_another_way_to_read(world):
    """So a page that gains a form needs a row for it."""
    by_route, faults = {}, []
    for row in TABLE:
        by_route.setdefault(match(world, row).route, {}).setdefault(row.method, row)
    for rows in by_route.values():
        call = world.call(next(iter(rows.values())))
        methods = (
            {"GET", "POST", "PUT", "PATCH", "DELETE"} if call.is_to_the_api else {"GET", "POST"}
        )
        for method in methods - rows.keys():
            response = world.send(call.but(method=method))
            if response.status_code in (404, 405) and not response.wrote:
                continue
            if method == "GET" or all_that_shows(response) != all_that_shows(world.send(call)):
                faults.append(f"{method} {call.row.address}")
    assert faults == []


def test_the_demos_routes_admit_no_one_to_a_database_that_is_not_a_demos(world, settings):
    settings.ROOT_URLCONF = WITH_THE_DEMO
    walk(world, DEMO)
