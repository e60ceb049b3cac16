"""Which requests, and which fields, run the same code and so need trying only once."""

import re
from functools import cache

from scenarios.settings.schema_fields import field_name
from tests.junk.awkward import ITEM, STAND_IN
from tests.war import SCENARIO, T80
from wargame.rulebook.map.terrain import STANDARD_TERRAIN
from wargame.rulebook.rules.numbers import Posture
from wargame.rulebook.rules.standard import STANDARD
from wargame.rulebook.sides import Side

NAMING = ("do", "step", "go", "verdict", "control", "name", "table", "extension", "suffix")
"""Parameters whose value chooses what is done, rather than what it is done to."""
AFTER_A_PREVIEW = {"confirm", "ticket"}
READ_ALIKE = ("csrfmiddlewaretoken", "slug", "stage_id", "place", "id", "token", "version")
"""One piece of code reads each of these for all the routes of an app."""

_ITEMS = [ITEM, STAND_IN, T80, *STANDARD.equipment]
_SUBJECTS = [each["id"] for part in ("units", "formations") for each in SCENARIO[part]]
_SUBJECTS += [
    *_ITEMS,
    *map(field_name, _ITEMS),
    *Side,
    *STANDARD.kinds,
    *STANDARD_TERRAIN,
    *Posture,
]
_ANY = "|".join(map(re.escape, sorted(_SUBJECTS, key=len, reverse=True)))
SUBJECT = re.compile(rf"(?<![a-z_])({_ANY})(?![a-z_])|(?<!password)\d+")


def shape_of(call, *, with_fields=False):
    given = {name: values for name, values in call.fields.items() if name != "name"} | call.query
    given |= {name: [value] for name, value in call.match.kwargs.items()}
    named = tuple((name, str(given[name])) for name in NAMING if name in given)
    # The wizard carries all its answers in the query.
    asked = frozenset(() if "step" in call.query else map(_general, call.query))
    telling = call.fields if with_fields else call.fields.keys() & AFTER_A_PREVIEW
    fields = frozenset(map(_general, telling))
    return call.method, call.match.route, named, asked, call.button, *call.headers, fields


def key_of(call, part, name, owner):
    """`owner` is the class of form that has the field, if one does."""
    if name in READ_ALIKE and not (part == "path" and name == "token"):
        return call.match.namespace, name
    if part == "fields" and call.fields.get(name) and hasattr(call.fields[name][0], "content"):
        return call.match.route, name, call.fields[name][0].name
    done = call.fields.get("do") if part == "fields" and name in call.fields else None
    return call.match.view_name, call.method, part, owner or str(done), _general(name)


@cache
def _general(name):
    return SUBJECT.sub("*", str(name))
