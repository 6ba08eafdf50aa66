#version 330 core
flat in vec4 ink;
flat in vec3 slab;
flat in vec3 shift_x;
flat in vec3 shift_y;
flat in vec3 light;
out vec4 result;

void main() {
    vec3 middle = shift_x * (gl_PointCoord.x - 0.5) + shift_y * (0.5 - gl_PointCoord.y);
    vec3 entries = middle - slab, exits = middle + slab;
    float entry = max(entries.x, max(entries.y, entries.z));
    if (entry > min(exits.x, min(exits.y, exits.z))) discard;
    result = vec4(ink.rgb * (entry == entries.x ? light.x : entry == entries.y ? light.y : light.z), ink.a);
}
