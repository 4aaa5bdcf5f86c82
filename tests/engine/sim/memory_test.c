/* Fails each allocation in turn, and counts live bytes, in the world of data/memory. The linker sends the
   program's allocations here. Only a sanitized build sends each of Lua's small blocks too. */
#include "core/os/file.h"
#include "engine/script/vm.h"
#include "support/blocks.h"
#include "support/project.h"
#include "tools/edit/edit.h"

#include <limits.h>

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming,cppcoreguidelines-avoid-non-const-global-variables)
/* The wrappers can be given no context. */
static struct {
    long granted; /* before the failures begin */
    long refusals, refused;
    long bytes;
} allocator;

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void __real_free(void *block);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *block, size_t size);
void __wrap_free(void *block);

static bool refuses(void) {
    bool refusing = allocator.refused < allocator.refusals && allocator.granted-- <= 0;
    allocator.refused += refusing;
    return refusing;
}

static void *counted(void *block) {
    allocator.bytes += (long)block_size(block);
    return block;
}

void *__wrap_malloc(size_t size) {
    return refuses() ? NULL : counted(__real_malloc(size));
}

void *__wrap_calloc(size_t count, size_t size) {
    return refuses() ? NULL : counted(__real_calloc(count, size));
}

void *__wrap_realloc(void *block, size_t size) {
    long old_size = (long)block_size(block);
    void *moved = refuses() ? NULL : counted(__real_realloc(block, size));
    allocator.bytes -= moved ? old_size : 0;
    return moved;
}

void __wrap_free(void *block) {
    allocator.bytes -= (long)block_size(block);
    __real_free(block);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming,cppcoreguidelines-avoid-non-const-global-variables)

static void fail_after(long granted, long refusals) {
    allocator.granted = granted;
    allocator.refusals = refusals;
    allocator.refused = 0;
}

/* Gives whether any allocation was refused. */
static bool stop_failing(void) {
    allocator.refusals = 0;
    return allocator.refused > 0;
}

/* A save of `path`, with `prefix` put before the text of the file `from`. */
typedef struct Change {
    const char *path, *prefix, *from;
    bool good;
} Change;

static const Change EDITS[] = {
    {"busy.lua", "item.state.edited = { 1 }", "busy.lua", true},
    {"busy.lua", "if then", "busy.lua", false},
    {"busy.lua", "item.state.route = {}; item:createItem('ball'); error('no')", "busy.lua", false},
    {"module.lua", "local edited", "module.lua", true},
    {"module.lua", "require 'missing'", "module.lua", false},
    {"scene.lua", "", "edited.scene.lua", true},
    {"scene.lua", "do return { items = { { nme = 'a' } } } end", "scene.lua", false},
};
enum { EDIT_COUNT = COUNT_OF(EDITS) };

static Save make_save(const Change *edit, int serial) {
    Error error;
    Str *original = file_read(edit->from, 1 << 20, &error);
    Text text = {0};
    text_add(&text, "%s\n%s\n-- %d", edit->prefix, str_text(original), serial);
    Save save = {str_from(edit->path), str_from(text_get(&text))};
    text_free(&text);
    str_release(original);
    return save;
}

static void free_save(Save save) {
    str_release(save.path);
    str_release(save.text);
}

static bool open_world(Project *project, bool watch) {
    SessionOptions options = project_options("scene.lua");
    options.input = "input.txt";
    options.watch = watch;
    return session_open(&project->session, &options, &project->log) == OUTCOME_SUCCESS;
}

static void step(Project *project, int ticks) {
    for (; ticks > 0; ticks--)
        session_step(&project->session);
}

typedef enum Phase { OPENING, TICKING, RESETTING, WATCHING, SAVING } Phase;

static void run_phase(Project *project, Phase phase, Save save) {
    if (phase == RESETTING)
        sim_reset(project->session.sim);
    if (phase == SAVING)
        sim_reload(project->session.sim, &save, 1);
    if (phase == WATCHING) {
        session_watch(&project->session, "input.txt");
        project_run(project, 0.1);
    }
    if (phase == TICKING)
        step(project, 3);
}

static void assert_recovers(Project *project, bool by_reset) {
    step(project, project->session.sim->world.tick < 3 ? 3 : 1);
    if (by_reset)
        sim_reset(project->session.sim);
    else
        session_reload(&project->session);
    if (project->session.reload_asked) /* it waits for the watcher to settle */
        project_run(project, 0.4);
    double ticks = project_state(project, "busy", "ticks");
    step(project, 1);
    log_clear(&project->log, "input.txt"); /* an event that was lost stays lost */
    if (!by_reset)
        project_assert_no_problems(project);
    assert_near(project_state(project, "busy", "ticks"), ticks + 1, 0);
}

