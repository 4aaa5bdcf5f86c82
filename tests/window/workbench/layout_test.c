/* The docked panels, their graphs and the timeline's flags. */
#include "support/rig.h"

static const char SCENE[] =
    "local legend = {}\n"
    "for i = 1, 12 do legend[i] = { 'Key ' .. i, ('a long action '):rep(4) } end\n"
    "return { legend = legend, camera = { position = { 0, 1.5, -4 }, target = { 0, 1.5, 0 } }, items = {\n"
    "  { name = 'dart', script = 'dart.lua', shape = 'box', size = { 0.3, 0.3, 0.3 },\n"
    "    position = { 0, 1.5, 0 }, grabbable = true } } }\n";

static const char DART[] = "local tune = item:properties { gain = { 2, min = 0, max = 9 }, failsAt = 40 }\n"
                           "item:onUpdate(function()\n"
                           "  local n = (item.state.n or 0) + 1\n"
                           "  item.state.n = n\n"
                           "  plot('level', { actual = tune.gain * n, target = -1000 })\n"
                           "  plot('drift', n == 20 and 0 / 0 or n == 25 and 1 / 0 or -0.0004 * (n % 2))\n"
                           "  if n == tune.failsAt then error('on purpose') end\n"
                           "  measure('miss', math.abs(tune.gain - 7))\n"
                           "end)\n";

static int open_rig(void **state) {
    int status = open_rig_with(state, SCENE, DART);
    if (status == 0)
        tap(*state, KEY_F2);
    return status;
}

#define RIG_TEST(name) cmocka_unit_test_setup_teardown(name, open_rig, close_rig)

static Item *dart(const Rig *rig) {
    return project_item(rig->project, "dart");
}

static void run_until(Rig *rig, int64_t tick) {
    rig->ui.paused = false;
    run(rig, (int)(tick - rig->world->tick));
    rig->ui.paused = true;
}

static void set(Rig *rig, const char *name, const char *value) {
    Event event = {EVENT_SET, .set = {str_from(name), str_from(value)}};
    Error error;
    assert_true(timeline_do(rig->timeline, event, NULL, &error));
    str_release(event.set.property);
    str_release(event.set.value);
    compare_end_change(&rig->timeline->compare);
    run(rig, 1);
}

/* Those of `color` that start inside `rect`. The last is left in `found`. */
static int count_marks(const Rig *rig, MarkKind kind, Rgba color, Rect rect, Point *found) {
    int count = 0;
    for (const Mark *mark = rig->canvas.marks.at; mark < rig->canvas.marks.at + rig->canvas.marks.count;
         mark++) {
        if (mark->kind == kind && mark->color.r == color.r && mark->color.g == color.g &&
            mark->color.b == color.b && rect_has(rect, mark->points[0])) {
            count++;
            *found = mark->points[0];
        }
    }
    return count;
}

static void the_view_is_what_the_dragged_edges_leave(void **state) {
    Rig *rig = *state;
    const PanelLayout *layout = &rig->workbench.layout;
    run_until(rig, 5);
    Rect before = layout->view;
    drag(rig, (Point){before.width + 2, 100}, (Point){before.width - 98, 300});
    assert_int_equal(ui_cursor(&rig->ui), CURSOR_RESIZE_WIDTH);
    drag(rig, (Point){100, before.height + 2}, (Point){50, before.height - 48});
    Point middle = place(rig, (Vec3){0, 1.5, 0});
    assert_near(middle.x, (before.width - 100) / 2, 1e-3);
    assert_near(middle.y, (before.height - 50) / 2, 1e-3);
    assert_true(rig->draw_list.width == before.width - 100 && rig->draw_list.height == before.height - 50);

    /* Half the view's height is 4 m × tan(half the field of view) at the dart. */
    double half = 4 * tan(rig->draw_list.view.field_of_view / 2 * RADIANS_PER_DEGREE);
    rig->ui.paused = false;
    drag(rig, middle, (Point){middle.x + middle.y / 2, middle.y});
    assert_near(dart(rig)->pose.position.x, half / 2, 1e-4);

    drag(rig, (Point){layout->view.width + 2, 100}, (Point){-500, 100});
    drag(rig, (Point){100, layout->view.height + 2}, (Point){100, -500});
    assert_true(layout->view.width >= 300 && layout->view.height >= 100);
    drag(rig, (Point){100, layout->view.height + 2}, (Point){100, 2 * HEIGHT});
    assert_false(rig->workbench.tab_open);
    tap(rig, KEY_F2);
    assert_near(ui_projection(&rig->ui, rig->world).width, WIDTH, 0);
}

