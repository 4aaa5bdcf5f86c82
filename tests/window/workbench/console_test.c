/* The console, its plots and its pauses, driven through a Ui on a real Session. */
#include "core/os/file.h"
#include "core/os/memory.h"
#include "engine/script/vm.h"
#include "support/project.h"
#include "tools/session/profile_table.h"
#include "window/workbench/completion.h"
#include "window/workbench/graph.h"
#include "window/workbench/workbench.h"

static const char SCENE[] =
    "return { items = { { name = 'a', script = 'a.lua' }, { name = 'b', script = 'b.lua' } } }";
static const char SCRIPT[] = "config = { gain = 2, origin = Vector3() }\n"
                             "item:onUpdate(function()\n"
                             "  local n = (item.state.n or 0) + 1\n"
                             "  item.state.n = n\n"
                             "  item.state.deep = { slow = n // 5, list = { 1, Vector3(0, n // 7, 0) } }\n"
                             "  plot('square', n * n, 'm')\n"
                             "  if item.state.doom == n then error('doomed') end\n"
                             "end)\n";

typedef struct Rig {
    Project *project;
    Sim *sim;
    Timeline *timeline;
    Ui ui;
    Workbench workbench;
    LineEditor editor;
    Completion completion;
} Rig;

static void send(Rig *rig, InputEvent event) {
    workbench_handle(&rig->workbench, &(Input){1280, 720, .events = {&event, 1, 1}});
    workbench_update(&rig->workbench);
}

static InputEvent key(int code, bool control) {
    return (InputEvent){INPUT_KEY, code, code, true, .control = control};
}

static InputEvent text(InputKind kind, const char *bytes) {
    InputEvent event = {kind};
    snprintf(event.text, sizeof event.text, "%s", bytes);
    return event;
}

static void enter(Rig *rig, const char *line) {
    send(rig, key(KEY_F3, false));
    send(rig, text(INPUT_TEXT, line));
    send(rig, key(KEY_RETURN, false));
}

static void run(Rig *rig, int ticks) {
    workbench_update(&rig->workbench);
    workbench_before_ticks(&rig->workbench);
    for (; ticks > 0 && !rig->ui.paused; ticks--) {
        session_step(&rig->project->session);
        workbench_after_tick(&rig->workbench);
    }
    workbench_update(&rig->workbench);
}

static const Mark *find(const Rig *rig, const char *wanted) {
    const Canvas *canvas = &rig->workbench.widgets.canvas;
    for (int i = 0; i < canvas->marks.count; i++) {
        const Mark *mark = &canvas->marks.at[i];
        if (mark->kind == MARK_TEXT &&
            memory_find(canvas->text.bytes + mark->text_start, mark->text_length, wanted, strlen(wanted)))
            return mark;
    }
    return NULL;
}

static void click(Rig *rig, const char *label) {
    const Mark *mark = find(rig, label);
    assert_non_null(mark);
    InputEvent event = {INPUT_KEY, KEY_MOUSE_LEFT, .down = true,
                        .at = {mark->points[0].x + 4, mark->points[0].y + 8}};
    send(rig, event);
    event.down = false;
    send(rig, event);
}

static int open_rig(void **state) {
    Rig *rig = calloc(1, sizeof *rig);
    if (!rig || project_create(state) != 0) {
        free(rig);
        return -1;
    }
    rig->project = *state;
    *state = rig;
    project_write("test.scene.lua", SCENE);
    project_write("a.lua", SCRIPT);
    project_write("b.lua", "item:onStart(function() print('from b') end)");
    SessionOptions options = project_options("test.scene.lua");
    options.workbench = true;
    assert_int_equal(session_open(&rig->project->session, &options, &rig->project->log), OUTCOME_SUCCESS);
    rig->timeline = &rig->project->session.timeline;
    rig->sim = rig->timeline->sim;
    ui_init(&rig->ui, rig->sim, &rig->sim->models, 1280, 720);
    workbench_init(&rig->workbench, &rig->ui, rig->timeline);
    run(rig, 1);
    return 0;
}

static int close_rig(void **state) {
    Rig *rig = *state;
    workbench_free(&rig->workbench);
    ui_free(&rig->ui);
    line_editor_free(&rig->editor);
    completion_free(&rig->completion);
    *state = rig->project;
    free(rig);
    return project_destroy(state);
}

static void edit(LineEditor *editor, InputEvent event, const char *expected) {
    line_editor_handle(editor, &event);
    char shown[256];
    snprintf(shown, sizeof shown, "%.*s|%.100s", (int)editor->cursor, editor->line,
             editor->line + editor->cursor);
    assert_string_equal(shown, expected);
}

