/* Arranging and Write values, judged by the bytes of the files and by the run. */
#include "core/os/file.h"
#include "support/rig.h"
#include "window/workbench/property_edit.h"

static const char SCENE[] =
    "local items = {\n"
    "  { name = 'crate', shape = 'box', position = { 0, 0.5, 0 }, body = { mass = 2 } }, -- first\n"
    "  { name = 'table', position = { 3, 0, 0 }, nodes = {\n"
    "    { name = 'top', size = { 2, 0.2, 2 }, position = { 0, 0.9, 0 } },\n"
    "    { name = 'vase', shape = 'sphere', radius = 0.25, position = { 0, 2, 0 } } } },\n"
    "  { name = 'a', script = 'dart.lua', position = { 20, 0, 0 }, properties = { lift = 2 } },\n"
    "  { name = 'b', script = 'dart.lua', position = { 21, 0, 0 } },\n"
    "}\n"
    "for i = 1, 2 do\n"
    "  items[#items + 1] = { name = 'post' .. i, shape = 'box', position = { -2 * i, 0.5, 0 } }\n"
    "end\n"
    "return { camera = { position = { 2, 5, -8 }, target = { 0, 0.5, 0 } }, items = items,\n"
    "  templates = { spark = { shape = 'sphere' } } }\n";
static const char DART[] =
    "local tune = item:properties { lift = 1, drag = { 0.5, min = 0, max = 9 }, half = 1 / 2 }\n";
static const Vec3 CRATE = {0, 0.5, 0}, X = {1, 0, 0}, Y = {0, 1, 0};

static int open_rig(void **state) {
    return open_rig_with(state, SCENE, DART);
}

#define RIG_TEST(name) cmocka_unit_test_setup_teardown(name, open_rig, close_rig)

/* The file is `original` with that one replacement. */
static void assert_file(const char *path, const char *original, const char *from, const char *to) {
    char expected[2 * sizeof SCENE];
    const char *at = strstr(original, from);
    snprintf(expected, sizeof expected, "%.*s%s%s", (int)(at - original), original, to, at + strlen(from));
    Error error;
    Str *text = file_read(path, sizeof expected, &error);
    assert_string_equal(str_text(text), expected);
    str_release(text);
}

static void assert_scene(const char *from, const char *to) {
    assert_file("rig.scene.lua", SCENE, from, to);
}

static void assert_note(const Rig *rig, const char *part) {
    const char *note = text_get(&rig->workbench.writer.note);
    assert_string_equal(strstr(note, part) ? part : note, part);
}

static void select_at(Rig *rig, Vec3 position) {
    if (!rig->workbench.arrange.is_on)
        tap(rig, KEY_F7);
    click(rig, place(rig, position));
}

static void hold(Rig *rig, Vec3 from, Vec3 to) {
    move(rig, place(rig, from));
    key(rig, KEY_MOUSE_LEFT, true);
    move(rig, place(rig, to));
    run(rig, 1);
}

static void let_go(Rig *rig) {
    key(rig, KEY_MOUSE_LEFT, false);
    run(rig, 1);
}

/* The tip of a handle. */
static Vec3 tip(const Rig *rig, Vec3 origin, Vec3 axis) {
    Projection projection = ui_projection(&rig->ui, rig->world);
    double pixel = projection_pixel_size(&projection, projection_depth(&projection, origin));
    return vec3_add_scaled(origin, axis, HANDLES_LENGTH * pixel);
}

static void pull(Rig *rig, Vec3 origin, Vec3 axis, double metres) {
    Vec3 from = tip(rig, origin, axis);
    hold(rig, from, vec3_add_scaled(from, axis, metres));
    let_go(rig);
}

static void chord(Rig *rig, int code) {
    send(rig, (InputEvent){INPUT_KEY, code, code, true, .control = true});
    key(rig, code, false);
    run(rig, 1);
}

