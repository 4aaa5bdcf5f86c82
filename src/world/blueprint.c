#include "world/blueprint.h"

#include <stdlib.h>

Blueprint *blueprint_new(void) {
    Blueprint *blueprint = malloc(sizeof *blueprint);
    if (blueprint)
        *blueprint = (Blueprint){.references = 1, .pose = POSE_IDENTITY};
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
    for (int i = 0; i < blueprint->nodes.count; i++)
        node_free(&blueprint->nodes.at[i]);
    array_free(&blueprint->nodes);
    rigging_free(&blueprint->rigging);
    for (int i = 0; i < blueprint->audios.count; i++) {
        str_release(blueprint->audios.at[i].id);
        str_release(blueprint->audios.at[i].path);
        str_release(blueprint->audios.at[i].initial.node);
    }
    array_free(&blueprint->audios);
    str_release(blueprint->group);
    table_release(blueprint->links);
    table_release(blueprint->properties);
    table_release(blueprint->description);
    free(blueprint);
}

int blueprint_find_node(const Blueprint *blueprint, const char *name) {
    for (int i = 1; i < blueprint->nodes.count; i++) {
        if (str_is(blueprint->nodes.at[i].name, name))
            return i;
    }
    return -1;
}
