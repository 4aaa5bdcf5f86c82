#include "window/workbench/inspector.h"

#include "core/base/hash.h"
#include "tools/session/formats/tuning_file.h"
#include "window/workbench/arrange/panel.h"
#include "window/workbench/properties.h"
#include "window/workbench/typed_number.h"
#include "window/workbench/workbench.h"
#include "window/workbench/write_values.h"

enum { TREE_ROW = 20, DEEPEST = 12 };

#define ENDLESS 1e7F /* pixels: the column that rows are cut from */

static void draw_list(Workbench *workbench, Rect view) {
    Widgets *widgets = &workbench->widgets;
    Inspector *inspector = &workbench->inspector;
    const World *world = &workbench->sim->world;
    int count = world->items.count - world->destroyed_count;
    Rect list = widget_begin_scroll(widgets, view, (float)count * WIDGET_ROW, &inspector->list_offset);
    for (int i = 0, rows = 0; i < world->items.count; i++) {
        const Item *item = world->items.at[i];
        Rect row = {list.x, list.y + (float)rows * WIDGET_ROW, list.width, WIDGET_ROW};
        if (item->destroyed || (float)++rows * WIDGET_ROW <= inspector->list_offset)
            continue;
        if (row.y >= view.y + view.height)
            break;
        if (widget_hovered(widgets, row))
            canvas_rect(&widgets->canvas, row, THEME_RADIUS / 2.0F, THEME_WELL);
        if (widget_clicked(widgets, row))
            ui_select(workbench->ui, item->id);
        row = rect_inset(row, THEME_GAP / 2.0F, 0);
        Rgba color = item_id_equal(item->id, workbench->ui->selected) ? THEME_ACCENT : THEME_TEXT;
        rect_cut_left(&row, widget_label(widgets, row, theme_text(color), str_text(item->name)) + THEME_GAP);
        widget_label_right(widgets, row, theme_text(item->suspended ? THEME_ERROR : THEME_MUTED),
                           path_name(str_text(item->def->script)));
    }
    widget_end_scroll(widgets);
}

static int find_toggled(const Inspector *inspector, uint64_t path) {
    for (int i = 0; i < inspector->toggled.count; i++) {
        if (inspector->toggled.at[i] == path)
            return i;
    }
    return -1;
}

static void toggle(Inspector *inspector, uint64_t path) {
    int index = find_toggled(inspector, path);
    if (index >= 0)
        array_remove(&inspector->toggled, index);
    else
        (void)array_push(&inspector->toggled, path);
}

/* Draws a heading, and says whether its section is open. Sections start open. */
static bool section(Workbench *workbench, Rect *column, const char *name, const char *aside) {
    Widgets *widgets = &workbench->widgets;
    Inspector *inspector = &workbench->inspector;
    uint64_t path = hash_bytes(0, name, strlen(name));
    bool open = find_toggled(inspector, path) < 0;
    rect_cut_top(column, THEME_GAP / 2.0F);
    Rect row = rect_cut_top(column, WIDGET_ROW);
    if (widget_tree_row(widgets, row, 0, open ? BRANCH_OPEN : BRANCH_CLOSED, "", ""))
        toggle(inspector, path);
    rect_cut_left(&row, WIDGET_INDENT);
    widget_label(widgets, row, theme_bold(THEME_TEXT), name);
    widget_label_right(widgets, row, theme_text(THEME_MUTED), aside);
    return open;
}

/* So that a tiny negative number does not show as -0.0. */
static double zero_if_tiny(double number, int decimals) {
    return fabs(number) < 0.5 * pow(10, -decimals) ? 0 : typed_number_shown(number);
}

static void draw_triple(Widgets *widgets, Rect *column, const char *name, Vec3 triple, int decimals) {
    char text[128];
    /* The columns close up in a narrow panel. */
    int cells = (theme_cells(column->width - WIDGET_INDENT - THEME_GAP - theme_width(name)) - 2) / 3;
    cells = cells < 0 ? 0 : cells > 7 ? 7 : cells;
    snprintf(text, sizeof text, "%*.*f %*.*f %*.*f", cells, decimals, zero_if_tiny(triple.x, decimals), cells,
             decimals, zero_if_tiny(triple.y, decimals), cells, decimals, zero_if_tiny(triple.z, decimals));
    widget_tree_row(widgets, rect_cut_top(column, TREE_ROW), 0, BRANCH_LEAF, name, text);
}

