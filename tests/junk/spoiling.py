"""Putting junk in one place of a request: its path, its query, a field, or its JSON."""

import json
from urllib.parse import quote, unquote

from django.urls import Resolver404, resolve

from tests.junk import kinds
from tests.junk.calls import File

AS_A_FILE = "the whole"
"""The one place in a body that is a file, and not JSON."""


def junk_for(call, part, name):
    """By its name, a function that puts it in a call."""
    if part == "path":
        return _in_the_path(call, name)
    if name == AS_A_FILE:
        spoiled = {kind: spoil([File("a", call.body)]) for kind, spoil in kinds.IN_A_FILE.items()}
        return {
            kind: lambda call, body=files[0].content: call.but(body=body)
            for kind, files in spoiled.items()
            if files and isinstance(files[0], File) and files[0].content != call.body
        }
    if part == "body":
        return {kind: _in_json(name, text) for kind, text in kinds.IN_JSON.items()}
    valid = getattr(call, part).get(name, [])
    is_a_file = any(isinstance(value, File) for value in valid)
    junk = {
        k: spoil(valid) for k, spoil in (kinds.IN_A_FILE if is_a_file else kinds.IN_A_FIELD).items()
    }
    if part == "query":
        del junk["a file"]
    return {
        kind: lambda call, values=values: call.but(**{part: getattr(call, part) | {name: values}})
        for kind, values in junk.items()
        if values != valid
    }


def _in_the_path(call, name):
    """Junk that the router turns away is tried in `test_requests.py`, once for all routes."""
    valid, junk = str(call.match.kwargs[name]), {}
    before, after = call.match.route.split(f"{name}>")[0].count("/"), call.path.split("/")
    for kind, text in kinds.TEXTS.items():
        steps = list(after)
        steps[before + 1] = steps[before + 1].replace(
            valid, quote(text, "", errors="surrogatepass")
        )
        try:
            if resolve(unquote(path := "/".join(steps))).route == call.match.route:
                junk[kind] = lambda call, path=path: call.but(path=path)
        except Resolver404:
            continue
    return junk


def places_in(value, within=()):
    yield within
    parts = value.items() if isinstance(value, dict) else enumerate(value)
    for key, part in parts:
        yield from (
            places_in(part, (*within, key)) if isinstance(part, dict | list) else [(*within, key)]
        )


def _in_json(place, junk):
    def spoil(call):
        holder = whole = [json.loads(call.body)]
        *steps, last = 0, *place
        for step in steps:
            holder = holder[step]
        holder[last] = "<junk>"
        return call.but(body=json.dumps(whole[0]).replace('"<junk>"', junk).encode())

    return spoil
