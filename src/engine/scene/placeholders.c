#include "engine/scene/placeholders.h"

#include "core/base/utf8.h"
#include "core/os/folder.h"

enum { MOST_PLACEHOLDERS = 200, LONGEST_NAME = 99, COLUMNS = 5 };
static const double SIZE = 0.16; /* m */

static const struct {
    const char *word, *shape_name;
    Geometry shape;
    double color[3];
} KINDS[PLACEHOLDER_KIND_COUNT] = {
    {"node", "box", GEOMETRY_BOX, {0.3, 0.55, 0.9}},
    {"material", "sphere", GEOMETRY_SPHERE, {0.9, 0.9, 0.9}},
    {"sound", "cone", GEOMETRY_CONE, {0.95, 0.8, 0.25}},
    {"template", "box", GEOMETRY_BOX, {0.4, 0.75, 0.45}},
    {"reference", "box", GEOMETRY_BOX, {0.7, 0.45, 0.85}},
};

/* ItemDef.earlier leads back through its placeholders, the newest first. */
static int count_of(const ItemDef *def) {
    int count = 0;
    for (; def->earlier; def = def->earlier)
        count++;
    return count;
}

/* The newest one's place, in rows above the item that fill from the middle outwards. */
static Vec3 place_of(const ItemDef *def) {
    static const double OFFSETS[COLUMNS] = {0, -0.7, 0.7, -1.4, 1.4};
    int index = count_of(def) - 1, row = index / COLUMNS;
    return (Vec3){OFFSETS[index % COLUMNS], 0.4 + 0.35 * row, 0.3};
}

bool placeholders_allow(const ItemDef *def, PlaceholderKind kind, const char *name) {
    size_t length = strlen(name);
    bool is_plain = length > 0 && length <= LONGEST_NAME && utf8_valid_length(name, length) == length;
    for (size_t i = 0; i < length; i++)
        is_plain =
            is_plain && (unsigned char)name[i] >= ' ' && (name[i] != '#' || kind < PLACEHOLDER_TEMPLATE);
    return def->is_alone && is_plain && count_of(def) < MOST_PLACEHOLDERS;
}

/* Takes over the node's strings. */
static bool add_node(ItemDef *def, Node node) {
    node.initial.previous = node.initial.pose;
    if (array_push(&def->nodes, node))
        return item_def_index_node(def, def->nodes.count - 1);
    node_free(&node);
    return false;
}

/* The label is a node of its own, so that the script's setText leaves it. */
static bool add_shape(ItemDef *def, PlaceholderKind kind, Str *name, Vec3 position) {
    const double *color = KINDS[kind].color;
    Node shape = node_default(def->nodes.count > 0 ? 0 : -1), label = node_default(def->nodes.count);
    shape.appearance = (Appearance){KINDS[kind].shape, .size = {SIZE, SIZE, SIZE},
                                    .color = {color[0], color[1], color[2], 1}, .visible = true};
    shape.name = kind == PLACEHOLDER_NODE ? str_retain(name) : NULL;
    shape.appearance.material = kind == PLACEHOLDER_MATERIAL ? str_retain(name) : NULL;
    shape.collider = shape.parent < 0 ? COLLIDER_SOLID : COLLIDER_NONE;
    shape.initial.pose.position = position;
    if (!add_node(def, shape))
        return false;
    char text[LONGEST_NAME + 16];
    snprintf(text, sizeof text, "%s %s", KINDS[kind].word, name->bytes);
    label.collider = COLLIDER_NONE;
    label.initial.pose.position = (Vec3){0, -SIZE, -SIZE / 2};
    label.initial.label =
        (Label){str_from(text), 0.08, {0.05, 0.05, 0.1, 1}, TEXT_CENTER, TEXT_ANCHOR_CENTER};
    return label.initial.label.text && add_node(def, label);
}

