#include "engine/scene/scene_read.h"

#include "core/base/suggest.h"
#include "core/os/file.h"
#include "engine/scene/scene_body.h"
#include "engine/scene/scene_item.h"
#include "engine/scene/scene_joint.h"

#include <assert.h>

static ItemDef *add_def(ItemDefList *list) {
    ItemDef *def = item_def_new();
    if (def && array_push(list, def))
        return def;
    item_def_release(def);
    return NULL;
}

/* For the checks that come after reading. */
static void enter_item(SchemaReader *reader, const ItemDefList *list, int index) {
    const ItemDef *def = list->at[index];
    reader->at.count = 0;
    reader->item = def->name->bytes;
    schema_enter(reader, def->is_template ? "templates" : "items");
    if (def->is_template)
        schema_enter(reader, reader->item);
    else
        schema_enter_index(reader, index);
}

/* Fills the list's map from names to positions. Sorting brings equal names together. */
static bool index_names(SchemaReader *reader, ItemDefList *list) {
    for (int i = 0; i < list->count; i++) {
        if (!table_add_unsorted(&list->positions, str_retain(list->at[i]->name),
                                (Value){VALUE_INTEGER, .integer = i}))
            return schema_no_memory(reader);
    }
    table_sort(list->positions);
    for (int i = 1; i < list->count; i++) {
        const Entry *entries = list->positions->entries;
        if (str_equal(entries[i - 1].key, entries[i].key)) {
            int64_t one = entries[i - 1].value.integer, other = entries[i].value.integer;
            enter_item(reader, list, (int)(one > other ? one : other));
            schema_enter(reader, "name");
            return schema_fail(reader, "two items have this name");
        }
    }
    return true;
}

static bool read_item(SchemaReader *reader, Value value, void *target) {
    ItemDefList *list = target;
    ItemDef *def = add_def(list);
    if (!def)
        return schema_no_memory(reader);
    if (!scene_item_read(reader, value, def))
        return false;
    if (list->count > 1)
        item_def_share_nodes(def, list->at[list->count - 2]);
    return true;
}

static bool read_items(SchemaReader *reader, Value value, void *target) {
    return schema_read_each(reader, value, read_item, target) && index_names(reader, target);
}

static bool read_templates(SchemaReader *reader, Value value, void *target) {
    if (!schema_is_map(value))
        return schema_fail_type(reader, "a table of named templates, as in { ball = {...} }", value);
    for (int i = 0; i < table_count(value.table); i++) {
        ItemDef *def = add_def(target);
        if (!def)
            return schema_no_memory(reader);
        def->is_template = true;
        def->name = str_retain(value.table->entries[i].key);
        schema_enter(reader, value.table->entries[i].key->bytes);
        if (!scene_item_read(reader, value.table->entries[i].value, def))
            return false;
        schema_leave(reader);
    }
    return index_names(reader, target);
}

static bool read_hz(SchemaReader *reader, Value value, void *target) {
    const double *hz = target;
    return schema_number(reader, value, target) &&
           ((*hz >= SCENE_LOWEST_HZ && *hz <= SCENE_HIGHEST_HZ) ||
            schema_fail(reader, "'hz' must be from %g to %g", SCENE_LOWEST_HZ, SCENE_HIGHEST_HZ));
}

static bool read_model_front(SchemaReader *reader, Value value, void *target) {
    (void)target;
    return schema_model_front(reader, value, &reader->model_front);
}

static bool read_legend_row(SchemaReader *reader, Value value, void *target) {
    Scene *scene = target;
    if (!schema_is_pair(value))
        return schema_fail_type(reader, "a {keys, action} pair", value);
    if (!array_push(&scene->legend, (LegendRow){0}))
        return schema_no_memory(reader);
    LegendRow *row = &scene->legend.at[scene->legend.count - 1];
    return schema_string(reader, value.table->entries[0].value, (void *)&row->keys) &&
           schema_string(reader, value.table->entries[1].value, (void *)&row->action);
}

static bool read_legend(SchemaReader *reader, Value value, void *target) {
    return schema_read_each(reader, value, read_legend_row, target);
}

static const double BEHIND_CAMERA = 1; /* m */

typedef struct PlayerDraft {
    PlayerStart start;
    bool first_person;
} PlayerDraft;

