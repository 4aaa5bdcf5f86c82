/* A run in a window. */
#include "app/run.h"
#include "app/scene_list.h"
#include "app/viewer.h"
#include "core/os/clock.h"
#include "core/os/interrupt.h"
#include "core/os/program.h"
#include "tools/debug/debugger.h"
#include "tools/session/fixed_step.h"
#include "window/platform/speakers.h"

static const double TICKING_SECONDS = 0.03; /* of a frame, at most; the rest of its ticks are dropped */
static const double BUSY_SECONDS = 0.2;     /* before a script call counts as dragging on */
static const double SLOW_SPEED = 0.8;

typedef struct Window {
    Viewer *viewer;
    Session *session;
    Ui *ui;
    Workbench *workbench;
    Input input;
    FixedStep fixed_step;
    Path scene_paths[2]; /* of the scene chosen from the menu and of the one before, which a failed switch
                            keeps */
    int switch_count;
    Path own_scene; /* the last that was named or dropped, whose neighbours the menu lists */
    Speakers speakers;
    int64_t ticks_left; /* negative for no end */
    double input_time, frame_time;
    double tick_cost;    /* seconds that the last tick took */
    double repaint_time; /* when a script that is still running next gives way to a frame */
    double second_start, seconds_simulated, speed;
    bool second_had_pause;
    double last_input; /* the time of the input that the last frame's ticks ran up to */
    bool was_stopped;  /* by the debugger, since the last frame began */
    Viewpoint viewpoint_before_stop;
    double stop_repaint_time;
} Window;

static double lap(double *since) {
    double before = *since;
    *since = clock_now();
    return *since - before;
}

static bool must_stop(const Window *window) {
    return window->ui->requests.quit || interrupt_requested();
}

/* The limit moves with the selection, for as long as there is one. */
static void limit_breakpoints(Window *window, ItemId selected_before) {
    Ui *ui = window->ui;
    Debugger *debugger = window->viewer->options->debugger;
    const Item *subject = debug_view_subject(ui, &window->session->sim->world);
    bool is_limited = debugger_item_limit(debugger)[0] != '\0',
         toggles = debugger && ui->requests.toggle_break_only;
    if (toggles && is_limited)
        debugger_limit_to_item(debugger, NULL);
    else if (toggles && !subject)
        toasts_show(&ui->toasts, "Select an item first: press F2, and click it");
    else if (subject && (toggles || (is_limited && !item_id_equal(ui->selected, selected_before))))
        debugger_limit_to_item(debugger, str_text(subject->name));
    ui->requests.toggle_break_only = false;
    ui->debug.is_attached = debugger != NULL;
    snprintf(ui->debug.only_item, sizeof ui->debug.only_item, "%s", debugger_item_limit(debugger));
}

static void end_stop(Window *window) {
    Input *held_back = &window->ui->debug.held_back;
    window->was_stopped = false;
    window->ui->viewpoint = window->viewpoint_before_stop;
    debug_view_end_stop(window->ui);
    *held_back = (Input){window->input.width, window->input.height, 0, window->input.time, held_back->events};
    workbench_handle(window->workbench, held_back);
    held_back->events.count = 0;
}

static void take_input(Window *window) {
    if (window->was_stopped)
        end_stop(window);
    ItemId selected = window->ui->selected;
    display_read_input(window->viewer->display, &window->input);
    window->input.seconds = lap(&window->input_time);
    workbench_handle(window->workbench, &window->input);
    limit_breakpoints(window, selected);
}

static void show(Window *window, Status status, double blend) {
    double seconds = lap(&window->frame_time);
    /* While they are filmed, the ticks move the camera. */
    bool follows_ticks = window->viewer->video_capture.capturing && !window->ui->paused &&
                         !status.busy_file && !window->ui->debug.is_stopped;
    ui_advance(window->ui, window->session->sim, follows_ticks ? 0 : seconds, blend);
    viewer_present(window->viewer, status);
}

static bool wait_for_script(void *context, const char *file, int line, bool stuck) {
    Window *window = context;
    double start = clock_now();
    if (start >= window->repaint_time && !must_stop(window)) {
        take_input(window);
        show(window, (Status){.busy_file = file, .busy_line = line}, 1);
        /* Slow drawing must not use up the time that the script is allowed. */
        window->repaint_time = clock_now() + 2 * (clock_now() - start);
    }
    Requests *requests = &window->ui->requests;
    if (stuck && (requests->stop_script || requests->reload || requests->reset ||
                  session_call_is_outdated(window->session, clock_now()))) {
        requests->stop_script = false;
        return false;
    }
    return !must_stop(window);
}

