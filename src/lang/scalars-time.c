/* Functions of dates and times. All are in UTC. */
#include "base/interval.h"
#include "lang/scalars.h"

AssayFault assay_scalar_time(AssayValue *result, int64_t time) {
    const int64_t day = result->type == ASSAY_TYPE_DATE ? 1 : ASSAY_MICROSECONDS_PER_DAY;
    const bool fits = result->type == ASSAY_TYPE_INTERVAL
                          ? time >= -ASSAY_LONGEST_INTERVAL && time <= ASSAY_LONGEST_INTERVAL
                          : time >= ASSAY_FIRST_DAY * day && time < (ASSAY_LAST_DAY + 1) * day;
    result->time = time;
    return fits ? ASSAY_FAULT_NONE : ASSAY_FAULT_DATE_RANGE;
}

typedef struct {
    int64_t microseconds;
    int32_t days;
    AssayDate date;
    int64_t in_day;
} Moment;

static Moment moment_of(const AssayValue *value) {
    const int64_t microseconds =
        value->type == ASSAY_TYPE_DATE ? value->time * ASSAY_MICROSECONDS_PER_DAY : value->time;
    const int32_t days = assay_datetime_to_days(microseconds);

    if (value->type == ASSAY_TYPE_INTERVAL)
        return (Moment){microseconds, 0, {0}, microseconds % ASSAY_MICROSECONDS_PER_DAY};
    return (Moment){microseconds, days, assay_date_from_days(days), microseconds - days * ASSAY_MICROSECONDS_PER_DAY};
}

static int32_t days_since_monday(int32_t days) {
    return (days - ASSAY_FIRST_DAY) % 7;
}

static int32_t day_of_year(int32_t days) {
    return days - assay_date_to_days((AssayDate){assay_date_from_days(days).year, 1, 1}) + 1;
}

static int64_t whole_part(AssayOp part, const AssayValue *value) {
    const Moment moment = moment_of(value);

    switch (part) {
    case ASSAY_OP_YEAR:
        return moment.date.year;
    case ASSAY_OP_QUARTER:
        return (moment.date.month + 2) / 3;
    case ASSAY_OP_MONTH:
        return moment.date.month;
    case ASSAY_OP_WEEK: /* a week belongs to the year of its Thursday */
        return (day_of_year(moment.days - days_since_monday(moment.days) + 3) + 6) / 7;
    case ASSAY_OP_DAY:
        return value->type == ASSAY_TYPE_INTERVAL ? value->time / ASSAY_MICROSECONDS_PER_DAY : moment.date.day;
    case ASSAY_OP_DOW:
        return (days_since_monday(moment.days) + 1) % 7;
    case ASSAY_OP_ISODOW:
        return days_since_monday(moment.days) + 1;
    case ASSAY_OP_DOY:
        return day_of_year(moment.days);
    case ASSAY_OP_HOUR:
        return moment.in_day / G_TIME_SPAN_HOUR;
    default:
        return moment.in_day / G_TIME_SPAN_MINUTE % 60;
    }
}

AssayFault assay_scalar_time_part(const AssayCall *call, AssayValue *result) {
    if (call->op != ASSAY_OP_SECOND && call->op != ASSAY_OP_EPOCH)
        return assay_scalar_integer(result, whole_part(call->op, &call->args[0]));

    const Moment moment = moment_of(&call->args[0]);
    result->number =
        assay_decimal_scaled(call->op == ASSAY_OP_EPOCH ? moment.microseconds : moment.in_day % G_TIME_SPAN_MINUTE, 6);
    return ASSAY_FAULT_NONE;
}

AssayFault assay_scalar_date_trunc(const AssayCall *call, AssayValue *result) {
    const Moment moment = moment_of(&call->args[1]);
    int64_t months = 0;
    int64_t unit = 0;

    if (!assay_interval_unit(call->args[0].text, &months, &unit))
        return ASSAY_FAULT_BAD_OPTION;
    if (months == 0) /* the first day of all is a Monday */
        return assay_scalar_time(
            result, moment.microseconds - (moment.microseconds - ASSAY_FIRST_DAY * ASSAY_MICROSECONDS_PER_DAY) % unit);

    const AssayDate first = {moment.date.year, moment.date.month - (moment.date.month - 1) % (uint32_t)months, 1};
    return assay_scalar_time(result, assay_date_to_days(first) * ASSAY_MICROSECONDS_PER_DAY);
}

