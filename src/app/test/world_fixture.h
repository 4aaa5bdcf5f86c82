/* A Sim under test, with all that it has said, as a userdata of the spec's Lua state. */
#pragma once

#include "app/test/host.h"
#include "tools/session/timeline.h"

typedef struct WorldFixture {
    Host *host;
    Sim *sim; /* NULL when the scene did not load, and once closed */
    Path path, library;
    ARRAY(char *) settings;
    Log log;
    ARRAY(LogLine) lines;
    bool lines_lost;
    Text diagnostics; /* what the log has written */
    Timeline timeline;
    Value result; /* held here while it is pushed, since pushing can raise */
} WorldFixture;

/* host.open */
int world_fixture_open(lua_State *L);
/* Argument 1, which must have a Sim. */
WorldFixture *world_fixture_check(lua_State *L);

/* Does the event, unless making its strings failed, and lets go of them. */
bool world_fixture_do(WorldFixture *fixture, Event event, bool has_strings, Value *result, Error *error);

/* The methods that read a WorldFixture, in world_fixture_read.c. */
extern const luaL_Reg FIXTURE_READ_METHODS[];
/* Those that read its camera and drawing, in world_fixture_drawing.c. */
extern const luaL_Reg FIXTURE_DRAWING_METHODS[];
