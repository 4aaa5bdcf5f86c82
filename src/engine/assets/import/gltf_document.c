/* The document that assimp is served in place of a glTF file's own. */
#include "engine/assets/import/gltf.h"

#define DRACO "KHR_draco_mesh_compression"

/* A new object with those of the members that `from` has. */
#define PICK(from, ...) pick(from, (const char *const[]){__VA_ARGS__, NULL})

static json_t *pick(const json_t *from, const char *const *keys) {
    json_t *picked = json_object();
    for (; *keys; keys++)
        if (json_object_get(from, *keys) && !json_is_null(json_object_get(from, *keys)))
            json_object_set(picked, *keys, json_object_get(from, *keys));
    return picked;
}

typedef json_t *(*Rewrite)(const Gltf *gltf, const json_t *element, size_t index);

static json_t *rewrite_each(const Gltf *gltf, const json_t *array, Rewrite rewrite) {
    json_t *rewritten = json_array();
    for (size_t i = 0; i < json_array_size(array); i++)
        json_array_append_new(rewritten, rewrite(gltf, json_array_get(array, i), i));
    return rewritten;
}

/* assimp leaves a signed colour undecoded, so it is served as unsigned. */
static json_t *rewrite_accessor(const Gltf *gltf, const json_t *accessor, size_t index) {
    (void)gltf, (void)index;
    json_t *served = PICK(accessor, "bufferView", "byteOffset", "componentType", "count", "type", "sparse");
    json_int_t type = json_integer_value(json_object_get(accessor, "componentType"));
    if (type == GLTF_BYTE || type == GLTF_SHORT)
        json_object_set_new(served, "componentType", json_integer(type + 1));
    return served;
}

static json_t *rewrite_image(const Gltf *gltf, const json_t *image, size_t index) {
    (void)gltf, (void)index;
    json_t *served = PICK(image, "uri", "bufferView");
    json_object_set_new(served, "mimeType", json_string("image/png")); /* the bytes tell what it is */
    return served;
}

static bool has_image(const Gltf *gltf, const json_t *texture) {
    const json_t *image = gltf_follow(gltf, texture, "source", "images");
    return json_is_string(json_object_get(image, "uri")) ||
           gltf_follow(gltf, image, "bufferView", "bufferViews");
}

static json_t *rewrite_texture(const Gltf *gltf, const json_t *texture, size_t index) {
    (void)index;
    return has_image(gltf, texture) ? PICK(texture, "source") : json_object();
}

static json_t *rewrite_texture_info(const Gltf *gltf, const json_t *material, bool of_emission) {
    const json_t *info = gltf_texture_info(material, of_emission);
    return gltf_follow(gltf, info, "index", "textures") ? PICK(info, "index") : NULL;
}

static json_t *rewrite_material(const Gltf *gltf, const json_t *material, size_t index) {
    return json_pack("{s:o, s:{s:o*}, s:o*}", "name", json_sprintf("%d", (int)index), "pbrMetallicRoughness",
                     "baseColorTexture", rewrite_texture_info(gltf, material, false), "emissiveTexture",
                     rewrite_texture_info(gltf, material, true));
}

/* `own` gives each of the primitive's attributes a number: its accessor, or its place in Draco's data. */
static json_t *rewrite_attributes(const Gltf *gltf, const json_t *primitive, const json_t *own) {
    json_t *served = PICK(own, "POSITION");
    for (int channel = 0, color = 0; channel < CHANNEL_COUNT; channel++) {
        GltfAttribute attribute = gltf_attribute(gltf, primitive, (GltfChannel)channel);
        if (!attribute.accessor)
            continue;
        char name[32];
        snprintf(name, sizeof name, "COLOR_%d", color++);
        json_object_set(served, name, json_object_get(own, attribute.name));
    }
    return served;
}

static json_t *rewrite_target(const Gltf *gltf, const json_t *target, size_t index) {
    (void)index;
    const json_t *accessor = gltf_follow(gltf, target, "POSITION", "accessors");
    bool is_readable = json_integer_value(json_object_get(accessor, "componentType")) == GLTF_FLOAT &&
                       (json_object_get(accessor, "bufferView") || json_object_get(accessor, "sparse"));
    return is_readable ? PICK(target, "POSITION") : json_object();
}

static json_t *rewrite_primitive(const Gltf *gltf, const json_t *primitive, size_t index) {
    (void)index;
    json_t *served = PICK(primitive, "indices", "mode", "material");
    if (!gltf_follow(gltf, primitive, "material", "materials"))
        json_object_del(served, "material");
    json_object_set_new(served, "attributes",
                        rewrite_attributes(gltf, primitive, json_object_get(primitive, "attributes")));
    const json_t *draco = gltf_extension(primitive, DRACO);
    if (draco)
        json_object_set_new(
            served, "extensions",
            json_pack("{s:{s:O*, s:o}}", DRACO, "bufferView", json_object_get(draco, "bufferView"),
                      "attributes",
                      rewrite_attributes(gltf, primitive, json_object_get(draco, "attributes"))));
    return served;
}

static bool has_weight(const json_t *owner) {
    const json_t *weights = json_object_get(owner, "weights");
    for (size_t i = 0; i < json_array_size(weights); i++)
        if (json_number_value(json_array_get(weights, i)) != 0)
            return true;
    return false;
}

