#include "ui/figures.h"

void figures_free(Figures *figures) {
    array_free(&figures->placements);
}

static Placement *find(const Figures *figures, ItemId item) {
    for (int i = 0; i < figures->placements.count; i++) {
        if (item_id_equal(figures->placements.at[i].item, item))
            return &figures->placements.at[i];
    }
    return NULL;
}

void figures_place(Figures *figures, ItemId item, Pose pose) {
    Placement *placement = find(figures, item);
    if (placement)
        placement->pose = pose;
    else
        (void)array_push(&figures->placements, (Placement){item, pose}); /* or it shows a tick late */
}

bool figures_is_placed(const Figures *figures, ItemId item) {
    return find(figures, item) != NULL;
}

Pose figures_pose(const Figures *figures, const Item *item) {
    const Placement *placement = find(figures, item->id);
    return placement ? placement->pose : pose_interpolate(item->previous, item->pose, figures->blend);
}

Box figures_box(const Figures *figures, const Item *item) {
    const Look *look = blueprint_look(item->blueprint);
    Box box = {.half = {0.5, 0.5, 0.5}};
    if (look->shape == SHAPE_NONE)
        return (Box){0};
    if (look->shape == SHAPE_MODEL && figures->models.measure)
        (void)figures->models.measure(figures->models.context, str_text(look->model), &box);
    Vec3 half = vec3_multiply(box.half, look->size);
    return (Box){vec3_multiply(box.centre, look->size), {fabs(half.x), fabs(half.y), fabs(half.z)}};
}

void figures_draw(const Figures *figures, const World *world, ItemId highlighted, Stage *stage) {
    static const SolidKind KINDS[] = {
        [SHAPE_BOX] = SOLID_BOX,           [SHAPE_SPHERE] = SOLID_SPHERE, [SHAPE_CAPSULE] = SOLID_CAPSULE,
        [SHAPE_CYLINDER] = SOLID_CYLINDER, [SHAPE_CONE] = SOLID_CONE,     [SHAPE_MODEL] = SOLID_MODEL};
    for (int i = 0; i < world->items.count; i++) {
        const Item *item = world->items.at[i];
        const Look *look = blueprint_look(item->blueprint);
        if (look->shape == SHAPE_NONE)
            continue;
        const double *color = look->color;
        stage_add_solid(stage,
                        (Solid){.kind = KINDS[look->shape],
                                .model = str_text(look->model),
                                .pose = figures_pose(figures, item),
                                .scale = look->size,
                                .color = {(float)color[0], (float)color[1], (float)color[2], (float)color[3]},
                                .highlight = item_id_equal(item->id, highlighted) ? 1 : 0});
    }
}
