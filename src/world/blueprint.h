/* What a scene says about an item or a template. It never changes once built, and items share it. */
#pragma once

#include "math/pose.h"
#include "world/value.h"

typedef enum Shape {
    SHAPE_NONE,
    SHAPE_BOX,
    SHAPE_SPHERE,
    SHAPE_CAPSULE,
    SHAPE_CYLINDER,
    SHAPE_CONE,
    SHAPE_MODEL
} Shape;

typedef struct Look {
    Shape shape;
    Vec3 size;       /* a shape's full extents in metres, round ones standing along Y; a model's scale */
    Str *model;      /* a path */
    double color[4]; /* sRGB and alpha; multiplies a model's own */
} Look;

typedef struct Blueprint {
    int references;
    Str *name;
    Str *script; /* a path, or NULL */
    Look look;
    Pose pose;
    bool grabbable;
    bool trail;
    bool is_template;
    Table *properties;  /* the scene's values for the script's properties */
    Table *description; /* the scene's own table, by which an edit is noticed */
} Blueprint;

/* With every default; NULL when out of memory. */
Blueprint *blueprint_new(void);
Blueprint *blueprint_retain(Blueprint *blueprint);
void blueprint_release(Blueprint *blueprint);