/* In the first field of a row. */
static void type_in(Rig *rig, const char *label, const char *text) {
    Point at = find(rig, label);
    click(rig, (Point){at.x + 100, at.y});
    InputEvent typed = {INPUT_TEXT};
    snprintf(typed.text, sizeof typed.text, "%s", text);
    send(rig, typed);
    tap(rig, KEY_RETURN);
}

static void an_arrow_snaps_and_control_frees_it(void **state) {
    Rig *rig = *state;
    select_at(rig, CRATE);
    pull(rig, CRATE, Y, 1.234);
    assert_scene("{ 0, 0.5, 0 }", "{ 0, 1.7, 0 }");
    chord(rig, KEY_Z);
    assert_scene("", "");
    key(rig, KEY_LEFT_CTRL, true);
    pull(rig, CRATE, X, 1.234);
    assert_scene("{ 0, 0.5, 0 }", "{ 1.234, 0.5, 0 }");
    chord(rig, KEY_Z);
    chord(rig, KEY_Y);
    assert_near(project_item(rig->project, "crate")->pose.position.x, 1.234, 0);
}

static void a_square_previews_two_axes_and_escape_cancels(void **state) {
    Rig *rig = *state;
    select_at(rig, CRATE);
    Vec3 square = tip(rig, CRATE, (Vec3){0.375, 0.375, 0});
    hold(rig, square, vec3_add(square, (Vec3){-1, 0.5, 0}));
    assert_true(shows(rig, "position = { -1, 1, 0 }"));
    assert_near(rig->draw_list.solids.at[0].pose.position.x, -1, 0);
    tap(rig, KEY_ESCAPE);
    let_go(rig);
    assert_near(rig->draw_list.solids.at[0].pose.position.x, 0, 0);
    assert_scene("", "");
}

static void a_ring_turns_what_is_held_to_the_pointer(void **state) {
    Rig *rig = *state;
    select_at(rig, CRATE);
    tap(rig, KEY_E);
    Vec3 held = vec3_normalize((Vec3){1, 0, -1});
    hold(rig, tip(rig, CRATE, held), tip(rig, CRATE, quat_rotate(quat_from_axis_angle(Y, 33), held)));
    let_go(rig);
    assert_scene("0.5, 0 }, body", "0.5, 0 }, rotation = { 0, 30, 0 }, body");
}

static void what_grows_stays_on_its_surface(void **state) {
    Rig *rig = *state;
    select_at(rig, CRATE);
    tap(rig, KEY_R);
    pull(rig, CRATE, Y, 0.5);
    assert_scene("position = { 0, 0.5, 0 }", "size = { 1, 2, 1 }, position = { 0, 1, 0 }");
    chord(rig, KEY_Z);
    assert_scene("", "");
}

static void a_slide_climbs_and_a_node_drops_onto_its_sibling(void **state) {
    Rig *rig = *state;
    Vec3 vase = {3, 2, 0};
    select_at(rig, vase);
    select_at(rig, vase);
    tap(rig, KEY_G);
    assert_scene("{ 0, 2, 0 }", "{ 0, 1.25, 0 }");
    tap(rig, KEY_DELETE);
    chord(rig, KEY_Z);
    chord(rig, KEY_Z);
    select_at(rig, CRATE);
    hold(rig, (Vec3){0, 0, 0}, (Vec3){2.2, 1, -0.8});
    let_go(rig);
    assert_scene("{ 0, 0.5, 0 }", "{ 2.2, 1.5, -0.8 }");

    tap(rig, KEY_F7);
    run(rig, 120); /* the crate falls asleep on the table, which then goes */
    assert_near(project_item(rig->project, "crate")->pose.position.y, 1.5, 0.01);
    select_at(rig, (Vec3){3.8, 1, 0.5});
    type_in(rig, "position", "9");
    tap(rig, KEY_F7);
    run(rig, 120);
    assert_near(project_item(rig->project, "crate")->pose.position.y, 0.5, 0.01);
}

