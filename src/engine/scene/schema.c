#include "engine/scene/schema.h"

#include "core/base/suggest.h"
#include "core/math/quat.h"
#include "core/os/file.h"
#include "core/os/folder.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void schema_enter(SchemaReader *reader, const char *key) {
    key_path_add(&reader->at, key);
    reader->key = key;
}

void schema_enter_index(SchemaReader *reader, int index) {
    key_path_add_index(&reader->at, index);
}

void schema_leave(SchemaReader *reader) {
    for (int i = --reader->at.count - 1; i >= 0; i--) {
        if (reader->at.steps[i].key) {
            reader->key = reader->at.steps[i].key;
            return;
        }
    }
}

bool schema_fail(SchemaReader *reader, const char *format, ...) {
    char message[700];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    /* The item's name stands for the first two steps, and the message itself names a single key. */
    int first = reader->item ? 2 : 0;
    char path[200] = "";
    if (reader->at.count - first > 1)
        key_path_write(&reader->at, first, path, sizeof path);
    const char *colon = path[0] ? ": " : "";
    if (reader->item)
        return error_at(reader->error, reader->path, 0, "item '%s': %s%s%s", reader->item, path, colon,
                        message);
    return error_at(reader->error, reader->path, 0, "%s%s%s", path, colon, message);
}

bool schema_no_memory(SchemaReader *reader) {
    return error_at(reader->error, reader->path, 0, "out of memory");
}

bool schema_fail_type(SchemaReader *reader, const char *wanted, Value found) {
    Text shown = {0};
    value_write(&shown, found);
    reader->blames_value = true;
    schema_fail(reader, "'%s' must be %s, not %s", reader->key, wanted,
                shown.length < 60 ? text_get(&shown) : value_describe(found.kind));
    text_free(&shown);
    return false;
}

bool schema_is_map(Value value) {
    return value.kind == VALUE_TABLE && (table_count(value.table) == 0 || !table_is_array(value.table));
}

bool schema_is_pair(Value value) {
    return value.kind == VALUE_TABLE && table_is_array(value.table) && table_count(value.table) == 2;
}

/* What other engines call things. The advice holds in a table that has the key `beside`. */
static const struct {
    const char *key, *beside, *advice;
} FOREIGN_KEYS[] = {
    {"mass", "body", "it is body.mass, as in body = { mass = 2 }"},
    {"velocity", "body", "it is body.velocity, as in body = { velocity = { 0, 0, 1 } }"},
    {"useGravity", "body", "it is body.useGravity, as in body = { useGravity = false }"},
    {"rigidbody", "body", "it is 'body' here"},
    {"children", "nodes", "it is 'nodes' here"},
    {"scale", "size", "it is 'size' here"},
    {"twist", "swing", "a ball joint's 'limits' are on its twist"},
    {"stiffness", "spring", "it is 'spring' here"},
    {"connectedBody", "to", "it is 'to' here"},
    {"isKinematic", "mass", "leave 'body' out, and only scripts move the item"},
    {"kinematic", "mass", "leave 'body' out, and only scripts move the item"},
};

static bool has_key(const Schema *schema, const char *key) {
    for (const Schema *part = schema; part; part = part->base) {
        for (int i = 0; i < part->count; i++) {
            if (strcmp(part->fields[i].name, key) == 0)
                return true;
        }
    }
    return false;
}

static bool check_key(SchemaReader *reader, const Schema *schema, const char *key) {
    if (has_key(schema, key))
        return true;
    schema_enter(reader, key);
    for (int i = 0; i < COUNT_OF(FOREIGN_KEYS); i++) {
        if (strcmp(key, FOREIGN_KEYS[i].key) == 0 && has_key(schema, FOREIGN_KEYS[i].beside))
            return schema_fail(reader, "unknown key '%s': %s", key, FOREIGN_KEYS[i].advice);
    }
    Suggestion suggestion = suggest_start(key);
    for (const Schema *part = schema; part; part = part->base) {
        for (int i = 0; i < part->count; i++)
            suggest_offer(&suggestion, part->fields[i].name);
    }
    return schema_fail(reader, "unknown key '%s'%s", key, suggest_hint(&suggestion));
}

