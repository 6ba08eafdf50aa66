"""The lab's results as aligned text, and as data for JSON."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Final

from sandbox.features.knockback.files.profiles import profile_table
from sandbox.features.knockback.files.servers import KNOWN_NAMES
from sandbox.features.knockback.scatter import Scatter
from sandbox.features.knockback.scenario import MELEE_REACH, Blow, Outcome
from sandbox.physics.state.knockback_profile import KnockbackProfile
from sandbox.text import number, point, tr
from sandbox.text.columns import aligned

if TYPE_CHECKING:
    from sandbox.features.knockback.fitting.fit_result import Estimate, Fit

_BAR: Final = 40


def outcome_header() -> list[str]:
    return [tr("Distance"), tr("Touch-down"), tr("Peak"), tr("Flight ticks")]


def outcome_cells(outcome: Outcome, digits: int = 6) -> list[str]:
    distance = f"{outcome.distance:.{digits}f}" + ("" if outcome.settled else "+")
    return [distance, f"{outcome.landing:.3f}", f"{outcome.peak:.{min(digits, 4)}f}", str(outcome.flight_ticks)]


def blow_velocity(blow: Blow) -> str:
    return point(blow.velocity) if blow.velocity else tr("no push")


def blow_lines(outcome: Outcome) -> Iterator[str]:
    rows = [[tr("tick"), tr("Reach"), tr("Sprint"), tr("Old velocity"), tr("Velocity sent")]]
    for blow in outcome.blows:
        reach = f"{blow.reach:.2f}" + (" " + tr("(too far)") if blow.reach > MELEE_REACH else "")
        sprint = tr("yes") if blow.sprinting else tr("no")
        rows.append([str(blow.tick), reach, sprint, point(blow.arrows[0][1], 4), blow_velocity(blow)])
    return aligned(rows)


def outcome_data(outcome: Outcome) -> dict[str, Any]:
    hits = [
        {"tick": b.tick, "reach": b.reach, "sprint": b.sprinting, "server_vel": b.arrows[0][1], "velocity": b.velocity}
        for b in outcome.blows
    ]
    figures = {key: getattr(outcome, key) for key in ("distance", "landing", "peak", "flight_ticks", "settled")}
    return figures | {"hits": hits, "path": outcome.path}


def scatter_lines(scatter: Scatter) -> Iterator[str]:
    yield scatter_sentence(scatter)
    for edge, count in zip(scatter.edges, scatter.counts, strict=False):
        yield f"{edge:9.3f} {'#' * math.ceil(_BAR * count / max(scatter.counts)):<{_BAR}} {count}"


def scatter_sentence(scatter: Scatter) -> str:
    return tr(
        "{count} runs: from {low} to {high}, mean {mean}, deviation {deviation}.",
        count=sum(scatter.counts), low=number(scatter.edges[0], 3), high=number(scatter.edges[-1], 3),
        mean=number(scatter.mean, 3), deviation=number(scatter.deviation, 3),
    )  # fmt: skip


def setting_text(value: object) -> str:
    return f"{value:.7g}" if isinstance(value, float) else str(value).lower()


def _known_name(key: str) -> str:
    return tr(KNOWN_NAMES[key]) if key in KNOWN_NAMES else key


def profile_lines(profile: KnockbackProfile) -> Iterator[str]:
    return aligned([[_known_name(key), setting_text(value)] for key, value in profile_table(profile).items()])


def fit_rows(fit: "Fit") -> list[tuple[str, "Estimate"]]:
    from sandbox.features.knockback.fitting.estimates import COMBINATIONS

    settings = [(_known_name(key), each) for key, each in fit.estimates.items()]
    return settings + [(tr(COMBINATIONS[key]), each) for key, each in fit.combinations.items()]


def fit_header() -> list[str]:
    return [tr("Setting"), tr("Value"), tr("Interval"), ""]


def estimate_cells(name: str, estimate: "Estimate") -> list[str]:
    return [name, setting_text(estimate.value), estimate.interval, "" if estimate.identified else tr("not identified")]


def fit_lines(fit: "Fit") -> Iterator[str]:
    yield fit.summary
    if fit.profile:
        rows = [fit_header(), *(estimate_cells(*row) for row in fit_rows(fit))]
        others = {key: value for key, value in profile_table(fit.profile).items() if key not in fit.estimates}
        yield from ["", *aligned(rows + [[key, setting_text(value), "", ""] for key, value in others.items()])]
    if fit.remarks:
        yield from ["", *fit.remarks]
    if fit.advice:
        yield from ["", tr("To identify the rest:"), *(f"- {line}" for line in fit.advice)]


def fit_data(fit: "Fit") -> dict[str, Any]:
    """An open end of an interval is null."""

    def intervals(estimates: dict[str, "Estimate"]) -> dict[str, Any]:
        return {
            name: {key: value if math.isfinite(value) else None for key, value in each._asdict().items()}
            for name, each in estimates.items()
        }

    return fit._asdict() | {
        "profile": fit.profile and profile_table(fit.profile),
        "estimates": intervals(fit.estimates),
        "combinations": intervals(fit.combinations),
        "jitter": {name: each._asdict() for name, each in fit.jitter.items()},
    }
