#include "window/platform/display.h"

#include "core/base/text.h"
#include "core/os/environment.h"
#include "window/platform/events.h"
#include "window/platform/x11_stamps.h"

#include <SDL.h>
#include <math.h>

struct Display {
    SDL_Window *window;
    SDL_GLContext context;
    float scale; /* window coordinates per logical pixel */
    SDL_Cursor *cursors[CURSOR_COUNT];
    Cursor cursor;
    SDL_Rect caret;
    InputClock clock;
    Path dropped;
    bool shown, has_gamepads;
};

static bool is_valid_scale(double scale) {
    return scale >= 0.5 && scale <= 8;
}

static bool load_function(void *library, const char *name, void *function) {
    void *address = SDL_LoadFunction(library, name);
    memcpy(function, &address, sizeof address);
    return address != NULL;
}

/* 0 when it is not set. Xlib is loaded as SDL loads it, so that the program runs where there is none. */
static double xft_dpi(void) {
    void *library = SDL_LoadObject("libX11.so.6");
    if (!library)
        return 0;
    void *(*connect)(const char *);
    char *(*resources)(void *);
    int (*disconnect)(void *);
    double dpi = 0;
    if (load_function(library, "XOpenDisplay", &connect) &&
        load_function(library, "XResourceManagerString", &resources) &&
        load_function(library, "XCloseDisplay", &disconnect)) {
        void *server = connect(NULL);
        const char *all = server ? resources(server) : NULL;
        const char *setting = all ? strstr(all, "Xft.dpi:") : NULL;
        if (setting)
            dpi = strtod(setting + strlen("Xft.dpi:"), NULL);
        if (server)
            disconnect(server);
    }
    SDL_UnloadObject(library);
    return dpi;
}

/* How much larger than its window coordinates the interface should be: ITEMLAB_SCALE, else on X11 Xft.dpi or
 * GDK_SCALE, else 1. Windows, Wayland and macOS scale a window themselves; X11 leaves it to the program. */
static bool find_scale(bool x11, float *scale, Error *error) {
    const char *own = environment_get("ITEMLAB_SCALE"), *gdk = environment_get("GDK_SCALE");
    double number = 1;
    if (own) {
        if (!text_to_number(own, &number) || !is_valid_scale(number))
            return error_set(error, "ITEMLAB_SCALE must be a number from 0.5 to 8, not '%s'", own);
    } else if (x11) {
        number = xft_dpi() / 96;
        if (number <= 1 && !(gdk && text_to_number(gdk, &number)))
            number = 1;
    }
    *scale = is_valid_scale(number) ? (float)number : 1;
    return true;
}

static bool driver_is(const char *name) {
    return strcmp(SDL_GetCurrentVideoDriver(), name) == 0;
}

static bool start_video(void) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    /* The user comes from the editor and presses straight on an item. */
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
    SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1");      /* or Windows would list no choices */
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1"); /* its macro is newer than the oldest SDL that we take */
    return SDL_Init(SDL_INIT_VIDEO) == 0;
}

static bool create_window(Display *display, const char *title, int width, int height, Uint32 flags) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    display->window = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                                       SDL_WINDOW_OPENGL | flags);
    display->context = display->window ? SDL_GL_CreateContext(display->window) : NULL;
    return display->context != NULL;
}

static void stop_video(Display *display) {
    for (int i = 0; i < CURSOR_COUNT; i++)
        SDL_FreeCursor(display->cursors[i]);
    if (display->context)
        SDL_GL_DeleteContext(display->context);
    if (display->window)
        SDL_DestroyWindow(display->window);
    *display = (Display){0};
    SDL_Quit();
}

/* With no display server SDL picks a driver that shows nothing, and reports success. */
static bool shows_nothing(void) {
    return driver_is("dummy") || driver_is("evdev") ||
           (driver_is("offscreen") && !environment_get("SDL_VIDEODRIVER"));
}

static bool windows_scales(void) {
    float dpi = 0;
    return driver_is("windows") && SDL_GetDisplayDPI(0, NULL, &dpi, NULL) == 0 && dpi > 96;
}

/* A window that is scaled up still has to fit on the screen. So does one that nobody gave a size, as Windows
   would centre it with its title out of reach. */
static void scale_size(float scale, WindowSize *size) {
    int frame = driver_is("windows") ? 64 : 0;
    SDL_Rect screen;
    if ((scale > 1 || windows_scales() || (frame > 0 && !size->was_chosen)) &&
        SDL_GetDisplayUsableBounds(0, &screen) == 0)
        scale = fminf(scale, fminf((float)screen.w / (float)size->width,
                                   (float)(screen.h - frame) / (float)size->height));
    size->width = (int)ceilf((float)size->width * scale);
    size->height = (int)ceilf((float)size->height * scale);
}

