#include "tools/debug/trigger.h"

#include "engine/sim/inspect.h"

enum { HITS_KEPT = 1 << 20 };

static bool read_rule(const char *text, struct HitRule *rule, Error *error) {
    *rule = (struct HitRule){1, INT64_MAX, 1};
    char sign[3] = "", digits[16] = "";
    if (!text[strspn(text, " ")])
        return true;
    const char *spaces = " \t\r\n", *at = text + strspn(text, spaces);
    text_take(&at, "<=>%", sign, sizeof sign);
    at += strspn(at, spaces);
    bool is_read = text_take(&at, "0123456789", digits, sizeof digits) && !at[strspn(at, spaces)];
    int64_t count = strtoll(digits, NULL, 10);
    if (is_read && (!sign[0] || strcmp(sign, "=") == 0 || strcmp(sign, "==") == 0))
        rule->least = rule->most = count;
    else if (is_read && (strcmp(sign, ">") == 0 || strcmp(sign, ">=") == 0))
        rule->least = sign[1] ? count : count + 1;
    else if (is_read && (strcmp(sign, "<") == 0 || strcmp(sign, "<=") == 0))
        rule->most = sign[1] ? count : count - 1;
    else if (is_read && strcmp(sign, "%") == 0 && count > 0)
        rule->every = count;
    else
        return error_set(error, "a hit count is written as 5, >= 5, < 5 or %% 5, not '%s'", text);
    return rule->most >= 1 || error_set(error, "hits count from 1, so '%s' would never stop", text);
}

static const char *condition_of(const Trigger *trigger) {
    const char *condition = connection_string(trigger->request, "condition");
    return condition + strspn(condition, " ");
}

bool trigger_open(Debugger *debugger, Trigger *trigger, json_t *request, Trigger *old, Error *error) {
    *trigger = old ? *old : (Trigger){.id = ++debugger->trigger_count};
    if (old)
        *old = (Trigger){0};
    json_decref(trigger->request);
    trigger->request = json_incref(request);
    const char *condition = condition_of(trigger);
    trigger->is_valid = read_rule(connection_string(request, "hitCondition"), &trigger->rule, error) &&
                        (!*condition || sim_is_expression(condition) ||
                         error_set(error, "the condition '%s' is not a Lua expression", condition));
    return trigger->is_valid;
}

void trigger_close(Trigger *trigger) {
    json_decref(trigger->request);
    array_free(&trigger->hits);
}

static void note_truth(void *context, const Variable *variable) {
    *(bool *)context = variable->is_true;
}

static bool holds(Debugger *debugger, Trigger *trigger) {
    const char *condition = condition_of(trigger);
    bool is_true = !*condition;
    Look look = {.scope = SCOPE_CODE, .code = condition, .visit = note_truth, .context = &is_true};
    Error error;
    if (is_true || frames_look(debugger->sim->vm, &look, &error))
        return is_true;
    if (!trigger->has_complained)
        connection_say(debugger->connection, "The condition '%s' counts as false whenever it fails: %s",
                       condition, error.message);
    trigger->has_complained = true;
    return false;
}

static int count_hits_before(const Trigger *trigger, Position position) {
    int low = 0;
    for (int high = trigger->hits.count; low < high;) {
        int middle = (low + high) / 2;
        if (position_before(trigger->hits.at[middle], position))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* 0 for a hit that was never counted, as it came before the breakpoint was set. */
static int64_t hit_number(Trigger *trigger, Position position, bool is_new) {
    if (is_new && trigger->hits.count == HITS_KEPT) {
        trigger->hits.count = HITS_KEPT / 2;
        trigger->forgotten_hits += HITS_KEPT / 2;
        memcpy(trigger->hits.at, trigger->hits.at + HITS_KEPT / 2, HITS_KEPT / 2 * sizeof position);
    }
    int index = count_hits_before(trigger, position);
    if (is_new) {
        trigger->hits.count = index; /* any later ones were rewound */
        (void)array_push(&trigger->hits, position);
    }
    bool is_counted = index < trigger->hits.count && !position_before(position, trigger->hits.at[index]);
    return is_counted ? trigger->forgotten_hits + index + 1 : 0;
}

static void add_value(void *context, const Variable *variable) {
    text_add(context, "%s", variable->string ? variable->string : variable->text);
}

/* NULL when it is never closed. A brace in a string does not count. */
static const char *closing_brace(const char *open) {
    char quote = 0;
    for (int depth = 0; *open; open++) {
        if (quote && *open == '\\' && open[1])
            open++;
        else if (*open == quote)
            quote = 0;
        else if (!quote && (*open == '"' || *open == '\''))
            quote = *open;
        else if (!quote)
            depth += (*open == '{') - (*open == '}');
        if (depth == 0)
            return open;
    }
    return NULL;
}

static void write_message(Debugger *debugger, const char *message) {
    Text line = {0}, code = {0};
    for (const char *at = message; *at; at++) {
        const char *end = *at == '{' ? closing_brace(at) : NULL;
        if (!end) {
            text_add_bytes(&line, at, 1);
            continue;
        }
        text_clear(&code);
        text_add_bytes(&code, at + 1, (size_t)(end - at - 1));
        Look look = {.scope = SCOPE_CODE, .code = text_get(&code), .visit = add_value, .context = &line};
        Error error;
        if (!frames_look(debugger->sim->vm, &look, &error))
            text_add(&line, "<%s>", error.message);
        at = end;
    }
    connection_say(debugger->connection, "%s", text_get(&line));
    text_free(&line);
    text_free(&code);
}

bool trigger_fires(Debugger *debugger, Trigger *trigger) {
    const char *message = connection_string(trigger->request, "logMessage");
    bool is_new = !debugger->is_in_past ||
                  (debugger->motion != MOTION_SEARCH && position_before(trigger->latest, debugger->position));
    if (!trigger->is_valid || (*message && !is_new))
        return false;
    struct HitRule rule = trigger->rule;
    bool counts = rule.least != 1 || rule.most != INT64_MAX || rule.every != 1;
    if ((debugger->motion == MOTION_LEAVE && !counts && !*message) || !holds(debugger, trigger))
        return false;
    if (is_new)
        trigger->latest = debugger->position;
    int64_t number = counts ? hit_number(trigger, debugger->position, is_new) : 1;
    if (number == 0 || number < rule.least || number > rule.most || number % rule.every != 0)
        return false;
    if (*message)
        write_message(debugger, message);
    return !*message;
}
