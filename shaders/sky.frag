#version 330 core
uniform vec3 sky_top;
uniform vec3 sky_horizon;
uniform vec3 sky_bottom;
in vec2 place;
out vec4 result;

void main() {
    float height = place.y - 0.35;
    float away = min(1.0, 0.42 * height * height + 0.16 * place.x * place.x);
    vec3 edge = mix(sky_bottom, sky_top, smoothstep(-0.4, 0.4, height));
    result = vec4(mix(sky_horizon, edge, away * (2.0 - away)), 1.0);
}
