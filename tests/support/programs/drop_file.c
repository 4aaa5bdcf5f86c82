/* Usage: drop_file WINDOW URI
   Drops a file on an X11 window as a file manager does, by the XDND protocol. */
#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <stdlib.h>
#include <string.h>

typedef struct Drag {
    Display *display;
    Window source, target;
} Drag;

static Atom atom(const Drag *drag, const char *name) {
    return XInternAtom(drag->display, name, False);
}

static void tell(const Drag *drag, const char *message, long first, long second, long fourth) {
    XEvent event = {.xclient = {.type = ClientMessage,
                                .window = drag->target,
                                .message_type = atom(drag, message),
                                .format = 32,
                                .data.l = {(long)drag->source, first, second, CurrentTime, fourth}}};
    XSendEvent(drag->display, drag->target, False, NoEventMask, &event);
}

static void hand_over(const Drag *drag, const XSelectionRequestEvent *request, const char *uri) {
    XChangeProperty(drag->display, request->requestor, request->property, request->target, 8, PropModeReplace,
                    (const unsigned char *)uri, (int)strlen(uri));
    XChangeProperty(drag->display, request->requestor, request->property, request->target, 8, PropModeAppend,
                    (const unsigned char *)"\r\n", 2);
    XEvent event = {.xselection = {.type = SelectionNotify,
                                   .requestor = request->requestor,
                                   .selection = request->selection,
                                   .target = request->target,
                                   .property = request->property,
                                   .time = request->time}};
    XSendEvent(drag->display, request->requestor, False, NoEventMask, &event);
}

int main(int argc, char **argv) {
    enum { VERSION = 5, INSET = 50 };
    Drag drag = {XOpenDisplay(NULL)};
    if (argc != 3 || !drag.display)
        return 2;
    Window root = DefaultRootWindow(drag.display), child = None;
    drag.target = strtoul(argv[1], NULL, 10);
    drag.source = XCreateSimpleWindow(drag.display, root, 0, 0, 1, 1, 0, 0, 0);
    int x = 0, y = 0;
    XTranslateCoordinates(drag.display, drag.target, root, INSET, INSET, &x, &y, &child);
    XSetSelectionOwner(drag.display, atom(&drag, "XdndSelection"), drag.source, CurrentTime);
    tell(&drag, "XdndEnter", VERSION << 24, (long)atom(&drag, "text/uri-list"), 0);
    tell(&drag, "XdndPosition", 0, x << 16 | y, (long)atom(&drag, "XdndActionCopy"));
    for (;;) {
        XEvent event;
        XNextEvent(drag.display, &event);
        if (event.type == SelectionRequest)
            hand_over(&drag, &event.xselectionrequest, argv[2]);
        else if (event.type == ClientMessage && event.xclient.message_type == atom(&drag, "XdndStatus"))
            tell(&drag, "XdndDrop", 0, CurrentTime, 0);
        else if (event.type == ClientMessage && event.xclient.message_type == atom(&drag, "XdndFinished"))
            return XCloseDisplay(drag.display);
    }
}