static bool wait_at_stop(void *context, const DebugStop *stop) {
    Window *window = context;
    Ui *ui = window->ui;
    double start = clock_now();
    if (!window->was_stopped) {
        window->viewpoint_before_stop = ui->viewpoint;
        speakers_pause(&window->speakers);
    }
    window->was_stopped = window->second_had_pause = ui->requests.halt = true;
    if (start < window->stop_repaint_time)
        return true;
    DebugView *view = &ui->debug;
    view->is_stopped = true;
    view->is_past = stop->is_past;
    view->tick = stop->tick;
    view->line = stop->line;
    snprintf(view->item, sizeof view->item, "%s", stop->item);
    snprintf(view->file, sizeof view->file, "%s", path_name(stop->file));
    snprintf(view->reason, sizeof view->reason, "%s", stop->reason);

    ItemId selected = ui->selected;
    display_read_input(window->viewer->display, &window->input);
    window->input_time = clock_now();
    window->last_input = window->input.time; /* no tick is owed for the time spent here */
    debug_view_handle(ui, &window->session->sim->world, &window->input);
    limit_breakpoints(window, selected);
    show(window, (Status){0}, 1);
    view->is_stopped = false;
    /* However slow the drawing is, the editor has half of the time. */
    window->stop_repaint_time =
        start + fmax(2 * (clock_now() - start), display_refresh_seconds(window->viewer->display));
    return !must_stop(window);
}

static void expect_scripts(Window *window) {
    window->repaint_time = clock_now() + BUSY_SECONDS;
}

static void take_screenshot(Window *window) {
    Log *log = window->session->sim->log;
    Path path;
    Problem problem = {.owner = "screenshot"};
    log_clear(log, problem.owner);
    if (viewer_numbered_screenshot(window->viewer, &path, &problem.error))
        log_notice(log, "saved %s", path.text);
    else
        log_problem(log, &problem);
}

static void toggle_gif_capture(Window *window) {
    GifCapture *gif_capture = &window->viewer->gif_capture;
    Log *log = window->session->sim->log;
    if (gif_capture->capturing) {
        gif_capture->capturing = false;
        return;
    }
    gif_capture_finish(gif_capture);
    gif_capture_start(gif_capture, NULL, log);
}

/* The log keeps the problems of whichever scene goes on. */
static bool open_next(Session *next, const SessionOptions *options, Log *log) {
    log_flush(log);
    Problems before = log->problems;
    log->problems = (Problems){0};
    bool opened = session_open(next, options, log) == OUTCOME_SUCCESS;
    if (opened) {
        array_free(&before);
        return true;
    }
    int count = log->problems.count;
    log_notice(log, "cannot open %s: %s", path_name(options->sim.path),
               count > 0 ? log->problems.at[count - 1].error.message : "see standard error");
    array_free(&log->problems);
    log->problems = before;
    return false;
}

/* The command line's input, trace, rate and overrides were for the first scene. */
static bool switch_scene(Window *window, Path scene) {
    Session *session = window->session;
    Log *log = session->sim->log;
    Path *path = &window->scene_paths[window->switch_count % 2];
    *path = scene;
    SessionOptions options = {.sim = session->sim->options,
                              .workbench = true,
                              .watch = true,
                              .manual_reload = session->manual_reload};
    options.sim.path = path->text;
    options.sim.tracer = session->sim->tracer;
    options.sim.hz = 0;
    options.sim.setting_count = 0;
    Session next;
    if (!open_next(&next, &options, log))
        return false;
    window->switch_count++;
    next.sim->busy_handler = session->sim->busy_handler;
    speakers_close(&window->speakers);
    window->speakers = (Speakers){0};
    viewer_detach(window->viewer);
    session_close(session);
    *session = next;
    Error error;
    if (!viewer_attach(window->viewer, &error)) {
        log_error(log, &error);
        window->ui->requests.quit = true;
    }
    take_input(window);
    return true;
}

static void open_dropped(Window *window, const char *path) {
    Path scene = options_scene_at(path_shorten(path).text);
    if (!file_is_folder(path) && !path_has_ending(path, ".lua"))
        log_notice(window->session->sim->log, "cannot open %s: drop a scene, a script or a project's folder",
                   path_name(path));
    else if (switch_scene(window, scene))
        window->own_scene = scene;
}

static void serve_requests(Window *window) {
    Session *session = window->session;
    Requests requests = window->ui->requests;
    window->ui->requests = (Requests){.steps = requests.steps, .quit = requests.quit};
    if (requests.copy)
        display_set_clipboard(requests.copy);
    if (requests.screenshot)
        take_screenshot(window);
    if (requests.gif)
        toggle_gif_capture(window);
    if (requests.video && window->viewer->video_capture.capturing)
        viewer_finish_video(window->viewer);
    else if (requests.video)
        viewer_start_video(window->viewer, NULL);
    expect_scripts(window);
    if (requests.toggle_auto_reload) {
        session->manual_reload = !session->manual_reload;
        log_notice(session->sim->log, "auto-reload is %s", session->manual_reload ? "off" : "on");
    }
    if (requests.reload)
        session_reload(session);
    if (requests.reset) {
        Error refusal;
        if (timeline_do(&session->timeline, (Event){EVENT_RESET}, NULL, &refusal))
            ui_after_reset(window->ui);
        else
            toasts_show(&window->ui->toasts, refusal.message);
    }
    Path dropped;
    if (display_take_dropped(window->viewer->display, &dropped)) {
        open_dropped(window, dropped.text);
    } else if (requests.scene) {
        switch_scene(window, requests.scene->path);
    } else if (requests.menu) {
        scene_list_fill(&window->ui->menu, window->own_scene.text);
        ui_open_menu(window->ui, session->sim);
    }
}

