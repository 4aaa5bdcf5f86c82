/* Dates in UTC, by the Gregorian calendar, and their text as in the C locale. The C library is of no use
   here: Windows' knows no date before 1970 or after 3000, and lacks half of strftime. */
#pragma once

#include <lauxlib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct Date {
    int64_t year;
    int month, day, day_of_year; /* from 1 */
    int hour, minute, second;
    int weekday; /* 0 is Sunday */
} Date;

/* From 1970 to the first of a month, which may lie outside 1 to 12. */
int64_t calendar_days_until(int64_t year, int64_t month);
/* `moment` is in seconds since 1970. */
Date calendar_date(int64_t moment);
/* Adds what strftime would. Gives NULL, or else what follows a % that it does not know. May raise. */
const char *calendar_format(luaL_Buffer *text, const char *format, size_t length, const Date *date);
