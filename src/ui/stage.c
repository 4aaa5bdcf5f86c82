#include "ui/stage.h"

void stage_clear(Stage *stage) {
    stage->solids.count = stage->lines.count = stage->points.count = 0;
    stage->texts.count = stage->letters.count = 0;
}

void stage_free(Stage *stage) {
    array_free(&stage->solids);
    array_free(&stage->lines);
    array_free(&stage->points);
    array_free(&stage->texts);
    array_free(&stage->letters);
}

void stage_add_solid(Stage *stage, Solid solid) {
    (void)array_push(&stage->solids, solid);
}

void stage_begin_line(Stage *stage, float width, bool on_top) {
    if (!array_push(&stage->lines, (Polyline){stage->points.count, 0, width, on_top}))
        stage->lines.count = 0; /* or the coming points would extend the line before */
}

void stage_add_point(Stage *stage, Vec3 position, Rgba color) {
    if (stage->lines.count > 0 && array_push(&stage->points, (StagePoint){position, color}))
        stage->lines.at[stage->lines.count - 1].count++;
}
