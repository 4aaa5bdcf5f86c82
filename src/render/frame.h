/* What every pass of one frame shares: the camera, the sun and the depth slices.
   Positions reach GL relative to the eye, so floats lose nothing far from the origin. */
#pragma once

#include "render/renderer.h"

/* One 24-bit buffer cannot span centimetres to kilometres, so depth is cut into slices, each with its own
   projection and its own share of the buffer's range. */
enum { SLICE_COUNT = 3 };

typedef struct Slice {
    double near, far;
    double slope, offset; /* clip z = slope * depth + offset */
} Slice;

typedef struct Axes {
    Vec3 right, up, forward;
} Axes;

typedef struct Frame {
    Surface surface;
    Vec3 eye;
    Axes camera;
    Axes light;          /* forward is the way sunlight travels */
    double tan_x, tan_y; /* of half the field of view */
    bool ground;         /* there is one, and the eye is above it */
    RenderStats stats;
} Frame;

Frame frame_start(const Stage *stage, Surface surface);
Slice frame_slice(int index);
/* In pixels from the bottom left, for a point in camera axes that is in front of the eye. */
Point frame_project(const Frame *frame, Vec3 seen);
/* Whether a sphere in camera axes is within the sides of the view. */
bool frame_sees(const Frame *frame, Vec3 seen, double radius);

static inline Axes axes_from_rotation(Quat rotation) {
    return (Axes){quat_rotate(rotation, (Vec3){1, 0, 0}), quat_rotate(rotation, (Vec3){0, 1, 0}),
                  quat_rotate(rotation, (Vec3){0, 0, 1})};
}

/* The components of `v` along the axes. */
static inline Vec3 axes_measure(const Axes *axes, Vec3 v) {
    return (Vec3){vec3_dot(axes->right, v), vec3_dot(axes->up, v), vec3_dot(axes->forward, v)};
}
