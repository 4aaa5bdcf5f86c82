/* What a frame asks of OpenGL as a scene grows. It needs no display. */
#include "platform/display.h"
#include "support/project.h"
#include "ui/figures.h"

/* Copies of each kind of item, in 20 colours and attitudes, on the same 20 places. */
static RenderStats draw_copies(Project *project, int copies, double ahead) {
    char scene[1024];
    snprintf(
        scene, sizeof scene,
        "local kinds = { { shape = 'box' }, { shape = 'sphere' }, { shape = 'capsule' }, { text = 'a' },\n"
        "  { shape = 'box', color = { 1, 1, 1, 0.5 } }, { model = '%s/assets/paper_plane.obj' } }\n"
        "local items = {}\n"
        "for _, kind in ipairs(kinds) do for i = 1, %d do\n"
        "  local n = i %% 20\n"
        "  table.insert(items, { name = 'n' .. #items, position = { n - 10, 1, %g + n }, rotation = { 0, n, "
        "0 },\n"
        "    shape = kind.shape, model = kind.model, text = kind.text, color = kind.color or { n / 20, 0, 0 "
        "} })\n"
        "end end\n"
        "return { items = items }",
        ITEMLAB_ROOT, copies, ahead);
    project_write("scene.lua", scene);
    SimOptions options = sim_options("scene.lua");
    Sim *sim = sim_create(&options, &project->log);
    assert_non_null(sim);
    Error error;
    Display *display = display_open_offscreen(&error);
    assert_non_null(display);
    Renderer *renderer = renderer_create(
        (RendererSetup){display_load_gl, ITEMLAB_ROOT "/assets", &project->log, &sim->models}, &error);
    assert_non_null(renderer);
    Stage stage = {.view = {{{0, 2, 0}, QUAT_IDENTITY}, 60}, .ground = true};
    figures_draw(&(Figures){&sim->models, 1}, &sim->world, (ItemId){0}, &stage);
    RenderStats stats = renderer_draw(renderer, &stage, NULL, (Surface){160, 90, 1});
    stage_free(&stage);
    renderer_destroy(renderer);
    display_close(display);
    sim_destroy(sim);
    project_assert_no_problems(project);
    return stats;
}

static void draw_calls_do_not_grow_with_like_items(void **state) {
    RenderStats few = draw_copies(*state, 20, 20), many = draw_copies(*state, 400, 20);
    assert_int_equal(few.solids, 5 * 20);
    assert_int_equal(many.solids, 5 * 400);
    assert_int_equal(many.draw_calls, few.draw_calls);
}

static void what_is_out_of_view_is_not_drawn(void **state) {
    RenderStats behind = draw_copies(*state, 20, -5000);
    assert_int_equal(behind.solids, 0);
    assert_int_equal(behind.draw_calls, draw_copies(*state, 0, 0).draw_calls);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROJECT_TEST(draw_calls_do_not_grow_with_like_items),
        PROJECT_TEST(what_is_out_of_view_is_not_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
