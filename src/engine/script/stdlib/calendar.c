#include "engine/script/stdlib/calendar.h"

#include <stdio.h>
#include <string.h>

enum { DAY = 86400 };

static int64_t divide_down(int64_t a, int64_t b) {
    return a / b - (a % b < 0);
}

static int modulo(int64_t a, int b) {
    return (int)((a % b + b) % b);
}

/* Years are counted from March here, so that a leap day is the last of its year, and each five months have
   153 days. */
int64_t calendar_days_until(int64_t year, int64_t month) {
    enum { DAYS_TO_1970 = 719468 };
    int64_t months = year * 12 + month - 3;
    int64_t years = divide_down(months, 12);
    int64_t leap_days = divide_down(years, 4) - divide_down(years, 100) + divide_down(years, 400);
    return years * 365 + leap_days + ((months - years * 12) * 153 + 2) / 5 - DAYS_TO_1970;
}

static Date date_of_day(int64_t days) {
    /* 400 years have 146,097 days, which gives the year to within one. */
    Date date = {.year = 1970 + divide_down(days * 400, 146097) + 1, .month = 12};
    while (calendar_days_until(date.year, 1) > days)
        date.year--;
    while (calendar_days_until(date.year, date.month) > days)
        date.month--;
    date.day = (int)(days - calendar_days_until(date.year, date.month)) + 1;
    date.day_of_year = (int)(days - calendar_days_until(date.year, 1)) + 1;
    date.weekday = modulo(days + 4, 7); /* 1970 began on a Thursday */
    return date;
}

Date calendar_date(int64_t moment) {
    Date date = date_of_day(divide_down(moment, DAY));
    int seconds = modulo(moment, DAY);
    date.hour = seconds / 3600;
    date.minute = seconds / 60 % 60;
    date.second = seconds % 60;
    return date;
}

static bool add_number(luaL_Buffer *text, const char *format, int64_t number) {
    char digits[24];
    snprintf(digits, sizeof digits, format, (long long)number);
    luaL_addstring(text, digits);
    return true;
}

static bool add_name(luaL_Buffer *text, const char *name, bool is_short) {
    luaL_addlstring(text, name, is_short ? 3 : strlen(name));
    return true;
}

static bool add_as(luaL_Buffer *text, const char *format, const Date *date) {
    return !calendar_format(text, format, strlen(format), date);
}

static bool add_conversion(luaL_Buffer *text, char letter, const Date *date) {
    static const char *const WEEKDAYS[] = {"Sunday",   "Monday", "Tuesday", "Wednesday",
                                           "Thursday", "Friday", "Saturday"};
    static const char *const MONTHS[] = {"January",   "February", "March",    "April",
                                         "May",       "June",     "July",     "August",
                                         "September", "October",  "November", "December"};
    int since_monday = (date->weekday + 6) % 7;
    /* An ISO week belongs to the year of its Thursday. */
    Date thursday = date_of_day(calendar_days_until(date->year, date->month) + date->day + 2 - since_monday);
    // clang-format off
    switch (letter) {
    case 'a': case 'A': return add_name(text, WEEKDAYS[date->weekday], letter == 'a');
    case 'b': case 'h': case 'B': return add_name(text, MONTHS[date->month - 1], letter != 'B');
    case 'c': return add_as(text, "%a %b %e %T %Y", date);
    case 'C': return add_number(text, "%lld", divide_down(date->year, 100));
    case 'd': return add_number(text, "%02lld", date->day);
    case 'D': case 'x': return add_as(text, "%m/%d/%y", date);
    case 'e': return add_number(text, "%2lld", date->day);
    case 'F': return add_as(text, "%Y-%m-%d", date);
    case 'g': return add_number(text, "%02lld", modulo(thursday.year, 100));
    case 'G': return add_number(text, "%lld", thursday.year);
    case 'H': return add_number(text, "%02lld", date->hour);
    case 'I': return add_number(text, "%02lld", (date->hour + 11) % 12 + 1);
    case 'j': return add_number(text, "%03lld", date->day_of_year);
    case 'm': return add_number(text, "%02lld", date->month);
    case 'M': return add_number(text, "%02lld", date->minute);
    case 'n': return add_name(text, "\n", false);
    case 'p': return add_name(text, date->hour < 12 ? "AM" : "PM", false);
    case 'r': return add_as(text, "%I:%M:%S %p", date);
    case 'R': return add_as(text, "%H:%M", date);
    case 'S': return add_number(text, "%02lld", date->second);
    case 't': return add_name(text, "\t", false);
    case 'T': case 'X': return add_as(text, "%H:%M:%S", date);
    case 'u': return add_number(text, "%lld", since_monday + 1);
    case 'U': return add_number(text, "%02lld", (date->day_of_year + 6 - date->weekday) / 7);
    case 'V': return add_number(text, "%02lld", (thursday.day_of_year + 6) / 7);
    case 'w': return add_number(text, "%lld", date->weekday);
    case 'W': return add_number(text, "%02lld", (date->day_of_year + 6 - since_monday) / 7);
    case 'y': return add_number(text, "%02lld", modulo(date->year, 100));
    case 'Y': return add_number(text, "%lld", date->year);
    case 'z': return add_name(text, "+0000", false);
    case 'Z': return add_name(text, "GMT", false);
    case '%': return add_name(text, "%", false);
    default: return false;
    }
    // clang-format on
}

const char *calendar_format(luaL_Buffer *text, const char *format, size_t length, const Date *date) {
    for (const char *at = format; at < format + length; at++) {
        if (*at != '%') {
            luaL_addchar(text, *at);
            continue;
        }
        const char *conversion = ++at;
        /* These ask for a locale's other forms, and the C locale has none. */
        const char *modified = *at == 'E' ? "cCxXyY" : *at == 'O' ? "deHImMSuUVwWy" : NULL;
        if (modified && at[1] && strchr(modified, at[1]))
            at++;
        if (!add_conversion(text, *at, date))
            return conversion;
    }
    return NULL;
}
