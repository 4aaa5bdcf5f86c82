#include "core/os/file.h"
#include "engine/assets/model_cache.h"
#include "support/project.h"
#include "window/render/shapes.h"

/* Counter-clockwise seen from +Z, which it faces in the file's right-handed axes. */
#define TRIANGLE "o sail\nv 1 0 3\nv 2 0 3\nv 1 5 3\nf 1 2 3\n"

static void save(const char *path, const char *text) {
    Error error;
    assert_true(file_write(path, text, strlen(text), &error));
}

static Path make_file(const char *text) {
    Path path = {"a.obj"};
    save(path.text, text);
    return path;
}

static Vec3 corner(const Model *model, int index) {
    const float *at = model->vertices.at[model->indices.at[index]].position;
    return (Vec3){at[0], at[1], at[2]};
}

static double signed_volume(const Model *model) {
    double volume = 0;
    for (int i = 0; i < model->indices.count; i += 3)
        volume += vec3_dot(corner(model, i), vec3_cross(corner(model, i + 1), corner(model, i + 2))) / 6;
    return volume;
}

TEST(import_mirrors_positions_normals_and_winding) {
    const char *files[] = {TRIANGLE, "o sail\nv 1 0 3\nv 2 0 3\nv 1 5 3\nvn 0 0 1\nf 1//1 2//1 3//1\n"};
    for (int i = 0; i < COUNT_OF(files); i++) {
        Path path = make_file(files[i]);
        Model model;
        Error error;
        assert_true(model_load(&model, path.text, (ModelOptions){0}, &error));
        assert_near(vec3_distance(model.bounds.low, (Vec3){1, 0, -3}), 0, 1e-6);
        assert_near(vec3_distance(model.bounds.high, (Vec3){2, 5, -3}), 0, 1e-6);
        assert_near(model.vertices.at[0].normal[2], -1, 1e-6);
        assert_near(signed_volume(&model), 2.5 * 3 / 3, 1e-6);
        assert_string_equal(str_text(model.nodes.at[model.parts.at[0].node].name), "sail");
        model_free(&model);
        project_remove(path.text);
    }
}

TEST(the_paper_plane_points_forward) {
    Model model;
    Error error;
    assert_true(model_load(&model, ITEMLAB_ROOT "/assets/paper_plane.obj", (ModelOptions){0}, &error));
    assert_int_equal(model.warnings.count, 0);
    assert_near(model.bounds.high.z - model.bounds.low.z, 0.45, 1e-6);
    for (int i = 0; i < model.indices.count; i++)
        assert_true(corner(&model, i).z < model.bounds.high.z || corner(&model, i).x == 0);
    assert_int_equal(model.files.count, 1);
    assert_contains(str_text(model.files.at[0]), "paper_plane.mtl");
    model_free(&model);
}

TEST(a_damaged_model_warns_once_and_never_replaces_a_good_one) {
    const char *damaged[] = {"", "this is no model at all\n", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n"};
    for (int i = 0; i < COUNT_OF(damaged); i++) {
        Path path = make_file(damaged[i]);
        Log log = {0};
        ModelCache cache = {.log = &log};
        const Model *model = model_cache_get(&cache, path.text, (ModelOptions){0});
        assert_ptr_equal(model_cache_get(&cache, path.text, (ModelOptions){0}), model);
        assert_true(cache.entries.at[0]->is_placeholder && signed_volume(model) > 0);
        assert_int_equal(log.problems.count, 1);
        assert_int_equal(log.problems.at[0].count, 1);
        for (int broken = 0; broken < 2; broken++) {
            save(path.text, broken ? damaged[i] : TRIANGLE);
            assert_true(model_cache_reload(&cache, path.text));
            assert_int_equal(log.problems.count, broken);
            assert_int_equal(model->indices.count, 3);
        }
        model_cache_free(&cache);
        log_free(&log);
        project_remove(path.text);
    }
}

TEST(shapes_enclose_their_volumes) {
    const double volumes[] = {1, M_PI / 6, M_PI / 6, M_PI / 4, M_PI / 12};
    for (SolidKind kind = 0; kind < SOLID_MODEL; kind++) {
        Model model;
        assert_true(shape_make(&model, kind, 64));
        assert_near(signed_volume(&model), volumes[kind], 0.003);
        model_free(&model);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROJECT_TEST(import_mirrors_positions_normals_and_winding),
        cmocka_unit_test(the_paper_plane_points_forward),
        PROJECT_TEST(a_damaged_model_warns_once_and_never_replaces_a_good_one),
        cmocka_unit_test(shapes_enclose_their_volumes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
