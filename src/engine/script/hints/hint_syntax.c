/* Hints for syntax errors, most of which are JavaScript habits. Lua stops at the first token that it cannot
   parse, so the cause is the first such habit up to that line. */
#include "core/base/array.h"
#include "core/base/lookalike.h"
#include "core/base/text.h"
#include "core/base/utf8.h"
#include "core/os/path.h"
#include "engine/script/hints/hint.h"
#include "engine/syntax/token.h"

#include <stdio.h>

static const TokenRule SYMBOLS[] = {
    {"!= !==", "Lua writes \"not equal\" as ~="},
    {"===", "Lua writes === as =="},
    {"!", "Lua writes !x as: not x"},
    {"&&", "Lua writes && as: and"},
    {"||", "Lua writes || as: or"},
    {"++", "Lua has no ++: write x = x + 1"},
    {"**", "Lua writes a power as a ^ b"},
    {"??", "Lua writes a ?? b as: a or b (which also replaces false)"},
    {"?.", "Lua writes a?.b as: a and a.b"},
    {"?", "Lua writes c ? a : b as: c and a or b"},
    {"=>", "Lua writes (x) => { ... } as: function(x) ... end"},
    {"/*", "Lua writes /* ... */ as --[[ ... ]]"},
    {"`", "Lua has no template strings: write \"x is \" .. x, or string.format(\"x is %g\", x)"},
    {"$", "cluster's $ is called item here: write item:onUpdate(...) and item.state"},
};

/* Words that are plain names in Lua, and so cannot start a statement before another name. */
static const TokenRule WORDS[] = {
    {"const let var", "Lua declares a variable with local: local x = 1"},
    {"new", "Lua has no new: call the type itself, as in Vector3(1, 2, 3)"},
    {"import export", "Lua loads a module with: local wing = require(\"wing\")"},
    {"class", "Lua has no class: use a table of functions"},
    {"typeof", "Lua writes typeof x as type(x)"},
    {"throw", "Lua writes throw as error(\"message\")"},
};

static void name_character(const char *source, const char *start, Error *error) {
    const char *end = start;
    uint32_t code = utf8_next(&end, start + strnlen(start, 4));
    int length = (int)(end - start);
    int column = token_column(source, start);
    char *first_byte = strstr(error->message, " near '<\\"); /* as a decimal escape, which helps nobody */
    if (first_byte)
        *first_byte = '\0';
    Lookalike lookalike = lookalike_of(code);
    if (!lookalike.name)
        error_add(error, "column %d has %.*s (U+%04X): outside strings and comments, Lua takes only ASCII",
                  column, length, start, code);
    else if (lookalike.plain == '\0' || lookalike.plain == ' ')
        error_add(error, "column %d has %s (U+%04X): %s", column, lookalike.name, code,
                  lookalike.plain ? "replace it with a plain space" : "delete it");
    else
        error_add(error, "column %d has %s, %.*s (U+%04X): replace it with %c", column, lookalike.name,
                  length, start, code, lookalike.plain);
}

/* The character that is to blame in this token, or NULL. */
static const char *find_character(Token token) {
    if (token.kind == TOKEN_FOREIGN)
        return token.start;
    const char *last_quote = NULL;
    for (const char *cursor = token.start; token.kind == TOKEN_OPEN_STRING && cursor < token.end;) {
        const char *start = cursor;
        if (lookalike_of(utf8_next(&cursor, token.end)).plain == *token.start)
            last_quote = start;
    }
    return last_quote;
}

static const char *explain_block(Token token, Token next) {
    if (token_is(token, "for") && token_is(next, "("))
        return "Lua writes a loop as: for i = 1, n do ... end, or: for _, v in ipairs(list) do ... end";
    if (token_is(token, "else") && token_is(next, "{"))
        return "Lua has no braces around a block: write if x then ... else ... end";
    if (token_is(token, "try") && token_is(next, "{") && token_is(token_after_group(next), "catch finally"))
        return "Lua writes try and catch as: local ok, message = pcall(function() ... end)";
    if (!token_is(token, "function if elseif while"))
        return NULL;
    while (token_is(token, "function") && (token_is_variable(next) || token_is(next, ". :")))
        next = token_next(next);
    if (!token_is(next, "(") || !token_is(token_after_group(next), "{"))
        return NULL;
    if (token_is(token, "function"))
        return "Lua has no braces around a block: write function(x) ... end";
    return token_is(token, "while") ? "Lua has no braces around a block: write while x do ... end"
                                    : "Lua has no braces around a block: write if x then ... end";
}

static bool is_call_start(Token token) {
    return token.kind == TOKEN_STRING || token_is(token, "( {");
}

static const char *explain_literal(Token before, Token token, Token next) {
    bool starts_entry = token_is(before, "{ ,");
    if (token_is(token, "[")) {
        Token after = starts_entry ? token_after_group(token) : token;
        if (token_is(before, "= ( return") || (starts_entry && token_is(after, ", ) } ;")))
            return "Lua writes the array [1, 2] as {1, 2}, and counts from 1";
    }
    if (starts_entry && token_is(next, ":") && (token.kind == TOKEN_STRING || token_is_variable(token))) {
        Token method = token_next(next);
        if (token.kind == TOKEN_STRING || !token_is_variable(method) || !is_call_start(token_next(method)))
            return "Lua writes {a: 1} as {a = 1}";
    }
    return NULL;
}

/* Between two values // divides, so only its place, or prose after it, shows a comment. */
static bool is_slash_comment(Token before, Token token, Token next, int error_line) {
    if (!token_is(token, "//"))
        return false;
    if (!token_ends_value(before) || token_is(before, "end") || next.kind == TOKEN_FOREIGN)
        return true;
    Token second = token_next(next);
    bool is_prose = next.kind == TOKEN_NAME && second.line == token.line &&
                    (token_is_variable(second) || !token_is_variable(next));
    return (token.line == error_line || token.line == error_line - 1) &&
           (is_prose || before.last_line < token.line);
}

