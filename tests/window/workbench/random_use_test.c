/* Clicks, drags and keys at random, as a restless user would. Under ASan this finds a panel that keeps a
   pointer into a world that its own button has replaced. Give a first seed and a count to try more. */
#include "support/rig.h"

static const char SCENE[] =
    "return { camera = { position = { 0, 2, -4 }, target = { 0, 1.5, 0 } }, items = {\n"
    "  { name = 'dart', script = 'dart.lua', shape = 'box', position = { 0, 1.5, 0 }, grabbable = true,\n"
    "    trail = true } } }\n";

static const char DART[] =
    "local tune = item:properties { speed = { 10, min = 0, max = 20 }, lit = false, wind = Vector3(), tag = "
    "'a' }\n"
    "item:onGrab(function(held) item.state.flying = not held; item.state.log = { inner = { 42.5 } } end)\n"
    "item:onUpdate(function(dt)\n"
    "  local p = item:getPosition()\n"
    "  plot('z', p.z)\n"
    "  assert(not tune.lit or p.z < 3)\n"
    "  if item.state.flying and p.y > 0 then item:setPosition(p + (Vector3(0, -2, tune.speed) + tune.wind) * "
    "dt) end\n"
    "end)\n";

static uint32_t roll(uint64_t *dice, int sides) {
    *dice = *dice * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*dice >> 33) % (uint32_t)sides;
}

/* On a text, on the box before it, or on the slider below it. */
static Point near_a_text(const Rig *rig, uint64_t *dice) {
    static const Point OFFSETS[] = {{4, 9}, {4, 9}, {4, 9}, {-12, 9}, {60, 26}};
    for (int tries = 0; tries < 100; tries++) {
        const Mark *mark = &rig->canvas.marks.at[roll(dice, rig->canvas.marks.count)];
        Point offset = OFFSETS[roll(dice, COUNT_OF(OFFSETS))];
        if (mark->kind == MARK_TEXT)
            return (Point){mark->points[0].x + offset.x, mark->points[0].y + offset.y};
    }
    return (Point){0};
}

static void act(Rig *rig, uint64_t *dice) {
    static const int KEYS[] = {KEY_COMMA, KEY_COMMA, KEY_COMMA, KEY_PERIOD, KEY_P, KEY_B,      KEY_K,
                               KEY_L,     KEY_F3,    KEY_F7,    KEY_N,      KEY_Z, KEY_ESCAPE, KEY_RETURN};
    static const char *const TEXTS[] = {"5", "item.state.flying = true", "watch item.state.flying", "x y"};
    Point anywhere = {(float)roll(dice, WIDTH), (float)roll(dice, HEIGHT)};
    const Item *dart = world_find(rig->world, "dart", NULL);
    Projection projection = ui_projection(&rig->ui, rig->world);
    InputEvent typed = {INPUT_TEXT};
    Point at;
    switch (roll(dice, 12)) {
    case 0: click(rig, (Point){anywhere.x, rig->workbench.layout.bar.y + 20}); break;
    case 1: drag(rig, near_a_text(rig, dice), anywhere); break;
    case 2:
        if (dart && projection_project(&projection, dart->pose.position, &at))
            drag(rig, at, (Point){at.x, at.y - 30});
        run(rig, 10);
        break;
    case 3:
        snprintf(typed.text, sizeof typed.text, "%s", TEXTS[roll(dice, COUNT_OF(TEXTS))]);
        send(rig, typed);
        tap(rig, KEY_RETURN);
        break;
    case 4:
    case 5: tap(rig, KEYS[roll(dice, COUNT_OF(KEYS))]); break;
    default: click(rig, near_a_text(rig, dice));
    }
}

static void assert_replay_agrees(const Rig *rig) {
    Session replay;
    Log log = {0};
    SessionOptions options = {.sim = sim_options("rig.scene.lua"), .input = "take.jsonl"};
    assert_int_equal(session_open(&replay, &options, &log), OUTCOME_SUCCESS);
    while (replay.timeline.steps < rig->timeline->steps)
        session_step(&replay);
    const World *world = &replay.sim->world;
    assert_int_equal(world->tick, rig->world->tick);
    assert_int_equal(world->items.count, rig->world->items.count);
    for (int i = 0; i < world->items.count; i++)
        assert_memory_equal(&world->items.at[i]->pose, &rig->world->items.at[i]->pose, sizeof(Pose));
    session_close(&replay);
    log_free(&log);
}

static void any_use_replays_exactly(void **state) {
    const int *seeds = *state;
    for (int seed = seeds[0]; seed < seeds[0] + seeds[1]; seed++) {
        print_message("seed %d\n", seed);
        void *opened = NULL;
        if (open_rig_with(&opened, SCENE, DART) != 0) {
            fail_msg("out of memory");
            return;
        }
        Rig *rig = opened;
        Timeline *timeline = rig->timeline;
        assert_true(recorder_open(&timeline->recorder, "take.jsonl", timeline->sim, &(Error){0}));
        uint64_t dice = (uint64_t)seed;
        tap(rig, KEY_F2);
        ui_select(&rig->ui, project_item(rig->project, "dart")->id);
        for (int i = 0; i < 250; i++)
            act(rig, &dice);
        timeline_step(timeline); /* a rewind is recorded once the run goes on */
        recorder_close(&timeline->recorder, timeline->sim, timeline->steps);
        assert_replay_agrees(rig);
        close_rig(&opened);
    }
}

int main(int argc, char **argv) {
    int seeds[] = {argc > 2 ? (int)strtol(argv[1], NULL, 10) : 1,
                   argc > 2 ? (int)strtol(argv[2], NULL, 10) : 6};
    const struct CMUnitTest tests[] = {cmocka_unit_test_prestate(any_use_replays_exactly, seeds)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