static bool read_player_name(SchemaReader *reader, Value value, void *target) {
    const Str *name = value.kind == VALUE_STRING ? value.string : NULL;
    if (!name || name->length == 0 || name->length >= PLAYER_NAME_SIZE ||
        strcspn(name->bytes, "\r\n\"") != name->length)
        return schema_fail_type(reader, "a string of 1 to 99 bytes, with no double quote or line break",
                                value);
    memcpy(target, name->bytes, name->length + 1);
    return true;
}

static bool read_player_position(SchemaReader *reader, Value value, void *target) {
    PlayerStart *start = target;
    start->parked = false;
    return schema_vec3(reader, value, &start->position);
}

static bool read_yaw(SchemaReader *reader, Value value, void *target) {
    Quat rotation;
    if (!schema_rotation(reader, value, &rotation))
        return false;
    *(double *)target = quat_to_euler(rotation).y;
    return true;
}

#define IN_PLAYER(member) offsetof(PlayerDraft, member)

static const SchemaField STAND_IN_FIELDS[] = {
    {"name", read_player_name, IN_PLAYER(start.name), "string",
     "Its `userDisplayName`, unique among the players. A stand-in must have one; yours is `Player` by "
     "default."},
    {"position", read_player_position, IN_PLAYER(start), "Triple",
     "Of the feet, in metres. Yours is 1 m behind the camera by default."},
    {"rotation", read_yaw, IN_PLAYER(start.yaw), "Triple|Quaternion", "Only the turn about Y counts."},
};
static const Schema SCENE_STAND_IN_SCHEMA = SCHEMA("SceneStandIn", STAND_IN_FIELDS);

static const SchemaField PLAYER_FIELDS[] = {
    {"firstPerson", schema_boolean, IN_PLAYER(first_person), "boolean", "The window starts in first person."},
};
static const Schema SCENE_PLAYER_SCHEMA = {"ScenePlayer", PLAYER_FIELDS, COUNT_OF(PLAYER_FIELDS),
                                           &SCENE_STAND_IN_SCHEMA};

static PlayerStart behind_camera(const Scene *scene) {
    Vec3 gaze = vec3_sub(scene->camera_target, scene->camera_position);
    double yaw = atan2(gaze.x, gaze.z);
    return (PlayerStart){.name = "Player",
                         .position = {scene->camera_position.x - BEHIND_CAMERA * sin(yaw), 0,
                                      scene->camera_position.z - BEHIND_CAMERA * cos(yaw)},
                         .yaw = yaw / RADIANS_PER_DEGREE,
                         .parked = true};
}

/* Player 0 is the user, and is there whether or not the scene has a `player`. */
static bool ensure_player(Scene *scene) {
    return scene->players.count > 0 || array_push(&scene->players, behind_camera(scene));
}

static bool read_player(SchemaReader *reader, Value value, void *target) {
    Scene *scene = target;
    assert(scene->players.count == 0);
    PlayerDraft draft = {.start = behind_camera(scene)};
    if (value.kind == VALUE_TABLE && table_get(value.table, "position"))
        draft.start.yaw = 0;
    if (!schema_read(reader, &SCENE_PLAYER_SCHEMA, value, &draft))
        return false;
    scene->first_person = draft.first_person;
    return array_push(&scene->players, draft.start) || schema_no_memory(reader);
}

static bool read_stand_in(SchemaReader *reader, Value value, void *target) {
    Scene *scene = target;
    PlayerDraft draft = {0};
    if (!schema_read(reader, &SCENE_STAND_IN_SCHEMA, value, &draft))
        return false;
    if (!draft.start.name[0])
        return schema_fail(reader, "every stand-in player needs a 'name'");
    if (scene->players.count == PLAYER_MOST)
        return schema_fail(reader, "a scene has at most %d players", PLAYER_MOST);
    for (int i = 0; i < scene->players.count; i++) {
        if (strcmp(scene->players.at[i].name, draft.start.name) == 0) {
            schema_enter(reader, "name");
            return schema_fail(reader, "two players are named '%s'", draft.start.name);
        }
    }
    return array_push(&scene->players, draft.start) || schema_no_memory(reader);
}

