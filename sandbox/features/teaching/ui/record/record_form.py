"""The fields of the record dialog. They fill in the same table as a scene's `clip` key."""

from typing import Any

from imgui_bundle import imgui

from sandbox.features.teaching.ui.clips.slate import camera_keys, overlay_keys
from sandbox.features.teaching.ui.record.style_form import FIELD_WIDTH, LABEL_WIDTH, draw_caption_style, draw_timings
from sandbox.files.limits import MAX_TICKS
from sandbox.physics.core.rules import RELEASES
from sandbox.render.clips import FORMATS, Format
from sandbox.scene.schema.lessons.clip import CLIP, LARGEST_SIDE, SMALLEST_SIDE, ClipOptions
from sandbox.text import tr
from sandbox.ui.feature import StateUser
from sandbox.ui.state import ViewerState
from sandbox.ui.widgets import choice, disabled, row_label, segmented, text, theme, tooltip
from sandbox.ui.widgets.number_fields import number_field, whole_field
from sandbox.ui.widgets.text_fields import list_field
from sandbox.ui.widgets.theme import px

WIDTH = 390
_SIZES = {
    (640, 360): "360p", (800, 450): "450p", (960, 540): "540p", (1280, 720): "720p", (1920, 1080): "1080p",
    (2560, 1440): "1440p", (3840, 2160): "4K", (1080, 1080): "1:1", (1080, 1920): "9:16",
}  # fmt: skip
_MOST_ENTITIES = 30


