"""A scene's run against the lines of mods and `/data get`, each within its own rounding."""

import math
from collections.abc import Iterator
from typing import Any, Final

from sandbox.features.game.logs.log_result import LogComparison, LogDifference, Match
from sandbox.features.game.logs.our_rows import UNKNOWN, OurRun
from sandbox.features.game.logs.pairing import Pair, Pairing, pair_track
from sandbox.features.game.logs.tracks import SHARED_CLOCK, VECTORS, Reading, Track
from sandbox.files.errors import SceneError
from sandbox.formats.game_data.versions import since
from sandbox.physics.core.geometry import Vec3
from sandbox.scene import Scene
from sandbox.text import number, tr

_MOST_TRACKS: Final = 4000  # The last of the log.
_LONGEST_FUSE, _MOST_EXTRA_TICKS = 100, 2400
_MATCHES_NAMED: Final = 4


def compare_tracks(scene: Scene, tracks: list[Track]) -> tuple[LogComparison, list[Track]]:
    """With the tracks that it used."""
    tracks = [
        Track(one.logger, [_trusted(r, scene) for r in one.readings], one.plain_lines) for one in tracks[-_MOST_TRACKS:]
    ]
    run = run_for(scene, tracks)
    pairings = _pairings(tracks, run)
    if not pairings:
        fix = tr("Use the scene of that machine, or start an entity from the log.")
        raise SceneError(tr("The scene has nothing that the log's lines could be about."), fix=fix)
    pairs = sorted((pair for pairing in pairings for pair in pairing.pairs), key=lambda pair: pair.tick)
    missed = [(pairing.pairs[pairing.agreed], pairing) for pairing in pairings if pairing.agreed < len(pairing.pairs)]
    first = min(missed, key=lambda miss: miss[0].tick, default=None)
    known = [
        margin for pair in pairs for value, margin in zip(*pair.reading[3:5], strict=True) if not math.isnan(value)
    ]
    rounding = max(known) if max(known) > scene.tolerance else 0.0
    warnings = []
    if unused := len(tracks) - len(pairings):
        warnings.append(
            tr("Earlier runs, or entities that are not in the scene, were left out: {count}.", count=unused)
        )
    if outside := sum(len(pairing.track.readings) - len(pairing.pairs) for pairing in pairings):
        warnings.append(
            tr("Lines from before or after the run, or about bystanders, were left out: {count}.", count=outside)
        )
    notes = [*_match_notes(pairings, run), *(_miss_notes(*first) if first else _proof(pairings, known, rounding))]
    matches = [
        Match(one.track.logger, one.id, one.offset, one.pairs[0].reading.line, len(one.pairs)) for one in pairings
    ]
    comparison = LogComparison(
        _paths(pairs), _difference(*first) if first else None, _expectations(pairs, run, scene), pairs[-1].tick,
        warnings, rounding, matches, notes,
    )  # fmt: skip
    return comparison, [pairing.track for pairing in pairings]


def run_for(scene: Scene, tracks: list[Track]) -> OurRun:
    """Long enough for a flight or a fuse that begins in the scene's last tick."""
    spans = (_LONGEST_FUSE if one.logger != "projectiles" else (one.readings[-1].tick or 0) + 1 for one in tracks)
    kinds = {reading.kind for track in tracks for reading in track.readings}
    return OurRun(scene.setup, scene.ticks, scene.ticks + min(max(spans), _MOST_EXTRA_TICKS), kinds)


def _trusted(reading: Reading, scene: Scene) -> Reading:
    """From October 2024, Carpet takes the entity's motion off the push that it prints."""
    if reading.kind == "pushed" and since(scene.version, "1.21.2"):
        reading = reading._replace(values=reading.values[:3] + UNKNOWN)
    return reading._replace(margins=tuple(max(margin, scene.tolerance) for margin in reading.margins))


def _pairings(tracks: list[Track], run: OurRun) -> list[Pairing]:
    """A log may hold a whole evening. For each entity, and each other logger, the last track that fits counts."""
    found: list[Pairing] = []
    nearest: Pairing | None = None
    taken: set[str] = set()
    for track in reversed(tracks):
        if track.logger in SHARED_CLOCK and any(pairing.track.logger == track.logger for pairing in found):
            continue
        pairing = pair_track(track, run, taken)
        if pairing and not pairing.agreed and taken and (rival := pair_track(track, run)) and rival.agreed:
            continue  # An earlier run of an entity that has its track, and no evidence about one that starts beside it.
        if pairing and pairing.pairs and pairing.anchored:
            found.append(pairing)
            taken.update(filter(None, [pairing.id]))
        elif pairing and pairing.pairs:
            nearest = nearest or pairing
    # A logger with no fit at all is a difference, unless others show that its lines may be about something else.
    return found[::-1] or ([nearest] if nearest else [])


