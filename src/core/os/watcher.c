#include "core/os/watcher.h"

#include "core/base/hash.h"
#include "core/base/index.h"
#include "core/os/file.h"
#include "core/os/folder_events.h"

#include <math.h>

/* Seconds of quiet before a file is taken as saved. */
#define WAIT_AFTER_CLOSE 0.008 /* for a tool that writes in several quick steps */
#define WAIT_IF_DOUBTFUL 0.6   /* it comes in pieces, or looks like the old text cut short */
#define WAIT_IF_UNANNOUNCED 0.25
#define WAIT_IF_LEFT_OPEN 5.0
#define WAIT_TO_WARN 2.0 /* of a file that is empty or gone */
#define SWEEP_PERIOD 0.2

enum { SWEEP_FILES = 200 }; /* at a time, so that thousands do not hold up a frame */

/* What last happened to a file. UNANNOUNCED is a change that no close will follow. After RESTAMPED, only its
   text can tell whether it was written to. */
typedef enum Activity { IDLE, BEING_WRITTEN, CLOSED, RENAMED_ONTO, UNANNOUNCED, RESTAMPED } Activity;

typedef struct Watched {
    Str *path;
    bool is_text;
    Str *text;
    FileInfo stamp; /* when last looked at */
    int folders[2]; /* the numbers of where the path is, and where it leads */
    Str *target;    /* its name in the second */
    Activity activity;
    double active_at;
    bool in_pieces; /* it was left empty, or written to again just after a close */
    bool warned;    /* the log has been told that it is empty or unreadable */
    bool ready;     /* watcher_next has a save to give */
} Watched;

struct Watcher {
    Log *log;
    size_t size_limit;
    FolderEvents *events;
    double now; /* of the latest poll */
    ARRAY(Watched) files;
    Index by_path;
    Index by_event; /* by event_key */
    double next_sweep;
    int next_swept;
    bool must_sweep_all; /* changes are known to have gone unannounced */
    int next_ready;      /* no earlier file is ready */
};

/* All 0 unless it is a regular file. */
static FileInfo stamp_of(const Watched *file) {
    FileInfo info = file_info(file->path->bytes);
    return info.kind == FILE_KIND_REGULAR ? info : (FileInfo){0};
}

static bool exists(FileInfo stamp) {
    return stamp.kind == FILE_KIND_REGULAR;
}

static bool stamps_equal(FileInfo a, FileInfo b) {
    return a.kind == b.kind && a.inode == b.inode && a.size == b.size && a.modified == b.modified &&
           a.changed == b.changed;
}

static uint64_t event_key(int folder, const char *name) {
    return hash_bytes(hash_bytes(0, &folder, sizeof folder), name, strlen(name));
}

static void watch_folders(Watcher *watcher, Watched *file) {
    file->folders[0] = folder_events_watch(watcher->events, path_folder(file->path->bytes).text);
    Path real;
    Str *target = file_resolve(file->path->bytes, &real) ? str_from(path_name(real.text)) : NULL;
    if (target) {
        file->folders[1] = folder_events_watch(watcher->events, path_folder(real.text).text);
        str_release(file->target);
        file->target = target;
    }
    /* Without the memory for these, the sweep still finds the file's saves. */
    int position = (int)(file - watcher->files.at);
    (void)index_add(&watcher->by_event, event_key(file->folders[0], path_name(file->path->bytes)), position);
    if (file->folders[1] >= 0)
        (void)index_add(&watcher->by_event, event_key(file->folders[1], str_text(file->target)), position);
}

Watcher *watcher_create(Log *log, size_t size_limit) {
    Watcher *watcher = malloc(sizeof *watcher);
    if (!watcher)
        return NULL;
    *watcher = (Watcher){.log = log, .size_limit = size_limit, .events = folder_events_create()};
    if (watcher->events)
        return watcher;
    free(watcher);
    return NULL;
}

void watcher_destroy(Watcher *watcher) {
    if (!watcher)
        return;
    for (int i = 0; i < watcher->files.count; i++) {
        str_release(watcher->files.at[i].path);
        str_release(watcher->files.at[i].text);
        str_release(watcher->files.at[i].target);
    }
    array_free(&watcher->files);
    index_free(&watcher->by_path);
    index_free(&watcher->by_event);
    folder_events_destroy(watcher->events);
    free(watcher);
}

