#version 330 core
uniform mat4 view_projection;
in vec3 position;
in vec4 color;
flat out vec4 ink;

void main() {
    ink = color;
    gl_Position = view_projection * vec4(position, 1.0);
}
