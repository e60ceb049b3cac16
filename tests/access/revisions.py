"""Editing the situation, and rolling back."""

from tests.access.people import WEBMASTER

READERS = WRITERS = dict.fromkeys(["umpire:edit", "umpire:rollback"], WEBMASTER)
