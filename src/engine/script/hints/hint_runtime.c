/* Hints for errors at run time. Lua's message names the variable that was nil, and the tokens of its line
   tell the rest. */
#include "core/base/array.h"
#include "core/base/suggest.h"
#include "core/base/text.h"
#include "engine/script/environment.h"
#include "engine/script/hints/failure.h"
#include "engine/script/hints/hint.h"
#include "engine/syntax/token.h"

#include <stdio.h>

static const TokenRule GLOBALS[] = {
    {"null undefined None", "Lua calls it nil"},
    {"Math", "Lua's library is math, in lower case: math.sqrt(x), math.pi"},
    {"JSON", "it is json here, in lower case: json.stringify(value), json.parse(text)"},
    {"console", "Lua writes console.log(x) as print(x)"},
    {"this", "Lua has no this: the item is item, and a method's table is self"},
    {"new", "Lua has no new: call the type itself, as in Vector3(1, 2, 3)"},
    {"typeof", "Lua writes typeof(x) as type(x)"},
    {"parseInt parseFloat Number", "Lua reads a number with tonumber(text)"},
    {"String", "Lua makes a string with tostring(x)"},
    {"Object Array", "Lua has only tables: make one with {}, and walk it with pairs or ipairs"},
    {"Infinity", "Lua calls it math.huge"},
    {"setTimeout setInterval Date",
     "it is not available, so that runs repeat: add up dt in item:onUpdate to tell the time"},
    {"loadstring", "Lua 5.4 calls it load"},
    {"state", "the state belongs to the item: write item.state"},
    {"unpack", "Lua 5.4 calls it table.unpack"},
};

static const TokenRule MATH_MEMBERS[] = {
    {"pow", "Lua 5.4 has no math.pow: write x ^ y"},
    {"atan2", "Lua 5.4 has no math.atan2: write math.atan(y, x)"},
    {"log10 log2", "Lua 5.4 takes the base as an argument: math.log(x, 10)"},
    {"round", "Lua has no math.round: write math.floor(x + 0.5)"},
    {"sign", "Lua has no math.sign: write x > 0 and 1 or x < 0 and -1 or 0"},
    {"clamp", "Lua has no math.clamp: write math.max(low, math.min(high, x))"},
    {"hypot", "Lua has no math.hypot: write math.sqrt(x * x + y * y)"},
};

static const TokenRule METHODS[] = {
    {"push", "Lua writes list.push(x) as table.insert(list, x)"},
    {"pop", "Lua writes list.pop() as table.remove(list)"},
    {"shift splice", "Lua takes an element out with table.remove(list, index)"},
    {"join", "Lua writes list.join(s) as table.concat(list, s)"},
    {"forEach map filter", "Lua walks a list with: for i, v in ipairs(list) do ... end"},
    {"toString", "Lua writes x.toString() as tostring(x)"},
    {"toFixed", "Lua writes x.toFixed(2) as string.format(\"%.2f\", x)"},
};

#define LOWER_CASE "abcdefghijklmnopqrstuvwxyz"
#define ALPHANUMERIC LOWER_CASE "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

static bool skip_over(const char **cursor, const char *text) {
    bool is_there = text_starts_with(*cursor, text);
    *cursor += is_there ? strlen(text) : 0;
    return is_there;
}

static NamedVariable find_named_variable(const char *message) {
    NamedVariable variable = {"", ""};
    const char *at = strrchr(message, '(');
    if (!at || !skip_over(&at, "(") || !text_take(&at, LOWER_CASE, variable.kind, sizeof variable.kind) ||
        !skip_over(&at, " '") || !text_take(&at, ALPHANUMERIC "_", variable.name, sizeof variable.name))
        return (NamedVariable){"", ""};
    return variable;
}

static bool advise(const TokenRule *list, int count, const char *name, Error *error) {
    const char *hint = token_look_up(token_next(token_before_first(name)), list, count);
    if (hint)
        error_add(error, "%s", hint);
    return hint != NULL;
}

/* Two tokens in a row. */
typedef struct TokenPair {
    Token first, second;
} TokenPair;

/* The first on `line` that matches; NULL matches any token. Its `second` is TOKEN_END when there is none. */
static TokenPair find_pair(const char *source, int line, const char *first, const char *second) {
    TokenPair pair = {.second = token_before_first(source)};
    do {
        pair = (TokenPair){pair.second, token_next(pair.second)};
        if (pair.second.line == line && (!first || token_is(pair.first, first)) &&
            token_is(pair.second, second))
            return pair;
    } while (pair.second.kind != TOKEN_END && pair.second.line <= line);
    pair.second.kind = TOKEN_END;
    return pair;
}

