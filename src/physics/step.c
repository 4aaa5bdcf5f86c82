#include "physics/stages.h"

void step_clear(Step *step) {
    step->bodies.count = step->hulls.count = step->hinges.count = step->wheels.count = 0;
    step->contacts.count = step->pairs.count = step->sorted.count = 0;
}

void step_free(Step *step) {
    array_free(&step->bodies);
    array_free(&step->hulls);
    array_free(&step->hinges);
    array_free(&step->wheels);
    array_free(&step->contacts);
    array_free(&step->pairs);
    array_free(&step->sorted);
}

static void stop_if_blown_up(StepBody *entry) {
    entry->blew_up = entry->blew_up || !body_is_sane(entry->body) ||
                     !body_is_sane(&(Body){.velocity = entry->travel, .spin = entry->turn});
    if (entry->blew_up)
        entry->body->velocity = entry->body->spin = entry->travel = entry->turn = entry->gain = (Vec3){0};
}

static void accelerate(Step *step) {
    for (int i = 0; i < step->bodies.count; i++) {
        StepBody *entry = &step->bodies.at[i];
        Vec3 before = entry->body->velocity;
        body_accelerate(entry->body, step->gravity, step->dt);
        entry->gain = vec3_sub(entry->body->velocity, before);
        entry->travel = entry->body->velocity;
        entry->turn = entry->body->spin;
        stop_if_blown_up(entry);
    }
    for (int i = 0; i < step->hulls.count; i++) {
        StepHull *hull = &step->hulls.at[i];
        if (hull->body == STEP_NONE)
            continue;
        StepBody *entry = &step->bodies.at[hull->body];
        hull->sweep = (Sweep){entry->body->pose.position, entry->travel, entry->turn};
        if (entry->hull_count++ == 0)
            entry->first_hull = i;
    }
}

/* Contacts were sought along the path that a body had before it struck anything. Where that path has changed,
   this gives the part of the new one that keeps the centre of each hull out of whatever stands still. */
static double clear_fraction(const Step *step, Physics *physics, const StepBody *entry) {
    double length = vec3_length(entry->travel) * step->dt, clear = length;
    for (int own = entry->first_hull; entry->supported && own < entry->first_hull + entry->hull_count;
         own++) {
        const Hull *hull = &step->hulls.at[own].hull;
        double thickness = hull_thickness(hull);
        if (length <= thickness / 2)
            continue;
        Ray ray = {hull->pose.position, vec3_normalize(entry->travel)};
        Vec3 end = ray_at(ray, length + thickness / 2);
        Bounds path = bounds_join((Bounds){ray.origin, ray.origin}, (Bounds){end, end});
        for (int i = 0; i < step->hulls.count; i++) {
            const StepHull *other = &step->hulls.at[i];
            RayHit hit;
            if (other->body == STEP_NONE && bounds_overlap(&path, &other->bounds) &&
                vec3_length(other->sweep.velocity) == 0 &&
                physics_cast(physics, &other->hull, ray, length + thickness / 2, &hit))
                clear = fmin(clear, fmax(0, hit.distance - thickness / 2));
        }
    }
    return clear < length ? clear / length : 1;
}

static void advance(Step *step, Physics *physics) {
    for (int i = 0; i < step->bodies.count; i++) {
        StepBody *entry = &step->bodies.at[i];
        Body *body = entry->body;
        if (body->asleep)
            continue;
        stop_if_blown_up(entry);
        double fraction = entry->hinged ? 1 : clear_fraction(step, physics, entry);
        body->pose.position = vec3_add_scaled(body->pose.position, entry->travel, step->dt * fraction);
        body_rotate(body, entry->turn, step->dt * fraction);
    }
}

bool step_run(Step *step, Physics *physics) {
    for (int i = 0; i < step->hinges.count; i++) {
        hinge_measure(step, &step->hinges.at[i]);
        step->bodies.at[step->hinges.at[i].body].hinged = true;
    }
    accelerate(step);
    if (!pairs_find(step))
        return false;
    wheels_cast(step, physics);
    sleep_decide(step);
    for (int i = 0; i < step->pairs.count; i++) {
        HullPair pair = step->pairs.at[i];
        if (!step->bodies.at[step->hulls.at[pair.hull].body].body->asleep &&
            !contacts_find(step, physics, pair))
            return false;
    }
    if (!wheels_press(step) || !solver_run(step, physics))
        return false;
    advance(step, physics);
    wheels_roll(step);
    for (int i = 0; i < step->hinges.count; i++) {
        StepHinge *link = &step->hinges.at[i];
        if (link->base == STEP_NONE)
            link->base_pose = sweep_pose(&link->base_sweep, link->base_pose, step->dt);
        hinge_measure(step, link);
    }
    sleep_count(step);
    return true;
}
