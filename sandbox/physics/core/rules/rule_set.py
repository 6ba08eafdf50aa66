"""Every rule that differs between releases. The defaults are those of 1.8.9; `changes.py` dates the rest."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, eq=False, repr=False)
class Rules:
    """There is one for each release, and it is compared by identity, which makes it a cheap key for caches."""

    version: str = "1.8.9"  # For messages only.

    # Arithmetic
    float_roots: bool = True
    normalise_threshold: float = 1e-4
    double_sine_index: bool = False

    # Collision
    box_is_state: bool = True
    block_shapes: Literal["1.8", "1.9", "1.13"] = "1.8"
    grid_collision: bool = False
    larger_axis_first: bool = False
    local_single_axis_clip: bool = False
    tiny_moves: Literal["kept", "lost", "kept_if_free"] = "kept"
    tolerant_collision_flag: bool = False
    tolerant_wall_stop: bool = False
    corner_keeps_x_velocity: bool = False
    step_up: Literal["settle_by_rise", "settle_with_fall", "candidates"] = "settle_by_rise"
    solid_entities_reach_step: bool = False

    # Sneaking at an edge
    edge_probe_by_step_height: bool = False
    edge_guard_above_ground: bool = False
    edge_guard_needs_descent: bool = False
    edge_probe: Literal["box", "slab", "inset_slab"] = "box"

    # The block underfoot
    supporting_block: bool = False
    velocity_multiplier: bool = False
    movement_efficiency: bool = False
    non_living_bounce: float = 1.0
    beds_bounce: bool = False
    restitution: bool = False
    restitution_stops_at_gravity: bool = False

    # Falling
    fall_distance: Literal["float_sum", "float_terms", "double"] = "float_sum"
    fall_reset_ray: bool = False
    fall_ray_limit: float = float("inf")
    sneaking_onto_slime_hurts: bool = True

    # Block contact
    contact_inset: float = 0.001
    contact_path: Literal["end", "straight", "legs", "leading_corner"] = "end"
    honey_undoes_gravity: bool = False
    bubble_surface_any_open_block: bool = False
    bubbles_limit_projectiles: bool = True
    bubbles_need_overlap: bool = False
    boats_break_on_landing: bool = True
    teleport_keeps_velocity: bool = False

    # Pistons
    piston_pushes_by_depth: bool = False
    piston_limit: bool = False
    short_retracting_head: bool = False
    honey_zone_top: float = 1.5000000999999998
    stuck_multiplier_scales_pistons: bool = True

    # Projectiles
    gravity_before_move: bool = False
    double_projectile_gravity: bool = False
    projectile_contact: bool = False
    rays_hit_outlines: bool = True
    owner_protection: Literal["five_ticks", "first_met", "left_owner"] = "five_ticks"
    throw_inherits_motion: bool = False
    triangular_spread: bool = False
    dispenser_aims_up: bool = True
    entity_hit_at_entry: bool = False
    hit_margin_grows: bool = False
    fireball_thrust_follows_velocity: bool = False

    # Fluids
    fluids_by_depth: bool = False
    shallow_lava: bool = False
    fluids_from_real_bottom: bool = False

    # Items, TNT, falling blocks and vehicles
    double_body_constants: bool = False
    float_air_drag: bool = False
    items_rest: bool = False
    items_float_at_fixed_depth: bool = False
    resting_items_keep_contact: bool = False
    tnt_extra_tick: bool = True
    double_boat_gravity: bool = False
    boats_check_room: bool = False

    # Mobs
    velocity_cutoff: float = 0.005
    no_ai_drag: bool = True
    players_push: bool = False
    cramming: bool = False
    baby_sizes: Literal["half", "26.1", "26.2"] = "half"

    # Explosions
    blast_damage_factor: float = 8.0
    whole_blast_damage: bool = True
    blast_protection: Literal["floored", "highest_level", "attribute"] = "floored"
    double_player_impulse: bool = False
    normalised_blast_direction: bool = False

    # Players
    walk_angle_by_pi: bool = True
    double_input: bool = False
    square_input: bool = False
    sneaking_height: float = 1.8
    crouch_pose: bool = False
    jump_climbs: bool = False
    summed_air_sprint: bool = False
    air_sprint_lags: bool = True
    glancing_hits_keep_sprint: bool = False
    float_jump_boost: bool = False
    double_sprint_jump: bool = False
    jump_never_lowers: bool = False
    cutoff_by_horizontal_length: bool = False
    gliding: bool = False
    rockets_boost: bool = False
    true_glide_cosine: bool = False

    # Dimensions, portals and chunks
    tall_overworld: bool = False
    portal_tickets: bool = False
    portals_keep_place: bool = False
    exit_measured_to_centre: bool = False
    portal_exit_avoids_blocks: bool = False
    float_portal_edge: bool = True
    portal_notes_first_cell: bool = False
    portals_take_all: bool = False
    owner_follows_pearl: bool = False
    portal_turns_by_yaw: bool = False
    short_portal_cooldowns: bool = False
    pearl_tickets: bool = False

    # Knockback
    knockback_in_two_pushes: bool = False
    attack_cooldown: bool = False
    double_knockback: bool = False
    resistance_scales_knockback: bool = False
    knockback_redraw_below: float = 1e-4
    scaled_velocity_packet: bool = False

    # Redstone
    redstone: bool = False
    dust_powers_as_drawn: bool = False
    boats_clear_the_dispenser: bool = False
    water_breaks_rails: bool = True
    sand_leaves_at_once: bool = False
    chained_updates: bool = False
    plate_inset: float = 0.125
    gates_lose_support_on_shape_update: bool = False
    string_pressed_by_contact: bool = False
    removal_hooks_need_flags: bool = False
    string_waits_for_pending_tick: bool = False
    broken_hook_leaves_string: bool = False
    copper_plays_trumpet: bool = False
