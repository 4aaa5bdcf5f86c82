#include "app/test/world_fixture.h"

#include "engine/api/binding.h"
#include "engine/script/convert.h"
#include "engine/world/property.h"

/* In the methods that give values: the Lua function that turns an item's id, or a player's index and true,
 * into the spec's object. */
enum { WRAP_ARGUMENT = 4 };

static void push_id(lua_State *L, ItemId id) {
    lua_pushinteger(L, (lua_Integer)((uint64_t)id.generation << 32 | id.slot));
}

/* The item whose id is argument 2; NULL once it is gone. */
static Item *test_item(lua_State *L) {
    const World *world = &world_fixture_check(L)->sim->world;
    uint64_t id = (uint64_t)luaL_checkinteger(L, 2);
    return world_item(world, (ItemId){.slot = (uint32_t)id, .generation = (uint32_t)(id >> 32)});
}

static Item *check_item(lua_State *L) {
    Item *item = test_item(L);
    luaL_argcheck(L, item, 2, "no such item");
    return item;
}

static void push_str(lua_State *L, const Str *string) {
    lua_pushlstring(L, str_text(string), string ? string->length : 0);
}

static void push_value(lua_State *L, Value value) {
    luaL_checkstack(L, 4, "tables inside tables");
    if (value.kind == VALUE_ITEM) {
        lua_pushvalue(L, WRAP_ARGUMENT);
        push_id(L, value.item);
        lua_call(L, 1, 1);
    } else if (value.kind == VALUE_PLAYER) {
        lua_pushvalue(L, WRAP_ARGUMENT);
        lua_pushinteger(L, value.integer);
        lua_pushboolean(L, true);
        lua_call(L, 2, 1);
    } else if (value.kind == VALUE_TABLE && table_role(value.table) == TABLE_CLASS) {
        push_str(L, value.table->class_name);
    } else if (value.kind == VALUE_TABLE) {
        lua_newtable(L);
        for (int i = 0; i < table_count(value.table); i++) {
            const Entry *entry = &value.table->entries[i];
            if (entry->key)
                push_str(L, entry->key);
            else
                lua_pushinteger(L, i + 1);
            push_value(L, entry->value);
            lua_rawset(L, -3);
        }
    } else {
        convert_push(L, value);
    }
}

static void push_properties(lua_State *L, const Item *item) {
    lua_newtable(L);
    for (int i = 0; i < table_count(item->declared); i++) {
        const char *name = str_text(item->declared->entries[i].key);
        Property property;
        if (property_get(item, name, &property)) {
            push_value(L, property.value);
            lua_setfield(L, -2, name);
        }
    }
}

/* By name, for they outlive their item. */
static int measures(lua_State *L) {
    MeasureList list;
    measures_list(&world_fixture_check(L)->sim->world, luaL_checkstring(L, 2), &list);
    lua_createtable(L, 0, list.count);
    for (int i = 0; i < list.count; i++) {
        lua_pushnumber(L, list.at[i].value);
        lua_setfield(L, -2, list.at[i].name);
    }
    return 1;
}

static int read_field(lua_State *L) {
    enum { POSITION, ROTATION, STATE, PROPERTIES, GRABBED, GRABBABLE, SUSPENDED };
    static const char *const FIELDS[] = {"position", "rotation",  "state",     "properties",
                                         "grabbed",  "grabbable", "suspended", NULL};
    const Item *item = check_item(L);
    switch (luaL_checkoption(L, 3, NULL, FIELDS)) {
    case POSITION: return api_push_vec3(L, item->pose.position);
    case ROTATION: return api_push_quat(L, item->pose.rotation);
    case STATE: push_value(L, (Value){.kind = VALUE_TABLE, .table = item->state}); return 1;
    case PROPERTIES: push_properties(L, item); return 1;
    case GRABBED: lua_pushboolean(L, world_is_held(&world_fixture_check(L)->sim->world, item)); return 1;
    case GRABBABLE: lua_pushboolean(L, item->def->grabbable); return 1;
    default: lua_pushboolean(L, item->suspended); return 1;
    }
}

static void push_item_or_nil(lua_State *L, const World *world, ItemId id) {
    push_value(L, world_item(world, id) ? (Value){VALUE_ITEM, .item = id} : (Value){0});
}

static int read_player(lua_State *L) {
    enum { NAME, EXISTS, POSITION, ROTATION, GROUNDED, HELD, RIDING };
    static const char *const FIELDS[] = {"name",     "exists", "position", "rotation",
                                         "grounded", "held",   "riding",   NULL};
    const World *world = &world_fixture_check(L)->sim->world;
    lua_Integer index = luaL_checkinteger(L, 2);
    if (index < 0 || index >= world->players.count)
        return 0;
    const Player *player = &world->players.at[index];
    switch (luaL_checkoption(L, 3, NULL, FIELDS)) {
    case NAME: lua_pushstring(L, player->start.name); return 1;
    case EXISTS: lua_pushboolean(L, player->present); return 1;
    case POSITION: return api_push_vec3(L, player->position);
    case ROTATION: return api_push_quat(L, quat_from_euler((Vec3){0, player_heading(world, player), 0}));
    case GROUNDED: lua_pushboolean(L, player->grounded); return 1;
    case HELD: push_item_or_nil(L, world, player->hand.held); return 1;
    default: push_item_or_nil(L, world, player->ride.item); return 1;
    }
}