static void edits_by_character_and_word(void **state) {
    LineEditor *editor = &((Rig *)*state)->editor;
    edit(editor, key(KEY_BACKSPACE, false), "|");
    edit(editor, text(INPUT_TEXT, "ab.紙飛 cd"), "ab.紙飛 cd|");
    edit(editor, key(KEY_DELETE, false), "ab.紙飛 cd|");
    edit(editor, key(KEY_LEFT, true), "ab.紙飛 |cd");
    edit(editor, key(KEY_LEFT, false), "ab.紙飛| cd");
    edit(editor, key(KEY_BACKSPACE, false), "ab.紙| cd");
    edit(editor, text(INPUT_COMPOSITION, "ひこ"), "ab.紙| cd");
    edit(editor, key(KEY_BACKSPACE, false), "ab.紙| cd");
    edit(editor, text(INPUT_TEXT, "飛行\xFF"), "ab.紙飛行| cd");
    edit(editor, key(KEY_W, true), "ab.| cd");
    edit(editor, key(KEY_DELETE, true), "ab.|");
    edit(editor, key(KEY_HOME, false), "|ab.");
    edit(editor, key(KEY_RIGHT, true), "ab|.");
    edit(editor, key(KEY_K, true), "ab|");
    edit(editor, key(KEY_U, true), "|");
}

static void history_keeps_the_draft(void **state) {
    LineEditor *editor = &((Rig *)*state)->editor;
    for (int i = 0; i < 2 * LINE_EDITOR_HISTORY + 4; i++) {
        snprintf(editor->line, sizeof editor->line, "%d", i / 2);
        line_editor_commit(editor);
    }
    assert_int_equal(editor->history.count, LINE_EDITOR_HISTORY);
    edit(editor, text(INPUT_TEXT, "draft"), "draft|");
    edit(editor, key(KEY_UP, false), "201|");
    edit(editor, key(KEY_UP, false), "200|");
    edit(editor, key(KEY_DOWN, false), "201|");
    edit(editor, key(KEY_DOWN, false), "draft|");
    edit(editor, key(KEY_DOWN, false), "draft|");
}

static void a_line_that_was_cut_does_not_run(void **state) {
    Rig *rig = *state;
    send(rig, key(KEY_F3, false));
    send(rig, text(INPUT_TEXT, "item.state.n = 50 --"));
    for (int i = 0; i < LINE_EDITOR_SIZE / 32; i++)
        send(rig, text(INPUT_TEXT, "0123456789abcdef0123456789abcdef"));
    send(rig, key(KEY_RETURN, false));
    assert_non_null(find(rig, "did not fit"));
    assert_true(project_state(rig->project, "a", "n") == 1);
}

static void type_and_tab(Rig *rig, const char *line, int tabs) {
    Scope scope = {rig->sim, project_item(rig->project, "a")};
    line_editor_commit(&rig->editor);
    line_editor_replace(&rig->editor, 0, line);
    completion_update(&rig->completion, scope, &rig->editor);
    while (tabs-- > 0)
        completion_apply(&rig->completion, scope, &rig->editor, 1);
}

static void completes(void **state) {
    static const char *const CASES[][2] = {
        {"Quat", "Quaternion"},
        {"x = requ", "x = require"},
        {"item.getPosi", "item:getPosition"},
        {"item:getPosition():normali", "item:getPosition():normalize"},
        {"Vector3(1, f(2), ')'):cro", "Vector3(1, f(2), ')'):cross"},
        {"Quaternion.eu", "Quaternion.euler"},
        {"item:raycast(a, b, 1).hit.nor", "item:raycast(a, b, 1).hit.normal"},
        {"item.state.deep.sl", "item.state.deep.slow"},
        {"watch de", "watch deep"},
        {"watch n > 1 and deep.sl", "watch n > 1 and deep.slow"},
        {"watch n > config.ga", "watch n > config.gain"},
        {"watch deep.li", "watch deep.list"},
        {"help item:setPosi", "help item:setPosition"},
        {"'a'..conf", "'a'..config"},
        {"config.origin:cro", "config.origin:cross"},
        {"math.sq", "math.sqrt"},
        {"print('conf", "print('conf"},
        {"-- conf", "-- conf"},
        {"unknown.conf", "unknown.conf"},
    };
    Rig *rig = *state;
    size_t memory = rig->sim->vm->heap.total;
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        type_and_tab(rig, CASES[i][0], 1);
        assert_string_equal(rig->editor.line, CASES[i][1]);
    }
    type_and_tab(rig, "config.", 2);
    assert_string_equal(rig->editor.line, "config.origin");
    type_and_tab(rig, "config.", 3);
    assert_string_equal(rig->editor.line, "config.gain");
    type_and_tab(rig, "item:raycast(Vector3(1, 2, 3), { 1, 2 }, ", 0);
    TextRange span = rig->completion.argument;
    assert_memory_equal(rig->completion.signature.bytes + span.start, "maxDistance: number [m])",
                        span.end - span.start + 1);
    assert_int_equal(rig->sim->vm->heap.total, memory);
}