static bool read_stand_ins(SchemaReader *reader, Value value, void *target) {
    return ensure_player(target) ? schema_read_each(reader, value, read_stand_in, target)
                                 : schema_no_memory(reader);
}

static const SchemaField PLAYER_PHYSICS_FIELDS[] = {
    {"pushBodies", schema_boolean, offsetof(PlayerPhysics, push_bodies), "boolean",
     "A player who walks into a body pushes it; true by default."},
    {"strength", schema_positive, offsetof(PlayerPhysics, strength), "number",
     "The hardest that a player pushes, in newtons; 400 by default."},
    {"blockBodies", schema_boolean, offsetof(PlayerPhysics, block_bodies), "boolean",
     "Bodies hit players, and `onCollide` names the player; true by default."},
    {"blockRays", schema_boolean, offsetof(PlayerPhysics, block_rays), "boolean",
     "Rays hit players; true by default."},
};
static const Schema SCENE_PLAYER_PHYSICS_SCHEMA = SCHEMA("ScenePlayerPhysics", PLAYER_PHYSICS_FIELDS);

static bool read_player_physics(SchemaReader *reader, Value value, void *target) {
    bool on = value.kind != VALUE_BOOLEAN || value.boolean;
    *(PlayerPhysics *)target = (PlayerPhysics){on, on, on, .strength = 400};
    return value.kind == VALUE_BOOLEAN || schema_read(reader, &SCENE_PLAYER_PHYSICS_SCHEMA, value, target);
}

static bool read_font(SchemaReader *reader, Value value, void *target) {
    Scene *scene = target;
    if (!array_push(&scene->fonts, NULL))
        return schema_fail(reader, "out of memory");
    return schema_path(reader, value, (void *)&scene->fonts.at[scene->fonts.count - 1]);
}

static bool read_fonts(SchemaReader *reader, Value value, void *target) {
    if (value.kind == VALUE_STRING)
        return read_font(reader, value, target);
    if (value.kind != VALUE_TABLE || !table_is_array(value.table))
        return schema_fail_type(reader, "a list of font files, as in { \"my_font.ttf\" }", value);
    return schema_read_each(reader, value, read_font, target);
}

#define AT(member) offsetof(Scene, member)

static const SchemaField CAMERA_FIELDS[] = {
    {"position", schema_vec3, AT(camera_position), "Triple", "Where the camera starts."},
    {"target", schema_vec3, AT(camera_target), "Triple", "What it looks at and orbits."},
};
static const Schema SCENE_CAMERA_SCHEMA = SCHEMA("SceneCamera", CAMERA_FIELDS);

static bool read_camera(SchemaReader *reader, Value value, void *target) {
    return schema_read(reader, &SCENE_CAMERA_SCHEMA, value, target);
}

/* `camera` comes before `player`, who starts behind it, and `player` before `players`, to be player 0. */
static const SchemaField FIELDS[] = {
    {"title", schema_string, AT(title), "string", "Shown in the window."},
    {"description", schema_string, AT(description), "string", "One sentence on what the scene shows."},
    {"legend", read_legend, 0, "string[][]", "Rows for the key legend, each as `{keys, action}`."},
    {"fonts", read_fonts, 0, "string|string[]",
     "TrueType or OpenType files, for characters that the built-in fonts lack."},
    {"hz", read_hz, AT(hz), "number", "Ticks a second; 60 by default."},
    {"modelFront", read_model_front, 0, "\"+z\"|\"-z\"",
     "Where the [front](parts.md#which-way-a-model-faces) is in its models' files. `\"+z\"` is as in glTF "
     "and Unity; `\"-z\"` is the default."},
    {"ground", schema_boolean, AT(ground), "boolean", "The solid ground at y = 0; true by default."},
    {"gravity", scene_body_read_gravity, AT(gravity), "number|Triple",
     "On rigid bodies, in m/s²: a downward strength, or a vector. 9.81 by default."},
    {"camera", read_camera, 0, "SceneCamera", "Where the camera starts."},
    {"player", read_player, 0, "ScenePlayer", "You."},
    {"players", read_stand_ins, 0, "SceneStandIn[]", "Stand-ins for other people."},
    {"playerPhysics", read_player_physics, AT(player_physics), "boolean|ScenePlayerPhysics",
     "Lets players [push bodies, and be hit](player.md#players-and-bodies) by bodies and rays; false by "
     "default."},
    {"items", read_items, AT(items), "SceneItem[]",
     "What is there at the start, in the order of their updates."},
    {"globals", schema_map, AT(globals), "table<string, any>",
     "What `getStateCompat(\"global\", ...)` reads."},
    {"serviceStubs", schema_boolean, AT(service_stubs), "boolean",
     "Members that only [cluster's service](porting.md#the-service) has are logged, and are no error; false "
     "by "
     "default."},
    {"templates", read_templates, AT(templates), "table<string, SceneItem>",
     "What `createItem` can make, by name."},
};
static const Schema SCENE_SCHEMA = SCHEMA("Scene", FIELDS);

