"""A tour of the site, which follows every link, sends every form, and spoils each field in turn."""

import json
import re
from collections import deque
from random import Random
from typing import NamedTuple

from tests.junk.awkward import marks_in
from tests.junk.calls import Call, crashes
from tests.junk.filling import offered_by, typed_in
from tests.junk.kinds import EXTREME_NUMBERS, EXTREME_TEXTS
from tests.junk.shapes import key_of, shape_of
from tests.junk.spoiling import AS_A_FILE, junk_for, places_in
from tests.junk.verdicts import complains, says_why, text_of
from tests.junk.watching import watching

UNFILLED = re.compile(r"(?<= )\{(a_place|places?|unit|hex|to|cause)\}")


class Fault(NamedTuple):
    kind: str
    where: str
    what: str


class Tour:
    """A thorough one puts every junk in every field, and a quick one some junk in every field."""

    def __init__(self, *, thorough, seed=0):
        self.thorough, self.random = thorough, Random(seed)
        self.faults, self.marks, self.valid_forms = [], set(), set()
        self.reached = set()
        """Each route, with its method, that took a valid request."""
        self._sent, self._spoiled, self._followed_up = set(), set(), set()

    def walk(self, browser, scene, *starts, within="", afresh=False):
        """From some addresses, through the routes whose names match `within`.

        A form is sent once in the whole tour, unless it has new fields or is asked for `afresh`.
        """
        self.browser, self.scene, self.within = browser, scene, re.compile(within)
        self._seen, self._afresh = set(), afresh
        calls = [each if isinstance(each, Call) else Call.to(each) for each in starts]
        self._seen |= set(map(shape_of, calls))
        self._explore(calls)

    def _explore(self, calls):
        waiting = deque(calls)
        while waiting:
            call = waiting.popleft()
            with self.browser.undoing():
                with watching() as watch:
                    answer = self.send(call, "valid")
                self.valid_forms |= set(map(type, watch.forms))
                if answer.crash or not self._is_taken(call, answer):
                    continue
                onward = offered_by(answer.html, answer.call.url, self.scene.answer_to, self._wants)
                if call.method == "GET":
                    waiting += filter(self._is_new, onward)
                else:  # What a form leads to, such as a preview, lasts only until it is undone.
                    self._explore([c for c in onward if c.method != "GET" and self._is_new(c)])
            self._spoil(call, answer, watch)

    def _is_taken(self, call, answer):
        refused = call.method != "GET" and not answer.writes and complains(answer)
        if refused or answer.response.status_code >= 400:
            return False
        self.reached |= {(each.match.route, each.method) for each in (call, answer.call)}
        self._seen.add(shape_of(answer.call))
        if call.method != "GET":
            self._sent.add(shape_of(call, with_fields=True))
        return True

    def _wants(self, call):
        return call.match and self.within.match(call.match.view_name)

    def _is_new(self, call):
        is_new = (shape := shape_of(call)) not in self._seen
        self._seen.add(shape)
        return is_new and (self._afresh or shape_of(call, with_fields=True) not in self._sent)

    def _spoil(self, call, valid, watch):
        spots = [("path", name) for name in call.match.captured_kwargs]
        spots += [("query", name) for name in [*call.query, *watch.read_from(valid.request.GET)]]
        if call.body is not None and not call.body.startswith(b"{"):
            spots.append(("body", AS_A_FILE))
        elif call.body is not None:
            spots += [("body", place) for place in places_in(json.loads(call.body))]
        elif call.method != "GET":
            spots += [("fields", n) for n in [*call.fields, *watch.read_from(valid.request.POST)]]
        keys = {key_of(call, *spot, watch.owner_of(spot[1])): spot for spot in reversed(spots)}
        fresh = [spot for key, spot in keys.items() if key not in self._spoiled]
        self._spoiled |= keys.keys()
        junk = {spot: found for spot in fresh if (found := junk_for(call, *spot))}
        if self.thorough:
            self._try_all(call, junk, valid, watch)
        else:
            self._try_some(call, junk, valid)

    def _try_some(self, call, junk, valid):
        """One request has junk in what is typed or chosen, and another in all that is hidden."""
        hands = {}
        for spot, kinds in junk.items():
            hand = spot if spot[0] in ("path", "body") else (spot[0], spot[1] in call.shown)
            hands.setdefault(hand, {})[spot] = self.random.choice(list(kinds))
        for hand in hands.values():
            self._try(call, junk, hand, valid)

    def _try_all(self, call, junk, valid, watch):
        """Django cleans each field by itself, so a form's fields can share a request.

        Those that take the junk are tried apart from those that do not, and if anything is
        then refused, one by one.
        """
        hands = {}
        for spot, kinds in junk.items():
            for kind, spoil in kinds.items():
                takes = watch.takes(spoil(call), *spot)
                hands.setdefault((kind, spot if takes is None else takes), {})[spot] = kind
        for (_, takes), hand in hands.items():
            if self._try(call, junk, hand, valid) and takes is True and len(hand) > 1:
                for spot, kind in hand.items():
                    self._try(call, junk, {spot: kind}, valid)

    def _try(self, call, junk, hand, valid):
        """True if junk in one of several places may have hidden that in the others."""
        for spot, kind in hand.items():
            call = junk[spot][kind](call)
        label = ", ".join(f"{kind} in {spot[1]!r}" for spot, kind in hand.items())
        with self.browser.undoing():
            answer = self.send(call, label)
            if answer.crash:
                return True
            if answer.response.status_code >= 400 and not says_why(answer):
                self.note("silence", call, label, f"status {answer.response.status_code}")
            elif valid.writes and not answer.writes and _is_typed(call, hand):
                self._check_refusal(call, label, answer)
            if answer.writes and repr(answer.writes) != repr(valid.writes):
                self._follow_up(call, hand, label, answer)
        return len(hand) > 1 and complains(answer)

    def _check_refusal(self, call, label, answer):
        if not complains(answer):
            if not (call.headers or typed_in(answer.html) or "flash" in answer.html):
                self.note("silence", call, label, "nothing was saved, and nothing was said")
        elif answer.html and not call.headers:
            typed = (value for name in call.typed for value in call.fields[name][-1:])
            words = {" ".join(v.split()) for v in typed if isinstance(v, str) and marks_in(v)}
            if lost := words - typed_in(answer.html):
                self.note("lost", call, label, f"the form came back without {lost}")

    def _follow_up(self, call, hand, label, answer):
        """Junk was stored. Look at later pages and play on, unless its like was stored before."""
        tables = frozenset(sql.split('"')[1] for sql, _ in answer.writes)
        news = {_like(call, *each, tables) for each in hand.items()} if self.thorough else {tables}
        if news <= self._followed_up:
            return
        self._followed_up |= news
        label = f"after {call.match.view_name} took {label}"
        with crashes() as logged:
            for url in self.scene.aftermath(tables):
                self.send(Call.to(url), label)
        for crash in logged:
            self.note("crash", call, label, crash)

    def send(self, call, label):
        answer = self.browser.send(call)
        if answer.crash:
            self.note("crash", call, label, answer.crash)
            return answer
        try:
            if label.startswith(("valid", "after")) or "markup" in label:
                self.marks |= marks_in(text_of(answer))
                if blank := UNFILLED.search(text_of(answer)):
                    self.note("markup", call, label, f"{blank[0]} was never filled in")
        except (ValueError, SyntaxError) as error:
            self.note("markup", call, label, str(error))
        return answer

    def note(self, kind, call, label, what):
        self.faults.append(Fault(kind, f"{call.method} {call.url[:200]}: {label}", what))


def _is_typed(call, hand):
    """So a user could have sent it, and is owed the form back."""
    return all(part == "fields" and name in call.typed for part, name in hand)


def _like(call, spot, kind, tables):
    """Each extreme counts in each field that holds a number, but in one of those that hold text."""
    is_number = spot[1] in call.numbers or spot[0] == "body"
    if is_number and kind in EXTREME_NUMBERS:
        return call.path, spot, kind
    return tables, kind in EXTREME_TEXTS and kind
