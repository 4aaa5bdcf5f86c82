/* An `os` whose clock is the world's, whose time zone is UTC, and which has no files or processes. */
#include "engine/script/stdlib/calendar.h"
#include "engine/script/stdlib/stdlib.h"
#include "engine/script/vm.h"

#include <limits.h>

enum { FIRST_MOMENT = 946684800 }; /* 2000-01-01 00:00 UTC */

static double seconds_run(lua_State *L) {
    const Vm *vm = vm_of(L);
    return vm->phase == VM_SCENE ? 0 : (double)vm->host.world->tick / vm->host.world->hz;
}

static lua_Integer now(lua_State *L) {
    return FIRST_MOMENT + (lua_Integer)seconds_run(L);
}

static int read_clock(lua_State *L) {
    lua_pushnumber(L, seconds_run(L));
    return 1;
}

enum { REQUIRED = -1 };

static lua_Integer check_field(lua_State *L, const char *name, int otherwise) {
    int is_integer = 0;
    int type = lua_getfield(L, 1, name);
    lua_Integer value = lua_tointegerx(L, -1, &is_integer);
    lua_pop(L, 1);
    if (type == LUA_TNIL && otherwise != REQUIRED)
        return otherwise;
    if (!is_integer)
        return luaL_error(L, "field '%s' %s", name,
                          type == LUA_TNIL ? "missing in date table" : "is not an integer");
    if (value < INT_MIN || value > INT_MAX)
        return luaL_error(L, "field '%s' is out-of-bound", name);
    return value;
}

static Date check_date(lua_State *L, lua_Integer moment) {
    Date date = calendar_date(moment);
    if (date.year - 1900 < INT_MIN || date.year - 1900 > INT_MAX) /* as in stock Lua */
        luaL_error(L, "date result cannot be represented in this installation");
    return date;
}

/* In the table on top. */
static void set_fields(lua_State *L, Date date) {
    static const char *const NAMES[] = {"year", "month", "day", "hour", "min", "sec", "yday", "wday"};
    const lua_Integer values[] = {date.year,   date.month,  date.day,         date.hour,
                                  date.minute, date.second, date.day_of_year, date.weekday + 1};
    for (int i = 0; i < COUNT_OF(NAMES); i++) {
        lua_pushinteger(L, values[i]);
        lua_setfield(L, -2, NAMES[i]);
    }
    lua_pushboolean(L, false);
    lua_setfield(L, -2, "isdst");
}

static int read_time(lua_State *L) {
    if (lua_isnoneornil(L, 1)) {
        lua_pushinteger(L, now(L));
        return 1;
    }
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_Integer year = check_field(L, "year", REQUIRED);
    lua_Integer moment = calendar_days_until(year, check_field(L, "month", REQUIRED));
    moment += check_field(L, "day", REQUIRED) - 1;
    moment = moment * 24 + check_field(L, "hour", 12);
    moment = moment * 60 + check_field(L, "min", 0);
    moment = moment * 60 + check_field(L, "sec", 0);
    lua_settop(L, 1);
    set_fields(L, check_date(L, moment));
    lua_pushinteger(L, moment);
    return 1;
}

static int format_date(lua_State *L) {
    size_t length = 0;
    const char *format = luaL_optlstring(L, 1, "%c", &length);
    Date date = check_date(L, luaL_optinteger(L, 2, now(L)));
    if (format[0] == '!')
        format++, length--;
    if (strcmp(format, "*t") == 0) {
        lua_createtable(L, 0, 9);
        set_fields(L, date);
        return 1;
    }
    luaL_Buffer text;
    luaL_buffinit(L, &text);
    const char *unknown = calendar_format(&text, format, length, &date);
    if (unknown)
        return luaL_argerror(L, 1, lua_pushfstring(L, "invalid conversion specifier '%%%s'", unknown));
    luaL_pushresult(&text);
    return 1;
}

static int get_variable(lua_State *L) {
    luaL_checkstring(L, 1);
    lua_pushnil(L);
    return 1;
}

static int set_locale(lua_State *L) {
    const char *locale = luaL_optstring(L, 1, "");
    lua_pushstring(L, !locale[0] || strcmp(locale, "C") == 0 ? "C" : NULL);
    return 1;
}

void stdlib_patch_os(lua_State *L) {
    static const char NO_FILES[] = "scripts cannot reach files, so that runs repeat";
    static const luaL_Reg replacements[] = {{"clock", read_clock},    {"date", format_date},
                                            {"getenv", get_variable}, {"setlocale", set_locale},
                                            {"time", read_time},      {0}};
    luaL_setfuncs(L, replacements, 0);
    stdlib_decline(L, "os", "remove", NO_FILES);
    stdlib_decline(L, "os", "rename", NO_FILES);
    stdlib_refuse(L, "os", "tmpname", NO_FILES);
    stdlib_refuse(L, "os", "execute", "scripts cannot start programs");
    stdlib_refuse(L, "os", "exit", "a script cannot end the run; item:destroy() removes its item");
}