static void a_moved_item_shows_at_home_and_an_edit_is_one_save(void **state) {
    Rig *rig = *state;
    Sim *sim = rig->timeline->sim;
    world_teleport(rig->world, project_item(rig->project, "crate"), (Pose){{0, 0.5, -3}, QUAT_IDENTITY});
    run(rig, 120); /* it falls asleep there */
    int64_t tick = rig->world->tick;
    select_at(rig, CRATE);
    int versions = sim->code_count;
    pull(rig, CRATE, Y, 2);
    assert_int_equal(rig->world->tick, tick);
    tap(rig, KEY_F7);
    project_run(rig->project, 0.5);
    assert_int_equal(sim->code_count, versions + 1);
    Vec3 now = project_item(rig->project, "crate")->pose.position;
    double seconds = (double)(rig->world->tick - tick) / 60;
    assert_near(now.z, 0, 1e-6);
    assert_near(now.y, 2.5 - 9.81 * seconds * seconds / 2, 0.02);
    assert_false(rig->ui.paused);
}

static void typed_values_are_checked_and_written(void **state) {
    Rig *rig = *state;
    select_at(rig, CRATE);
    type_in(rig, "mass", "-1");
    assert_non_null(strstr(rig->workbench.field.refusal.message, "above 0"));
    tap(rig, KEY_ESCAPE);
    type_in(rig, "mass", "7,5");
    assert_scene("mass = 2", "mass = 7.5");
    type_in(rig, "color", "0.25");
    assert_near(item_def_appearance(project_item(rig->project, "crate")->def)->color[0], 0.25, 0);
    type_in(rig, "Snap", "0.5");
    pull(rig, CRATE, X, 1.4);
    assert_near(project_item(rig->project, "crate")->pose.position.x, 1.5, 0);
}

static void the_copy_of_a_last_node_is_selected(void **state) {
    Rig *rig = *state;
    select_at(rig, (Vec3){3, 2, 0});
    select_at(rig, (Vec3){3, 2, 0});
    chord(rig, KEY_D);
    assert_string_equal(rig->workbench.arrange.node, "nodes[3]");
    tap(rig, KEY_DELETE);
    assert_scene("", "");
}

static void no_mass_removes_the_body(void **state) {
    Rig *rig = *state;
    select_at(rig, CRATE);
    type_in(rig, "mass", "none");
    assert_scene(", body = { mass = 2 }", "");
    project_append("rig.scene.lua", "-- mine\n");
    chord(rig, KEY_Z);
    assert_note(rig, "Not undone. rig.scene.lua: it has changed");
}

static void a_click_goes_through_a_handle_to_a_node(void **state) {
    Rig *rig = *state;
    const Arrange *arrange = &rig->workbench.arrange;
    select_at(rig, (Vec3){3, 2, 0});
    Vec3 on_arrow = tip(rig, (Vec3){3, 0, 0}, (Vec3){0, 0.8, 0});
    move(rig, place(rig, on_arrow));
    run(rig, 1);
    assert_int_not_equal(arrange->gesture.handle, HANDLE_NONE);
    select_at(rig, on_arrow);
    assert_string_equal(arrange->node, "nodes[1]");
}

static void what_was_deleted_is_gone_from_a_paused_run(void **state) {
    Rig *rig = *state;
    tap(rig, KEY_P);
    int solids = rig->draw_list.solids.count;
    select_at(rig, CRATE);
    tap(rig, KEY_DELETE);
    tap(rig, KEY_F7);
    run(rig, 1);
    assert_true(rig->ui.paused);
    assert_int_equal(rig->draw_list.solids.count, solids - 1);
    click(rig, place(rig, CRATE));
    assert_null(workbench_selected(&rig->workbench));
    assert_true(shows(rig, "5 items"));
    assert_true(shows(rig, "post1"));
    assert_false(shows(rig, "crate"));
}

