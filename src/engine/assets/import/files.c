/* Finds the files that a model names, which were often named on another machine, and serves them to assimp.
 */
#include "core/base/utf8.h"
#include "engine/assets/import/import.h"

#include <ctype.h>

static bool is_file(const char *path) {
    return file_info(path).kind == FILE_KIND_REGULAR;
}

/* The entry of `folder` that Windows or macOS would take for `name`. */
static Path find_entry(const char *folder, const char *name) {
    Path found = path_join(folder, name);
    PathList entries = {0};
    if (!folder_has_exactly(found.text))
        folder_list(folder, NULL, &entries);
    for (int i = entries.count - 1; i >= 0; i--)
        if (utf8_equal_folded(path_name(entries.at[i]->bytes), name))
            found = path_join(".", entries.at[i]->bytes);
    path_list_free(&entries);
    return found;
}

static bool find_below(const char *folder, const char *parts, Path *found) {
    *found = path_join(".", folder);
    while (*parts) {
        Path part;
        int length = (int)strcspn(parts, "/");
        snprintf(part.text, sizeof part.text, "%.*s", length, parts);
        *found = find_entry(found->text, part.text);
        parts += length;
        parts += strspn(parts, "/");
    }
    return is_file(found->text);
}

/* Tries the whole of `name` and then ever less of its end, down to the bare name. */
static bool find_tail(const char *folder, const char *name, Path *found) {
    for (const char *tail = name; tail; tail = strchr(tail, '/')) {
        tail += strspn(tail, "/");
        if (find_below(folder, tail, found))
            return true;
    }
    return false;
}

static bool search(const Import *import, const char *name, Path *found) {
    *found = path_beside(import->path, name);
    Path folder = path_folder(import->path);
    if (is_file(found->text))
        *found = folder_locate(folder.text, name); /* Windows finds it in any letter case */
    if (is_file(found->text) || find_tail(folder.text, name, found) ||
        (import->library.text[0] && find_tail(path_folder(import->library.text).text, name, found)))
        return true;
    /* Where packs keep their textures, and where FBX tools unpack them. */
    Path unpacked;
    const char *model = path_name(import->path), *dot = strrchr(model, '.');
    snprintf(unpacked.text, sizeof unpacked.text, "%.*s.fbm", dot ? (int)(dot - model) : 0, model);
    const char *const usual[] = {"textures", "../textures", unpacked.text};
    for (int i = 0; i < COUNT_OF(usual); i++)
        if (find_below(folder.text, path_join(usual[i], path_name(name)).text, found))
            return true;
    return false;
}

/* With forward slashes, and without the quotes or spaces round it. */
static Path tidy_name(const char *name, bool decodes_escapes) {
    Path tidy;
    size_t length = 0;
    for (name += strspn(name, " \t\""); *name && length + 1 < sizeof tidy.text; name++) {
        char byte = *name;
        if (decodes_escapes && byte == '%' && isxdigit((unsigned char)name[1]) &&
            isxdigit((unsigned char)name[2])) {
            byte = (char)strtol((char[]){name[1], name[2], '\0'}, NULL, 16);
            name += 2;
        }
        tidy.text[length++] = (char)(byte == '\\' ? '/' : byte);
    }
    while (length > 0 && strchr(" \t\"", tidy.text[length - 1]))
        length--;
    tidy.text[length] = '\0';
    return tidy;
}

static void note_file(Import *import, Path path) {
    (void)path_list_add(&import->model->files, path.text);
}

/* A glTF names files by URIs, though some exporters do not escape them. Other formats are the other way
 * round. */
static bool find_either_spelling(const Import *import, const char *name, Path *found) {
    Path first = tidy_name(name, import->gltf != NULL), second = tidy_name(name, import->gltf == NULL);
    return search(import, first.text, found) ||
           (strcmp(first.text, second.text) != 0 && search(import, second.text, found));
}

bool import_find_file(Import *import, const char *name, Path *found) {
    if (find_either_spelling(import, name, found)) {
        note_file(import, *found);
        return true;
    }
    Path tidy = tidy_name(name, import->gltf != NULL);
    Path written = path_beside(import->path, tidy.text);
    if (file_is_folder(path_folder(written.text).text))
        note_file(import, written);
    *found = path_beside(import->path, path_name(tidy.text));
    note_file(import, *found);
    return false;
}

