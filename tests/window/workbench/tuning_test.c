/* Measures in the table, Tune, and the landing spot, against a shot in a vacuum. */
#include "core/os/memory.h"
#include "support/rig.h"

static const char SCENE[] =
    "return { camera = { position = { 0, 2, -4 }, target = { 0, 1.5, 0 } }, items = {\n"
    "  { name = 'dart', script = 'dart.lua', shape = 'box', size = { 0.3, 0.1, 0.3 }, position = { 0, 1.5, 0 "
    "},\n"
    "    grabbable = true, trail = true },\n"
    "  { name = 'valley', script = 'dart.lua', position = { 9, 0, 0 } } } }\n";

/* The dart comes down at the height it left, after v² sin(2a) / g metres. The valley's floor is at a = 30. */
static const char DART[] =
    "local tune = item:properties { angle = { 20.0, min = 1, max = 89 }, speed = { 10.0, min = 1, max = 14 "
    "},\n"
    "  idle = { 1.0, min = 0, max = 2 }, free = 1 }\n"
    "local GRAVITY = 10\n"
    "item:onGrab(function(held) item.state.time = not held and 0 or nil end)\n"
    "item:onUpdate(function(dt)\n"
    "  if item:getPosition().x == 9 then return measure('depth', (tune.angle - 30) ^ 2 + GRAVITY, 'm') end\n"
    "  if not item.state.time then return end\n"
    "  local up, on = tune.speed * math.sin(math.rad(tune.angle)), tune.speed * "
    "math.cos(math.rad(tune.angle))\n"
    "  local t = math.min(item.state.time + dt, 2 * up / GRAVITY)\n"
    "  item.state.time = t\n"
    "  item:setPosition(Vector3(0, 1.5 + up * t - GRAVITY * t * t / 2, on * t))\n"
    "  measure('void', 0 / 0)\n"
    "end)\n";

static int open_rig(void **state) {
    return open_rig_with(state, SCENE, DART);
}

#define RIG_TEST(name) cmocka_unit_test_setup_teardown(name, open_rig, close_rig)

static bool mentions(const Rig *rig, const char *text) {
    return memory_find(rig->canvas.text.bytes, rig->canvas.text.length, text, strlen(text)) != NULL;
}

static double property(const Rig *rig, const char *item, const char *name) {
    const Value *text = table_get(project_item(rig->project, item)->overrides, name);
    return text ? strtod(str_text(text->string), NULL) : NAN;
}

static void tick_box(Rig *rig, const char *name) {
    Point at = find(rig, name);
    click(rig, (Point){at.x - TUNING_TICK_WIDTH, at.y});
}

static void choose(Rig *rig, const char *item) {
    tap(rig, KEY_GRAVE);
    ui_select(&rig->ui, project_item(rig->project, item)->id);
    run(rig, 2);
}

static void throw_dart(Rig *rig) {
    sim_push(rig->timeline->sim, (Event){EVENT_GRAB, .item = project_item(rig->project, "dart")->name});
    sim_push(rig->timeline->sim, (Event){EVENT_RELEASE});
    run(rig, 60);
    choose(rig, "dart");
}

static void tune(Rig *rig) {
    click_on(rig, "Tune");
    const LiveSearch *search = &rig->workbench.tuning.search;
    while (search->variation.model && !search->is_done)
        run(rig, 1);
}

static const TrialRun *newest(const Rig *rig) {
    return rig->timeline->compare.trials.at[rig->timeline->compare.trials.count - 1];
}

static void tune_finds_45_degrees_and_only_take_sets_it(void **state) {
    Rig *rig = *state;
    throw_dart(rig);
    tick_box(rig, "angle");
    tick_box(rig, "speed");
    click_on(rig, "range");
    click_on(rig, "Maximise");
    click_on(rig, "Minimise");
    tune(rig);
    assert_true(shows(rig, "19.6 m") && mentions(rig, "speed=14 (max)"));
    click_on(rig, "Drop");
    assert_true(isnan(property(rig, "dart", "angle")) && !shows(rig, "19.6 m"));
    tune(rig);
    click_on(rig, "Take");
    assert_near(property(rig, "dart", "angle"), 45, 0.5);
    assert_near(property(rig, "dart", "speed"), 14, 0);
    assert_int_equal(rig->timeline->compare.trials.count, 2);
    assert_near(newest(rig)->range, 14 * 14 / 10.0, 0.005);
    assert_true(timeline_rewind(rig->timeline, 1));
    assert_near(property(rig, "dart", "speed"), 14, 0);
}

static void an_item_that_is_never_thrown_is_tuned_from_the_start(void **state) {
    Rig *rig = *state;
    choose(rig, "valley");
    tick_box(rig, "angle");
    assert_true(shows(rig, "from the start") && shows(rig, "depth") && shows(rig, "110 m"));
    click_on(rig, "20 s ▸");
    assert_int_equal(newest(rig)->path.count, 40 * 60 + 1);
    click_on(rig, "40 s ▸");
    click_on(rig, "60 s ▸");
    tune(rig);
    click_on(rig, "Take");
    assert_near(property(rig, "valley", "angle"), 30, 0.05);
}

