#include "world/blueprint.h"

#include <stdlib.h>

Blueprint *blueprint_new(void) {
    Blueprint *blueprint = malloc(sizeof *blueprint);
    if (blueprint)
        *blueprint = (Blueprint){
            .references = 1, .pose = POSE_IDENTITY, .look = {.size = {1, 1, 1}, .color = {1, 1, 1, 1}}};
    return blueprint;
}

Blueprint *blueprint_retain(Blueprint *blueprint) {
    blueprint->references++;
    return blueprint;
}

void blueprint_release(Blueprint *blueprint) {
    if (!blueprint || --blueprint->references > 0)
        return;
    str_release(blueprint->name);
    str_release(blueprint->script);
    str_release(blueprint->look.model);
    table_release(blueprint->properties);
    table_release(blueprint->description);
    free(blueprint);
}
