"""A frame of the clip that the record dialog would write, drawn small."""

import moderngl
from imgui_bundle import imgui

from sandbox.features.teaching.ui.clips.recording import Film, Recording, text_scale
from sandbox.render.context import release_all
from sandbox.text import tr
from sandbox.ui.state import ViewerState
from sandbox.ui.widgets import theme
from sandbox.ui.widgets.theme import packed, px

_WIDTH, _HEIGHT = 512, 288
_WITH_PANELS = 1280  # They need this much room to be laid out as they would be.


class Preview:
    def __init__(self, state: ViewerState) -> None:
        self.state = state
        self._share = 0.4  # Of the clip's length.
        self._film: Film | None = None
        self._texture: moderngl.Texture | None = None
        self._drawn: float | None = None

    def update(self, recording: Recording) -> None:
        """Outside ImGui's frame. After `clear` it takes another recording."""
        canvas = self.state.canvas
        if canvas.ctx is None or self._drawn == self._share:
            return
        self._drawn = self._share
        if self._film is None:
            longest = _WITH_PANELS if recording.screenplay.options.panels else _WIDTH * canvas.scale * 1.5
            factor = min(1.0, longest / max(recording.size))
            size = (max(1, round(recording.size[0] * factor)), max(1, round(recording.size[1] * factor)))
            self._film = Film(
                canvas.ctx, recording.screenplay, size, text_scale(recording.size) * factor, recording.look
            )
        image = self._film.frame(self._share * recording.screenplay.seconds)
        release_all(self._texture)
        self._texture = canvas.ctx.texture(image.size, 4, image.convert("RGBa").tobytes())
        self._texture.build_mipmaps(max_level=1)
        self.state.shell.request_frames()

    def clear(self) -> None:
        if self._film:
            self._film.close()
        release_all(self._texture)
        self._film = self._texture = self._drawn = None

    def draw(self, seconds: float) -> None:
        corner, draw_list = imgui.get_cursor_screen_pos(), imgui.get_window_draw_list()
        room = imgui.ImVec2(imgui.get_content_region_avail().x, px(_HEIGHT))
        imgui.dummy(room)
        draw_list.add_rect_filled(corner, corner + room, packed(theme.FIELD), px(4))
        if self._texture and (renderer := self.state.canvas.renderer):
            extent = imgui.ImVec2(*self._texture.size) * min(
                room.x / self._texture.width, room.y / self._texture.height
            )
            draw_list.add_image(
                renderer.texture_ref(self._texture), corner + (room - extent) / 2, corner + (room + extent) / 2
            )
        imgui.set_next_item_width(-1)
        label = tr("Preview at {seconds} s", seconds=f"{self._share * seconds:.1f}")
        _, self._share = imgui.slider_float("##preview", self._share, 0.0, 1.0, label, imgui.SliderFlags_.no_input)
