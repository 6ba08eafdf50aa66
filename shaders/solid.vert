#version 330 core
uniform mat4 view_projection;
// From the camera's target to the origin of `position`, in two parts so that nothing near the target is rounded.
uniform vec3 coarse_offset;
uniform vec3 fine_offset;
in vec3 position;
in vec3 tile_position;
in vec4 color;
out vec2 uv;
flat out float layer;
out vec4 tint;

void main() {
    // The max() keeps the compiler from adding the two offsets first.
    vec3 from_target = max(position + coarse_offset, vec3(-1e30)) + fine_offset;
    gl_Position = view_projection * vec4(from_target, 1.0);
    uv = tile_position.xy;
    layer = tile_position.z;
    tint = color;
}
