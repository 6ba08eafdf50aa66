"""`sandbox render`: a picture, a clip or a web page of a scene, with no window."""

import argparse
import re
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sandbox.analysis.simulation import notice_text
from sandbox.features.teaching.page_jobs import publish_gallery, publish_page
from sandbox.features.teaching.subtitles import require_subtitle_name, subtitle_text
from sandbox.files.outputs import add_force_argument, guarded_output
from sandbox.files.writing import require_writable, write_file
from sandbox.scene import Scene, SceneError
from sandbox.scene.build.roster import require_defined
from sandbox.scene.schema.lessons.clip import CLIP, LARGEST_SIDE, PLAYBACKS, SMALLEST_SIDE, ClipOptions
from sandbox.scene.syntax.places import Refusal, naming_file
from sandbox.terminal.arguments import add_pack_argument, add_scene_arguments, load_scene, tick_argument
from sandbox.terminal.console import Progress, finished, print_warnings
from sandbox.text import tr

if TYPE_CHECKING:
    from sandbox.features.teaching.ui.clips.screenplay import Screenplay
    from sandbox.render.models.looks import Look

_OF_MOTION = ("ticks", "fps", "playback", "speed", "glide")  # Any of these makes a PNG a series of frames.
_CLIP_KEYS = (*_OF_MOTION, "size", "subject", "against", "readout", "captions", "panels", "transparent")
_NOT_OF_PAGES = ("tick", "stop", "stops", "ticks", "subtitles", "fps", "playback", "glide", "panels", "transparent")
_NOT_OF_GALLERIES = (*_NOT_OF_PAGES, "speed", "follow", "subject", "against", "readout", "game_version")
_STILL_SIZE, _SHEET_CELL = (1280, 720), (800, 450)


def _size_argument(text: str) -> list[int]:
    match = re.fullmatch(r"(\d{1,5})[x×*](\d{1,5})", text.strip().lower())
    if not match or not all(SMALLEST_SIDE <= int(side) <= LARGEST_SIDE for side in match.groups()):
        advice = tr(
            "Give a size such as 1280x720, each side from {low} to {high}.", low=SMALLEST_SIDE, high=LARGEST_SIDE
        )
        raise argparse.ArgumentTypeError(advice)
    return [int(match[1]), int(match[2])]


def _range_argument(text: str) -> list[int | None]:
    """Either end may be left out, and a lone number is the last tick."""
    ends = re.split("[:：]", text)
    if len(ends) > 2:
        raise argparse.ArgumentTypeError(tr("Give two ticks, as in 0:40."))
    return [tick_argument(end) if end.strip() else None for end in ["", *ends][-2:]]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_scene_arguments(parser, default="")
    add = parser.add_argument
    add(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="FILE",
        help=tr("a .png, .gif, .webp, .mp4, .webm or .html file"),
    )
    add("--subtitles", type=Path, metavar="FILE", help=tr("also write a clip's captions as an .srt or a .vtt file"))
    add_force_argument(parser)
    add_pack_argument(parser)
    part = parser.add_mutually_exclusive_group().add_argument
    part("--tick", type=tick_argument, metavar="N", help=tr("a still of this tick"))
    part("--stop", type=int, metavar="N", help=tr("a still of a lesson's stop, counted from 1"))
    part("--stops", action="store_true", help=tr("a still of all a lesson's stops on one sheet"))
    part("--ticks", type=_range_argument, metavar="A:B", help=tr("a clip from the state at tick A to that at tick B"))
    part("--gallery", action="store_true", help=tr("every bundled lesson as a web page, and an index, in a folder"))
    add("--size", type=_size_argument, metavar="WxH", help=tr("in pixels"))
    add("--fps", type=float, metavar="N", help=tr("frames a second"))
    add("--playback", type=str.lower, choices=PLAYBACKS, help=tr("auto narrates a lesson, or explains what happens"))
    add("--speed", type=float, metavar="X", help=tr("play so many times faster"))
    add("--glide", type=float, metavar="SECONDS", help=tr("how long the camera takes between shots; 0 cuts"))
    add("--follow", metavar="ID", help=tr("keep the camera on this entity"))
    add("--subject", metavar="ID", help=tr("explain the steps of this entity"))
    add("--against", metavar="V", help=tr("show this game version beside the scene's"))
    add("--readout", action="append", metavar="VALUE", help=tr("show a value, such as pearl.vel.y; may be repeated"))
    switch = argparse.BooleanOptionalAction
    add("--captions", action=switch, help=tr("write captions under the picture"))
    add("--panels", action=switch, help=tr("show the viewer's panels too"))
    add("--transparent", action=switch, help=tr("leave out the sky and the grid"))


def run(args: argparse.Namespace) -> int:
    if bool(args.scene) == args.gallery:
        raise SceneError(
            tr("Name a scene, or else give --gallery."), fix=tr('"sandbox scenes" lists the bundled scenes.')
        )
    is_page = args.gallery or args.output.suffix.lower() in (".html", ".htm")
    if is_page:
        _refuse(args, _NOT_OF_GALLERIES if args.gallery else _NOT_OF_PAGES, tr("A web page has no use for this."))
    try:
        if args.gallery:
            publish_gallery(args)
        else:
            _render(load_scene(args), args, is_page)
    except ImportError as error:
        from sandbox.render.context import graphics_error

        raise graphics_error(error) from None
    return 0


