#include "window/platform/events.h"

#include "core/base/utf8.h"
#include "core/os/clock.h"
#include "window/platform/x11_stamps.h"

#include <SDL.h>
#include <math.h>

_Static_assert(KEY_PAD_A + SDL_CONTROLLER_BUTTON_DPAD_RIGHT == KEY_PAD_RIGHT, "buttons are in SDL's order");
_Static_assert((int)SDL_CONTROLLER_AXIS_TRIGGERRIGHT == (int)AXIS_RIGHT_TRIGGER, "axes are in SDL's order");

void events_start_gamepads(void) {
    (void)SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
}

/* A filter runs while the event's message is being handled. */
static int date_back(void *context, SDL_Event *event) {
    (void)context;
    if (event->type >= SDL_MOUSEMOTION && event->type <= SDL_MOUSEBUTTONUP)
        event->common.timestamp -= clock_message_age();
    return 1;
}

void events_date_by_message(void) {
    SDL_SetEventFilter(date_back, NULL);
}

static bool from_axis(const SDL_ControllerAxisEvent *axis, InputEvent *event) {
    double value = fmax((double)axis->value / SDL_JOYSTICK_AXIS_MAX, -1);
    /* SDL's Y axes point down, and ours point up. */
    bool points_down = axis->axis == AXIS_LEFT_Y || axis->axis == AXIS_RIGHT_Y;
    *event = (InputEvent){.kind = INPUT_AXIS, .key = axis->axis, .value = points_down ? -value : value};
    return axis->axis < AXIS_COUNT;
}

static bool from_gamepad(const SDL_Event *from, InputEvent *event) {
    switch (from->type) {
    case SDL_CONTROLLERDEVICEADDED:
        if (!SDL_GameControllerFromInstanceID(SDL_JoystickGetDeviceInstanceID(from->cdevice.which)))
            (void)SDL_GameControllerOpen(from->cdevice.which); /* SDL keeps it, and SDL_Quit closes it */
        return false;
    case SDL_CONTROLLERDEVICEREMOVED:
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(from->cdevice.which));
        *event = (InputEvent){INPUT_GAMEPAD_LEFT};
        return true;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        *event = (InputEvent){.kind = INPUT_KEY,
                              .key = KEY_PAD_A + from->cbutton.button,
                              .label = KEY_PAD_A + from->cbutton.button,
                              .down = from->cbutton.state == SDL_PRESSED};
        return from->cbutton.button <= SDL_CONTROLLER_BUTTON_DPAD_RIGHT;
    case SDL_CONTROLLERAXISMOTION: return from_axis(&from->caxis, event);
    default: return false;
    }
}

static bool from_key(const SDL_KeyboardEvent *key, InputEvent *event) {
    int place = (int)key->keysym.scancode;
    int label = key_from_name(SDL_GetKeyName(key->keysym.sym));
    *event = (InputEvent){.kind = INPUT_KEY,
                          .key = place,
                          .label = label != KEY_NONE ? label : place, /* as on a Cyrillic layout */
                          .down = key->state == SDL_PRESSED,
                          .repeat = key->repeat != 0,
                          .control = (key->keysym.mod & KMOD_CTRL) != 0,
                          .shift = (key->keysym.mod & KMOD_SHIFT) != 0};
    return place < KEY_MOUSE_LEFT;
}

static bool from_button(const SDL_MouseButtonEvent *button, float scale, InputEvent *event) {
    *event = (InputEvent){.kind = INPUT_KEY,
                          .key = KEY_MOUSE_LEFT + button->button - SDL_BUTTON_LEFT,
                          .down = button->state == SDL_PRESSED,
                          .at = {(float)button->x / scale, (float)button->y / scale}};
    return button->button >= SDL_BUTTON_LEFT && button->button <= SDL_BUTTON_RIGHT;
}

static bool from_window(const SDL_WindowEvent *window, InputEvent *event) {
    *event = (InputEvent){window->event == SDL_WINDOWEVENT_LEAVE ? INPUT_POINTER_LEFT : INPUT_FOCUS_LOST};
    return window->event == SDL_WINDOWEVENT_LEAVE || window->event == SDL_WINDOWEVENT_FOCUS_LOST;
}

