/* The camera, trails and panels. */
#include "support/desk.h"
#include "window/draw/text_metrics.h"
#include "window/draw/theme.h"

static const Vec3 SCENE_EYE = {0, 2, -4};

static Vec3 eye(const Desk *desk) {
    return ui_projection(&desk->ui, &desk->sim->world).view.pose.position;
}

static void throw_dart(Desk *desk) {
    desk_move(desk, desk_place(desk, "dart"));
    desk_tap(desk, KEY_MOUSE_LEFT);
}

static void drag(Desk *desk, int button, Point by) {
    desk_move(desk, (Point){400, 20});
    desk_key(desk, button, true);
    desk_move(desk, (Point){400 + by.x, 20 + by.y});
    desk_key(desk, button, false);
}

static void the_camera_orbits_pans_and_zooms_above_the_ground(void **state) {
    Desk *desk = *state;
    assert_vec3_near(eye(desk), SCENE_EYE, 1e-12);
    drag(desk, KEY_MOUSE_LEFT, (Point){300, 0});
    assert_vec3_near(eye(desk), ((Vec3){-4, 2, 0}), 1e-9);
    desk_send(desk, (InputEvent){INPUT_WHEEL, .notches = 2});
    desk_run(desk, 60);
    assert_near(eye(desk).x, -4 * 0.85 * 0.85, 1e-9);
    drag(desk, KEY_MOUSE_MIDDLE, (Point){50, 30});
    assert_near(desk_place(desk, "dart").x, 450, 0.01);
    assert_near(desk_place(desk, "dart").y, 330, 0.01);
    drag(desk, KEY_MOUSE_RIGHT, (Point){0, -5000});
    assert_near(eye(desk).y, 0.1, 1e-9);
    desk_tap(desk, KEY_HOME);
    desk_run(desk, 60);
    assert_vec3_near(eye(desk), SCENE_EYE, 1e-9);
}

static void the_camera_follows_a_throw_smoothly_and_comes_back(void **state) {
    Desk *desk = *state;
    throw_dart(desk);
    Vec3 last = eye(desk), last_step = {0};
    for (int i = 0; i < 360; i++) {
        desk_run(desk, 1);
        Vec3 step = vec3_sub(eye(desk), last);
        assert_vec3_near(step, last_step, 0.02);
        Projection projection = ui_projection(&desk->ui, &desk->sim->world);
        assert_true(projection_shows(&projection, desk_item(desk, "dart")->pose.position));
        Vec3 under = desk_item(desk, "dart")->pose.position;
        assert_true(i < 60 || under.y > 5 || projection_shows(&projection, (Vec3){under.x, 0, under.z}));
        last = eye(desk);
        last_step = step;
    }
    assert_true(last.z > 45);
    desk_tap(desk, KEY_B);
    desk_run(desk, 60);
    assert_vec3_near(desk_item(desk, "dart")->pose.position, ((Vec3){0, 1.5, 0}), 0);
    assert_vec3_near(eye(desk), SCENE_EYE, 1e-9);

    desk_tap(desk, KEY_F);
    throw_dart(desk);
    desk_run(desk, 60);
    assert_vec3_near(eye(desk), SCENE_EYE, 1e-9);
}

static void a_trail_ends_at_the_drawn_item_and_never_spans_a_jump(void **state) {
    Desk *desk = *state;
    const DrawList3d *draw_list = &desk->draw_list;
    for (int trial = 1; trial <= 3; trial++) {
        throw_dart(desk);
        desk_run(desk, 30);
        ui_advance(&desk->ui, desk->sim, 0, 0.5);
        desk_draw(desk, (Status){0});
        assert_int_equal(draw_list->lines.count, trial == 1 ? 2 : 3); /* the last is the drop line */
        Polyline line = draw_list->lines.at[draw_list->lines.count - 2];
        Vec3 end = draw_list->points.at[line.first + line.count - 1].position;
        assert_vec3_near(end, draw_list->solids.at[0].pose.position, 0);
        assert_near(vec3_distance(end, (Vec3){0, 1.5, 0}), 29.5 / 6, 1e-4);
        desk_tap(desk, KEY_B);
        desk_run(desk, 60);
        desk_draw(desk, (Status){0});
        for (int i = line.first + 1; i < draw_list->points.count; i++)
            assert_vec3_near(draw_list->points.at[i].position, draw_list->points.at[i - 1].position, 0.17);
    }
    throw_dart(desk);
    desk_run(desk, TRAIL_POINTS + 100);
    desk_draw(desk, (Status){0});
    assert_int_equal(draw_list->lines.at[1].count, TRAIL_POINTS + 1);
}