static void any_line_can_be_completed(void **state) {
    static const char *const PIECES[] = {"item", ".",  ":",      "(",      "((((((", ")",     "]",
                                         "{",    ",",  "'",      "\\",     "--",     "state", "1",
                                         " ",    "紙", "watch ", "config", "deep",   "\n",    "Vector3"};
    Rig *rig = *state;
    int top = lua_gettop(rig->sim->vm->main);
    uint32_t seed = 1;
    for (int i = 0; i < 3000; i++) {
        Text line = {0};
        for (int n = 0; n < i % 12; n++) {
            seed = seed * 1664525 + 1013904223;
            text_add(&line, "%s", PIECES[(seed >> 16) % COUNT_OF(PIECES)]);
        }
        type_and_tab(rig, text_get(&line), 2);
        assert_true(strlen(rig->editor.line) >= line.length);
        text_free(&line);
    }
    assert_int_equal(lua_gettop(rig->sim->vm->main), top);
}

static void answers_lines(void **state) {
    static const char *const CASES[][2] = {
        {"config.gain * 21", "42"},
        {"item.state.missing", "nil"},
        {"Vector3(1, 2, 3) * 2", "Vector3(2, 4, 6)"},
        {"item.itemHandle", "ItemHandle (a)"},
        {"watch n >", "a condition is a Lua expression"},
        {"watch n = 3", "compare with =="},
        {"watch n != 3", "Lua writes != as ~="},
        {"watch depe ~= depe", "did you mean 'deep'"},
        {"watch later > 3", "it counts as false while it fails"},
        {"unwatch", "nothing is watched"},
        {"watch -config.gain < 0", "it is true already"},
        {"unwatch -config.gain < 0", "nothing is watched"},
        {"watch (function() while true do end end)()", "that condition is not watched"},
        {"watch item.state.deep.slow", "on a change in a's deep.slow"},
        {"watch no such key", "on a change in a's no such key"},
        {"watch = 6 return watch * 7", "42"},
        {"watch - 2", "4"},
        {"error('no' .. 'pe')", "nope"},
        {"1 +", "near"},
        {"help item:setPosition", "item:setPosition(position: Vector3 [m])"},
        {"?Vector3:cross", "Vector3:cross("},
        {"? plot", "unit: string?"},
        {"help setPositoin", "did you mean 'setPosition'"},
        {"help", "unwatch [KEY]"},
        {"watch depe", "did you mean 'deep'"},
        {"unwatch n", "a's n is not watched"},
    };
    Rig *rig = *state;
    rig->sim->options.limits.of[LIMIT_CALL_SECONDS] = 0.2; /* for the endless condition */
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        send(rig, key(KEY_L, true));
        enter(rig, CASES[i][0]);
        if (!find(rig, CASES[i][1]))
            fail_msg("%s did not show %s", CASES[i][0], CASES[i][1]);
    }
    project_assert_no_problems(rig->project);
    assert_false(project_item(rig->project, "a")->suspended);
    rig->ui.selected = project_item(rig->project, "b")->id;
    enter(rig, "item.state.n = 9");
    assert_true(project_state(rig->project, "b", "n") == 9);
}

static void filters_and_scrolls_the_log(void **state) {
    Rig *rig = *state;
    enter(rig, "print('from ' .. 'a')");
    assert_non_null(find(rig, "from b"));
    click(rig, "This item only");
    assert_null(find(rig, "from b"));
    assert_non_null(find(rig, "from a"));
    for (int i = 0; i < 3; i++)
        enter(rig, "for n = 1, 900 do print('<' .. n .. '>') end");
    assert_non_null(find(rig, "<900>"));
    for (int i = 0; i < 4; i++)
        send(rig, key(KEY_PAGE_UP, false));
    for (int i = 0; i < 50; i++)
        log_print(rig->sim->log, project_item(rig->project, "a")->name, "more", 4);
    run(rig, 1);
    assert_non_null(find(rig, "<880>"));
    assert_null(find(rig, "<881>"));
}

