#include "world/json.h"
#include "api/receiver.h"
#include "api/types.h"
#include "script/convert.h"

/* The parser cannot be interrupted, and this much takes it a fraction of a second. */
enum { LONGEST_TEXT = 4 << 20 };

static int encode(lua_State *L) {
    lua_settop(L, 1);
    Value value;
    Error error;
    if (!convert_take(L, 1, "the value", &value, &error))
        api_fail(L, "%s", error.message);
    Text text = {0};
    bool valid = json_text_write(&text, value);
    Str *result = valid && !text.failed ? str_new(text.bytes, text.length) : NULL;
    value_release(value);
    text_free(&text);
    if (!result)
        api_fail(L, "%s", valid ? "out of memory" : "it holds a string that is not UTF-8");
    convert_push_owned(L, (Value){VALUE_STRING, .string = result});
    return 1;
}

static int decode(lua_State *L) {
    size_t length = 0;
    const char *text = api_check_string(L, 1, &length);
    if (length > LONGEST_TEXT)
        api_fail(L, "the text is over %d MB", LONGEST_TEXT >> 20);
    Value value;
    Error error;
    if (!json_text_read(text, length, &value, &error))
        api_fail(L, "%s", error.message);
    convert_push_owned(L, value);
    return 1;
}

static const Binding MEMBERS[] = {
    {"encode", encode, BINDING_FUNCTION, .parameters = {{"value", "any"}}, .result = "string",
     .summary = "Writes a Sendable value, with keys in order. An empty table is `[]`, a vector is an object, "
                "and a handle or NaN is `null`.",
     .example = "assert(json.encode({ a = { 1, 2 } }) == '{\"a\":[1,2]}')"},
    {"decode", decode, BINDING_FUNCTION, .parameters = {{"text", "string"}}, .result = "any",
     .summary =
         "Reads up to 4 MB. `null` is nil, and whole numbers are integers. Malformed text is an error.",
     .example = "assert(json.decode('{\"a\": [1, 2]}').a[2] == 2)"},
    {"stringify", encode, BINDING_FUNCTION, .parameters = {{"value", "any"}}, .result = "string",
     .summary = "JavaScript's name for `encode`.", .example = "local text = json.stringify({ 1, 2 })"},
    {"parse", decode, BINDING_FUNCTION, .parameters = {{"text", "string"}}, .result = "any",
     .summary = "JavaScript's name for `decode`.", .example = "local list = json.parse(\"[1, 2]\")"},
};
static const BindingList LIST = BINDING_LIST(MEMBERS);

const BindingType API_JSON = {.name = "json",
                              .global = "json",
                              .extension = true,
                              .in_scenes = true,
                              .summary = "In place of JavaScript's `JSON`.",
                              .lists = {&LIST}};
