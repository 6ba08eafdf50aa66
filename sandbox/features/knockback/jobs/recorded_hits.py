"""`logger`, `template` and `fit`: from a server's hits to its settings."""

import argparse
import sys
from pathlib import Path

from sandbox.features.knockback import tables
from sandbox.features.knockback.files.hit_log import logger_notes, logger_script
from sandbox.features.knockback.files.observations import hits_bytes, hits_text, read_hits
from sandbox.features.knockback.files.profiles import read_settings
from sandbox.features.knockback.files.server_files import read_server_file
from sandbox.features.knockback.files.servers import SIX_SETTINGS
from sandbox.features.knockback.jobs.shared_options import (
    AddJob,
    add_destination,
    check_destination,
    report,
    save,
    written,
)
from sandbox.features.knockback.replay import template_hits
from sandbox.files.errors import SceneError
from sandbox.files.outputs import add_force_argument, guarded_output
from sandbox.files.reading import read_bytes
from sandbox.files.writing import write_file
from sandbox.physics.state.knockback_profile import KnockbackProfile
from sandbox.terminal.arguments import ranged
from sandbox.terminal.console import print_warnings
from sandbox.text import tr


def add_jobs(add: AddJob) -> None:
    logger = add("logger", _logger, tr("Write a Skript script that records the hits on your server."), server=False)
    template = add("template", _template, tr("Write a CSV of example hits, to replace with your own."), server=False)
    for parser in (logger, template):
        parser.add_argument("-o", "--output", type=Path, metavar="FILE")
        add_force_argument(parser)
    fit = add("fit", _fit, tr("Recover the settings from a server's log or a CSV of observed hits."))
    fit.add_argument("hits", type=Path, metavar="HITS")
    fit.add_argument("--known", default="", metavar="KEY=VALUE,…", help=tr("settings that you are sure of"))
    fit.add_argument(
        "--delay", type=ranged(0, 3), metavar="TICKS", help=tr("how long after each hit its velocity was read")
    )
    add_destination(fit)


def _hand_over(args: argparse.Namespace, kind: str, text: str, content: bytes, notes: list[str]) -> None:
    with guarded_output(args.output, kind, args.force, lambda old: read_bytes(old) == content):
        if args.output:
            write_file(args.output, content)
    lines = [*written(args), *notes] if args.output else text.splitlines()
    report(args, {"file": args.output and str(args.output), "text": text}, lines)


def _logger(args: argparse.Namespace) -> int:
    text = logger_script()
    _hand_over(args, "logger", text, text.encode(), logger_notes())
    return 0


def _template(args: argparse.Namespace) -> int:
    hits = template_hits()
    _hand_over(args, "hits", hits_text(hits), hits_bytes(hits), [])
    return 0


def _fit(args: argparse.Namespace) -> int:
    from sandbox.features.knockback.fitting.fit import fit_hits

    known = read_settings(args.known)
    if known.keys() - set(SIX_SETTINGS):
        raise SceneError(tr("Use one of: {names}.", names=", ".join(SIX_SETTINGS)), "--known")
    check_destination(args)
    observations = read_hits(args.hits)
    print_warnings(observations.remarks)
    fit = fit_hits(observations.hits, args.game_version, known, _profile_to_replace(args), args.delay)
    saved = save(args, fit.profile) if fit.profile and fit.is_usable else []
    report(args, tables.fit_data(fit), [*tables.fit_lines(fit), *saved])
    if saved and not all(each.identified for each in fit.estimates.values()):
        sys.stdout.flush()
        print_warnings([tr("The settings that are not identified were written as values that merely fit.")])
    return 0 if fit.is_usable else 1


def _profile_to_replace(args: argparse.Namespace) -> KnockbackProfile | None:
    """None for a file that is new, or that has several profiles and uses none of them."""
    if not args.output:
        return None
    try:
        found = read_server_file(args.output, args.server)
        return found.named(args.name if args.name in found.profiles else None).profile
    except SceneError:
        return None
