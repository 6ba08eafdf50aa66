"""The fields of one stop."""

from collections.abc import Callable, Iterator
from typing import Any

from imgui_bundle import imgui

from sandbox.features.teaching.filling import member, members, spelled
from sandbox.features.teaching.finding import keys_for
from sandbox.features.teaching.runs import Side
from sandbox.features.teaching.ui.clips.slate import camera_keys, overlay_keys
from sandbox.features.teaching.ui.lessons.annotation_form import AnnotationForm, with_keys
from sandbox.features.teaching.ui.lessons.caret import Caret
from sandbox.features.teaching.ui.lessons.lesson_player import LessonPlayer
from sandbox.files.limits import MAX_TICKS
from sandbox.physics.core.rules import RELEASES
from sandbox.scene import SceneError
from sandbox.scene.edits.rows import without_keys
from sandbox.scene.schema.lessons.captions import spelled_id
from sandbox.scene.schema.lessons.stops import SCENE_VERSION, STEP_KEYS, STOP
from sandbox.text import LANGUAGES, language, phrase, tr
from sandbox.ui.feature import StateUser, Tool
from sandbox.ui.state import ViewerState
from sandbox.ui.widgets import begin_dropdown, choice, error_text, heading, icon, note, segmented, text, theme, tooltip
from sandbox.ui.widgets.number_fields import number_field
from sandbox.ui.widgets.theme import px

_LONGEST_VALUE = 44
# Each with the value that it starts from, and its limits.
_TIMINGS = {
    "seconds": (
        phrase("Rest, in seconds"),
        phrase("Otherwise a clip rests until the caption has been read."),
        (4, 0.1, 600),
    ),
    "speed": (
        phrase("Speed on the way"),
        phrase("1 is the game's own pace. Otherwise it suits the caption."),
        (0.05, 0.001, 1000),
    ),
    "play_from": (phrase("Play from tick"), phrase("Otherwise it plays from the stop before."), (0, 0, MAX_TICKS)),
}


