/* The panels with no display, driven as the window drives them. Controls are found by the text that they
 * show. */
#pragma once

#include "support/project.h"
#include "window/workbench/workbench.h"

enum { WIDTH = 960, HEIGHT = 540 };

typedef struct Rig {
    Project *project;
    Timeline *timeline;
    World *world;
    Ui ui;
    Workbench workbench;
    DrawList3d draw_list;
    Canvas canvas;
} Rig;

static inline void run(Rig *rig, int frames) {
    Sim *sim = rig->timeline->sim;
    for (; frames > 0; frames--) {
        workbench_before_ticks(&rig->workbench);
        for (int ticks = rig->ui.paused ? rig->ui.requests.steps : 1; ticks > 0; ticks--) {
            ui_before_tick(&rig->ui, sim, ticks);
            timeline_step(rig->timeline);
            ui_after_tick(&rig->ui, sim, rig->timeline->played.at, rig->timeline->played.count);
            workbench_after_tick(&rig->workbench);
        }
        rig->ui.requests.steps = 0;
        compare_work(&rig->timeline->compare, sim, TRIAL_RUN_DONE, INFINITY);
        workbench_update(&rig->workbench);
        ui_advance(&rig->ui, sim, 1.0 / 60, 1);
    }
    workbench_draw(&rig->workbench, (Status){0}, &rig->draw_list, &rig->canvas);
}

/* The scene's one script is dart.lua. */
static inline int open_rig_with(void **state, const char *scene, const char *script) {
    Rig *rig = calloc(1, sizeof *rig);
    if (!rig || project_create(state) != 0) {
        free(rig);
        return -1;
    }
    Project *project = rig->project = *state;
    *state = rig;
    project_write("rig.scene.lua", scene);
    project_write("dart.lua", script);
    SessionOptions options = project_options("rig.scene.lua");
    options.workbench = true;
    assert_int_equal(session_open(&project->session, &options, &project->log), OUTCOME_SUCCESS);
    rig->timeline = &project->session.timeline;
    rig->world = &project->session.sim->world;
    ui_init(&rig->ui, project->session.sim, &project->session.sim->models, WIDTH, HEIGHT);
    workbench_init(&rig->workbench, &rig->ui, rig->timeline);
    run(rig, 1);
    return 0;
}

static inline int close_rig(void **state) {
    Rig *rig = *state;
    workbench_free(&rig->workbench);
    ui_free(&rig->ui);
    draw_list_3d_free(&rig->draw_list);
    canvas_free(&rig->canvas);
    *state = rig->project;
    free(rig);
    return project_destroy(state);
}

static inline void send(Rig *rig, InputEvent event) {
    event.time = rig->ui.time; /* and a rest follows it */
    workbench_handle(&rig->workbench,
                     &(Input){WIDTH, HEIGHT, .time = event.time + 0.1, .events = {&event, 1, 1}});
}

static inline void key(Rig *rig, int code, bool down) {
    send(rig, (InputEvent){INPUT_KEY, code, code, down, .at = rig->ui.pointer});
}

static inline void tap(Rig *rig, int code) {
    key(rig, code, true);
    key(rig, code, false);
    run(rig, 2);
}

static inline void move(Rig *rig, Point to) {
    send(rig, (InputEvent){INPUT_MOTION, .at = to});
}

static inline void click(Rig *rig, Point at) {
    move(rig, at);
    tap(rig, KEY_MOUSE_LEFT);
}

static inline void drag(Rig *rig, Point from, Point to) {
    move(rig, from);
    key(rig, KEY_MOUSE_LEFT, true);
    run(rig, 1);
    move(rig, to);
    run(rig, 2);
    key(rig, KEY_MOUSE_LEFT, false);
    run(rig, 2);
}

/* Off the view when it is not shown. */
static inline Point find(const Rig *rig, const char *text) {
    for (int i = 0; i < rig->canvas.marks.count; i++) {
        const Mark *mark = &rig->canvas.marks.at[i];
        if (mark->kind == MARK_TEXT && mark->text_length == strlen(text) &&
            memcmp(rig->canvas.text.bytes + mark->text_start, text, mark->text_length) == 0)
            return (Point){mark->points[0].x + 4, mark->points[0].y + 9};
    }
    return (Point){-1, -1};
}

static inline bool shows(const Rig *rig, const char *text) {
    return find(rig, text).x >= 0;
}

static inline void click_on(Rig *rig, const char *text) {
    assert_true(shows(rig, text));
    click(rig, find(rig, text));
}

static inline Point place(const Rig *rig, Vec3 position) {
    Projection projection = ui_projection(&rig->ui, rig->world);
    Point at = {0};
    assert_true(projection_project(&projection, position, &at));
    return at;
}