const Schema *const SCENE_SCHEMAS[] = {
    &SCENE_SCHEMA,
    &SCENE_CAMERA_SCHEMA,
    &SCENE_PLAYER_SCHEMA,
    &SCENE_STAND_IN_SCHEMA,
    &SCENE_PLAYER_PHYSICS_SCHEMA,
    &SCENE_ITEM_SCHEMA,
    &SCENE_NODE_SCHEMA,
    &SCENE_PART_SCHEMA,
    &SCENE_BODY_SCHEMA,
    &SCENE_JOINT_SCHEMA,
    &SCENE_HINGE_SCHEMA,
    &SCENE_WHEEL_SCHEMA,
    &SCENE_AUDIO_SCHEMA,
    NULL,
};

static const char *hint_item(Suggestion *suggestion, const Scene *scene, const char *name) {
    *suggestion = suggest_start(name);
    for (int i = 0; i < scene->items.count; i++)
        suggest_offer(suggestion, scene->items.at[i]->name->bytes);
    return suggest_hint(suggestion);
}

static bool check_links(SchemaReader *reader, const Scene *scene, const ItemDefList *list) {
    for (int i = 0; i < list->count; i++) {
        const Table *links = list->at[i]->links;
        for (int link = 0; link < table_count(links); link++) {
            const char *name = links->entries[link].value.string->bytes;
            if (scene_find(&scene->items, name))
                continue;
            Suggestion suggestion;
            enter_item(reader, list, i);
            schema_enter(reader, "references");
            schema_enter(reader, links->entries[link].key->bytes);
            return schema_fail(reader, "it refers to '%s', and there is no such item%s", name,
                               hint_item(&suggestion, scene, name));
        }
    }
    return true;
}

static bool check_joints(SchemaReader *reader, const Scene *scene, const ItemDef *def) {
    const BodyDef *body = def->physics_def.body;
    for (int i = 0, depth = reader->at.count; i < body->joints.count; i++, reader->at.count = depth) {
        const JointDef *joint = body->joints.at[i];
        if (!joint->to)
            continue;
        const char *name = joint->to->bytes, *verb = joint->is_hinge_key ? "hinged" : "joined";
        const ItemDef *base = scene_find(&scene->items, name);
        Suggestion suggestion;
        schema_enter(reader, joint->is_hinge_key ? "hinge" : "joints");
        if (!joint->is_hinge_key) /* which is read after the list */
            schema_enter_index(reader, i);
        schema_enter(reader, "to");
        if (base == def)
            return schema_fail(reader, "it cannot be %s to itself", verb);
        if (!base && scene_find(&scene->templates, name))
            return schema_fail(reader, "it is %s to '%s', which is a template: join copies with addJoint",
                               verb, name);
        if (!base)
            return schema_fail(reader, "it is %s to '%s', and there is no such item%s", verb, name,
                               hint_item(&suggestion, scene, name));
    }
    return true;
}

/* Once every item is read, since a joint may name a later one: checks the joints, and builds the colliders.
 */
static bool build_physics(SchemaReader *reader, const Scene *scene, const ItemDefList *list) {
    for (int i = 0; i < list->count; i++) {
        ItemDef *def = list->at[i];
        enter_item(reader, list, i);
        if (def->physics_def.body &&
            !(scene_item_find_wheels(reader, def) && check_joints(reader, scene, def)))
            return false;
        if (def->nodes_owner) /* which comes earlier in the list */
            def->physics_def = def->nodes_owner->physics_def;
        else if (!physics_def_build(def, reader->models))
            return schema_no_memory(reader);
    }
    return true;
}

