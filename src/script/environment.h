/* Each item's globals. They start empty and fill on first use from one shared set, which no script can reach:
   a library arrives as the item's own copy, so changing it affects nobody else. */
#pragma once

#include <lua.h>

/* Call it once, before the rest. All of these may raise. */
void environment_open(lua_State *L);
void environment_push_new(lua_State *L);
/* The shared sets, for the host to fill. Scenes see only the first. */
void environment_push_common(lua_State *L);
void environment_push_for_items(lua_State *L);
/* Keeps scripts from reading or replacing the metatable on top of the stack. */
void environment_protect(lua_State *L);
