#include "app/test/host.h"

#include "app/test/world_fixture.h"
#include "core/base/suggest.h"
#include "core/os/clock.h"
#include "core/os/environment.h"
#include "engine/script/userdata.h"
#include "tools/session/formats/tuning_file.h"

void host_use(Host *host, const char *path) {
    if (!host->temporary.text[0] || !text_starts_with(path, host->temporary.text))
        path_list_add(host->used, path);
}

int host_raise(lua_State *L, const Error *error) {
    if (!error->file[0])
        lua_pushstring(L, error->message);
    else if (error->line > 0)
        lua_pushfstring(L, "%s:%d: %s", error->file, error->line, error->message);
    else
        lua_pushfstring(L, "%s: %s", error->file, error->message);
    return lua_error(L);
}

static int use(lua_State *L) {
    host_use(host_of(L), luaL_checkstring(L, 1));
    return 0;
}

static int now(lua_State *L) {
    lua_pushnumber(L, clock_now());
    return 1;
}

static int join(lua_State *L) {
    lua_pushstring(L, path_join(luaL_checkstring(L, 1), luaL_checkstring(L, 2)).text);
    return 1;
}

static int push_names(lua_State *L) {
    const PathList *files = lua_touserdata(L, 1);
    lua_createtable(L, files->count, 0);
    for (int i = 0; i < files->count; i++) {
        lua_pushstring(L, path_name(files->at[i]->bytes));
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int list(lua_State *L) {
    const char *folder = luaL_checkstring(L, 1);
    if (!file_is_folder(folder))
        return luaL_error(L, "%s: there is no such folder", folder);
    PathList files = {0};
    bool is_whole = folder_list(folder, NULL, &files);
    lua_pushcfunction(L, push_names);
    lua_pushlightuserdata(L, &files);
    is_whole = lua_pcall(L, 1, 1, 0) == LUA_OK && is_whole;
    path_list_free(&files);
    return is_whole ? 1 : luaL_error(L, "out of memory");
}

static int locate(lua_State *L) {
    lua_pushstring(L, folder_locate(luaL_checkstring(L, 1), luaL_checkstring(L, 2)).text);
    return 1;
}

static int read_tuning(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    host_use(host_of(L), path);
    Table *settings = NULL;
    Error error;
    if (!tuning_file_read(path, &settings, &error))
        return host_raise(L, &error);
    lua_createtable(L, table_count(settings), 0);
    for (int i = 0; i < table_count(settings); i++) {
        lua_pushstring(L, settings->entries[i].value.string->bytes);
        lua_seti(L, -2, i + 1);
    }
    table_release(settings);
    return 1;
}

static int write_file(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    size_t length = 0;
    const char *text = luaL_checklstring(L, 2, &length);
    Error error;
    return folder_make_parents(path, &error) && file_write(path, text, length, &error)
               ? 0
               : host_raise(L, &error);
}

/* Only now is it known which files the tests read. */
static int write_report(lua_State *L) {
    const Host *host = host_of(L);
    const char *path = luaL_checkstring(L, 1);
    Error error;
    bool is_free = path_list_spares(host->used, path, &error) && path_list_spares(&host->read, path, &error);
    return is_free ? write_file(L) : host_raise(L, &error);
}

static int show(lua_State *L) {
    Log *printing = &host_of(L)->printing;
    size_t length = 0;
    const char *text = luaL_checklstring(L, 1, &length);
    if (printing->out)
        fwrite(text, 1, length, printing->out);
    log_flush(printing);
    return 0;
}

static Path make_unique_folder(lua_State *L, const char *parent, const char *pattern) {
    Path folder;
    Error error;
    if (!folder_make_unique(parent, pattern, &folder, &error))
        luaL_error(L, "%s", error.message);
    return folder;
}

static int make_folder(lua_State *L) {
    Host *host = host_of(L);
    if (!host->temporary.text[0]) {
        Path parent = environment_temporary_folder();
        host->temporary = path_shorten(make_unique_folder(L, parent.text, "itemlab-XXXXXX").text);
    }
    lua_pushstring(L, make_unique_folder(L, host->temporary.text, "XXXXXX").text);
    return 1;
}

static int remove_folder(lua_State *L) {
    folder_remove(luaL_checkstring(L, 1));
    return 0;
}

static int suggest(lua_State *L) {
    Suggestion suggestion = suggest_start(luaL_checkstring(L, 1));
    luaL_checktype(L, 2, LUA_TTABLE);
    for (int i = 1; lua_rawgeti(L, 2, i) == LUA_TSTRING; i++) {
        suggest_offer(&suggestion, lua_tostring(L, -1));
        lua_pop(L, 1);
    }
    lua_pushstring(L, suggest_hint(&suggestion));
    return 1;
}

static int components(lua_State *L) {
    static const struct {
        const char *name;
        int count;
    } TYPES[USERDATA_KIND_COUNT] = {
        [USERDATA_VECTOR2] = {"Vector2", 2}, [USERDATA_VECTOR3] = {"Vector3", 3},
        [USERDATA_VECTOR4] = {"Vector4", 4}, [USERDATA_QUATERNION] = {"Quaternion", 4},
        [USERDATA_COLOR] = {"Color", 4},
    };
    /* A spec also has files, and whatever a C module of its own makes. */
    if (lua_type(L, 1) != LUA_TUSERDATA || lua_rawlen(L, 1) != sizeof(UserdataVector))
        return 0;
    const UserdataVector *vector = lua_touserdata(L, 1);
    if ((unsigned)vector->kind >= USERDATA_KIND_COUNT || !TYPES[vector->kind].name)
        return 0;
    lua_createtable(L, 4, 0);
    for (int i = 0; i < TYPES[vector->kind].count; i++) {
        lua_pushnumber(L, vector->components[i]);
        lua_rawseti(L, -2, i + 1);
    }
    lua_pushstring(L, TYPES[vector->kind].name);
    return 2;
}

void host_push(lua_State *L, Host *host) {
    static const luaL_Reg FUNCTIONS[] = {
        {"use", use},
        {"now", now},
        {"join", join},
        {"locate", locate},
        {"list", list},
        {"readTuning", read_tuning},
        {"write", write_file},
        {"writeReport", write_report},
        {"show", show},
        {"makeFolder", make_folder},
        {"removeFolder", remove_folder},
        {"suggest", suggest},
        {"components", components},
        {"open", world_fixture_open},
        {NULL, NULL},
    };
    lua_newtable(L);
    lua_pushlightuserdata(L, host);
    luaL_setfuncs(L, FUNCTIONS, 1);
}
