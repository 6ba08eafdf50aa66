#version 330 core
#include "depth.glsl"
uniform float scale;
noperspective in vec2 local;
flat in vec4 ink;
flat in vec4 form;
flat in vec2 finish;
out vec4 result;

void main() {
    float span = form.x, radius = form.y, taper = form.z, dash = form.w;
    float beyond = max(-local.x, local.x - span);
    float rounded = length(vec2(max(beyond, 0.0), local.y)) - radius;
    float pointed = max(beyond, (abs(local.y) - radius - taper * local.x / max(span, 1e-3)) * 0.92);
    float outside = taper == 0.0 ? rounded : pointed;  // In pixels.
    if (dash > 0.0) outside = max(outside, (0.2 - abs(fract(local.x / dash) - 0.5)) * dash);

    float body = clamp(0.5 - outside, 0.0, 1.0);
    bool hidden = is_hidden(gl_FragCoord.z);
    // The edge runs along the sides only: round the ends, it would cut into the next segment of a path.
    bool edged = !hidden && (beyond <= 0.0 || span < 1e-3);
    float rim = edged ? clamp(0.5 + scale - outside, 0.0, 1.0) * finish.y : 0.0;
    result = vec4(ink.rgb * body, body + rim * (1.0 - body)) * ink.a * (hidden ? finish.x : 1.0);
}
