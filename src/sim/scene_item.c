#include "sim/scene_item.h"

#include "base/array.h"

static bool read_shape(SchemaReader *reader, Value value, void *target) {
    static const char *const names[] = {[SHAPE_BOX] = "box",
                                        [SHAPE_SPHERE] = "sphere",
                                        [SHAPE_CAPSULE] = "capsule",
                                        [SHAPE_CYLINDER] = "cylinder",
                                        [SHAPE_CONE] = "cone"};
    int choice = 0;
    if (!schema_choice(reader, value, names, COUNT_OF(names), &choice))
        return false;
    Look *look = target;
    look->shape = (Shape)choice;
    look->size.y = look->shape == SHAPE_CAPSULE ? 2 : 1;
    return true;
}

static bool read_model(SchemaReader *reader, Value value, void *target) {
    Look *look = target;
    if (look->shape != SHAPE_NONE)
        return schema_fail(reader, "it has both 'shape' and 'model': keep one");
    look->shape = SHAPE_MODEL;
    return schema_path(reader, value, (void *)&look->model);
}

static bool read_size(SchemaReader *reader, Value value, void *target) {
    Look *look = target;
    if (look->shape == SHAPE_NONE)
        look->shape = SHAPE_BOX;
    return schema_size(reader, value, &look->size);
}

static bool read_radius(SchemaReader *reader, Value value, void *target) {
    Look *look = target;
    if (look->shape == SHAPE_NONE)
        look->shape = SHAPE_SPHERE;
    if (look->shape == SHAPE_BOX || look->shape == SHAPE_MODEL)
        return schema_fail(reader, "only a round shape has a 'radius': use 'size'");
    double radius = 0;
    if (!schema_positive(reader, value, &radius))
        return false;
    look->size.x = look->size.z = 2 * radius;
    if (look->shape == SHAPE_SPHERE)
        look->size.y = 2 * radius;
    return true;
}

static bool read_height(SchemaReader *reader, Value value, void *target) {
    Look *look = target;
    if (look->shape != SHAPE_CAPSULE && look->shape != SHAPE_CYLINDER && look->shape != SHAPE_CONE)
        return schema_fail(reader, "only a capsule, cylinder or cone has a 'height': use 'size'");
    return schema_positive(reader, value, &look->size.y);
}

static bool read_name(SchemaReader *reader, Value value, void *target) {
    Blueprint *blueprint = target;
    if (blueprint->is_template)
        return schema_fail(reader, "a template is named by its key, and has no 'name'");
    return schema_string(reader, value, (void *)&blueprint->name);
}

#define AT(member) offsetof(Blueprint, member)

static const SchemaField FIELDS[] = {
    {"name", read_name, 0, "string",
     "Unique in the scene, with no `#`. The only key that an item must have."},
    {"script", schema_path, AT(script), "string", "Its Lua file."},
    {"position", schema_vec3, AT(pose.position), "Triple", "In metres."},
    {"rotation", schema_rotation, AT(pose.rotation), "Triple|Quaternion",
     "Euler degrees, applied Z, then X, then Y."},
    {"shape", read_shape, AT(look), "\"box\"|\"sphere\"|\"capsule\"|\"cylinder\"|\"cone\"",
     "Round shapes stand along Y. With no shape or model, nothing is drawn."},
    {"model", read_model, AT(look), "string", "A model file, in place of a shape."},
    {"size", read_size, AT(look), "Triple", "A shape's full extents in metres, or a model's scale."},
    {"radius", read_radius, AT(look), "number", "Of a round shape, in metres; 0.5 by default."},
    {"height", read_height, AT(look), "number", "Of a capsule, cylinder or cone, from end to end."},
    {"color", schema_color, AT(look.color), "number[]|Color",
     "Red, green, blue and an optional alpha, from 0 to 1."},
    {"grabbable", schema_boolean, AT(grabbable), "boolean", "It can be picked up."},
    {"trail", schema_boolean, AT(trail), "boolean",
     "Its path is drawn, and the camera follows it when it is thrown."},
    {"properties", schema_map, AT(properties), "table<string, any>",
     "Values for the properties that its script declares."},
};

const Schema SCENE_ITEM_SCHEMA = SCHEMA("SceneItem", FIELDS);

static bool check_name(SchemaReader *reader, const Str *name) {
    reader->key = "name";
    if (!name)
        return schema_fail(reader, "every item needs a 'name'");
    bool plain = name->length > 0 && name->length < 100;
    for (size_t i = 0; i < name->length; i++)
        plain = plain && (unsigned char)name->bytes[i] >= ' ' && name->bytes[i] != '#';
    return plain || schema_fail(reader, "a name has 1 to 99 bytes, with no '#' and no line break");
}

bool scene_item_read(SchemaReader *reader, Value value, Blueprint *blueprint) {
    const Value *name = value.kind == VALUE_TABLE ? table_get(value.table, "name") : NULL;
    const char *outer_key = reader->key;
    reader->item = blueprint->name                      ? blueprint->name->bytes
                   : name && name->kind == VALUE_STRING ? name->string->bytes
                                                        : NULL;
    if (!schema_read(reader, &SCENE_ITEM_SCHEMA, value, blueprint) || !check_name(reader, blueprint->name))
        return false;
    reader->key = "properties";
    if (table_count(blueprint->properties) > 0 && !blueprint->script)
        return schema_fail(reader, "it has 'properties' but no 'script' to declare them");
    blueprint->description = table_retain(value.table);
    reader->item = NULL;
    reader->key = outer_key;
    return true;
}
