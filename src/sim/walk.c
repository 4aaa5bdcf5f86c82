#include "sim/walk.h"

#include "world/parts.h"

static const double WALK_SPEED = 3, RUN_SPEED = 6, JUMP_SPEED = 4.5; /* m/s */
static const double SKID = 20;          /* m/s², by which the ground takes away a push */
static const double LONGEST_FALL = 200; /* m below the start, after which the player is put back */

static Vec3 walking_velocity(const Player *player) {
    Vec3 wish =
        quat_rotate(quat_from_euler((Vec3){0, player->yaw, 0}), (Vec3){player->walk_x, 0, player->walk_y});
    return vec3_scale(wish, (player->running ? RUN_SPEED : WALK_SPEED) * player->move_rate);
}

static void skid(Player *player, double dt) {
    double speed = hypot(player->velocity.x, player->velocity.z);
    double kept = speed > SKID * dt ? 1 - SKID * dt / speed : 0;
    player->velocity.x *= kept;
    player->velocity.z *= kept;
}

void walk_step(Sim *sim, Player *player) {
    const World *world = &sim->world;
    double dt = 1 / world->hz;
    if (player->grounded && player->jumping)
        player->velocity.y += JUMP_SPEED * player->jump_rate;
    if (player->grounded && player->velocity.y <= 0)
        skid(player, dt);
    Vec3 motion = vec3_scale(vec3_add(player->velocity, walking_velocity(player)), dt);
    motion.y += player->gravity * dt * dt / 2;
    player->velocity.y += player->gravity * dt;

    player->position = vec3_add(player->position, motion);
    player->grounded = world->scene->ground && player->position.y <= 0;
    if (player->grounded)
        player->position.y = player->velocity.y = 0;
    if (!world->scene->ground && player->position.y < player->start.position.y - LONGEST_FALL)
        player_respawn(world, player);
}

void walk_follow_floor(const World *world, Player *player) {
    const Item *floor = world_item(world, player->floor);
    if (!floor || player->floor_node >= floor->blueprint->nodes.count)
        return;
    Pose now = parts_world_pose(floor, player->floor_node);
    player->position = pose_apply(now, pose_apply(pose_invert(player->floor_pose), player->position));
    player->floor_pose = now;
}

Vec3 walk_place_beside(Sim *sim, const Player *player, const Item *seat) {
    Vec3 left =
        quat_rotate(quat_from_euler((Vec3){0, quat_to_euler(seat->pose.rotation).y, 0}), (Vec3){-1, 0, 0});
    (void)sim;
    return vec3_add(player->position, left);
}
