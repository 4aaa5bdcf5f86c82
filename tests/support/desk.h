/* A Ui on a real Sim, with a hand to drive it. The scene has a `dart` with a trail at (0, 1.5, 0), in the
   middle of the view, which flies along its nose at 10 m/s once let go; a `ball`; and a fixed `post`. */
#pragma once

#include "support/sample.h"
#include "window/ui/ui.h"

enum { DESK_WIDTH = 800, DESK_HEIGHT = 600 };
#define DESK_MIDDLE ((Point){DESK_WIDTH / 2.0F, DESK_HEIGHT / 2.0F})

typedef struct Desk {
    Path folder, scene, script;
    Log log;
    Sim *sim;
    Ui ui;
    DrawList3d draw_list;
    Canvas canvas;
    double time; /* of the input */
    double rest; /* seconds that follow each event, in which no frame passes; 0.1 at first */
} Desk;

int desk_open(void **state);
/* Another scene, whose one script is dart.lua. */
int desk_open_with(void **state, const char *scene, const char *script);
int desk_close(void **state);
#define DESK_TEST(name) cmocka_unit_test_setup_teardown(name, desk_open, desk_close)

void desk_send(Desk *desk, InputEvent event);
void desk_move(Desk *desk, Point to);
/* A key or a mouse button. */
void desk_key(Desk *desk, int key, bool down);
void desk_tap(Desk *desk, int key);
/* Frames of a sixtieth of a second, each with a tick unless paused. */
void desk_run(Desk *desk, int frames);
void desk_draw(Desk *desk, Status status);

Item *desk_item(const Desk *desk, const char *name);
/* Where it is drawn. */
Point desk_place(const Desk *desk, const char *name);
/* How often a script printed exactly this. */
int desk_printed(const Desk *desk, const char *text);
/* Whether any text on the canvas contains it. */
bool desk_shows(const Desk *desk, const char *text);