static bool read_fields(SchemaReader *reader, const Schema *schema, const Table *table, void *target) {
    for (int i = 0; i < schema->count; i++) {
        const SchemaField *field = &schema->fields[i];
        const Value *found = field->read ? table_get(table, field->name) : NULL;
        if (!found)
            continue;
        schema_enter(reader, field->name);
        if (!field->read(reader, *found, (char *)target + field->offset))
            return false;
        schema_leave(reader);
    }
    return !schema->base || read_fields(reader, schema->base, table, target);
}

bool schema_read(SchemaReader *reader, const Schema *schema, Value value, void *target) {
    if (!schema_is_map(value))
        return schema_fail_type(reader, "a table of named values", value);
    const char *outer_key = reader->key;
    for (int i = 0; i < table_count(value.table); i++) {
        if (!check_key(reader, schema, value.table->entries[i].key->bytes))
            return false;
    }
    if (!read_fields(reader, schema, value.table, target))
        return false;
    reader->key = outer_key;
    return true;
}

bool schema_read_each(SchemaReader *reader, Value value, SchemaRead read, void *target) {
    if (value.kind != VALUE_TABLE || !table_is_array(value.table))
        return schema_fail_type(reader, "a list, as in { {...}, {...} }", value);
    for (int i = 0; i < table_count(value.table); i++) {
        schema_enter_index(reader, i);
        if (!read(reader, value.table->entries[i].value, target))
            return false;
        schema_leave(reader);
    }
    return true;
}

bool schema_boolean(SchemaReader *reader, Value value, void *target) {
    if (value.kind != VALUE_BOOLEAN)
        return schema_fail_type(reader, "true or false", value);
    *(bool *)target = value.boolean;
    return true;
}

static bool is_in_range(double number) {
    return fabs(number) <= VALUE_LARGEST;
}

bool schema_number(SchemaReader *reader, Value value, void *target) {
    if (!value_is_number(value) || !is_in_range(value_to_number(value)))
        return schema_fail_type(reader, "a finite number", value);
    *(double *)target = value_to_number(value);
    return true;
}

bool schema_between(SchemaReader *reader, Value value, double *target, double low, double high) {
    return schema_number(reader, value, target) &&
           ((*target >= low && *target <= high) ||
            schema_fail(reader, "'%s' must be from %g to %g, not %g", reader->key, low, high, *target));
}

bool schema_amount(SchemaReader *reader, Value value, void *target) {
    return schema_between(reader, value, target, 0, VALUE_LARGEST);
}

bool schema_positive(SchemaReader *reader, Value value, void *target) {
    return schema_number(reader, value, target) &&
           (*(double *)target > 0 || schema_fail_type(reader, "above 0", value));
}

static bool replace_string(SchemaReader *reader, Str **target, Str *string) {
    str_release(*target);
    *target = string;
    return string || schema_no_memory(reader);
}

bool schema_string(SchemaReader *reader, Value value, void *target) {
    if (value.kind != VALUE_STRING)
        return schema_fail_type(reader, "a string", value);
    return replace_string(reader, (Str **)target, str_retain(value.string));
}

bool schema_path(SchemaReader *reader, Value value, void *target) {
    if (value.kind != VALUE_STRING || value.string->length == 0)
        return schema_fail_type(reader, "a file's path", value);
    for (int i = 0; i < SCHEMA_PATHS_KEPT; i++) {
        if (str_equal(reader->paths[i].written, value.string))
            return replace_string(reader, (Str **)target, str_retain(reader->paths[i].resolved));
    }
    int place = reader->path_count++ % SCHEMA_PATHS_KEPT;
    reader->paths[place].written = value.string;
    reader->paths[place].resolved =
        str_from(folder_locate(path_folder(reader->path).text, value.string->bytes).text);
    return replace_string(reader, (Str **)target, reader->paths[place].resolved);
}

/* How many numbers the value holds: as the given vector kind, by that kind's names, or as an array. 0 for
   anything else. */
