/* Random edits to varied scenes. Each is written to the file and loaded, and is then read from the world's
   own definitions. Undoing must then restore each earlier text. */
#include "core/math/quat.h"
#include "core/os/folder.h"
#include "support/project.h"
#include "tools/edit/edit_history.h"

#include <stdio.h>

enum { EDITS = 12 };

typedef enum Action { MOVE, TURN, RESIZE, PAINT, WEIGH, ADD, DUPLICATE, DELETE, ACTION_COUNT } Action;

typedef struct Run {
    uint64_t seed;
    int tried[ACTION_COUNT], made[ACTION_COUNT];
} Run;

typedef struct Trial {
    Run *run;
    const char *path;
    Log log;
    Sim *sim;
    EditHistory history;
    Str *texts[EDITS + 1];
} Trial;

static int below(Run *run, int limit) {
    run->seed = run->seed * 6364136223846793005U + 1442695040888963407U;
    return (int)((run->seed >> 33) % (uint64_t)limit);
}

/* Leaves some components as they were. */
static Vec3 vary(Run *run, Vec3 old, double unit) {
    return (Vec3){below(run, 2) ? old.x : (1 + below(run, 100)) * unit,
                  below(run, 2) ? old.y : (1 + below(run, 100)) * unit,
                  below(run, 2) ? old.z : (1 + below(run, 100)) * unit};
}

static Value vector(Vec3 v) {
    return (Value){VALUE_VECTOR3, .components = {v.x, v.y, v.z}};
}

static Str *read_file(const char *path) {
    Error error;
    Str *text = file_read(path, 1 << 20, &error);
    assert_non_null(text);
    return text;
}

static Pose pose_of(const ItemDef *def, int node) {
    return node == 0 ? def->pose : def->nodes.at[node].initial.pose;
}

static Value choose_value(Run *run, Action action, const ItemDef *def, int node) {
    const Appearance *look = &def->nodes.at[node].appearance;
    Quat turn = quat_multiply(quat_from_euler((Vec3){45 * below(run, 3), 15 * below(run, 24), 0}),
                              pose_of(def, node).rotation);
    Vec3 color = vary(run, (Vec3){look->color[0], look->color[1], look->color[2]}, 0.01);
    switch (action) {
    case TURN: return (Value){VALUE_QUATERNION, .components = {turn.x, turn.y, turn.z, turn.w}};
    case RESIZE: return vector(below(run, 2) ? vary(run, look->size, 0.05) : vec3_scale(look->size, 2));
    case PAINT:
        return (Value){VALUE_COLOR, .components = {color.x, color.y, color.z, below(run, 4) ? 1 : 0.5}};
    case WEIGH: return (Value){VALUE_NUMBER, .number = (1 + below(run, 1000)) * 0.1};
    default: return vector(vary(run, pose_of(def, node).position, -0.25));
    }
}

static void assert_reads_back(Action action, const ItemDef *def, int node, Value value) {
    const Appearance *look = &def->nodes.at[node].appearance;
    const double *wanted = value.components;
    Value found = vector(action == RESIZE ? look->size : pose_of(def, node).position);
    if (action == TURN)
        assert_near(
            quat_angle(pose_of(def, node).rotation, (Quat){wanted[0], wanted[1], wanted[2], wanted[3]}), 0,
            1e-3);
    else if (action == WEIGH)
        assert_near(def->physics_def.body->settings.mass, value.number, 1e-9);
    for (int i = 0; action != TURN && i < value_component_count(value.kind); i++)
        assert_near(action == PAINT ? look->color[i] : found.components[i], wanted[i],
                    1e-6 * (1 + fabs(wanted[i])));
}

static bool make_edit(Edit *edit, Action action, const ItemDef *def, int node, Value value, char *name) {
    static const char *const KEYS[] = {"position", "rotation", "size", "color", "body.mass"};
    char path[EDIT_KEY_SIZE], key[2 * EDIT_KEY_SIZE];
    assert_true(edit_node_path(def, node, path));
    if (action == DUPLICATE)
        return edit_duplicate(edit, def->name->bytes, path, name);
    if (action == DELETE)
        return edit_delete(edit, def->name->bytes, path);
    if (action == ADD) {
        Value keys = {VALUE_TABLE};
        assert_true(table_put(&keys.table, "position", strlen("position"), value));
        bool added = edit_add_item(edit, "thing", keys, name);
        value_release(keys);
        return added;
    }
    snprintf(key, sizeof key, "%s%s%s", path, node > 0 ? "." : "", KEYS[action]);
    return edit_set(edit, def->name->bytes, key, value);
}

static void check_result(const Scene *before, const Scene *after, Action action, const ItemDef *old, int node,
                         Value value, const char *name) {
    const ItemDef *def = scene_find(&after->items, old->name->bytes);
    int change = action == DELETE ? -1 : action >= ADD;
    assert_int_equal(after->items.count - before->items.count, node == 0 ? change : 0);
    for (int i = 0; i < before->items.count; i++) {
        const ItemDef *other = before->items.at[i];
        if (other != old)
            assert_true(value_equal(
                (Value){VALUE_TABLE, .table = other->description},
                (Value){VALUE_TABLE, .table = scene_find(&after->items, other->name->bytes)->description}));
    }
    if (action < ADD)
        assert_reads_back(action, def, node, value);
    else if (node > 0)
        assert_true((def->nodes.count - old->nodes.count) * change > 0);
    else if (action == DELETE)
        assert_null(def);
    else
        assert_reads_back(MOVE, scene_find(&after->items, name), 0,
                          action == ADD ? value : vector(old->pose.position));
}