AssayFault assay_scalar_days(const AssayCall *call, AssayValue *result) {
    const int64_t days = moment_of(&call->args[0]).days;

    if (call->op == ASSAY_OP_DATEDIFF)
        return assay_scalar_integer(result, days - moment_of(&call->args[1]).days);
    return assay_scalar_time(result,
                             days + assay_scalar_count_of(&call->args[1]) * (call->op == ASSAY_OP_DATE_ADD ? 1 : -1));
}

static int64_t count_months(AssayDate date) {
    return (int64_t)date.year * 12 + date.month - 1;
}

static uint32_t count_days_in_month(AssayDate date) {
    for (date.day = 31; !assay_date_is_real(date);)
        date.day--;
    return date.day;
}

/* Negative if `to` comes earlier in its month than `from` does. */
static int64_t distance_in_month(Moment from, Moment to) {
    return ((int64_t)to.date.day - from.date.day) * ASSAY_MICROSECONDS_PER_DAY + to.in_day - from.in_day;
}

AssayFault assay_scalar_add_units(const AssayCall *call, AssayValue *result) {
    const Moment moment = moment_of(&call->args[2]);
    int64_t count = 0;
    int64_t months = 0;
    int64_t unit = 0;

    if (!assay_interval_unit(call->args[0].text, &months, &unit))
        return ASSAY_FAULT_BAD_OPTION;
    if (!assay_decimal_to_int64(call->args[1].number, 0, &count) ||
        __builtin_mul_overflow(count, months + unit, &count) || count > ASSAY_LONGEST_INTERVAL ||
        count < -ASSAY_LONGEST_INTERVAL)
        return ASSAY_FAULT_DATE_RANGE;
    if (months == 0)
        return assay_scalar_time(result, moment.microseconds + count);

    const int64_t month = count_months(moment.date) + count;
    if (month < 12 || month >= 12 * 10000)
        return ASSAY_FAULT_DATE_RANGE;
    AssayDate date = {(uint32_t)(month / 12), (uint32_t)(month % 12) + 1, moment.date.day};
    date.day = MIN(date.day, count_days_in_month(date));
    return assay_scalar_time(result, assay_date_to_days(date) * ASSAY_MICROSECONDS_PER_DAY + moment.in_day);
}

/* Only whole units count. */
AssayFault assay_scalar_count_units(const AssayCall *call, AssayValue *result) {
    const Moment from = moment_of(&call->args[1]);
    const Moment to = moment_of(&call->args[2]);
    int64_t months = 0;
    int64_t unit = 0;

    if (!assay_interval_unit(call->args[0].text, &months, &unit))
        return ASSAY_FAULT_BAD_OPTION;
    if (months == 0)
        return assay_scalar_integer(result, (to.microseconds - from.microseconds) / unit);

    const int64_t between = count_months(to.date) - count_months(from.date);
    const int64_t rest = distance_in_month(from, to);
    return assay_scalar_integer(result, (between - (between > 0 && rest < 0) + (between < 0 && rest > 0)) / months);
}

/* As in PostgreSQL, a month that is not whole has the length of the earlier moment's. */
AssayFault assay_scalar_age_rest(const AssayCall *call, AssayValue *result) {
    const Moment ends[] = {moment_of(&call->args[0]), moment_of(&call->args[1])};
    const bool is_negative = ends[0].microseconds < ends[1].microseconds;
    const Moment earlier = ends[!is_negative];
    int64_t rest = distance_in_month(earlier, ends[is_negative]);

    if (rest < 0)
        rest += count_days_in_month(earlier.date) * ASSAY_MICROSECONDS_PER_DAY;
    return assay_scalar_time(result, is_negative ? -rest : rest);
}

AssayFault assay_scalar_make_date(const AssayCall *call, AssayValue *result) {
    uint32_t parts[3];

    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        const int64_t part = assay_scalar_count_of(&call->args[i]);
        parts[i] = (uint32_t)CLAMP(part, 0, 10000);
    }
    const AssayDate date = {parts[0], parts[1], parts[2]};
    return assay_date_is_real(date) ? assay_scalar_time(result, assay_date_to_days(date)) : assay_scalar_null(result);
}
