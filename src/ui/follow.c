#include "ui/follow.h"

static const double LEAVING_SECONDS = 1.2, RETURNING_SECONDS = 0.6;
/* From a little above and to one side: from dead astern the trail would be a dot. */
static const double SIDE_DEGREES = 28, ABOVE_DEGREES = 10;
static const double RADII_AWAY = 9, NEAREST = 2.5;

void follow_start(Follow *follow, OrbitCamera *camera, const Figures *figures, const Item *item) {
    if (!follow->away)
        follow->home = camera->to;
    follow->away = true;
    follow->subject = item->id;
    Pose pose = figures_pose(figures, item);
    Orbit behind = {.target = pose.position,
                    .yaw = quat_to_euler(pose.rotation).y + SIDE_DEGREES,
                    .pitch = ABOVE_DEGREES,
                    .distance = fmax(RADII_AWAY * vec3_length(figures_box(figures, item).half), NEAREST)};
    orbit_camera_glide(camera, behind, LEAVING_SECONDS);
}

void follow_stop(Follow *follow, OrbitCamera *camera) {
    follow->subject = (ItemId){0};
    orbit_camera_stop(camera);
}

void follow_return(Follow *follow, OrbitCamera *camera, Orbit view) {
    *follow = (Follow){.enabled = follow->enabled, .home = view};
    orbit_camera_glide(camera, view, RETURNING_SECONDS);
}

void follow_update(Follow *follow, OrbitCamera *camera, const Figures *figures, const World *world) {
    const Item *item = world_item(world, follow->subject);
    if (item)
        camera->to.target = figures_pose(figures, item).position;
    else
        follow->subject = (ItemId){0};
}
