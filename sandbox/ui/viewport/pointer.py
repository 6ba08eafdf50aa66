"""The 3D view as tools and features meet it in one frame: the pointer, and what lies under it."""

import math
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property

from imgui_bundle import ImVec2, imgui

from sandbox.analysis.world_view import WorldView
from sandbox.physics.core.geometry import Cell, Vec3
from sandbox.render.camera import Camera, Pixel, Ray, Size
from sandbox.render.lettering.labels import Rectangle
from sandbox.render.options import Cutaway
from sandbox.render.picking import BlockHit, EntityHit, pick
from sandbox.scene.edits.positions import with_component
from sandbox.ui.widgets import colors, theme
from sandbox.ui.widgets.theme import px

_FARTHEST = 12.0  # Near the horizon a pixel is worth too many blocks.


@dataclass
class Viewport:
    """Points are in ImGui's screen coordinates. What goes on the window's draw list appears over the picture."""

    area: Rectangle
    view: WorldView
    camera: Camera
    cutaway: Cutaway | None = None
    faded: Collection[Cell] = ()  # Blocks that the pointer passes through.
    mouse: Pixel = (0.0, 0.0)
    hovered: bool = False
    # The left button, when it went down on the view:
    pressed: bool = False
    held: bool = False
    dragging: bool = False  # Held, and moved by more than a tremor.
    released: bool = False
    clicked: bool = False  # Released without dragging.
    double_clicked: bool = False
    covered: list[Rectangle] = field(default_factory=list)  # By cards, which labels avoid.

    @property
    def size(self) -> Size:
        return max(1, round(self.area[2] - self.area[0])), max(1, round(self.area[3] - self.area[1]))

    @property
    def pixel(self) -> Pixel:
        """The pointer, from the view's corner, as `Camera` takes it."""
        return self.mouse[0] - self.area[0], self.mouse[1] - self.area[1]

    @cached_property
    def ray(self) -> Ray:
        return self.camera.ray(self.pixel, self.size)

    @cached_property
    def hit(self) -> BlockHit | EntityHit | None:
        return (
            pick(self.view, self.ray, self.cutaway, ignore=self.faded)
            if self.hovered or self.held or self.released
            else None
        )

    def hits_within(self, pixels: float) -> list[BlockHit | EntityHit]:
        """What is under the pointer, and then what is just beside it."""
        (x, y), steps = self.pixel, [(dx, dy) for dx in (0, 1, -1) for dy in (0, 1, -1) if dx or dy]
        places = [(x + dx * reach, y + dy * reach) for reach in (pixels / 2, pixels) for dx, dy in steps]
        rays = [self.camera.ray(at, self.size) for at in places if self.hovered]
        return list(filter(None, [self.hit, *(pick(self.view, ray, self.cutaway, self.faded) for ray in rays)]))

    def on_plane(self, axis: int, level: float, farthest: float = _FARTHEST) -> Vec3 | None:
        """Where the pointer meets a plane, within so many times the camera's distance of its target."""
        ray, camera = self.ray, self.camera
        if abs(ray.direction[axis]) < 1e-6:
            return None
        distance = (level - ray.origin[axis]) / ray.direction[axis]
        point = with_component(ray.at(distance), axis, level)
        is_near = math.dist(point, camera.target) < farthest * max(camera.distance, 4.0)
        return point if distance > 0.0 and is_near else None

    def to_screen(self, point: Vec3) -> Pixel | None:
        pixel = self.camera.project(point, self.size)
        return pixel and (pixel[0] + self.area[0], pixel[1] + self.area[1])

    @contextmanager
    def card(self, name: str, at: Pixel | None = None, width: float = 0.0, padding: float = 8) -> Iterator[None]:
        """A dark plate for widgets, over the picture. With no width it fits its contents.

        With no place it goes at the left, under the cards that are there.
        """
        left = self.area[0] + px(8)
        at = at or (left, max([self.area[1] + px(2), *(card[3] for card in self.covered if card[0] == left)]) + px(6))
        flags = imgui.ChildFlags_.auto_resize_y | imgui.ChildFlags_.always_use_window_padding
        imgui.set_cursor_screen_pos(at)
        imgui.push_style_var(imgui.StyleVar_.window_padding, ImVec2(px(padding), px(padding)))
        with colors(child_bg=theme.CARD):
            imgui.begin_child(
                name,
                (width, 0),
                flags if width else flags | imgui.ChildFlags_.auto_resize_x,
                imgui.WindowFlags_.no_scrollbar | imgui.WindowFlags_.no_saved_settings,
            )
        imgui.pop_style_var()
        yield
        imgui.end_child()
        low, high = imgui.get_item_rect_min(), imgui.get_item_rect_max()
        self.covered.append((low.x, low.y, high.x, high.y))