static void the_crosshair_is_in_the_middle_of_the_view(void **state) {
    Rig *rig = *state;
    rig->world->players.at[0].position = (Vec3){0, 0, -1.5};
    rig->ui.viewpoint = VIEWPOINT_FIRST_PERSON;
    run(rig, 2);
    Rect view = rig->workbench.layout.view;
    Point dot = {0};
    assert_int_equal(count_marks(rig, MARK_CIRCLE, THEME_TEXT, view, &dot), 2);
    assert_true(dot.x == view.width / 2 && dot.y == view.height / 2);
    assert_ptr_equal(ui_pick(&rig->ui, rig->timeline->sim).item, dart(rig));
}

static void a_graph_has_a_legend_and_gaps_and_can_fill_the_dock(void **state) {
    Rig *rig = *state;
    run_until(rig, 30);
    assert_true(shows(rig, "actual") && shows(rig, "60.00") && shows(rig, "-1000") && shows(rig, "-0.0004"));
    assert_true(shows(rig, "-500"));
    click_on(rig, "target");
    assert_true(shows(rig, "60") && !shows(rig, "-500"));
    click_on(rig, "drift");
    assert_false(shows(rig, "level"));
    Point at = {0};
    Rect dock = rig->workbench.layout.dock;
    assert_int_equal(count_marks(rig, MARK_RECT, THEME_ERROR, dock, &at), 2);
    for (const Mark *mark = rig->canvas.marks.at; mark < rig->canvas.marks.at + rig->canvas.marks.count;
         mark++) {
        if (mark->kind == MARK_LINE && rect_has(dock, mark->points[0]))
            assert_false(mark->points[0].x <= at.x + 1 && mark->points[1].x >= at.x + 1);
    }
    click_on(rig, "All graphs");
    assert_true(shows(rig, "level"));
}

static void compared_runs_keep_their_plots_and_their_colours(void **state) {
    Rig *rig = *state;
    run_until(rig, 10);
    ui_select(&rig->ui, dart(rig)->id);
    comparison_mark(&rig->workbench);
    run_until(rig, 15);
    set(rig, "dart.gain", "5");
    const Compare *compare = &rig->timeline->compare;
    assert_int_equal(compare->trials.count, 2);
    Point at = {0};
    for (int i = 0; i < 2; i++) {
        const Plot *plot = &compare->trials.at[i]->plots.at[0];
        assert_int_equal(plot->samples.count, 30);
        assert_near(plot->samples.at[29].value, i == 0 ? 2 * 40 : 5 * 40, 0);
        assert_true(count_marks(rig, MARK_LINE, trial_color(compare->trials.at[i]),
                                rig->workbench.layout.dock, &at) > 29);
    }
    assert_int_equal(rig->timeline->sim->plots.at[0].samples.count, 15);
    assert_int_equal(rig->workbench.playback.flags.list.count, 0);
    click_on(rig, "Compared");
    assert_int_equal(count_marks(rig, MARK_LINE, THEME_TRAIL, rig->workbench.layout.dock, &at), 0);

    drag(rig, (Point){100, rig->workbench.layout.view.height + 2}, (Point){100, 200});
    assert_false(shows(rig, "Show all"));
    click_on(rig, "Runs");
    assert_true(shows(rig, "Show all"));
}

