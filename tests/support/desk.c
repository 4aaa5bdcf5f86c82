#include "support/desk.h"

#include "support/project.h"

static const char SCENE[] =
    "return { title = '紙飛行機', legend = { { 'Z', 'bang the table' } },\n"
    "  camera = { position = { 0, 2, -4 }, target = { 0, 1.5, 0 } },\n"
    "  items = {\n"
    "    { name = 'dart', script = 'dart.lua', shape = 'box', size = { 0.4, 0.1, 0.6 },\n"
    "      position = { 0, 1.5, 0 }, rotation = { 40, 120, 10 }, grabbable = true, trail = true },\n"
    "    { name = 'ball', shape = 'sphere', radius = 0.5, position = { -1.5, 1.5, 0 }, grabbable = true },\n"
    "    { name = 'post', shape = 'box', position = { 1.5, 1.5, 0 } } } }\n";

static const char SCRIPT[] =
    "item:onGrab(function(isGrab)\n"
    "  item:log(isGrab and 'grabbed' or 'released')\n"
    "  item.state.flying = not isGrab\n"
    "end)\n"
    "item:onUpdate(function(dt)\n"
    "  if not item.state.flying then return end\n"
    "  item:setPosition(item:getPosition() + item:getRotation() * Vector3(0, 0, 10 * dt))\n"
    "end)\n";

int desk_open(void **state) {
    return desk_open_with(state, SCENE, SCRIPT);
}

int desk_open_with(void **state, const char *scene, const char *script) {
    Desk *desk = *state = calloc(1, sizeof *desk);
    if (!desk)
        return -1;
    Error error;
    desk->folder = scratch_folder();
    desk->scene = path_join(desk->folder.text, "desk.scene.lua");
    desk->script = path_join(desk->folder.text, "dart.lua");
    assert_true(file_write(desk->scene.text, scene, strlen(scene), &error));
    assert_true(file_write(desk->script.text, script, strlen(script), &error));
    SimOptions options = sim_options(desk->scene.text);
    desk->log.err = stderr;
    desk->sim = sim_create(&options, &desk->log);
    assert_non_null(desk->sim);
    assert_int_equal(desk->log.problems.count, 0);
    desk->log.err = NULL;
    desk->rest = 0.1;
    ui_init(&desk->ui, desk->sim, &desk->sim->models, DESK_WIDTH, DESK_HEIGHT);
    desk_run(desk, 1);
    return 0;
}

int desk_close(void **state) {
    Desk *desk = *state;
    ui_free(&desk->ui);
    draw_list_3d_free(&desk->draw_list);
    canvas_free(&desk->canvas);
    sim_destroy(desk->sim);
    log_free(&desk->log);
    project_remove(desk->folder.text);
    free(desk);
    return 0;
}

void desk_send(Desk *desk, InputEvent event) {
    event.time = desk->time;
    desk->time += desk->rest;
    ui_begin_input(&desk->ui, desk->sim, &(Input){DESK_WIDTH, DESK_HEIGHT, .time = desk->time});
    ui_handle(&desk->ui, desk->sim, &event);
    ui_end_input(&desk->ui, desk->sim);
}

void desk_move(Desk *desk, Point to) {
    Point from = desk->ui.pointer;
    desk_send(desk, (InputEvent){INPUT_MOTION, .at = to, .motion = {to.x - from.x, to.y - from.y}});
}

void desk_key(Desk *desk, int key, bool down) {
    desk_send(desk, (InputEvent){INPUT_KEY, key, key, down, .at = desk->ui.pointer});
}

void desk_tap(Desk *desk, int key) {
    desk_key(desk, key, true);
    desk_key(desk, key, false);
}

void desk_run(Desk *desk, int frames) {
    for (int i = 0; i < frames; i++) {
        desk->time += 1.0 / 60;
        ui_begin_input(&desk->ui, desk->sim, &(Input){DESK_WIDTH, DESK_HEIGHT, 1.0 / 60, desk->time});
        ui_end_input(&desk->ui, desk->sim);
        if (!desk->ui.paused) {
            ui_before_tick(&desk->ui, desk->sim, 1);
            sim_step(desk->sim);
            ui_after_tick(&desk->ui, desk->sim, NULL, 0);
        }
        ui_advance(&desk->ui, desk->sim, 1.0 / 60, 1);
    }
}

void desk_draw(Desk *desk, Status status) {
    ui_draw_world(&desk->ui, desk->sim, &desk->draw_list, &desk->canvas);
    ui_draw_overlay(&desk->ui, desk->sim, status, &desk->canvas);
}

Item *desk_item(const Desk *desk, const char *name) {
    Item *item = world_find(&desk->sim->world, name, NULL);
    assert_non_null(item);
    return item;
}

Point desk_place(const Desk *desk, const char *name) {
    Projection projection = ui_projection(&desk->ui, &desk->sim->world);
    Point at = {0};
    assert_true(projection_project(&projection,
                                   item_view_pose(&desk->ui.item_view, desk_item(desk, name)).position, &at));
    return at;
}

int desk_printed(const Desk *desk, const char *text) {
    int count = 0;
    for (int i = 0; i < LOG_LINES_KEPT; i++)
        count += str_is(desk->log.lines[i].text, text);
    return count;
}

bool desk_shows(const Desk *desk, const char *text) {
    return strstr(text_get(&desk->canvas.text), text) != NULL;
}
