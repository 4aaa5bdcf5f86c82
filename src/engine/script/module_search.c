#include "engine/script/module_search.h"

#include "core/base/hash.h"
#include "core/base/utf8.h"
#include "core/os/folder.h"
#include "engine/script/chunk.h"

typedef enum Visit {
    VISIT_RECORDED,  /* stops at a file that a recording holds */
    VISIT_AVAILABLE, /* or at one on disk */
    VISIT_RESPELLED, /* or at one whose name differs in case, or is written with backslashes */
    VISIT_MISSING,   /* adds each file to the text on top of the stack, and depends on it */
} Visit;

typedef struct Search {
    const char *templates;
    Path names[2]; /* what a "?" may stand for; the second is often empty */
    bool in_library;
    Path written, found; /* the last file tried: as its template has it, and resolved */
} Search;

Path module_resolve(lua_State *L, const char *path) {
    return path_beside(str_text(vm_of(L)->item->def->script), path);
}

/* "lib.wing", "lib/wing" and "lib/wing.lua" all give "lib/wing". In a name with a slash, a dot may be part of
   a file's name. But a library also adds ".part" to the name that it was required by, so both are tried. */
static Search start_search(const char *name, const char *templates) {
    Search search = {.templates = templates};
    int length = (int)strnlen(name, PATH_SIZE - 8) - (text_ends_with(name, ".lua") ? 4 : 0);
    Path literal;
    snprintf(literal.text, sizeof literal.text, "%.*s", length, name);
    Path dotted = literal;
    for (int i = (int)strspn(name, "./"); i < length; i++) {
        if (dotted.text[i] == '.')
            dotted.text[i] = '/';
    }
    search.names[0] = strchr(name, '/') ? literal : dotted;
    if (strcmp(search.names[0].text, dotted.text) != 0)
        search.names[1] = dotted;
    return search;
}

/* Thousands of items may search the same places in one load, so the disk is asked once. */
static bool is_on_disk(Vm *vm, const char *path) {
    uint64_t hash = hash_bytes(0, path, strlen(path));
    uint64_t *slot = &vm->missing_files[hash % COUNT_OF(vm->missing_files)];
    if (*slot != hash && folder_has_exactly(path))
        return true;
    *slot = hash;
    return false;
}

/* A file that an editor has moved aside for a moment is still known by its text. */
static bool is_available(Vm *vm, const char *path) {
    const Sources *sources = vm->host.sources;
    int index = sources_find_exactly(sources, path);
    if (index >= 0 && (sources->at[index].text || sources->at[index].is_absent))
        return !sources->at[index].is_absent;
    return sources->disk_use != DISK_NEVER && is_on_disk(vm, path);
}

static bool is_recorded(const Sources *sources, const char *path) {
    int index = sources_find(sources, path);
    return index >= 0 && sources->at[index].text &&
           (sources_find_exactly(sources, path) == index ||
            !utf8_equal_folded(sources->at[index].path->bytes, path));
}

static bool respell(lua_State *L, Search *search) {
    Vm *vm = vm_of(L);
    uint64_t hash = hash_bytes(1, search->found.text, strlen(search->found.text));
    uint64_t *slot = &vm->missing_files[hash % COUNT_OF(vm->missing_files)];
    if (*slot == hash)
        return false;
    const char *script = str_text(vm->item->def->script);
    search->found = folder_locate(path_folder(script).text, search->written.text);
    int recorded = sources_find_respelled(vm->host.sources, search->found.text);
    if (recorded >= 0)
        search->found = path_join(".", vm->host.sources->at[recorded].path->bytes);
    if (is_available(vm, search->found.text) && !utf8_equal_folded(search->found.text, script))
        return true;
    *slot = hash;
    return false;
}

static bool visit_file(lua_State *L, const char *path, Visit visit) {
    vm_poll(L);
    if (visit != VISIT_MISSING)
        return visit == VISIT_RECORDED ? is_recorded(vm_of(L)->host.sources, path)
                                       : is_available(vm_of(L), path);
    chunk_depend_on(L, path);
    lua_pushfstring(L, "%s%s", lua_rawlen(L, -1) > 0 ? ", " : "", path);
    lua_concat(L, 2);
    return false;
}

