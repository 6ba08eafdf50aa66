"""What the jobs share: options, profiles by name, printing, and writing into a server's file."""

import argparse
import json
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Protocol

from sandbox.features.knockback.duels.duel_words import read_style
from sandbox.features.knockback.files.profiles import NamedProfile, find_profiles
from sandbox.features.knockback.files.recognising import AmbiguousServer, UnknownServer
from sandbox.features.knockback.files.server_writing import planned_update, write_server_file
from sandbox.files.errors import SceneError
from sandbox.files.writing import require_writable
from sandbox.physics.core.rules import rules_for
from sandbox.physics.gameplay.duel.style import Style
from sandbox.physics.state.knockback_profile import PRESETS, VANILLA, KnockbackProfile
from sandbox.terminal.console import print_warnings
from sandbox.text import tr


class AddJob(Protocol):
    def __call__(
        self, name: str, job: Callable[[argparse.Namespace], int], summary: str, server: bool = True
    ) -> argparse.ArgumentParser: ...


def add_source(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--from", dest="source_server", metavar="SERVER", help=tr("whose file the PROFILE is in, where it cannot tell")
    )


def add_destination(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help=tr("the server's file to change or make"))
    parser.add_argument("--name", help=tr("the profile to write in it; by default the one in use"))


def add_styles(parser: argparse.ArgumentParser) -> None:
    usual = ", ".join(f"{key}={value}" for key, value in Style()._asdict().items() if key != "bot")
    for name, text in [
        ("style", tr("how both players fight; by default {style}", style=usual)),
        ("player", tr("what differs for the first of them")),
        ("opponent", tr("what differs for the second")),
    ]:
        parser.add_argument(f"--{name}", default="", metavar="KEY=VALUE,…", help=text)


def chosen_styles(args: argparse.Namespace) -> tuple[Style, Style]:
    both = read_style(args.style, Style())
    return read_style(args.player, both), read_style(args.opponent, both)


def report(args: argparse.Namespace, data: object, lines: Iterable[str]) -> None:
    print(json.dumps(data, default=sorted) if args.json else "\n".join(lines))


def chosen_profiles(args: argparse.Namespace) -> list[NamedProfile]:
    profiles = [found for text in args.profiles or PRESETS for found in find_profiles(text, args.server, every=True)]
    print_warnings(remark for found in profiles for remark in found.remarks)
    if rules_for(args.game_version).knockback_in_two_pushes and any(found.profile for found in profiles):
        text = tr(
            "These knockback settings use the formula of 1.8.9, not that of {version}.", version=args.game_version
        )
        print_warnings([text])
    return profiles


def source_profile(args: argparse.Namespace) -> KnockbackProfile:
    """Here --server is for the file that is written. Taking it for another file too could invert the friction."""
    is_same_file = args.output and re.match(
        re.escape(str(args.output)) + "($|[:：,，])", args.profile.removeprefix("./")
    )
    try:
        (found,) = find_profiles(args.profile, args.source_server or (args.server if is_same_file else None))
    except AmbiguousServer as error:
        raise SceneError(error.problem, error.file, fix=tr("Add --from windspigot or --from nachospigot.")) from None
    except UnknownServer as error:
        raise SceneError(error.problem, error.file, fix=error.fix.replace("--server", "--from")) from None
    print_warnings(found.remarks)
    return found.profile or VANILLA


def check_destination(args: argparse.Namespace) -> None:
    """Before the work. A known server's file is only updated, and no other is touched, so nothing needs --force."""
    if args.output:
        planned_update(args.output, VANILLA, args.server, args.name)
        require_writable(args.output)


def written(args: argparse.Namespace) -> list[str]:
    return [tr("Wrote {file}.", file=args.output)] if args.output else []


def save(args: argparse.Namespace, profile: KnockbackProfile) -> list[str]:
    if args.output:
        print_warnings(write_server_file(args.output, profile, args.server, args.name))
    return written(args)