/* A click on a leaf of the state watches it, or ends that. */
static void offer_watch(Workbench *workbench, Rect row, int depth, const char *key) {
    Widgets *widgets = &workbench->widgets;
    AutoPause *auto_pause = &workbench->auto_pause;
    const Item *item = workbench_selected(workbench);
    Error error;
    if (item && widget_clicked(widgets, row) && !auto_pause_unwatch(auto_pause, item, key))
        toasts_show(&workbench->ui->toasts, auto_pause_watch(auto_pause, item, key, &error)
                                                ? "The run will pause when this changes"
                                                : error.message);
    bool watched = item && auto_pause_is_watching(auto_pause, item, key);
    Point dot = {row.x + (float)depth * WIDGET_INDENT + 6, row.y + row.height / 2};
    if (watched || widget_hovered(widgets, row))
        canvas_circle(&widgets->canvas, dot, 3, watched ? THEME_ACCENT : rgba_fade(THEME_MUTED, 0.5F));
}

static void draw_components(Workbench *workbench, Rect *column, Value value, const char *parent, int depth) {
    for (int i = 0; i < value_component_count(value.kind); i++) {
        char text[32];
        snprintf(text, sizeof text, "%.9g", typed_number_shown(value.components[i]));
        const char *name = properties_component_name(value.kind, i);
        Rect row = rect_cut_top(column, TREE_ROW);
        widget_tree_row(&workbench->widgets, row, depth, BRANCH_LEAF, name, text);
        char key[2 * AUTO_PAUSE_KEY_SIZE];
        snprintf(key, sizeof key, "%.*s.%s", AUTO_PAUSE_KEY_SIZE, parent, name);
        offer_watch(workbench, row, depth, key);
    }
}

static void name_key(char *key, size_t size, const char *parent, const Entry *entry, int index) {
    char number[16];
    snprintf(number, sizeof number, "%d", index + 1);
    snprintf(key, size, "%.*s%s%.*s", AUTO_PAUSE_KEY_SIZE, parent, *parent ? "." : "", AUTO_PAUSE_KEY_SIZE,
             entry->key ? entry->key->bytes : number);
}

static void draw_table(Workbench *workbench, Rect *column, const Table *table, uint64_t parent,
                       const char *parent_key, int depth) {
    Widgets *widgets = &workbench->widgets;
    Inspector *inspector = &workbench->inspector;
    for (int i = 0; table && i < table->count; i++) {
        const Entry *entry = &table->entries[i];
        uint64_t path = entry->key ? hash_bytes(parent, entry->key->bytes, entry->key->length)
                                   : hash_bytes(parent, &i, sizeof i);
        bool is_table = entry->value.kind == VALUE_TABLE;
        bool opens = depth < DEEPEST && (is_table ? table_count(entry->value.table)
                                                  : value_component_count(entry->value.kind)) > 0;
        bool open = opens && find_toggled(inspector, path) >= 0;
        Rect row = rect_cut_top(column, TREE_ROW);
        bool shows = widget_shows(widgets, row);
        char key[3 * AUTO_PAUSE_KEY_SIZE];
        if (shows || open)
            name_key(key, sizeof key, parent_key, entry, i);
        if (shows && !opens)
            offer_watch(workbench, row, depth, key);
        if (shows) {
            char index[16], text[128];
            snprintf(index, sizeof index, "[%d]", i + 1);
            properties_summarise(&workbench->sim->world, entry->value, text, sizeof text);
            Branch branch = open ? BRANCH_OPEN : BRANCH_CLOSED;
            if (widget_tree_row(widgets, row, depth, opens ? branch : BRANCH_LEAF,
                                entry->key ? entry->key->bytes : index, text))
                toggle(inspector, path);
        }
        if (open && is_table)
            draw_table(workbench, column, entry->value.table, path, key, depth + 1);
        else if (open)
            draw_components(workbench, column, entry->value, key, depth + 1);
    }
}