/* With the nodes, sounds and references of `old`, which it keeps alive for whoever is still reading that. */
static bool copy_def(ItemDef *def, ItemDef *old) {
    *def = (ItemDef){.references = 1,
                     .name = str_retain(old->name),
                     .script = str_retain(old->script),
                     .pose = old->pose,
                     .grabbable = old->grabbable,
                     .trail = old->trail,
                     .is_alone = true,
                     .earlier = item_def_retain(old),
                     .links = table_retain(old->links)};
    bool whole = true;
    for (int i = 0; whole && i < old->nodes.count; i++) {
        Node node = old->nodes.at[i];
        str_retain(node.name);
        str_retain(node.appearance.material);
        str_retain(node.initial.label.text);
        whole = add_node(def, node);
    }
    whole = whole && array_copy(&def->audios, &old->audios);
    for (int i = 0; i < def->audios.count; i++) {
        str_retain(def->audios.at[i].id);
        str_retain(def->audios.at[i].path);
    }
    return whole;
}

static int compare_sounds(const void *a, const void *b) {
    return strcmp(((const AudioSource *)a)->id->bytes, ((const AudioSource *)b)->id->bytes);
}

/* Its file is ID.wav beside the script. While that is missing, a blip plays. */
static bool add_sound(ItemDef *def, Str *id) {
    char file[LONGEST_NAME + 8];
    snprintf(file, sizeof file, "%s.wav", id->bytes);
    Str *path = str_from(folder_locate(path_folder(def->script->bytes).text, file).text);
    if (!path || !array_push(&def->audios, (AudioSource){id, path, .range = 4, .initial.volume = 1})) {
        str_release(path);
        return false;
    }
    str_retain(id);
    qsort(def->audios.at, (size_t)def->audios.count, sizeof *def->audios.at, compare_sounds);
    return true;
}

/* A template, or the item that a reference names. */
static bool add_other(World *world, ItemDef *def, PlaceholderKind kind, ModelCache *models) {
    Str *name = def->placeholder.name;
    ItemDef *other = def->placeholder.def = item_def_new();
    if (!other)
        return false;
    other->name = str_retain(name);
    other->is_template = other->grabbable = kind == PLACEHOLDER_TEMPLATE;
    other->pose.position = vec3_add(def->pose.position, place_of(def));
    if (!add_shape(other, kind, name, (Vec3){0}) || !physics_def_build(other, models))
        return false;
    return other->is_template ||
           (table_put(&def->links, name->bytes, name->length,
                      (Value){VALUE_STRING, .string = str_retain(name)}) &&
            (world_find(world, name->bytes, NULL) || world_add(world, other, other->pose)));
}

bool placeholders_add(World *world, Item *item, PlaceholderKind kind, const char *name, ModelCache *models) {
    ItemDef *def = item_def_new();
    if (!def)
        return false;
    bool whole = copy_def(def, item->def);
    Str *id = def->placeholder.name = str_from(name);
    def->placeholder.kind = (int)kind;
    whole = whole && id &&
            (kind >= PLACEHOLDER_TEMPLATE ? add_other(world, def, kind, models)
                                          : add_shape(def, kind, id, place_of(def))) &&
            (kind != PLACEHOLDER_SOUND || add_sound(def, id)) && physics_def_build(def, models) &&
            item_change_def(item, def);
    item_def_release(def);
    spatial_index_note_move(world, item);
    return whole;
}

ItemDef *placeholders_find_template(const ItemDef *def, const char *name) {
    for (; def->earlier; def = def->earlier) {
        if (def->placeholder.kind == PLACEHOLDER_TEMPLATE && str_is(def->placeholder.name, name))
            return def->placeholder.def;
    }
    return NULL;
}

void placeholders_write_names(Text *text, const ItemDef *def) {
    if (!def->earlier)
        return;
    placeholders_write_names(text, def->earlier);
    text_add(text, "%s%s '%s'", def->earlier->earlier ? ", " : "", KINDS[def->placeholder.kind].word,
             def->placeholder.name->bytes);
}

