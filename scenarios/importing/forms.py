"""Choosing a file, and answering what its preview asks."""

import re
from collections.abc import Mapping
from hashlib import sha256
from pathlib import PurePath
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

from scenarios.importing.proposals import Wishes
from scenarios.models import Upload
from wargame.formats.imports.bounds import MOST_TILESETS
from wargame.formats.imports.tiled.hex_map import GROUNDS
from wargame.formats.imports.tiled.tilesets import LARGEST_TILESETS
from wargame.formats.limits import LARGEST_FILE
from wargame.formats.spreadsheets.findings import Answers, Subject, Topic
from wargame.formats.spreadsheets.sheets import tidy

PASTED = "pasted cells"


class SeveralFiles(forms.FileInput):
    allow_multiple_selected = True


class TilesetsField(forms.Field):
    widget = SeveralFiles(attrs={"accept": ".tsx,.tsj,.json,.xml"})

    def to_python(self, value: list[UploadedFile] | None) -> dict[str, bytes]:
        files = value or []
        if len(files) > MOST_TILESETS or sum(file.size or 0 for file in files) > LARGEST_TILESETS:
            raise forms.ValidationError(
                f"The limit is {MOST_TILESETS} tilesets and {LARGEST_TILESETS // 2**20} MB. "
                "Choose the .tsx or .tsj files, without their pictures."
            )
        return {file.name or "": file.read() for file in files}


def cells_field(label: str, help_text: str = "") -> forms.CharField:
    # A leading tab is an empty first cell.
    widget = forms.Textarea(attrs={"rows": 6, "wrap": "off", "spellcheck": "false"})
    return forms.CharField(
        label=label, required=False, strip=False, widget=widget, help_text=help_text
    )


class MendedCellsForm(forms.Form):
    cells = cells_field("The cells", "Mend them here, or paste them again from your spreadsheet.")


class SourceForm(forms.Form):
    file = forms.FileField(
        required=False,
        help_text="A spreadsheet (XLSX or CSV), a Tiled map (TMX or JSON), GeoJSON polygons, "
        "a TripleA map's zip or game XML, a zip of .cos files or a scenario file, "
        f"of up to {LARGEST_FILE // 2**20} MB.",
    )
    cells = cells_field(
        "Or paste cells from a spreadsheet", "Copy the header row along with the units."
    )
    tilesets = TilesetsField(
        label="Tilesets, for a Tiled map (optional)",
        required=False,
        help_text="With them, tiles are shown by name and their terrain is suggested.",
    )

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if not self.errors and bool(given["file"]) == bool(given["cells"].strip()):
            raise forms.ValidationError("Either choose a file or paste cells.")
        return given

    def source(self) -> tuple[str, bytes]:
        """The name and the content."""
        if file := self.cleaned_data["file"]:
            return file.name, file.read(LARGEST_FILE + 1)
        return PASTED, self.cleaned_data["cells"].encode()


def field_for(subject: Subject) -> str:
    """Which questions there are depends on the answers, so a field's name carries its subject."""
    return f"{subject.topic}:{subject.key}"


def answers_in(posted: Mapping[str, Any]) -> Answers:
    """The preview shows what the suggestions would do, so that one button can take them all."""
    choices, prices = {}, {}
    for name, value in posted.items():
        topic, _, key = name.partition(":")
        if topic in tuple(Topic) and value:
            choices[Subject(Topic(topic), key)] = value
        elif topic == "price" and re.fullmatch("[0-9]{1,9}", value):
            prices[key] = int(value)
    return Answers(choices, prices, accept=True)


def wishes_in(posted: Mapping[str, Any], upload: Upload, own_title: str) -> Wishes:
    """A title that is still as it was offered follows the choice of game."""
    named = "" if upload.name == PASTED else PurePath(upload.name).stem.replace("_", " ")
    grounds = {
        int(tile[1]): value
        for name, value in posted.items()
        if (tile := re.fullmatch("tile:([0-9]{1,10})", name)) and value in GROUNDS
    }
    typed = "" if posted.get("title") == posted.get("offered") else posted.get("title", "")
    title = tidy(typed) or own_title or tidy(named) or "New scenario"
    return Wishes(
        title[:200], grounds, towns=not posted or "towns" in posted, adding="adding" in posted
    )


def fingerprint(upload: Upload, changes: list[str], outcome: object) -> str:
    """Tells one preview from another, so that only what has been shown is ever saved."""
    version = upload.into.version if upload.into else 0
    return sha256(ascii((version, changes, outcome)).encode()).hexdigest()