/* An avatar has dozens of morph targets, none of which shows at rest. */
static json_t *rewrite_mesh(const Gltf *gltf, const json_t *mesh, size_t index) {
    (void)index;
    const json_t *primitives = json_object_get(mesh, "primitives");
    json_t *served = rewrite_each(gltf, primitives, rewrite_primitive);
    bool morphs = has_weight(mesh);
    const json_t *nodes = json_object_get(gltf->root, "nodes");
    for (size_t i = 0;
         json_object_get(json_array_get(primitives, 0), "targets") && i < json_array_size(nodes); i++)
        morphs = morphs || (has_weight(json_array_get(nodes, i)) &&
                            gltf_follow(gltf, json_array_get(nodes, i), "mesh", "meshes") == mesh);
    for (size_t i = 0; morphs && gltf->deforms && i < json_array_size(primitives); i++)
        json_object_set_new(
            json_array_get(served, i), "targets",
            rewrite_each(gltf, json_object_get(json_array_get(primitives, i), "targets"), rewrite_target));
    return json_pack("{s:o}", "primitives", served);
}

static json_t *rewrite_skin(const Gltf *gltf, const json_t *skin, size_t index) {
    (void)index;
    return gltf->deforms ? PICK(skin, "joints", "inverseBindMatrices") : json_object();
}

/* assimp crashes on a skin that lacks a bind matrix for any joint. */
static bool has_bind_matrices(const Gltf *gltf, const json_t *skin) {
    const json_t *matrices = gltf_follow(gltf, skin, "inverseBindMatrices", "accessors");
    return matrices && json_integer_value(json_object_get(matrices, "count")) >=
                           (json_int_t)json_array_size(json_object_get(skin, "joints"));
}

static json_t *rewrite_node(const Gltf *gltf, const json_t *node, size_t index) {
    json_t *served = PICK(node, "children", "matrix", "translation", "rotation", "scale", "mesh", "skin");
    json_object_set_new(served, "name", json_sprintf("%d", (int)index));
    if (!gltf->deforms || !has_bind_matrices(gltf, gltf_follow(gltf, node, "skin", "skins")))
        json_object_del(served, "skin");
    return served;
}

/* The nodes of the file's scene, or of its first. With no scene, every node that has no parent. */
static json_t *find_roots(const Gltf *gltf) {
    const json_t *scene = gltf_follow(gltf, gltf->root, "scene", "scenes");
    scene = scene ? scene : json_array_get(json_object_get(gltf->root, "scenes"), 0);
    if (scene)
        return json_incref(json_object_get(scene, "nodes"));
    const json_t *nodes = json_object_get(gltf->root, "nodes");
    json_t *roots = json_array();
    for (size_t i = 0; i < json_array_size(nodes); i++)
        json_array_append_new(roots, json_integer((json_int_t)i));
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        const json_t *children = json_object_get(json_array_get(nodes, i), "children");
        for (size_t j = 0; j < json_array_size(children); j++)
            json_array_set_new(roots, (size_t)json_integer_value(json_array_get(children, j)), json_null());
    }
    for (size_t i = json_array_size(roots); i-- > 0;)
        if (json_is_null(json_array_get(roots, i)))
            json_array_remove(roots, i);
    return roots;
}

static json_t *make_document(const Gltf *gltf) {
    static const struct {
        const char *name;
        Rewrite rewrite;
    } ARRAYS[] = {{"accessors", rewrite_accessor}, {"images", rewrite_image}, {"textures", rewrite_texture},
                  {"materials", rewrite_material}, {"meshes", rewrite_mesh},  {"skins", rewrite_skin},
                  {"nodes", rewrite_node}};
    json_t *document = PICK(gltf->root, "buffers", "bufferViews");
    json_object_update_new(document, json_pack("{s:{s:s}, s:[s], s:[{s:o*}]}", "asset", "version", "2.0",
                                               "extensionsUsed", DRACO, "scenes", "nodes", find_roots(gltf)));
    for (int i = 0; i < COUNT_OF(ARRAYS); i++)
        json_object_set_new(
            document, ARRAYS[i].name,
            rewrite_each(gltf, json_object_get(gltf->root, ARRAYS[i].name), ARRAYS[i].rewrite));
    return document;
}

static int collect(const char *bytes, size_t length, void *text) {
    text_add_bytes(text, bytes, length);
    return 0;
}

static void add_word(Text *text, size_t word) {
    for (int shift = 0; shift < 32; shift += 8)
        text_add_bytes(text, &(char){(char)(word >> shift)}, 1);
}

/* Puts the GLB's header before the JSON, and its other chunks after. */
static void wrap_as_binary(const Gltf *gltf, Text *json) {
    enum { HEADERS = 20 };
    size_t rest = gltf->file->length - gltf->binary_start;
    text_add_bytes(json, "   ", -json->length % 4);
    Text whole = {.failed = json->failed};
    text_add(&whole, "glTF");
    add_word(&whole, 2);
    add_word(&whole, HEADERS + json->length + rest);
    add_word(&whole, json->length);
    text_add(&whole, "JSON%s", text_get(json));
    text_add_bytes(&whole, gltf->file->bytes + gltf->binary_start, rest);
    text_free(json);
    *json = whole;
}

bool gltf_serve(Import *import, bool deforms) {
    Gltf *gltf = import->gltf;
    gltf->deforms = deforms;
    json_t *document = make_document(gltf);
    Text text = {0};
    bool dumped = json_dump_callback(document, collect, &text, JSON_COMPACT) == 0;
    json_decref(document);
    if (gltf->binary_start)
        wrap_as_binary(gltf, &text);
    str_release(import->served);
    import->served = dumped && !text.failed ? str_new(text.bytes, text.length) : NULL;
    text_free(&text);
    /* assimp tells binary from text by the ending alone. */
    import->served_path = path_beside(import->path, gltf->binary_start ? "model.glb" : "model.gltf");
    return import->served || error_no_memory(import->error);
}
