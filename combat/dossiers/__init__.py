"""All that is known of a battle, in one place: the rulebook's half and the people's."""

from combat.dossiers.dossier import Dossier
from combat.dossiers.reading import current_dossiers, dossier_of, dossiers_of, read_again
from combat.dossiers.state import Fate

__all__ = ["Dossier", "Fate", "current_dossiers", "dossier_of", "dossiers_of", "read_again"]
