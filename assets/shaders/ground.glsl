// The plane y = 0, with lines every 1, 10, 100 and 1000 m.

#ifdef VERTEX

out vec3 ray;

void main() {
    gl_Position = vec4(tile_corner(vec4(-1.0, -1.0, 1.0, 1.0)), 0.0, 1.0);
    ray = ray_through(gl_Position.xy);
    gl_ClipDistance[0] = -ray.y;
}

#else

const vec3 GROUND_COLOR = vec3(0.40, 0.51, 0.44);
const vec3 LINE_COLOR = vec3(0.80, 0.88, 0.82);
const vec4 LINES_PER_METRE = vec4(1.0, 0.1, 0.01, 0.001);
const vec4 LINE_STRENGTH = vec4(0.24, 0.42, 0.46, 0.46);

in vec3 ray;
out vec4 result;

// How strongly each of the four grids marks this pixel, along one axis. A grid fades out well before its
// lines are close enough on screen to make moire.
vec4 lines(float metres, float metres_per_pixel) {
    vec4 cell_pixels = (1.0 / LINES_PER_METRE) * (1.0 / metres_per_pixel);
    vec4 from_line = abs(fract(metres * LINES_PER_METRE + 0.5) - 0.5) * cell_pixels;
    vec4 coverage = clamp(0.6 + 0.5 * options.x - from_line, 0.0, 1.0);
    return coverage * clamp(cell_pixels * (0.04 / options.x) - 0.12, 0.0, 1.0);
}

void main() {
    float per_drop = 1.0 / max(-ray.y, 1e-7);
    float depth = eye.y * per_drop;
    vec2 place = eye.xz + ray.xz * depth;

    // The exact rate of change across a pixel; fwidth is blocky near the horizon.
    vec2 pixel = 2.0 * lens.xy / lens.zw;
    vec2 by_x = (camera[0].xz + ray.xz * (camera[0].y * per_drop)) * pixel.x;
    vec2 by_y = (camera[1].xz + ray.xz * (camera[1].y * per_drop)) * pixel.y;
    vec2 footprint = depth * sqrt(by_x * by_x + by_y * by_y) + 1e-9;

    vec4 marks = max(lines(place.x, footprint.x), lines(place.y, footprint.y)) * LINE_STRENGTH;
    vec3 color = mix(GROUND_COLOR, LINE_COLOR, max(max(marks.x, marks.y), max(marks.z, marks.w)));

    // Alternate 10 m squares differ a little, which shows speed where the lines have faded.
    vec2 side = clamp((abs(fract(place / 20.0 + 0.25) - 0.5) - 0.25) * 40.0 / footprint, -1.0, 1.0);
    color *= 1.0 + 0.022 * side.x * side.y * max(1.0 - 0.25 * max(footprint.x, footprint.y), 0.0);

    float grazing = 0.012 * per_drop; // softens the horizon from any height
    color = mix(color, HAZE_COLOR, max(haze(depth * length(ray)), grazing / (1.0 + grazing)));
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) - 0.5;
    result = vec4(color + dither / 255.0, 1.0);
}

#endif
