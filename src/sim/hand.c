#include "sim/hand.h"

#include "sim/scripts.h"

static void announce(Sim *sim, Item *item, bool is_grab) {
    const Value arguments[] = {
        {VALUE_BOOLEAN, .boolean = is_grab}, {VALUE_BOOLEAN, .boolean = false}, {VALUE_PLAYER, .integer = 0}};
    scripts_call(sim, item, CALLBACK_GRAB, arguments, COUNT_OF(arguments));
}

void hand_grab(Sim *sim, Item *item) {
    if (world_is_held(&sim->world, item))
        return;
    hand_release(sim);
    sim->world.hand = (Hand){.held = item->id, .pose = item->pose};
    announce(sim, item, true);
}

void hand_release(Sim *sim) {
    Item *item = world_item(&sim->world, sim->world.hand.held);
    sim->world.hand.held = (ItemId){0};
    if (item)
        announce(sim, item, false);
}

void hand_carry(World *world) {
    Item *item = world_item(world, world->hand.held);
    if (item)
        item->pose = world->hand.pose;
}
