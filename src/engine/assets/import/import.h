/* The state of one model_load, and its steps. assimp parses every format. Its scene stays in the file's
   right-handed axes, and is mirrored as it is copied into the Model.

   A step that returns false has filled the import's error, and the model is refused. */
#pragma once

#include "core/base/text.h"
#include "engine/assets/model.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/scene.h>

typedef struct aiMatrix4x4 Matrix;

#define MATRIX_IDENTITY ((Matrix){.a1 = 1, .b2 = 1, .c3 = 1, .d4 = 1})

static inline Matrix matrix_multiply(Matrix left, Matrix right) {
    aiMultiplyMatrix4(&left, &right);
    return left;
}

/* A vertex as the file has it, but with texture coordinates from the top left and a linear colour. */
typedef struct SourceVertex {
    struct aiVector3D position, normal;
    float uv[2];
    VertexPaint paint;
    Matrix to_model;
} SourceVertex;

/* Which of a mesh's texture coordinates a texture uses, and how they become ours. */
typedef struct TextureMapping {
    int set;
    float u[3], v[3]; /* the factors of u, of v and of 1 */
} TextureMapping;

static inline void texture_mapping_apply(const TextureMapping *mapping, float u, float v, float result[2]) {
    result[0] = mapping->u[0] * u + mapping->u[1] * v + mapping->u[2];
    result[1] = mapping->v[0] * u + mapping->v[1] * v + mapping->v[2];
}

/* A mesh where a node shows it. */
typedef struct SourceMesh {
    const struct aiMesh *mesh;
    const struct aiNode *node;
    unsigned place; /* among the node's meshes */
    Matrix to_model;
} SourceMesh;

typedef struct Import {
    Model *model;
    const char *path;
    ModelOptions options;
    Error *error;
    const struct aiScene *scene;
    struct Gltf *gltf; /* NULL for any other format */

    Path served_path;    /* what assimp takes for the model's path */
    Str *served;         /* and what it reads there */
    Path missing;        /* the first file that assimp could not open, unless a later one stood in for it */
    Path library;        /* the latest file that it did open, such as an OBJ's materials */
    PathList ignored;    /* what the file has that would show, in words */
    PathList unfound;    /* the names of textures */
    bool names_textures; /* some material has a base texture */
} Import;

/* import.c */

/* Adds a warning, once. */
void import_warn(Import *import, const char *format, ...) PRINTF_LIKE(2, 3);
/* Adds to the one warning that lists what is not shown. */
void import_ignore(Import *import, const char *what);

/* files.c */

/* File access for assimp, through import_find_file. */
struct aiFileIO import_file_access(Import *import);
/* Finds a file that the model names, and notes it in Model.files. If there is none, notes where it may come.
 */
bool import_find_file(Import *import, const char *name, Path *found);
/* The same for the scene's `texture`, which is looked for in its own folder only. */
Path import_find_scene_texture(Import *import);
/* The bytes of a regular file, without a byte-order mark. */
Str *import_read_file(const char *path, Error *error);

/* obj.c */

/* An OBJ file, with its numbers as assimp needs them. NULL when out of memory. */
Str *import_tidy_obj(const Str *file);

/* mtl.c */

/* An OBJ's material file, without the lines that assimp would misread. NULL when out of memory. */
Str *import_tidy_mtl(Import *import, const Str *file);

/* textures.c: these give what Material holds, which is 0 if the texture has to be done without. */

int import_texture(Import *import, const char *name, TextureSampler sampler);
/* The same, unless the scene gives another. `name` is empty for a material with no base texture. */
int import_base_texture(Import *import, const char *name, TextureSampler sampler);
/* The colours of `base`, which may be 0, with the alpha that another image gives. */
int import_texture_with_alpha(Import *import, int base, const char *name);

/* materials.c */

/* Empty when the material has no such texture. */
struct aiString import_texture_name(const struct aiMaterial *source, enum aiTextureType type);
bool import_materials(Import *import);
/* For a format other than glTF: of the base texture, or of the emission texture. */
TextureMapping import_mapping(Import *import, const struct aiMaterial *source, bool of_emission);
/* Once the meshes are in: turns off what would cost time and change nothing. */
void import_simplify_materials(Model *model);

/* nodes.c */

/* Adds the nodes, and their meshes. */
bool import_nodes(Import *import);

/* meshes.c */

bool import_mesh(Import *import, const SourceMesh *source, int node);
/* The signs that take the file's axes to ours. */
struct aiVector3D import_mirror(const Import *import);
