"""Version 1. Its routes and keys are public for good: add to them, but never change one."""

from functools import cached_property

from django.http import Http404
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.operation import Operation

from api import errors
from api.calls import PersonalToken
from api.v1 import (
    annotations,
    battles,
    campaigns,
    exchanges,
    games,
    logs,
    mission_sheets,
    people,
    scheduling,
    sheets,
    situations,
    turns,
)
from wargame.formats.json_text import Json

ERRORS = {
    401: "A token is needed, or the one sent is unknown or revoked.",
    403: "You may not do this, or the token is read-only.",
    404: "There is no such thing, or none that you may see.",
    409: "It is too late, or someone else changed it first. Nothing was done.",
    422: "A value is wrong, and “faults” says which. Nothing was done.",
    429: "There were too many calls this minute. Saving, submitting and reporting are not limited.",
}


class Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        return operation.view_func.__name__

    def get_openapi_schema(self, **where: object) -> Json:  # type: ignore[override]
        """Made once, since it is slow to make and anyone may ask for it."""
        return self._document

    @cached_property
    def _document(self) -> Json:
        """With what every route shares: its errors, and that a spectator may try to read it."""
        document = super().get_openapi_schema()
        error = errors.Error.model_json_schema(ref_template="#/components/schemas/{model}")
        document["components"]["schemas"] |= error.pop("$defs") | {"Error": error}
        content = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
        for path in document["paths"].values():
            for method, operation in path.items():
                for status, words in ERRORS.items():
                    operation["responses"][status] = {"description": words, "content": content}
                if method == "get":
                    operation["security"] = [*operation["security"], {}]
        return document


api = Api(
    title="Fulda",
    version="1",
    description="Read a campaign, give orders and file reports, with the permissions of the pages.",
    urls_namespace="api:v1",
    docs_url=None,
    auth=PersonalToken(),
    parser=errors.StrictParser(),
)
for kind in (Exception, Http404, HttpError, ValidationError):
    api.add_exception_handler(kind, errors.answer)
for part in (
    campaigns,
    situations,
    sheets,
    annotations,
    battles,
    games,
    mission_sheets,
    scheduling,
    exchanges,
    logs,
    turns,
    people,
):
    api.add_router("", part.router)