static void draw_item(Workbench *workbench, const Item *item, Rect view) {
    Widgets *widgets = &workbench->widgets;
    Inspector *inspector = &workbench->inspector;
    Rect column = widget_begin_scroll(widgets, view, inspector->height, &inspector->offset);
    float top = column.y;
    column.height = ENDLESS;
    if (item->suspended)
        widget_label(widgets, rect_cut_top(&column, WIDGET_ROW), theme_text(THEME_ERROR),
                     "Stopped until its script is saved");
    if (section(workbench, &column, "Pose", "")) {
        draw_triple(widgets, &column, "position", item->pose.position, 2);
        draw_triple(widgets, &column, "rotation", quat_to_euler(item->pose.rotation), 1);
    }
    /* Above the state, whose rows come and go, so that a slider stays under the pointer. */
    if (table_count(item->declared) > 0 && section(workbench, &column, "Properties", ""))
        properties_draw(workbench, item, &column);
    if (section(workbench, &column, "State", item->state && item->state->count > 0 ? "" : "empty"))
        draw_table(workbench, &column, item->state, 1, "", 0);
    inspector->height = column.y - top;
    widget_end_scroll(widgets);
    const Field *field = &workbench->field;
    if (field->is_new) /* Tab may have gone to a row that is out of sight */
        inspector->offset += fminf(field->rect.y - view.y, 0) +
                             fmaxf(field->rect.y + field->rect.height - view.y - view.height, 0);
}

static void save_tuning(Workbench *workbench) {
    Log *log = workbench->sim->log;
    Problem problem = {.severity = SEVERITY_WARNING, .owner = "tuning"};
    Path path;
    log_clear(log, problem.owner);
    if (tuning_file_write(&workbench->sim->world, &path, &problem.error)) {
        log_notice(log, "kept: start with --tuning %s%s%s", text_quote_for(path.text), path.text,
                   text_quote_for(path.text));
        return;
    }
    if (problem.error.file[0]) /* a failed write, rather than nothing to keep */
        problem.severity = SEVERITY_ERROR;
    log_problem(log, &problem);
}

void inspector_show(Inspector *inspector, ItemId item) {
    if (!item_id_equal(item, inspector->item))
        inspector->offset = 0;
    inspector->item = item;
    inspector->listing = false;
}

static void draw_panel(Workbench *workbench, const Item *item, Rect panel) {
    Widgets *widgets = &workbench->widgets;
    Inspector *inspector = &workbench->inspector;
    widget_panel(widgets, panel);
    Rect body = rect_inset(panel, THEME_PADDING, THEME_GAP), header = rect_cut_top(&body, WIDGET_ROW);
    rect_cut_top(&body, THEME_GAP / 2.0F);
    if (source_writer_draw_note(&workbench->writer, widgets, &body))
        workbench_copy(workbench);
    if (workbench->arrange.is_on) {
        arrange_panel_draw(workbench, header, body);
        field_draw_refusal(&workbench->field, widgets, panel);
        return;
    }
    if (item && widget_button_right(widgets, &header, "Items", inspector->listing))
        inspector->listing = !inspector->listing;
    if (widget_button_right(widgets, &header, "Arrange", false))
        workbench->ui->panel_requests.arrange = true;
    if (!item || inspector->listing) {
        char title[32];
        int count = workbench->sim->world.items.count - workbench->sim->world.destroyed_count;
        snprintf(title, sizeof title, "%d item%s", count, count == 1 ? "" : "s");
        widget_label(widgets, header, theme_bold(THEME_TEXT), title);
        draw_list(workbench, body);
        return;
    }
    widget_label(widgets, header, theme_bold(THEME_ACCENT), str_text(item->name));
    bool writes = false;
    if (table_count(item->overrides) > 0) {
        Rect row = rect_cut_bottom(&body, WIDGET_ROW);
        rect_cut_bottom(&body, THEME_GAP / 2.0F);
        if (widget_button_right(widgets, &row, "Keep values", true))
            save_tuning(workbench);
        writes = widget_button_right(widgets, &row, "Write values", true);
    }
    Rect footer = rect_cut_bottom(&body, WIDGET_ROW);
    rect_cut_bottom(&body, THEME_GAP);
    if (widget_button_left(widgets, &footer, "Mark moment", false))
        comparison_mark(workbench);
    if (widget_button_left(widgets, &footer, "From start", false))
        comparison_from_start(workbench);
    draw_item(workbench, item, body);
    if (writes)
        write_values_to_files(&workbench->writer, workbench->timeline);
    field_draw_refusal(&workbench->field, widgets, panel);
}

/* It draws a copy of the item, as a control may replace the whole world: after a seek, by catching up. */
void inspector_draw(Workbench *workbench, Rect panel) {
    const Item *selected = workbench_selected(workbench);
    Item *copy = selected ? item_clone(selected) : NULL;
    draw_panel(workbench, copy, panel);
    if (copy)
        item_free(copy);
}
