"""One row for each change between releases, oldest first."""

from dataclasses import replace
from functools import cache
from typing import Any, Final

from sandbox.physics.core.java import f32
from sandbox.physics.core.rules.releases import release_index
from sandbox.physics.core.rules.rule_set import Rules


class Change:
    """`summary` is shown to users, so it has a translation. `coverage.py` says what recordings back."""

    def __init__(self, since: str, mechanic: str, summary: str, **values: Any) -> None:
        self.since = since
        self.mechanic = mechanic
        self.summary = summary
        self.values = values

    def applied_to(self, rules: Rules) -> Rules:
        return replace(rules, **self.values)

    def __repr__(self) -> str:
        return f"{self.since}: {self.summary}"


# fmt: off
CHANGES: Final[list[Change]] = [
    Change("1.9", "collision", "Lily pads, ladders, farmland and piston arms change shape", block_shapes="1.9"),
    Change("1.9", "bounce", "Things that are not alive bounce at 0.8", non_living_bounce=0.8),
    Change("1.9", "pistons", "Pistons push by depth, with a fix-out", piston_pushes_by_depth=True),
    Change("1.9", "thrown", "A throw inherits the thrower's motion", throw_inherits_motion=True),
    Change("1.9", "hits", "A projectile ignores the first entity it meets", owner_protection="first_met"),
    Change("1.9", "mobs", "The velocity cut-off falls from 0.005 to 0.003", velocity_cutoff=0.003),
    Change("1.9", "pushing", "Players push and are pushed", players_push=True),
    Change("1.9", "tnt", "TNT explodes in its 80th tick, not its 81st", tnt_extra_tick=False),
    Change("1.9", "explosions", "The blast damage factor falls from 8 to 7", blast_damage_factor=7.0),
    Change("1.9", "walking", "The walking angle uses one float32 constant", walk_angle_by_pi=False),
    Change("1.9", "sneaking", "A sneaking player is 1.65 high", sneaking_height=1.65),
    Change("1.9", "knockback", "Knockback is two pushes, with no lift in the air", knockback_in_two_pushes=True),
    Change("1.9", "knockback", "Attacks have a cooldown", attack_cooldown=True),
    Change("1.9", "gliding", "Players glide with an elytra", gliding=True),
    Change("1.11", "pistons", "Pistons move an entity at most 0.51 an axis in a tick", piston_limit=True),
    Change("1.11", "sneaking", "The edge guard looks 0.6 down, not 1", edge_probe_by_step_height=True),
    Change("1.11", "pushing", "Crammed mobs take damage", cramming=True),
    Change("1.11.1", "rockets", "A firework rocket pushes a glider", rockets_boost=True),
    Change("1.12", "bounce", "Beds bounce", beds_bounce=True),
    Change("1.13", "redstone", "Redstone is simulated", redstone=True),
    Change("1.13", "collision", "Shapes are grids, with 1e-7 of slack", grid_collision=True, block_shapes="1.13"),
    Change("1.13", "collision", "A wall counts as hit from 1e-5", tolerant_collision_flag=True),
    Change("1.13", "fluids", "Fluids act by depth, and items float", fluids_by_depth=True),
    Change("1.14", "axis_order", "The larger horizontal axis is clipped first", larger_axis_first=True),
    Change("1.14", "collision", "One-axis moves are clipped in block coordinates", local_single_axis_clip=True),
    Change("1.14", "collision", "Moves shorter than 0.000316 are lost", tiny_moves="lost"),
    Change("1.14", "collision", "Hitting a corner keeps the X velocity", corner_keeps_x_velocity=True),
    Change("1.14", "step_up", "A step-up settles by the fall as well as the rise", step_up="settle_with_fall"),
    Change("1.14", "tnt", "Gravity and drag of TNT, items and carts become doubles", double_body_constants=True),
    Change("1.14", "items", "Resting items move only every fourth tick", items_rest=True),
    Change("1.14", "walking", "Key input is worked out in double", double_input=True),
    Change("1.14", "sneaking", "Crouching is a pose, 1.5 high", crouch_pose=True, sneaking_height=1.5),
    Change("1.14", "walking", "Holding jump climbs a ladder", jump_climbs=True),
    Change("1.14", "knockback", "Knockback is worked out in double", double_knockback=True),
    Change("1.15", "block_effects", "Soul sand slows by a velocity multiplier", velocity_multiplier=True),
    Change("1.15", "chunks", "An arrival through a portal loads chunks", portal_tickets=True),
    Change("1.16", "pistons", "A retracting head pushes with a short arm", short_retracting_head=True),
    Change("1.16", "hits", "A projectile spares its owner until it has left", owner_protection="left_owner"),
    Change("1.16", "fluids", "Lava has a depth and a flow", shallow_lava=True),
    Change("1.16", "knockback", "Knockback resistance scales the push", resistance_scales_knockback=True),
    Change("1.16", "redstone", "Dust powers every side that it is drawn towards", dust_powers_as_drawn=True),
    Change("1.16.2", "sneaking", "The edge guard also works just above the ground", edge_guard_above_ground=True),
    Change("1.16.2", "hits", "Projectiles hit collision shapes, not outlines", rays_hit_outlines=False),
    Change("1.16.2", "projectile_contact", "Blocks act on thrown items that touch them", projectile_contact=True),
    Change("1.16.2", "portals", "An entity keeps its place in the portal, and the Nether is searched 16 blocks wide",
           portals_keep_place=True, exit_measured_to_centre=True),
    Change("1.17", "collision", "The position is the state, and the box follows it", box_is_state=False),
    Change("1.17", "explosions", "Square roots are no longer rounded to float32", float_roots=False),
    Change("1.17", "redstone", "Water no longer breaks rails", water_breaks_rails=False),
    Change("1.17", "portals", "The exit search measures between cell corners", exit_measured_to_centre=False),
    Change("1.18", "collision", "Every move is clipped in world coordinates", local_single_axis_clip=False),
    Change("1.18", "walking", "A glancing hit on a wall does not end a sprint", glancing_hits_keep_sprint=True),
    Change("1.18", "heights", "The Overworld reaches from y = −64 to 319", tall_overworld=True),
    Change("1.18", "gliding", "A glide uses the true cosine of the pitch", true_glide_cosine=True),
    Change("1.18.2", "collision", "Each blocked axis loses its velocity",
           tolerant_wall_stop=True, corner_keeps_x_velocity=False),
    Change("1.18.2", "falling", "A fast fall through water or a ladder resets the fall", fall_reset_ray=True),
    Change("1.18.2", "walking", "Sprinting in the air is 0.02f + 0.006f", summed_air_sprint=True),
    Change("1.18.2", "redstone", "Falling sand leaves its cell at once", sand_leaves_at_once=True),
    Change("1.19", "sneaking", "The edge guard ignores a rising player", edge_guard_needs_descent=True),
    Change("1.19", "falling", "Each drop is rounded to float32 before it is added", fall_distance="float_terms"),
    Change("1.19", "thrown", "Spread is triangular, not Gaussian", triangular_spread=True),
    Change("1.19", "redstone", "Block updates wait in a chain", chained_updates=True),
    Change("1.19.3", "block_effects", "Block contact is inset by 1e-7, not 0.001", contact_inset=1e-7),
    Change("1.19.3", "portals", "An entity that leaves a portal is moved clear of blocks",
           portal_exit_avoids_blocks=True),
    Change("1.19.4", "walking", "Sprinting in the air is 0.025999999f, with no delay",
           summed_air_sprint=False, air_sprint_lags=False),
    Change("1.19.4", "boats", "A dispensed boat starts clear of the dispenser", boats_clear_the_dispenser=True),
    Change("1.19.4", "redstone", "Pressure plates feel 1/16 further out", plate_inset=0.0625),
    Change("1.20", "supporting_block", "The supporting block decides what is underfoot", supporting_block=True),
    Change("1.20", "honey_carrying", "The zone in which honey carries changes", honey_zone_top=1.5000010000000001),
    Change("1.20", "explosions", "Blast Protection scales the impulse", blast_protection="highest_level"),
    Change("1.20", "walking", "Jump Boost is added in float32", float_jump_boost=True),
    Change("1.20.2", "redstone", "Dust and gates lose support on a shape update",
           gates_lose_support_on_shape_update=True),
    Change("1.20.4", "explosions", "Blast damage is no longer a whole number", whole_blast_damage=False),
    Change("1.20.5", "thrown", "Projectile gravity is a double, not a float32", double_projectile_gravity=True),
    Change("1.20.5", "thrown", "Dispensers no longer aim 0.1 up", dispenser_aims_up=False),
    Change("1.20.5", "sneaking", "The edge guard probes a slab under the feet", edge_probe="slab"),
    Change("1.20.5", "boats", "Boat gravity is a double", double_boat_gravity=True),
    Change("1.20.5", "items", "Items float from a depth of 0.1f", items_float_at_fixed_depth=True),
    Change("1.20.5", "walking", "The sprint-jump boost is a double", double_sprint_jump=True),
    Change("1.21", "step_up", "Each nearby top face is a candidate for a step-up", step_up="candidates"),
    Change("1.21", "block_effects", "Movement efficiency offsets slow blocks", movement_efficiency=True),
    Change("1.21", "fireballs", "A fireball thrusts along its velocity", fireball_thrust_follows_velocity=True),
    Change("1.21", "explosions", "Blast Protection adds up over all armour", blast_protection="attribute"),
    Change("1.21", "boats", "A boat entering water checks for room", boats_check_room=True),
    Change("1.21", "knockback", "The knockback direction is redrawn below 1e-5", knockback_redraw_below=f32(1e-5)),
    Change("1.21", "portals", "The first portal cell touched counts, and its edge is a double",
           portal_notes_first_cell=True, float_portal_edge=False),
    Change("1.21", "portal_entities", "TNT, falling blocks and ridden vehicles cross portals", portals_take_all=True),
    Change("1.21", "portal_entities", "A pearl brings its owner from another dimension", owner_follows_pearl=True),
    Change("1.21.2", "thrown", "The tick is reordered: gravity and drag come before the move",
           gravity_before_move=True),
    Change("1.21.2", "collision", "Tiny moves count if nothing is in the way", tiny_moves="kept_if_free"),
    Change("1.21.2", "block_effects", "Block contact follows the move, along the whole way",
           contact_path="straight", contact_inset=f32(1e-5)),
    Change("1.21.2", "block_effects", "The honey slide allows for gravity and drag", honey_undoes_gravity=True),
    Change("1.21.2", "falling", "Sneaking onto slime does no damage", sneaking_onto_slime_hurts=False),
    Change("1.21.2", "fluids", "Vectors down to 1e-5 can be normalised", normalise_threshold=f32(1e-5)),
    Change("1.21.2", "explosions", "A player's blast impulse is sent as a double", double_player_impulse=True),
    Change("1.21.2", "walking", "A jump never lowers the upward velocity", jump_never_lowers=True),
    Change("1.21.2", "boats", "A fall never breaks a boat", boats_break_on_landing=False),
    Change("1.21.2", "hits", "A player keeps its velocity when a pearl teleports it", teleport_keeps_velocity=True),
    Change("1.21.2", "portal_entities", "A portal turns the velocity the other way round", portal_turns_by_yaw=True),
    Change("1.21.2", "portal_entities", "The portal cooldown is 2 for projectiles and 10 for vehicles",
           short_portal_cooldowns=True),
    Change("1.21.2", "chunks", "A thrown pearl loads its chunk", pearl_tickets=True),
    Change("1.21.4", "redstone", "String is pressed by contact alone", string_pressed_by_contact=True),
    Change("1.21.5", "block_effects", "Block contact follows the move axis by axis", contact_path="legs"),
    Change("1.21.5", "fluids", "Any open block can be a bubble column's surface", bubble_surface_any_open_block=True),
    Change("1.21.5", "projectile_contact", "Bubble columns speed projectiles without limit",
           bubbles_limit_projectiles=False),
    Change("1.21.5", "falling", "The fall distance is a double", fall_distance="double"),
    Change("1.21.5", "sneaking", "The edge guard's slab is inset by 1e-7", edge_probe="inset_slab"),
    Change("1.21.5", "hits", "An entity is hit where the ray enters it", entity_hit_at_entry=True),
    Change("1.21.5", "mobs", "Mobs without AI keep their velocity", no_ai_drag=False),
    Change("1.21.5", "walking", "Diagonal input is stretched to a square", square_input=True),
    Change("1.21.5", "walking", "A player's horizontal cut-off is by length", cutoff_by_horizontal_length=True),
    Change("1.21.5", "redstone", "Removal hooks need neighbour updates or a piston", removal_hooks_need_flags=True),
    Change("1.21.6", "hits", "The 0.3 hit margin grows with the projectile's age", hit_margin_grows=True),
    Change("1.21.9", "block_effects", "Block contact follows the box's leading corner", contact_path="leading_corner"),
    Change("1.21.9", "falling", "The ray that resets a fall is at most 8 long", fall_ray_limit=8.0),
    Change("1.21.9", "explosions", "A blast too near for a direction still damages", normalised_blast_direction=True),
    Change("1.21.9", "knockback", "The velocity packet is scaled, not in 1/8000", scaled_velocity_packet=True),
    Change("1.21.10", "fluids", "A bubble column must really be touched", bubbles_need_overlap=True),
    Change("1.21.10", "pistons", "The stuck multiplier no longer scales a piston's push",
           stuck_multiplier_scales_pistons=False),
    Change("1.21.11", "walking", "The sine table's index is worked out in double", double_sine_index=True),
    Change("26.1", "fluids", "Fluid depth counts from the box's own underside", fluids_from_real_bottom=True),
    Change("26.1", "mobs", "Babies and rabbits change size", baby_sizes="26.1"),
    Change("26.1", "redstone", "String waits for its pending tick", string_waits_for_pending_tick=True),
    Change("26.1", "redstone", "Note blocks on copper play the trumpet", copper_plays_trumpet=True),
    Change("26.2", "mobs", "Baby zombies and villagers are 0.98 high", baby_sizes="26.2"),
    Change("26.2", "bounce", "Bouncing is by restitution", restitution=True),
    Change("26.2", "tnt", "Air drag of TNT, items and carts is a float32", float_air_drag=True),
    Change("26.2", "items", "A resting item repeats its block contact", resting_items_keep_contact=True),
    Change("26.3", "bounce", "A fall of exactly one tick's gravity does not bounce", restitution_stops_at_gravity=True),
    Change("26.3", "redstone", "String stays attached when a hook breaks", broken_hook_leaves_string=True),
    Change("26.3", "step_up", "A step-up sees solid entities above", solid_entities_reach_step=True),
]
# fmt: on


@cache
def rules_for(release: str) -> Rules:
    """The rules of a name in `RELEASES`."""
    values: dict[str, Any] = {"version": release}
    for change in changes_between("1.8.9", release):
        values.update(change.values)
    return Rules(**values)


def changes_between(first: str, second: str) -> list[Change]:
    """The rows that tell two releases apart, oldest first."""
    older, newer = sorted([release_index(first), release_index(second)])
    return [change for change in CHANGES if older < release_index(change.since) <= newer]
