#include "ui/ui.h"

#include "ui/markers.h"
#include "ui/pick.h"
#include "ui/problems.h"
#include "ui/theme.h"

static Orbit scene_view(const Scene *scene) {
    return orbit_looking(scene->camera_position, scene->camera_target);
}

void ui_init(Ui *ui, const Sim *sim, ModelMeasure models, float width, float height) {
    Orbit view = scene_view(sim->world.scene);
    *ui = (Ui){.width = width,
               .height = height,
               .camera = {.from = view, .to = view},
               .scene_view = view,
               .follow.enabled = true,
               .figures = {.models = models, .blend = 1}};
}

void ui_free(Ui *ui) {
    figures_free(&ui->figures);
    trails_free(&ui->trails);
}

Lens ui_lens(const Ui *ui, const World *world) {
    return (Lens){orbit_view(orbit_camera_now(&ui->camera), world->scene->ground), ui->width, ui->height};
}

Cursor ui_cursor(const Ui *ui) {
    if (grab_is_active(&ui->grab))
        return CURSOR_MOVE;
    return ui->hovered.generation != 0 ? CURSOR_HAND : CURSOR_ARROW;
}

void ui_note_throw(Ui *ui, const World *world, const Item *item) {
    /* Nudging a ball must not make the key forget the thing that flew out of sight. */
    const Item *before = world_item(world, ui->thrown);
    if (item->blueprint->trail || !before || !before->blueprint->trail || !ui->follow.away)
        ui->thrown = item->id;
    trails_cut(&ui->trails, item->id);
    if (item->blueprint->trail && ui->follow.enabled)
        follow_start(&ui->follow, &ui->camera, &ui->figures, item);
}

void ui_note_respawn(Ui *ui, const World *world, const Item *item) {
    Orbit view = ui->follow.away ? ui->follow.home : ui->camera.to;
    Lens lens = {orbit_view(view, world->scene->ground), ui->width, ui->height};
    follow_return(&ui->follow, &ui->camera, lens_shows(&lens, item->home.position) ? view : ui->scene_view);
    trails_cut(&ui->trails, item->id);
}

void ui_before_tick(Ui *ui, Sim *sim, int ticks_left) {
    ui->figures.placements.count = 0;
    grab_before_tick(&ui->grab, sim, ticks_left);
    if (ui->motion.x != 0 || ui->motion.y != 0)
        sim_push(sim, (Event){.kind = EVENT_MOUSE, .x = ui->motion.x, .y = ui->motion.y});
    ui->motion = (Point){0};
}

static void note_scripted(Ui *ui, const World *world, const Event *event) {
    if (event->kind == EVENT_RESET)
        ui_after_reset(ui);
    if (event->kind != EVENT_GRAB && event->kind != EVENT_RELEASE && event->kind != EVENT_RESPAWN)
        return;
    const Item *item =
        event->name ? world_find(world, str_text(event->name), NULL) : world_item(world, ui->held);
    if (!item)
        return;
    if (event->kind == EVENT_GRAB)
        ui->held = item->id;
    else if (event->kind == EVENT_RELEASE)
        ui_note_throw(ui, world, item);
    else if (item_id_equal(item->id, ui->thrown))
        ui_note_respawn(ui, world, item);
}

void ui_after_tick(Ui *ui, const Sim *sim, const Event *scripted, int count) {
    for (int i = 0; i < count; i++)
        note_scripted(ui, &sim->world, &scripted[i]);
    ui->held = sim->world.players.at[0].hand.held;
    grab_after_tick(&ui->grab, &sim->world);
    trails_record(&ui->trails, &sim->world);
}

void ui_after_reset(Ui *ui) {
    ui->grab = (Grab){0};
    ui->hovered = ui->thrown = ui->held = (ItemId){0};
    ui->figures.placements.count = 0;
    trails_free(&ui->trails);
    if (ui->follow.away)
        follow_return(&ui->follow, &ui->camera, ui->follow.home);
}

/* Editing the scene's camera shows at once; other edits leave the user's view alone. */
static void track_scene_view(Ui *ui, const Scene *scene) {
    Orbit view = scene_view(scene), old = ui->scene_view;
    if (view.yaw == old.yaw && view.pitch == old.pitch && view.distance == old.distance &&
        vec3_distance(view.target, old.target) == 0)
        return;
    ui->scene_view = view;
    follow_return(&ui->follow, &ui->camera, view);
}

void ui_advance(Ui *ui, const Sim *sim, double seconds, double blend) {
    const World *world = &sim->world;
    ui->figures.blend = blend;
    track_scene_view(ui, world->scene);
    follow_update(&ui->follow, &ui->camera, &ui->figures, world);
    orbit_camera_advance(&ui->camera, seconds);
    feed_update(&ui->feed, sim->log, seconds);

    Lens lens = ui_lens(ui, world);
    if (grab_is_active(&ui->grab))
        grab_update(&ui->grab, &ui->figures, &lens, seconds);
    bool dragging = key_set_has(&ui->down, KEY_MOUSE_LEFT) || key_set_has(&ui->down, KEY_MOUSE_MIDDLE) ||
                    key_set_has(&ui->down, KEY_MOUSE_RIGHT);
    const Item *item =
        ui->pointer_present && !dragging ? pick_item(&ui->figures, world, &lens, ui->pointer) : NULL;
    ui->hovered = item ? item->id : (ItemId){0};
}

static void draw_panels(const Ui *ui, const Sim *sim, Status status, Canvas *canvas) {
    const World *world = &sim->world;
    Rect area = {THEME_MARGIN, THEME_MARGIN, ui->width - 2 * THEME_MARGIN, ui->height - 2 * THEME_MARGIN};
    status_draw(status, ui->paused, ui->legend != LEGEND_HIDDEN && ui->thrown.generation == 0, world, area,
                canvas);
    area.y += THEME_CHIP_HEIGHT + THEME_GAP;
    area.height -= THEME_CHIP_HEIGHT + THEME_GAP;

    LegendContext context = {.size = ui->legend,
                             .holding = grab_is_active(&ui->grab),
                             .paused = ui->paused,
                             .following = ui->follow.enabled,
                             .thrown = world_item(world, ui->thrown) != NULL};
    float taken = legend_draw(context, world->scene, area, canvas) + THEME_GAP;
    feed_draw(&ui->feed, sim->log, (Rect){area.x + taken, area.y, area.width - taken, area.height}, canvas);
    problems_draw(sim->log, area, canvas);
}

void ui_draw(const Ui *ui, const Sim *sim, Status status, Stage *stage, Canvas *canvas) {
    const World *world = &sim->world;
    Lens lens = ui_lens(ui, world);
    stage_clear(stage);
    canvas_clear(canvas);
    stage->view = lens.view;
    stage->ground = world->scene->ground;

    const Item *held = world_item(world, ui->grab.item), *hovered = world_item(world, ui->hovered);
    figures_draw(&ui->figures, world, held ? held->id : ui->hovered, stage);
    trails_draw(&ui->trails, &ui->figures, world, stage);
    if (held) {
        markers_draw_plumb_line(ui->grab.hand.position, stage);
        markers_draw_aim(&ui->grab, &ui->figures, held, &lens, canvas);
    } else if (hovered) {
        markers_draw_hover(&ui->figures, hovered, &lens, canvas);
    }
    draw_panels(ui, sim, status, canvas);
}