/* Gives whether the phase reached the allocation that was to fail. */
static bool try_failure(Project *project, Phase phase, Save save, long granted, long refusals,
                        bool by_reset) {
    long bytes = allocator.bytes;
    if (phase != OPENING) {
        assert_true(open_world(project, phase == WATCHING));
        step(project, phase == TICKING ? 0 : 1);
    }
    if (phase == WATCHING) {
        step(project, 2); /* past the input's respawn */
        project_write(save.path->bytes, save.text->bytes);
    }
    fail_after(granted, refusals);
    if (phase == OPENING)
        open_world(project, true);
    else
        run_phase(project, phase, save);
    bool reached = stop_failing();
    if (phase == WATCHING) {
        project_write(save.path->bytes, save.text->bytes);
        project_run(project, 0.1);
        assert_non_null(table_get(project_item(project, "busy")->state, "edited"));
    }
    if (project->session.sim)
        assert_recovers(project, by_reset);
    fail_after(0, LONG_MAX);
    session_close(&project->session);
    stop_failing();
    log_free(&project->log);
    if (phase == WATCHING)
        project_copy("memory");
    if (allocator.bytes != bytes)
        fail_msg("failing allocation %ld leaks %ld bytes", granted, allocator.bytes - bytes);
    return reached;
}

static void sweep(Project *project, Phase phase, const Change *edit) {
    /* Lua collects and asks again after one refusal, so it takes two to make it fail just once. That third
       pass is left out of the longer sweeps. */
    const long refusals[] = {1, LONG_MAX, 2};
    int passes = phase == OPENING || phase == WATCHING || edit != EDITS ? 2 : 3;
    project_copy("memory");
    /* MinGW allocates its thread-local variables at their first use, and keeps them. */
    assert_true(open_world(project, true));
    step(project, 3);
    session_close(&project->session);
    log_free(&project->log);
    Save save = make_save(edit, 0);
#ifdef ITEMLAB_SANITIZE
    int stride = passes; /* each of Lua's blocks is an allocation here, so the passes share them out */
#else
    int stride = 1;
#endif
    /* Past 500, a save is building the VM that finds an error's line. Lua's blocks there are only sampled. */
    long granted = 0;
    for (int i = 0; i < passes; i++) {
        granted = i % stride;
        while (try_failure(project, phase, save, granted, refusals[i], (granted / stride + (i > 0)) % 2))
            granted += stride > 1 && phase == SAVING && granted > 500 ? 10 * stride : stride;
        assert_true(granted >= stride);
    }
    print_message("%ld allocations\n", granted);
    free_save(save);
}

static void opening_survives_any_failure(void **state) {
    sweep(*state, OPENING, EDITS);
}

static void ticks_survive_any_failure(void **state) {
    sweep(*state, TICKING, EDITS);
}

static void a_reset_survives_any_failure(void **state) {
    sweep(*state, RESETTING, EDITS);
}

static void watching_survives_any_failure(void **state) {
    sweep(*state, WATCHING, EDITS);
}

static void reloads_survive_any_failure(void **state) {
    for (int i = 0; i < EDIT_COUNT; i++)
        sweep(*state, SAVING, &EDITS[i]);
}

static void checkpoints_survive_any_failure(void **state) {
    Project *project = *state;
    project_copy("memory");
    long bytes = allocator.bytes, granted = 0;
    assert_true(open_world(project, false));
    Sim *sim = project->session.sim;
    step(project, 3);
    for (bool reached = true; reached; granted++) {
        double ticks = project_state(project, "busy", "ticks");
        fail_after(granted, 1);
        Checkpoint *checkpoint = checkpoint_take(sim);
        if (checkpoint)
            checkpoint_restore(sim, checkpoint);
        checkpoint_release(checkpoint);
        Checkpoint *parked = checkpoint_park(sim);
        if (parked)
            checkpoint_unpark(sim, parked);
        reached = stop_failing();
        step(project, 1);
        assert_near(project_state(project, "busy", "ticks"), ticks + 1, 0);
    }
    assert_true(granted > 10);
    project_assert_no_problems(project);
    session_close(&project->session);
    log_free(&project->log);
    assert_int_equal(allocator.bytes, bytes);
}

/* Gives the new text, or NULL. */
static Str *edit_source(Sim *sim, int which) {
    const Value number = {VALUE_NUMBER, .number = 2}, size = {VALUE_VECTOR3, .components = {4, 4, 4}};
    char name[EDIT_NAME_SIZE];
    Edit edit;
    bool done = edit_open(&edit, sim, which == 0 ? "s.lua" : "scene.lua", NULL);
    switch (done ? which : -1) {
    case 0: done = edit_set_default(&edit, sim->world.items.at[0], "lift", number); break;
    case 1: done = edit_set(&edit, "a", "size", size); break;
    case 2: done = edit_set(&edit, "a", "properties.lift", number); break;
    case 3: done = edit_add_item(&edit, "a", (Value){VALUE_TABLE}, name); break;
    case 4: done = edit_duplicate(&edit, "a", "", name); break;
    case 5: done = edit_delete(&edit, "a", ""); break;
    default: break;
    }
    Str *text = done ? str_retain(edit.after) : NULL;
    edit_close(&edit);
    return text;
}

