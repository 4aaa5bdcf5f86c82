/* The view, the pointer and the drawing of a script that takes the camera, and the scene menu over it. */
#include "support/desk.h"

static int open_desk(void **state) {
    return desk_open_with(state, "return { items = { { name = 'dart', script = 'dart.lua' } } }",
                          "item:onUpdate(function()\n"
                          "  item.state.z = (item.state.z or 0) + 1\n"
                          "  camera.setPose(Vector3(0, 2, item.state.z), Quaternion())\n"
                          "  camera.captureMouse(true)\n"
                          "  if input.mouseDelta():length() > 0 then print('moved') end\n"
                          "  draw.label(Vector3(0, 2, 100), 'ahead')\n"
                          "  draw.label(Vector3(0, 2, -100), 'behind')\n"
                          "end)");
}

static void sweep(Desk *desk) {
    desk_move(desk, (Point){100, 100});
    desk_move(desk, (Point){200, 150});
    desk_run(desk, 1);
}

/* The desk opens with a tick already run. */
static void start_afresh(Desk *desk) {
    ui_free(&desk->ui);
    sim_destroy(desk->sim);
    SimOptions options = sim_options(desk->scene.text);
    desk->sim = sim_create(&options, &desk->log);
    assert_non_null(desk->sim);
    ui_init(&desk->ui, desk->sim, &desk->sim->models, DESK_WIDTH, DESK_HEIGHT);
}

static void motion_arrives_only_between_a_click_and_escape(void **state) {
    Desk *desk = *state;
    start_afresh(desk);
    sweep(desk); /* before the script has run */
    sweep(desk);
    assert_int_equal(desk_printed(desk, "moved"), 0);
    desk_tap(desk, KEY_MOUSE_LEFT);
    assert_int_equal(ui_cursor(&desk->ui), CURSOR_CAPTURED);
    sweep(desk);
    assert_int_equal(desk_printed(desk, "moved"), 1);
    desk_tap(desk, KEY_ESCAPE);
    sweep(desk);
    assert_int_equal(desk_printed(desk, "moved"), 1);
    assert_int_equal(ui_cursor(&desk->ui), CURSOR_ARROW);
}

static void the_view_glides_between_ticks(void **state) {
    Desk *desk = *state;
    desk_run(desk, 2); /* ticks 2 and 3 */
    ui_advance(&desk->ui, desk->sim, 0, 0.25);
    assert_true(ui_projection(&desk->ui, &desk->sim->world).view.pose.position.z == 2.25);
}

static void a_marker_behind_the_camera_is_hidden(void **state) {
    Desk *desk = *state;
    desk_run(desk, 2);
    desk_draw(desk, (Status){0});
    assert_true(desk_shows(desk, "ahead"));
    assert_false(desk_shows(desk, "behind"));
}

static void orbiting_does_not_aim(void **state) {
    Desk *desk = *state;
    desk_run(desk, 1);
    desk_tap(desk, KEY_TAB);
    sweep(desk);
    assert_int_equal(desk->ui.viewpoint, VIEWPOINT_ORBIT);
    assert_int_equal(desk_printed(desk, "moved"), 0);
    desk_tap(desk, KEY_TAB);
    assert_int_equal(desk->ui.viewpoint, VIEWPOINT_SCRIPT);
}

static void the_menu_takes_keys_but_lets_you_quit(void **state) {
    Desk *desk = *state;
    assert_true(array_push(&desk->ui.menu.entries, (MenuEntry){0}));
    ui_open_menu(&desk->ui, desk->sim);
    desk_tap(desk, KEY_P);
    assert_false(desk->ui.paused);
    desk_key(desk, KEY_LEFT_CTRL, true);
    desk_tap(desk, KEY_Q);
    assert_true(desk->ui.requests.quit);
}

#define SCRIPT_TEST(name) cmocka_unit_test_setup_teardown(name, open_desk, desk_close)

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRIPT_TEST(motion_arrives_only_between_a_click_and_escape),
        SCRIPT_TEST(the_view_glides_between_ticks),
        SCRIPT_TEST(a_marker_behind_the_camera_is_hidden),
        SCRIPT_TEST(orbiting_does_not_aim),
        SCRIPT_TEST(the_menu_takes_keys_but_lets_you_quit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