static int evaluate(lua_State *L) {
    WorldFixture *fixture = world_fixture_check(L);
    Value result = {0};
    Error error;
    Str *item = check_item(L)->name;
    Event event = {EVENT_EVALUATE, .code = str_from(luaL_checkstring(L, 3))};
    event.item = str_retain(item);
    if (!world_fixture_do(fixture, event, event.code != NULL, &result, &error))
        return host_raise(L, &error);
    value_release(fixture->result);
    fixture->result = result;
    push_value(L, result);
    return 1;
}

static int name(lua_State *L) {
    const Item *item = test_item(L);
    if (item)
        push_str(L, item->name);
    else
        lua_pushnil(L);
    return 1;
}

static int find(lua_State *L) {
    Error error;
    const Item *item = world_find(&world_fixture_check(L)->sim->world, luaL_checkstring(L, 2), &error);
    if (item) {
        push_id(L, item->id);
        return 1;
    }
    lua_pushnil(L);
    lua_pushstring(L, error.message);
    return 2;
}

static int ids(lua_State *L) {
    const World *world = &world_fixture_check(L)->sim->world;
    lua_createtable(L, world->items.count, 0);
    for (int i = 0; i < world->items.count; i++) {
        push_id(L, world->items.at[i]->id);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int tick_and_rate(lua_State *L) {
    const World *world = &world_fixture_check(L)->sim->world;
    lua_pushinteger(L, world->tick);
    lua_pushnumber(L, world->hz);
    return 2;
}

static int source(lua_State *L) {
    const Sources *sources = &world_fixture_check(L)->sim->sources;
    int index = sources_find(sources, luaL_checkstring(L, 2));
    if (index < 0)
        lua_pushnil(L);
    else
        push_str(L, sources->at[index].text);
    return 1;
}

static int source_paths(lua_State *L) {
    const Sources *sources = &world_fixture_check(L)->sim->sources;
    lua_newtable(L);
    for (int i = 0, count = 0; i < sources->count; i++) {
        if (sources->at[i].text) {
            push_str(L, sources->at[i].path);
            lua_rawseti(L, -2, ++count);
        }
    }
    return 1;
}

static int logs(lua_State *L) {
    const WorldFixture *fixture = world_fixture_check(L);
    lua_Integer skipped = luaL_checkinteger(L, 2);
    const char *item = luaL_optstring(L, 3, NULL);
    luaL_argcheck(L, skipped >= 0, 2, "negative");
    if (fixture->lines_lost)
        return luaL_error(L, "out of memory for the log");
    lua_newtable(L);
    for (lua_Integer i = skipped, count = 0; i < fixture->lines.count; i++) {
        if (!item || str_is(fixture->lines.at[i].item, item)) {
            push_str(L, fixture->lines.at[i].text);
            lua_rawseti(L, -2, ++count);
        }
    }
    return 1;
}

static void put_text(lua_State *L, const char *key, const char *text) {
    lua_pushstring(L, text);
    lua_setfield(L, -2, key);
}

static void put_integer(lua_State *L, const char *key, int integer) {
    lua_pushinteger(L, integer);
    lua_setfield(L, -2, key);
}

static int problems(lua_State *L) {
    const Log *log = &world_fixture_check(L)->log;
    Severity severity = lua_toboolean(L, 2) ? SEVERITY_WARNING : SEVERITY_ERROR;
    lua_newtable(L);
    for (int i = 0, count = 0; i < log->problems.count; i++) {
        const Problem *problem = &log->problems.at[i];
        if (problem->severity != severity)
            continue;
        lua_newtable(L);
        put_text(L, "file", problem->error.file);
        put_integer(L, "line", problem->error.line);
        put_text(L, "message", problem->error.message);
        put_text(L, "item", problem->item);
        put_text(L, "consequence", problem->consequence);
        put_text(L, "sourceLine", problem->source_line);
        put_text(L, "traceback", problem->traceback);
        put_integer(L, "count", problem->count);
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

static int error_count(lua_State *L) {
    lua_pushinteger(L, world_fixture_check(L)->log.error_count);
    return 1;
}

static int diagnostics(lua_State *L) {
    WorldFixture *fixture = world_fixture_check(L);
    log_flush(&fixture->log);
    lua_pushlstring(L, text_get(&fixture->diagnostics), fixture->diagnostics.length);
    return 1;
}

const luaL_Reg FIXTURE_READ_METHODS[] = {
    {"read", read_field},
    {"readPlayer", read_player},
    {"evaluate", evaluate},
    {"measures", measures},
    {"name", name},
    {"find", find},
    {"ids", ids},
    {"clock", tick_and_rate},
    {"source", source},
    {"sourcePaths", source_paths},
    {"logs", logs},
    {"problems", problems},
    {"errorCount", error_count},
    {"diagnostics", diagnostics},
    {NULL, NULL},
};
