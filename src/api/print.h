/* Lines that scripts log. */
#pragma once

#include <lua.h>

/* Logs the arguments from index `first` on as one line. Returns 0. */
int print_arguments(lua_State *L, int first);
