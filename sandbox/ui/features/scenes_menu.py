"""The bundled scenes, by topic, in the Scenes menu."""

from collections.abc import Iterable
from functools import cache, partial
from pathlib import Path

from imgui_bundle import imgui

from sandbox.scene.bundled import title_of, topics
from sandbox.text import language
from sandbox.ui.feature import Command, Feature


@cache
def _entries(_language: str) -> list[tuple[str, str, Path]]:
    return [(topic.title, title_of(path) or name, path) for topic in topics() for name, path in topic.scenes.items()]


class ScenesMenu(Feature):
    def commands(self) -> Iterable[Command]:
        state = self.state
        # Reading every title takes too long for the first frame, so it waits for a menu to open.
        if not imgui.is_popup_open("", imgui.PopupFlags_.any_popup):
            return
        for topic, title, path in _entries(language()):
            yield Command(title, partial(state.open, path), "scenes", checked=path == state.scene.path, submenu=topic)
