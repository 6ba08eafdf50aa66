"""The part of `sandbox render` that writes web pages."""

import argparse
from contextlib import ExitStack, closing
from itertools import chain
from typing import TYPE_CHECKING

from sandbox.features.teaching.lesson import Lesson
from sandbox.features.teaching.pages.markup import by_language
from sandbox.features.teaching.runs import Runs
from sandbox.files.outputs import guarded_output
from sandbox.files.writing import reporting_write_errors
from sandbox.physics.core.rules import RELEASES
from sandbox.scene import Scene, SceneError, load
from sandbox.scene.bundled import topics
from sandbox.scene.schema.lessons.clip import ClipOptions
from sandbox.terminal.console import finished, print_warnings
from sandbox.text import tr

if TYPE_CHECKING:
    from sandbox.render.models.looks import Look


def publish_page(scene: Scene, options: ClipOptions, args: argparse.Namespace, look: "Look") -> None:
    from sandbox.features.teaching.ui.publishing import Press
    from sandbox.render.context import offscreen_context

    with guarded_output(args.output, "page", args.force):
        lesson = Lesson(Runs(scene), against=options.against)
        problems = list(chain(*by_language(lambda _: lesson.problems()).values()))
        print_warnings({problem.place: str(problem) for problem in problems[::-1]}.values())
        with closing(Press(offscreen_context(), look, args.size)) as press:
            finished(tr("Rendering"), press.write(scene, options, args.output))
    print(tr("Wrote {file}.", file=args.output))


def publish_gallery(args: argparse.Namespace) -> None:
    from sandbox.features.teaching.ui.publishing import Press, gallery_files
    from sandbox.render.context import offscreen_context
    from sandbox.render.textures.pack_look import look_of

    scenes = [(topic, load(path)) for topic in topics() for path in topic.scenes.values()]
    lessons = [(topic, scene) for topic, scene in scenes if scene.stops]
    look, files = look_of(args.resource_pack, list(RELEASES)[-1]), gallery_files(lessons, args.output)
    if args.output.is_file():
        raise SceneError(tr("This is a file, and a gallery needs a folder."), str(args.output))
    with reporting_write_errors(args.output):
        args.output.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        for path in files:
            stack.enter_context(guarded_output(path, "page", args.force))
        press = stack.enter_context(closing(Press(offscreen_context(), look, args.size)))
        finished(tr("Rendering"), press.gallery(lessons, args.output))
    print_warnings(look.warnings)
    print(tr("Wrote {count} lessons. Open {file}.", count=len(lessons), file=files[0]))
