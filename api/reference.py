"""The OpenAPI document, arranged for people to read."""

import json
from dataclasses import dataclass
from typing import Any

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from wargame.formats.json_text import Json


@dataclass(frozen=True)
class Key:
    name: str
    kind: SafeString
    about: SafeString
    optional: bool


@dataclass(frozen=True)
class Shape:
    name: str
    about: SafeString
    keys: list[Key]


@dataclass(frozen=True)
class Body:
    kind: SafeString
    example: str


@dataclass(frozen=True)
class Route:
    id: str
    topic: str
    method: str
    path: str
    summary: str
    about: SafeString
    parameters: list[Key]
    takes: Body | None
    gives: Body | None


class Reference:
    def __init__(self, document: Json) -> None:
        self.document, self.schemas = document, document["components"]["schemas"]

    def routes(self) -> list[Route]:
        return [
            Route(
                id=route["operationId"],
                topic=route["tags"][0],
                method=method.upper(),
                path=path,
                summary=route["summary"],
                about=_prose(route),
                parameters=[
                    Key(each["name"], self.kind(each["schema"]), _prose(each), not each["required"])
                    for each in route["parameters"]
                ],
                takes=self._body(route.get("requestBody", {})),
                gives=self._body(route["responses"][200]),
            )
            for path, methods in self.document["paths"].items()
            for method, route in methods.items()
        ]

    def shapes(self) -> list[Shape]:
        return [
            Shape(
                name,
                _prose(schema),
                [
                    Key(key, self.kind(field), _prose(field), key not in schema.get("required", ()))
                    for key, field in schema["properties"].items()
                ],
            )
            for name, schema in sorted(self.schemas.items())
            if "properties" in schema
        ]

    def kind(self, schema: Json) -> SafeString:
        """Such as "list of Unit", with a link to each object that it names."""
        if "$ref" in schema:
            name = _name(schema)
            if "properties" in self.schemas[name]:
                return format_html('<a href="#{0}">{0}</a>', name)
            return self.kind(self.schemas[name])
        if options := schema.get("anyOf") or schema.get("allOf"):  # The latter wraps a lone one.
            return mark_safe(" or ".join(map(self.kind, options)))
        if "enum" in schema:
            return escape(", ".join(map(json.dumps, schema["enum"])))
        if "items" in schema:
            return format_html("list of {}", self.kind(schema["items"]))
        if isinstance(values := schema.get("additionalProperties"), dict):
            return format_html("map to {}", self.kind(values))
        return escape("time" if schema.get("format") == "date-time" else schema["type"])

    def example(self, schema: Json) -> Any:
        """Put together from the examples of its parts."""
        if "examples" in schema:
            return schema["examples"][0]
        if "$ref" in schema:
            return self.example(self.schemas[_name(schema)])
        if "anyOf" in schema:
            return self.example(schema["anyOf"][0])
        if "items" in schema:
            return [self.example(schema["items"])]
        if isinstance(values := schema.get("additionalProperties"), dict):
            return {"g1": self.example(values)}
        return {key: self.example(field) for key, field in schema.get("properties", {}).items()}

    def _body(self, message: Json) -> Body | None:
        if "application/octet-stream" in message.get("content", {}):
            return Body(escape("the file’s own bytes"), "")
        schema = message.get("content", {}).get("application/json", {}).get("schema")
        if not schema:
            return None
        example = self.example(schema)
        shown = json.dumps(example, indent=2, ensure_ascii=False) if example else ""
        return Body(self.kind(schema), shown)


def _name(schema: Json) -> str:
    return str(schema["$ref"]).rpartition("/")[2]


def _prose(part: Json) -> SafeString:
    """A description, with what is between backticks as code."""
    pieces = escape(part.get("description", "")).split("`")
    return mark_safe("".join(f"<code>{p}</code>" if n % 2 else p for n, p in enumerate(pieces)))
