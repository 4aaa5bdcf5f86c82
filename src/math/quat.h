/* Rotations. Angles are in degrees; Euler angles apply Z, then X, then Y, and positive X lowers the nose. */
#pragma once

#include "math/vec3.h"

typedef struct Quat {
    double x, y, z, w;
} Quat;

#define QUAT_IDENTITY ((Quat){0, 0, 0, 1})

/* b acts first. */
Quat quat_multiply(Quat a, Quat b);
Quat quat_conjugate(Quat q);
Quat quat_normalize(Quat q);
Vec3 quat_rotate(Quat q, Vec3 v);
Quat quat_from_axis_angle(Vec3 axis, double degrees);
Quat quat_from_euler(Vec3 degrees);
Vec3 quat_to_euler(Quat q);
/* These two give a unit quaternion for every input. */
Quat quat_look_rotation(Vec3 forward, Vec3 up);
Quat quat_from_to(Vec3 from, Vec3 to);
/* By the short arc, with t clamped to 0..1. */
Quat quat_slerp(Quat a, Quat b, double t);
