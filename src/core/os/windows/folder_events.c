/* Windows never tells that a file was closed, but it does tell whether anyone still has it open. */
#include "core/os/folder_events.h"

#include "core/base/array.h"
#include "core/os/file.h"
#include "core/os/native.h"
#include "core/os/windows/win32.h"

typedef struct Folder {
    uv_fs_event_t watch; /* first, so that libuv's pointer is ours */
    Path path;
    uint64_t inode;
    int number;
} Folder;

struct FolderEvents {
    uv_loop_t loop;
    ARRAY(Folder *) folders;
    int next_number;
    FolderEventTaker take;
    void *context;
};

FolderEvents *folder_events_create(void) {
    FolderEvents *events = calloc(1, sizeof *events);
    if (events && uv_loop_init(&events->loop) == 0) {
        events->loop.data = events;
        return events;
    }
    free(events);
    return NULL;
}

static void free_folder(uv_handle_t *watch) {
    free(watch);
}

static void forget(FolderEvents *events, Folder *folder) {
    for (int i = events->folders.count - 1; i >= 0; i--) {
        if (events->folders.at[i] == folder)
            array_remove(&events->folders, i);
    }
    uv_close((uv_handle_t *)&folder->watch, free_folder);
}

void folder_events_destroy(FolderEvents *events) {
    if (!events)
        return;
    while (events->folders.count > 0)
        forget(events, events->folders.at[0]);
    uv_run(&events->loop, UV_RUN_DEFAULT);
    uv_loop_close(&events->loop);
    array_free(&events->folders);
    free(events);
}

static void note_change(uv_fs_event_t *watch, const char *name, int what, int status) {
    (void)what;
    FolderEvents *events = watch->loop->data;
    Folder *folder = (Folder *)watch;
    events->take(events->context,
                 (FolderEvent){name ? FOLDER_EVENT_TOUCHED : FOLDER_EVENT_LOST, folder->number, name});
    /* A deleted folder keeps its name for as long as it is watched, so nobody could make it again. */
    if (status < 0 && !uv_is_closing((uv_handle_t *)watch))
        forget(events, folder);
}

/* By its resolved path, as libuv mistakes the names below a short one such as PROGRA~1. */
int folder_events_watch(FolderEvents *events, const char *path) {
    Path real;
    if (!file_resolve(path, &real))
        return -1;
    uint64_t inode = file_info(real.text).inode;
    for (int i = events->folders.count - 1; i >= 0; i--) {
        Folder *known = events->folders.at[i];
        if (strcmp(known->path.text, real.text) != 0)
            continue;
        if (known->inode == inode)
            return known->number;
        forget(events, known);
    }
    Folder *folder = malloc(sizeof *folder);
    if (!folder)
        return -1;
    *folder = (Folder){.path = real, .inode = inode, .number = events->next_number++};
    uv_fs_event_init(&events->loop, &folder->watch);
    if (array_push(&events->folders, folder) &&
        uv_fs_event_start(&folder->watch, note_change, real.text, 0) == 0)
        return folder->number;
    forget(events, folder);
    return -1;
}

void folder_events_read(FolderEvents *events, FolderEventTaker take, void *context) {
    events->take = take;
    events->context = context;
    uv_run(&events->loop, UV_RUN_NOWAIT);
}

/* An attempt that does not share writing fails while there is a writer, and so never stands in its way. */
bool folder_events_has_writer(const char *path) {
    HANDLE file = CreateFileW(wide_path(path).text, FILE_READ_DATA, FILE_SHARE_READ | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return GetLastError() == ERROR_SHARING_VIOLATION;
    CloseHandle(file);
    return false;
}

uint64_t folder_events_time(void) {
    uv_timeval64_t now;
    uv_gettimeofday(&now); /* which is coarse here */
    return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_usec * 1000U;
}