static void save(Rig *rig, const char *from, const char *to) {
    char text[sizeof DART + 64];
    const char *at = strstr(DART, from);
    snprintf(text, sizeof text, "%.*s%s%s", (int)(at - DART), DART, to, at + strlen(from));
    Save file = {project_item(rig->project, "dart")->def->script, str_from(text)};
    timeline_save(rig->timeline, &file, 1);
    str_release(file.text);
    run(rig, 2);
}

static void a_save_compares_a_measured_item_and_names_the_edit(void **state) {
    Rig *rig = *state;
    save(rig, "GRAVITY = 10", "GRAVITY = 5");
    assert_true(shows(rig, "GRAVITY = 5") && shows(rig, "110 m") && shows(rig, "105 m"));
    save(rig, "GRAVITY = 10", "GRAVITY = 5 -- m/s²");
    assert_int_equal(rig->timeline->compare.trials.count, 3);
    throw_dart(rig);
    assert_false(rig->timeline->compare.is_marked);
}

static void tune_says_why_it_cannot(void **state) {
    Rig *rig = *state;
    throw_dart(rig);
    save(rig, "GRAVITY = 10", "GRAVITY = 9");
    tune(rig);
    assert_true(mentions(rig, "Nothing is ticked"));
    tick_box(rig, "free");
    tune(rig);
    assert_true(mentions(rig, "free has no bounds"));
    tick_box(rig, "free");
    tick_box(rig, "idle");
    tune(rig);
    assert_true(mentions(rig, "runs were bad: void had no"));
    click_on(rig, "range");
    tune(rig);
    assert_true(mentions(rig, "No better range"));
}

static void a_change_stops_the_search_and_a_rewind_does_not(void **state) {
    Rig *rig = *state;
    choose(rig, "valley");
    save(rig, "GRAVITY = 10", "GRAVITY = 9");
    tick_box(rig, "angle");
    tick_box(rig, "speed");
    click_on(rig, "20 s ▸");
    click_on(rig, "40 s ▸");
    click_on(rig, "Tune");
    assert_true(timeline_rewind(rig->timeline, 1));
    run(rig, 1);
    assert_false(mentions(rig, "Tuning stopped"));
    bool was_done = rig->workbench.tuning.search.is_done; /* on a very fast machine */
    save(rig, "GRAVITY = 10", "GRAVITY = 8");
    assert_true(was_done || mentions(rig, "Tuning stopped"));
}

static void settle(Rig *rig) {
    const LandingSearch *search = &rig->workbench.tuning.landing;
    do
        run(rig, 1);
    while (search->variation.model && !search->is_settled);
}

static void drag_spot_to(Rig *rig, double range) {
    tap(rig, KEY_L);
    run(rig, 90);
    move(rig, place(rig, newest(rig)->path.at[newest(rig)->path.count - 1]));
    run(rig, 1);
    assert_true(shows(rig, "Drag to move the landing spot"));
    key(rig, KEY_MOUSE_LEFT, true);
    run(rig, 1);
    move(rig, place(rig, (Vec3){0, 1.5, range}));
    settle(rig);
}

static void let_go(Rig *rig) {
    key(rig, KEY_MOUSE_LEFT, false);
    settle(rig);
    run(rig, 2);
}

static void the_throw_lands_where_its_spot_is_dragged(void **state) {
    Rig *rig = *state;
    throw_dart(rig);
    tick_box(rig, "speed");
    tick_box(rig, "idle");
    drag_spot_to(rig, 3);
    assert_in_range(rig->workbench.tuning.landing.runs, 1, 20);
    let_go(rig);
    assert_near(property(rig, "dart", "speed"), sqrt(3 * 10 / sin(40 * RADIANS_PER_DEGREE)), 0.02);
    assert_true(isnan(property(rig, "dart", "idle")));
    assert_near(newest(rig)->range, 3, 0.01);
    assert_false(mentions(rig, "Out of reach"));
}

static void a_spot_that_is_out_of_reach_is_said_to_be(void **state) {
    Rig *rig = *state;
    throw_dart(rig);
    tick_box(rig, "idle");
    drag_spot_to(rig, 3);
    assert_true(mentions(rig, "do not move the spot"));
    let_go(rig);
    tick_box(rig, "angle");
    drag_spot_to(rig, 13);
    assert_true(mentions(rig, "Out of reach: the nearest"));
    let_go(rig);
    assert_near(newest(rig)->range, 10 * 10 / 10.0, 0.05);
    drag_spot_to(rig, 5); /* from the peak, where the slope is no guide */
    let_go(rig);
    assert_near(sin(2 * property(rig, "dart", "angle") * RADIANS_PER_DEGREE), 0.5, 0.002);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(tune_finds_45_degrees_and_only_take_sets_it),
        RIG_TEST(an_item_that_is_never_thrown_is_tuned_from_the_start),
        RIG_TEST(a_save_compares_a_measured_item_and_names_the_edit),
        RIG_TEST(tune_says_why_it_cannot),
        RIG_TEST(a_change_stops_the_search_and_a_rewind_does_not),
        RIG_TEST(the_throw_lands_where_its_spot_is_dragged),
        RIG_TEST(a_spot_that_is_out_of_reach_is_said_to_be),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
