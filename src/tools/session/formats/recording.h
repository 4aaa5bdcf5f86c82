/* The recording format, which docs/recordings.md describes: JSON Lines, so that a file cut short is whole up
   to its last line. Events count in steps, which go on rising when the world is rewound. */
#pragma once

#include "core/os/file.h"
#include "engine/sim/sim.h"
#include "tools/session/output.h"

enum { RECORDING_VERSION = 2 };

#define RECORDING_MARK "itemlabRecording"
#define RECORDING_IS_OLDER "an older itemlab made this recording, and in it %s, so the replay may differ"

typedef struct Recorder {
    Output output; /* unless it is open, the functions below do nothing */
    int sources_written;
    int64_t last_step;
} Recorder;

bool recorder_open(Recorder *recorder, const char *path, const Sim *sim, Error *error);
/* An event that comes in, or just before, that step. */
void recorder_add(Recorder *recorder, const Sim *sim, int64_t step, const Event *event);
/* After each step, and before a save is applied. */
void recorder_keep_up(Recorder *recorder, const Sim *sim, int64_t steps);
void recorder_close(Recorder *recorder, const Sim *sim, int64_t steps);

typedef struct Recording {
    Path scene;
    SimOptions options; /* whose pointers lead into this struct, which must not move */
    ARRAY(const char *) settings;
    ARRAY(Str *) decoded; /* the texts that were written as lists of bytes */
    Value header;
    Sources sources;  /* as each was first read */
    EventList events; /* `tick` is the step */
    int64_t steps;
    bool has_older_physics; /* and that has not been told */
} Recording;

/* Whether it starts as JSON does, which scripted input never does. */
bool recording_is_one(const char *text);
/* Looks at the start of a regular file. False for a pipe, which can be read only once. */
bool recording_is_at(const char *path);
/* `given` are the command line's options; its path is NULL when it names no scene. Differences between the
   recording and the files on disk are logged as warnings. Call recording_free whether or not it succeeds. */
bool recording_read(Recording *recording, const char *path, const Str *text, const SimOptions *given,
                    Log *log, Error *error);
void recording_free(Recording *recording);

/* Warns of each of `sources` from *checked on that a replay had to read from disk, and moves *checked on. */
void recording_warn_of_unrecorded(const Recording *recording, const Sources *sources, int *checked, Log *log);

/* For the writer and the reader. */
/* Where an event keeps each of the format's general keys; NULL for those that it does not have. */
typedef struct RecordedEvent {
    const char *verb; /* NULL for a kind that is never recorded */
    Str **name, **text;
    bool *on;
    double *xyz[3];
    int *key;
    Vec3 *position;
    Quat *rotation;
    int64_t *step;
} RecordedEvent;
RecordedEvent recording_keys(Event *event);
/* Of a file's content, as text; "" when it cannot be read. Git and editors change line ends between systems.
 */
typedef struct Fingerprints {
    char exact[24], with_lf[24];
} Fingerprints;
Fingerprints recording_fingerprints(const char *path);
void recording_warn(Log *log, const char *file, const char *message);
/* Warns of each file on disk that differs from the recording. False when out of memory. */
bool recording_warn_of_changes(const Recording *recording, Log *log);
/* Warns once if the scene has something that collided differently when the recording was made. */
void recording_warn_of_physics(Recording *recording, const Scene *scene, Log *log);