static void shapes_are_added_duplicated_and_deleted(void **state) {
    Rig *rig = *state;
    tap(rig, KEY_F7);
    click_on(rig, "+cone");
    Vec3 cone = project_item(rig->project, "cone")->pose.position;
    assert_true(rect_has(ui_view_rect(&rig->ui), place(rig, cone)));
    assert_near(cone.y, 0.5, 0);
    chord(rig, KEY_D);
    assert_string_not_equal(rig->workbench.arrange.item, "cone");
    assert_near(project_item(rig->project, rig->workbench.arrange.item)->pose.position.x, cone.x + 1, 1e-9);
    click_on(rig, "Delete");
    select_at(rig, cone);
    tap(rig, KEY_DELETE);
    assert_scene("", "");
    click_on(rig, "Undo");
    click_on(rig, "Done");
    assert_int_equal(rig->world->items.count, 7);
    assert_string_equal(str_text(workbench_selected(&rig->workbench)->name), "cone");
}

static void what_cannot_be_written_says_why(void **state) {
    Rig *rig = *state;
    Vec3 post = {-2, 0.5, 0};
    select_at(rig, post);
    pull(rig, post, Y, 1);
    assert_note(rig, "rig.scene.lua:10: ");
    click_on(rig, "Copy");
    assert_string_equal(rig->ui.requests.copy, "position = { -2, 1.5, 0 }");
    select_at(rig, CRATE);
    project_set_permissions("rig.scene.lua", 0444);
    pull(rig, CRATE, Y, 1);
    assert_note(rig, "read-only");
    project_set_permissions("rig.scene.lua", 0644);
    project_append("rig.scene.lua", "-- mine\n");
    pull(rig, CRATE, Y, 1);
    assert_note(rig, "changed");
    assert_scene("'sphere' } } }\n", "'sphere' } } }\n-- mine\n");
    assert_near(project_item(rig->project, "crate")->home.position.y, 0.5, 0);
}

static void a_spawned_item_and_a_replay_are_explained(void **state) {
    Rig *rig = *state;
    ui_select(&rig->ui, world_add(rig->world, rig->world->scene->templates.at[0], POSE_IDENTITY)->id);
    tap(rig, KEY_F7);
    assert_note(rig, "template 'spark'");
    tap(rig, KEY_F7);
    rig->timeline->recorded_steps = rig->timeline->steps + 100;
    tap(rig, KEY_F7);
    assert_note(rig, "recording is playing");
    assert_false(rig->workbench.arrange.is_on);
}

static void an_edit_outlasts_a_rewind(void **state) {
    Rig *rig = *state;
    run(rig, 30);
    select_at(rig, CRATE);
    pull(rig, CRATE, X, 1);
    assert_true(timeline_rewind(rig->timeline, 5));
    run(rig, 1);
    assert_false(rig->workbench.arrange.is_on);
    assert_near(project_item(rig->project, "crate")->pose.position.x, 1, 0);
}

static void any_gestures_can_all_be_undone(void **state) {
    static const int KEYS[] = {KEY_W, KEY_E, KEY_R, KEY_G, KEY_N, KEY_DELETE, KEY_ESCAPE};
    Rig *rig = *state;
    const Arrange *arrange = &rig->workbench.arrange;
    tap(rig, KEY_F7);
    for (int i = 0; i < 300; i++) {
        uint64_t dice = hash_bytes(1, &i, sizeof i);
        const World *world = &arrange->preview.world;
        const Item *item = world->items.at[(dice >> 8) % (uint64_t)world->items.count];
        item = arrange->selected.item && dice % 3 > 0 ? arrange->selected.item : item;
        Vec3 from = item->pose.position,
             aside = {(double)(dice >> 16 & 7) / 5, (double)(dice >> 20 & 7) / 5, 0};
        Projection projection = ui_projection(&rig->ui, rig->world);
        if (!projection_shows(&projection, from) || !projection_shows(&projection, vec3_add(from, aside)))
            continue;
        if (item != arrange->selected.item || (dice >> 24 & 7) == 0) {
            select_at(rig, from);
        } else {
            hold(rig, dice >> 27 & 1 ? from : tip(rig, from, dice >> 28 & 1 ? X : Y), vec3_add(from, aside));
            let_go(rig);
        }
        if ((dice >> 32 & 7) == 0)
            chord(rig, dice >> 35 & 1 ? KEY_D : KEY_Z);
        else if (dice >> 36 & 1)
            tap(rig, KEYS[(dice >> 40) % COUNT_OF(KEYS)]);
    }
    assert_true(rig->workbench.writer.history.done > 20);
    for (int left = rig->workbench.writer.history.done; left > 0; left--)
        chord(rig, KEY_Z);
    assert_scene("", "");
    project_assert_no_problems(rig->project);
}

