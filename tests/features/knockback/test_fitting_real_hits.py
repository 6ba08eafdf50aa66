"""Hits as owners really get them: through a client, off a HUD, from a log, and from servers with further settings."""

import gzip
import math
from dataclasses import replace
from random import Random

import pytest

from sandbox import SceneError
from sandbox.features.knockback.files.hit_log import MARK, logger_script
from sandbox.features.knockback.files.observations import hits_text, read_hits
from sandbox.features.knockback.fitting.fit import fit_hits
from sandbox.features.knockback.replay import observe, server_velocity
from sandbox.physics.core.geometry import Vec3
from sandbox.physics.state.knockback_profile import KOHI
from tests.support.hits import missed_by, random_hits, random_profile


@pytest.fixture
def saved(tmp_path):
    def saved(hits):
        (tmp_path / "hits.csv").write_text(hits_text(hits), encoding="utf-8")
        return read_hits(tmp_path / "hits.csv").hits

    return saved


def as_a_client_sees(hit, decimals):
    def down(value, step):
        return round(math.floor(value / step) * step, decimals)

    attacker, victim = (tuple(down(part, 1 / 32) for part in pos) for pos in (hit.attacker, hit.victim))
    return replace(hit, attacker=attacker, victim=victim, yaw=down(hit.yaw, 360 / 256))


def off_a_hud(hit, decimals):
    x, y, z = hit.velocity
    drag = 0.546000063419342 if hit.on_ground else 0.9100000262260437
    return replace(hit, velocity=Vec3(*(round(v, decimals) for v in (x * drag, (y - 0.08) * 0.98000002, z * drag))))


@pytest.mark.parametrize("seed", range(6))
def test_a_clients_coarse_positions_and_yaw(saved, seed):
    random = Random(seed)
    profile = random_profile(random)
    hits = random_hits(random, profile, 100 + 60 * seed, airborne=seed % 2 / 2)
    fit = fit_hits(saved([as_a_client_sees(hit, 3 if seed % 3 else 6) for hit in hits]))
    assert (fit.verdict, fit.outliers, missed_by(fit, profile)) == ("exact", [], {})
    for key in ("horizontal", "extra_horizontal", "extra_vertical"):
        assert getattr(fit.profile, key) == pytest.approx(getattr(profile, key), abs=0.002)


def test_the_reported_client_hits(shared):
    fit = fit_hits(read_hits(shared / "faults" / "knockback" / "client-hits.csv").hits)
    assert (fit.profile.horizontal, fit.profile.extra_horizontal, fit.profile.extra_vertical) == (0.3, 0.35, 0.08)


@pytest.mark.parametrize("decimals", [3, 4, 8])
@pytest.mark.parametrize("airborne", [0, 0.5])
def test_velocities_read_a_tick_late(saved, decimals, airborne):
    hits = random_hits(Random(decimals), KOHI, 20, airborne)
    fit = fit_hits(saved([off_a_hud(hit, decimals) for hit in hits]))
    assert (fit.delay, fit.profile, fit.estimates["horizontal"].identified) == (1, KOHI, True)
    prompt = [replace(hit, velocity=Vec3(*(round(part, decimals) for part in hit.velocity))) for hit in hits]
    assert fit_hits(saved(prompt)).delay == 0


def test_a_weak_push_that_may_be_a_late_reading_is_not_reported_as_sure(saved):
    hits = random_hits(Random(1), replace(KOHI, horizontal=0.2113, extra_horizontal=0.2571), 10, airborne=0)
    hits = saved([replace(hit, velocity=Vec3(*(round(part, 2) for part in hit.velocity))) for hit in hits])
    assert not any(each.identified for each in fit_hits(hits).estimates.values())
    assert fit_hits(hits, delay=0).profile.horizontal == pytest.approx(0.2113, abs=0.005)


@pytest.mark.parametrize(
    "further",
    [
        {"air_horizontal": 0.41, "air_vertical": 0.3},
        {"air_horizontal_multiplier": 1.2, "air_vertical_multiplier": 0.9},
        {"sprint_horizontal_multiplier": 1.15, "sprint_vertical_multiplier": 1.1},
        {"wtap_extra_horizontal": 0.3, "wtap_extra_vertical": 0.02},
        {"range_factor": 0.04, "range_start": 1.5},
        {"range_factor": 0.1, "range_start": 1.0, "range_max": 0.12},
        {"horizontal_min": 0.5, "horizontal_max": 1.0, "vertical_max": 0.45},
        {"vertical_floor": 0.28, "add_horizontal": 0.05},
        {"air_horizontal_multiplier": 0.8, "range_factor": 0.03, "range_start": 2.0, "vertical_min": 0.3},
    ],
)
def test_further_settings_are_found(further):
    profile = replace(KOHI, **further)
    hits = random_hits(Random(3), profile, 120)
    hits[5] = replace(hits[5], sprint=not hits[5].sprint)
    fit = fit_hits(hits)
    assert (fit.verdict, fit.outliers, fit.profile, missed_by(fit, profile)) == ("exact", [5], profile, {})


def test_projectiles_get_their_own_values(saved):
    profile = replace(KOHI, rod_horizontal=0.45, rod_vertical=0.3, arrow_horizontal=0.2, arrow_vertical=0.25)
    hits = random_hits(Random(4), profile, 40)
    hits += [observe(replace(hit, weapon=weapon), profile) for hit in hits[:6] for weapon in ("rod", "arrow")]
    assert fit_hits(saved(hits)).profile == profile


def log_line(hit):
    cells = {
        "weapon": "PLAYER", "attacker": "{},64.0,{}".format(*hit.attacker), "victim": "{},64.0,{}".format(*hit.victim),
        "yaw": hit.yaw, "sprint": str(hit.sprint).lower(), "level": hit.level, "on_ground": str(hit.on_ground).lower(),
        "server_vel": ",".join(map(str, server_velocity(hit, "1.8.9"))),
        "sent": ",".join(f"{part + math.copysign(9e-5, part):.15E}" for part in hit.velocity),
    }  # fmt: skip
    assert all(f"{key}=%" in logger_script() for key in cells)
    return f"[12:00:01] [Server thread/INFO]: {MARK} {' '.join(f'{k}={v}' for k, v in cells.items())} end"


@pytest.mark.parametrize("pack", [bytes, gzip.compress, lambda raw: raw.decode("gbk").encode("utf-16")])
def test_a_servers_log(tmp_path, pack):
    lines = [log_line(hit) for hit in random_hits(Random(5), KOHI, 40)]
    chat = lines[0].replace(": ", ": <Alex> [x]: ")
    path = tmp_path / "latest.log"
    path.write_bytes(pack("\r\n".join(["[12:00:00] 玩家", chat, *lines, lines[0][:150]]).encode("gbk")))
    hits, remarks = read_hits(path)
    assert (len(hits), fit_hits(hits).profile, remarks) == (
        40,
        KOHI,
        ["These lines are damaged, and are left out: 43."],
    )
    path.write_bytes(pack(b"[12:00:00] [Server thread/INFO]: Done"))
    with pytest.raises(SceneError, match="logger"):
        read_hits(path)