static bool has_pair(const char *source, int line, const char *first, const char *second) {
    return find_pair(source, line, first, second).second.kind != TOKEN_END;
}

/* Offers the keys of the table on top, and pops it. Walking a table, unlike a look-up, allocates nothing. */
static void offer_keys(lua_State *L, Suggestion *suggestion) {
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        if (lua_type(L, -2) == LUA_TSTRING)
            suggest_offer(suggestion, lua_tostring(L, -2));
    }
    lua_pop(L, 1);
}

static void add_suggestion(Suggestion *suggestion, Error *error) {
    if (suggestion->best && strcmp(suggestion->best, suggestion->typed) != 0)
        error_add(error, "did you mean '%s'?", suggestion->best);
}

/* A global that the file assigns is its own best match, and so gets no suggestion. */
static void suggest_global(lua_State *L, const char *source, const char *name, Error *error) {
    Suggestion suggestion = suggest_start(name);
    environment_push_common(L);
    offer_keys(L, &suggestion);
    environment_push_for_items(L);
    offer_keys(L, &suggestion);
    TokenText best;
    for (Token before = token_before_first(source), token = token_next(before); token.kind != TOKEN_END;
         before = token, token = token_next(token)) {
        if (!token_is_variable(token) || token_is(before, ". :"))
            continue;
        if (token_is(token, name) && !token_is(before, "function") && !token_is(token_next(token), "="))
            continue;
        TokenText offered = token_text(token);
        suggest_offer(&suggestion, offered.text);
        if (suggestion.best == offered.text) {
            best = offered;
            suggestion.best = best.text;
        }
    }
    add_suggestion(&suggestion, error);
}

static bool is_for_items(lua_State *L, const char *name) {
    environment_push_for_items(L);
    bool found = environment_find_field(L, name) != LUA_TNIL;
    lua_pop(L, 1);
    return found;
}

static void explain_global(lua_State *L, const char *source, bool in_scene, const char *name, Error *error) {
    TokenPair use = find_pair(source, error->line, NULL, name);
    Token next = token_next(use.second);
    int declared_at = 0;
    if (in_scene && is_for_items(L, name))
        error_add(error,
                  "a scene is not a script, and has no '%s': put this code in a file of its own, and "
                  "name that in an item's script key",
                  name);
    else if (token_is(use.first, "{ ,") && token_is(next, ":") && *next.end == ' ')
        error_add(error, "Lua writes {a: 1} as {a = 1}");
    else if (token_count_declarations(source, name, &declared_at) > 0)
        error_add(error, "the local '%s' of line %d is not visible here: declare it above, in an outer block",
                  name, declared_at);
    else if (!advise(GLOBALS, COUNT_OF(GLOBALS), name, error)) {
        if (token_is(use.first, "//"))
            error_add(error, "// divides in Lua: a comment starts with --");
        else
            suggest_global(L, source, name, error);
    }
}

/* Whether the line reads `name` from one of the libraries. */
static bool explain_library_member(lua_State *L, const char *source, const char *name, Error *error) {
    Token library = token_before_first(source);
    for (; library.kind != TOKEN_END && library.line <= error->line; library = token_next(library)) {
        if (library.line != error->line || !token_is(library, "math string table utf8 coroutine"))
            continue;
        Token dot = token_next(library);
        if (!token_is(dot, ".") || !token_is(token_next(dot), name))
            continue;
        if (token_is(library, "math") && advise(MATH_MEMBERS, COUNT_OF(MATH_MEMBERS), name, error))
            return true;
        if (advise(METHODS, COUNT_OF(METHODS), name, error))
            return true;
        environment_push_common(L);
        Suggestion suggestion = suggest_start(name);
        if (environment_find_field(L, token_text(library).text) == LUA_TTABLE)
            offer_keys(L, &suggestion);
        else
            lua_pop(L, 1);
        add_suggestion(&suggestion, error);
        return true;
    }
    return false;
}

static bool adds_to_string(const char *source, int line) {
    TokenPair plus = find_pair(source, line, NULL, "+");
    return plus.second.kind != TOKEN_END &&
           (plus.first.kind == TOKEN_STRING || token_next(plus.second).kind == TOKEN_STRING);
}

