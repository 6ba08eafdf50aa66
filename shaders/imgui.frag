#version 330 core
uniform sampler2D image;
uniform bool premultiplied;
in vec2 texture_uv;
in vec4 tint;
out vec4 result;

void main() {
    vec4 texel = texture(image, texture_uv);
    result = tint * vec4(texel.rgb * (premultiplied ? 1.0 : texel.a), texel.a);
}