static void edits_of_source_are_right_or_refused_after_any_failure(void **state) {
#ifdef ITEMLAB_SANITIZE
    enum { STRIDE = 23 };
#else
    enum { STRIDE = 1 };
#endif
    project_write("s.lua", "item:properties { lift = 1 }");
    project_write("scene.lua",
                  "return { items = {\n  { name = 'a', script = 's.lua', radius = 1 }, -- it\n} }");
    SimOptions options = sim_options("scene.lua");
    Sim *sim = sim_create(&options, &((Project *)*state)->log);
    /* On Windows a thread's worlds share a list of their timers, which keeps the room that it once needed. */
    Sim *others[4];
    for (int i = 0; i < COUNT_OF(others); i++)
        others[i] = sim_create(&options, sim->log);
    for (int i = 0; i < COUNT_OF(others); i++)
        sim_destroy(others[i]);
    for (int which = 0; which < 6; which++) {
        Str *right = edit_source(sim, which);
        assert_non_null(right);
        long bytes = allocator.bytes;
        bool reached = true;
        for (long granted = 0; reached; granted += STRIDE) {
            fail_after(granted, 1 + granted % 2);
            Str *text = edit_source(sim, which);
            reached = stop_failing();
            assert_true(text ? str_equal(text, right) : reached);
            str_release(text);
            assert_int_equal(allocator.bytes, bytes);
        }
        str_release(right);
    }
    sim_destroy(sim);
}

static void save_and_step(Project *project, const Change *edit, int serial) {
    Save save = make_save(edit, serial);
    assert_int_equal(sim_reload(project->session.sim, &save, 1), edit->good);
    free_save(save);
    step(project, 1);
}

static void placeholders_and_stubs_survive_any_failure(void **state) {
    Project *project = *state;
    project_write("alone.lua",
                  "item:onStart(function() item:subNode('a'):setText('x') item:audio('b'):play()\n"
                  "item:material('c') item:createItem('d') item:worldItemReference('e')\n"
                  "item:subNode('f'):getUnityComponent('g').unityProp.h = { HumanoidBone.Head }\n"
                  "item.state.done = 1 end)");
    SessionOptions options = project_options("alone.lua");
    bool reached = true;
    for (long granted = 0; reached; granted++) {
        long bytes = allocator.bytes;
        assert_int_equal(session_open(&project->session, &options, &project->log), OUTCOME_SUCCESS);
        fail_after(granted, 2);
        step(project, 1);
        reached = stop_failing();
        if (!reached)
            assert_near(project_state(project, "alone", "done"), 1, 0);
        session_close(&project->session);
        log_free(&project->log);
        assert_int_equal(allocator.bytes, bytes);
    }
}

static void ten_thousand_reloads_leave_memory_flat(void **state) {
    enum { RELOADS = 10000, WINDOW = 2000 };
    Project *project = *state;
    project_copy("memory");
    assert_true(open_world(project, false));
    step(project, 3);
    /* No collection is forced, so the peaks are what a user's session would reach. */
    long peaks[RELOADS / WINDOW] = {0};
    uint64_t random = 1;
    for (int i = 0; i < RELOADS; i += 2) {
        random = random * 6364136223846793005U + 1442695040888963407U;
        const Change *edit = &EDITS[(random >> 33) % EDIT_COUNT];
        save_and_step(project, edit, i);
        save_and_step(project, &(Change){edit->path, "", edit->path, true}, i + 1);
        if (allocator.bytes > peaks[i / WINDOW])
            peaks[i / WINDOW] = allocator.bytes;
    }
    project_assert_no_problems(project);
    assert_near(project_state(project, "busy", "ticks"), RELOADS + 1, 0);
    /* The first window fills the log. Leaking 8 bytes a reload would add 48,000 between the others. */
    long early = peaks[1], late = peaks[RELOADS / WINDOW - 1];
    print_message("peak live bytes: %ld early, %ld late\n", early, late);
    assert_true(late <= early + 32000);
}

int main(int count, char **arguments) {
    const struct CMUnitTest tests[] = {
        PROJECT_TEST(opening_survives_any_failure),
        PROJECT_TEST(ticks_survive_any_failure),
        PROJECT_TEST(a_reset_survives_any_failure),
        PROJECT_TEST(watching_survives_any_failure),
        PROJECT_TEST(reloads_survive_any_failure),
        PROJECT_TEST(checkpoints_survive_any_failure),
        PROJECT_TEST(edits_of_source_are_right_or_refused_after_any_failure),
        PROJECT_TEST(placeholders_and_stubs_survive_any_failure),
        PROJECT_TEST(ten_thousand_reloads_leave_memory_flat),
    };
    blocks_spare_libuv((Allocator){__real_malloc, __real_realloc, __real_calloc, __real_free});
    if (count > 1)
        cmocka_set_test_filter(arguments[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
