// Shapes and models, lit in linear light by the sun, the sky and the ground.

const float GAMMA = 2.2;

#ifdef VERTEX

uniform vec2 slice; // clip z = x * depth + y
uniform vec4 material_color;

layout(location = 0) in vec3 vertex;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec4 rotation;
layout(location = 4) in vec4 place; // w: highlight
layout(location = 5) in vec4 scale;
layout(location = 1) in vec3 vertex_normal;
layout(location = 6) in vec4 solid_color;
layout(location = 7) in vec4 solid_emission;
centroid out vec3 position;
centroid out vec3 smooth_normal;
out vec2 uv;
flat out vec4 color;
flat out vec4 emission; // w: -1 when mirrored, else 1

vec3 to_linear(vec3 srgb) {
    return pow(max(srgb, 1e-6), vec3(GAMMA));
}

void main() {
    position = place_vertex(vertex, vertex_uv, rotation, place.xyz, scale);
    float mirror = scale.x * scale.y * scale.z < 0.0 ? -1.0 : 1.0;
    vec3 size = scale.xyz / length(scale.xyz) + 1e-7;
    smooth_normal = rotate(rotation, vertex_normal / size);
    smooth_normal /= max(length(smooth_normal), 1e-9);
    uv = vertex_uv;
    color = vec4(to_linear(solid_color.rgb * material_color.rgb), min(solid_color.a * material_color.a, 1.0));
    emission = vec4(to_linear(solid_emission.rgb) + 0.09 * place.w * to_linear(HIGHLIGHT_COLOR), mirror);

    vec3 seen = position * camera;
    gl_Position = vec4(seen.xy / lens.xy, slice.x * seen.z + slice.y, seen.z);
    gl_ClipDistance[0] = ground_clearance(position);
}

#else

const vec3 SUN_LIGHT = vec3(0.72, 0.66, 0.56);
const vec3 SKY_LIGHT = vec3(0.33, 0.39, 0.49);
const vec3 GROUND_LIGHT = vec3(0.19, 0.21, 0.19);
const vec3 FILL_LIGHT = vec3(0.12); // from the eye, so that shaded faces still differ

uniform sampler2D base_texture;
uniform float two_sided;

centroid in vec3 position;
centroid in vec3 smooth_normal;
in vec2 uv;
flat in vec4 color;
flat in vec4 emission;
out vec4 result;

void main() {
    float distance = length(position);
    vec3 to_eye = position / -distance;
    vec3 normal = normalize(smooth_normal) * (gl_FrontFacing ? emission.w : -emission.w);
    float to_sun = -dot(normal, light[2]);
    float sun = 1.0 - shadow_at(position, to_sun < 0.0 ? -normal : normal, 1.8);

    // A thin sheet lets a little sunlight through.
    float direct = sun * max(to_sun, -0.3 * two_sided * to_sun);
    float facing = clamp(dot(normal, to_eye), 0.0, 1.0);
    vec3 arriving = SUN_LIGHT * direct + mix(GROUND_LIGHT, SKY_LIGHT, 0.5 + 0.5 * normal.y) + FILL_LIGHT * facing;

    float gloss = max(dot(normal, normalize(to_eye - light[2])), 0.0);
    gloss = gloss / (90.0 - 89.0 * gloss); // close to a power, and cheaper
    float rim = (1.0 - facing) * (1.0 - facing);
    vec3 reflected = SUN_LIGHT * (0.35 * direct * gloss * gloss) + SKY_LIGHT * (0.12 * rim * rim);

    vec3 linear = color.rgb * texture(base_texture, uv).rgb * arriving + reflected + emission.rgb;
    linear = min(linear, 0.8) + 0.2 * (1.0 - 0.2 / max(linear - 0.6, 0.2)); // rolls off instead of clipping
    result = vec4(mix(pow(linear, vec3(1.0 / GAMMA)), HAZE_COLOR, haze(distance)), 1.0) * color.a;
}

#endif
