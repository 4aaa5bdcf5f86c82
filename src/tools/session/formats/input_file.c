#include "tools/session/formats/input_file.h"

#include "core/base/suggest.h"
#include "core/base/text.h"
#include "core/base/utf8.h"
#include "core/os/file.h"
#include "engine/input/keys.h"
#include "engine/sim/store_write.h"
#include "engine/world/value.h"
#include "tools/session/formats/words.h"

#include <stdio.h>

/* The words after the verb. */
typedef struct VerbArguments {
    char *const *at;
    int count;
    const char *file;
    Error *error; /* left empty by a parser that only finds the form wrong */
} VerbArguments;

static bool take_string(VerbArguments *arguments, Str **string, const char *text) {
    *string = str_from(text);
    return *string || error_no_memory(arguments->error);
}

/* A name may hold spaces without being quoted. */
static Path join(const VerbArguments *arguments, int first, int end) {
    Path joined = {""};
    for (int i = first; i < end; i++) {
        size_t used = strlen(joined.text);
        snprintf(joined.text + used, sizeof joined.text - used, "%s%s", i > first ? " " : "",
                 arguments->at[i]);
    }
    return joined;
}

static bool take_numbers(VerbArguments *arguments, double *numbers) {
    for (int i = 0; i < arguments->count; i++) {
        char *word = arguments->at[i];
        if (!words_number(word, &numbers[i]) || fabs(numbers[i]) > VALUE_LARGEST)
            return error_set(
                arguments->error, "'%s' is not a usable number%s", word,
                strchr(word, ',') ? ": write decimals with a point, and put spaces between numbers" : "");
    }
    return true;
}

/* Takes the last word off, as a switch. */
static bool take_switch(VerbArguments *arguments, const char *on, const char *off, bool *is_on) {
    const char *word = arguments->count >= 2 ? arguments->at[--arguments->count] : "";
    *is_on = strcasecmp(word, on) == 0;
    return *is_on || strcasecmp(word, off) == 0;
}

static bool parse_nothing(VerbArguments *arguments, Event *event) {
    (void)event;
    return arguments->count == 0;
}

static bool parse_item(VerbArguments *arguments, Event *event) {
    return arguments->count > 0 &&
           take_string(arguments, &event->item, join(arguments, 0, arguments->count).text);
}

static bool parse_release(VerbArguments *arguments, Event *event) {
    int keyword = arguments->count - 4;
    if (keyword >= 0 && strcasecmp(arguments->at[keyword], "velocity") == 0) {
        VerbArguments numbers = {arguments->at + keyword + 1, 3, arguments->file, arguments->error};
        double n[3] = {0};
        if (!take_numbers(&numbers, n))
            return false;
        event->release.velocity = (Vec3){n[0], n[1], n[2]};
        event->release.has_velocity = true;
        arguments->count = keyword;
    }
    return arguments->count == 0 || parse_item(arguments, event);
}

static bool parse_hand(VerbArguments *arguments, Event *event) {
    double n[WORDS_MOST] = {0};
    int count = arguments->count;
    if (!take_numbers(arguments, n) || (count != 3 && count != 6 && count != 7))
        return false;
    event->hand.has_rotation = count > 3;
    event->hand.pose =
        (Pose){{n[0], n[1], n[2]},
               count == 7 ? (Quat){n[3], n[4], n[5], n[6]} : quat_from_euler((Vec3){n[3], n[4], n[5]})};
    double length_squared = n[3] * n[3] + n[4] * n[4] + n[5] * n[5] + n[6] * n[6];
    if (count == 7 && fabs(length_squared - 1) > 1e-12) /* a unit one is kept to the bit */
        event->hand.pose.rotation = quat_normalize(event->hand.pose.rotation);
    return count < 7 || length_squared > 0 ||
           error_set(arguments->error, "the zero quaternion is no rotation");
}

static bool parse_key(VerbArguments *arguments, Event *event) {
    if (!take_switch(arguments, "down", "up", &event->key.down))
        return false;
    Path name = join(arguments, 0, arguments->count);
    event->key.code = key_from_name(name.text);
    if (event->key.code != KEY_NONE)
        return true;
    Suggestion suggestion = suggest_start(name.text);
    key_offer_names(&suggestion);
    return error_set(arguments->error, "there is no key '%s'%s", name.text, suggest_hint(&suggestion));
}

static bool take_pair(VerbArguments *arguments, double *first, double *second) {
    double numbers[WORDS_MOST] = {0};
    bool taken = take_numbers(arguments, numbers) && arguments->count == 2;
    *first = numbers[0];
    *second = numbers[1];
    return taken;
}

static bool parse_look(VerbArguments *arguments, Event *event) {
    return take_pair(arguments, &event->look.pitch, &event->look.yaw);
}

static bool parse_mouse(VerbArguments *arguments, Event *event) {
    return take_pair(arguments, &event->mouse.dx, &event->mouse.dy);
}

static bool parse_use(VerbArguments *arguments, Event *event) {
    return take_switch(arguments, "down", "up", &event->use_down) && parse_item(arguments, event);
}

