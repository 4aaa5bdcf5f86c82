#include "script/chunk.h"

#include "base/encoding.h"
#include "base/file.h"
#include "base/utf8.h"
#include "script/fault.h"

/* Copying the chunk's _ENV into a local gives each run its own, so all runs can share one compiled function.
 */
static const char PREFIX[] = "local _ENV=_ENV;";

typedef struct Reader {
    const char *parts[3];
    size_t lengths[3];
    int next;
} Reader;

static const char *read_part(lua_State *L, void *context, size_t *length) {
    (void)L;
    Reader *reader = context;
    *length = reader->lengths[reader->next];
    return *length > 0 ? reader->parts[reader->next++] : NULL;
}

/* Past a byte-order mark and a #! line, but not past that line's end, so that line numbers stay true. */
static size_t code_start(const Str *text) {
    size_t start = utf8_bom_length(text->bytes);
    return text->bytes[start] == '#' ? start + strcspn(text->bytes + start, "\r\n") : start;
}

static void compile(lua_State *L, const char *path, const Str *text) {
    Error error;
    if (!encoding_check(path, text, &error))
        vm_trip_with(L, &error);
    size_t start = code_start(text);
    Reader reader = {{PREFIX, text->bytes + start}, {sizeof PREFIX - 1, text->length - start}, 0};
    char name[PATH_SIZE + 1];
    snprintf(name, sizeof name, "@%s", path);
    int status = lua_load(L, read_part, &reader, name, "t");
    if (status == LUA_OK)
        return;
    if (status == LUA_ERRMEM)
        lua_error(L);
    error = fault_split(vm_of(L)->host.sources, lua_tostring(L, -1));
    if (!error.file[0])
        error_locate(&error, path, 0);
    vm_trip_with(L, &error);
}

/* The source's index. *error is set when it has no text. */
static int open_source(lua_State *L, const char *path, Error *error) {
    Vm *vm = vm_of(L);
    int index = -1;
    sources_open(vm->host.sources, path, quota_bytes(vm->host.quotas, QUOTA_FILE_SIZE), &index, error);
    SourceList *used = &vm->instance->sources;
    for (int i = 0; i < used->count; i++) {
        if (used->at[i] == index)
            return index;
    }
    if (index < 0 || !array_push(used, index))
        vm_trip(L, "out of memory");
    return index;
}

void chunk_depend_on(lua_State *L, const char *path) {
    Error ignored;
    open_source(L, path, &ignored);
}

void chunk_push(lua_State *L, const char *path, int environment) {
    Vm *vm = vm_of(L);
    environment = lua_absindex(L, environment);
    Error error;
    int index = open_source(L, path, &error);
    const Source *source = &vm->host.sources->at[index];
    Str *text = source_in_use(source);
    if (!text)
        vm_trip_with(L, &error);
    while (vm->chunks.count <= index) {
        if (!array_push(&vm->chunks, (Chunk){.function = LUA_NOREF}))
            vm_trip(L, "out of memory");
    }
    Chunk *chunk = &vm->chunks.at[index];
    if (chunk->text != text) {
        compile(L, source->path->bytes, text);
        int function = luaL_ref(L, LUA_REGISTRYINDEX);
        luaL_unref(L, LUA_REGISTRYINDEX, chunk->function);
        str_release(chunk->text);
        chunk->function = function;
        chunk->text = str_retain(text);
    }
    lua_rawgeti(L, LUA_REGISTRYINDEX, chunk->function);
    lua_pushvalue(L, environment);
    lua_setupvalue(L, -2, 1);
}
