// Darkens the ground, on the tiles where a shadow may fall.

#ifdef VERTEX

layout(location = 0) in vec4 tile;
out vec3 ray;

void main() {
    gl_Position = vec4(tile_corner(tile), 0.0, 1.0);
    ray = ray_through(gl_Position.xy);
}

#else

const vec3 SHADOW_COLOR = vec3(0.04, 0.09, 0.17);
const float SHADOW_STRENGTH = 0.48;

in vec3 ray;
out vec4 result;

void main() {
    vec3 position = ray * (eye.y / max(-ray.y, 1e-7));
    float shadow = ray.y < 0.0 ? shadow_at(position, vec3(0.0, 1.0, 0.0), 0.0) : 0.0;
    result = vec4(SHADOW_COLOR, 1.0) * (shadow * SHADOW_STRENGTH * (1.0 - haze(length(position))));
}

#endif
