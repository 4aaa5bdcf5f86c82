/* Why a replay may not be what the user expects. */
#include "tools/session/formats/recording.h"

void recording_warn(Log *log, const char *file, const char *message) {
    Problem problem = {.severity = SEVERITY_WARNING};
    error_at(&problem.error, file, 0, "%s", message);
    log_problem(log, &problem);
}

static bool differ_only_in_line_ends(const Str *a, const Str *b) {
    if (!a || !b)
        return a == b;
    Text first = {0}, second = {0};
    text_add_with_lf(&first, a->bytes, a->length);
    text_add_with_lf(&second, b->bytes, b->length);
    bool are_equal =
        first.length == second.length && memcmp(text_get(&first), text_get(&second), first.length) == 0;
    text_free(&first);
    text_free(&second);
    return are_equal;
}

/* A file that is as the recording first read it, or as any of its saves left it, is not reported. */
bool recording_warn_of_changes(const Recording *recording, Log *log) {
    const Sources *sources = &recording->sources;
    struct {
        Str *text;
        bool is_known;
    } *on_disk = calloc((size_t)sources->count, sizeof *on_disk);
    if (!on_disk)
        return false;
    for (int i = 0; i < sources->count; i++) {
        Error missing;
        on_disk[i].text = file_read(sources->at[i].path->bytes,
                                    limit_bytes(&recording->options.limits, LIMIT_FILE_SIZE), &missing);
        on_disk[i].is_known = differ_only_in_line_ends(on_disk[i].text, sources->at[i].text);
    }
    for (int i = 0; i < recording->events.count; i++) {
        const Event *event = &recording->events.at[i];
        int saved = event->kind == EVENT_SAVE ? sources_find_exactly(sources, event->save.path->bytes) : -1;
        if (saved >= 0 && differ_only_in_line_ends(event->save.text, on_disk[saved].text))
            on_disk[saved].is_known = true;
    }
    for (int i = 0; i < sources->count; i++) {
        if (!on_disk[i].is_known)
            recording_warn(log, sources->at[i].path->bytes,
                           sources->at[i].text
                               ? "this file has changed since the recording; the recorded text is replayed"
                               : "this file has appeared since the recording, and is not replayed");
        str_release(on_disk[i].text);
    }
    free(on_disk);
    return true;
}

void recording_warn_of_unrecorded(const Recording *recording, const Sources *sources, int *checked,
                                  Log *log) {
    for (; *checked < sources->count; ++*checked) {
        const Source *source = &sources->at[*checked];
        if (*checked >= recording->sources.count && source->text)
            recording_warn(log, source->path->bytes,
                           "the recorded run never loaded this file, so the one on disk is run");
    }
}

static bool has_changed_physics(const ItemDefList *defs) {
    for (int i = 0; i < defs->count; i++) {
        const PhysicsDef *physics = &defs->at[i]->physics_def;
        for (int j = 0; j < physics->colliders.count; j++) {
            const Shape *shape = &physics->colliders.at[j].shape;
            bool is_round = shape->kind == SHAPE_CAPSULE || shape->kind == SHAPE_CYLINDER;
            if (is_round ? shape->half.x != shape->half.z
                         : shape->kind != SHAPE_BOX && shape->kind != SHAPE_SPHERE)
                return true;
        }
        if (physics->body)
            return true;
    }
    return false;
}

void recording_warn_of_physics(Recording *recording, const Scene *scene, Log *log) {
    if (!recording->has_older_physics ||
        !(has_changed_physics(&scene->items) || has_changed_physics(&scene->templates)))
        return;
    recording->has_older_physics = false;
    Problem problem = {.severity = SEVERITY_WARNING};
    error_at(&problem.error, scene->path->bytes, 0, RECORDING_IS_OLDER,
             "bodies, cones and models collided differently");
    log_problem(log, &problem);
}