def _difference(pair: Pair, pairing: Pairing) -> LogDifference:
    reading, tick, row = pair
    if row is None:
        gone = reading.kind == "exploded"
        return (
            LogDifference(tick, pairing.id, "removed", gone, not gone)
            if pairing.id
            else LogDifference(tick, "", "missing", True, False)
        )
    index = pair.first_miss or 0
    component = f"{VECTORS[reading.kind][index // 3]}.{'xyz'[index % 3]}"
    return LogDifference(tick, row.id, component, reading.values[index], row.values[index])


def _settled_vectors(pair: Pair, run: OurRun) -> Iterator[tuple[int, str, int]]:
    """For each vector that is also the entity's at the end of a tick: that tick, `pos` or `vel`, and its index."""
    reading, tick, row = pair
    tick -= reading.kind == "state"
    end = row and run.by_entity.get(("data", row.id), {}).get(tick)
    for index, name in enumerate(VECTORS[reading.kind]):
        for key, at in (("pos", 0), ("vel", 3)):
            same = end and row and math.dist(end.values[at : at + 3], row.values[index * 3 :][:3]) < 1e-9
            if same and row and key in (name, row.part) and not math.isnan(reading.values[index * 3]):
                yield tick, key, index * 3
                break


def _expectations(pairs: list[Pair], run: OurRun, scene: Scene) -> list[dict[str, Any]]:
    rows = []
    for pair in pairs:
        for tick, key, at in _settled_vectors(pair, run) if pair.row and pair.row.id in scene.kinds else ():
            margin = float(f"{max(pair.reading.margins[at : at + 3]) * 1.000001:.7g}")
            row = {"tick": tick, "id": pair.row and pair.row.id, key: list(pair.reading.values[at : at + 3])}
            rows.append(row | {"tolerance": margin})
    return rows


def _paths(pairs: list[Pair]) -> dict[str, dict[int, Vec3]]:
    paths: dict[str, dict[int, Vec3]] = {}
    for reading, tick, row in pairs:
        if row:
            path = paths.setdefault(row.id, {})
            names = [name if name != "value" else row.part for name in VECTORS[reading.kind]]
            at = next((index * 3 for index, name in enumerate(names) if name in ("pos", "centre")), None)
            if at is not None and not math.isnan(reading.values[at]):
                path[tick - (reading.kind == "state")] = Vec3(*reading.values[at : at + 3])
    return paths


def _match_notes(pairings: list[Pairing], run: OurRun) -> Iterator[str]:
    for pairing in pairings[:_MATCHES_NAMED]:
        (reading, tick, _), last = pairing.pairs[0], pairing.pairs[-1]
        facts = {"logger": pairing.track.logger, "line": reading.line, "theirs": reading.tick, "ours": tick}
        if pairing.id:
            yield tr(
                "The {logger} logger, from line {line}, follows {id}. Its tick {theirs} is tick {ours} here.",
                id=pairing.id,
                **facts,
            )
            if (
                pairing.track.logger == "projectiles"
                and pairing.is_whole
                and last.tick not in run.by_entity.get(("exploded", pairing.id), {})
            ):
                yield tr(
                    "Its lines end in tick {tick}, and here {id} does not end then.", tick=last.tick, id=pairing.id
                )
        elif pairing.offset is not None:
            yield tr("In the {logger} logger, from line {line}, game time {theirs} is tick {ours} here.", **facts)
        else:
            yield tr("/data get gives no tick. From line {line}, its answers are taken as ticks {first} to {last}.",
                     line=reading.line, first=tick, last=last.tick)  # fmt: skip
    if len(pairings) > _MATCHES_NAMED:
        yield tr("More entities were matched in the same way: {count}.", count=len(pairings) - _MATCHES_NAMED)


def _miss_notes(pair: Pair, pairing: Pairing) -> Iterator[str]:
    yield tr("The difference is at line {line} of the log. Lines of that logger that agree before it: {count}.",
             line=pair.reading.line, count=pairing.agreed)  # fmt: skip
    if not pairing.agreed and pairing.track.logger not in SHARED_CLOCK:
        yield tr(
            "The starts differ, as a throw and lit TNT do at random. Start the entity from the log, and compare again."
        )


def _proof(pairings: list[Pairing], margins: list[float], rounding: float) -> Iterator[str]:
    if not rounding:
        yield tr(
            "All {count} numbers are exact, so this proves those states. It says nothing of the ticks between them.",
            count=len(margins),
        )
        return
    yield tr("This proves that each of {count} numbers is within {margin} of ours, and no more: the log is rounded.",
             count=len(margins), margin=number(rounding, 9))  # fmt: skip
    if rounding >= 0.01:
        yield tr("A piston's gap of 0.01 could be wrong unseen. To check every bit, export a data pack.")
    if any(pairing.track.logger in SHARED_CLOCK for pairing in pairings):
        yield tr("Moves and explosions that happen only here are not noticed.")
