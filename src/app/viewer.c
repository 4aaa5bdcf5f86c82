#include "app/viewer.h"

#include "core/os/clock.h"
#include "core/os/data.h"
#include "core/os/environment.h"
#include "window/render/fonts.h"

static void reload_file(void *context, const char *path) {
    Viewer *viewer = context;
    renderer_reload(viewer->renderer, path);
}

static Path assets_folder(void) {
    const char *own = environment_get("ITEMLAB_ASSETS");
    return own ? path_join(".", own) : data_path("assets");
}

bool viewer_list_files(PathList *files) {
    FontPaths fonts = fonts_find_built_in();
    bool whole = folder_list(path_join(assets_folder().text, "shaders").text, NULL, files);
    for (int i = 0; whole && i < COUNT_OF(fonts.of); i++)
        whole = path_list_add(files, fonts.of[i].text);
    return whole;
}

bool viewer_attach(Viewer *viewer, Error *error) {
    const Options *options = viewer->options;
    Sim *sim = viewer->session->sim;
    viewer->files_watched = 0;
    mixer_restart(&viewer->video_capture.mixer);
    viewer->session->timeline.compares = true;
    ui_init(&viewer->ui, sim, &sim->models, (float)options->width, (float)options->height);
    workbench_init(&viewer->workbench, &viewer->ui, &viewer->session->timeline);
    viewer->ui.pointer_freed = !options->headless; /* a picture has no pointer to ask for */
    viewer->ui.shows_colliders = options->colliders;
    if (options->headless && options->gif && options->overlay != OVERLAY_ON)
        viewer->ui.key_help = KEY_HELP_HIDDEN;
    Path assets = assets_folder();
    viewer->renderer = renderer_create(
        (RendererSetup){display_load_gl, assets.text, sim->log, &sim->models, .fonts = &sim->fonts}, error);
    if (!viewer->renderer)
        return file_is_folder(data_path("assets/shaders").text) ? false : error_set(error, DATA_MISSING);
    viewer->session->assets = (AssetListener){reload_file, viewer};
    return true;
}

Viewer *viewer_open(const Options *options, Session *session, Error *error) {
    Viewer *viewer = malloc(sizeof *viewer);
    if (!viewer) {
        error_no_memory(error);
        return NULL;
    }
    *viewer = (Viewer){.options = options, .session = session};
    WindowSize size = {options->width, options->height, options->has_size};
    viewer->display =
        options->headless ? display_open_offscreen(error) : display_open("itemlab", size, error);
    if (viewer->display && viewer_attach(viewer, error)) {
        if (options->gif)
            gif_capture_start(&viewer->gif_capture, options->gif, session->sim->log);
        return viewer;
    }
    viewer_close(viewer);
    return NULL;
}

void viewer_detach(Viewer *viewer) {
    viewer->session->assets = (AssetListener){0};
    if (viewer->renderer)
        renderer_destroy(viewer->renderer);
    viewer->renderer = NULL;
    workbench_free(&viewer->workbench);
    ui_free(&viewer->ui);
}

void viewer_close(Viewer *viewer) {
    if (!viewer)
        return;
    viewer_finish_video(viewer);
    gif_capture_finish(&viewer->gif_capture);
    viewer_detach(viewer);
    display_close(viewer->display);
    draw_list_3d_free(&viewer->draw_list);
    canvas_free(&viewer->canvas);
    free(viewer);
}

static void compose(Viewer *viewer, Status status) {
    status.manual_reload = viewer->session->manual_reload;
    status.saves_waiting = viewer->session->saves_waiting;
    workbench_draw(&viewer->workbench, status, &viewer->draw_list, &viewer->canvas);
}

static Surface surface_of(const Viewer *viewer) {
    const Options *options = viewer->options;
    return options->headless ? (Surface){options->width, options->height, 1}
                             : display_surface(viewer->display);
}

/* The largest surface of the same shape that fits in `frame`. */
static Surface fit(Surface surface, Surface frame) {
    double scale = fmin((double)frame.width / surface.width, (double)frame.height / surface.height);
    return (Surface){(int)fmax(round(surface.width * scale), 1), (int)fmax(round(surface.height * scale), 1),
                     surface.pixel_scale * (float)scale};
}

/* For screenshots, GIFs and videos. The overlay is laid out for the window, so a picture that has it also has
   the window's shape, and may not fill `surface`. */
static bool take_picture(Viewer *viewer, Surface surface, bool has_overlay, Image *image, Error *error) {
    if (has_overlay) {
        compose(viewer, (Status){0});
        surface = fit(surface_of(viewer), surface);
    } else {
        workbench_draw_without_overlay(&viewer->workbench, (float)surface.width / surface.pixel_scale,
                                       (float)surface.height / surface.pixel_scale, &viewer->draw_list,
                                       &viewer->canvas);
    }
    return renderer_capture(viewer->renderer, &viewer->draw_list, &viewer->canvas, surface, image, error);
}

/* After the window's frame is drawn. */
static void add_window_gif_frame(Viewer *viewer) {
    if (!gif_capture_wants_frame(&viewer->gif_capture, clock_now()))
        return;
    Surface surface = surface_of(viewer);
    Image frame;
    Error error;
    if (viewer->options->overlay == OVERLAY_OFF ? take_picture(viewer, surface, false, &frame, &error)
                                                : renderer_read_back(surface, &frame, &error))
        gif_capture_add(&viewer->gif_capture, &frame, clock_now());
}

