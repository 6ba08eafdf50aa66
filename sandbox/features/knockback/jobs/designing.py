"""`design`: the settings for what the owner wants."""

import argparse
from typing import Final

from sandbox.analysis.workers import core_count
from sandbox.features.knockback import tables
from sandbox.features.knockback.design import Wish, design
from sandbox.features.knockback.duels.duel_words import MODEL_NOTE, feel_sentence, summary_data
from sandbox.features.knockback.duels.figures import Summary
from sandbox.features.knockback.duels.match import Match
from sandbox.features.knockback.duels.study import fight_pool
from sandbox.features.knockback.files.profiles import profile_table
from sandbox.features.knockback.jobs.shared_options import (
    AddJob,
    add_destination,
    add_source,
    add_styles,
    check_destination,
    chosen_styles,
    report,
    save,
    source_profile,
)
from sandbox.files.errors import SceneError
from sandbox.physics.state.knockback_profile import KnockbackProfile
from sandbox.terminal.arguments import ranged
from sandbox.terminal.console import Progress
from sandbox.text import phrase, tr
from sandbox.text.columns import aligned

_WISH_HELP: Final = {
    "distance": phrase("how far a plain hit should carry"),
    "height": phrase("how high a plain hit should lift"),
    "sprint_distance": phrase("how far a sprint hit should carry"),
    "sprint_height": phrase("how high a sprint hit should lift"),
}


def add_jobs(add: AddJob) -> None:
    parser = add(
        "design", _design, tr("Find the settings for a wanted distance, height, combo length or share of trades.")
    )
    parser.add_argument("profile", nargs="?", default="vanilla", metavar="PROFILE", help=tr("where to start from"))
    for key, text in _WISH_HELP.items():
        parser.add_argument(f"--{key.replace('_', '-')}", type=ranged(0.0, 100.0), metavar="BLOCKS", help=tr(text))
    parser.add_argument("--combo", type=ranged(1.0, 100.0), metavar="HITS", help=tr("the mean combo in duels"))
    parser.add_argument(
        "--trade-share", type=ranged(0.0, 1.0), metavar="SHARE", help=tr("the share of trades, from 0 to 1")
    )
    add_styles(parser)
    add_source(parser)
    add_destination(parser)


def _design(args: argparse.Namespace) -> int:
    wish = Wish(*(getattr(args, key) for key in Wish._fields))
    if wish == Wish() and args.combo is None and args.trade_share is None:
        raise SceneError(tr("Say what you want, such as --distance 2.2 --height 1, --combo 2.5 or --trade-share 0.55."))
    check_destination(args)
    profile, summary = _tuned(args, wish, source_profile(args))
    found = design(wish, profile, args.game_version)
    saved = save(args, found.profile)
    hits = {"plain": found.plain, "sprint": found.sprint}
    rows = [[tr("Hit"), *tables.outcome_header()], *([tr(name), *tables.outcome_cells(o)] for name, o in hits.items())]
    data = {"profile": profile_table(found.profile)} | {name: tables.outcome_data(o) for name, o in hits.items()}
    lines = [*tables.profile_lines(found.profile), "", *aligned(rows)]
    if summary:
        data["duel"] = summary_data(summary)
        lines += ["", feel_sentence(summary), tr(MODEL_NOTE)]
    report(args, data, [*lines, *saved])
    return 0


def _tuned(args: argparse.Namespace, wish: Wish, base: KnockbackProfile) -> tuple[KnockbackProfile, Summary | None]:
    if args.combo is None and args.trade_share is None:
        return base, None
    from sandbox.features.knockback.duels.tuning import Feel, tune

    match = Match(base, chosen_styles(args), args.game_version)
    with Progress(tr("Fighting"), 100) as progress, fight_pool(core_count() > 1) as pool:
        return tune(
            Feel(args.combo, args.trade_share), match, pool, progress.report,
            lambda profile: design(wish, profile, match.version).profile,
        )  # fmt: skip
