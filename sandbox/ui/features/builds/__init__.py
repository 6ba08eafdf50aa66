"""Real builds in, and the real game out."""

from sandbox.ui.features.builds.exporting import Exporting
from sandbox.ui.features.builds.game_log import GameLog
from sandbox.ui.features.builds.importing import Importing
from sandbox.ui.features.builds.not_simulated import NotSimulated
from sandbox.ui.features.builds.pasting import Pasting

__all__ = ["Exporting", "GameLog", "Importing", "NotSimulated", "Pasting"]