static void the_field_has_the_keys_only_while_focused(void **state) {
    Rig *rig = *state;
    const KeySet *down = &rig->sim->world.controls.down;
    send(rig, key(KEY_W, false));
    run(rig, 1);
    assert_true(key_set_has(down, KEY_W));
    send(rig, key(KEY_F3, false));
    send(rig, key(KEY_S, false));
    send(rig, key(KEY_P, false));
    send(rig, text(INPUT_COMPOSITION, "かみ"));
    run(rig, 1);
    assert_non_null(find(rig, "かみ"));
    assert_false(key_set_has(down, KEY_W) || key_set_has(down, KEY_S) || rig->ui.paused);
    /* All in one slow frame. */
    InputEvent events[] = {text(INPUT_TEXT, "紙"), key(KEY_ESCAPE, false), key(KEY_S, false)};
    workbench_handle(&rig->workbench, &(Input){1280, 720, .events = {events, 3, 3}});
    run(rig, 1);
    assert_non_null(find(rig, "紙"));
    assert_true(key_set_has(down, KEY_S));
    click(rig, "紙");
    assert_true(rig->workbench.focused);
    send(rig, (InputEvent){INPUT_KEY, KEY_MOUSE_LEFT, .down = true, .at = {600, 100}});
    assert_false(rig->workbench.focused);
}

static void assert_auto_pause_at(Rig *rig, int tick) {
    rig->ui.paused = false;
    run(rig, 100);
    assert_true(rig->ui.paused);
    assert_int_equal(rig->sim->world.tick, tick);
}

static void auto_pause_on_the_very_tick(void **state) {
    Rig *rig = *state;
    enter(rig, "watch deep.slow");
    assert_auto_pause_at(rig, 5);
    assert_string_equal(rig->ui.toasts.toast, "Paused: a's deep.slow went from 0 to 1");
    timeline_seek(rig->timeline, 2);
    assert_auto_pause_at(rig, 5);
    enter(rig, "unwatch deep.slow");
    enter(rig, "watch deep.list.2.y");
    assert_auto_pause_at(rig, 7);
    assert_auto_pause_at(rig, 14);
    enter(rig, "unwatch");
    enter(rig, "item.state.doom = 30");
    click(rig, "Pause on error");
    assert_auto_pause_at(rig, 30);
    assert_non_null(find(rig, "a.lua:7: doomed"));
}

static void a_condition_pauses_as_it_becomes_true(void **state) {
    Rig *rig = *state;
    enter(rig, "watch n % 10 >= 3 * config.gain");
    assert_auto_pause_at(rig, 6);
    assert_string_equal(rig->ui.toasts.toast, "Paused: a's n % 10 >= 3 * config.gain became true");
    assert_auto_pause_at(rig, 16);
    timeline_seek(rig->timeline, 5);
    assert_auto_pause_at(rig, 6);
    assert_auto_pause_at(rig, 16);
    enter(rig, "unwatch");
    enter(rig, "watch (n - 20) / (n - 20) ~= (item.state.n - 20) / (item.state.n - 20)");
    assert_auto_pause_at(rig, 20);
    enter(rig, "watch not (deep.list[2].y < 4)");
    assert_auto_pause_at(rig, 28);
    project_assert_no_problems(rig->project);
}

static void a_condition_changes_nothing(void **state) {
    Rig *rig = *state;
    Random random = project_item(rig->project, "a")->random;
    int64_t lines = rig->sim->log->line_count;
    enter(rig, "watch (function() config.gain = config.gain + 1; item.state.n = -1; print(math.random()); "
               "item:setPosition(Vector3(1, 2, 3)); item:onUpdate(error); return config.gain > 3 end)()");
    run(rig, 9);
    assert_false(rig->ui.paused);
    const Item *item = project_item(rig->project, "a");
    assert_true(project_state(rig->project, "a", "n") == 10);
    assert_true(item->pose.position.z == 0);
    assert_memory_equal(&item->random, &random, sizeof random);
    assert_int_equal(rig->sim->log->line_count, lines);
    project_assert_no_problems(rig->project);
}

static void a_click_in_the_state_tree_watches(void **state) {
    Rig *rig = *state;
    rig->ui.selected = project_item(rig->project, "a")->id;
    send(rig, key(KEY_F2, false));
    click(rig, "deep");
    click(rig, "slow");
    assert_auto_pause_at(rig, 5);
    click(rig, "slow");
    assert_int_equal(rig->workbench.auto_pause.watch_count, 0);
}

