"""A framebuffer that remembers what it shows, so that a small change needs only a small part drawn again."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

import moderngl
import numpy as np

from sandbox.physics.core.geometry import Box, grown
from sandbox.render.bounds import BOX_CORNERS
from sandbox.render.camera import Camera, Size
from sandbox.render.context import release_all
from sandbox.render.mesh import NOTHING, POSITION, Floats
from sandbox.render.passes.region import WHOLE_VIEW, Region, differing_rows, region_round

_NEIGHBOURS: Final = 1.1  # A changed block alters the faces and the shading of those beside it.
_MOST_BOXES: Final = 256


@contextmanager
def keeping_framebuffer(ctx: moderngl.Context) -> Iterator[None]:
    """Binds the caller's framebuffer again afterwards."""
    previous = ctx.fbo
    try:
        yield
    finally:
        if previous is not None and not isinstance(previous.mglo, moderngl.InvalidObject):
            previous.use()


class Surface:
    def __init__(self, ctx: moderngl.Context, size: Size, with_depth: bool) -> None:
        self.size = size
        self.color = ctx.texture(size, 4)
        self.color.repeat_x = self.color.repeat_y = False
        self.depth = ctx.depth_texture(size) if with_depth else None
        if self.depth:
            self.depth.compare_func = ""
            self.depth.filter = (moderngl.NEAREST, moderngl.NEAREST)
        self.framebuffer = ctx.framebuffer([self.color], self.depth)
        self.background: Surface | None = None
        self.sky: object = None  # What is painted on it.
        self.is_sketch = False
        self._camera: Camera | None = None
        self._loose = NOTHING.quads
        self._changed: list[Box] = []

    def replace_background(self, background: "Surface | None") -> None:
        if self.background:
            self.background.release()
        self.background = background
        self.forget()

    def clear(self, region: Region) -> None:
        """Binds it, and confines drawing to the region."""
        self.framebuffer.scissor = pixels = region.pixels(self.size)
        self.framebuffer.use()
        self.framebuffer.clear(viewport=pixels)
        if self.background:
            self.framebuffer.ctx.copy_framebuffer(self.framebuffer, self.background.framebuffer)

    def remember(self, camera: Camera, loose: Floats) -> None:
        self._camera, self._loose, self._changed = camera, loose, []

    def forget(self) -> None:
        self._camera, self._loose, self._changed = None, NOTHING.quads, []
        self.is_sketch = False

    def outdate(self, cells: list[Box] | None) -> None:
        """The terrain has changed in these boxes, or with None, anywhere."""
        if cells is None or len(self._changed) > _MOST_BOXES:
            self.forget()
        else:
            self._changed += [grown(box, _NEIGHBOURS, _NEIGHBOURS, _NEIGHBOURS) for box in cells]

    def stale_region(self, camera: Camera, loose: Floats) -> Region:
        if camera != self._camera:
            return WHOLE_VIEW
        points = [np.array(self._changed).reshape(-1, 6)[:, BOX_CORNERS].reshape(-1, 3) - camera.target]
        corners = differing_rows(self._loose, loose)[:, :, POSITION].reshape(-1, 3)
        points.append(corners + np.subtract(camera.anchor, camera.target))
        return region_round(np.concatenate(points), camera, self.size)

    def release(self) -> None:
        release_all(self.framebuffer, self.color, self.depth, self.background)