static bool add(Watcher *watcher, const char *path, bool is_text, Str *known) {
    if (index_find_name(&watcher->by_path, path) >= 0)
        return true;
    Str *copy = str_from(path);
    if (!copy || !array_reserve(&watcher->files, watcher->files.count + 1) ||
        !index_add_name(&watcher->by_path, copy, watcher->files.count)) {
        str_release(copy);
        return false;
    }
    Watched *file = &watcher->files.at[watcher->files.count++];
    *file = (Watched){.path = copy, .is_text = is_text, .text = str_retain(known), .folders = {-1, -1}};
    watch_folders(watcher, file);
    file->stamp = stamp_of(file);
    Error error;
    Str *text = is_text && exists(file->stamp) ? file_read(path, watcher->size_limit, &error) : NULL;
    if (text && !str_equal(text, known)) { /* saved since it was read: let the sweep find it */
        file->stamp = (FileInfo){0};
        watcher->must_sweep_all = true;
    }
    str_release(text);
    return true;
}

bool watcher_add_text(Watcher *watcher, const char *path, Str *known) {
    return add(watcher, path, true, known);
}

bool watcher_add(Watcher *watcher, const char *path) {
    return add(watcher, path, false, NULL);
}

static Activity activity_of(const Watched *file, FolderEventKind kind) {
    if (kind == FOLDER_EVENT_RENAMED_ONTO)
        return RENAMED_ONTO;
    if (kind == FOLDER_EVENT_CLOSED || kind == FOLDER_EVENT_TOUCHED)
        return CLOSED;
    /* A new link is created and never written, so no close follows. */
    FileInfo created = kind == FOLDER_EVENT_CREATED ? file_link_info(file->path->bytes) : (FileInfo){0};
    return created.kind == FILE_KIND_LINK || created.link_count > 1 ? UNANNOUNCED : BEING_WRITTEN;
}

static void note_event(Watcher *watcher, Watched *file, FolderEventKind kind) {
    FileInfo stamp = stamp_of(file), before = file->stamp;
    if (!file->is_text) /* with no text to compare, chmod would pass for a save */
        before.changed = stamp.changed;
    if (kind == FOLDER_EVENT_TOUCHED && stamps_equal(stamp, before)) /* it was read */
        return;
    /* A write moves the time on, unless its program puts the time back. */
    bool is_restamped = kind == FOLDER_EVENT_TOUCHED && file->is_text && stamp.inode == before.inode &&
                        stamp.size == before.size && stamp.modified <= before.modified &&
                        (file->activity == IDLE || file->activity == RESTAMPED);
    if (kind != FOLDER_EVENT_WRITTEN &&
        kind != FOLDER_EVENT_CLOSED) /* it may be a link that leads somewhere new */
        watch_folders(watcher, file);
    if (kind == FOLDER_EVENT_WRITTEN && file->activity == CLOSED)
        file->in_pieces = true;
    file->activity = is_restamped ? RESTAMPED : activity_of(file, kind);
    file->active_at = watcher->now;
    file->stamp = stamp;
}

static bool is_about(FolderEvent event, const Watched *file) {
    return (event.folder == file->folders[0] && strcmp(event.name, path_name(file->path->bytes)) == 0) ||
           (event.folder == file->folders[1] && strcmp(event.name, str_text(file->target)) == 0);
}

static void take_event(void *context, FolderEvent event) {
    Watcher *watcher = context;
    if (event.kind == FOLDER_EVENT_LOST) {
        watcher->must_sweep_all = true;
        return;
    }
    uint64_t key = event_key(event.folder, event.name);
    for (int cursor = 0, i; (i = index_next(&watcher->by_event, key, &cursor)) >= 0;) {
        if (is_about(event, &watcher->files.at[i]))
            note_event(watcher, &watcher->files.at[i], event.kind);
    }
}

/* Whether it has changed unannounced. */
static bool sweep_file(Watcher *watcher, Watched *file, double now) {
    FileInfo stamp = stamp_of(file);
    /* A folder that is replaced, or a link that is pointed elsewhere, changes the stamp. */
    if (file->folders[0] < 0 || file->activity != IDLE || !stamps_equal(stamp, file->stamp))
        watch_folders(watcher, file);
    if (file->activity != IDLE)
        return false;
    if (!file->is_text) /* with no text to compare, chmod would pass for a save */
        file->stamp.changed = stamp.changed;
    if (stamps_equal(stamp, file->stamp))
        return false;
    file->activity = UNANNOUNCED;
    file->active_at = now;
    file->stamp = stamp;
    return true;
}

/* After one change it goes through all the files, so that those that changed together are loaded together. */
static void sweep(Watcher *watcher, double now) {
    watcher->next_sweep = now + SWEEP_PERIOD;
    for (int i = 0; i < watcher->files.count && (i < SWEEP_FILES || watcher->must_sweep_all); i++) {
        watcher->next_swept %= watcher->files.count;
        if (sweep_file(watcher, &watcher->files.at[watcher->next_swept++], now))
            watcher->must_sweep_all = true;
    }
    watcher->must_sweep_all = false;
}