static void plots_follow_rewinds_and_resets(void **state) {
    Rig *rig = *state;
    assert_non_null(strstr(rig->ui.toasts.toast, "F2"));
    assert_false(rig->ui.shows_panels);
    send(rig, key(KEY_F2, false));
    run(rig, 19);
    assert_non_null(find(rig, "400.0 m"));
    timeline_seek(rig->timeline, 10);
    run(rig, 0);
    assert_non_null(find(rig, "100.0 m"));
    assert_non_null(find(rig, "min 1.000  max 400.0"));
    Error error;
    assert_true(timeline_do(rig->timeline, (Event){EVENT_RESET}, NULL, &error));
    run(rig, 2);
    const Plot *plot = &rig->sim->plots.at[0];
    assert_int_equal(plot->samples.count, 12);
    assert_true(plot->samples.at[10].follows_reset && !plot->samples.at[11].follows_reset);

    project_write("itemlab-plots-001.csv", "mine");
    click(rig, "Export CSV");
    Str *mine = file_read("itemlab-plots-001.csv", 1000, &error);
    Str *saved = file_read("itemlab-plots-002.csv", 1000, &error);
    assert_string_equal(str_text(mine), "mine");
    assert_true(text_ends_with(str_text(saved), "\n12,0.2,a,square,4\n"));
    str_release(mine);
    str_release(saved);
}

static void plots_are_bounded(void **state) {
    Rig *rig = *state;
    Plots *plots = &rig->sim->plots;
    Str *item = project_item(rig->project, "a")->name;
    static const double VALUES[] = {0, -3, 1e-320, 1e149, 1e308, NAN, -INFINITY, 0.1};
    for (int i = 0; i < PLOTS_MOST; i++) {
        char name[16];
        snprintf(name, sizeof name, "%d", i);
        double value = VALUES[i % COUNT_OF(VALUES)];
        assert_int_equal(plots_add(plots, item, (PlotLabel){name, "", ""}, (PlotSample){2, value}),
                         i < PLOTS_MOST - 1);
    }
    for (int tick = 100; tick < 100 + 3 * PLOTS_SAMPLES_KEPT; tick++)
        assert_true(plots_add(plots, item, (PlotLabel){"late", "", ""}, (PlotSample){tick, tick % 90}));
    assert_string_equal(plots->at[0].graph, "late");
    assert_in_range(plots->at[0].samples.count, PLOTS_SAMPLES_KEPT, 1.2 * PLOTS_SAMPLES_KEPT);
    Graph graph;
    graph_gather(&graph, &plots->at[0], plots, NULL);
    graph_frame(&graph, 1000000, 600);
    assert_true(graph.low == 0 && graph.high == 89);
}

static void profiles_only_while_it_shows(void **state) {
    Rig *rig = *state;
    send(rig, key(KEY_F3, false));
    run(rig, 5);
    click(rig, "Profile");
    run(rig, 7);
    assert_non_null(find(rig, "whole tick"));
    send(rig, key(KEY_F2, false));
    run(rig, 5);
    assert_int_equal(rig->sim->profile.ticks, 7);
    CostRows rows = profile_table_list(rig->sim, COSTS_LAST_SECOND);
    assert_int_equal(rows.count, 4);
    assert_true(text_ends_with(rows.at[0].name, "a.lua") && rows.at[0].items == 1);
    assert_true(rows.at[0].bytes > 0 && rows.at[0].seconds <= rows.at[3].seconds);
    array_free(&rows);
}

#define RIG_TEST(name) cmocka_unit_test_setup_teardown(name, open_rig, close_rig)

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(edits_by_character_and_word),      RIG_TEST(history_keeps_the_draft),
        RIG_TEST(a_line_that_was_cut_does_not_run), RIG_TEST(completes),
        RIG_TEST(any_line_can_be_completed),        RIG_TEST(answers_lines),
        RIG_TEST(filters_and_scrolls_the_log),      RIG_TEST(the_field_has_the_keys_only_while_focused),
        RIG_TEST(auto_pause_on_the_very_tick),      RIG_TEST(a_condition_pauses_as_it_becomes_true),
        RIG_TEST(a_condition_changes_nothing),      RIG_TEST(a_click_in_the_state_tree_watches),
        RIG_TEST(plots_follow_rewinds_and_resets),  RIG_TEST(plots_are_bounded),
        RIG_TEST(profiles_only_while_it_shows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
