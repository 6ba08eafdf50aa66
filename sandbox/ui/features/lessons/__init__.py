"""Taking a lesson, writing one, and choosing one from the gallery."""

from sandbox.ui.features.lessons.gallery import Gallery
from sandbox.ui.features.lessons.player import LessonPlayer
from sandbox.ui.features.lessons.stop_list import StopList

__all__ = ["Gallery", "LessonPlayer", "StopList"]
