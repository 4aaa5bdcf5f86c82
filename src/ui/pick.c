#include "ui/pick.h"

static bool hit_item(const Figures *figures, const Item *item, const Lens *lens, Ray ray, RayHit *hit) {
    Box box = figures_box(figures, item);
    Pose pose = figures_pose(figures, item);
    pose.position = pose_apply(pose, box.centre);
    double depth = lens_depth(lens, pose.position);
    if (depth <= 0)
        return false;
    double least = PICK_RADIUS * lens_pixel_size(lens, depth);
    Vec3 half = {fmax(box.half.x, least), fmax(box.half.y, least), fmax(box.half.z, least)};
    if (blueprint_look(item->blueprint)->shape != SHAPE_SPHERE)
        return ray_hit_box(ray, pose, half, hit);

    /* An ellipsoid is the unit sphere in a space scaled by its radii. */
    Vec3 shrink = {1 / half.x, 1 / half.y, 1 / half.z};
    Pose inverse = pose_invert(pose);
    Vec3 direction = vec3_multiply(quat_rotate(inverse.rotation, ray.direction), shrink);
    Ray local = {vec3_multiply(pose_apply(inverse, ray.origin), shrink), vec3_normalize(direction)};
    if (!ray_hit_sphere(local, (Vec3){0}, 1, hit))
        return false;
    hit->distance /= vec3_length(direction);
    return true;
}

const Item *pick_item(const Figures *figures, const World *world, const Lens *lens, Point pointer) {
    Ray ray = lens_ray(lens, pointer);
    const Item *nearest = NULL;
    double distance = INFINITY;
    for (int i = 0; i < world->items.count; i++) {
        const Item *item = world->items.at[i];
        RayHit hit;
        if (item->blueprint->grabbable && hit_item(figures, item, lens, ray, &hit) &&
            hit.distance < distance) {
            nearest = item;
            distance = hit.distance;
        }
    }
    return nearest;
}