static bool read_scene(SchemaReader *reader, Value value, Scene *scene) {
    if (value.kind == VALUE_NIL)
        return schema_fail(reader, "a scene must return a table, as in: return { items = { ... } }");
    reader->key = "the scene";
    return schema_read(reader, &SCENE_SCHEMA, value, scene) && check_links(reader, scene, &scene->items) &&
           check_links(reader, scene, &scene->templates);
}

static bool give_shape(ItemDef *def, Geometry shape, Vec3 size, Vec3 color) {
    if (!def->name || !array_push(&def->nodes, node_default(-1)))
        return false;
    def->nodes.at[0].appearance =
        (Appearance){shape, size, .color = {color.x, color.y, color.z, 1}, .visible = true};
    return true;
}

/* They show which way the item faces, and are only for show. */
static bool give_nose_and_wings(ItemDef *def) {
    static const struct {
        Geometry shape;
        Vec3 size, position, euler;
        bool white;
    } parts[] = {
        {GEOMETRY_CONE, {0.11, 0.16, 0.11}, {0, 0, 0.305}, {90, 0, 0}, false},
        {GEOMETRY_BOX, {0.36, 0.012, 0.14}, {0.18, 0.02, 0.03}, {0, 15, 6}, true},
        {GEOMETRY_BOX, {0.36, 0.012, 0.14}, {-0.18, 0.02, 0.03}, {0, -15, -6}, true},
        {GEOMETRY_BOX, {0.012, 0.13, 0.09}, {0, 0.09, -0.19}, {-15, 0, 0}, true},
    };
    for (int i = 0; i < COUNT_OF(parts); i++) {
        Node node = node_default(0);
        node.appearance = *item_def_appearance(def);
        node.appearance.shape = parts[i].shape;
        node.appearance.size = parts[i].size;
        for (int channel = 0; parts[i].white && channel < 3; channel++)
            node.appearance.color[channel] = 0.96;
        node.collider = COLLIDER_NONE;
        node.initial.pose = node.initial.previous =
            (Pose){parts[i].position, quat_from_euler(parts[i].euler)};
        if (!array_push(&def->nodes, node))
            return false;
    }
    return true;
}

/* A small glider to pick up, and a `ball` template for scripts that spawn. */
static bool make_default_scene(SchemaReader *reader, Scene *scene) {
    ItemDef *item = add_def(&scene->items);
    ItemDef *ball = add_def(&scene->templates);
    if (!item || !ball)
        return schema_no_memory(reader);
    const char *name = path_name(reader->path);
    item->name = str_new(name, strlen(name) - (path_has_ending(name, ".lua") && strlen(name) > 4 ? 4 : 0));
    item->script = str_from(reader->path);
    ball->name = str_from("ball");
    if (!item->script || !give_shape(item, GEOMETRY_BOX, (Vec3){0.08, 0.08, 0.45}, (Vec3){0.95, 0.55, 0.2}) ||
        !give_nose_and_wings(item) ||
        !give_shape(ball, GEOMETRY_SPHERE, (Vec3){1, 1, 1}, (Vec3){0.3, 0.55, 0.9}))
        return schema_no_memory(reader);
    item->pose.position.y = 1.5;
    item->grabbable = item->trail = item->is_alone = true;
    ball->grabbable = ball->is_template = true;
    scene->camera_position = (Vec3){0, 2.1, -2.5};
    scene->camera_target = item->pose.position;
    return index_names(reader, &scene->items) && index_names(reader, &scene->templates);
}

bool scene_file_is_scene(const char *path) {
    return path_has_ending(path, ".scene.lua") || strcasecmp(path_name(path), "scene.lua") == 0;
}

Scene *scene_read(SchemaReader *reader, Value value) {
    Scene *scene = scene_new(reader->path);
    if (!scene) {
        error_no_memory(reader->error);
        return NULL;
    }
    bool filled = scene_file_is_scene(reader->path) ? read_scene(reader, value, scene)
                                                    : make_default_scene(reader, scene);
    if (filled && (ensure_player(scene) || error_no_memory(reader->error)) &&
        build_physics(reader, scene, &scene->items) && build_physics(reader, scene, &scene->templates))
        return scene;
    scene_release(scene);
    return NULL;
}
