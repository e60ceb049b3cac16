from datetime import time

import pytest
from django import forms
from django.http import QueryDict
from django.template.loader import render_to_string
from selectolax.lexbor import LexborHTMLParser

from accounts.form_safety.edit_conflicts import ConflictCheckedForm

STORED = {"note": "a\nb", "cap": 2, "open": True, "at": time(19), "day": "sat", "topics": ["x"]}
OTHER = {"note": "c", "cap": None, "open": False, "at": time(20), "day": "sun", "topics": []}


class Settings(ConflictCheckedForm, forms.Form):
    note = forms.CharField(widget=forms.Textarea, required=False)
    cap = forms.IntegerField(required=False)
    open = forms.BooleanField(required=False)
    at = forms.TimeField(widget=forms.TimeInput(format="%H:%M"))
    day = forms.ChoiceField(choices=[("fri", "Friday"), ("sat", "Saturday"), ("sun", "Sunday")])
    topics = forms.MultipleChoiceField(
        choices=[("x", "X"), ("y", "Y")], widget=forms.CheckboxSelectMultiple, required=False
    )


def page_of(form):
    return LexborHTMLParser(render_to_string("_form.html", {"form": form}))


def send(form, stored, **changes):
    """The form that a browser's post of this one's page makes, with `stored` saved meanwhile."""
    data, page = QueryDict(mutable=True), page_of(form)
    for node in page.css("input:not([type=checkbox], [type=radio]), input[checked]"):
        data.appendlist(
            node.attrs["name"], node.attrs.get("value") or "on" * ("checked" in node.attrs)
        )
    data["note"] = page.css_first("textarea").text().replace("\n", "\r\n")
    data["day"] = page.css_first("option[selected]").attrs["value"]
    for name, value in changes.items():
        data[name.replace("_", "-")] = value
    sent = Settings(data, initial=stored)
    sent.is_valid()
    return sent


@pytest.mark.parametrize(("before", "after"), [(STORED, OTHER), (OTHER, STORED)])
def test_what_the_user_left_alone_keeps_what_was_saved_meanwhile(before, after):
    sent = send(Settings(initial=before), after)
    assert (sent.errors, sent.cleaned_data) == ({}, after)


def test_changes_to_different_fields_are_both_kept():
    sent = send(Settings(initial=STORED), STORED | {"open": False}, cap="5")
    assert (sent.errors, sent.cleaned_data["cap"], sent.cleaned_data["open"]) == ({}, 5, False)


def test_the_same_change_made_twice_is_no_conflict():
    assert send(Settings(initial=STORED), STORED | {"at": time(20)}, at="20:00:00").is_valid()


def test_a_field_that_both_changed_is_not_saved_until_the_user_chooses():
    newer = STORED | {"day": "sun"}
    first = send(Settings(initial=STORED), newer, day="fri")
    words = page_of(first).css_first(".conflict").text()
    assert "saved now: Sunday" in words
    assert "mine instead: Friday" in words
    again = send(first, newer)
    assert not again.is_valid()
    assert send(again, newer, resolve_day="keep").cleaned_data["day"] == "sun"
    chosen = send(again, newer, resolve_day=again.conflicts[0].overwrite)
    assert (chosen.errors, chosen.cleaned_data["day"]) == ({}, "fri")


def test_a_choice_is_no_consent_to_overwrite_a_still_later_change():
    first = send(Settings(initial=STORED), STORED | {"cap": 3}, cap="9")
    second = send(first, STORED | {"cap": 4}, resolve_cap=first.conflicts[0].overwrite)
    assert [(each.stored, each.typed) for each in second.conflicts] == [("4", "9")]


def test_a_page_that_comes_back_with_an_error_still_merges():
    wrong = send(Settings(initial=STORED), STORED | {"day": "sun"}, cap="many")
    right = send(wrong, STORED | {"day": "fri"}, cap="7")
    assert (right.errors, right.cleaned_data["cap"], right.cleaned_data["day"]) == ({}, 7, "fri")


def test_the_browser_is_told_not_to_restore_any_input():
    inputs = page_of(Settings(initial=STORED)).css("input:not([type=hidden]), select, textarea")
    assert {node.attrs.get("autocomplete") for node in inputs} == {"off"}
