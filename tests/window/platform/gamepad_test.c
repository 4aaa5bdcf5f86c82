/* From a virtual controller, through SDL, to the input record. */
#include "support/check.h"
#include "window/platform/events.h"

#include <SDL.h>

static InputEvent find(Input *input, InputKind kind, int key) {
    events_read(input, &(InputClock){0}, 1, &(Path){""});
    for (int i = input->events.count - 1; i >= 0; i--) {
        if (input->events.at[i].kind == kind && input->events.at[i].key == key)
            return input->events.at[i];
    }
    fail_msg("no event of kind %d for %d", kind, key);
    return (InputEvent){0};
}

TEST(a_controller_is_plugged_in_used_and_unplugged_twice) {
    Input input = {0};
    events_start_gamepads();
    for (int round = 0; round < 2; round++) {
        int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                               SDL_CONTROLLER_BUTTON_MAX, 0);
        assert_true(device >= 0);
        events_read(&input, &(InputClock){0}, 1, &(Path){""});
        events_read(&input, &(InputClock){0}, 1, &(Path){""});
        SDL_Joystick *joystick = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(device));
        assert_non_null(joystick);
        SDL_JoystickSetVirtualAxis(joystick, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
        assert_near(find(&input, INPUT_AXIS, AXIS_LEFT_Y).value, 1, 0);
        SDL_JoystickSetVirtualAxis(joystick, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
        assert_near(find(&input, INPUT_AXIS, AXIS_RIGHT_TRIGGER).value, 1, 0);
        SDL_JoystickSetVirtualButton(joystick, SDL_CONTROLLER_BUTTON_LEFTSHOULDER, SDL_PRESSED);
        assert_true(find(&input, INPUT_KEY, key_from_name("Gamepad Left Shoulder")).down);
        SDL_JoystickDetachVirtual(device);
        find(&input, INPUT_GAMEPAD_LEFT, 0);
    }
    array_free(&input.events);
    SDL_Quit();
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_controller_is_plugged_in_used_and_unplugged_twice)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