static void the_best_run_is_on_the_graphs_until_it_is_dropped(void **state) {
    Rig *rig = *state;
    set(rig, "dart.failsAt", "0");
    run_until(rig, 10);
    ui_select(&rig->ui, dart(rig)->id);
    comparison_mark(&rig->workbench);
    run(rig, 2);
    Point at = find(rig, "gain");
    click(rig, (Point){at.x - TUNING_TICK_WIDTH, at.y});
    click_on(rig, "Tune");
    while (rig->workbench.tuning.search.variation.model && !rig->workbench.tuning.search.is_done)
        run(rig, 1);
    assert_true(count_marks(rig, MARK_LINE, THEME_GOOD, rig->workbench.layout.dock, &at) > 29);
    click_on(rig, "Drop");
    assert_int_equal(count_marks(rig, MARK_LINE, THEME_GOOD, rig->workbench.layout.dock, &at), 0);
}

static int count_flags(const Rig *rig, Rgba color, Point *pole) {
    return count_marks(rig, MARK_RECT, color, rig->workbench.layout.bar, pole) / 2;
}

static void flags_tell_of_problems_and_follow_rewinds(void **state) {
    Rig *rig = *state;
    run_until(rig, 50);
    Point error = {0}, warning = {0};
    assert_int_equal(count_flags(rig, THEME_ERROR, &error), 1);
    assert_int_equal(count_flags(rig, THEME_WARNING, &warning), 1);
    click(rig, (Point){error.x + 6, error.y - 3});
    assert_true(shows(rig, "Error in dart.lua:7") && shows(rig, "0.67 s"));
    assert_int_equal(rig->world->tick, 40);
    click(rig, (Point){warning.x + 6, warning.y - 3});
    assert_int_equal(rig->world->tick, 20);
    tap(rig, KEY_COMMA);
    assert_int_equal(count_flags(rig, THEME_ERROR, &error), 1);

    set(rig, "dart.failsAt", "45");
    run_until(rig, 44);
    assert_int_equal(count_flags(rig, THEME_ERROR, &error), 0);
    run_until(rig, 50);
    const ProblemFlags *flags = &rig->workbench.playback.flags;
    assert_int_equal(flags->list.count, 2);
    assert_true(flags->list.at[0].tick == 20 && flags->list.at[1].tick == 45);
}

static void the_overlay_stays_in_the_view_at_any_size(void **state) {
    Rig *rig = *state;
    run_until(rig, 50);
    for (int i = 0; i < 80; i++) {
        rig->ui.width = (float)(40 + 24 * i);
        rig->ui.height = (float)(22 + 14 * i);
        rig->ui.shows_panels = i % 2 == 0;
        run(rig, 1);
        if (rig->ui.height < 400)
            continue; /* it only has to survive */
        canvas_clear(&rig->canvas);
        ui_draw_overlay(&rig->ui, rig->timeline->sim, (Status){0}, &rig->canvas);
        Rect view = ui_view_rect(&rig->ui);
        assert_true(shows(rig, "all keys") && shows(rig, "on purpose"));
        for (const Mark *mark = rig->canvas.marks.at; mark < rig->canvas.marks.at + rig->canvas.marks.count;
             mark++)
            assert_true(rect_has(view, mark->points[mark->kind == MARK_RECT ? 1 : 0]));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(the_view_is_what_the_dragged_edges_leave),
        RIG_TEST(the_crosshair_is_in_the_middle_of_the_view),
        RIG_TEST(a_graph_has_a_legend_and_gaps_and_can_fill_the_dock),
        RIG_TEST(compared_runs_keep_their_plots_and_their_colours),
        RIG_TEST(the_best_run_is_on_the_graphs_until_it_is_dropped),
        RIG_TEST(flags_tell_of_problems_and_follow_rewinds),
        RIG_TEST(the_overlay_stays_in_the_view_at_any_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
