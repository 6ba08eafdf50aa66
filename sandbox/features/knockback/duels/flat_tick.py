"""A player's tick on the arena's endless stone, with no search for blocks. A test proves it equal to `Player.tick`."""

from typing import Final

from sandbox.features.knockback.arena import GRAVITY, GROUND, GROUND_DRAG, STONE
from sandbox.physics.core.geometry import Vec3
from sandbox.physics.core.java import f32
from sandbox.physics.core.rules import Rules
from sandbox.physics.gameplay.creatures.packet import receive_packets
from sandbox.physics.gameplay.creatures.player import Player
from sandbox.physics.gameplay.creatures.player_input import (
    air_acceleration,
    ground_acceleration,
    input_push,
    jump_velocity,
    movement_input,
)
from sandbox.physics.gameplay.creatures.server_shortcuts import STANDING_VELOCITY
from sandbox.physics.gameplay.creatures.travel import AIR_DRAG, VERTICAL_DRAG
from sandbox.physics.state.level import Level

_JUMP_DELAY: Final = 10
_HARMLESS_FALL: Final = 2.9


def tick_on_flat(level: Level, player: Player, other: Player) -> None:
    """For a player that never sneaks, and has no effect but Speed. A fall that may hurt gets the full tick."""
    rules, keys, was_on_ground, start_y = level.rules, player.keys, player.on_ground, player.y
    sinking = min(player.vy, *(velocity.y for _, velocity in player.packets)) if player.packets else player.vy
    if player.fall_distance - sinking > _HARMLESS_FALL:
        player.tick(level)
        return
    if player.packets:
        receive_packets(level, player)
    drag, gap = GROUND_DRAG if was_on_ground else AIR_DRAG, GROUND - start_y
    if gap == 0.0 and player.server_vel == STANDING_VELOCITY:
        server_on_ground = True
    else:
        x, y, z = _cut_off(*player.server_vel, rules)
        server_on_ground = y < gap
        player.server_vel = Vec3(x * drag, ((0.0 if server_on_ground else y) - GRAVITY) * VERTICAL_DRAG, z * drag)
    if player.immune_for > 0:
        player.immune_for -= 1

    strafe, forward = movement_input(keys, False, rules)
    sprinting = player.sprinting = forward > 0.0 and (player.sprinting or "sprint" in keys)
    vx, vy, vz = _cut_off(player.vx, player.vy, player.vz, rules)
    player.jump_delay = max(0, player.jump_delay - 1) if "jump" in keys else 0
    if "jump" in keys and was_on_ground and player.jump_delay == 0:
        vx, vy, vz = jump_velocity(Vec3(vx, vy, vz), 1.0, 0, sprinting, player.yaw, rules)
        player.jump_delay = _JUMP_DELAY
    if strafe or forward:
        if was_on_ground:
            acceleration = ground_acceleration(STONE, sprinting, player.effects.get("speed", 0), 0, rules)
        else:
            acceleration = air_acceleration(player.was_sprinting if rules.air_sprint_lags else sprinting, rules)
        x, z = input_push(strafe, forward, acceleration, player.yaw, rules)
        vx, vz = vx + x, vz + z

    lands = player.on_ground = vy < gap
    _move(level, player, vx, gap if lands else vy, vz, vy)
    player.vx, player.vy, player.vz = vx * drag, ((0.0 if lands else vy) - GRAVITY) * VERTICAL_DRAG, vz * drag
    player.was_sprinting = sprinting
    if server_on_ground and player.y > start_y:
        player.server_vel = jump_velocity(player.server_vel, 1.0, 0, sprinting, player.yaw, rules)
    if rules.players_push and abs(player.x - other.x) < 1.0 and abs(player.z - other.z) < 1.0:
        player.push_others(level)


def _cut_off(x: float, y: float, z: float, rules: Rules) -> tuple[float, float, float]:
    cutoff = rules.velocity_cutoff
    y = 0.0 if -cutoff < y < cutoff else y
    if rules.cutoff_by_horizontal_length:
        return (0.0, y, 0.0) if x * x + z * z < 9e-6 else (x, y, z)
    return 0.0 if -cutoff < x < cutoff else x, y, 0.0 if -cutoff < z < cutoff else z


def _move(level: Level, player: Player, x: float, y: float, z: float, asked_y: float) -> None:
    rules, square = level.rules, x * x + y * y + z * z
    is_free = rules.tiny_moves == "kept_if_free" and x * x + asked_y * asked_y + z * z - square < 1e-7
    if square > 1e-7 or rules.tiny_moves == "kept" or is_free:
        if rules.box_is_state:
            x0, y0, z0, x1, y1, z1 = player.box
            box = (x0 + x, y0 + y, z0 + z, x1 + x, y1 + y, z1 + z)
            level.place(player, (box[0] + box[3]) / 2.0, box[1], (box[2] + box[5]) / 2.0, box)
        else:
            level.place(player, player.x + x, player.y + y, player.z + z)
    if y < 0.0 and rules.fall_distance == "double":
        player.fall_distance -= f32(y)
    elif y < 0.0 and not player.on_ground:
        player.fall_distance = f32(player.fall_distance - (y if rules.fall_distance == "float_sum" else f32(y)))
    if player.on_ground:
        player.fall_distance = 0.0