/* A binding's message starts with "Type:method: ". */
static void explain_dot_call(const char *source, Error *error) {
    char type[72];
    char method[72];
    const char *at = error->message;
    if (text_take(&at, ALPHANUMERIC, type, sizeof type) && skip_over(&at, ":") &&
        text_take(&at, ALPHANUMERIC, method, sizeof method) && strcmp(type, "item") != 0 &&
        !strstr(error->message, "colon") && has_pair(source, error->line, ".", method) &&
        !has_pair(source, error->line, ":", method))
        error_add(error, "call a method with a colon, as value:%s(...)", method);
}

/* Whether the line reads `name` from a state; any name, when Lua gave none. */
static bool explain_unset_state(const char *source, const char *name, Error *error) {
    for (Token token = token_before_first(source); token.kind != TOKEN_END && token.line <= error->line;
         token = token_next(token)) {
        if (token.line != error->line || !token_is(token, "state groupState"))
            continue;
        Token dot = token_next(token);
        Token key = token_next(dot);
        if (!token_is(dot, ".") || (name[0] && !token_is(key, name)) || token_is(token_next(key), "= or"))
            continue;
        char field[160];
        snprintf(field, sizeof field, "item.%s.%s", token_text(token).text, token_text(key).text);
        if (strstr(error->message, "arithmetic") || strstr(error->message, "compare"))
            error_add(error, "%s is nil until it is set: set it in item:onStart, or write (%s or 0)", field,
                      field);
        else
            error_add(error, "%s is nil until it is set: set it in item:onStart", field);
        return true;
    }
    return false;
}

static void explain_operation(const char *source, const NamedVariable *variable, Error *error) {
    const char *message = error->message;
    bool may_be_length = !variable->name[0] || strcmp(variable->name, "length") == 0;
    if ((text_starts_with(message, "attempt to add") && strstr(message, "'string'")) ||
        (strstr(message, "string") && adds_to_string(source, error->line)))
        error_add(error, "Lua joins strings with .., as in \"a\" .. b");
    else if (may_be_length && strstr(message, "nil") && has_pair(source, error->line, ".", "length"))
        error_add(error, "Lua writes the length of a list or string as #list");
    else if (may_be_length && strstr(message, "function") && has_pair(source, error->line, ".", "length"))
        error_add(error, "a vector's length is a method: write v:length()");
    else if (strcmp(variable->name, "self") == 0 && text_starts_with(message, "attempt to index"))
        error_add(error, "was this method called with a dot in place of a colon?");
    else if (text_starts_with(message, "attempt to index a number") &&
             has_pair(source, error->line, ". :", "toFixed"))
        advise(METHODS, COUNT_OF(METHODS), "toFixed", error);
    else
        explain_dot_call(source, error);
}

void hint_runtime(lua_State *L, const char *source, bool in_scene, Error *error) {
    if (strstr(error->message, "stack overflow")) {
        error_add(error, "this may be endless recursion");
        return;
    }
    NamedVariable variable = find_named_variable(error->message);
    error->column = token_find_column(source, error->line, variable.name);
    bool is_nil = text_starts_with(error->message, "attempt to") && strstr(error->message, " a nil value (");
    bool is_member = strcmp(variable.kind, "field") == 0 || strcmp(variable.kind, "method") == 0;
    if (is_nil && strcmp(variable.kind, "global") == 0) {
        explain_global(L, source, in_scene, variable.name, error);
        return;
    }
    if (is_nil && is_member &&
        (explain_library_member(L, source, variable.name, error) ||
         (text_starts_with(error->message, "attempt to call") &&
          advise(METHODS, COUNT_OF(METHODS), variable.name, error))))
        return;
    bool compares_nil = text_starts_with(error->message, "attempt to compare") &&
                        strstr(error->message, "nil") && !has_pair(source, error->line, ".", "length");
    if (((is_nil && is_member) || compares_nil) && explain_unset_state(source, variable.name, error))
        return;
    explain_operation(source, &variable, error);
}

HintResult hint_lost_value(lua_State *failed, Error *error) {
    Failure failure = {.variable = find_named_variable(error->message)};
    if (!failure_find(&failure, failed, error))
        return HINT_NO_FRAME;
    if (!hint_lost_metatable(&failure, error) && !hint_lost_variable(&failure, error))
        return HINT_NONE;
    error->column = token_find_column(failure.source, error->line, failure.variable.name);
    return HINT_GIVEN;
}
