"""`Phrase`: an error message with a code, so that a page can reword it."""

from typing import Any, Self


class Phrase(str):
    """It reads as `template` filled in with `params`, which name things as a file does.

    By convention, the params `unit`, `other_unit` and `formation` are ids.
    """

    code: str
    template: str
    params: dict[str, Any]

    def __new__(cls, template: str, code: str = "", **params: Any) -> Self:
        phrase = super().__new__(cls, template.format(**params) if params else template)
        phrase.code, phrase.template, phrase.params = code, template, params
        return phrase
