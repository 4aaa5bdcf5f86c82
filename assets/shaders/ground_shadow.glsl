// Darkens the ground, on the tiles where a shadow may fall.

#ifdef VERTEX

layout(location = 0) in vec4 tile;
out vec4 in_map; // homogeneous; w: 1 / depth
flat out vec3 setting; // x: texel; y: haze per metre; z: where shadows end

void main() {
    gl_Position = vec4(tile_corner(tile), 0.0, 1.0);
    vec3 ray = ray_through(gl_Position.xy);
    float nearness = -ray.y / eye.y;
    vec4 mapping = shadow_mapping();
    in_map = vec4(ray * light * mapping.w + mapping.xyz * nearness, nearness);
    setting = vec3(options.y, haze_per_metre(), options.z);
    gl_ClipDistance[0] = nearness - 1.0 / slice.y;
    gl_ClipDistance[1] = 1.0 / slice.x - nearness;
}

#else

const vec3 SHADOW_COLOR = vec3(0.04, 0.09, 0.17);
const float SHADOW_STRENGTH = 0.48;

in vec4 in_map;
flat in vec3 setting;
out vec4 result;

void main() {
    float depth = 1.0 / in_map.w;
    float shade = 1.0 - soft_sunlight(in_map.xyz * depth, setting.x);
    shade *= clamp(4.0 - 4.0 * depth / setting.z, 0.0, 1.0) * (1.0 - haze(depth * setting.y));
    result = vec4(SHADOW_COLOR, 1.0) * (shade * SHADOW_STRENGTH);
}

#endif