static bool parse_ride(VerbArguments *arguments, Event *event) {
    return take_switch(arguments, "on", "off", &event->ride_on) && parse_item(arguments, event);
}

static bool parse_steer(VerbArguments *arguments, Event *event) {
    double numbers[WORDS_MOST] = {0};
    if (!take_numbers(arguments, numbers) || (arguments->count != 2 && arguments->count != 3))
        return false;
    event->steer.x = numbers[0];
    event->steer.y = numbers[1];
    event->steer.axis = numbers[2];
    return true;
}

static bool parse_walk(VerbArguments *arguments, Event *event) {
    event->walk.run = arguments->count == 3 && strcasecmp(arguments->at[2], "run") == 0;
    if (event->walk.run)
        arguments->count--;
    return arguments->count == 2 && take_pair(arguments, &event->walk.x, &event->walk.y);
}

static bool parse_teleport(VerbArguments *arguments, Event *event) {
    double n[WORDS_MOST] = {0};
    bool taken = take_numbers(arguments, n) && arguments->count == 3;
    event->destination = (Vec3){n[0], n[1], n[2]};
    return taken;
}

static bool parse_throw(VerbArguments *arguments, Event *event) {
    event->throw_speed = EVENT_THROW_SPEED;
    return arguments->count <= 1 && take_numbers(arguments, &event->throw_speed) &&
           (event->throw_speed > 0 || error_set(arguments->error, "the speed of a throw must be above 0"));
}

static bool parse_axis(VerbArguments *arguments, Event *event) {
    if (arguments->count < 2)
        return false;
    Path name = join(arguments, 0, arguments->count - 1);
    Suggestion suggestion;
    event->axis.code = axis_from_name(name.text, &suggestion);
    if (event->axis.code < 0)
        return error_set(arguments->error, "there is no axis '%s'%s", name.text, suggest_hint(&suggestion));
    VerbArguments last = {arguments->at + arguments->count - 1, 1, arguments->file, arguments->error};
    double lowest = event->axis.code >= AXIS_LEFT_TRIGGER ? 0 : -1;
    return take_numbers(&last, &event->axis.value) &&
           ((event->axis.value >= lowest && event->axis.value <= 1) ||
            error_set(arguments->error, "the axis '%s' runs from %g to 1", name.text, lowest));
}

static bool parse_set(VerbArguments *arguments, Event *event) {
    Path setting = join(arguments, 0, arguments->count);
    char *equals = strchr(setting.text, '=');
    if (!equals)
        return false;
    *equals = '\0';
    return take_string(arguments, &event->set.property, setting.text) &&
           take_string(arguments, &event->set.value, equals + 1);
}

/* The words are the store, then an item unless the store is global, and last the key with any value. */
static bool parse_store(VerbArguments *arguments, Event *event, bool has_value) {
    int last = arguments->count - 1;
    if (last < 1 || (strchr(arguments->at[last], '=') != NULL) != has_value)
        return false;
    char text[WORDS_LONGEST_LINE + 2];
    snprintf(text, sizeof text, "%s %s", arguments->at[0], arguments->at[last]);
    return store_write_check(text, arguments->error) &&
           (strcasecmp(arguments->at[0], "global") == 0) == (last == 1) &&
           take_string(arguments, &event->store, text) &&
           (last == 1 || take_string(arguments, &event->item, join(arguments, 1, last).text));
}

static bool parse_signal(VerbArguments *arguments, Event *event) {
    return parse_store(arguments, event, false);
}

static bool parse_compat(VerbArguments *arguments, Event *event) {
    return parse_store(arguments, event, true);
}

/* Each path ends at a word that ends in ".lua", so that paths too may hold spaces. */
static bool parse_reload(VerbArguments *arguments, Event *event) {
    int end = 1;
    while (arguments->count > 2 && end < arguments->count && !path_has_ending(arguments->at[end - 1], ".lua"))
        end++;
    if (arguments->count == 0 ||
        !take_string(arguments, &event->reload.path,
                     folder_locate(path_folder(arguments->file).text, join(arguments, 0, end).text).text))
        return false;
    return end == arguments->count || take_string(arguments, &event->reload.replacement,
                                                  folder_locate(path_folder(arguments->file).text,
                                                                join(arguments, end, arguments->count).text)
                                                      .text);
}

static bool parse_rewind(VerbArguments *arguments, Event *event) {
    double tick = 0;
    if (arguments->count != 1 || !take_numbers(arguments, &tick))
        return false;
    event->rewind_to = (int64_t)tick;
    return (tick >= 0 && tick < (double)event->tick && tick == floor(tick)) ||
           error_set(arguments->error, "a rewind goes to an earlier tick");
}

