/* From scenes, models and scripts to the draw list. data/models holds one crane in every format: a tiled 1 m
   `base`, and at a height of 1.25 m an `arm` that points along the file's -Z, with a `beam` and a `hook`. */
#include "core/os/file.h"
#include "core/os/memory.h"
#include "support/project.h"
#include "window/draw/text_metrics.h"
#include "window/view/item_view.h"

#define MODELS ITEMLAB_ROOT "/tests/data/models/"

static void assert_at(Vec3 actual, Vec3 expected) {
    assert_near(vec3_distance(actual, expected), 0, 1e-5);
}

static void open_item(Project *project, const char *keys, const char *script) {
    char scene[1024];
    snprintf(scene, sizeof scene, "return { items = { { name = 'it', script = 'it.lua', %s } } }", keys);
    project_write("scene.lua", scene);
    project_write("it.lua", script);
    project_open(project, "scene.lua");
}

static DrawList3d draw(Project *project, double blend) {
    Sim *sim = project->session.sim;
    DrawList3d draw_list = {0};
    item_view_draw(&(ItemView){&sim->models, blend}, &sim->world, project_item(project, "it")->id,
                   &draw_list);
    return draw_list;
}

static void assert_spans(Project *project, Vec3 low, Vec3 high) {
    ItemBox box = item_view_box(&(ItemView){&project->session.sim->models, 1}, project_item(project, "it"));
    assert_at(vec3_sub(box.centre, box.half), low);
    assert_at(vec3_add(box.centre, box.half), high);
}

static void nodes_are_drawn_where_and_as_scripts_leave_them(void **state) {
    open_item(*state,
              "position = {10, 0, 0}, rotation = {0, 90, 0}, nodes = {"
              "{ name = 'slide', nodes = { { name = 'lamp', radius = 0.5, position = {0, 2, 0} } } },"
              "{ name = 'off', nodes = { { shape = 'box' } } }, { shape = 'box', visible = false } }",
              "item:subNode('off'):setEnabled(false)\n"
              "item:material('lamp'):setBaseColor(0.5, 0, 0, 1)\n"
              "item:material('lamp'):setEmissionColor(0, 0.25, 0, 1)\n"
              "local slide = item:subNode('slide')\n"
              "item:onUpdate(function() slide:setPosition(slide:getPosition() + Vector3(0, 0, 1)) end)");
    DrawList3d draw_list = draw(*state, 0.25);
    assert_int_equal(draw_list.solids.count, 1);
    const Solid *lamp = draw_list.solids.at;
    assert_at(lamp->pose.position, (Vec3){11.25, 2, 0}); /* a quarter of the way through the second tick */
    assert_at((Vec3){lamp->color.r, lamp->emission.g, lamp->highlight}, (Vec3){0.5, 0.25, 1});
    assert_spans(*state, (Vec3){-0.5, 1.5, 1.5}, (Vec3){0.5, 2.5, 2.5});
    draw_list_3d_free(&draw_list);
}

static void text_lies_on_the_front_of_a_shape(void **state) {
    open_item(*state, "text = 'a', size = {1, 1, 3}, rotation = {0, 90, 0}", "");
    DrawList3d draw_list = draw(*state, 1);
    assert_int_equal(draw_list.texts.count, 1);
    assert_at(draw_list.texts.at[0].pose.position, (Vec3){-1.505, 0, 0});
    draw_list_3d_free(&draw_list);
}

static void text_is_aligned_and_anchored(void **state) {
    open_item(*state, "text = 'a\\r\\n日本', textSize = 2, textAlignment = 'Right', textAnchor = 'LowerLeft'",
              "\n");
    DrawList3d draw_list = draw(*state, 1);
    double cell = text_cell_width(1), line = text_line_height(1), baseline = line - text_baseline(1);
    const Vec3 expected[] = {
        {3 * cell, baseline + line, 'a'}, {0, baseline, 0x65E5}, {2 * cell, baseline, 0x672C}};
    assert_int_equal(draw_list.letters.count, 3);
    for (int i = 0; i < 3; i++)
        assert_at(
            (Vec3){draw_list.letters.at[i].x, draw_list.letters.at[i].y, draw_list.letters.at[i].character},
            expected[i]);
    assert_spans(*state, (Vec3){0}, (Vec3){8 * cell, 4 * line, 0});
    draw_list_3d_free(&draw_list);
}

