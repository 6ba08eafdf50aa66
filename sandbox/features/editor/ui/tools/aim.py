"""Aiming a throw, or an entity's starting velocity, by pointing at where it should land."""

import math
from typing import NamedTuple

from imgui_bundle import imgui

from sandbox.analysis.marks import PointMark
from sandbox.features.editor.aiming import Aim, aim_at, aim_of, launched, thrown_by, velocity_of
from sandbox.features.editor.ui.editing import Editing
from sandbox.features.editor.ui.form_fields import labelled, name_field
from sandbox.features.editor.ui.new_actions import new_throw
from sandbox.features.editor.ui.tools.base import EditorTool
from sandbox.features.editor.ui.tools.path_preview import Forecast
from sandbox.features.editor.ui.tools.pointing import surface_under
from sandbox.physics.core.geometry import Vec3
from sandbox.physics.core.java import f32
from sandbox.physics.state.entity import Entity
from sandbox.physics.tick.actions import level_for, run_action
from sandbox.render.picking import EntityHit
from sandbox.scene.edits.action_edits import actions_of, aim_throw
from sandbox.scene.edits.entity_edits import Origin
from sandbox.scene.edits.positions import specimen
from sandbox.scene.edits.rows import Entry, without_keys, written_vector
from sandbox.scene.schema.names import KIND
from sandbox.text import phrase, tr
from sandbox.ui.state.memo import Memo
from sandbox.ui.viewport.moment import Moment
from sandbox.ui.viewport.pointer import Viewport
from sandbox.ui.widgets import icon, note, tooltip
from sandbox.ui.widgets.number_fields import number_field

_HAND_SPEED = 1.5
_THROWERS = ("player", "mob")
_MERGE_KEY = "aim"


class Throw(NamedTuple):
    entry: Entry
    number: int | None  # None until it is first aimed.