static void the_key_help_and_status_say_what_applies(void **state) {
    Desk *desk = *state;
    desk_draw(desk, (Status){0});
    assert_true(desk_shows(desk, "紙飛行機") && desk_shows(desk, "bang the table") &&
                desk_shows(desk, "orbit"));
    assert_false(desk_shows(desk, "let go"));
    desk_move(desk, DESK_MIDDLE);
    desk_key(desk, KEY_MOUSE_LEFT, true);
    desk_draw(desk, (Status){true, true, "some/wing.lua", 12});
    assert_true(desk_shows(desk, "let go") && desk_shows(desk, "wing.lua:12") &&
                desk_shows(desk, "Saves waiting"));
    assert_false(desk_shows(desk, "orbit"));
}

static void notices_and_printed_lines_come_and_go(void **state) {
    Desk *desk = *state;
    log_notice(&desk->log, "reloaded dart.lua");
    log_print(&desk->log, desk_item(desk, "dart")->name, "hello", 5);
    desk_run(desk, 1);
    desk_draw(desk, (Status){0});
    assert_true(desk_shows(desk, "reloaded dart.lua") && desk_shows(desk, "hello"));
    desk_run(desk, 600);
    desk_draw(desk, (Status){0});
    assert_false(desk_shows(desk, "reloaded dart.lua") || desk_shows(desk, "hello"));
}

static void problems_show_whole_and_stay_inside_any_window(void **state) {
    Desk *desk = *state;
    Problem problem = {.item = "dart",
                       .consequence = "suspended",
                       .source_line = "\tlift = 揚力 * nil",
                       .traceback = "wing.lua:7: in lift\ndart.lua:3: in onUpdate"};
    error_at(&problem.error, "wing.lua", 7, "%0150d 揚力がありません and that is the end", 0);
    log_problem(&desk->log, &problem);
    log_problem(&desk->log, &problem);
    for (int i = 0; i < 9; i++)
        log_warning(&desk->log, &(Error){"other.lua", i, "a warning"});
    desk_draw(desk, (Status){0});
    const char *const parts[] = {"wing.lua:7  ×2",          "揚力がありません", "end",   "lift = 揚力 * nil",
                                 "dart.lua:3: in onUpdate", "dart: suspended",  "7 more"};
    for (int i = 0; i < COUNT_OF(parts); i++)
        assert_contains(text_get(&desk->canvas.text), parts[i]);

    for (int width = 100; width < 1000; width += 37) {
        desk->ui.width = (float)width;
        desk_draw(desk, (Status){0});
        for (int i = 0; i < desk->canvas.marks.count; i++) {
            const Mark *mark = &desk->canvas.marks.at[i];
            int cells = text_cells(desk->canvas.text.bytes + mark->text_start, mark->text_length);
            assert_true(mark->points[0].x >= 0);
            assert_true(mark->points[0].x + (float)cells * text_cell_width(mark->text_size) <= (float)width);
        }
    }
}

static void the_key_prefers_what_flew_away_and_the_key_help_names_it(void **state) {
    Desk *desk = *state;
    throw_dart(desk);
    desk_run(desk, 60);
    desk_tap(desk, KEY_HOME);
    desk_run(desk, 60);
    for (int round = 0; round < 2; round++) {
        desk_move(desk, desk_place(desk, "ball"));
        desk_tap(desk, KEY_MOUSE_LEFT);
        desk_run(desk, 5);
        desk_draw(desk, (Status){0});
        assert_true(desk_shows(desk, round == 0 ? "bring dart back" : "bring ball back"));
        desk_tap(desk, KEY_B);
        desk_run(desk, 60);
        assert_vec3_near(desk_item(desk, "dart")->pose.position, ((Vec3){0, 1.5, 0}), 0);
    }
}

