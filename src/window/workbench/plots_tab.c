/* The Plots tab: the graphs of the live run or of the compared runs, and their export. */
#include "core/base/hash.h"
#include "core/os/file.h"
#include "core/os/stream.h"
#include "window/workbench/graph.h"
#include "window/workbench/workbench.h"

enum { NARROWEST_GRAPH = 232, LOWEST_GRAPH = 110 };

static const struct {
    const char *label;
    double seconds;
} SPANS[] = {{"10 s", 10}, {"1 min", 60}, {"10 min", 600}, {"2 s", 2}};

typedef struct PlotsTab {
    int span;
    float offset;
    bool announced;
    bool shows_live; /* although there are compared runs */
    /* These name graphs and series by hashes, as plots come and go. */
    uint64_t enlarged;
    ARRAY(uint64_t) hidden;
} PlotsTab;

static bool write_csv(const Sim *sim, Path *path, Error *error) {
    MemoryStream csv = {0};
    if (!memory_stream_open(&csv))
        return error_no_memory(error);
    plots_write_header(csv.stream);
    plots_write_all(&sim->plots, sim->world.hz, csv.stream);
    bool written = memory_stream_flush(&csv)
                       ? file_write_numbered("itemlab-plots.csv", csv.bytes, csv.length, path, error)
                       : error_no_memory(error);
    memory_stream_close(&csv);
    return written;
}

static void export_csv(Workbench *workbench) {
    Log *log = workbench->sim->log;
    Problem problem = {.owner = "plots"};
    log_clear(log, problem.owner);
    Path path;
    if (write_csv(workbench->sim, &path, &problem.error))
        log_notice(log, "saved %s", path.text);
    else
        log_problem(log, &problem);
}

/* Tells the user once where the graphs are. */
static void each_frame(void *state, Workbench *workbench) {
    PlotsTab *tab = state;
    /* Opening the dock changes the view, which would move what the pointer holds. */
    if (tab->announced || workbench->sim->plots.count == 0 || grab_is_active(&workbench->ui->grab))
        return;
    tab->announced = true;
    if (!workbench->tab_open)
        workbench_open_tab(workbench, &PLOTS_TAB);
    if (!workbench->ui->shows_panels)
        toasts_show(&workbench->ui->toasts, "A script is plotting: F2 shows the graphs");
    else if (!workbench_shows_tab(workbench, &PLOTS_TAB))
        toasts_show(&workbench->ui->toasts, "A script is plotting: see the Plots tab");
}

static uint64_t graph_id(const Plot *plot) {
    return hash_bytes(hash_bytes(0, plot->graph, strlen(plot->graph) + 1), plot->item->bytes,
                      plot->item->length) |
           1;
}

static uint64_t series_id(const Plot *plot) {
    return hash_bytes(graph_id(plot), plot->series, strlen(plot->series));
}

static int find_hidden(const PlotsTab *tab, const Plot *plot) {
    for (int i = 0; i < tab->hidden.count; i++) {
        if (tab->hidden.at[i] == series_id(plot))
            return i;
    }
    return -1;
}

/* A plot of each graph. */
typedef struct GraphList {
    const Plot *at[PLOTS_MOST * (1 + COMPARISON_MOST_RUNS)];
    int count;
} GraphList;

static void list_graphs(GraphList *list, const Plots *plots) {
    for (const Plot *plot = plots->at; plot < plots->at + plots->count; plot++) {
        int i = 0;
        while (i < list->count && !graph_has(list->at[i], plot))
            i++;
        if (i == list->count)
            list->at[list->count++] = plot;
    }
}

/* NULL unless runs are being compared, and one of them has plotted. */
static const ShownRuns *plotted_runs(const ShownRuns *runs) {
    for (int i = 0; runs->count > 1 && i < runs->count; i++) {
        if (runs->at[i].trial->plots.count > 0)
            return runs;
    }
    return NULL;
}

