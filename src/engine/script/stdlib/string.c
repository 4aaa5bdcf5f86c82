/* The string functions that are replaced: find, match, gmatch, gsub and rep so that the watchdog can
   interrupt them, and format so that it shows no address. */
#include "core/base/hash.h"
#include "core/os/memory.h"
#include "engine/script/environment.h"
#include "engine/script/identity.h"
#include "engine/script/stdlib/pattern.h"
#include "engine/script/stdlib/stdlib.h"
#include "engine/script/vm.h"

#include <inttypes.h>

static StringSpan check_span(lua_State *L, int index) {
    size_t length = 0;
    const char *start = luaL_checklstring(L, index, &length);
    return (StringSpan){start, start + length};
}

static size_t span_length(StringSpan span) {
    return (size_t)(span.end - span.start);
}

static void prepare(Matcher *matcher, lua_State *L, int subject_index, int pattern_index) {
    StringSpan subject = check_span(L, subject_index);
    pattern_prepare(matcher, L, subject, check_span(L, pattern_index));
}

/* Where the optional third argument says to begin; NULL when that is beyond the end. */
static const char *check_start(lua_State *L, StringSpan subject) {
    lua_Integer length = subject.end - subject.start;
    lua_Integer position = luaL_optinteger(L, 3, 1);
    if (position < 0)
        position += length + 1;
    return position > length + 1 ? NULL : subject.start + (position > 0 ? position - 1 : 0);
}

static bool take_anchor(Matcher *matcher) {
    bool anchored = *matcher->pattern.start == '^';
    if (anchored)
        matcher->pattern.start++;
    return anchored;
}

/* Finds the first match from `start` on. One that ends at `last_end` is empty and touches the previous one,
   so it does not count. */
static bool search(Matcher *matcher, const char *start, bool anchored, const char *last_end) {
    for (; start && start <= matcher->subject.end; start++) {
        if (pattern_match_at(matcher, start) && matcher->found.end != last_end)
            return true;
        if (anchored)
            break;
    }
    return false;
}

static int push_nothing_found(lua_State *L) {
    luaL_pushfail(L);
    return 1;
}

static bool is_plain(StringSpan pattern) {
    for (const char *at = pattern.start; at < pattern.end; at++) {
        if (*at && strchr("^$%.[(*+-?", *at))
            return false;
    }
    return true;
}

static bool search_plain(Matcher *matcher, const char *start) {
    size_t length = span_length(matcher->pattern);
    if (start)
        start = memory_find(start, (size_t)(matcher->subject.end - start), matcher->pattern.start, length);
    matcher->capture_count = 0;
    matcher->found = (StringSpan){start, start ? start + length : NULL};
    return start != NULL;
}

static int find(lua_State *L) {
    Matcher matcher;
    prepare(&matcher, L, 1, 2);
    const char *start = check_start(L, matcher.subject);
    bool plain = lua_toboolean(L, 4) || is_plain(matcher.pattern);
    if (!(plain ? search_plain(&matcher, start) : search(&matcher, start, take_anchor(&matcher), NULL)))
        return push_nothing_found(L);
    lua_pushinteger(L, matcher.found.start - matcher.subject.start + 1);
    lua_pushinteger(L, matcher.found.end - matcher.subject.start);
    return 2 + (matcher.capture_count > 0 ? pattern_push_captures(&matcher) : 0);
}

static int match(lua_State *L) {
    Matcher matcher;
    prepare(&matcher, L, 1, 2);
    bool found = search(&matcher, check_start(L, matcher.subject), take_anchor(&matcher), NULL);
    return found ? pattern_push_captures(&matcher) : push_nothing_found(L);
}

enum { EACH_SUBJECT = 1, EACH_PATTERN, EACH_START, EACH_LAST_END };

static int next_match(lua_State *L) {
    Matcher matcher;
    prepare(&matcher, L, lua_upvalueindex(EACH_SUBJECT), lua_upvalueindex(EACH_PATTERN));
    if (!search(&matcher, lua_touserdata(L, lua_upvalueindex(EACH_START)), false,
                lua_touserdata(L, lua_upvalueindex(EACH_LAST_END))))
        return 0;
    lua_pushlightuserdata(L, (void *)matcher.found.end);
    lua_copy(L, -1, lua_upvalueindex(EACH_START));
    lua_replace(L, lua_upvalueindex(EACH_LAST_END));
    return pattern_push_captures(&matcher);
}

static int each_match(lua_State *L) {
    Matcher matcher;
    prepare(&matcher, L, 1, 2);
    const char *start = check_start(L, matcher.subject);
    lua_settop(L, EACH_PATTERN);
    lua_pushlightuserdata(L, (void *)start);
    lua_pushlightuserdata(L, NULL);
    lua_pushcclosure(L, next_match, EACH_LAST_END);
    return 1;
}

enum { REPLACEMENT = 3 };

static void add_span(luaL_Buffer *out, StringSpan span) {
    luaL_addlstring(out, span.start, span_length(span));
}

static void add_expansion(const Matcher *matcher, luaL_Buffer *out) {
    lua_State *L = matcher->L;
    StringSpan rest = check_span(L, REPLACEMENT);
    for (const char *mark; (mark = memchr(rest.start, '%', span_length(rest))); rest.start = mark + 2) {
        vm_poll(L);
        add_span(out, (StringSpan){rest.start, mark});
        int number = mark[1] - '0';
        if (mark[1] == '%') {
            luaL_addchar(out, '%');
        } else if (number == 0) {
            add_span(out, matcher->found);
        } else if (number < 0 || number > 9) {
            luaL_error(L, "invalid use of '%%' in replacement string");
        } else if (number > 1 && number > matcher->capture_count) {
            luaL_error(L, "invalid capture index %%%d in replacement string", number);
        } else {
            pattern_push_capture(matcher, number - 1);
            luaL_addvalue(out);
        }
    }
    add_span(out, rest);
}

