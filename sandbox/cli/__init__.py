"""The `sandbox` command. Each subcommand is a module with `add_arguments(parser)` and `run(args) -> int`."""

import argparse
import errno
import importlib
import os
import sys
from collections.abc import Sequence
from typing import Final

from sandbox.features import Subcommand, feature_commands
from sandbox.files.errors import SceneError, did_you_mean
from sandbox.resources import program_version
from sandbox.scene.bundled import scene_files
from sandbox.scene.schema.names import read_version
from sandbox.scene.syntax.places import naming_file
from sandbox.terminal.console import INTERRUPTED, prepare_console, print_error
from sandbox.terminal.parser import Parser
from sandbox.text import LANGUAGES, phrase, set_language, system_language, tr

_OWN_COMMANDS: Final = {
    "view": Subcommand("sandbox.cli.viewer", phrase("Open a scene in the viewer. This is the default command.")),
    "scenes": Subcommand("sandbox.cli.scenes", phrase("List the bundled scenes.")),
    "run": Subcommand("sandbox.cli.run", phrase("Print the state of a scene, tick by tick.")),
    "check": Subcommand("sandbox.cli.check", phrase("Compare scenes with their expectations.")),
    "convert": Subcommand("sandbox.cli.convert", phrase("Turn a schematic or a scene into a self-contained scene.")),
    "schema": Subcommand("sandbox.cli.schema", phrase("Print the JSON Schema of scenes, for editors.")),
}
BAD_INPUT: Final = 2
# As a shell reports a program that the signal has ended.
PIPE_CLOSED: Final = 141


def main(argv: Sequence[str] | None = None) -> int:
    prepare_console()
    try:
        status = _dispatch(sys.argv[1:] if argv is None else list(argv))
        sys.stdout.flush()
    except SceneError as error:
        print_error(str(error))
        return BAD_INPUT
    except KeyboardInterrupt:
        print(f"\n{tr('Interrupted.')}", file=sys.stderr)
        return INTERRUPTED
    except MemoryError:
        print_error(tr("There is not enough memory for this."))
        return BAD_INPUT
    except OSError as error:
        return _report_system_error(error)
    return status


def commands() -> dict[str, Subcommand]:
    return _OWN_COMMANDS | feature_commands()


def _dispatch(words: list[str]) -> int:
    set_language(system_language())
    # Taken out first, so that they work in any position and the help is in the chosen language.
    args, words = _common_options().parse_known_args(words)
    if args.lang:
        set_language(args.lang)
    if args.game_version is not None:
        with naming_file("--game-version"):
            args.game_version = read_version(args.game_version, ())
    if words[:1] == ["--version"]:
        print(f"sandbox {program_version()}")
        return 0
    if words[:1] in (["-h"], ["--help"], ["help"]):
        print(_overview())
        return 0
    known = _OWN_COMMANDS if words and words[0] in _OWN_COMMANDS else commands()
    args.command = words.pop(0) if words and words[0] in known else _default_command(words)
    command = known[args.command]
    module = importlib.import_module(command.module)
    parser = Parser(prog=f"sandbox {args.command}", description=tr(command.summary), parents=[_common_options()])
    module.add_arguments(parser)
    status: int = module.run(parser.parse_args(words, args))
    return status


def _common_options() -> argparse.ArgumentParser:
    parser = Parser(prog="sandbox", add_help=False, allow_abbrev=False)
    parser.add_argument("--lang", type=str.lower, choices=LANGUAGES, help=tr("the language of messages"))
    parser.add_argument("--game-version", metavar="V", help=tr("simulate this release instead of the scene's"))
    return parser


def _default_command(words: list[str]) -> str:
    if words and words[0].isalpha() and not os.path.exists(words[0]) and words[0].lower() not in scene_files():
        fix = did_you_mean(words[0].lower(), [*commands(), *scene_files()]) or tr(
            '"sandbox --help" lists the commands.'
        )
        raise SceneError(tr("There is no such command, file or bundled scene."), words[0], fix=fix)
    return "view"


def _overview() -> str:
    return "\n".join(
        [
            tr("usage: ") + "sandbox [COMMAND] [SCENE] [--game-version V] [--lang {en,zh}] ...\n",
            tr("A bit-exact debugger for the entity physics of Minecraft Java Edition.") + "\n",
            *(f"  {name:<11}{tr(command.summary)}" for name, command in commands().items()),
            "\n" + tr('"sandbox COMMAND --help" lists the options of a command.'),
        ]
    )


def _report_system_error(error: OSError) -> int:
    try:
        sys.stdout.flush()
    except OSError:
        # Python flushes once more on leaving, and would print the same error again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    # Windows reports a closed pipe as an invalid argument.
    if error.errno == errno.EPIPE or (os.name == "nt" and error.errno == errno.EINVAL and not error.filename):
        return PIPE_CLOSED
    print_error(str(SceneError(error.strerror or str(error), str(error.filename or ""))))
    return BAD_INPUT
