#include "app/test/world_fixture.h"

#include "core/os/data.h"
#include "engine/scene/scene_read.h"
#include "engine/sim/inspect.h"
#include "tools/session/formats/input_file.h"

#define WORLD_FIXTURE_TYPE "testing.Rig"

/* The collector cannot see a world's memory, so each new one is charged as this much. */
enum { WORLD_KILOBYTES = 256 };

WorldFixture *world_fixture_check(lua_State *L) {
    WorldFixture *fixture = luaL_checkudata(L, 1, WORLD_FIXTURE_TYPE);
    if (!fixture->sim)
        luaL_error(L, "this world is closed");
    return fixture;
}

static void keep_line(void *context, const LogLine *line) {
    WorldFixture *fixture = context;
    if (line->text && array_push(&fixture->lines, *line)) {
        str_retain(line->item);
        str_retain(line->text);
    } else {
        fixture->lines_lost = true;
    }
}

static int close_fixture(lua_State *L) {
    WorldFixture *fixture = luaL_checkudata(L, 1, WORLD_FIXTURE_TYPE);
    if (fixture->sim) {
        for (int i = 0; i < fixture->sim->sources.count; i++)
            host_use(fixture->host, str_text(fixture->sim->sources.at[i].path));
        (void)sim_list_files(fixture->sim, &fixture->host->read);
        timeline_free(&fixture->timeline);
        sim_destroy(fixture->sim);
    }
    text_free(&fixture->diagnostics);
    log_free(&fixture->log);
    for (int i = 0; i < fixture->lines.count; i++) {
        str_release(fixture->lines.at[i].item);
        str_release(fixture->lines.at[i].text);
    }
    array_free(&fixture->lines);
    for (int i = 0; i < fixture->settings.count; i++)
        free(fixture->settings.at[i]);
    array_free(&fixture->settings);
    value_release(fixture->result);
    *fixture = (WorldFixture){0};
    return 0;
}

static int step(lua_State *L) {
    WorldFixture *fixture = world_fixture_check(L);
    for (lua_Integer left = luaL_checkinteger(L, 2); left > 0; left--)
        timeline_step(&fixture->timeline);
    return 0;
}

/* After the events that are there for its tick. */
static bool schedule(Timeline *timeline, Event event) {
    if (timeline->next_event == timeline->script.count) {
        event_list_clear(&timeline->script);
        timeline->next_event = 0;
    }
    if (!event_list_add(&timeline->script, event))
        return false;
    Event *events = timeline->script.at;
    int place = timeline->script.count - 1;
    for (; place > timeline->next_event && events[place - 1].tick > event.tick; place--)
        events[place] = events[place - 1];
    events[place] = event;
    return true;
}

static int input(lua_State *L) {
    WorldFixture *fixture = world_fixture_check(L);
    size_t length = 0;
    const char *bytes = luaL_checklstring(L, 2, &length);
    const char *folder = luaL_checkstring(L, 3);
    const char *blamed_file = luaL_checkstring(L, 4);
    int blamed_line = (int)luaL_checkinteger(L, 5);

    Str *text = str_new(bytes, length);
    Str *path = str_from(path_join(folder, "input").text);
    Str *blamed = str_from(blamed_file);
    EventList events = {0};
    Error error;
    bool done =
        text && path && blamed ? input_file_parse(path, text, &events, &error) : error_no_memory(&error);
    if (done && events.count > 0 && events.at[0].tick <= fixture->sim->world.tick)
        done = error_at(&error, path->bytes, events.at[0].line, "tick %lld has already run",
                        (long long)events.at[0].tick);
    if (done && events.count > 0)
        timeline_drop_future(&fixture->timeline);
    for (int i = 0; done && i < events.count; i++) {
        Event event = events.at[i];
        event.file = blamed;
        event.line = blamed_line;
        done = schedule(&fixture->timeline, event) || error_no_memory(&error);
    }
    event_list_free(&events);
    str_release(text);
    str_release(path);
    str_release(blamed);
    if (done)
        return 0;
    lua_pushstring(L, error.message);
    lua_pushinteger(L, error.line);
    return 2;
}

bool world_fixture_do(WorldFixture *fixture, Event event, bool has_strings, Value *result, Error *error) {
    bool done = has_strings ? timeline_do(&fixture->timeline, event, result, error) : error_no_memory(error);
    events_release(&event, 1);
    return done;
}

static int set(lua_State *L) {
    WorldFixture *fixture = world_fixture_check(L);
    const char *property = luaL_checkstring(L, 2), *value = luaL_checkstring(L, 3);
    Event event = {EVENT_SET, .set = {str_from(property), str_from(value)}};
    Error error;
    return world_fixture_do(fixture, event, event.set.property && event.set.value, NULL, &error)
               ? 0
               : host_raise(L, &error);
}

static int reset(lua_State *L) {
    WorldFixture *fixture = world_fixture_check(L);
    Error error;
    timeline_drop_future(&fixture->timeline);
    return timeline_do(&fixture->timeline, (Event){EVENT_RESET}, NULL, &error) ? 0 : host_raise(L, &error);
}

static int rewind_to(lua_State *L) {
    Timeline *timeline = &world_fixture_check(L)->timeline;
    lua_Integer tick = luaL_checkinteger(L, 2);
    if (timeline_rewind(timeline, tick))
        return 0;
    lua_pushfstring(L, "cannot rewind to tick %I: the ticks that have run are %I to %I", tick,
                    (lua_Integer)timeline_first_tick(timeline), (lua_Integer)timeline_last_tick(timeline));
    return lua_error(L);
}