static void write_string(Text *text, const char *before, const char *string, const char *after) {
    text_add(text, "%s\"", before);
    for (; *string; string++)
        text_add(text, "%s%c", *string == '"' || *string == '\\' ? "\\" : "", *string);
    text_add(text, "%s", after);
}

static void write_shape(Text *text, PlaceholderKind kind, Vec3 at) {
    text_add(text, "shape = \"%s\", size = { %g, %g, %g }, position = { %g, %g, %g }%s },\n",
             KINDS[kind].shape_name, SIZE, SIZE, SIZE, at.x, at.y, at.z,
             kind < PLACEHOLDER_TEMPLATE ? ", collider = false" : "");
}

typedef enum Section {
    SECTION_NODES,
    SECTION_AUDIO,
    SECTION_LINKS,
    SECTION_ITEMS,
    SECTION_TEMPLATES
} Section;

/* The lines that the placeholders add to one part of the scene, the oldest first. */
static void write_lines(Text *text, const ItemDef *def, Section section) {
    if (!def->earlier)
        return;
    write_lines(text, def->earlier, section);
    PlaceholderKind kind = (PlaceholderKind)def->placeholder.kind;
    const char *name = def->placeholder.name->bytes;
    if (section == SECTION_NODES && kind <= PLACEHOLDER_MATERIAL) {
        write_string(text, kind == PLACEHOLDER_NODE ? "        { name = " : "        { material = ", name,
                     "\", ");
        write_shape(text, kind, place_of(def));
    } else if (kind == (section == SECTION_AUDIO ? PLACEHOLDER_SOUND : PLACEHOLDER_REFERENCE) &&
               (section == SECTION_AUDIO || section == SECTION_LINKS)) {
        write_string(text, "        [", name, "\"] = ");
        write_string(text, "", name, kind == PLACEHOLDER_SOUND ? ".wav\",\n" : "\",\n");
    } else if (section == SECTION_ITEMS && kind == PLACEHOLDER_REFERENCE && !str_is(def->name, name)) {
        write_string(text, "    { name = ", name, "\", ");
        write_shape(text, kind, def->placeholder.def->pose.position);
    } else if (section == SECTION_TEMPLATES && kind == PLACEHOLDER_TEMPLATE) {
        write_string(text, "    [", name, "\"] = { ");
        write_shape(text, kind, def->placeholder.def->pose.position);
    }
}

static void write_item_key(Text *text, const ItemDef *def, Section section, const char *key) {
    Text lines = {0};
    write_lines(&lines, def, section);
    if (lines.length > 0)
        text_add(text, "      %s = {\n%s      },\n", key, lines.bytes);
    text->failed |= lines.failed;
    text_free(&lines);
}

void placeholders_write_scene(Text *text, const ItemDef *def, bool is_grabbable, bool has_ball) {
    write_string(text,
                 "return {\n  serviceStubs = true,\n  items = {\n    {\n      name = ", def->name->bytes,
                 "\",\n");
    write_string(text, "      script = ", path_name(def->script->bytes), "\",\n");
    text_add(text,
             "      shape = \"box\",\n      size = { 0.3, 0.3, 0.3 },\n      position = { 0, %g, 0 },\n%s",
             def->pose.position.y, is_grabbable ? "      grabbable = true,\n" : "");
    write_item_key(text, def, SECTION_NODES, "nodes");
    write_item_key(text, def, SECTION_AUDIO, "audio");
    write_item_key(text, def, SECTION_LINKS, "references");
    text_add(text, "    },\n");
    write_lines(text, def, SECTION_ITEMS);
    text_add(text, "  },\n  templates = {\n%s",
             has_ball ? "    ball = { shape = \"sphere\", grabbable = true },\n" : "");
    write_lines(text, def, SECTION_TEMPLATES);
    text_add(text, "  },\n}\n");
}
