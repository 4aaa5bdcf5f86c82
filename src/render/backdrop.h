/* The sky and the ground, computed for each pixel from its ray. The ground has no mesh and no depth: what
   lies under it is clipped instead, so nothing can flicker against it. */
#pragma once

#include "render/frame.h"
#include "render/programs.h"

typedef struct Backdrop {
    GLuint vertex_array, clouds;
} Backdrop;

void backdrop_create(Backdrop *backdrop);
void backdrop_destroy(Backdrop *backdrop);
void backdrop_draw(const Backdrop *backdrop, Frame *frame, const Programs *programs);
