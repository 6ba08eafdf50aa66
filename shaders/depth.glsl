// Marks test the depth of the blocks themselves, so that one pass can draw them dimmer where they are hidden.
uniform sampler2D solid_depth;
uniform int samples;
// How far behind a surface still counts as on it: a constant, and a share of the distance in perspective.
uniform vec2 depth_slack;

bool is_hidden(float depth) {
    float surface = texelFetch(solid_depth, ivec2(gl_FragCoord.xy) * samples, 0).r;
    return min(depth, 1.0) - surface > depth_slack.x + depth_slack.y * (1.0 - surface) + 3e-7;
}
