#include "core/os/data.h"
#include "core/os/folder.h"
#include "tools/export/translator.h"

#include <stdarg.h>

enum { DEEPEST = 250 }; /* bounds every recursion over a tree */

const char *program_keep(Translator *t, const char *format, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    size_t size = strlen(text) + 1;
    char *copy = malloc(size);
    if (copy && array_push(&t->strings, copy))
        return memcpy(copy, text, size);
    free(copy);
    t->is_out_of_memory = true;
    return "";
}

const Module *program_module_of(const Translator *t, Syntax node) {
    while (node && node->parent)
        node = node->parent;
    for (int i = 1; i < t->module_count; i++) {
        if (t->modules[i].tree.root == node)
            return &t->modules[i];
    }
    return &t->modules[0];
}

/* A refusal is listed at each of its lines, and anything else at its first. */
void report(Translator *t, ExportSeverity severity, Syntax node, const char *format, ...) {
    ExportProblem problem = {severity};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem.error.message, sizeof problem.error.message, format, arguments);
    va_end(arguments);
    const Module *module = program_module_of(t, node);
    if (module->is_shipped && severity == EXPORT_NOTE)
        return;
    error_locate(&problem.error, module->path, node ? node->line : 1);
    t->is_refused |= severity == EXPORT_REFUSAL;
    for (int i = 0; i < t->export->problems.count; i++) {
        const Error *other = &t->export->problems.at[i].error;
        bool is_here = other->line == problem.error.line && strcmp(other->file, problem.error.file) == 0;
        if (strcmp(other->message, problem.error.message) == 0 && (is_here || severity != EXPORT_REFUSAL))
            return;
    }
    t->is_out_of_memory |= !array_push(&t->export->problems, problem);
}

Facts *facts_of(const Translator *t, Syntax node) {
    size_t slot = (uintptr_t)node / sizeof *node * 7919 % t->facts_size;
    while (t->facts[slot].node && t->facts[slot].node != node)
        slot = (slot + 1) % t->facts_size;
    t->facts[slot].node = node;
    return &t->facts[slot];
}

Name *names_find(const Names *names, const char *lua) {
    for (int i = 0; i < names->count; i++) {
        if (strcmp(names->at[i].lua, lua) == 0)
            return &names->at[i];
    }
    return NULL;
}

bool is_among(const char *word, const char *words) {
    size_t length = strlen(word);
    for (const char *at = words; length > 0 && (at = strstr(at, word)); at++) {
        if ((at == words || at[-1] == ' ') && (!at[length] || at[length] == ' '))
            return true;
    }
    return false;
}

bool is_call(Syntax node) {
    return node && (node->kind == SYNTAX_CALL || node->kind == SYNTAX_METHOD_CALL);
}

Syntax function_named(Syntax name) {
    if (name->kind != SYNTAX_NAME || !name->declaration || name->declaration->is_reassigned)
        return NULL;
    Syntax declaration = name->declaration, parent = declaration->parent;
    Syntax value = parent->kind == SYNTAX_LOCAL_FUNCTION                    ? declaration->next
                   : parent->parent && parent->parent->kind == SYNTAX_LOCAL ? syntax_value_of(declaration)
                                                                            : NULL;
    return syntax_is(value, SYNTAX_FUNCTION, NULL) ? value : NULL;
}

Syntax local_given(Syntax value) {
    Syntax statement = value->parent->parent;
    return syntax_is(statement, SYNTAX_LOCAL, NULL) && value->parent == statement->last
               ? syntax_child(statement->first, syntax_position(value))
               : NULL;
}

bool is_properties(Syntax node) {
    node = constant_resolve(node);
    if (syntax_is(node, SYNTAX_CALL, NULL))
        return syntax_is_member(node->first, "item", "properties");
    return syntax_is(node, SYNTAX_METHOD_CALL, NULL) && syntax_is_global(node->first, "item") &&
           syntax_is(node->first->next, SYNTAX_STRING, "properties");
}

bool has_effects(Translator *t, Syntax node) {
    for (Syntax at = node; at;
         at = at->kind == SYNTAX_FUNCTION ? syntax_skip(at, node) : syntax_next(at, node)) {
        if (!is_call(at))
            continue;
        Call call = library_call(t, at);
        const Builtin *builtin = library_builtin(call.path);
        const Binding *binding = call.member.binding;
        const char *last =
            binding && call.arguments->count > 0 && call.arguments->count <= BINDING_MAX_PARAMETERS
                ? binding->parameters[call.arguments->count - 1].name
                : NULL;
        if (call.may_be_own || (builtin && builtin->has_effects) || (last && text_starts_with(last, "out")) ||
            (binding && binding->mutates))
            return true;
    }
    return false;
}

static void note_name(Translator *t, Names *names, const char *lua) {
    t->is_out_of_memory |= !names_find(names, lua) && !array_push(names, (Name){lua, lua, TYPE_NIL});
}

