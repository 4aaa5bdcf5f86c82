/* What turns a Session into pictures: the interface, the models, a renderer and its GL context. The window
   and a headless --screenshot share it, so they show the same thing. */
#pragma once

#include "app/options.h"

typedef struct Viewer Viewer;

/* Needs no display when the options say --headless. The options and the session must outlive it. */
Viewer *viewer_open(const Options *options, Session *session, Error *error);
/* Accepts NULL. */
void viewer_close(Viewer *viewer);

/* Call it after every session_step: trails and the camera follow the ticks. */
void viewer_after_tick(Viewer *viewer);
/* Writes the world as the last tick left it to a PNG file. */
bool viewer_screenshot(Viewer *viewer, const char *path, Error *error);