class AimTool(EditorTool):
    label = phrase("Aim a throw")
    hint = phrase("Select a thrower or a projectile, then click or drag where it should land.")
    icon = icon("bullseye")
    shortcut = "T"

    def __init__(self, editing: Editing) -> None:
        super().__init__(editing)
        self._goal: Vec3 | None = None
        self._aiming = False
        self._forecast = Forecast(self.state)
        self._thrower = Memo[Entity | None]()

    def deactivate(self) -> None:
        self._goal, self._aiming = None, False

    @property
    def subject(self) -> Throw | Origin | None:
        """A thrower's throw that is nearest to the cursor, or what starts with a velocity of its own."""
        origin = self.editing.origin
        if origin is None:
            return None
        if origin.entry.get("do") == "throw":
            return Throw(origin.entry, origin.number)
        rows, tick = actions_of(self.session.shown), self.navigator.cursor.tick
        throws = [
            Throw(row, i)
            for i, row in enumerate(rows)
            if row["do"] == "throw" and row["id"] == self.navigator.selection
        ]
        if throws or self.session.shown.kinds[str(self.navigator.selection)].family in _THROWERS:
            nearest = min(throws, key=lambda throw: abs(throw.entry["tick"] - tick), default=None)
            return nearest or Throw(new_throw(self.editing, str(self.navigator.selection), tick) | {"spread": 0}, None)
        return origin

    def use(self, viewport: Viewport) -> bool:
        subject = self.subject
        if viewport.pressed:
            self._aiming = bool(subject) and not imgui.get_io().key_shift and not isinstance(viewport.hit, EntityHit)
            self._goal = None
        if not (self._aiming and subject):
            return False
        if not viewport.held:
            self._aiming = False
            self.session.document.end_merge()
            return True
        surface = surface_under(viewport)
        goal = surface.point if surface else viewport.camera.point_under(viewport.pixel, viewport.size)
        if goal != self._goal:
            self._goal = goal
            self._aim_at(subject, goal)
        return True

    def _aim_at(self, subject: Throw | Origin, goal: Vec3) -> None:
        rules = self.session.shown.setup.rules
        if isinstance(subject, Origin):
            entity = specimen(subject.entry, rules)
            speed = math.hypot(*entity.vel) or _HAND_SPEED
            keys = {"type": entity.kind, "pos": entity.pos, "no_gravity": entity.no_gravity}
            self._launch(subject, aim_at(launched(keys, speed, rules), entity.pos, goal), speed, _MERGE_KEY)
        elif thrower := self._thrower_of(subject):
            kind = KIND.read(subject.entry["type"], ())
            keys = {"type": thrower.kind, "pos": thrower.pos, "sneaking": thrower.sneaking}
            self._throw(subject, aim_at(thrown_by(keys, kind, rules), thrower.pos, goal), _MERGE_KEY)

    def _thrower_of(self, throw: Throw) -> Entity | None:
        """As it is when it throws, with the turns that come before the throw in that tick."""
        tick, thrower_id = int(throw.entry["tick"]), throw.entry["id"]

        def find() -> Entity | None:
            world = self.session.timeline.world_at(max(tick - 1, 0))
            for action in self.session.scene.setup.actions[: throw.number]:
                if action.tick == tick > 0 and action.do in ("spawn", "set", "input"):
                    run_action(level_for(world, action), action)
            return world.entities.get(thrower_id)

        return self._thrower.get((self.session.revision, tick, thrower_id, throw.number), find)

    def _throw(self, throw: Throw, aim: Aim, merge_key: str) -> None:
        if throw.number is None:
            self.editing.add_action(throw.entry, merge_key)
        number = self.editing.action if throw.number is None else throw.number
        if number is not None:
            self.editing.apply(tr("Aim a throw"), lambda scene: aim_throw(scene, number, *aim), merge_key)

    def _launch(self, origin: Origin, aim: Aim, speed: float, merge_key: str) -> None:
        entry = without_keys(origin.entry, "on_ground") | {"vel": written_vector(velocity_of(aim, speed))}
        self.editing.change_entity(origin, entry, merge_key)

    def draw_options(self) -> None:
        subject = self.subject
        if isinstance(subject, Origin):
            self._draw_velocity(subject)
        elif subject and (thrower := self._thrower_of(subject)):
            self._draw_throw(subject, thrower)
        elif subject:
            note(tr("The thrower is not there in tick {tick}.", tick=subject.entry["tick"]))

    def _draw_velocity(self, origin: Origin) -> None:
        velocity = specimen(origin.entry, self.session.shown.setup.rules).vel
        exact_aim, speed = aim_of(velocity), math.hypot(*velocity)
        aim = _angle_fields(exact_aim)
        changed, typed = number_field(labelled(tr("Speed"), "aim speed"), round(speed, 9), -1)
        if aim or changed:
            self._launch(origin, aim or exact_aim, typed if changed else speed or _HAND_SPEED, _MERGE_KEY)
            self.session.document.end_merge()

    def _draw_throw(self, throw: Throw, thrower: Entity) -> None:
        if aim := _angle_fields(Aim(thrower.yaw, thrower.pitch)):
            self._throw(throw, aim, _MERGE_KEY)
            self.session.document.end_merge()
        elif throw.number is not None:
            kind = name_field(self.state, labelled(tr("Type"), "aim type"), "throwable", throw.entry["type"])
            _, spreads = imgui.checkbox(tr("Random spread"), throw.entry.get("spread", 1) != 0)
            tooltip(tr("The game adds a small random error to every throw. The scene's seed decides it."))
            entry = throw.entry | {"type": kind}
            if spreads != (throw.entry.get("spread", 1) != 0):
                entry = without_keys(entry, "spread") | ({} if spreads else {"spread": 0})
            if entry != throw.entry:
                self.editing.change_action(throw.number, entry)

    def decorate(self, moment: Moment) -> Moment:
        subject = self.subject
        marks = [PointMark(self._goal, "target")] if self._goal and self._aiming else []
        if isinstance(subject, Origin):
            start = Vec3(*map(float, subject.entry["pos"]))
            return moment.adding([*marks, *self._forecast.marks(str(self.navigator.selection), subject.tick, start)])
        if subject is None or subject.number is None or not (thrower := self._thrower_of(subject)):
            return moment
        eyes = Vec3(thrower.x, thrower.y + thrower.eye_height, thrower.z)
        return moment.adding([*marks, *self._forecast.marks(subject.entry["as"], int(subject.entry["tick"]), eyes)])


def _angle_fields(aim: Aim) -> Aim | None:
    """The new angles, once one is changed."""
    shown = Aim(*(round(angle, 4) if f32(round(angle, 4)) == f32(angle) else angle for angle in aim))
    yaw = number_field(labelled(tr("Yaw"), "aim yaw"), shown.yaw, -1)
    pitch = number_field(labelled(tr("Pitch"), "aim pitch"), shown.pitch, -1)
    return Aim(yaw[1], pitch[1]) if yaw[0] or pitch[0] else None