static int read_numbers(Value value, ValueKind kind, double numbers[4]) {
    bool is_table = value.kind == VALUE_TABLE;
    const char *names = kind == VALUE_COLOR ? "rgba" : "xyz";
    int count = is_table ? table_count(value.table) : value_component_count(kind);
    if ((!is_table && value.kind != kind) || count > (schema_is_map(value) ? (int)strlen(names) : 4))
        return 0;
    for (int i = 0; i < count; i++) {
        if (is_table) {
            const Value *number = table_is_array(value.table) ? &value.table->entries[i].value
                                                              : table_find(value.table, &names[i], 1);
            if (!number || !value_is_number(*number))
                return 0;
            numbers[i] = value_to_number(*number);
        } else {
            numbers[i] = value.components[i];
        }
        if (!is_in_range(numbers[i]))
            return 0;
    }
    return count;
}

bool schema_vec3(SchemaReader *reader, Value value, void *target) {
    double numbers[4];
    if (read_numbers(value, VALUE_VECTOR3, numbers) != 3)
        return schema_fail_type(reader, "three finite numbers, as {x, y, z} or a Vector3", value);
    *(Vec3 *)target = (Vec3){numbers[0], numbers[1], numbers[2]};
    return true;
}

bool schema_size(SchemaReader *reader, Value value, void *target) {
    const Vec3 *size = target;
    return schema_vec3(reader, value, target) && ((size->x > 0 && size->y > 0 && size->z > 0) ||
                                                  schema_fail_type(reader, "above 0 on every axis", value));
}

bool schema_rotation(SchemaReader *reader, Value value, void *target) {
    double q[4];
    if (value.kind == VALUE_QUATERNION && read_numbers(value, VALUE_QUATERNION, q) == 4 &&
        (q[0] != 0 || q[1] != 0 || q[2] != 0 || q[3] != 0))
        *(Quat *)target = quat_normalize((Quat){q[0], q[1], q[2], q[3]});
    else if (read_numbers(value, VALUE_VECTOR3, q) == 3)
        *(Quat *)target = quat_from_euler((Vec3){q[0], q[1], q[2]});
    else
        return schema_fail_type(reader, "Euler degrees as {x, y, z}, or a Quaternion", value);
    return true;
}

bool schema_color(SchemaReader *reader, Value value, void *target) {
    double color[4] = {0, 0, 0, 1};
    bool fits = read_numbers(value, value.kind == VALUE_VECTOR3 ? VALUE_VECTOR3 : VALUE_COLOR, color) >= 3;
    for (int i = 0; i < 4; i++)
        fits = fits && color[i] >= 0 && color[i] <= 1;
    if (!fits)
        return schema_fail_type(reader, "{red, green, blue} from 0 to 1, or a Color", value);
    memcpy(target, color, sizeof color);
    return true;
}

bool schema_map(SchemaReader *reader, Value value, void *target) {
    if (!schema_is_map(value))
        return schema_fail_type(reader, "a table of named values", value);
    *(Table **)target = table_retain(value.table);
    return true;
}

bool schema_choice(SchemaReader *reader, Value value, const char *const *names, int count, int *choice) {
    char wanted[256] = "one of";
    Suggestion suggestion = suggest_start(value.kind == VALUE_STRING ? value.string->bytes : "");
    for (int i = 0; i < count; i++) {
        if (!names[i])
            continue;
        *choice = i;
        if (strcmp(suggestion.typed, names[i]) == 0)
            return true;
        suggest_offer(&suggestion, names[i]);
        size_t used = strlen(wanted);
        snprintf(wanted + used, sizeof wanted - used, "%s \"%s\"", used > strlen("one of") ? "," : "",
                 names[i]);
    }
    if (value.kind != VALUE_STRING)
        return schema_fail_type(reader, wanted, value);
    return schema_fail(reader, "'%s' must be %s, not \"%s\"%s", reader->key, wanted, suggestion.typed,
                       suggest_hint(&suggestion));
}

bool schema_model_front(SchemaReader *reader, Value value, void *target) {
    static const char *const names[] = {[MODEL_FRONT_MINUS_Z] = "-z", [MODEL_FRONT_PLUS_Z] = "+z"};
    const char *text = value.kind == VALUE_STRING ? value.string->bytes : "";
    if (strpbrk(text, "xXyY"))
        return schema_fail_type(
            reader,
            "\"+z\" or \"-z\" (for a model that faces along X or Y, put it on a node with a 'rotation')",
            value);
    int choice = 0;
    bool known = schema_choice(reader, value, names, COUNT_OF(names), &choice);
    *(ModelFront *)target = (ModelFront)choice;
    return known;
}