/* x-- is a name and a comment, so Lua trips on whatever follows. */
static bool is_decrement(Token before, Token token, Token next, int error_line) {
    return token_is_variable(token) && next.line == error_line && text_starts_with(token.end, "--") &&
           strchr(";\r\n", token.end[2]) && (before.last_line < token.line || token_is(before, ". then do"));
}

static const char *explain(Token before, Token token, Token next, int error_line) {
    const char *hint = token_look_up(token, SYMBOLS, COUNT_OF(SYMBOLS));
    bool is_word = token.line == error_line && next.line == token.line && !token_is(before, ". : local") &&
                   (token_is_variable(next) || token_is(next, "{ ["));
    if (!hint && is_word)
        hint = token_look_up(token, WORDS, COUNT_OF(WORDS));
    if (hint)
        return hint;
    if (is_slash_comment(before, token, next, error_line))
        return "Lua starts a comment with --, not //";
    if (is_decrement(before, token, next, error_line))
        return "-- starts a comment in Lua: write x = x - 1";
    hint = explain_block(token, next);
    return hint ? hint : explain_literal(before, token, next);
}

/* An arrow function with no parameters stops Lua at its brackets, and the arrow is then found on that line.
 */
static bool explain_first_form(const char *source, Error *error) {
    Token before = token_before_first(source);
    Token token = token_next(before);
    while (token.kind != TOKEN_END && token.line <= error->line) {
        Token next = token_next(token);
        const char *character = find_character(token);
        const char *hint = explain(before, token, next, error->line);
        bool is_compound = token_is(token, "+= -= *= /= %= ..=");
        int operator_length = (int)(token.end - token.start) - 1;
        if (character)
            name_character(source, character, error);
        else if (is_compound)
            error_add(error, "Lua has no %s: write x = x %.*s y", token_text(token).text, operator_length,
                      token.start);
        else if (hint)
            error_add(error, "%s", hint);
        if (character || is_compound || hint) {
            error->line = token.line;
            error->column = token_column(source, character ? character : token.start);
            return true;
        }
        before = token;
        token = next;
    }
    return false;
}

/* The end of the file is seldom to blame, and often an empty line. */
static void move_from_end_of_file(const char *source, Error *error) {
    const char *opened = strstr(error->message, " at line ");
    if (opened) {
        error->line = (int)strtol(opened + strlen(" at line "), NULL, 10);
        return;
    }
    for (Token token = token_next(token_before_first(source)); token.kind != TOKEN_END;
         token = token_next(token))
        error->line = token.line;
}

static bool explain_else_if(const char *source, Error *error) {
    for (Token token = token_before_first(source); token.kind != TOKEN_END && token.line <= error->line;) {
        Token next = token_next(token);
        if (token_is(token, "else") && token_is(next, "if") && next.line == token.line) {
            error_add(error, "the \"else if\" at line %d needs an end of its own: write elseif", token.line);
            return true;
        }
        token = next;
    }
    return false;
}

typedef struct Opener {
    Token token;
    int indent; /* of its line */
} Opener;

/* In f(function() ... end), an inner block that lacks its end takes the function's, and Lua stops at the
   bracket. That block is the first one closed from further left than it began. */
static void explain_end_before_bracket(const char *source, Error *error) {
    Opener open[64];
    Token suspect = {0};
    int depth = 0, indent = 0;
    for (Token before = token_before_first(source), token = token_next(before);
         token.kind != TOKEN_END && token.line <= error->line && depth < COUNT_OF(open);
         before = token, token = token_next(token)) {
        if (token.line > before.last_line)
            indent = token_column(source, token.start);
        if (token_is(token, "( function if do repeat"))
            open[depth++] = (Opener){token, indent};
        if (depth == 0 || !token_is(token, ") end until"))
            continue;
        Opener closed = open[--depth];
        bool is_block = !token_is(closed.token, "(");
        bool is_bracket = token_is(token, ")");
        if (is_block && !suspect.start && (is_bracket || indent < closed.indent))
            suspect = closed.token;
        if (is_block && is_bracket) {
            error_add(error, "an 'end' is missing before it, probably that of the '%s' at line %d",
                      token_text(suspect).text, suspect.line);
            error->column = token_column(source, token.start);
            return;
        }
    }
}

static int find_near_column(const char *source, const Error *error) {
    const char *near = strstr(error->message, " near '");
    TokenText token = {""};
    if (!near || !text_ends_with(near + strlen(" near '"), "'"))
        return 0;
    near += strlen(" near '");
    snprintf(token.text, sizeof token.text, "%.*s", (int)strlen(near) - 1, near);
    return token_find_column(source, error->line, token.text);
}

void hint_syntax(const char *source, Error *error) {
    bool at_end = text_ends_with(error->message, "near <eof>");
    bool at_bracket = text_ends_with(error->message, "unexpected symbol near ')'");
    bool lacks_end = at_bracket || text_starts_with(error->message, "'end' expected");
    error->column = find_near_column(source, error);
    if (!explain_first_form(source, error)) {
        if (lacks_end && !explain_else_if(source, error) && at_bracket)
            explain_end_before_bracket(source, error);
        if (at_end)
            move_from_end_of_file(source, error);
    }
    if (text_starts_with(error->message, "invalid escape sequence"))
        error_add(error, "a backslash starts an escape, so write \\\\ for one, or / in a path");
    if (path_has_ending(error->file, ".js") || path_has_ending(error->file, ".ts"))
        error_add(error, "this is a JavaScript file, and scripts here are Lua: port it to a .lua file");
}
