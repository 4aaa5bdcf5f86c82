#include "app/flags.h"

#include "core/base/suggest.h"
#include "core/base/text.h"

static const Flag *find_flag(const Flag *flags, const char *argument, Error *error) {
    char name[64];
    if (strcmp(argument, "-h") == 0 || strcmp(argument, "/?") == 0)
        argument = "--help";
    snprintf(name, sizeof name, "%.*s", (int)strcspn(argument, "="), argument);
    Suggestion suggestion = suggest_start(name);
    for (const Flag *flag = flags; flag->name; flag++) {
        if (strcmp(flag->name, name) == 0)
            return flag;
        suggest_offer(&suggestion, flag->name);
    }
    error_set(error, "unknown option '%s'%s", name, suggest_hint(&suggestion));
    return NULL;
}

/* Moves the cursor on to the flag's value, if that is the next argument. */
static bool parse_flag(const Flag *flags, char ***cursor, void *options, Error *error) {
    const Flag *flag = find_flag(flags, **cursor, error);
    if (!flag)
        return false;
    const char *equals = strchr(**cursor, '=');
    void *target = (char *)options + flag->offset;
    if (!flag->value) {
        *(bool *)target = true;
        return !equals || error_set(error, "%s takes no value", flag->name);
    }
    const char *text = equals ? equals + 1 : *++*cursor;
    if (!text || (!flag->takes_any_text && (!*text || text_starts_with(text, "--"))))
        return error_set(error, "%s needs a value: %s %s", flag->name, flag->name, flag->value);
    if (flag->set)
        return flag->set(options, text, error);
    *(const char **)target = text;
    return true;
}

bool flags_parse(const Flag *flags, char **argv, void *options, Arguments *operands, Error *error) {
    bool only_operands = false;
    for (char **cursor = argv; *cursor; cursor++) {
        if (only_operands || (**cursor != '-' && strcmp(*cursor, "/?") != 0)) {
            if (!array_push(operands, *cursor))
                return error_no_memory(error);
        } else if (strcmp(*cursor, "--") == 0) {
            only_operands = true;
        } else if (!parse_flag(flags, &cursor, options, error)) {
            return false;
        }
    }
    return true;
}

void flags_write_help(const Flag *flags, int width, FILE *stream) {
    for (const Flag *flag = flags; flag->name; flag++) {
        char form[64];
        snprintf(form, sizeof form, "%s %s", flag->name, flag->value ? flag->value : "");
        if (flag->help)
            fprintf(stream, "  %-*s  %s\n", width - 2, form, flag->help);
    }
}
