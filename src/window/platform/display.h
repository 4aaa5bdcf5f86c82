/* A window with a current OpenGL 3.3 core context, and its input. One may be open at a time. */
#pragma once

#include "core/base/error.h"
#include "core/os/path.h"
#include "engine/input/input.h"
#include "window/draw/surface.h"

typedef struct Display Display;

typedef struct WindowSize {
    int width, height; /* in logical pixels */
    bool was_chosen;   /* by the user */
} WindowSize;

Display *display_open(const char *title, WindowSize size, Error *error);
/* Only a context, for renderer_capture. Needs no display server. */
Display *display_open_offscreen(Error *error);
/* Accepts NULL. */
void display_close(Display *display);

GlFunction display_load_gl(const char *name);
Surface display_surface(const Display *display);
/* False while it is minimised. */
bool display_is_visible(const Display *display);
double display_refresh_seconds(const Display *display);

/* Replaces the record's events and size with what has happened since the last call. */
void display_read_input(Display *display, Input *input);
/* The file that was last dropped on the window, once. */
bool display_take_dropped(Display *display, Path *path);
void display_set_title(Display *display, const char *title);
void display_set_clipboard(const char *text);
void display_set_cursor(Display *display, Cursor cursor);
/* Text comes only while there is a caret, beside which an input method lists its choices. NULL for none. */
void display_set_typing(Display *display, const Rect *caret);
void display_swap(Display *display);