def _render(scene: Scene, args: argparse.Namespace, is_page: bool) -> None:
    from sandbox.render.clips import format_of
    from sandbox.render.textures.pack_look import look_of

    options, write = _options(scene, args), publish_page
    if not is_page:
        is_png = format_of(args.output).suffix == ".png"
        moves = "%" in args.output.name or any(getattr(args, key) is not None for key in _OF_MOTION)
        is_still = args.tick is not None or args.stop is not None or args.stops or (is_png and not moves)
        write = _still if is_still else _clip
        # Only a picture's name is accepted, and a picture can be drawn again, so it needs no receipt.
        if is_still or not is_png:
            require_writable(args.output)
        if is_still:
            _refuse(args, ["subtitles"], tr("Only a clip has subtitles."))
        elif args.subtitles:
            require_subtitle_name(args.subtitles)
    look = look_of(args.resource_pack, scene.version)
    with guarded_output(args.subtitles, "subtitles", args.force), naming_file(str(scene.path or ""), scene.source_text):
        write(scene, options, args, look)
    print_warnings(look.warnings)


def _refuse(args: argparse.Namespace, options: Iterable[str], problem: str) -> None:
    for key in options:
        if getattr(args, key) is not None and getattr(args, key) is not False:
            raise SceneError(problem, f"--{key.replace('_', '-')}", fix=tr("Leave it out."))


def _options(scene: Scene, args: argparse.Namespace) -> ClipOptions:
    """The scene's own `clip` table, with the command's options on top."""
    given: dict[str, Any] = {key: getattr(args, key) for key in _CLIP_KEYS if getattr(args, key) is not None}
    if args.ticks:
        given["ticks"] = [args.ticks[0] or 0, scene.ticks if args.ticks[1] is None else args.ticks[1]]
    try:
        CLIP.read(given, ())
        for key in ("follow", "subject"):
            if getattr(args, key) is not None:
                require_defined(getattr(args, key), scene.kinds, (key,))
    except Refusal as refusal:
        raise SceneError(refusal.problem, f"--{refusal.path[0]}", fix=refusal.fix) from None
    options: ClipOptions = CLIP.read(scene.data.get("clip", {}) | given, ("clip",))
    return options._replace(camera={**options.camera, "follow": args.follow}, keyframes=()) if args.follow else options


def _still(scene: Scene, options: ClipOptions, args: argparse.Namespace, look: "Look") -> None:
    from sandbox.features.teaching.ui.clips.recording import Film, contact_sheet
    from sandbox.features.teaching.ui.clips.screenplay import Screenplay
    from sandbox.render.clips import format_of, write_still
    from sandbox.render.context import offscreen_context

    format_of(args.output).require(options.transparent)
    screenplay = Screenplay(scene, options._replace(keyframes=()))
    if args.stops or args.stop is not None:
        if not scene.stops:
            raise SceneError(tr("The scene has no stops."), str(scene.path))
        if not args.stops and not 1 <= args.stop <= len(scene.stops):
            raise SceneError(tr("The stops are numbered from 1 to {count}.", count=len(scene.stops)), "--stop")
        screenplay.plan_visits(map(screenplay.lesson.visit, range(len(scene.stops))))
    else:
        finished(tr("Simulating"), screenplay.plan_still(args.tick or 0))
    _warn(screenplay)
    size = options.size or (_SHEET_CELL if args.stops else _STILL_SIZE)
    with closing(Film(offscreen_context(), screenplay, size, look=look)) as film:
        shown = range(len(screenplay.shots)) if args.stops else [(args.stop or 1) - 1]
        images = [film.frame(screenplay.end_of(index)) for index in shown]
    write_still(args.output, contact_sheet(images), options.transparent)


def _clip(scene: Scene, options: ClipOptions, args: argparse.Namespace, look: "Look") -> None:
    from sandbox.features.teaching.ui.clips.recording import Recording
    from sandbox.render.clips import format_of
    from sandbox.render.context import offscreen_context

    recording = Recording(scene, options, format_of(args.output), look)
    finished(tr("Simulating"), recording.screenplay.plan())
    _warn(recording.screenplay)
    print_warnings([*recording.warnings(), *recording.stale_frames(args.output)])
    with (
        Progress(tr("Rendering"), recording.frames) as progress,
        closing(recording.write(offscreen_context(), args.output)) as steps,
    ):
        for done in steps:
            progress.update(done)
    if args.subtitles:
        write_file(args.subtitles, subtitle_text(recording.cues(), args.subtitles.suffix))
    print(f"{recording.files(args.output)}: {recording.summary}")


def _warn(screenplay: "Screenplay") -> None:
    print_warnings(map(notice_text, screenplay.runs.own.history.notices))
    print_warnings(map(str, screenplay.problems()))
