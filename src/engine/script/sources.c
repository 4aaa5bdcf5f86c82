#include "engine/script/sources.h"

#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/base/utf8.h"
#include "core/os/file.h"

/* A file has two keys: its place, which outlasts a save that replaces it, and its inode, which its hard links
   share. */
typedef struct FileKeys {
    uint64_t of[2];
    int count;
} FileKeys;

static FileKeys keys_of(const char *path) {
    Path place = file_destination(path);
    FileInfo info = file_info(path);
    return (FileKeys){{hash_bytes(0, place.text, strlen(place.text)),
                       hash_bytes(info.device, &info.inode, sizeof info.inode)},
                      info.kind == FILE_KIND_MISSING ? 1 : 2};
}

int sources_find_exactly(const Sources *sources, const char *path) {
    return index_find_name(&sources->by_path, path);
}

static int find_same_file(const Sources *sources, const char *path) {
    FileKeys keys = keys_of(path);
    for (int key = 0; key < keys.count; key++) {
        for (int cursor = 0, i; (i = index_next(&sources->by_file, keys.of[key], &cursor)) >= 0;) {
            if (file_is_or_will_be_same(sources->at[i].path->bytes, path))
                return i;
        }
    }
    return -1;
}

int sources_find(const Sources *sources, const char *path) {
    int index = sources_find_exactly(sources, path);
    return index >= 0 ? index : find_same_file(sources, path);
}

int sources_find_respelled(const Sources *sources, const char *path) {
    for (int i = 0; sources->disk_use != DISK_ALWAYS && i < sources->count; i++) {
        if (sources->at[i].text && utf8_equal_folded(sources->at[i].path->bytes, path))
            return i;
    }
    return -1;
}

int sources_add(Sources *sources, const char *path) {
    int index = sources_find_exactly(sources, path);
    if (index >= 0)
        return index;
    Source source = {.path = str_from(path)};
    index = sources->count;
    if (!source.path || !array_reserve(sources, index + 1) ||
        !index_add_name(&sources->by_path, source.path, index)) {
        str_release(source.path);
        return -1;
    }
    sources->at[sources->count++] = source;
    FileKeys keys = keys_of(path);
    for (int key = 0; key < keys.count; key++) {
        if (!index_add(&sources->by_file, keys.of[key], index))
            return -1;
    }
    return index;
}

bool sources_open(Sources *sources, const char *path, size_t size_limit, int *index, Error *error) {
    *index = sources_find(sources, path);
    if (*index < 0)
        *index = sources_find_respelled(sources, path);
    if (*index < 0)
        *index = sources_add(sources, path);
    if (*index < 0)
        return error_no_memory(error);
    Source *source = &sources->at[*index];
    if (source->is_absent)
        return error_at(error, path, 0, "cannot read it: it was missing when this was recorded");
    if (!source->text && sources->disk_use == DISK_NEVER)
        return error_at(error, path, 0, "cannot read it: it is not in the recording");
    if (!source->text) {
        source->text = file_read_source(path, size_limit, error);
        source->running = str_retain(source->text);
        source->first = source->first ? source->first : str_retain(source->text);
    }
    return source->text != NULL;
}

bool sources_copy(Sources *copy, const Sources *sources) {
    if (!array_copy(copy, sources))
        return false;
    for (int i = 0; i < copy->count; i++) {
        const Source *source = &sources->at[i];
        Str *text = source_in_use(source);
        copy->at[i] = (Source){str_retain(source->path), str_retain(text), str_retain(text), str_retain(text),
                               .is_absent = source->is_absent};
    }
    copy->disk_use = sources->disk_use;
    if (index_copy(&copy->by_path, &sources->by_path) && index_copy(&copy->by_file, &sources->by_file))
        return true;
    sources_free(copy);
    return false;
}

void sources_free(Sources *sources) {
    for (int i = 0; i < sources->count; i++) {
        str_release(sources->at[i].path);
        str_release(sources->at[i].text);
        str_release(sources->at[i].running);
        str_release(sources->at[i].first);
    }
    index_free(&sources->by_path);
    index_free(&sources->by_file);
    array_free(sources);
}

void source_quote_line(const Str *text, Problem *problem) {
    char line[8192];
    text_copy_line(text->bytes + utf8_bom_length(text->bytes), problem->error.line, line, sizeof line);
    const char *start = line + strspn(line, " \t"), *end = line + strlen(line), *mark = line;
    for (int column = 1; column < problem->error.column && mark < end; column++)
        utf8_next(&mark, end);
    bool marked = problem->error.column > 0 && mark >= start && mark < end;
    const char *cut = "";
    for (; marked && mark - start > (long)sizeof problem->source_line * 3 / 4; cut = "…")
        utf8_next(&start, end);
    char *out = problem->source_line;
    snprintf(out, sizeof problem->source_line, "%s%.250s", cut, start);
    utf8_drop_partial_tail(out);
    if (utf8_valid_length(out, strlen(out)) != strlen(out))
        out[0] = '\0';
    problem->source_mark = marked && out[0] ? (int)(strlen(cut) + 1) + (int)(mark - start) : 0;
}
