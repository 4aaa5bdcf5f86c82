#include "api/receiver.h"
#include "api/types.h"

static int check_player(lua_State *L) {
    return ((const UserdataHandle *)api_check_userdata(L, 1, USERDATA_PLAYER_HANDLE))->index;
}

static int get_id(lua_State *L) {
    lua_pushfstring(L, "player-%d", check_player(L) + 1);
    return 1;
}

static int get_type(lua_State *L) {
    return api_push_text(L, "player");
}

static const Binding MEMBERS[] = {
    {"id", get_id, BINDING_FIELD, .result = "string", .summary = "Names the player for the whole run.",
     .top_level = true, .example = "item:onGrab(function(_, _, player) item:log(player.id) end)"},
    {"type", get_type, BINDING_FIELD, .result = "string", .summary = "Always `\"player\"`.",
     .top_level = true, .example = "item:onGrab(function(_, _, player) item:log(player.type) end)"},
};
static const BindingList LIST = BINDING_LIST(MEMBERS);

const BindingType API_PLAYER_HANDLE = {
    .name = "PlayerHandle",
    .kind = USERDATA_PLAYER_HANDLE,
    .summary = "Names a player.",
    .lists = {&LIST},
};