static void load(Trial *trial) {
    SimOptions options = sim_options(trial->path);
    options.library = ITEMLAB_ROOT "/scripts/lib";
    sim_destroy(trial->sim);
    trial->sim = sim_create(&options, &trial->log);
    assert_non_null(trial->sim);
}

static void edit_at_random(Trial *trial) {
    Run *run = trial->run;
    Scene *before = scene_retain(trial->sim->world.scene);
    Action action = (Action)below(run, before->items.count > 1 ? ACTION_COUNT : DELETE);
    const ItemDef *def = before->items.at[below(run, before->items.count > 12 ? 12 : before->items.count)];
    int node = action == WEIGH || action == ADD || below(run, 2) ? 0 : below(run, def->nodes.count);
    node = def->nodes.at[node].model_owner >= 0 ? 0 : node;
    Value value = choose_value(run, action, def, node);
    char name[EDIT_NAME_SIZE];
    Edit edit;
    Error error;
    assert_true(edit_open(&edit, trial->sim, trial->path, NULL));
    run->tried[action]++;
    if (make_edit(&edit, action, def, node, value, name)) {
        run->made[action]++;
        assert_true(edit_history_write(&trial->history, &edit, &error));
        Str **text = &trial->texts[trial->history.done];
        str_release(*text);
        *text = read_file(trial->path);
        load(trial);
        check_result(before, trial->sim->world.scene, action, def, node, value, name);
    } else {
        /* A refusal has a place, and is never for a text that we spoilt. */
        assert_true(edit.refusal.line > 0 && str_equal(edit.before, edit.after));
        assert_null(strstr(edit.refusal.message, " near "));
    }
    edit_close(&edit);
    scene_release(before);
}

static int count_of(const Str *text, char wanted) {
    int count = 0;
    for (size_t i = 0; i < text->length; i++)
        count += text->bytes[i] == wanted;
    return count;
}

static void assert_holds(const Trial *trial, int step) {
    Str *text = read_file(trial->path);
    assert_true(str_equal(text, trial->texts[step]));
    /* No line ending of another kind came in. */
    int returns = count_of(trial->texts[0], '\r'), feeds = count_of(trial->texts[0], '\n');
    assert_int_equal(count_of(text, '\r') * feeds, count_of(text, '\n') * returns);
    str_release(text);
}

/* As editors save it: with each kind of line ending, a byte-order mark, tabs, or blanks at the ends of lines.
 */
static void write_variant(const char *path, const Str *text, int variant) {
    static const char *const ENDINGS[] = {"\n", "\r\n", "\r", "  \n"};
    Text out = {0};
    text_add(&out, "%s", variant == 1 ? "\xEF\xBB\xBF" : "");
    for (const char *c = text->bytes; *c; c++) {
        bool is_tab = variant == 2 && c[0] == ' ' && c[1] == ' ';
        if (*c != '\n' || c[1] || variant != 3)
            text_add(&out, "%s", *c == '\n' ? ENDINGS[variant] : is_tab ? "\t" : (char[]){*c, '\0'});
        c += is_tab;
    }
    project_write(path, out.bytes);
    text_free(&out);
}

static void try_scene(Run *run, const char *path, const Str *text, int variant) {
    write_variant(path, text, variant);
    Trial trial = {run, path, .texts = {read_file(path)}};
    load(&trial);
    for (int i = 0; i < EDITS; i++)
        edit_at_random(&trial);
    Error error;
    while (edit_history_undo(&trial.history, &error))
        assert_holds(&trial, trial.history.done);
    assert_int_equal(trial.history.done, 0);
    while (edit_history_redo(&trial.history, &error))
        assert_holds(&trial, trial.history.done);
    assert_int_equal(trial.history.done, trial.history.steps.count);
    for (int i = 0; i <= EDITS; i++)
        str_release(trial.texts[i]);
    edit_history_free(&trial.history);
    sim_destroy(trial.sim);
    log_free(&trial.log);
}

/* Only the scenes and their modules are copied. Without their scripts and models they load at once. */
static void copy_modules(const PathList *files) {
    for (int i = 0; i < files->count; i++) {
        Str *text = read_file(files->at[i]->bytes);
        project_write(path_name(files->at[i]->bytes), text->bytes);
        str_release(text);
    }
}

TEST(random_edits_read_back_and_undo_restores_the_bytes) {
    Run *run = &(Run){.seed = 20};
    PathList files = {0};
    Error error;
    assert_true(folder_find(ITEMLAB_ROOT "/tests/data/edit", "", &files, &error));
    int samples = files.count;
    assert_true(folder_find(ITEMLAB_ROOT "/scripts/scenes", ".lua", &files, &error) &&
                folder_find(ITEMLAB_ROOT "/scripts/starter", ".scene.lua", &files, &error));
    /* The scenes name files up to two folders above them. */
    assert_true(folder_make_parents("a/b/trial.scene.lua", &error) && folder_enter("a/b", &error));
    copy_modules(&files);
    for (int i = 0; i < files.count; i++) {
        Str *text = read_file(files.at[i]->bytes);
        for (int round = 0; round < (i < samples ? 12 : text_ends_with(files.at[i]->bytes, ".scene.lua"));
             round++)
            try_scene(run, "trial.scene.lua", text, (i + round) % 4);
        str_release(text);
    }
    for (int action = 0; action < ACTION_COUNT; action++)
        assert_in_range(run->made[action], action == ADD ? run->tried[action] : run->tried[action] / 2 + 1,
                        run->tried[action]);
    path_list_free(&files);
}

int main(void) {
    const struct CMUnitTest tests[] = {PROJECT_TEST(random_edits_read_back_and_undo_restores_the_bytes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
