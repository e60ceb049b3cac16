"""An id that is another campaign's, side's or user's does what one that names nothing does."""

from uuid import UUID

from tests.access.answers import all_that_shows
from tests.access.table import TABLE
from tests.access.world import NAME

OF_ANOTHER_CAMPAIGN = [
    *("stage", "first_stage", "orders", "battles", "situation", "request"),
    *("post", "other_post", "invitation", "application"),
    *("mission", "attachment", "report", "screenshot", "log", "unreported"),
    *("award", "recommendation"),
]
OF_ANOTHER_AUTHOR = ["draft", "binned_draft", "picture"]
OF_ANOTHER_USER = ["notice", "token", "own_feed", "upload"]
NO_ONES = {
    *("version", "edition", "seen", "shown", "move", "ground"),  # What a page showed.
    *("invitation_link", "unsubscribe_link", "feed_link", "first_run_link"),  # Secrets.
    "anyone",  # The owner may name any account.
}


def foreign_values(names):
    """For each name in the table, what its user has no right to put there."""
    elsewhere, neighbor = names["elsewhere"], names["neighbor"]
    return {
        **{name: [elsewhere[name]] for name in OF_ANOTHER_CAMPAIGN + OF_ANOTHER_AUTHOR},
        **{name: [neighbor[name]] for name in OF_ANOTHER_USER},
        "own_application": [elsewhere["application"]],
        "member": [neighbor["user"]],
        "comrade": [neighbor["user"], names["enemy"]["user"]],
        "own_screenshot": [elsewhere["own_screenshot"], names["reported"]["screenshot"]],
        "own_log": [elsewhere["own_log"], names["reported"]["log"]],
        "annotation": ["blues"],
        "erased": ["blues"],
        "solo_game": ["ordering"],
        "unit": ["a1", "t1"],
        "formation": ["armor", "tanks"],
        "side": ["blue", "public"],
        "reset_link": [names["site"]["address_link"]],
        "address_link": [names["site"]["reset_link"]],
    }


def names_in(row):
    return set(NAME.findall(f"{row.address} {row.data}"))


def nothing_like(value):
    return {int: 987654321, UUID: UUID(int=987654321), str: "nosuchthing"}[type(value)]


def faults_of(world, row, name, foreign):
    def answer(value):
        return all_that_shows(world.send(world.call(row, **{name: value})))

    own, nothing = world.values(row, world.call(row).who)[name], nothing_like(foreign[0])
    to_nothing = answer(nothing)
    for value in foreign:
        if answer(value) != to_nothing.replace(str(nothing), str(value)):
            yield f"{row}: a foreign {name} gets something"
    if answer(own) == to_nothing.replace(str(nothing), str(own)):
        yield f"{row}: its own {name} gets nothing either, so this proves nothing"


def test_a_foreign_id_in_any_address_or_field_gets_the_very_answer_of_an_unknown_one(world):
    foreign = foreign_values(world.names)
    assert set().union(*map(names_in, TABLE)) == foreign.keys() | NO_ONES
    tries = [(row, name) for row in TABLE for name in sorted(names_in(row) - NO_ONES)]
    faults = [fault for row, name in tries for fault in faults_of(world, row, name, foreign[name])]
    assert not faults, "\n".join(faults)
