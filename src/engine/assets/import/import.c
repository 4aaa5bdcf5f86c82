/* model_load: runs assimp on a file, and then the steps that make a Model of its scene. */
#include "engine/assets/import/import.h"

#include "core/base/utf8.h"
#include "core/os/subprocess.h"
#include "engine/assets/import/gltf.h"

#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <stdarg.h>

enum { IMPORT_SECONDS = 60 }; /* of processor time */

void import_warn(Import *import, const char *format, ...) {
    char message[sizeof import->error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    utf8_drop_partial_tail(message);
    (void)path_list_add(&import->model->warnings, message);
}

void import_ignore(Import *import, const char *what) {
    (void)path_list_add(&import->ignored, what);
}

static void warn_of_list(Import *import, const char *before, const PathList *list, const char *after) {
    enum { MOST_LISTED = 12 };
    Text text = {0};
    for (int i = 0; i < list->count && i < MOST_LISTED; i++)
        text_add(&text, "%s%s", i > 0 ? ", " : "", list->at[i]->bytes);
    if (list->count > MOST_LISTED)
        text_add(&text, " and %d more", list->count - MOST_LISTED);
    if (list->count > 0)
        import_warn(import, "%s%s%s", before, text_get(&text), after);
    text_free(&text);
}

/* assimp 5.2 joins vertices that differ only in their colour, or in their second texture coordinates. */
static bool may_join_vertices(const struct aiScene *scene) {
    for (unsigned i = 0; i < scene->mNumMeshes; i++)
        if (scene->mMeshes[i]->mColors[0] || scene->mMeshes[i]->mTextureCoords[1])
            return false;
    return true;
}

/* assimp's own validation is left out, as it refuses a file over bones, cameras or animations. The steps
   check what they use. */
static bool run_assimp(Import *import) {
    struct aiFileIO access = import_file_access(import);
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 1);
    unsigned steps = import->gltf ? 0 : aiProcess_Triangulate | aiProcess_GenNormals | aiProcess_GlobalScale;
    import->scene = aiImportFileExWithProperties(import->served_path.text, steps, &access, settings);
    aiReleasePropertyStore(settings);
    if (import->scene && !import->gltf && may_join_vertices(import->scene))
        import->scene = aiApplyPostProcessing(import->scene, aiProcess_JoinIdenticalVertices);
    if (!import->scene && import->gltf && import->missing.text[0])
        return error_set(import->error, "cannot load the model: its buffer '%s' is missing",
                         path_name(import->missing.text));
    if (!import->scene && text_starts_with(aiGetErrorString(), "No suitable reader"))
        return error_set(import->error,
                         "cannot load the model: its format is unknown; export it as glTF, OBJ or FBX");
    return import->scene || error_set(import->error, "cannot load the model: %s", aiGetErrorString());
}

static bool parse_gltf(Import *import) {
    if (gltf_serve(import, true) && run_assimp(import))
        return true;
    if (!gltf_serve(import, false) || !run_assimp(import))
        return false;
    import_ignore(import, "damaged skins or morph targets");
    return true;
}

static bool parse(Import *import) {
    import->served_path = path_join(".", import->path);
    import->served = import_read_file(import->path, import->error);
    if (!import->served)
        return false;
    if (import->served->length == 0)
        return error_set(import->error, "cannot load the model: the file is empty");
    if (path_has_ending(import->path, ".obj")) {
        Str *tidy = import_tidy_obj(import->served);
        str_release(import->served);
        import->served = tidy;
        if (!tidy)
            return error_no_memory(import->error);
    }
    Error syntax = {0};
    if (!gltf_open(import, &syntax))
        return false;
    if (import->gltf)
        return parse_gltf(import);
    /* assimp takes some JSON that is not valid. Where it fails too, our message has the line. */
    bool parsed = run_assimp(import);
    if (!parsed && syntax.message[0])
        *import->error = syntax;
    return parsed;
}

static bool convert(Import *import) {
    if (!import_materials(import) || !import_nodes(import))
        return false;
    if (import->model->indices.count == 0)
        return error_set(import->error, "the model has no triangles");
    import_simplify_materials(import->model);
    model_measure(import->model);
    for (unsigned i = 0; i < import->scene->mNumAnimations; i++)
        if (import->scene->mAnimations[i]->mDuration > 0)
            import_ignore(import, "animation");
    if (import->missing.text[0])
        import_warn(import, "cannot read '%s', which the model names", path_name(import->missing.text));
    warn_of_list(import, "cannot find the texture ", &import->unfound,
                 ": put it beside the model, or give its path as 'texture' in the scene");
    warn_of_list(import, "itemlab does not show the model's ", &import->ignored, "");
    return true;
}

/* Only after a failure, since many a model loads well with a comment in another encoding. */
static void explain_encoding(Import *import) {
    bool is_text = path_has_ending(import->path, ".obj") || path_has_ending(import->path, ".gltf");
    Error reason;
    if (!is_text || import->gltf || !import->served || utf8_check_file(import->path, import->served, &reason))
        return;
    error_add(import->error, "%s", reason.message);
    import->error->line = reason.line;
}

static bool import_file(Import *import) {
    bool loaded = parse(import) && convert(import);
    if (!loaded)
        explain_encoding(import);
    aiReleaseImport(import->scene);
    gltf_close(import->gltf);
    str_release(import->served);
    path_list_free(&import->ignored);
    path_list_free(&import->unfound);
    if (loaded)
        return true;
    Model kept = {.files = import->model->files, .buffers = import->model->buffers};
    import->model->files = import->model->buffers = (PathList){0};
    model_free(import->model);
    *import->model = kept;
    return error_locate(import->error, import->path, import->error->line);
}

/* Some damaged files crash assimp or make it loop, so each is first tried in a process of its own. */
static void try_import(const char *path) {
    Model model = {0};
    Error error = {0};
    import_file(&(Import){&model, path, .error = &error});
    model_free(&model);
}

bool model_load(Model *model, const char *path, ModelOptions options, Error *error) {
    *model = (Model){0};
    *error = (Error){0};
    if (file_is_folder(path))
        return error_at(error, path, 0, "cannot load the model: it is a folder");
    if (!file_exists(path))
        return error_at(error, path, 0, "cannot load the model: there is no such file");
    if (!subprocess_survives(try_import, path, IMPORT_SECONDS))
        return error_at(error, path, 0, "cannot load the model: the importer crashes or hangs on it");
    return import_file(&(Import){model, path, options, error});
}
