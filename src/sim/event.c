#include "sim/event.h"

bool event_list_add(EventList *list, Event event) {
    if (!array_push(list, event))
        return false;
    str_retain(event.file);
    str_retain(event.name);
    str_retain(event.text);
    str_retain(event.actor);
    return true;
}

void event_list_clear(EventList *list) {
    for (int i = 0; i < list->count; i++) {
        str_release(list->at[i].file);
        str_release(list->at[i].name);
        str_release(list->at[i].text);
        str_release(list->at[i].actor);
    }
    list->count = 0;
}

void event_list_free(EventList *list) {
    event_list_clear(list);
    array_free(list);
}
