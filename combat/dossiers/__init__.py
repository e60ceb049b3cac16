"""All that is known of a battle, in one place: the rulebook's half and the people's.

Each module adds to the class of the one before: `facts`, `people`, `permissions`, `state`.
"""

from combat.dossiers.reading import Dossier, current_dossiers, dossier_of, dossiers_of
from combat.dossiers.state import Fate

__all__ = ["Dossier", "Fate", "current_dossiers", "dossier_of", "dossiers_of"]