static bool list_nodes(Translator *t, Syntax node, int depth) {
    if (depth > DEEPEST) {
        (void)refuse(t, node,
                     "this is too long or too deeply nested to export; split it with local variables");
        return false;
    }
    for (Syntax child = node->first; child; child = child->next) {
        if (!list_nodes(t, child, depth + 1))
            return false;
    }
    if (syntax_is_global(node, NULL) && node->is_target)
        note_name(t, &t->globals, node->text);
    Syntax key = node->kind == SYNTAX_FIELD && node->count == 2  ? node->first
                 : node->kind == SYNTAX_INDEX && node->is_target ? node->last
                                                                 : NULL;
    if (key && key->kind == SYNTAX_STRING)
        note_name(t, &t->fields, key->text);
    t->has_classes |= syntax_is_global(node, "setmetatable");
    t->counts_results |= syntax_is_global(node, "select") || syntax_is_member(node, "table", "pack");
    t->is_out_of_memory |= !array_push(&t->nodes, node);
    return !t->is_out_of_memory;
}

/* Gives its place among the modules, or -1. The text is the one that ran, if any did. */
static int add_module(Translator *t, const char *path, Syntax from) {
    for (int i = 0; i < t->module_count; i++) {
        if (file_is_same(t->modules[i].path, path))
            return i;
    }
    if (t->module_count == MOST_MODULES)
        return (void)refuse(t, from, "at most %d modules can be exported; join some", MOST_MODULES), -1;
    Module *module = &t->modules[t->module_count++];
    module->path = program_keep(t, "%s", path);
    Error error = {0};
    int index = sources_find(&t->sim->sources, path);
    Str *known = index >= 0 ? source_in_use(&t->sim->sources.at[index]) : NULL;
    module->text = known ? str_retain(known) : file_read(path, 1 << 24, &error);
    if (!module->text || !syntax_parse(&module->tree, module->text->bytes, module->text->length, &error)) {
        ExportProblem problem = {EXPORT_REFUSAL, error};
        error_locate(&problem.error, path, error.line);
        t->is_refused = true;
        t->is_out_of_memory |= !array_push(&t->export->problems, problem);
        return -1;
    }
    return list_nodes(t, module->tree.root, 0) ? t->module_count - 1 : -1;
}

/* As engine/script/module_search.c does with the default package.path. */
static bool find_module(const Translator *t, const char *name, Path *found, bool *is_shipped) {
    static const char *const PLACES[][2] = {{"", ""}, {"lib/", ""}, {"", "/init"}, {"lib/", "/init"}};
    char stem[512], file[600];
    snprintf(stem, sizeof stem, "%.*s", (int)strlen(name) - (text_ends_with(name, ".lua") ? 4 : 0), name);
    for (char *dot; !strchr(name, '/') && (dot = strchr(stem, '.'));)
        *dot = '/';
    for (int i = 0; i < COUNT_OF(PLACES); i++) {
        snprintf(file, sizeof file, "%s%s%s.lua", PLACES[i][0], stem, PLACES[i][1]);
        *found = path_beside(t->modules[0].path, file);
        if (folder_has_exactly(found->text))
            return true;
    }
    snprintf(file, sizeof file, "%s.lua", stem + (text_starts_with(stem, "lib/") ? strlen("lib/") : 0));
    *found = path_join(t->sim->options.library ? t->sim->options.library : ".", file);
    if (strcmp(file, "sequence_edits.lua") == 0)
        *found = data_path("assets/export/sequence_edits.lua");
    *is_shipped = t->sim->options.library && folder_has_exactly(found->text);
    for (int i = 0; !*is_shipped && i < COUNT_OF(PLACES); i++) {
        snprintf(file, sizeof file, "%s%s%s.lua", PLACES[i][0], stem, PLACES[i][1]);
        *found = folder_locate(path_folder(t->modules[0].path).text, file);
        if (file_exists(found->text) && !file_is_same(found->text, t->modules[0].path))
            return true;
    }
    return *is_shipped;
}

bool program_load(Translator *t) {
    typedef struct Requirement {
        Syntax call;
        int module;
    } Requirement;
    ARRAY(Requirement) requirements = {0};
    bool is_whole = add_module(t, t->item->def->script->bytes, NULL) == 0;
    for (int i = 0; is_whole && i < t->nodes.count; i++) {
        Syntax node = t->nodes.at[i];
        if (node->kind != SYNTAX_CALL || !syntax_is_global(node->first, "require"))
            continue;
        Syntax name = constant_resolve(node->last->first);
        Path path;
        bool is_shipped = false;
        if (!syntax_is(name, SYNTAX_STRING, NULL) || !find_module(t, name->text, &path, &is_shipped))
            continue;
        int module = add_module(t, path.text, node);
        is_whole = module >= 0;
        if (module > 0)
            t->modules[module].is_shipped = is_shipped;
        t->is_out_of_memory |= !array_push(&requirements, (Requirement){node, module});
    }
    t->facts_size = 2 * (size_t)t->nodes.count + 3;
    t->facts = calloc(t->facts_size, sizeof *t->facts);
    t->is_out_of_memory |= !t->facts;
    for (int i = 0; t->facts && i < requirements.count; i++)
        facts_of(t, requirements.at[i].call)->module = requirements.at[i].module;
    array_free(&requirements);
    return is_whole && !t->is_out_of_memory;
}
