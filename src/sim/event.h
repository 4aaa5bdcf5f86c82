/* One thing done to a world from outside. The window, an input file and a test all speak in these. */
#pragma once

#include "base/array.h"
#include "base/str.h"
#include "math/pose.h"

#include <stdint.h>

typedef enum EventKind {
    EVENT_GRAB,    /* name. Lets go of anything else first */
    EVENT_HAND,    /* pose.position, and pose.rotation if `on` */
    EVENT_RELEASE, /* name; NULL for whatever is held */
    EVENT_KEY,     /* key, on */
    EVENT_MOUSE,   /* x, y */
    EVENT_RESPAWN, /* name: back to where it appeared, with its state cleared */
    EVENT_SET,     /* name as ITEM.PROPERTY, text */
    EVENT_RELOAD,  /* name as a path; text as the path of its new content, or NULL */
    EVENT_RESET,
} EventKind;

typedef struct Event {
    EventKind kind;
    int64_t tick; /* in an input file */
    Str *file;    /* with `line`, where it was written; NULL for a live one */
    int line;
    Str *name, *text;
    Pose pose;
    double x, y;
    int key;
    bool on;
} Event;

typedef ARRAY(Event) EventList;

/* Adds a copy that shares the event's strings. */
bool event_list_add(EventList *list, Event event);
void event_list_clear(EventList *list);
void event_list_free(EventList *list);
