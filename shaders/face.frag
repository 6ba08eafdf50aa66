#version 330 core
#include "depth.glsl"
flat in vec4 ink;
out vec4 result;

void main() {
    result = vec4(ink.rgb, 1.0) * ink.a * (is_hidden(gl_FragCoord.z) ? 0.3 : 1.0);
}
