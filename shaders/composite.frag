#version 330 core
// Averages the SAMPLES by SAMPLES samples of each pixel, and puts the sky behind them.
uniform sampler2D solids;
uniform float sky_opacity;
uniform float horizon;
uniform vec3 sky_top;
uniform vec3 sky_horizon;
uniform vec3 sky_bottom;
in vec2 place;
out vec4 result;

void main() {
    ivec2 first = ivec2(gl_FragCoord.xy) * SAMPLES;
    vec4 solid = vec4(0.0);
    for (int y = 0; y < SAMPLES; y++)
        for (int x = 0; x < SAMPLES; x++) solid += texelFetch(solids, first + ivec2(x, y), 0);
    solid /= float(SAMPLES * SAMPLES);

    float height = place.y - horizon;
    float away = min(1.0, 0.42 * height * height + 0.16 * place.x * place.x);
    vec3 sky = mix(sky_horizon, height > 0.0 ? sky_top : sky_bottom, away * (2.0 - away));
    result = solid + vec4(sky, 1.0) * (sky_opacity * (1.0 - solid.a));
}
