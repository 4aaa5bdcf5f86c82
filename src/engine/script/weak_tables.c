/* The collector looks for "__mode" by a pointer in the global state's list of metamethod names. With another
   name there, scripts can set and read __mode at any time, and it means nothing. */
#include "engine/script/weak_tables.h"

#include "core/os/memory.h"
#include "engine/script/vm.h"

/* The global state follows the main thread in one block, which is longer than this. */
enum { SEARCHED_BYTES = 1024 };

static const char NAME_KEY = 0;

void weak_tables_disable(lua_State *L) {
    lua_pushliteral(L, "__gc");
    lua_pushliteral(L, "__mode");
    lua_pushliteral(L, "(no table is weak)");
    const void *neighbours[2] = {lua_topointer(L, -3), lua_topointer(L, -2)};
    const void *replacement = lua_topointer(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &NAME_KEY);
    lua_pop(L, 2);
    char *found = memory_find(vm_of(L)->main, SEARCHED_BYTES, (const void *)neighbours, sizeof neighbours);
    if (found)
        memcpy(found + sizeof neighbours[0], (const void *)&replacement, sizeof replacement);
    else
        luaL_error(L, "this build of Lua has an unknown layout, so weak tables cannot be turned off");
}

void weak_tables_make_weak(lua_State *L) {
    lua_createtable(L, 0, 1);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &NAME_KEY);
    lua_pushliteral(L, "k");
    lua_rawset(L, -3);
    lua_setmetatable(L, -2);
}
