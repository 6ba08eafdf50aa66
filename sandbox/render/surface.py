"""A framebuffer that remembers what it shows, so that a small change needs only a small part drawn again."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product
from typing import Final, NamedTuple

import moderngl
import numpy as np
from numpy.typing import NDArray

from sandbox.physics.geometry import Box, grown
from sandbox.render.camera import Camera, Size
from sandbox.render.context import release_all
from sandbox.render.mesh import CHANNELS, NOTHING, POSITION, Floats

_CORNERS_OF_BOX: Final = np.array(list(product((0, 3), (1, 4), (2, 5))))
_NEIGHBOURS: Final = 1.1  # A changed block alters the faces and the shading of those beside it.
_MOST_BOXES: Final = 256
_FINGERPRINT: Final = np.sqrt(np.arange(2.0, 4 * CHANNELS + 2.0) + math.pi)


class Region(NamedTuple):
    """A rectangle of the view, which runs from −1 to 1 on each axis."""

    left: float
    bottom: float
    right: float
    top: float

    @property
    def area(self) -> float:
        """As a share of the view."""
        return max(0.0, self.right - self.left) * max(0.0, self.top - self.bottom) / 4.0

    def pixels(self, size: Size) -> tuple[int, int, int, int]:
        """Left, bottom, width and height."""
        left, bottom, right, top = ((edge + 1.0) / 2.0 * size[index % 2] for index, edge in enumerate(self))
        return int(left), int(bottom), math.ceil(right) - int(left), math.ceil(top) - int(bottom)

    def reaches(self, centres: Floats, radius: float, camera: Camera, size: Size) -> NDArray[np.bool_]:
        """Which of these spheres, measured from the camera's target, may show in it."""
        x, y, spread = _in_view_space(centres, camera, size)
        reach = radius * 2.0 / camera.view_height
        slant = 0.0 if camera.orthographic else radius / camera.distance
        inside = np.ones(len(centres), bool)
        for values, slack, low, high in ((x, reach * size[1] / size[0], *self[::2]), (y, reach, *self[1::2])):
            inside &= values - low * spread > -slack - slant * abs(low) - 4.0 * spread / min(size)
            inside &= high * spread - values > -slack - slant * abs(high) - 4.0 * spread / min(size)
        return inside


WHOLE_VIEW: Final = Region(-1.0, -1.0, 1.0, 1.0)


def _in_view_space(points: Floats, camera: Camera, size: Size) -> tuple[Floats, Floats, Floats]:
    """x and y as in a `Region`, once divided by the third."""
    x, y, depth = camera.in_own_axes(points)
    spread = np.ones(len(points)) if camera.orthographic else 1.0 + depth / camera.distance
    return x * (2.0 * size[1] / size[0] / camera.view_height), y * (2.0 / camera.view_height), spread


def _region_round(points: Floats, camera: Camera, size: Size) -> Region:
    if not len(points):
        return Region(0.0, 0.0, 0.0, 0.0)
    x, y, spread = _in_view_space(points, camera, size)
    if not spread.min() > 1e-3:
        return WHOLE_VIEW
    places, margin = np.stack([x, y]) / spread, 4.0 / min(size)
    return Region(*np.clip([*places.min(axis=1) - margin, *places.max(axis=1) + margin], -1.0, 1.0).tolist())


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
        points = [np.array(self._changed).reshape(-1, 6)[:, _CORNERS_OF_BOX].reshape(-1, 3) - camera.target]
        if not np.array_equal(loose, self._loose):
            points.append(_differing_corners(self._loose, loose) + np.subtract(camera.anchor, camera.target))
        return _region_round(np.concatenate(points), camera, self.size)

    def release(self) -> None:
        release_all(self.framebuffer, self.color, self.depth, self.background)


def _differing_corners(before: Floats, after: Floats) -> Floats:
    """The corners of the quads that the two do not hold equally often."""
    quads = np.concatenate([before, after])
    _, kinds = np.unique(np.einsum("qc,c->q", quads.reshape(len(quads), -1), _FINGERPRINT), return_inverse=True)
    balance = np.bincount(kinds, np.repeat([-1.0, 1.0], [len(before), len(after)]))
    differing: Floats = quads[balance[kinds] != 0.0]
    return differing[:, :, POSITION].reshape(-1, 3)
