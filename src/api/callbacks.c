#include "api/receiver.h"
#include "api/types.h"
#include "script/instance.h"

static int register_callback(lua_State *L, Callback callback) {
    Vm *vm = vm_of(L);
    if (vm->phase != VM_TOP_LEVEL)
        api_fail(L, "callbacks are registered at the top level of the script, not inside another callback");
    if (!lua_isfunction(L, 2))
        api_fail_argument(L, 2, "a function");
    lua_settop(L, 2);
    instance_set_field(L, INSTANCE_FIRST_CALLBACK + (int)callback);
    vm->instance->callbacks |= 1U << callback;
    return 0;
}

#define REGISTRAR(function, callback)                                                                        \
    static int function(lua_State *L) {                                                                      \
        return register_callback(L, callback);                                                               \
    }

REGISTRAR(on_start, CALLBACK_START)
REGISTRAR(on_update, CALLBACK_UPDATE)
REGISTRAR(on_grab, CALLBACK_GRAB)
REGISTRAR(on_reload, CALLBACK_RELOAD)

static const Binding MEMBERS[] = {
    {"onStart", on_start, .parameters = {{"callback", "fun()"}}, .top_level = true,
     .summary = "Runs once when the item appears, before its first onUpdate. A reload does not run it again.",
     .example = "item:onStart(function() item.state.score = 0 end)"},
    {"onUpdate", on_update, .parameters = {{"callback", "fun(dt: number)"}}, .top_level = true,
     .summary = "Runs every tick, with the tick's fixed length in seconds.",
     .example = "item:onUpdate(function(dt) item.state.age = (item.state.age or 0) + dt end)"},
    {"onGrab", on_grab,
     .parameters = {{"callback", "fun(isGrab: boolean, isLeftHand: boolean, player: PlayerHandle)"}},
     .top_level = true, .summary = "Runs when a grabbable item is picked up or let go.",
     .example = "item:onGrab(function(isGrab) item.state.held = isGrab end)"},
    {"onReload", on_reload, .parameters = {{"callback", "fun()"}}, .top_level = true, .extension = true,
     .summary = "Runs after the code of a started item was swapped.",
     .example = "item:onReload(function() item:log(\"new code\") end)"},
};

const BindingList API_ITEM_CALLBACKS = BINDING_LIST(MEMBERS);
