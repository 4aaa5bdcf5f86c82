#include "platform/events.h"
#include "platform/gamepads.h"

#include <SDL.h>

static bool from_key(const SDL_KeyboardEvent *key, InputEvent *event) {
    int place = (int)key->keysym.scancode;
    int label = key_from_name(SDL_GetKeyName(key->keysym.sym));
    *event = (InputEvent){.kind = INPUT_KEY,
                          .key = place,
                          .label = label != KEY_NONE ? label : place, /* as on a Cyrillic layout */
                          .down = key->state == SDL_PRESSED,
                          .repeat = key->repeat != 0};
    return place < KEY_MOUSE_LEFT;
}

static bool from_button(const SDL_MouseButtonEvent *button, float scale, InputEvent *event) {
    *event = (InputEvent){.kind = INPUT_KEY,
                          .key = KEY_MOUSE_LEFT + button->button - SDL_BUTTON_LEFT,
                          .down = button->state == SDL_PRESSED,
                          .at = {(float)button->x / scale, (float)button->y / scale}};
    return button->button >= SDL_BUTTON_LEFT && button->button <= SDL_BUTTON_RIGHT;
}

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
    case SDL_WINDOWEVENT:
        *event =
            (InputEvent){from->window.event == SDL_WINDOWEVENT_LEAVE ? INPUT_POINTER_LEFT : INPUT_FOCUS_LOST};
        return from->window.event == SDL_WINDOWEVENT_LEAVE ||
               from->window.event == SDL_WINDOWEVENT_FOCUS_LOST;
    case SDL_QUIT: *event = (InputEvent){INPUT_CLOSE}; return true;
    default: return gamepads_translate(from, event);
    }
}

void events_read(Input *input, float scale) {
    input->events.count = 0;
    SDL_Event from;
    /* Room is made first, so that with no memory an event waits in SDL's queue rather than being lost. */
    while (array_reserve(&input->events, input->events.count + 1) && SDL_PollEvent(&from)) {
        if (translate(&from, scale, &input->events.at[input->events.count]))
            input->events.count++;
    }
}