static void add_replacement(const Matcher *matcher, luaL_Buffer *out) {
    lua_State *L = matcher->L;
    if (lua_isstring(L, REPLACEMENT)) {
        add_expansion(matcher, out);
        return;
    }
    if (lua_istable(L, REPLACEMENT)) {
        pattern_push_capture(matcher, 0);
        lua_gettable(L, REPLACEMENT);
    } else {
        lua_pushvalue(L, REPLACEMENT);
        lua_call(L, pattern_push_captures(matcher), 1);
    }
    if (lua_isstring(L, -1)) {
        luaL_addvalue(out);
    } else if (lua_toboolean(L, -1)) {
        luaL_error(L, "invalid replacement value (a %s)", luaL_typename(L, -1));
    } else {
        lua_pop(L, 1);
        add_span(out, matcher->found);
    }
}

static int substitute(lua_State *L) {
    Matcher matcher;
    prepare(&matcher, L, 1, 2);
    lua_Integer most = luaL_optinteger(L, 4, LUA_MAXINTEGER);
    luaL_argexpected(
        L, lua_isstring(L, REPLACEMENT) || lua_istable(L, REPLACEMENT) || lua_isfunction(L, REPLACEMENT),
        REPLACEMENT, "string/function/table");
    bool anchored = take_anchor(&matcher);
    if (anchored && most > 1)
        most = 1;
    luaL_Buffer out;
    luaL_buffinit(L, &out);
    StringSpan rest = matcher.subject;
    lua_Integer count = 0;
    for (; count < most && search(&matcher, rest.start, anchored, count > 0 ? rest.start : NULL); count++) {
        add_span(&out, (StringSpan){rest.start, matcher.found.start});
        add_replacement(&matcher, &out);
        rest.start = matcher.found.end;
    }
    add_span(&out, rest);
    luaL_pushresult(&out);
    lua_pushinteger(L, count);
    return 2;
}

/* What %p shows. A string has no number, so the hash of its bytes stands in. */
static void push_pointer_text(lua_State *L, int index) {
    char text[24] = "(null)";
    if (lua_type(L, index) == LUA_TSTRING)
        snprintf(text, sizeof text, "0x%08" PRIx64,
                 hash_bytes(0, lua_tostring(L, index), lua_rawlen(L, index)));
    else if (lua_type(L, index) >= LUA_TTABLE)
        snprintf(text, sizeof text, "0x%08" PRIx64, identity_of(L, index));
    lua_pushstring(L, text);
}

/* Turns the %p at `letter` into a %s. */
static void replace_letter(lua_State *L, size_t letter) {
    size_t length = lua_rawlen(L, 1);
    luaL_Buffer buffer;
    char *copy = luaL_buffinitsize(L, &buffer, length);
    memcpy(copy, lua_tostring(L, 1), length);
    copy[letter] = 's';
    luaL_pushresultsize(&buffer, length);
    lua_replace(L, 1);
}

static int format(lua_State *L) {
    size_t length = 0;
    const char *text = luaL_checklstring(L, 1, &length);
    int argument = 1;
    for (size_t at = 0; at < length; at++) {
        if (text[at] != '%' || text[++at] == '%')
            continue;
        vm_poll(L);
        at += strspn(text + at, "-+ #0123456789.");
        if (++argument > lua_gettop(L))
            break;
        if (text[at] == 'p') {
            replace_letter(L, at);
            text = lua_tostring(L, 1);
            push_pointer_text(L, argument);
            lua_replace(L, argument);
        } else if (text[at] == 's' && lua_type(L, argument) >= LUA_TTABLE) {
            identity_push_text(L, argument);
            lua_replace(L, argument);
        }
    }
    return stdlib_call_stock(L);
}

/* The memory limit bounds the work, except for an empty result, which returns at once. Each copy doubles the
   text, so even the longest result takes few copies. */
static int repeat(lua_State *L) {
    size_t length = 0;
    size_t separator_length = 0;
    const char *text = luaL_checklstring(L, 1, &length);
    lua_Integer count = luaL_checkinteger(L, 2);
    const char *separator = luaL_optlstring(L, 3, "", &separator_length);
    size_t period = length + separator_length;
    if (count <= 0 || period == 0) {
        lua_pushliteral(L, "");
        return 1;
    }
    if (period > (size_t)(LUA_MAXINTEGER / count))
        return luaL_error(L, "resulting string too large");
    size_t total = period * (size_t)count;
    luaL_Buffer buffer;
    char *out = luaL_buffinitsize(L, &buffer, total);
    memcpy(out, text, length);
    memcpy(out + length, separator, separator_length);
    for (size_t done = period; done < total; done *= 2) {
        vm_poll(L);
        memcpy(out + done, out, done < total - done ? done : total - done);
    }
    luaL_pushresultsize(&buffer, total - separator_length);
    return 1;
}

void stdlib_patch_string(lua_State *L) {
    static const luaL_Reg replacements[] = {{"find", find},       {"match", match}, {"gmatch", each_match},
                                            {"gsub", substitute}, {"rep", repeat},  {0}};
    luaL_setfuncs(L, replacements, 0);
    stdlib_wrap(L, "format", format);
    stdlib_refuse(L, "string", "dump", "scripts load only text");
    environment_share_string_metatable(L);
    lua_pushliteral(L, "");
    lua_getmetatable(L, -1);
    stdlib_name_functions(L, "string metatable");
    lua_pop(L, 2);
}
