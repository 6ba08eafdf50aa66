#version 330 core
// A distant block as one point, in which the fragment shader finds a plain box.
uniform mat4 view_projection;
uniform vec4 eye;  // From the target; or with w = 0, the direction towards it.
uniform vec3 right;
uniform vec3 up;
uniform float pixels_per_block;  // Where w is 1.
in vec3 centre;  // From the camera's target.
in vec3 half_size;
in vec4 color;
flat out vec4 ink;
flat out vec3 slab;  // Half the length of the ray between the two faces on each axis.
flat out vec3 shift_x;  // How far the middle of that length moves across the point.
flat out vec3 shift_y;
flat out vec3 light;

void main() {
    gl_Position = view_projection * vec4(centre, 1.0);
    vec3 to_eye = eye.xyz - centre * eye.w;
    to_eye /= dot(to_eye, cross(right, up));
    vec3 across = right - cross(right, up) * dot(to_eye, right), upward = up - cross(right, up) * dot(to_eye, up);
    float width = 2.0 * max(dot(abs(across), half_size), dot(abs(upward), half_size));
    gl_PointSize = width * pixels_per_block / gl_Position.w;
    vec3 per_step = 1.0 / (to_eye + 1e-6);
    slab = half_size * 1.04 * abs(per_step);
    shift_x = right * width * per_step;
    shift_y = up * width * per_step;
    light = mix(vec3(0.79, 0.58, 0.69), vec3(0.74, 1.0, 0.88), step(0.0, to_eye));
    ink = vec4(color.rgb * color.a, color.a);
}
