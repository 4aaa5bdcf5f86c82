#include "app/apidoc/api_format.h"
#include "app/commands/commands.h"
#include "core/os/data.h"
#include "core/os/folder.h"
#include "engine/world/json.h"

#include <errno.h>
#include <jansson.h>

static const char USAGE[] =
    "usage: itemlab new DIR\n"
    "Starts a project: a scene, a script, a test, and settings for editors and linters.\n"
    "A file that is there already is left as it is.\n";

/* A folder whose name is not UTF-8 cannot be written in JSON, so "o*" leaves it out. */
static void write_luarc(Text *out) {
    json_t *folders = json_pack("[s,o*,o*]", ".itemlab/types",
                                json_string(path_absolute(data_path("scripts/lib").text).text),
                                json_string(path_absolute(data_path("scripts/testing").text).text));
    json_text_dump(out,
                   json_pack("{s:s, s:[s,s], s:b, s:o}", "runtime.version", "Lua 5.4", "runtime.path",
                             "?.lua", "lib/?.lua", "workspace.checkThirdParty", false, "workspace.library",
                             folders),
                   "  ");
    text_add(out, "\n");
}

/* It names this very program, which need not be on the editor's PATH. */
static void write_launch(Text *out) {
    json_text_dump(out,
                   json_pack("{s:s, s:[{s:s, s:s, s:s, s:s, s:[], s:s, s:o*}]}", "version", "0.2.0",
                             "configurations", "type", "itemlab", "request", "launch", "name", "itemlab",
                             "program", "${workspaceFolder}", "args", "cwd", "${workspaceFolder}",
                             "executable", json_string(data_program().text)),
                   "  ");
    text_add(out, "\n");
}

/* Each is either copied from the shipped files or written. */
static const struct Starter {
    const char *name, *shipped;
    void (*write)(Text *out);
} FILES[] = {
    {"main.scene.lua", "scripts/starter/main.scene.lua"},
    {"plane.lua", "scripts/plane.lua"},
    {"plane_spec.lua", "scripts/starter/plane_spec.lua"},
    {"paper_plane.obj", "assets/paper_dart.obj"},
    {"paper_plane.mtl", "assets/paper_plane.mtl"},
    {".luarc.json", .write = write_luarc},
    {".vscode/launch.json", .write = write_launch},
    {".luacheckrc", "scripts/starter/luacheckrc"},
    {".itemlab/types/itemlab.lua", .write = api_write_luals},
    {".itemlab/luacheck_globals.lua", .write = api_write_luacheck},
};

static bool make_content(const struct Starter *file, Text *content, Error *error) {
    if (file->write) {
        file->write(content);
    } else {
        const size_t largest = 1 << 20;
        Str *text = file_read(data_path(file->shipped).text, largest, error);
        if (!text)
            return false;
        text_add_bytes(content, text->bytes, text->length);
        str_release(text);
    }
    return !content->failed || error_no_memory(error);
}

/* OPEN_NEW refuses whatever has the name, even a link to nowhere. */
static bool create(const char *path, const Text *content, Error *error) {
    FILE *stream = file_open(path, OPEN_NEW);
    if (!stream && errno == EEXIST) {
        printf("kept    %s, which is there already\n", path);
        return true;
    }
    if (!stream)
        return error_at(error, path, 0, "cannot write it: %s", error_reason(errno));
    bool written = fwrite(content->bytes, 1, content->length, stream) == content->length;
    if (fclose(stream) == 0 && written) {
        printf("created %s\n", path);
        return true;
    }
    error_at(error, path, 0, "cannot write it: %s", error_reason(errno));
    file_remove(path);
    return false;
}

static bool fill(const char *folder, Error *error) {
    bool whole = true;
    for (int i = 0; whole && i < COUNT_OF(FILES); i++) {
        Path path = path_join(folder, FILES[i].name);
        Text content = {0};
        whole = make_content(&FILES[i], &content, error) && folder_make_parents(path.text, error) &&
                create(path.text, &content, error);
        text_free(&content);
    }
    return whole;
}

Outcome command_new(int argc, char **argv) {
    bool wants_help = argc == 2 && (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0);
    if (argc != 2 || argv[1][0] == '-' || argv[1][0] == '\0') {
        fputs(USAGE, wants_help ? stdout : stderr);
        return wants_help ? OUTCOME_SUCCESS : OUTCOME_WRONG_CALL;
    }
    const char *folder = argv[1];
    if (file_exists(folder) && !file_is_folder(folder)) {
        fprintf(stderr, "%s: this is a file, and a project needs a folder\n", folder);
        return OUTCOME_WRONG_CALL;
    }
    Error error;
    if (!fill(folder, &error)) {
        log_write_error(stderr, &error);
        return OUTCOME_FAULT;
    }
    printf("\nIn that folder, run:\n  itemlab .      to throw the plane, and edit plane.lua while it flies\n "
           " itemlab "
           "test   to run its tests\n");
    printf(
        "\nTo debug with F5 in VS Code, run \"Extensions: Install from VSIX\" there once, and choose\n  %s\n",
        path_absolute(data_path("assets/vscode/itemlab.vsix").text).text);
    return OUTCOME_SUCCESS;
}
