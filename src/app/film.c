#include "app/film.h"

#include <math.h>

#define FRAMES_A_SECOND 20.0

static void end(Film *film, const Error *error) {
    if (error)
        log_error(film->log, error);
    gif_destroy(film->gif);
    *film = (Film){0};
}

void film_start(Film *film, const char *path, Log *log) {
    Error error;
    *film =
        (Film){.gif = gif_create(path, &error), .path = path_join(".", path), .log = log, .rolling = true};
    if (!film->gif)
        end(film, &error);
}

static int64_t frame_at(const Film *film, double time) {
    return (int64_t)floor((time - film->start_time) * FRAMES_A_SECOND + 1e-6);
}

bool film_wants_frame(const Film *film, double time) {
    return film->rolling && (!film->has_frame || frame_at(film, time) >= film->next_frame);
}

void film_add(Film *film, Image *frame, double time) {
    if (!film->has_frame)
        film->start_time = time;
    film->has_frame = true;
    film->next_frame = frame_at(film, time) + 1;
    Error error;
    if (!gif_add(film->gif, frame, time - film->start_time, &error)) {
        end(film, &error);
    } else if (gif_frame_count(film->gif) == GIF_MOST_FRAMES) {
        film->rolling = false;
        log_notice(film->log, "%s is full, with %d frames", film->path.text, GIF_MOST_FRAMES);
    }
    image_free(frame);
}

void film_develop(Film *film) {
    if (!film->gif || film->rolling)
        return;
    Error error;
    bool done = false;
    if (!gif_encode(film->gif, &done, &error)) {
        end(film, &error);
    } else if (done) {
        log_notice(film->log, "saved %s", film->path.text);
        end(film, NULL);
    }
}

void film_finish(Film *film) {
    film->rolling = false;
    while (film->gif)
        film_develop(film);
}