static void draw_graph(PlotsTab *tab, Workbench *workbench, Rect rect, const Plot *member,
                       const ShownRuns *runs) {
    const World *world = &workbench->sim->world;
    Graph graph;
    graph_gather(&graph, member, &workbench->sim->plots, runs);
    for (int i = 0; i < graph.series_count; i++) {
        if (find_hidden(tab, graph.series[i]) >= 0)
            graph.hidden |= 1U << i;
    }
    graph_frame(&graph, world->tick, (int64_t)fmax(SPANS[tab->span].seconds * world->hz, 2));
    GraphClick click = graph_draw(&workbench->widgets, rect, &graph, world->tick, world->hz);
    if (click.on_graph)
        tab->enlarged = tab->enlarged ? 0 : graph_id(member);
    if (click.series < 0)
        return;
    int index = find_hidden(tab, graph.series[click.series]);
    if (index >= 0)
        array_remove(&tab->hidden, index);
    else
        (void)array_push(&tab->hidden, series_id(graph.series[click.series]));
}

/* Whole rows fill the dock. If all of them are in sight, the graphs spread out over them. */
static void draw_grid(PlotsTab *tab, Workbench *workbench, Rect body, const GraphList *list,
                      const ShownRuns *runs) {
    Widgets *widgets = &workbench->widgets;
    int columns = (int)fmaxf(1, (body.width + THEME_GAP) / NARROWEST_GRAPH);
    int rows = (list->count + columns - 1) / columns;
    float shown = fminf((float)rows, fmaxf(floorf((body.height + THEME_GAP) / LOWEST_GRAPH), 1));
    if (shown == (float)rows)
        columns = (list->count + rows - 1) / rows;
    float pitch = floorf((body.height + THEME_GAP) / shown);
    Rect content = widget_begin_scroll(widgets, body, (float)rows * pitch - THEME_GAP, &tab->offset);
    float width = floorf((content.width + THEME_GAP) / (float)columns);
    for (int i = 0; i < list->count; i++) {
        int row = i / columns;
        Rect rect = {content.x + (float)(i % columns) * width, content.y + (float)row * pitch,
                     width - THEME_GAP, pitch - THEME_GAP};
        if (widget_shows(widgets, rect))
            draw_graph(tab, workbench, rect, list->at[i], runs);
    }
    widget_end_scroll(widgets);
}

/* A button is left out rather than cut. */
static bool button(Widgets *widgets, Rect *header, const char *text, bool lit) {
    return header->width >= theme_width(text) + 2 * THEME_GAP + 1 &&
           widget_button_right(widgets, header, text, lit);
}

static void draw(void *state, Workbench *workbench, Rect header, Rect body) {
    PlotsTab *tab = state;
    Widgets *widgets = &workbench->widgets;
    Plots *plots = &workbench->sim->plots;
    ShownRuns shown = comparison_list_runs(workbench);
    const ShownRuns *runs = plotted_runs(&shown);
    tab->shows_live = tab->shows_live && runs;
    if (runs && button(widgets, &header, "Compared", !tab->shows_live))
        tab->shows_live = !tab->shows_live;
    runs = tab->shows_live ? NULL : runs;

    GraphList list = {0};
    list_graphs(&list, plots);
    for (int i = 0; runs && i < runs->count; i++)
        list_graphs(&list, &runs->at[i].trial->plots);
    if (list.count == 0) {
        widget_label(widgets, rect_cut_top(&body, THEME_LINE), theme_text(THEME_MUTED),
                     "Nothing is plotted. In a callback, try");
        widget_label(widgets, rect_cut_top(&body, THEME_LINE), theme_text(THEME_TEXT),
                     "plot(\"height\", item:getPosition().y, \"m\")");
        return;
    }
    const Plot *enlarged = NULL;
    for (int i = 0; i < list.count && list.count > 1; i++)
        enlarged = graph_id(list.at[i]) == tab->enlarged ? list.at[i] : enlarged;
    if (!enlarged || button(widgets, &header, "All graphs", false))
        tab->enlarged = 0;
    bool clears = !runs && button(widgets, &header, "Clear", false);
    if (!runs &&
        button(widgets, &header, header.width < 2 * theme_width("Export CSV") ? "CSV" : "Export CSV", false))
        export_csv(workbench);
    if (!runs && button(widgets, &header, SPANS[tab->span].label, false))
        tab->span = (tab->span + 1) % COUNT_OF(SPANS);

    if (enlarged)
        draw_graph(tab, workbench, body, enlarged, runs);
    else
        draw_grid(tab, workbench, body, &list, runs);
    if (clears)
        plots_free(plots);
}

static void release(void *state) {
    array_free(&((PlotsTab *)state)->hidden);
}

const Tab PLOTS_TAB = {"Plots", sizeof(PlotsTab), draw, .each_frame = each_frame, .release = release};
