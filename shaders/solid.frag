#version 330 core
uniform sampler2DArray tiles;
uniform sampler2D atlas;  // For a negative layer, whose uv is in pixels.
uniform float least_alpha;
uniform float opaque;  // 1 while drawing what is either solid or absent, 0 while blending.
in vec2 uv;
flat in float layer;
in vec4 tint;
out vec4 result;

void main() {
#if WITH_ATLAS
    vec4 texel = layer < 0.0 ? texture(atlas, uv / vec2(textureSize(atlas, 0))) : texture(tiles, vec3(uv, layer));
#else
    vec4 texel = texture(tiles, vec3(uv, layer));
#endif
    if (texel.a < least_alpha) discard;
    result = vec4(texel.rgb * tint.rgb, texel.a) * mix(tint.a, 1.0 / texel.a, opaque);
}
