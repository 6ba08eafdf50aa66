"""Pictures with no window: of moments alone, or of the whole viewer."""

from collections.abc import Callable, Sequence

import moderngl
from imgui_bundle import imgui
from PIL.Image import Image

from sandbox.render.camera import Size
from sandbox.render.context import read_image
from sandbox.render.labels import Rectangle
from sandbox.ui.canvas import Canvas
from sandbox.ui.frame import Viewer
from sandbox.ui.moment import Moment
from sandbox.ui.stage import Stage

SETTLING_FRAMES = 4  # A new ImGui window takes a few frames to find its size.
_FRAME_SECONDS = 1 / 60


def scale_for(size: Size) -> float:
    """Text and lines keep the proportions that they have at 1280x720."""
    return max(0.6, min(size[0] / 1280, size[1] / 720))


class Studio:
    """Takes pictures of one size. Use it between the frames of a window, never inside one."""

    def __init__(self, ctx: moderngl.Context, size: Size, scale: float | None = None) -> None:
        self.size = size
        self._canvas = Canvas(ctx, scale or scale_for(size))
        self._texture = ctx.texture(size, 4)
        self._target = ctx.framebuffer([self._texture])
        self._stages: list[Stage] = []

    def picture(self, moments: Sequence[Moment], paint_over: Callable[[int, Rectangle], None] | None = None) -> Image:
        """Side by side. `paint_over` gets each one's index and rectangle, and may add to the window's draw list."""
        while len(self._stages) < len(moments):
            self._stages.append(self._canvas.new_stage())
        width, height = self.size
        with self._canvas.frame(self.size, _FRAME_SECONDS, self._target):
            imgui.set_next_window_pos((0, 0))
            imgui.set_next_window_size(self.size)
            imgui.begin("studio", flags=imgui.WindowFlags_.no_decoration | imgui.WindowFlags_.no_background)
            imgui.get_window_draw_list().push_clip_rect_full_screen()
            for index, moment in enumerate(moments):
                area = (width * index // len(moments), 0, width * (index + 1) // len(moments), height)
                self._stages[index].draw(moment, area)
                if paint_over:
                    paint_over(index, area)
            imgui.get_window_draw_list().pop_clip_rect()
            imgui.end()
        return read_image(self._texture)

    def screenshot(self, viewer: Viewer, frames: int = SETTLING_FRAMES) -> Image:
        """With its panels. After the first, one frame is enough."""
        for _ in range(frames):
            viewer.frame(self.size, _FRAME_SECONDS, self._target)
        return read_image(self._texture)

    def release(self) -> None:
        self._canvas.release()
        self._target.release()
        self._texture.release()
