#include "engine/api/member_errors.h"

#include "core/base/array.h"
#include "core/base/suggest.h"
#include "core/base/text.h"
#include "engine/api/cluster/service.h"

#include <stdlib.h>
#include <string.h>

/* Members of cluster's API that need its service. Each topic has many, so a part of the name is matched. */
static const struct {
    const char *part, *topic;
} ABSENT[] = {
    {"humanoid", "avatars"},
    {"avatar", "avatars"},
    {"purchase", "purchases"},
    {"product", "purchases"},
    {"accessor", "purchases"},
    {"gift", "gifts"},
    {"comment", "comments"},
    {"owner", "ownership"},
    {"external", "calls to outside servers"},
    {"unity", "Unity components"},
    {"playerScript", "player scripts"},
    {"textInput", "the platform's own dialogs"},
    {"postProcess", "the platform's own rendering"},
    {"voice", "voice chat"},
    {"idfc", "accounts"},
    {"organization", "accounts"},
    {"eventRole", "events"},
    {"isEvent", "events"},
    {"visiblePlayers", "what each user is shown"},
};

/* What a member that belongs to cluster's service is about, as in "avatars". NULL for any other name. */
static const char *absent_topic(const char *name) {
    for (int i = 0; i < COUNT_OF(ABSENT); i++) {
        if (text_contains_folded(name, ABSENT[i].part))
            return ABSENT[i].topic;
    }
    return NULL;
}

static const char *shown_name(const BindingType *type) {
    return type->singleton ? type->global : type->name;
}

void member_fail_unknown(lua_State *L, const BindingType *type, int key) {
    if (lua_type(L, key) != LUA_TSTRING)
        luaL_error(L, "%s cannot be indexed with %s", shown_name(type), userdata_describe_value(L, key));
    const char *name = lua_tostring(L, key);
    Suggestion suggestion = suggest_start(name);
    for (MemberWalk walk = {.type = type}; members_next(&walk);) {
        BindingKind kind = walk.binding->kind;
        if (kind == BINDING_OPERATOR || kind == BINDING_CONSTRUCTOR)
            continue;
        if (strcmp(walk.binding->name, name) == 0 && kind == BINDING_FUNCTION)
            luaL_error(L, "'%s' belongs to the type, not to a value: write %s.%s(...)", name, type->global,
                       name);
        if (strcmp(walk.binding->name, name) == 0)
            luaL_error(L, "'%s' belongs to a value, not to the type: write value%s%s", name,
                       kind == BINDING_METHOD ? ":" : ".", name);
        suggest_offer(&suggestion, walk.binding->name);
    }
    if (service_has_member(type, name))
        luaL_error(
            L,
            "'%s' is absent here: it belongs to cluster's service (%s); serviceStubs = true in the scene "
            "logs such calls",
            name, absent_topic(name) ? absent_topic(name) : "Unity and player scripts");
    const char *topic = type->components ? NULL : absent_topic(name);
    if (topic)
        luaL_error(L, "'%s' is absent here: it belongs to cluster's service (%s)", name, topic);
    luaL_error(L, "%s has no member '%s'%s", shown_name(type), name, suggest_hint(&suggestion));
    abort();
}

void member_fail_unknown_assignment(lua_State *L, const BindingType *type, int key) {
    const char *name = lua_type(L, key) == LUA_TSTRING ? lua_tostring(L, key) : "";
    for (MemberWalk walk = {.type = type}; name[0] && members_next(&walk);) {
        const char *setter = walk.binding->name;
        if (strncmp(setter, "set", 3) == 0 && strcasecmp(setter + 3, name) == 0)
            luaL_error(L, "%s has no member '%s' to assign: write %s:%s(...)", shown_name(type), name,
                       type->singleton ? type->global : "value", setter);
    }
    member_fail_unknown(L, type, key);
}

void member_fail_read_only(lua_State *L, const BindingType *type, const char *name) {
    if (type->singleton && strncmp(name, "on", 2) == 0)
        luaL_error(L, "%s.%s cannot be assigned: register a callback with %s:%s(function(...) ... end)",
                   type->global, name, type->global, name);
    luaL_error(L, "%s.%s cannot be assigned", shown_name(type), name);
    abort();
}