Path import_find_scene_texture(Import *import) {
    const char *written = import->options.texture->bytes;
    Path found = path_join(".", written), tidy = tidy_name(written, false);
    size_t root = strspn(tidy.text, "/");
    if (!is_file(written) && !find_below(root > 0 ? "/" : ".", tidy.text + root, &found))
        found = tidy;
    note_file(import, found);
    return found;
}

Str *import_read_file(const char *path, Error *error) {
    if (!is_file(path)) { /* a pipe would block */
        error_set(error, "cannot load the model: it is not a regular file");
        return NULL;
    }
    Str *file = file_read(path, INT32_MAX, error);
    size_t mark = utf8_bom_length(str_text(file));
    if (mark == 0 || path_has_ending(path, ".bin"))
        return file;
    Str *rest = str_new(file->bytes + mark, file->length - mark);
    str_release(file);
    if (!rest)
        error_no_memory(error);
    return rest;
}

typedef struct OpenFile {
    struct aiFile file; /* first, so that each leads to the other */
    Str *content;
    size_t position;
} OpenFile;

static size_t read_file(struct aiFile *file, char *buffer, size_t size, size_t count) {
    OpenFile *open = (OpenFile *)file;
    size_t available = size > 0 ? (open->content->length - open->position) / size : 0;
    count = count < available ? count : available;
    if (count > 0)
        memcpy(buffer, open->content->bytes + open->position, size * count);
    open->position += size * count;
    return count;
}

static size_t tell_file(struct aiFile *file) {
    return ((OpenFile *)file)->position;
}

static size_t measure_file(struct aiFile *file) {
    return ((OpenFile *)file)->content->length;
}

static enum aiReturn seek_file(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    OpenFile *open = (OpenFile *)file;
    size_t target = offset + (origin == aiOrigin_CUR   ? open->position
                              : origin == aiOrigin_END ? open->content->length
                                                       : 0);
    if (target > open->content->length)
        return aiReturn_FAILURE;
    open->position = target;
    return aiReturn_SUCCESS;
}

/* `path` is the model's folder, followed by the name as the model writes it. */
static Str *read_named_file(Import *import, const char *path) {
    size_t folder = (size_t)(path_name(import->served_path.text) - import->served_path.text);
    const char *name = strncmp(path, import->served_path.text, folder) == 0 ? path + folder : path;
    Path found;
    /* After a miss assimp guesses at other spellings, which are not worth watching. */
    if (import->missing.text[0] && !find_either_spelling(import, name, &found))
        return NULL;
    Error error;
    Str *file = import_find_file(import, name, &found) ? import_read_file(found.text, &error) : NULL;
    bool is_materials = path_has_ending(found.text, ".mtl");
    if (!is_materials)
        (void)path_list_add(&import->model->buffers, found.text);
    import->missing = file ? (Path){""} : found;
    if (!file)
        return NULL;
    import->library = found;
    if (!is_materials)
        return file;
    Str *tidy = import_tidy_mtl(import, file);
    str_release(file);
    return tidy;
}

static struct aiFile *open_file(struct aiFileIO *access, const char *path, const char *mode) {
    (void)mode;
    Import *import = (Import *)(void *)access->UserData;
    Str *content = strcmp(path, import->served_path.text) == 0 ? str_retain(import->served)
                                                               : read_named_file(import, path);
    OpenFile *open = content ? malloc(sizeof *open) : NULL;
    if (!open) {
        str_release(content);
        return NULL;
    }
    *open = (OpenFile){
        {.ReadProc = read_file, .TellProc = tell_file, .FileSizeProc = measure_file, .SeekProc = seek_file},
        content};
    return &open->file;
}

static void close_file(struct aiFileIO *access, struct aiFile *file) {
    (void)access;
    str_release(((OpenFile *)file)->content);
    free(file);
}

struct aiFileIO import_file_access(Import *import) {
    return (struct aiFileIO){open_file, close_file, (aiUserData)import};
}
