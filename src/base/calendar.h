/* Dates as days and datetimes as microseconds since 1970-01-01 UTC, for the years 1 to 9999. */
#pragma once

#include "base/text.h"

#define ASSAY_MICROSECONDS_PER_DAY INT64_C(86400000000)
#define ASSAY_FIRST_DAY (-719162)
#define ASSAY_LAST_DAY 2932896
#define ASSAY_SERIAL_OF_1970 25569 /* the number that spreadsheets give day 0 */
#define ASSAY_TIME_TEXT_SIZE 32

typedef struct {
    uint32_t year;
    uint32_t month;
    uint32_t day;
} AssayDate;

/* The arithmetic below has no branches or tables, so that loops over it become vector code.
 * It counts in years that begin in March, which puts the leap day last. */

/* 1 if a < b, else 0, for numbers below 2^31. */
static inline uint32_t assay_is_below(uint32_t a, uint32_t b) {
    return (a - b) >> 31;
}

/* 1 or 0. */
static inline uint32_t assay_date_is_real(AssayDate date) {
    const uint32_t is_century = assay_is_below(date.year % 100, 1);
    const uint32_t is_leap = assay_is_below(date.year & (3 + 12 * is_century), 1);
    const uint32_t is_february = assay_is_below(date.month ^ 2, 1);
    const uint32_t last = 30 + ((date.month ^ (date.month >> 3)) & 1) - ((2 - is_leap) & -is_february);
    return ~((date.year - 1) | (9999 - date.year) | (date.month - 1) | (12 - date.month) | (date.day - 1) |
             (last - date.day)) >>
           31;
}

static inline int32_t assay_date_to_days(AssayDate date) {
    const uint32_t is_early = assay_is_below(date.month, 3);
    const uint32_t year = date.year - is_early;
    const uint32_t month = date.month + 12 * is_early - 3;
    const uint32_t centuries = year / 100;
    return (int32_t)(year * 365 + year / 4 - centuries + centuries / 4 + (153 * month + 2) / 5 + date.day - 719469);
}

static inline AssayDate assay_date_from_days(int32_t days) {
    const uint32_t quarter_days = 4 * ((uint32_t)days + 719468) + 3;
    const uint32_t in_century = quarter_days % 146097 | 3;
    const uint32_t day_of_year = in_century % 1461 / 4;
    const uint32_t month = (5 * day_of_year + 2) / 153;
    return (AssayDate){
        .year = quarter_days / 146097 * 100 + in_century / 1461 + (month >= 10),
        .month = month >= 10 ? month - 9 : month + 3,
        .day = day_of_year - (153 * month + 2) / 5 + 1,
    };
}

static inline int32_t assay_datetime_to_days(int64_t microseconds) {
    return (int32_t)(microseconds / ASSAY_MICROSECONDS_PER_DAY - (microseconds % ASSAY_MICROSECONDS_PER_DAY < 0));
}

bool assay_date_parse(AssayText text, int64_t *days);
bool assay_datetime_parse(AssayText text, int64_t *microseconds);

AssayText assay_date_format(int64_t days, char buffer[ASSAY_TIME_TEXT_SIZE]);
AssayText assay_datetime_format(int64_t microseconds, char buffer[ASSAY_TIME_TEXT_SIZE]);

/* A spelling such as DD/MM/YYYY must name the day, the month and the year once each. */
bool assay_spelling_check(const char *spelling, GError **error);

/* With `any_time`, a time of day may follow, in ISO form or with AM or PM. */
bool assay_spelling_parse(const char *spelling, AssayText text, bool any_time, int64_t *microseconds);
