"""How the run is seen: the camera, with its flights and close-ups, and the overlays."""

from dataclasses import replace
from typing import Any

from sandbox.analysis.navigation.playback import Playhead, view_at
from sandbox.analysis.navigation.walk import subject_at
from sandbox.analysis.steps import describe
from sandbox.analysis.timeline import Cursor
from sandbox.physics.core.geometry import Box, box_centre
from sandbox.physics.state.trace import Subject
from sandbox.render.camera import Camera
from sandbox.text import language
from sandbox.ui.feature import SceneListener
from sandbox.ui.state.memo import Memo
from sandbox.ui.state.navigator import Move, Navigator
from sandbox.ui.state.session import Session
from sandbox.ui.state.settings import Settings
from sandbox.ui.viewport.framing import close_up, opening_camera, overview
from sandbox.ui.viewport.moment import Moment, Overlays, moment_at

FLIGHT_SECONDS = 0.35
FOLLOWING_DISTANCE = 12.0
LONGEST_INTRODUCTION = 600  # Characters.
_SAFE_WIDTH, _SAFE_HEIGHT = (0.1, 0.9), (0.12, 0.78)  # Of the view: clear of the toolbar and the caption.


class Director(SceneListener):
    def __init__(self, session: Session, navigator: Navigator, settings: Settings, interactive: bool) -> None:
        self._session, self._navigator, self._settings, self._interactive = session, navigator, settings, interactive
        self._aspect = 4 / 3
        self._overlays = Overlays()
        self._moment = Memo[Moment]()
        self._elapsed = 0.0
        session.add_listener(self)
        navigator.on_move(self._attend)
        self.scene_opened()

    def scene_opened(self) -> None:
        self._camera = opening_camera(self._session.scene, self._navigator.view, self._aspect)
        self._dimension, self._left_behind = self._session.dimension, dict[str, Camera]()
        self._followed: str | None = self._session.scene.camera.get("follow")
        self._flight: tuple[Camera, Camera] | None = None
        self._users_camera: Camera | None = None  # From before the close-ups began.
        self._chosen: Camera | None = None
        self.set_overlays(cutaway=None)

    # What is drawn

    @property
    def overlays(self) -> Overlays:
        return self._overlays

    def set_overlays(self, **values: Any) -> None:
        self._overlays = replace(self._overlays, **values)

    def moment(self) -> Moment:
        """What the 3D view shows, before features add to it."""
        scene, timeline, overlays = self._session.scene, self._session.timeline, self._overlays
        playhead, selection, dimension = self._navigator.playhead, self._navigator.selection, self._session.dimension
        ghosts_known = overlays.ghosts and min(timeline.reached, playhead.cursor.tick + overlays.ghost_ticks)
        key = (self._session.revision, playhead, overlays, selection, language(), ghosts_known, dimension)
        moment = self._moment.get(
            key,
            lambda: moment_at(timeline, playhead, self._camera, overlays, selection, dimension).with_signs_of(scene),
        )
        moment = replace(moment, camera=self._camera).following(self._followed)
        if playhead.cursor == Cursor(0) and overlays.caption and scene.about:
            moment = replace(moment, heading=scene.title, caption=scene.about[:LONGEST_INTRODUCTION])
        self._camera = moment.camera
        return moment

    # The camera

    @property
    def camera(self) -> Camera:
        return self._camera

    @property
    def followed(self) -> str | None:
        """The entity that the camera stays centred on."""
        return self._followed

    @property
    def aspect(self) -> float:
        """The view's width over its height."""
        return self._aspect

    @property
    def moving(self) -> bool:
        """Whether the picture is changing by itself."""
        return self._flight is not None or self._navigator.playing

    def set_aspect(self, aspect: float) -> None:
        self._aspect = aspect

    def follow(self, entity: str | None) -> None:
        self._followed = entity

    def follow_closely(self, entity: str) -> None:
        """From near enough to see what it touches, however large the build is."""
        self._followed = entity
        if self._camera.distance > FOLLOWING_DISTANCE:
            self.fly_to(replace(self._camera, distance=FOLLOWING_DISTANCE))

    def set_camera(self, camera: Camera) -> None:
        """At once. It ends a flight."""
        if camera != self._camera:
            self._camera, self._flight = camera, None

    def fly_to(self, camera: Camera) -> None:
        self._flight, self._elapsed = (self._camera, camera), 0.0

    def frame(self, box: Box) -> None:
        """Fly to where the box fills the view."""
        self._followed = None
        self.fly_to(self._camera.framing(box, self._aspect))

    def close_up(self, subject: Subject) -> Camera:
        """A camera for the step at the cursor."""
        return close_up(self._camera, self._navigator.view, describe(self._navigator.node).marks, subject, self._aspect)

    def advance(self, seconds: float) -> None:
        if self._flight:
            self._elapsed += min(seconds, FLIGHT_SECONDS / 4)
            self._camera = self._flight[0].eased(self._flight[1], self._elapsed / FLIGHT_SECONDS)
            if self._elapsed >= FLIGHT_SECONDS:
                self._flight = None

    def _change_dimension(self) -> None:
        """A cut: to the selected entity if it is there, or else to where the camera last was."""
        self._left_behind[self._dimension], self._dimension = self._camera, self._session.dimension
        view, was_close = self._navigator.view, self._camera == self._chosen
        entity = view.entities.get(str(self._navigator.selection))
        if entity:
            self._camera = replace(self._camera, target=box_centre(entity.box))
        else:
            self._camera = self._left_behind.get(self._dimension) or overview(self._camera, view, self._aspect)
        self._flight, self._users_camera, self._chosen = None, None, self._camera if was_close else None

    # Close-ups of key moments

    def _attend(self, move: Move) -> None:
        if move == "dimension":
            self._change_dimension()
            return
        if not self._interactive or self._followed or not self._settings.get("camera.reveal", True):
            return
        in_close_up = (self._flight[1] if self._flight else self._camera) == self._chosen
        if move == "key_moment":
            cursor = self._navigator.cursor
            subject = subject_at(self._session.timeline.trace(cursor.tick), cursor.path)
            self._users_camera = self._users_camera if in_close_up else self._camera
            self._choose(self.close_up(subject or self._navigator.selection))
        elif in_close_up and move == "overview" and self._users_camera:
            self.fly_to(self._users_camera)
        elif in_close_up and self._chosen:
            self._keep_in_sight(self._chosen)

    def _keep_in_sight(self, camera: Camera) -> None:
        """Go along with the selected entity when it is about to leave the view."""
        view = view_at(self._session.timeline, Playhead(self._navigator.cursor)).seen_from(self._session.dimension)
        selection = self._navigator.selection
        if isinstance(selection, str) and (entity := view.entities.get(selection)):
            centre, width, height = box_centre(entity.box), round(1000 * self._aspect), 1000
            x, y = camera.project(centre, (width, height)) or (0, 0)
            if not (_SAFE_WIDTH[0] < x / width < _SAFE_WIDTH[1] and _SAFE_HEIGHT[0] < y / height < _SAFE_HEIGHT[1]):
                self._choose(replace(camera, target=centre))

    def _choose(self, camera: Camera) -> None:
        self._chosen = camera
        self.fly_to(camera)
