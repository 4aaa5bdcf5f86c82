/* What the rest of core/os needs from each system, beyond libuv. posix/ and linux/ supply it on Linux, and
   windows/ on Windows. Nothing outside core/os includes this. */
#pragma once

#include "core/os/path.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <uv.h>

/* The errno value for one of libuv's error codes. */
int native_errno(int uv_error);

/* Ends a request. Given no loop and no callback, libuv has already carried it out. Sets errno on failure. */
bool native_finish(uv_fs_t *request, int result);

/* Paths */

extern const char NATIVE_SEPARATORS[];
/* With '/' between the parts, and one spelling of the root. */
Path native_tidy_path(const char *path);
/* The length of the root that the path starts with, as in "/", "C:/" or "//server/share/"; else 0. */
size_t native_root_length(const char *path);
/* Whether the system reads two paths as the same text. */
bool native_paths_equal(const char *a, const char *b);

/* Files. These set errno on failure. */

extern const char NATIVE_NULL_DEVICE[];
/* Whether it names a device that stat does not know. */
bool native_is_device(const char *path);
/* Sleeps and gives true if an attempt failed only because another program has the file for a moment. */
bool native_waits_for_lock(int attempts);
bool native_rename_over(const char *from, const char *to);
/* Makes a file that has no name until it is whole, where the system can. */
bool native_write_at_once(const char *path, const void *bytes, size_t length);
/* A second descriptor for the same file, which other programs do not inherit. */
int native_duplicate(int file);

/* Threads */

/* The first call of every new thread. */
void native_begin_thread(void);
/* The thread never runs a handler of the program's signals. */
bool native_start_worker(uv_thread_t *thread, void (*function)(void *context), void *context);
void native_yield(void);