static Path expand(const char *template, size_t length, const char *name) {
    Path path;
    size_t used = 0;
    for (size_t i = 0; i < length; i++) {
        size_t size = template[i] == '?' ? strlen(name) : 1;
        if (used + size >= sizeof path.text)
            break;
        memcpy(path.text + used, template[i] == '?' ? name : &template[i], size);
        used += size;
    }
    path.text[used] = '\0';
    return path;
}

static Path shipped_file(const char *library, const char *name) {
    const char *inside = name + (text_starts_with(name, "lib/") ? strlen("lib/") : 0);
    return path_join(library, expand("?.lua", strlen("?.lua"), inside).text);
}

static bool visit_files(lua_State *L, Search *search, Visit visit) {
    for (int i = 0; i == 0 || (i == 1 && search->names[1].text[0]); i++) {
        for (const char *rest = search->templates; *(rest += strspn(rest, ";")); rest += strcspn(rest, ";")) {
            search->written = expand(rest, strcspn(rest, ";"), search->names[i].text);
            search->found = module_resolve(L, search->written.text);
            if (visit == VISIT_RESPELLED ? respell(L, search) : visit_file(L, search->found.text, visit))
                return true;
        }
    }
    const char *library = vm_of(L)->host.library;
    if (!library || !search->in_library || visit == VISIT_RESPELLED || visit == VISIT_MISSING)
        return false;
    search->found = shipped_file(library, search->names[0].text);
    return visit_file(L, search->found.text, visit);
}

/* In a replay, a file that has appeared since must not hide the one that was recorded. */
static bool find(lua_State *L, Search *search) {
    return (vm_of(L)->host.sources->disk_use != DISK_ALWAYS && visit_files(L, search, VISIT_RECORDED)) ||
           visit_files(L, search, VISIT_AVAILABLE);
}

static void push_missing(lua_State *L, Search *search) {
    lua_pushliteral(L, "");
    visit_files(L, search, VISIT_MISSING);
}

bool module_search(lua_State *L, const char *name, const char *templates, Path *found) {
    Search search = start_search(name, templates);
    search.in_library = true;
    /* Last, so that on Windows too a script named PID.lua gets the shipped "pid". */
    if (!find(L, &search) && !visit_files(L, &search, VISIT_RESPELLED)) {
        push_missing(L, &search);
        return false;
    }
    *found = search.found;
    return true;
}

static bool is_own_script(lua_State *L, const char *path) {
    return file_is_same(path, str_text(vm_of(L)->item->def->script));
}

bool module_search_replacement(lua_State *L, const char *name, Path *found) {
    Search search = start_search(name, "?.lua;lib/?.lua");
    bool exists = find(L, &search);
    *found = search.found;
    return exists && !is_own_script(L, found->text);
}

int module_search_path(lua_State *L) {
    const char *name = luaL_checkstring(L, 1);
    Search search = {.templates = luaL_checkstring(L, 2)};
    const char *separator = luaL_optstring(L, 3, ".");
    const char *replacement = luaL_optstring(L, 4, "/");
    snprintf(search.names[0].text, PATH_SIZE, "%s",
             separator[0] ? luaL_gsub(L, name, separator, replacement) : name);
    if (find(L, &search)) {
        chunk_depend_on(L, search.found.text); /* so that a replay finds it too */
        lua_pushstring(L, search.written.text);
        return 1;
    }
    push_missing(L, &search);
    lua_pushnil(L);
    lua_pushfstring(L, "no file %s", lua_tostring(L, -2));
    return 2;
}

bool module_hides_library(lua_State *L, const char *name, const char *path) {
    const char *library = vm_of(L)->host.library;
    if (!library || !is_own_script(L, path))
        return false;
    Path shipped = shipped_file(library, start_search(name, "").names[0].text);
    return file_exists(shipped.text) && !file_is_same(shipped.text, path);
}