class StopForm(StateUser):
    """`store` gets the stop's place in the list, its new table, and a key for merging edits."""

    def __init__(
        self, state: ViewerState, store: Callable[[int, dict[str, Any], str | None], None], tool: Tool
    ) -> None:
        super().__init__(state)
        self._tool, self._annotations = tool, AnnotationForm()
        self.title_to_focus: int | None = None  # Of a new stop. Or else typing would set off shortcuts.
        self._store = store
        self._language = ""  # Of the text being written, if not the viewer's.
        self._caret = Caret()
        # Text that cannot be stored as it is, with the table that it belongs to.
        self._drafts: dict[tuple[int, str, str], tuple[dict[str, Any], str]] = {}

    def draw(self, player: LessonPlayer, index: int, entry: dict[str, Any]) -> None:
        visit = player.lesson.visit(index)
        imgui.push_id(index)
        code = segmented("language", self._language or language(), LANGUAGES, tr("The language that you are writing"))
        self._language = "" if code == language() else code
        imgui.same_line()
        inserted = _value_menu(visit.sides[0])
        if self.title_to_focus == index and not self.shell.panel_to_raise:
            imgui.set_keyboard_focus_here()
            self.title_to_focus = None
        self._text_field(index, entry, "title", code, tr("Title"))
        self._text_field(index, entry, "caption", code, tr("Caption"), inserted)
        self._text_field(index, entry, "believed", code, tr("Commonly believed"))
        for problem in visit.problems[:3]:
            error_text(problem.sentence)
        heading(tr("What it shows"))
        changed = self._draw_staging(entry)
        heading(tr("Timing"))
        changed = _draw_timings(changed)
        heading(tr("Annotations"))
        if imgui.button(f"{icon('highlighter')}  {tr('Place with the mouse')}"):
            self.shell.set_tool(self._tool)
        tooltip(tr(self._tool.label), self._tool.shortcut)
        changed = with_keys(changed, annotations=self._annotations.draw(entry.get("annotations", []), code))
        if changed != with_keys(entry, annotations=entry.get("annotations")):
            self._store(index, changed, None)
            if changed.get("camera") != entry.get("camera") or changed.get("version") != entry.get("version"):
                player.go(index)
        imgui.pop_id()

    def _text_field(self, index: int, entry: dict[str, Any], key: str, code: str, label: str, more: str = "") -> None:
        saved = entry.get(key, {})
        words = {"en": saved} if isinstance(saved, str) else dict(saved)
        owner, draft = self._drafts.pop((index, key, code), (None, ""))
        shown = draft if owner is entry else words.get(code, "")
        shown = self._caret.insert(more, shown) if more else shown
        imgui.set_next_item_width(-1)
        if key == "caption":
            text(label, theme.MUTED)
            tooltip(tr("Left empty, it is the step's own sentence."))
            typed = self._caret.text_box(f"##{key}", shown)
        else:
            _, typed = imgui.input_text_with_hint(f"##{key}", label, shown)
        if imgui.is_item_deactivated() and imgui.is_key_pressed(imgui.Key.escape, False):
            typed = shown  # Esc only leaves the field.
        if typed == words.get(code, ""):
            return
        written = with_keys(entry, **{key: with_keys(words, **{code: typed})})
        try:
            STOP.read(written, ())
        except SceneError as error:
            self._drafts[index, key, code] = entry, typed
            if not imgui.is_item_active():
                error_text(error.sentence)
        else:
            self._store(index, written, f"stop {index} {key} {code}")

    def _draw_staging(self, entry: dict[str, Any]) -> dict[str, Any]:
        if entry.get("tick"):
            note(tr("It stays in tick {tick}, whatever an edit changes.", tick=entry["tick"]))
        if imgui.button(tr("Move to the selected step")):
            place = keys_for(self.session.timeline, self.navigator.cursor, self.session.scene.ticks)
            entry = place | without_keys(entry, *STEP_KEYS)
        for key, label, tip, current in [
            ("camera", tr("Keep this view"), tr("Otherwise the step is framed automatically."),
             camera_keys(self.director.camera, self.director.followed)),
            ("overlays", tr("Keep these overlays"), tr("Those that differ from the defaults."),
             overlay_keys(self.director.overlays)),
        ]:  # fmt: skip
            if imgui.button(label):
                entry = with_keys(entry, **{key: current})
            tooltip(tip)
            if key in entry:
                imgui.same_line()
                if imgui.button(f"{tr('Forget')}##{key}"):
                    entry = without_keys(entry, key)
        overlays = entry.get("overlays", {})
        changed, hidden = imgui.checkbox(tr("Hide the candidates that lost"), not overlays.get("candidates", True))
        if changed:
            entry = with_keys(entry, overlays=with_keys(overlays, candidates=False if hidden else None))
        return self._draw_versions(entry)

    def _draw_versions(self, entry: dict[str, Any]) -> dict[str, Any]:
        versions: list[str] = [*STOP.read(entry, ()).version, ""]
        first, second = versions[:2]
        releases = {SCENE_VERSION: tr("As the scene")} | {name: name for name in reversed(RELEASES)}
        half = (imgui.get_content_region_avail().x - px(7)) / 2
        left = choice("##left version", first, releases, half)
        imgui.same_line()
        right = choice("##right version", second, {"": tr("Nothing beside it")} | releases, half)
        if (left, right) == (first, second):
            return entry
        return with_keys(entry, version=[left, right] if right else None if left == SCENE_VERSION else left)


def _draw_timings(entry: dict[str, Any]) -> dict[str, Any]:
    for key, (label, tip, (start, low, high)) in _TIMINGS.items():
        if imgui.checkbox(tr(label), key in entry)[0]:
            entry = with_keys(entry, **{key: None if key in entry else start})
        tooltip(tr(tip))
        if key in entry:
            imgui.same_line(px(180))
            changed, value = number_field(f"##{key}", entry[key], -1)
            value = min(max(value, low), high)
            entry = entry | {key: round(value) if key == "play_from" else value} if changed else entry
    return entry


def _value_menu(side: Side) -> str:
    """The placeholder that was chosen, if any."""
    chosen = ""
    if begin_dropdown("##insert a value", tr("Insert a value"), imgui.get_content_region_avail().x):
        for formula, value in _values_at(side):
            if imgui.menu_item(formula, value, False)[0]:
                chosen = f"{{{formula}}}"
        imgui.end_combo()
    return chosen


def _values_at(side: Side) -> Iterator[tuple[str, str]]:
    sources = {"step": side.node.data}
    if isinstance(side.subject, str) and (entity := side.timeline.view(side.cursor).entities.get(side.subject)):
        sources[spelled_id(entity.id)] = entity.fields
    for source, fields in sources.items():
        for name in fields:
            value = member(fields, name)
            parts = {f".{part}": each for part, each in members(value).items() if part in ("x", "y", "z")}
            for suffix, each in ({"": value} | parts).items():
                if len(shown := spelled(each, 6)) <= _LONGEST_VALUE and not isinstance(each, list | dict):
                    yield f"{source}.{name}{suffix}", shown