static bool open_window(Display *display, const char *title, WindowSize size, Error *error) {
    const char *advice = "--headless runs without a window";
    if (!start_video())
        return error_set(error, "there is no display to open a window on (%s); %s", SDL_GetError(), advice);
    if (shows_nothing())
        return error_set(error, "there is no display to open a window on; %s", advice);
    if (!find_scale(driver_is("x11"), &display->scale, error))
        return false;
    if (driver_is("windows"))
        events_date_by_message();
    x11_stamps_start();
    scale_size(display->scale, &size);
    if (!create_window(display, title, size.width, size.height,
                       SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI))
        return error_set(error, "cannot open a window with OpenGL 3.3 (%s); %s", SDL_GetError(), advice);
    SDL_GL_SetSwapInterval(1);
    SDL_StopTextInput(); /* or an input method would swallow the letter keys */
    display->cursors[CURSOR_ARROW] = SDL_CreateSystemCursor(SDL_SYSTEM_CURSOR_ARROW);
    display->cursors[CURSOR_HAND] = SDL_CreateSystemCursor(SDL_SYSTEM_CURSOR_HAND);
    display->cursors[CURSOR_MOVE] = SDL_CreateSystemCursor(SDL_SYSTEM_CURSOR_SIZEALL);
    display->cursors[CURSOR_RESIZE_WIDTH] = SDL_CreateSystemCursor(SDL_SYSTEM_CURSOR_SIZEWE);
    display->cursors[CURSOR_RESIZE_HEIGHT] = SDL_CreateSystemCursor(SDL_SYSTEM_CURSOR_SIZENS);
    return true;
}

Display *display_open(const char *title, WindowSize size, Error *error) {
    Display *display = calloc(1, sizeof *display);
    if (display ? open_window(display, title, size, error) : error_no_memory(error))
        return display;
    display_close(display);
    return NULL;
}

Display *display_open_offscreen(Error *error) {
    /* Where EGL is missing, a hidden window on the desktop does as well. */
    static const char *const DRIVERS[] = {"windows", "offscreen", "x11"};
    Display *display = calloc(1, sizeof *display);
    if (!display) {
        error_no_memory(error);
        return NULL;
    }
    bool has_cause = false;
    for (int i = 0; i < COUNT_OF(DRIVERS); i++) {
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, DRIVERS[i], SDL_HINT_OVERRIDE);
        bool has_driver = start_video();
        if (has_driver && create_window(display, "itemlab", 16, 16, SDL_WINDOW_HIDDEN)) {
            display->scale = 1;
            return display;
        }
        if (!has_cause)
            error_set(error, "--screenshot needs OpenGL 3.3, and there is none (%s)", SDL_GetError());
        has_cause = has_cause || has_driver;
        stop_video(display);
    }
    free(display);
    return NULL;
}

void display_close(Display *display) {
    if (display)
        stop_video(display);
    free(display);
}

GlFunction display_load_gl(const char *name) {
    /* ISO C has no cast from a data pointer to a function pointer. */
    void *address = SDL_GL_GetProcAddress(name);
    GlFunction function;
    memcpy(&function, &address, sizeof function);
    return function;
}

Surface display_surface(const Display *display) {
    int width, height, window_width;
    SDL_GL_GetDrawableSize(display->window, &width, &height);
    SDL_GetWindowSize(display->window, &window_width, NULL);
    width = SDL_max(width, 1);
    return (Surface){width, SDL_max(height, 1),
                     display->scale * (float)width / (float)SDL_max(window_width, 1)};
}

bool display_is_visible(const Display *display) {
    return !(SDL_GetWindowFlags(display->window) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN));
}

double display_refresh_seconds(const Display *display) {
    SDL_DisplayMode mode;
    bool known = SDL_GetDesktopDisplayMode(SDL_GetWindowDisplayIndex(display->window), &mode) == 0;
    return 1.0 / (known && mode.refresh_rate >= 24 ? mode.refresh_rate : 60);
}

void display_read_input(Display *display, Input *input) {
    if (display->shown && !display->has_gamepads)
        events_start_gamepads();
    display->has_gamepads = display->shown;
    events_read(input, &display->clock, display->scale, &display->dropped);
    Surface surface = display_surface(display);
    input->width = (float)surface.width / surface.pixel_scale;
    input->height = (float)surface.height / surface.pixel_scale;
}

bool display_take_dropped(Display *display, Path *path) {
    *path = display->dropped;
    display->dropped.text[0] = '\0';
    return path->text[0] != '\0';
}

void display_set_title(Display *display, const char *title) {
    if (strcmp(SDL_GetWindowTitle(display->window), title) != 0)
        SDL_SetWindowTitle(display->window, title);
}

void display_set_clipboard(const char *text) {
    SDL_SetClipboardText(text);
}

void display_set_cursor(Display *display, Cursor cursor) {
    bool captured = cursor == CURSOR_CAPTURED;
    if (captured != (display->cursor == CURSOR_CAPTURED))
        (void)SDL_SetRelativeMouseMode(captured); /* without it, aiming stops at the window's edge */
    if (cursor != display->cursor && display->cursors[cursor])
        SDL_SetCursor(display->cursors[cursor]);
    display->cursor = cursor;
}

void display_set_typing(Display *display, const Rect *caret) {
    if (caret && !SDL_IsTextInputActive())
        SDL_StartTextInput();
    if (!caret && SDL_IsTextInputActive())
        SDL_StopTextInput();
    if (!caret)
        return;
    float scale = display->scale;
    SDL_Rect place = {(int)(caret->x * scale), (int)(caret->y * scale), 1, (int)(caret->height * scale)};
    if (!SDL_RectEquals(&place, &display->caret))
        SDL_SetTextInputRect(&place);
    display->caret = place;
}

void display_swap(Display *display) {
    SDL_GL_SwapWindow(display->window);
    display->shown = true;
}
