"""Making, changing and deleting a webmaster's own scenarios. Every change can be undone."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from campaign import clock
from campaign.refusal import Refused
from scenarios import packing
from scenarios.models import Draft, Picture, Step
from scenarios.unfinished import ITEMS, LONG_LISTS, check_change
from wargame.formats.faults import BadFile
from wargame.formats.json_text import Json
from wargame.formats.plain_text import printable

STEPS_KEPT = 200
FAULTS_SHOWN = 5


class Stale(Refused):
    """The draft has changed since the page that asks was drawn."""


@dataclass
class DraftContents:
    """What a change may alter."""

    document: Json
    picture: str | None = None
    placement: Json = field(default_factory=dict)


Change = Callable[[DraftContents], str]
"""Alters the work and says what it did, as in "Paint 4 hexes", or raises `Refused`."""


def drafts_of(user: User) -> QuerySet[Draft]:
    return Draft.objects.filter(owner=user, deleted_at=None).order_by("-changed_at", "-pk")


@transaction.atomic
def create(owner: User, document: Json, token: str = "") -> Draft:
    """The document may be half made. Sending the same token again gives the same draft."""
    User.objects.select_for_update(no_key=True).get(pk=owner.pk)
    if token and (made := drafts_of(owner).filter(token=token).first()):
        return made
    _check(document, {})
    draft = Draft.objects.create(owner=owner, token=token, changed_at=clock.now())
    _record(draft, DraftContents(document), packing.pack(document), "Start")
    return draft


@transaction.atomic
def copy(original: Draft, token: str = "") -> Draft:
    draft = create(original.owner, as_a_copy(original.document), token)
    step = original.current
    draft.steps.update(picture=step.picture_id, placement=step.placement)
    return draft


def as_a_copy(document: Json) -> Json:
    names = {"id": f"{document['id'][:45]}-copy", "title": f"{document['title'][:190]} (copy)"}
    return document | names


def save(draft: Draft, document: Json, words: str, seen: int | None = None) -> Draft:
    """Replace the whole document, as one step."""

    def replace(work: DraftContents) -> str:
        work.document = document
        return words

    return change(draft, replace, seen)


def change(
    draft: Draft, alter: Change, seen: int | None = None, token: str = "", *, stroke: bool = False
) -> Draft:
    """Raises `Stale` unless the draft is still at the version `seen`, if one is given.

    A `stroke` is spared the parsing of a large file. It may add, remove and replace the items of
    lists and roads, but must alter none, since they are shared. It writes only JSON's types.
    """
    with _locked(draft) as draft:
        if _is_new(draft, seen, token, "Send your change again to add it to that work."):
            earlier = packing.shared(bytes(draft.current.packed))
            before = _work(draft, earlier.document)
            work = _work(draft, _sharing_items(before.document) if stroke else draft.document)
            words = alter(work)
            if work != before:
                if stroke:
                    packed = packing.pack(work.document, earlier)
                    _check(work.document, before.document, packed.values)
                    packing.share(packed)
                else:
                    _check(work.document, before.document)
                    packed = packing.pack(work.document)
                draft.step += 1
                _record(draft, work, packed, words)
                _mark(draft, token)
        return draft


def travel(draft: Draft, steps: int, seen: int | None = None, token: str = "") -> Draft:
    """Undo with -1, and redo with 1."""
    with _locked(draft) as draft:
        if _is_new(draft, seen, token, "Reload the page to see what it did."):
            step = draft.steps.filter(number=draft.step + steps).first()
            if not step:
                raise Refused(f"There is nothing to {'undo' if steps < 0 else 'redo'}.")
            draft.step, draft.current = step.number, step
            draft.title = draft.document["title"]
            _mark(draft, token)
        return draft


def undo_and_redo(draft: Draft) -> dict[str, str]:
    """What each would undo or redo, or nothing."""
    near = draft.steps.filter(number__range=(draft.step - 1, draft.step + 1))
    words = dict(near.values_list("number", "words"))
    return {
        "undo": words.get(draft.step, "") if draft.step - 1 in words else "",
        "redo": words.get(draft.step + 1, ""),
    }


def delete(draft: Draft) -> None:
    """Only into the bin, where it stays until its owner discards it."""
    Draft.objects.filter(pk=draft.pk, deleted_at=None).update(deleted_at=clock.now())


def restore(draft: Draft) -> None:
    Draft.objects.filter(pk=draft.pk).update(deleted_at=None)


@transaction.atomic
def discard(draft: Draft) -> None:
    if not draft.deleted_at:
        raise Refused(f"{draft} is in use. Delete it first, which puts it in the bin.")
    pictures = set(draft.steps.values_list("picture", flat=True))
    draft.delete()
    _drop_unused(pictures)


@contextmanager
def _locked(draft: Draft) -> Iterator[Draft]:
    with transaction.atomic():
        yield Draft.objects.select_for_update().get(pk=draft.pk)


def _is_new(draft: Draft, seen: int | None, token: str, advice: str) -> bool:
    if token and token == draft.token:
        return False
    if seen not in (None, draft.version):
        raise Stale(f"This scenario has changed since this page was opened. {advice}")
    return True


def _work(draft: Draft, document: Json) -> DraftContents:
    return DraftContents(document, draft.current.picture_id, dict(draft.current.placement))


def _sharing_items(value: Any, long: Any = LONG_LISTS) -> Any:
    """A copy, but for the items of its long lists and tables."""
    if isinstance(value, dict) and long is not ITEMS:
        return {
            k: _sharing_items(each, long.get(k, long.get("*", {}))) for k, each in value.items()
        }
    return value.copy() if isinstance(value, list | dict) else value


def _check(document: Json, before: Json, values: int | None = None) -> None:
    try:
        check_change(document, before, values)
    except BadFile as error:
        raise Refused("; ".join(map(str, error.faults[:FAULTS_SHOWN]))) from error


def _record(draft: Draft, work: DraftContents, packed: packing.Packing, words: str) -> None:
    """A new step takes the place of all that could have been redone."""
    dropped = draft.steps.exclude(number__range=(draft.step - STEPS_KEPT, draft.step - 1))
    pictures = set(dropped.values_list("picture", flat=True))
    dropped.delete()
    draft.current = Step.objects.create(
        draft=draft,
        number=draft.step,
        words=printable(words)[:200],
        packed=packed.packed,
        picture_id=work.picture,
        placement=work.placement,
    )
    draft.title = work.document["title"]
    draft.save()
    _drop_unused(pictures)


def _mark(draft: Draft, token: str) -> None:
    draft.version += 1
    draft.token, draft.changed_at = token, clock.now()
    draft.save()


def _drop_unused(pictures: set[str]) -> None:
    Picture.objects.filter(pk__in=filter(None, pictures), steps=None).only("pk").delete()
