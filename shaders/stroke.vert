#version 330 core
// One quad on the screen for each segment. It is clipped here, so that a very long one keeps its dashes and width.
uniform mat4 view_projection;
uniform vec2 viewport;
uniform float scale;
in vec3 start;
in vec3 end;
in vec4 color;
in vec4 pen;  // Width, shape, opacity when hidden, opacity of the dark edge.
noperspective out vec2 local;  // In pixels: along the stroke, and across it.
flat out vec4 ink;
flat out vec4 form;  // Length, half the width at the start, its change by the end, the length of a dash or 0.
flat out vec2 finish;

const float DASHES = 1.0, SHAFT = 2.0, ARROWHEAD = 3.0, BAR = 4.0;
const float GUARD = 1.1;

void clip(inout vec4 a, inout vec4 b, inout bool gone, vec4 plane) {
    float inside_a = dot(a, plane), inside_b = dot(b, plane);
    gone = gone || (inside_a < 0.0 && inside_b < 0.0);
    vec4 crossing = abs(inside_a) < abs(inside_b)
        ? a + (b - a) * (inside_a / (inside_a - inside_b)) : b + (a - b) * (inside_b / (inside_b - inside_a));
    a = inside_a < 0.0 ? crossing : a;
    b = inside_b < 0.0 ? crossing : b;
}

void main() {
    vec4 a = view_projection * vec4(start, 1.0), b = view_projection * vec4(end, 1.0), true_end = b;
    bool gone = false;
    clip(a, b, gone, vec4(0.0, 0.0, 1.0, 1.0));
    clip(a, b, gone, vec4(1.0, 0.0, 0.0, GUARD));
    clip(a, b, gone, vec4(-1.0, 0.0, 0.0, GUARD));
    clip(a, b, gone, vec4(0.0, 1.0, 0.0, GUARD));
    clip(a, b, gone, vec4(0.0, -1.0, 0.0, GUARD));
    float shape = pen.y;
    gone = gone || (shape >= ARROWHEAD && b != true_end);

    vec3 from = vec3(a.xy * viewport * 0.5, a.z) / a.w, to = vec3(b.xy * viewport * 0.5, b.z) / b.w;
    float span = distance(from.xy, to.xy), radius = pen.x * scale * 0.5, taper = 0.0;
    vec2 along = span > 1e-3 ? (to.xy - from.xy) / span : vec2(1.0, 0.0);
    float head = min(span * 0.7, 9.5 * radius);
    if (shape == SHAFT && span > 1e-3) {
        to = mix(to, from, head * 0.9 / span);
        span -= head * 0.9;
    } else if (shape == ARROWHEAD) {
        from = vec3(to.xy - along * head, to.z);
        span = head;
        radius = max(head * 0.42, radius);
        taper = -radius;
    } else if (shape == BAR) {
        along = vec2(-along.y, along.x);
        span = 13.0 * scale;
        from = vec3(to.xy - along * span * 0.5, to.z);
        to.xy += along * span * 0.5;
    }

    float reach = radius + (pen.w > 0.0 ? 0.5 + scale : 0.5);
    bool at_end = gl_VertexID >= 2;
    vec2 corner = vec2(at_end ? reach : -reach, (gl_VertexID & 1) == 1 ? reach : -reach);
    vec3 point = at_end ? to : from;
    point.xy += along * corner.x + vec2(-along.y, along.x) * corner.y;
    gl_Position = gone ? vec4(2.0, 2.0, 0.0, 1.0) : vec4(point.xy * 2.0 / viewport, clamp(point.z, -1.0, 1.0), 1.0);
    local = corner + vec2(at_end ? span : 0.0, 0.0);
    ink = color;
    // A whole number of dashes, so that both ends of an edge are drawn.
    float dash = shape == DASHES ? span / max(1.0, round(span / (11.0 * scale))) : 0.0;
    form = vec4(span, radius, taper, dash);
    finish = pen.zw;
}