static void set(Rig *rig, const char *target, const char *text) {
    Error error;
    assert_true(property_edit_set(rig->timeline, target, text, &error));
}

static void write_all(Rig *rig) {
    rig->ui.shows_panels = true;
    ui_select(&rig->ui, project_item(rig->project, "a")->id);
    run(rig, 1);
    click_on(rig, "Write values");
}

static void values_go_where_they_came_from(void **state) {
    Rig *rig = *state;
    const char *setting = "b.lift=4";
    rig->timeline->sim->options.settings = &setting;
    rig->timeline->sim->options.setting_count = 1;
    set(rig, "a.lift", "3");
    set(rig, "b.lift", "4");
    write_all(rig);
    assert_scene("lift = 2", "lift = 3");
    assert_file("dart.lua", DART, "lift = 1", "lift = 4");
    assert_note(rig, "b.lift = 4 as the default in dart.lua. Start without the --tuning");
    assert_false(shows(rig, "Write values"));
    assert_int_equal(table_count(project_item(rig->project, "b")->overrides), 0);
    rig->timeline->sim->options.setting_count = 0;
}

static void a_shared_default_changes_only_if_all_agree(void **state) {
    Rig *rig = *state;
    set(rig, "a.drag", "0.7");
    set(rig, "b.drag", "0.7");
    write_all(rig);
    assert_scene("", "");
    set(rig, "a.drag", "0.9");
    write_all(rig);
    assert_scene("lift = 2", "lift = 2, drag = 0.9");
    assert_file("dart.lua", DART, "0.5", "0.7");
}

static void a_computed_default_keeps_its_override(void **state) {
    Rig *rig = *state;
    set(rig, "a.half", "0.6");
    set(rig, "b.half", "0.6");
    write_all(rig);
    assert_note(rig, "dart.lua:1: ");
    assert_file("dart.lua", DART, "", "");
    assert_int_equal(table_count(project_item(rig->project, "a")->overrides), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(an_arrow_snaps_and_control_frees_it),
        RIG_TEST(a_square_previews_two_axes_and_escape_cancels),
        RIG_TEST(a_ring_turns_what_is_held_to_the_pointer),
        RIG_TEST(what_grows_stays_on_its_surface),
        RIG_TEST(a_slide_climbs_and_a_node_drops_onto_its_sibling),
        RIG_TEST(a_moved_item_shows_at_home_and_an_edit_is_one_save),
        RIG_TEST(typed_values_are_checked_and_written),
        RIG_TEST(the_copy_of_a_last_node_is_selected),
        RIG_TEST(no_mass_removes_the_body),
        RIG_TEST(a_click_goes_through_a_handle_to_a_node),
        RIG_TEST(what_was_deleted_is_gone_from_a_paused_run),
        RIG_TEST(shapes_are_added_duplicated_and_deleted),
        RIG_TEST(what_cannot_be_written_says_why),
        RIG_TEST(a_spawned_item_and_a_replay_are_explained),
        RIG_TEST(an_edit_outlasts_a_rewind),
        RIG_TEST(any_gestures_can_all_be_undone),
        RIG_TEST(values_go_where_they_came_from),
        RIG_TEST(a_shared_default_changes_only_if_all_agree),
        RIG_TEST(a_computed_default_keeps_its_override),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