static void every_format_gives_the_same_crane(void **state) {
    Project *project = *state;
    const char *files[] = {"model = '" MODELS "crane.obj'", "model = '" MODELS "crane.gltf'",
                           "model = '" MODELS "crane.glb'", "model = '" MODELS "crane.fbx'"};
    for (int i = 0; i < COUNT_OF(files); i++) {
        open_item(project, files[i], "item:subNode('hook') item:material('paint')");
        project_assert_no_problems(project);
        assert_spans(project, (Vec3){-0.5, 0, -0.5}, (Vec3){0.5, 1.5, 1.75});
        DrawList3d draw_list = draw(project, 1);
        assert_int_equal(draw_list.solids.count, 1);
        assert_int_equal(draw_list.solids.at[0].part, 0);
        draw_list_3d_free(&draw_list);
        const Model *model = &project->session.sim->models.entries.at[0]->model;
        const Image *tiles =
            &model->textures.at[model->materials.at[model->parts.at[0].material].base_texture - 1].image;
        assert_int_equal(tiles->width, 16);
        assert_memory_equal(tiles->pixels, "\xe6\x3c\x32\xff", 4);
        /* glTF's colours are linear, and the others' are sRGB. */
        assert_near(model->materials.at[model->parts.at[1].material].color.g, i == 1 || i == 2 ? 0.7354 : 0.5,
                    1e-4);
        session_close(&project->session);
    }
}

static void a_models_nodes_turn_and_vanish_one_by_one(void **state) {
    Project *project = *state;
    const char *files[] = {"size = {2, 2, 2}, model = '" MODELS "crane.glb'",
                           "size = {2, 2, 2}, model = '" MODELS "crane.fbx'"};
    for (int i = 0; i < COUNT_OF(files); i++) {
        open_item(project, files[i],
                  "assert((item:subNode('hook'):getGlobalPosition() - Vector3(0, 1.5, 3)):length() < 1e-5)\n"
                  "item:subNode('arm'):setRotation(Quaternion())\n"
                  "item:subNode('base'):setEnabled(false)\n"
                  "item:material('steel'):setBaseColor(0, 0, 0.75, 1)");
        project_assert_no_problems(project);
        assert_spans(project, (Vec3){-0.5, 1, -0.5}, (Vec3){3.5, 3, 0.5});
        DrawList3d draw_list = draw(project, 1);
        assert_int_equal(draw_list.solids.count, 2);
        assert_near(draw_list.solids.at[0].color.r, 1, 1e-6);
        assert_near(draw_list.solids.at[1].color.b, 0.75, 0);
        draw_list_3d_free(&draw_list);
        session_close(&project->session);
    }
}

/* In a binary FBX file, a setting's value follows its name, three strings and a byte for its type. */
static void change_setting(Str *file, const char *name, const void *value, size_t size) {
    char *at = memory_find(file->bytes, file->length, name, strlen(name));
    assert_non_null(at);
    at += strlen(name);
    for (int i = 0; i < 3; i++)
        at += 5 + at[1];
    memcpy(at + 1, value, size);
}

