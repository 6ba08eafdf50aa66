"""The commands that open the record dialog and keep camera keyframes."""

import math
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Any

from imgui_bundle import imgui

from sandbox.analysis.timeline import Cursor
from sandbox.features.teaching.shots import time_of
from sandbox.features.teaching.ui.clips.slate import camera_keys
from sandbox.features.teaching.ui.publishing import Press
from sandbox.features.teaching.ui.record.dialog import RecordDialog
from sandbox.scene.schema.lessons.clip import ClipOptions
from sandbox.text import number, tr
from sandbox.ui.dialogs.file_chooser import choose_file
from sandbox.ui.feature import Command, Feature, TimelineRow
from sandbox.ui.state import ViewerState
from sandbox.ui.state.jobs import Steps
from sandbox.ui.viewport.framing import with_camera_keys
from sandbox.ui.widgets import icon, theme, tooltip
from sandbox.ui.widgets.lane import Lane
from sandbox.ui.widgets.theme import px


class Recorder(Feature):
    order = 90

    def __init__(self, state: ViewerState) -> None:
        super().__init__(state)
        self.dialog = RecordDialog(state)

    def commands(self) -> Iterable[Command]:
        yield Command(
            tr("Record a clip…"), self.dialog.show, "file", "Ctrl+R", icon("video"), group=70, button="transport"
        )
        has_page = bool(self.session.scene.stops and self.state.canvas.ctx)
        yield Command(tr("Save the lesson as a web page…"), self._ask_for_page, "file", enabled=has_page, group=70)
        yield Command(tr("Add a camera keyframe here"), self._add_keyframe, "edit", "Shift+K", icon("key"), group=80)

    def timeline_rows(self) -> Iterable[TimelineRow]:
        if self._keyframes:
            yield TimelineRow(tr("Camera"), self._draw_lane)

    def scene_opened(self) -> None:
        self.dialog.forget()

    def update(self, seconds: float) -> None:
        self.dialog.update()

    def close(self) -> None:
        self.dialog.forget()

    def _ask_for_page(self) -> None:
        def start(path: Path) -> None:
            self.shell.start(tr("Rendering"), self._write_page(path))

        name = f"{self.session.scene.path.stem if self.session.scene.path else 'lesson'}.html"
        choose_file(self.state, tr("Save the lesson as a web page"), [".html"], start, save_as=name)

    def _write_page(self, path: Path) -> Steps[None]:
        canvas, scene = self.state.canvas, self.session.scene
        assert canvas.ctx
        with closing(Press(canvas.ctx, canvas.look)) as press:
            yield from press.write(scene, scene.extras.get("clip") or ClipOptions(), path)
        self.state.messages.info(tr("Wrote {file}.", file=path))

    @property
    def _keyframes(self) -> list[dict[str, Any]]:
        return list(self.session.scene.data.get("clip", {}).get("keyframes", []))

    def _store(self, keyframes: list[dict[str, Any]], label: str) -> None:
        data = self.session.scene.data
        self.session.edit(data | {"clip": data.get("clip", {}) | {"keyframes": keyframes}}, label)

    def _add_keyframe(self) -> None:
        """After those that are already there. A step inside a tick has a time of its own."""
        tick = time_of(self.session.timeline, self.navigator.cursor)
        earlier = [keyframe for keyframe in self._keyframes if keyframe.get("tick", -1) <= tick]
        later = [keyframe for keyframe in self._keyframes if keyframe.get("tick", -1) > tick]
        keys = camera_keys(self.director.camera, self.director.followed)
        # Keyframes turn as far as their numbers say, and the short way round is what was meant.
        nearby = next((keyframe["yaw"] for keyframe in [*earlier[::-1], *later] if "yaw" in keyframe), keys["yaw"])
        keys["yaw"] = round(nearby + (keys["yaw"] - nearby + 180) % 360 - 180, 1)
        if (added := {"tick": tick} | keys) not in earlier[-1:]:
            self._store([*earlier, added, *later], tr("Add a camera keyframe"))

    def _draw_lane(self, lane: Lane) -> None:
        place, keyframes = -math.inf, self.session.scene.extras["clip"].keyframes
        for index, keyframe in sorted(enumerate(keyframes), key=lambda pair: pair[1].tick or 0):
            if keyframe.tick is None:
                continue
            # Side by side, so that each can be clicked.
            place = max(keyframe.tick, place + px(9) / lane.tick_width)
            if lane.marker(f"keyframe {index}", place, theme.VIOLET):
                self.navigator.go_to(self._cursor_at(keyframe.tick))
                self.director.follow(keyframe.camera.get("follow"))
                self.director.fly_to(with_camera_keys(self.director.camera, keyframe.camera))
            tooltip(tr("Camera at tick {tick}", tick=number(keyframe.tick)), details=tr("Right-click to change it."))
            if imgui.begin_popup_context_item(f"keyframe menu {index}"):
                self._draw_menu(index, keyframe.easing)
                imgui.end_popup()

    def _cursor_at(self, time: float) -> Cursor:
        timeline, tick = self.session.timeline, math.ceil(time)
        if time == tick or tick > timeline.reached:
            return Cursor(tick)
        steps = (Cursor(tick, step.path) for step in timeline.trace(tick).walk())
        return min(steps, key=lambda cursor: abs(time_of(timeline, cursor) - time))

    def _draw_menu(self, index: int, easing: str) -> None:
        keyframes = self._keyframes
        for name, label in {
            "smooth": tr("Ease into it"),
            "linear": tr("Move steadily"),
            "cut": tr("Cut to it"),
        }.items():
            if imgui.menu_item(label, "", name == easing)[0]:
                keyframes[index] = keyframes[index] | {"easing": name}
                self._store(keyframes, tr("Edit a camera keyframe"))
        imgui.separator()
        if imgui.menu_item(tr("Delete the keyframe"), "", False)[0]:
            self._store([*keyframes[:index], *keyframes[index + 1 :]], tr("Delete the keyframe"))