/* When the ticks that are due will not fit before the deadline, those that do fit take all of the input. */
static double plan_ticks(const Window *window, int due, double deadline) {
    double fitting = fmax(ceil((deadline - clock_now()) / window->tick_cost), 1);
    if (fitting < due)
        return fitting;
    return due + (window->ui->paused ? 0 : window->fixed_step.owed);
}

static void run_ticks(Window *window, double seconds) {
    Ui *ui = window->ui;
    Sim *sim = window->session->sim;
    bool stepping = ui->paused;
    int count =
        stepping ? ui->requests.steps
                 : fixed_step_advance(&window->fixed_step,
                                      seconds * playback_speed(&window->workbench->playback), sim->world.hz);
    ui->requests.steps = 0;
    ui->requests.halt = false;
    if (stepping)
        window->fixed_step.owed =
            0.999; /* a pause shows the last tick itself, so resuming starts from there */
    double deadline = clock_now() + TICKING_SECONDS;
    for (; count > 0 && window->ticks_left != 0 && !must_stop(window); count--) {
        expect_scripts(window);
        double start = clock_now(), ticks_left = plan_ticks(window, count, deadline);
        ui_before_tick(ui, sim, ticks_left);
        session_step(window->session);
        viewer_after_tick(window->viewer);
        window->tick_cost = clock_now() - start;
        window->ticks_left -= window->ticks_left > 0;
        window->seconds_simulated += 1 / sim->world.hz;
        if (ui->requests.halt)
            break;
        if (ticks_left < 2 || clock_now() > deadline) {
            ui->requests.steps += stepping ? count - 1 : 0;
            break;
        }
    }
}

static void once_a_second(Window *window) {
    window->second_had_pause =
        window->second_had_pause || window->ui->paused || window->workbench->playback.slowness > 0;
    if (clock_now() - window->second_start < 1)
        return;
    double seconds = lap(&window->second_start);
    bool slow = window->seconds_simulated + 1 / window->session->sim->world.hz < SLOW_SPEED * seconds;
    window->speed = slow && !window->second_had_pause ? window->seconds_simulated / seconds : 0;
    window->seconds_simulated = 0;
    window->second_had_pause = false;
    log_flush(window->session->sim->log);
}

static void run_frames(Window *window) {
    show(window, (Status){0}, 1);
    window->second_start = clock_now();
    take_input(window);
    window->last_input = window->input.time;
    while (window->ticks_left != 0 && !must_stop(window)) {
        double frame_start = clock_now();
        viewer_watch_files(window->viewer);
        take_input(window);
        double seconds =
            window->input.time - window->last_input; /* so that ticks keep step with the input's times */
        window->last_input = window->input.time;
        serve_requests(window);
        if (must_stop(window))
            break;
        session_poll(window->session, clock_now());
        workbench_before_ticks(window->workbench);
        run_ticks(window, seconds);
        expect_scripts(window);
        workbench_update(window->workbench);
        Sim *sim = window->session->sim;
        speakers_update(&window->speakers, &sim->world, &sim->sounds, sim->reset_count,
                        window->viewer->draw_list.view.pose, window->ui->paused);
        show(window, (Status){.speed = window->speed}, window->ui->paused ? 1 : window->fixed_step.owed);
        once_a_second(window);
        /* Short of a whole refresh, so that where the swap does wait for the screen, this never does. */
        double spare = frame_start + 0.9 * display_refresh_seconds(window->viewer->display) - clock_now();
        if (spare > 0)
            clock_sleep(spare);
    }
}

Outcome window_run(const Options *options, Session *session) {
    Error error = {0};
    Viewer *viewer = viewer_open(options, session, &error);
    bool has_opened = viewer != NULL, succeeded = has_opened;
    if (viewer) {
        Window window = {.viewer = viewer,
                         .session = session,
                         .ui = &viewer->ui,
                         .workbench = &viewer->workbench,
                         .own_scene = options->path,
                         .ticks_left = options->ticks,
                         .tick_cost = TICKING_SECONDS};
        window.input_time = window.frame_time = clock_now();
        BusyHandler before = session->sim->busy_handler;
        session->sim->busy_handler = (BusyHandler){wait_for_script, &window};
        take_input(&window); /* for the window's true size */
        if (options->video)
            viewer_start_video(viewer, options->video);
        debugger_set_stop_handler(options->debugger, (StopHandler){wait_at_stop, &window});
        run_frames(&window);
        debugger_set_stop_handler(options->debugger, (StopHandler){0});
        speakers_close(&window.speakers);
        session->sim->busy_handler = before;
        array_free(&window.input.events);
        succeeded = !options->screenshot || viewer_screenshot(viewer, options->screenshot, &error);
    }
    viewer_close(viewer);
    if (!succeeded)
        log_error(session->sim->log, &error);
    if (!has_opened)
        program_hold_terminal();
    return succeeded ? OUTCOME_SUCCESS : OUTCOME_FAULT;
}