class Form(StateUser):
    def __init__(self, state: ViewerState) -> None:
        super().__init__(state)
        remembered = FORMATS.get(state.settings.get("record.format", ".mp4"))
        self.kind: Format = remembered if remembered and remembered.available else FORMATS[".gif"]
        self.subtitles = False
        self._saved: dict[str, Any] = {}
        self._changes: dict[str, Any] = {}  # None takes a key out.

    @property
    def keys(self) -> dict[str, Any]:
        return {key: value for key, value in (self._saved | self._changes).items() if value is not None}

    def options(self) -> ClipOptions:
        options: ClipOptions = CLIP.read(self.keys, ())
        return options

    def catch_up(self) -> None:
        """With the scene's own table, and with the viewer where the form says "as in the viewer"."""
        saved = self.session.scene.data.get("clip", {})
        self._changes = {key: value for key, value in self._changes.items() if saved.get(key) == self._saved.get(key)}
        self._saved = saved
        if "target" in (self._changes.get("camera") or {}):
            self._changes["camera"] = camera_keys(self.director.camera)
        if self._changes.get("overlays") is not None:
            self._changes["overlays"] = overlay_keys(self.director.overlays)

    def draw(self) -> None:
        self._draw_file()
        imgui.spacing()
        self._draw_timing()
        self._changes |= draw_timings(self.keys, bool(self.session.scene.stops))
        imgui.spacing()
        self._draw_camera()
        self._draw_contents()
        if (style := draw_caption_style(self.keys.get("caption_style", {}))) != self.keys.get("caption_style", {}):
            self._changes["caption_style"] = style or None

    def _draw_file(self) -> None:
        _label(tr("Format"))
        names = {kind: tr("PNG frames") if kind.suffix == ".png" else kind.name for kind in FORMATS.values()}
        self.kind = segmented("format", self.kind, names)
        self.state.settings.set("record.format", self.kind.suffix)
        _label(tr("Size"))
        size = width, height = tuple(self.keys.get("size", self.kind.size))
        width, height = choice("##size", size, {size: tr("Other")} | _SIZES, px(96))
        imgui.same_line()
        _, width = whole_field("##width", width, SMALLEST_SIDE, LARGEST_SIDE, px(FIELD_WIDTH))
        _between("×")
        _, height = whole_field("##height", height, SMALLEST_SIDE, LARGEST_SIDE, px(FIELD_WIDTH))
        if (width, height) != size:
            self._changes["size"] = [width, height]
        _label(tr("Frame rate"))
        self._number("fps", self.kind.fps)

    def _draw_timing(self) -> None:
        keys = self.keys
        _label(tr("Playback"))
        playbacks = {
            "auto": tr("The lesson")
            if self.session.scene.stops and "ticks" not in keys
            else tr("Explain the highlights"),
            "explain": tr("Explain every step"),
            "slow": tr("Slow motion"),
            "real-time": tr("Real time"),
        }
        if self.session.scene.stops and "ticks" in keys:
            playbacks["lesson"] = tr("The stops in the range")
        self._choose("playback", "auto", playbacks, 178)
        _between(tr("Pace"))
        self._number("speed", 1.0)
        _label(tr("Ticks"))
        whole_run = "ticks" not in keys
        narrated = self.session.scene.stops and keys.get("playback", "auto") in ("auto", "lesson")
        if imgui.checkbox(tr("All the stops") if narrated else tr("The whole run"), whole_run)[0]:
            self._changes["ticks"] = list(self.navigator.loop or (0, self.session.length)) if whole_run else None
        first, last = self.keys.get("ticks", (0, self.session.scene.ticks))
        with disabled("ticks" not in self.keys):
            imgui.same_line()
            changed, first = whole_field("##first tick", first, 0, MAX_TICKS, px(FIELD_WIDTH))
            _between("–")
            changed_too, last = whole_field("##last tick", last, 0, MAX_TICKS, px(FIELD_WIDTH))
        if changed or changed_too:
            self._changes["ticks"] = [first, last]

    def _draw_camera(self) -> None:
        keys = self.keys
        _label(tr("Camera"))
        camera = keys.get("camera", {})
        current = "keyframes" if keys.get("keyframes") else f"follow {camera['follow']}" if "follow" in camera else ""
        current = current or ("view" if "target" in camera else "angles" if camera else "auto")
        entities = dict.fromkeys(
            [self.navigator.selection, camera.get("follow"), *list(self.session.scene.kinds)[:_MOST_ENTITIES]]
        )
        modes = {
            "auto": tr("Chosen for each shot"), "angles": tr("From the viewer's angle"), "view": tr("As in the viewer"),
            **({"keyframes": tr("Keyframes")} if self._saved.get("keyframes") else {}),
            **{f"follow {name}": tr("Follow {id}", id=name) for name in entities if name in self.session.scene.kinds},
        }  # fmt: skip
        mode = choice("##camera", current, modes, px(178))
        tooltip(tr("To move the camera along a path, close this dialog and press Shift+K at each tick."))
        if mode != current:
            view = camera_keys(
                self.director.camera, mode.removeprefix("follow ") if mode.startswith("follow ") else None
            )
            angles = {key: view[key] for key in ("yaw", "pitch", "orthographic")}
            self._changes["camera"] = {"auto": None, "keyframes": None, "angles": angles}.get(mode, view)
            self._changes["keyframes"] = self._saved.get("keyframes") if mode == "keyframes" else None
        _between(tr("Glide"), tr("Seconds that the camera takes between shots. 0 cuts, which keeps a GIF small."))
        self._number("glide", self.kind.glide)

    def _draw_contents(self) -> None:
        _label(tr("Beside it"))
        self._choose("against", None, {None: tr("No other version")} | {name: name for name in reversed(RELEASES)}, 178)
        _label(tr("Read-out"))
        self._draw_readout()
        _label(tr("Show"))
        self._switch("captions", True, tr("Captions"))
        imgui.same_line()
        self._switch("panels", False, tr("Panels"))
        imgui.same_line()
        _, self.subtitles = imgui.checkbox(tr("Subtitle file"), self.subtitles)
        tooltip(tr("Also writes the captions as an .srt file, beside the clip."))
        _label("")
        self._switch("transparent", False, tr("Transparent background"))
        _label("")
        changed, own = imgui.checkbox(tr("The viewer's overlays"), "overlays" in self.keys)
        if changed:
            self._changes["overlays"] = overlay_keys(self.director.overlays) if own else None

    def _draw_readout(self) -> None:
        readings = {each if isinstance(each, str) else each["value"]: each for each in self.keys.get("readout", [])}
        name = self.navigator.watched or "ID"
        formulas = list_field("##readout", list(readings), f"{name}.pos, {name}.vel.y:3")
        if formulas != list(readings):
            self._changes["readout"] = [readings.get(formula, formula) for formula in formulas] or None

    def _number(self, key: str, default: float) -> None:
        current = self.keys.get(key, default)
        changed, value = number_field(f"##{key}", current if current % 1 else int(current), px(FIELD_WIDTH))
        if changed:
            self._changes[key] = value

    def _choose(self, key: str, default: str | None, labels: dict[Any, str], width: float) -> None:
        current = self.keys.get(key, default)
        if (chosen := choice(f"##{key}", current, {current: str(current)} | labels, px(width))) != current:
            self._changes[key] = None if chosen == default else chosen

    def _switch(self, key: str, default: bool, label: str) -> None:
        changed, value = imgui.checkbox(f"{label}##{key}", self.keys.get(key, default))
        if changed:
            self._changes[key] = None if value == default else value


def _label(label: str) -> None:
    row_label(label, LABEL_WIDTH)


def _between(words: str, tip: str = "") -> None:
    imgui.same_line()
    text(words, theme.MUTED)
    tooltip(tip)
    imgui.same_line()
