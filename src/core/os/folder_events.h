/* What the system tells of the files in some folders. It may miss changes, and the watcher makes up for that.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum FolderEventKind {
    FOLDER_EVENT_CREATED,
    FOLDER_EVENT_WRITTEN,
    FOLDER_EVENT_CLOSED, /* after writing */
    FOLDER_EVENT_RENAMED_ONTO,
    FOLDER_EVENT_TOUCHED, /* any of those, or less: the system does not say */
    FOLDER_EVENT_LOST,    /* some events were dropped; it has no name */
} FolderEventKind;

typedef struct FolderEvent {
    FolderEventKind kind;
    int folder;
    const char *name;
} FolderEvent;

typedef struct FolderEvents FolderEvents;
typedef void (*FolderEventTaker)(void *context, FolderEvent event);

/* NULL when out of memory. */
FolderEvents *folder_events_create(void);
/* Accepts NULL. */
void folder_events_destroy(FolderEvents *events);
/* The folder's number, which is the same each time; -1 if it cannot be watched. */
int folder_events_watch(FolderEvents *events, const char *path);
/* Hands over the events since the last call, without waiting. `take` may watch more folders. */
void folder_events_read(FolderEvents *events, FolderEventTaker take, void *context);

/* Whether a program has the file open for writing. Only a system that tells of no closing answers this. */
bool folder_events_has_writer(const char *path);
/* Now, on the clock that stamps files, in nanoseconds since 1970. A finer clock would make them look older.
 */
uint64_t folder_events_time(void);