static void the_camera_does_not_follow_under_the_ground(void **state) {
    Desk *desk = *state;
    throw_dart(desk);
    desk_run(desk, 30);
    desk_item(desk, "dart")->pose.rotation = quat_from_euler((Vec3){60, 0, 0});
    desk_run(desk, 300);
    assert_true(desk_item(desk, "dart")->pose.position.y < -30);
    assert_true(desk->ui.camera.to.target.y >= -0.5);
}

/* The left edge of all that is drawn in the right half. */
static float panel_edge(Desk *desk) {
    desk->ui.width = 960;
    desk->ui.height = 540;
    desk_draw(desk, (Status){0});
    float edge = desk->ui.width;
    for (int i = 0; i < desk->canvas.marks.count; i++) {
        const Mark *mark = &desk->canvas.marks.at[i];
        if (mark->kind == MARK_RECT && mark->points[1].x > 480)
            edge = fminf(edge, mark->points[0].x);
    }
    return edge;
}

static void a_problem_fits_its_text_and_shows_the_column_at_fault(void **state) {
    Desk *desk = *state;
    log_warning(&desk->log, &(Error){"a.lua", 1, "short"});
    assert_true(panel_edge(desk) > 840);
    char code[600];
    snprintf(code, sizeof code, "  local text = '%0400d' .. last（1) -- %0100d", 0, 0);
    Save save = {str_from(desk->script.text), str_from(code)};
    assert_false(sim_reload(desk->sim, &save, 1));
    str_release(save.path);
    str_release(save.text);
    assert_true(panel_edge(desk) > 560);
    int underlined = 0;
    for (int i = 1; i < desk->canvas.marks.count; i++) {
        const Mark *line = &desk->canvas.marks.at[i - 1], *text = line + 1;
        if (line->kind != MARK_RECT || line->points[1].y - line->points[0].y != 2)
            continue;
        const char *row = desk->canvas.text.bytes + text->text_start;
        assert_contains(row, "last（1)");
        int cells = text_cells(row, (size_t)(strstr(row, "（") - row));
        assert_near(line->points[0].x, text->points[0].x + (float)cells * text_cell_width(THEME_TEXT_SIZE),
                    0.01);
        underlined++;
    }
    assert_int_equal(underlined, 1);
}

TEST(wrapping_breaks_at_spaces_or_between_characters) {
    const char *rest;
    assert_int_equal(theme_wrap("one two three", 9, &rest), 7);
    assert_string_equal(rest, "three");
    assert_int_equal(theme_wrap("紙飛行機", 5, &rest), 6);
    assert_string_equal(rest, "行機");
    assert_int_equal(theme_wrap("紙飛行機", 0, &rest), 3);
    assert_int_equal(theme_wrap("a\nb", 9, &rest), 1);
    assert_string_equal(rest, "b");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DESK_TEST(the_camera_orbits_pans_and_zooms_above_the_ground),
        DESK_TEST(the_camera_follows_a_throw_smoothly_and_comes_back),
        DESK_TEST(a_trail_ends_at_the_drawn_item_and_never_spans_a_jump),
        DESK_TEST(the_key_help_and_status_say_what_applies),
        DESK_TEST(notices_and_printed_lines_come_and_go),
        DESK_TEST(problems_show_whole_and_stay_inside_any_window),
        DESK_TEST(the_key_prefers_what_flew_away_and_the_key_help_names_it),
        DESK_TEST(the_camera_does_not_follow_under_the_ground),
        DESK_TEST(a_problem_fits_its_text_and_shows_the_column_at_fault),
        cmocka_unit_test(wrapping_breaks_at_spaces_or_between_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
