#include "ui/problems.h"

#include "base/file.h"
#include "ui/theme.h"

enum { WIDEST = 620, MOST_CARDS = 3, MESSAGE_ROWS = 8, TRACEBACK_ROWS = 5, STRIPE_ROOM = 10 };

/* A card is laid out twice: first with no canvas, to learn the height of the panel behind it. */
typedef struct Pen {
    Canvas *canvas;
    Point at;
    float width;
} Pen;

static void write_line(Pen *pen, TextStyle style, const char *text) {
    if (pen->canvas)
        theme_line(pen->canvas, pen->at, style, text, pen->width);
    pen->at.y += THEME_LINE;
}

static void write_wrapped(Pen *pen, TextStyle style, const char *text, int rows) {
    for (; *text && rows > 1; rows--) {
        const char *row = text;
        size_t length = theme_wrap(row, theme_cells(pen->width), &text);
        if (pen->canvas)
            canvas_text_bytes(pen->canvas, pen->at, style, row, length);
        pen->at.y += THEME_LINE;
    }
    if (*text)
        write_line(pen, style, text);
}

static void write_heading(Pen *pen, const Problem *problem, Rgba color) {
    const Error *error = &problem->error;
    char tail[48] = "", heading[PATH_SIZE + 64];
    int used = error->line > 0 ? snprintf(tail, sizeof tail, ":%d", error->line) : 0;
    if (problem->count > 1)
        snprintf(tail + used, sizeof tail - (size_t)used, "  ×%d", problem->count);
    const char *kind = problem->severity == SEVERITY_ERROR ? "Error" : "Warning";
    snprintf(heading, sizeof heading, "%s%s", error->file[0] ? path_shorten(error->file).text : kind, tail);
    if (theme_width(heading) > pen->width) /* the line matters more than the folder */
        snprintf(heading, sizeof heading, "…/%s%s", path_name(error->file), tail);
    write_line(pen, theme_bold(color), heading);
    pen->at.y += 2;
}

static void write_source(Pen *pen, const Problem *problem) {
    char text[sizeof problem->source_line + 32];
    const char *code = problem->source_line + strspn(problem->source_line, " \t");
    snprintf(text, sizeof text, " %d │ %s", problem->error.line, code);
    if (pen->canvas)
        canvas_rect(pen->canvas, (Rect){pen->at.x, pen->at.y + 6, pen->width, THEME_LINE + 6}, 4, THEME_WELL);
    pen->at.y += 9;
    write_line(pen, theme_text(THEME_TEXT), text);
    pen->at.y += 3;
}

static void write_traceback(Pen *pen, const char *frames) {
    pen->at.y += 6;
    for (int row = 1; *frames && row <= TRACEBACK_ROWS; row++) {
        char frame[512];
        size_t length = strcspn(frames, "\n");
        const char *next = frames + length + (frames[length] == '\n');
        snprintf(frame, sizeof frame, "%.*s%s", (int)length, frames,
                 row == TRACEBACK_ROWS && *next ? " …" : "");
        write_line(pen, theme_text(THEME_MUTED), frame);
        frames = next;
    }
}

static Rgba color_of(const Problem *problem) {
    return problem->severity == SEVERITY_ERROR ? THEME_ERROR : THEME_WARNING;
}

/* Returns the card's height. */
static float write_card(Canvas *canvas, Rect card, const Problem *problem) {
    Pen pen = {canvas,
               {card.x + THEME_PADDING + STRIPE_ROOM, card.y + THEME_PADDING},
               card.width - 2 * THEME_PADDING - STRIPE_ROOM};
    write_heading(&pen, problem, color_of(problem));
    write_wrapped(&pen, theme_text(THEME_TEXT), problem->error.message, MESSAGE_ROWS);
    if (problem->source_line[0])
        write_source(&pen, problem);
    if (problem->traceback[0])
        write_traceback(&pen, problem->traceback);
    if (problem->consequence[0]) {
        char text[sizeof problem->item + sizeof problem->consequence + 2];
        snprintf(text, sizeof text, "%s%s%s", problem->item, problem->item[0] ? ": " : "",
                 problem->consequence);
        pen.at.y += 6;
        write_wrapped(&pen, theme_text(THEME_WARNING), text, 2);
    }
    return pen.at.y + THEME_PADDING - card.y;
}

static void draw_card(Canvas *canvas, Rect card, const Problem *problem) {
    theme_panel(canvas, card, 1);
    canvas_rect(canvas, card, THEME_RADIUS, rgba_fade(THEME_PANEL, 0.6F)); /* denser, for long reading */
    Rect stripe = {card.x + THEME_GAP, card.y + THEME_PADDING, 3, card.height - 2 * THEME_PADDING};
    canvas_rect(canvas, stripe, 1.5F, color_of(problem));
    write_card(canvas, card, problem);
}

void problems_draw(const Log *log, Rect area, Canvas *canvas) {
    float width = fminf(area.width, WIDEST), right = area.x + area.width;
    float bottom = area.y + area.height - THEME_CHIP_HEIGHT;
    Rect card = {right - width, area.y, width, 0};
    int shown = 0;
    bool full = false;
    for (Severity severity = SEVERITY_ERROR; severity <= SEVERITY_WARNING; severity++) {
        for (int i = log->problems.count - 1; i >= 0 && !full; i--) {
            const Problem *problem = &log->problems.at[i];
            if (problem->severity != severity)
                continue;
            card.height = write_card(NULL, card, problem);
            full = shown == MOST_CARDS || (shown > 0 && card.y + card.height > bottom);
            if (full)
                break;
            draw_card(canvas, card, problem);
            card.y += card.height + THEME_GAP;
            shown++;
        }
    }
    if (full) {
        char text[64];
        snprintf(text, sizeof text, "%d more in the terminal", log->problems.count - shown);
        Chip chip = {.text = text};
        theme_chip(canvas, (Point){right - fminf(theme_chip_width(chip), width), card.y}, chip, width);
    }
}