static void fbx_centimetres_and_z_up_are_converted(void **state) {
    Error error;
    Str *file = file_read(MODELS "crane.fbx", 1 << 20, &error);
    assert_non_null(file);
    change_setting(file, "UnitScaleFactor", &(double){1}, sizeof(double));
    change_setting(file, "UpAxis", &(int32_t){2}, sizeof(int32_t));
    change_setting(file, "FrontAxis", &(int32_t){1}, sizeof(int32_t));
    change_setting(file, "FrontAxisSign", &(int32_t){-1}, sizeof(int32_t));
    assert_true(file_write("small.fbx", file->bytes, file->length, &error));
    str_release(file);
    open_item(*state, "model = 'small.fbx'", "\n");
    assert_spans(*state, (Vec3){-0.005, -0.0175, 0}, (Vec3){0.005, 0.005, 0.015});
}

#define CORNERS "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 2 0\n"

static void a_saved_model_rebuilds_its_nodes(void **state) {
    Project *project = *state;
    open_item(project, "model = 'late.obj'",
              "local flap = item:subNode('flap')\n"
              "item:onUpdate(function() flap:setPosition(Vector3(0, 0, 5)) end)");
    assert_int_equal(project->log.problems.count, 1);
    assert_int_equal(project->log.error_count, 0);
    project_write("late.obj", CORNERS "o body\nf 1 2 3\no flap\nf 1 2 4\n");
    project_run(project, 2);
    project_assert_no_problems(project);
    assert_spans(project, (Vec3){0}, (Vec3){1, 2, 5});
    project_write("late.obj", CORNERS "o flap\nf 1 2 3\n");
    project_run(project, 2);
    project_assert_no_problems(project);
    assert_spans(project, (Vec3){0, 0, 5}, (Vec3){1, 1, 5});
}

static void a_saved_model_revives_a_script_that_missed_a_node(void **state) {
    Project *project = *state;
    project_write("a.obj", CORNERS "o body\nf 1 2 3\n");
    open_item(project, "model = 'a.obj'", "item:subNode('flap')");
    assert_true(project_item(project, "it")->suspended);
    project_write("a.obj", CORNERS "o flap\nf 1 2 3\n");
    project_run(project, 2);
    assert_false(project_item(project, "it")->suspended);
    project_assert_no_problems(project);
}

static void a_model_that_the_scene_cannot_take_up_is_still_drawn(void **state) {
    Project *project = *state;
    project_write("a.obj", CORNERS "o body\nf 1 2 3\n");
    open_item(project, "model = 'a.obj', nodes = { { name = 'flap' } }",
              "item:subNode('flap'):setEnabled(false)");
    project_write("a.obj", CORNERS "o a\nf 1 2 3\no b\nf 1 2 3\no flap\nf 1 2 4\n");
    project_run(project, 2);
    assert_int_equal(project->log.problems.count, 1);
    assert_contains(project->log.problems.at[0].error.message, "two nodes");
    assert_spans(project, (Vec3){0}, (Vec3){1, 2, 0});
    project_write("a.obj", CORNERS "o body\nf 1 2 3\n");
    project_run(project, 2);
    project_assert_no_problems(project);
}

static void a_file_that_crashes_the_importer_does_not_end_the_run(void **state) {
    open_item(*state, "model = '" MODELS "crashes_assimp_5.2.fbx'",
              "item:onStart(function() item.state.ran = 1 end)");
    assert_near(project_state(*state, "it", "ran"), 1, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROJECT_TEST(nodes_are_drawn_where_and_as_scripts_leave_them),
        PROJECT_TEST(text_lies_on_the_front_of_a_shape),
        PROJECT_TEST(text_is_aligned_and_anchored),
        PROJECT_TEST(every_format_gives_the_same_crane),
        PROJECT_TEST(a_models_nodes_turn_and_vanish_one_by_one),
        PROJECT_TEST(fbx_centimetres_and_z_up_are_converted),
        PROJECT_TEST(a_saved_model_rebuilds_its_nodes),
        PROJECT_TEST(a_saved_model_revives_a_script_that_missed_a_node),
        PROJECT_TEST(a_model_that_the_scene_cannot_take_up_is_still_drawn),
        PROJECT_TEST(a_file_that_crashes_the_importer_does_not_end_the_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
