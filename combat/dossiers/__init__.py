"""`Dossier`: a battle from the situation, joined to its database rows."""

from combat.dossiers.dossier import Dossier
from combat.dossiers.reading import (
    current_dossiers,
    dossier_of,
    dossiers_in,
    dossiers_of,
    read_again,
)
from combat.dossiers.state import Fate

__all__ = [
    "Dossier",
    "Fate",
    "current_dossiers",
    "dossier_of",
    "dossiers_in",
    "dossiers_of",
    "read_again",
]