static int reload(lua_State *L) {
    WorldFixture *fixture = world_fixture_check(L);
    int count = (lua_gettop(L) - 1) / 2;
    for (int i = 2; i <= lua_gettop(L); i++)
        luaL_checktype(L, i, LUA_TSTRING);
    Save *saves = lua_newuserdatauv(L, (size_t)count * sizeof *saves, 0);
    bool whole = true;
    for (int i = 0; i < count; i++) {
        size_t length = 0;
        const char *text = lua_tolstring(L, 3 + 2 * i, &length);
        saves[i] = (Save){.path = str_from(lua_tostring(L, 2 + 2 * i)), .text = str_new(text, length)};
        whole = whole && saves[i].path && saves[i].text;
    }
    if (whole)
        timeline_save(&fixture->timeline, saves, count);
    lua_pushboolean(L, whole && sim_has_accepted(fixture->sim, saves, count));
    for (int i = 0; i < count; i++) {
        str_release(saves[i].path);
        str_release(saves[i].text);
    }
    return whole ? 1 : luaL_error(L, "out of memory");
}

static WorldFixture *push_fixture(lua_State *L) {
    static const luaL_Reg METHODS[] = {
        {"close", close_fixture}, {"__gc", close_fixture}, {"step", step},     {"input", input}, {"set", set},
        {"reset", reset},         {"rewind", rewind_to},   {"reload", reload}, {NULL, NULL},
    };
    lua_gc(L, LUA_GCSTEP, WORLD_KILOBYTES);
    WorldFixture *fixture = lua_newuserdatauv(L, sizeof *fixture, 0);
    *fixture = (WorldFixture){.host = host_of(L), .log.listener = {keep_line, fixture}};
    if (luaL_newmetatable(L, WORLD_FIXTURE_TYPE)) {
        luaL_setfuncs(L, METHODS, 0);
        luaL_setfuncs(L, FIXTURE_READ_METHODS, 0);
        luaL_setfuncs(L, FIXTURE_DRAWING_METHODS, 0);
        lua_pushvalue(L, -1);
        lua_setfield(L, -2, "__index");
    }
    lua_setmetatable(L, -2);
    fixture->log.collected = &fixture->diagnostics;
    return fixture;
}

static SimOptions read_options(lua_State *L, WorldFixture *fixture) {
    enum { PATH = 1, HZ, SEED, LIMITS, SETTINGS, STRICT, ITEM_KIND };
    fixture->path = path_shorten(luaL_checkstring(L, PATH));
    fixture->library = data_path("scripts/lib");
    SimOptions options = sim_options(fixture->path.text);
    options.library = fixture->library.text;
    options.seed = (uint64_t)luaL_optinteger(L, SEED, (lua_Integer)options.seed);
    options.hz = luaL_optnumber(L, HZ, options.hz);
    options.strict = lua_toboolean(L, STRICT);
    Error error;
    if (lua_isstring(L, ITEM_KIND) && !item_kind_read(lua_tostring(L, ITEM_KIND), &options.item_kind, &error))
        host_raise(L, &error);
    if (!lua_isnil(L, HZ) && !(options.hz >= SCENE_LOWEST_HZ && options.hz <= SCENE_HIGHEST_HZ)) {
        error_set(&error, "the option 'hz' must be from %g to %g, not %g", SCENE_LOWEST_HZ, SCENE_HIGHEST_HZ,
                  options.hz);
        host_raise(L, &error);
    }
    int top = lua_gettop(L);
    for (int i = 1; lua_geti(L, LIMITS, i) == LUA_TSTRING; i++, lua_pop(L, 1)) {
        if (!limits_set(&options.limits, lua_tostring(L, -1), &error))
            host_raise(L, &error);
    }
    for (int i = 1; lua_geti(L, SETTINGS, i) == LUA_TSTRING; i++, lua_pop(L, 1)) {
        char *setting = strdup(lua_tostring(L, -1));
        if (!setting || !array_push(&fixture->settings, setting)) {
            free(setting);
            luaL_error(L, "out of memory");
        }
    }
    lua_settop(L, top);
    options.settings = (const char *const *)fixture->settings.at;
    options.setting_count = fixture->settings.count;
    return options;
}

int world_fixture_open(lua_State *L) {
    WorldFixture *fixture = push_fixture(L);
    SimOptions options = read_options(L, fixture);
    host_use(fixture->host, fixture->path.text);
    fixture->sim = sim_create(&options, &fixture->log);
    Error error;
    if (fixture->sim && !sim_check_settings(fixture->sim, &error))
        return host_raise(L, &error);
    if (fixture->sim) {
        fixture->timeline = (Timeline){fixture->sim, .history = {limit_bytes(&options.limits, LIMIT_HISTORY),
                                                                 INFINITY, .omits_snapshots = true}};
        timeline_start(&fixture->timeline);
        return 1;
    }
    for (int i = 0; i < fixture->log.problems.count; i++) {
        if (fixture->log.problems.at[i].error.file[0])
            host_use(fixture->host, fixture->log.problems.at[i].error.file);
    }
    lua_pushnil(L);
    lua_pushlstring(L, text_get(&fixture->diagnostics), fixture->diagnostics.length);
    return 2;
}
