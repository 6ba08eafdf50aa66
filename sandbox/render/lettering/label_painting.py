"""Paints laid-out labels and the compass onto an ImGui draw list."""

import math

from imgui_bundle import imgui

from sandbox.analysis.marks import Color
from sandbox.render.camera import Pixel
from sandbox.render.lettering.labels import CompassArm, Label
from sandbox.render.palette import LABEL_BACKGROUND, with_alpha

_KNOB_RADIUS = 0.27  # Of the length of an arm.


def packed(color: Color) -> int:
    return imgui.color_convert_float4_to_u32(imgui.ImVec4(*color))


def paint_labels(draw_list: imgui.ImDrawList, labels: list[Label], origin: Pixel) -> None:
    """`origin` is the view's top left corner."""

    def placed(x: float, y: float) -> imgui.ImVec2:
        return imgui.ImVec2(origin[0] + x, origin[1] + y)

    for label in labels:
        draw_list.add_line(placed(*label.leader_start), placed(*label.anchor), packed(with_alpha(label.color, 0.75)))
    for label in labels:
        low, high = placed(*label.plate[:2]), placed(*label.plate[2:])
        draw_list.add_rect_filled(low, high, packed(with_alpha(LABEL_BACKGROUND, label.color[3])), 4.0)
        draw_list.add_rect(low, high, packed(with_alpha(label.color, 0.4)), 4.0)
        draw_list.add_text(placed(*label.position), packed(label.color), label.text)


def _knob(arm: CompassArm, centre: Pixel, radius: float) -> Pixel:
    return centre[0] + arm.direction[0] * radius, centre[1] + arm.direction[1] * radius


def paint_compass(draw_list: imgui.ImDrawList, arms: list[CompassArm], centre: Pixel, radius: float) -> None:
    for arm in arms:
        knob = imgui.ImVec2(*_knob(arm, centre, radius))
        if not arm.positive:
            draw_list.add_circle_filled(knob, radius * _KNOB_RADIUS * 0.55, packed(with_alpha(arm.color, 0.4)))
            continue
        draw_list.add_line(imgui.ImVec2(*centre), knob, packed(arm.color), radius / 15.0)
        draw_list.add_circle_filled(knob, radius * _KNOB_RADIUS, packed(arm.color))
        text = imgui.calc_text_size(arm.letter)
        corner = imgui.ImVec2(knob.x - text.x / 2.0 + 0.5, knob.y - text.y / 2.0 + 0.5)
        draw_list.add_text(corner, packed((*LABEL_BACKGROUND[:3], 1.0)), arm.letter)


def compass_side_at(arms: list[CompassArm], centre: Pixel, radius: float, mouse: Pixel) -> str | None:
    """The side for `Camera.axis_view` whose knob is under the mouse."""
    under = (arm for arm in reversed(arms) if math.dist(_knob(arm, centre, radius), mouse) <= radius * _KNOB_RADIUS)
    return next((arm.side for arm in under), None)