void viewer_present(Viewer *viewer, Status status) {
    Display *display = viewer->display;
    display_set_typing(display, workbench_caret(&viewer->workbench));
    if (display_is_visible(display)) {
        compose(viewer, status);
        renderer_draw(viewer->renderer, &viewer->draw_list, &viewer->canvas, display_surface(display));
        add_window_gif_frame(viewer);
        display_swap(display);
    }
    gif_capture_encode(&viewer->gif_capture);
    video_capture_poll(&viewer->video_capture);
    char title[288];
    snprintf(title, sizeof title, "%.200s%s%s%s - itemlab", status_title(viewer->session->sim->world.scene),
             viewer->ui.debug.is_stopped ? " (stopped)"
             : status.busy_file          ? " (busy)"
             : viewer->ui.paused         ? " (paused)"
                                         : "",
             viewer->gif_capture.capturing ? " (taking a GIF: F10 stops)" : "",
             viewer->video_capture.capturing ? " (filming: F9 stops)" : "");
    display_set_title(display, title);
    display_set_cursor(display, ui_cursor(&viewer->ui));
}

void viewer_watch_files(Viewer *viewer) {
    for (const char *path; (path = renderer_file(viewer->renderer, viewer->files_watched));
         viewer->files_watched++)
        session_watch(viewer->session, path);
}

/* Brings the view and the compared paths up to the last tick. */
static void settle(Viewer *viewer) {
    ui_advance(&viewer->ui, viewer->session->sim, 0, 1);
    if (viewer->options->headless)
        workbench_finish_trials(&viewer->workbench, TRIAL_RUN_DONE);
}

static bool take_still(Viewer *viewer, Image *image, Error *error) {
    settle(viewer);
    return take_picture(viewer, surface_of(viewer), viewer->options->overlay != OVERLAY_OFF, image, error);
}

bool viewer_screenshot(Viewer *viewer, const char *path, Error *error) {
    Image image;
    bool saved = take_still(viewer, &image, error) && image_write_png(&image, path, error);
    image_free(&image);
    return saved;
}

bool viewer_numbered_screenshot(Viewer *viewer, Path *path, Error *error) {
    Image image;
    Text png = {0};
    bool saved = take_still(viewer, &image, error) && image_encode_png(&image, &png, error) &&
                 file_write_numbered("itemlab.png", png.bytes, png.length, path, error);
    image_free(&image);
    text_free(&png);
    return saved;
}

static void add_headless_gif_frame(Viewer *viewer) {
    const Session *session = viewer->session;
    double time = (double)session->timeline.steps / session->sim->world.hz;
    if (!gif_capture_wants_frame(&viewer->gif_capture, time))
        return;
    Image frame;
    Error error;
    if (take_still(viewer, &frame, &error))
        gif_capture_add(&viewer->gif_capture, &frame, time);
    else
        log_error(session->sim->log, &error);
}

static void add_video_frame(Viewer *viewer) {
    VideoCapture *capture = &viewer->video_capture;
    if (viewer->options->headless)
        workbench_finish_trials(&viewer->workbench, TRIAL_RUN_DONE);
    /* The window shows a dragged item at the pointer, which is ahead of this tick. */
    if (grab_is_active(&viewer->ui.grab))
        viewer->ui.item_view.placements.count = 0;
    Image frame;
    Error error;
    if (take_picture(viewer, capture->surface, viewer->options->overlay == OVERLAY_ON, &frame, &error))
        video_capture_add(capture, &frame);
    else
        video_capture_finish(capture, &error);
}

void viewer_start_video(Viewer *viewer, const char *path) {
    video_capture_start(&viewer->video_capture, path, surface_of(viewer), viewer->session->sim->log);
}

void viewer_finish_video(Viewer *viewer) {
    /* A file with no frame would not play. */
    if (viewer->video_capture.capturing && viewer->video_capture.frames == 0 && viewer->renderer) {
        settle(viewer);
        add_video_frame(viewer);
    }
    video_capture_finish(&viewer->video_capture, NULL);
}

/* Takes the camera through the last tick, and stops for each frame of a video on the way. */
static void advance_through_tick(Viewer *viewer) {
    Ui *ui = &viewer->ui;
    Sim *sim = viewer->session->sim;
    double hz = sim->world.hz, done = 0, blend = 1;
    video_capture_add_tick(&viewer->video_capture, sim, ui_projection(ui, &sim->world).view.pose);
    while (video_capture_wants_frame(&viewer->video_capture, hz, &blend)) {
        ui_advance(ui, sim, (blend - done) / hz, blend);
        add_video_frame(viewer);
        done = blend;
    }
    if (done < 1)
        ui_advance(ui, sim, (1 - done) / hz, 1);
}

void viewer_after_tick(Viewer *viewer) {
    const Options *options = viewer->options;
    const Timeline *timeline = &viewer->session->timeline;
    Sim *sim = viewer->session->sim;
    bool films_recording = options->video && timeline->steps <= timeline->recorded_steps;
    if (films_recording)
        ui_choose_camera(&viewer->ui, sim, timeline->played.at, timeline->played.count);
    ui_after_tick(&viewer->ui, sim, timeline->played.at, timeline->played.count);
    workbench_after_tick(&viewer->workbench);
    if (options->headless)
        workbench_finish_trials(&viewer->workbench, TRIAL_RUN_ROUGH);
    /* The camera then keeps the simulation's time, and so the pictures are repeatable. */
    if (options->headless || viewer->video_capture.capturing)
        advance_through_tick(viewer);
    if (options->headless)
        add_headless_gif_frame(viewer);
    if (films_recording && options->ticks < 0 && !timeline_is_replaying(timeline))
        viewer_finish_video(viewer);
}
