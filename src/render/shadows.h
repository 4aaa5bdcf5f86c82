/* The sun's shadow maps. Each cascade serves a range of view depths, so that a texel is a pixel or two on
   screen at any distance. A cascade keeps its size and moves by whole texels, so that edges do not crawl. */
#pragma once

#include "render/solids.h"

enum { CASCADE_COUNT = 6 };

typedef struct Cascade {
    double near, far;
    Vec3 centre; /* from the eye, in the light's axes */
    double radius;
    bool used; /* by a caster in this frame; otherwise its map is stale */
} Cascade;

typedef struct Shadows {
    GLuint maps, framebuffer;
    int size;
    Cascade cascades[CASCADE_COUNT];
} Shadows;

bool shadows_create(Shadows *shadows, int size, Error *error);
void shadows_destroy(Shadows *shadows);
/* Fits the cascades to the frame, and marks the tiles where the ground may be in shadow. */
void shadows_plan(Shadows *shadows, const Solids *solids, const Frame *frame, Tiles *on_ground);
/* Leaves its own framebuffer and viewport set. */
void shadows_draw(const Shadows *shadows, Solids *solids, Frame *frame, GLuint program);
