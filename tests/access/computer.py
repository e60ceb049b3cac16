"""Drafts by the computer, and volunteers for its battles."""

from tests.war import CAST

COMMANDERS = set(CAST) - {"player"}

READERS = {"orders:all": COMMANDERS}
WRITERS = {"orders:all": COMMANDERS, "combat:volunteer": set(CAST)}
