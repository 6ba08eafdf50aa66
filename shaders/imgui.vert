#version 330 core
uniform vec2 extent;
in vec2 position;
in vec2 uv;
in vec4 color;
out vec2 texture_uv;
out vec4 tint;

void main() {
    texture_uv = uv;
    tint = vec4(color.rgb * color.a, color.a);
    gl_Position = vec4((position / extent * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