/* Takes as much of `text` as fits. */
static bool from_text(InputKind kind, const char *text, InputEvent *event) {
    *event = (InputEvent){kind};
    SDL_strlcpy(event->text, text, sizeof event->text);
    utf8_drop_partial_tail(event->text);
    return true;
}

static bool is_paste(const InputEvent *event) {
    return event->kind == INPUT_KEY && event->down && SDL_IsTextInputActive() &&
           ((event->control && event->label == KEY_V) || (event->shift && event->label == KEY_INSERT));
}

static void paste(Input *input, double time) {
    enum { MOST_PIECES = 64 }; /* more than any field holds, so that the field can tell */
    char *text = SDL_GetClipboardText();
    const char *rest = text ? text : "";
    for (int i = 0; *rest && i < MOST_PIECES; i++) {
        InputEvent event;
        from_text(INPUT_TEXT, rest, &event);
        event.time = time;
        if (!array_push(&input->events, event))
            break;
        rest += strlen(event.text);
    }
    SDL_free(text);
}

/* False for an event that the program does not use. */
static bool translate(const SDL_Event *from, float scale, InputEvent *event) {
    switch (from->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP: return from_key(&from->key, event);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: return from_button(&from->button, scale, event);
    case SDL_MOUSEMOTION:
        *event = (InputEvent){.kind = INPUT_MOTION,
                              .at = {(float)from->motion.x / scale, (float)from->motion.y / scale},
                              .motion = {(float)from->motion.xrel, (float)from->motion.yrel}};
        return true;
    case SDL_MOUSEWHEEL:
        *event = (InputEvent){.kind = INPUT_WHEEL, .notches = from->wheel.preciseY};
        return true;
    case SDL_WINDOWEVENT: return from_window(&from->window, event);
    case SDL_TEXTINPUT: return from_text(INPUT_TEXT, from->text.text, event);
    case SDL_TEXTEDITING: return from_text(INPUT_COMPOSITION, from->edit.text, event);
    case SDL_TEXTEDITING_EXT:
        from_text(INPUT_COMPOSITION, from->editExt.text ? from->editExt.text : "", event);
        SDL_free(from->editExt.text);
        return true;
    case SDL_QUIT: *event = (InputEvent){INPUT_CLOSE}; return true;
    default: return from_gamepad(from, event);
    }
}

/* Gives the time of the next event, or NAN. */
static double take_stamp(const SDL_UserEvent *stamp, Input *input, InputClock *clock) {
    if (stamp->code == X11_STAMP_NONE)
        return NAN;
    double time = input_clock_convert(clock, stamp->windowID, clock_now());
    if (stamp->code == X11_STAMP_NEXT)
        return time;
    InputEvent *previous = input->events.count > 0 ? &input->events.at[input->events.count - 1] : NULL;
    if (previous && previous->kind == INPUT_MOTION && isnan(previous->time))
        previous->time = time;
    return NAN;
}

void events_read(Input *input, InputClock *clock, float scale, Path *dropped) {
    input->events.count = 0;
    double time = NAN;
    SDL_Event from;
    /* Room is made first, so that with no memory an event waits in SDL's queue rather than being lost. */
    while (array_reserve(&input->events, input->events.count + 1) && SDL_PollEvent(&from)) {
        InputEvent *event = &input->events.at[input->events.count];
        if (from.type == SDL_USEREVENT)
            time = take_stamp(&from.user, input, clock);
        if (from.type == SDL_DROPFILE)
            *dropped = path_join(".", from.drop.file);
        if (from.type == SDL_DROPFILE || from.type == SDL_DROPTEXT)
            SDL_free(from.drop.file);
        if (!translate(&from, scale, event))
            continue;
        event->time = isnan(time) ? input_clock_date(clock, 1e-3 * (SDL_GetTicks() - from.common.timestamp),
                                                     clock_now())
                                  : time;
        time = NAN;
        if (is_paste(event))
            paste(input, event->time);
        else
            input->events.count++;
    }
    input_clock_finish(clock, input, clock_now());
}
