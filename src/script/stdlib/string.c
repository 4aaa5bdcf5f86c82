#include "script/environment.h"
#include "script/identity.h"
#include "script/instance.h"
#include "script/stdlib/stdlib.h"

static int format(lua_State *L) {
    const char *cursor = luaL_checkstring(L, 1);
    for (int argument = 2; (cursor = strchr(cursor, '%')) && cursor[1]; cursor++) {
        cursor += 1 + strspn(cursor + 1, "-+ #0123456789.");
        if (*cursor == '\0')
            break;
        if (*cursor == 'p')
            return luaL_error(L, "%%p is not available: addresses differ from run to run");
        if (*cursor == 's' && argument <= lua_gettop(L) && lua_type(L, argument) >= LUA_TTABLE) {
            identity_push_text(L, argument);
            lua_replace(L, argument);
        }
        argument += *cursor != '%';
    }
    return stdlib_call_stock(L);
}

/* So that ("text"):mine() finds what this item added to its own `string`. */
static int index_own_library(lua_State *L) {
    instance_push_field(L, INSTANCE_ENVIRONMENT);
    lua_pushliteral(L, "string");
    if (lua_rawget(L, -2) != LUA_TTABLE)
        return 0;
    lua_pushvalue(L, 2);
    lua_rawget(L, -2);
    return 1;
}

static void protect_methods(lua_State *L) {
    int library = lua_gettop(L);
    lua_pushliteral(L, "");
    lua_getmetatable(L, -1);
    environment_protect(L);
    lua_newtable(L);
    for (lua_pushnil(L); lua_next(L, library);)
        lua_setfield(L, -3, lua_tostring(L, -2));
    lua_newtable(L);
    lua_pushcfunction(L, index_own_library);
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, -2);
    lua_setfield(L, -2, "__index");
    lua_settop(L, library);
}

void stdlib_mend_string(lua_State *L) {
    lua_pushnil(L);
    lua_setfield(L, -2, "dump");
    stdlib_wrap(L, "format", format);
    protect_methods(L);
}
