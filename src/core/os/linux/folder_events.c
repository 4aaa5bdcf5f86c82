/* libuv's file events do not tell "closed after writing" from "modified", so here they would either load half
   a file from a writer that pauses, or delay every save. */
#include "core/os/folder_events.h"

#include <stdlib.h>
#include <sys/inotify.h>
#include <time.h>
#include <unistd.h>

struct FolderEvents {
    int inotify; /* -1 when the user has none left */
};

FolderEvents *folder_events_create(void) {
    FolderEvents *events = malloc(sizeof *events);
    if (events)
        events->inotify = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    return events;
}

void folder_events_destroy(FolderEvents *events) {
    if (events && events->inotify >= 0)
        close(events->inotify);
    free(events);
}

int folder_events_watch(FolderEvents *events, const char *path) {
    return inotify_add_watch(events->inotify, path,
                             IN_MODIFY | IN_CLOSE_WRITE | IN_MOVED_TO | IN_CREATE | IN_EXCL_UNLINK);
}

static FolderEventKind kind_of(uint32_t mask) {
    if (mask & IN_MOVED_TO)
        return FOLDER_EVENT_RENAMED_ONTO;
    if (mask & IN_CLOSE_WRITE)
        return FOLDER_EVENT_CLOSED;
    return mask & IN_CREATE ? FOLDER_EVENT_CREATED : FOLDER_EVENT_WRITTEN;
}

void folder_events_read(FolderEvents *events, FolderEventTaker take, void *context) {
    _Alignas(struct inotify_event) char buffer[8192];
    for (ssize_t length = 0; (length = read(events->inotify, buffer, sizeof buffer)) > 0;) {
        const struct inotify_event *event = NULL;
        for (ssize_t at = 0; at < length; at += (ssize_t)(sizeof *event + event->len)) {
            event = (const struct inotify_event *)(buffer + at);
            if (event->mask & IN_Q_OVERFLOW)
                take(context, (FolderEvent){FOLDER_EVENT_LOST});
            else if (event->len > 0)
                take(context, (FolderEvent){kind_of(event->mask), event->wd, event->name});
        }
    }
}

bool folder_events_has_writer(const char *path) {
    (void)path;
    return false;
}

uint64_t folder_events_time(void) {
    struct timespec wall;
    clock_gettime(CLOCK_REALTIME_COARSE, &wall);
    return (uint64_t)wall.tv_sec * 1000000000U + (uint64_t)wall.tv_nsec;
}