static bool is_quiet(const Watched *file, double now) {
    double waited = now - file->active_at;
    if (file->activity == BEING_WRITTEN || waited >= WAIT_IF_LEFT_OPEN)
        return waited >= WAIT_IF_LEFT_OPEN;
    /* The file's own age counts too, or a slow frame rate would add a whole frame to every save. Ages are
       whole ticks of their clock, often exactly the wait. Subtracting doubles would round some of them down,
       and those saves would wait for another tick. */
    double age = 1e-9 * (double)(int64_t)(folder_events_time() - file->stamp.changed);
    bool has_waited =
        file->activity == UNANNOUNCED ? waited >= WAIT_IF_UNANNOUNCED : fmax(waited, age) >= WAIT_AFTER_CLOSE;
    return has_waited && !folder_events_has_writer(file->path->bytes);
}

static bool is_doubtful(const Watched *file, const Str *text) {
    bool cut_short = text && file->text && text->length < file->text->length &&
                     memcmp(text->bytes, file->text->bytes, text->length) == 0;
    return file->activity != RENAMED_ONTO && (file->in_pieces || cut_short);
}

/* Either is normal for a moment of a save. An empty file is valid Lua, and would drop every callback. */
static void wait_while_empty_or_gone(const Watcher *watcher, Watched *file, double now) {
    file->in_pieces = exists(file->stamp);
    if (now - file->active_at < WAIT_TO_WARN)
        return;
    Error warning;
    error_at(&warning, file->path->bytes, 0, "%s",
             exists(file->stamp) ? WATCHER_EMPTY_FILE : "the file is gone; its last version keeps running");
    if (file->text && file->text->length > 0) {
        log_warning(watcher->log, &warning);
        file->warned = true;
    }
    file->activity = IDLE;
}

/* Writing the same text again is a save; a mere change of the file's mode or times is not. */
static bool is_save(const Watched *file, const Str *text) {
    if (!file->is_text)
        return exists(file->stamp);
    bool was_written = file->activity != UNANNOUNCED && file->activity != RESTAMPED;
    return text && (was_written || file->warned || !str_equal(text, file->text));
}

static void take_if_finished(const Watcher *watcher, Watched *file, double now) {
    if (exists(file->stamp) && file->stamp.size == 0) {
        wait_while_empty_or_gone(watcher, file, now);
        return;
    }
    Error error;
    Str *text = file->is_text && exists(file->stamp)
                    ? file_read(file->path->bytes, watcher->size_limit, &error)
                    : NULL;
    FileInfo after = stamp_of(file);
    if (!stamps_equal(after, file->stamp)) { /* it changed while it was read */
        file->stamp = after;
        file->active_at = now;
    } else if (file->text && !exists(after)) {
        wait_while_empty_or_gone(watcher, file, now);
    } else if (!is_doubtful(file, text) || now - file->active_at >= WAIT_IF_DOUBTFUL) {
        if (file->is_text && exists(after) && !text) {
            log_error(watcher->log, &error);
            file->warned = true;
        }
        file->ready = file->ready || is_save(file, text);
        file->activity = IDLE;
        file->in_pieces = false;
        if (text) {
            str_release(file->text);
            file->text = str_retain(text);
        }
    }
    str_release(text);
}

void watcher_poll(Watcher *watcher, double now) {
    watcher->next_ready = 0;
    watcher->now = now;
    folder_events_read(watcher->events, take_event, watcher);
    if (now >= watcher->next_sweep)
        sweep(watcher, now);
    for (int i = 0; i < watcher->files.count; i++) {
        Watched *file = &watcher->files.at[i];
        if (file->activity != IDLE && is_quiet(file, now))
            take_if_finished(watcher, file, now);
    }
}

bool watcher_is_busy(const Watcher *watcher) {
    for (int i = 0; i < watcher->files.count; i++) {
        if (watcher->files.at[i].is_text && watcher->files.at[i].activity != IDLE)
            return true;
    }
    return false;
}

bool watcher_has_save(const Watcher *watcher, const Str *path) {
    int position = index_find_name(&watcher->by_path, path->bytes);
    return position >= 0 && watcher->files.at[position].ready;
}

bool watcher_next(Watcher *watcher, Saved *saved) {
    while (watcher->next_ready < watcher->files.count) {
        Watched *file = &watcher->files.at[watcher->next_ready++];
        if (file->ready) {
            *saved = (Saved){file->path, file->text, file->warned};
            file->ready = file->warned = false;
            return true;
        }
    }
    return false;
}
