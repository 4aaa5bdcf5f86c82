// A gradient, thin high cloud, and the sun.

#ifdef VERTEX

out vec3 ray;
flat out vec3 sunlight;

void main() {
    gl_Position = vec4(tile_corner(vec4(-1.0, -1.0, 1.0, 1.0)), 0.0, 1.0);
    ray = ray_through(gl_Position.xy);
    sunlight = light[2];
    gl_ClipDistance[0] = eye.w > 0.0 ? ray.y + 0.01 : 1.0;
}

#else

const vec3 LOW_COLOR = vec3(0.55, 0.73, 0.93);
const vec3 ZENITH_COLOR = vec3(0.20, 0.42, 0.80);
const vec3 NADIR_COLOR = vec3(0.42, 0.50, 0.60);
const vec3 SUN_COLOR = vec3(1.0, 0.98, 0.92);

uniform sampler2D cloud_noise;

in vec3 ray;
flat in vec3 sunlight;
out vec4 result;

void main() {
    vec3 direction = ray * inversesqrt(dot(ray, ray));
    float up = max(direction.y, 0.0);
    float clear_air = up / (up + 0.09) * 1.09;
    vec3 color = mix(HAZE_COLOR, mix(LOW_COLOR, ZENITH_COLOR, up / (up + 0.45) * 1.45), clear_air);
    color = mix(color, NADIR_COLOR, max(-direction.y, 0.0));

    float noise = textureLod(cloud_noise, direction.xz / (up + 0.12) * vec2(0.13, 0.19), 0.0).r;
    color = mix(color, vec3(0.95, 0.97, 1.0), smoothstep(0.5, 0.95, noise) * min(up * 5.0, 0.6));

    float off_sun = 1.0 + dot(direction, sunlight); // half the angle squared
    color = mix(color, SUN_COLOR, min(0.00022 / (off_sun + 1e-6) + 0.014 / (off_sun + 0.04), 1.0));

    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) - 0.5;
    result = vec4(color + dither / 255.0, 1.0);
}

#endif