static const struct Verb {
    const char *name;
    EventKind kind;
    bool (*parse)(VerbArguments *arguments, Event *event);
    const char *form;
} VERBS[] = {
    {"grab", EVENT_GRAB, parse_item, " ITEM"},
    {"hand", EVENT_HAND, parse_hand, " X Y Z [PITCH YAW ROLL]"},
    {"release", EVENT_RELEASE, parse_release, " [ITEM] [velocity X Y Z]"},
    {"carry", EVENT_CARRY, parse_item, " ITEM"},
    {"throw", EVENT_THROW, parse_throw, " [SPEED]"},
    {"use", EVENT_USE, parse_use, " ITEM down|up"},
    {"interact", EVENT_INTERACT, parse_item, " ITEM"},
    {"ride", EVENT_RIDE, parse_ride, " ITEM on|off"},
    {"steer", EVENT_STEER, parse_steer, " X Y [AXIS]"},
    {"walk", EVENT_WALK, parse_walk, " X Y [run]"},
    {"look", EVENT_LOOK, parse_look, " PITCH YAW"},
    {"jump", EVENT_JUMP, parse_nothing, ""},
    {"teleport", EVENT_TELEPORT, parse_teleport, " X Y Z"},
    {"axis", EVENT_AXIS, parse_axis, " NAME VALUE"},
    {"key", EVENT_KEY, parse_key, " NAME down|up"},
    {"mouse", EVENT_MOUSE, parse_mouse, " DX DY"},
    {"respawn", EVENT_RESPAWN, parse_item, " ITEM"},
    {"set", EVENT_SET, parse_set, " ITEM.PROPERTY=VALUE"},
    {"signal", EVENT_STORE, parse_signal, " this|owner ITEM KEY, or TICK signal global KEY"},
    {"compat", EVENT_STORE, parse_compat, " this|owner ITEM KEY=VALUE, or TICK compat global KEY=VALUE"},
    {"reload", EVENT_RELOAD, parse_reload, " FILE [OTHER_FILE]"},
    {"reset", EVENT_RESET, parse_nothing, ""},
    {"rewind", EVENT_REWIND, parse_rewind, " EARLIER_TICK"},
};

static const struct Verb *find_verb(const char *name, Error *error) {
    for (int i = 0; i < COUNT_OF(VERBS); i++) {
        if (strcasecmp(VERBS[i].name, name) == 0)
            return &VERBS[i];
    }
    Suggestion suggestion = suggest_start(name);
    for (int i = 0; i < COUNT_OF(VERBS); i++)
        suggest_offer(&suggestion, VERBS[i].name);
    error_set(error, "unknown event '%s'%s", name, suggest_hint(&suggestion));
    return NULL;
}

static bool parse_event(const Words *words, Event *event, Error *error) {
    double tick = 0;
    if (!text_to_number(words->at[0], &tick) || tick < 1 || tick > VALUE_LARGEST || tick != floor(tick))
        return error_set(error, "a line starts with its tick, a whole number from 1, not '%s'", words->at[0]);
    event->tick = (int64_t)tick;
    if (words->count < 2)
        return error_set(error, "the tick must be followed by an event, such as: grab ITEM");
    int first = strcasecmp(words->at[1], "as") == 0 ? 3 : 1;
    if (first >= words->count)
        return error_set(error, "a stand-in acts like this: TICK as PLAYER interact ITEM");
    const struct Verb *verb = find_verb(words->at[first], error);
    if (!verb)
        return false;
    event->kind = verb->kind;
    error->message[0] = '\0';
    VerbArguments arguments = {words->at + first + 1, words->count - first - 1, event->file->bytes, error};
    if (first > 1 && !event_is_players(event))
        return error_set(error, "'%s' is not done by a player, so it takes no 'as'", verb->name);
    if (first > 1 && !take_string(&arguments, &event->actor, words->at[2]))
        return false;
    if (verb->parse(&arguments, event))
        return true;
    return error->message[0]
               ? false
               : error_set(error, "the form of this event is: TICK %s%s", verb->name, verb->form);
}

static bool parse_line(const char *line, size_t length, Event event, EventList *events, Error *error) {
    Words words;
    bool parsed = words_split(&words, line, length, error) &&
                  (words.count == 0 || (parse_event(&words, &event, error) &&
                                        (event_list_add(events, event) || error_no_memory(error))));
    str_retain(event.file); /* it is only borrowed */
    events_release(&event, 1);
    return parsed || error_locate(error, event.file->bytes, event.line);
}

static int compare_events(const void *first, const void *second) {
    const Event *a = first;
    const Event *b = second;
    if (a->tick == b->tick && (a->kind == EVENT_REWIND) != (b->kind == EVENT_REWIND))
        return a->kind == EVENT_REWIND ? -1 : 1;
    return a->tick != b->tick ? (a->tick > b->tick) - (a->tick < b->tick) : a->line - b->line;
}

bool input_file_parse(Str *path, const Str *text, EventList *events, Error *error) {
    if (!utf8_check_file(path->bytes, text, error))
        return false;
    int first = events->count;
    const char *cursor = text->bytes + utf8_bom_length(text->bytes);
    for (int line = 1; *cursor; line++) {
        size_t length = strcspn(cursor, "\r\n");
        if (!parse_line(cursor, length, (Event){.file = path, .line = line}, events, error))
            return false;
        cursor += length;
        if (*cursor)
            cursor += cursor[0] == '\r' && cursor[1] == '\n' ? 2 : 1;
    }
    if (events->count > first)
        qsort(events->at + first, (size_t)(events->count - first), sizeof(Event), compare_events);
    return true;
}
