#version 330 core
// Averages the SAMPLES by SAMPLES samples of each pixel.
uniform sampler2D solids;
in vec2 place;
out vec4 result;

void main() {
#if SAMPLES == 2
    result = textureLod(solids, place * 0.5 + 0.5, 0.0);  // Filtering halfway between four samples is their mean.
#else
    result = vec4(0.0);
    for (int y = 0; y < SAMPLES; y++)
        for (int x = 0; x < SAMPLES; x++)
            result += texelFetch(solids, ivec2(gl_FragCoord.xy) * SAMPLES + ivec2(x, y), 0);
    result /= float(SAMPLES * SAMPLES);
#endif
}
