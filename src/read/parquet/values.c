/* A stored value as a cell. */
#include <math.h>

#include "base/decimal.h"
#include "read/parquet/encodings.h"

#define NANOSECONDS_PER_DAY INT64_C(86400000000000)

enum { JULIAN_DAY_OF_1970 = 2440588, WIDEST_DECIMAL = 32, DIGITS_OF_WIDEST = 78 };

static inline uint64_t load_unsigned(AssayText value) {
    AssayBytes bytes = assay_bytes(value);
    return value.length == 4 ? assay_bytes_take_number(&bytes, 4) : assay_bytes_take_number(&bytes, 8);
}

static inline int64_t load_signed(AssayText value) {
    return value.length == 4 ? (int32_t)load_unsigned(value) : (int64_t)load_unsigned(value);
}

static double load_half(AssayText value) {
    const unsigned bits = (uint8_t)value.data[0] | (unsigned)(uint8_t)value.data[1] << 8;
    const int exponent = (int)(bits >> 10 & 31);
    const unsigned fraction = bits & 1023;
    const double size = exponent == 31  ? (fraction ? (double)NAN : HUGE_VAL)
                        : exponent == 0 ? ldexp(fraction, -24)
                                        : ldexp(fraction + 1024, exponent - 25);
    return bits >> 15 ? -size : size;
}

static char *write_real(char *out, AssayText value) {
    if (value.length == 2)
        return assay_write_real(out, load_half(value), ASSAY_REAL_HALF);

    const union {
        uint64_t bits;
        double real;
    } wide = {load_unsigned(value)};
    const union {
        uint32_t bits;
        float real;
    } narrow = {(uint32_t)wide.bits};
    return value.length == 4 ? assay_write_real(out, (double)narrow.real, ASSAY_REAL_FLOAT)
                             : assay_write_real(out, wide.real, ASSAY_REAL_DOUBLE);
}

/* Divides a big-endian number by ten, and returns the remainder. */
static unsigned divide_by_ten(uint8_t *bytes, size_t count) {
    unsigned rest = 0;

    for (size_t i = 0; i < count; i++) {
        rest = rest << 8 | bytes[i];
        bytes[i] = (uint8_t)(rest / 10);
        rest %= 10;
    }
    return rest;
}

static char *write_wide_decimal(char *out, AssayText value, bool is_negative, unsigned scale) {
    uint8_t magnitude[WIDEST_DECIMAL];
    char digits[DIGITS_OF_WIDEST];
    size_t first = 0;
    unsigned carry = is_negative;

    for (size_t i = value.length; i-- > 0; carry >>= 8) {
        carry += (uint8_t)(is_negative ? ~value.data[i] : value.data[i]);
        magnitude[i] = (uint8_t)carry;
    }
    for (size_t i = sizeof digits; i-- > 0;)
        digits[i] = (char)('0' + divide_by_ten(magnitude, value.length));
    while (digits[first] == '0' && first + scale + 1 < sizeof digits)
        first++;
    out = mempcpy(stpcpy(out, is_negative ? "-" : ""), digits + first, sizeof digits - scale - first);
    return mempcpy(stpcpy(out, scale > 0 ? "." : ""), digits + sizeof digits - scale, scale);
}

/* Big-endian, in two's complement. */
static char *write_big_decimal(char *out, AssayText value, unsigned scale) {
    const bool is_negative = value.length > 0 && value.data[0] & 0x80;
    const uint8_t sign = is_negative ? 0xFF : 0;
    uint64_t units = is_negative ? UINT64_MAX : 0;

    while (value.length > 1 && (uint8_t)value.data[0] == sign && (value.data[1] & 0x80) == (sign & 0x80))
        value = assay_text_slice(value, 1, value.length);
    if (value.length > WIDEST_DECIMAL)
        return stpcpy(out, is_negative ? "-Infinity" : "Infinity");
    if (value.length > sizeof units || scale > ASSAY_INT64_DIGITS)
        return write_wide_decimal(out, value, is_negative, scale);
    for (size_t i = 0; i < value.length; i++)
        units = units << 8 | (uint8_t)value.data[i];
    return assay_write_int(out, (int64_t)units, scale);
}

/* Little-endian. */
static char *write_int128(char *out, AssayText value, bool is_signed) {
    char bytes[1 + sizeof(AssayInt128)] = {0};

    for (size_t i = 0; i < value.length; i++)
        bytes[value.length - i] = value.data[i];
    bytes[0] = (char)(is_signed && bytes[1] & 0x80 ? -1 : 0);
    return write_big_decimal(out, (AssayText){bytes, sizeof bytes}, 0);
}

/* As in ISO 8601. */
static char *write_interval(char *out, AssayText value) {
    const uint64_t months = load_unsigned(assay_text_slice(value, 0, 4));
    const uint64_t days = load_unsigned(assay_text_slice(value, 4, 8));
    const uint64_t milliseconds = load_unsigned(assay_text_slice(value, 8, 12));
    const bool has_fraction = milliseconds % 1000 != 0;

    out = stpcpy(out, "P");
    out = months ? stpcpy(assay_write_uint(out, months), "M") : out;
    out = days ? stpcpy(assay_write_uint(out, days), "D") : out;
    if (milliseconds == 0 && (months || days))
        return out;
    out = assay_write_scaled(stpcpy(out, "T"), false, has_fraction ? milliseconds : milliseconds / 1000,
                             has_fraction ? 3 : 0);
    return stpcpy(out, "S");
}

/* `units` count from the start of a day, and may lie before or after it. */
static char *write_moment(char *out, int64_t day, int64_t units, unsigned scale) {
    const int64_t unit = assay_powers_of_ten[9 - scale];
    const int64_t per_day = NANOSECONDS_PER_DAY / unit;
    const int64_t rest = units % per_day;

    return assay_write_moment(out, day + units / per_day - (rest < 0),
                              (uint64_t)((rest < 0 ? rest + per_day : rest) * unit));
}

static char *write_clock(char *out, uint64_t units, unsigned scale) {
    const uint64_t per_second = (uint64_t)assay_powers_of_ten[scale];
    return assay_write_clock(out, units / per_second, (uint32_t)(units % per_second * (1000000000 / per_second)));
}

static char *write_uuid(char *out, AssayText value) {
    for (size_t i = 0; i < value.length; i++) {
        if (i == 4 || i == 6 || i == 8 || i == 10)
            *out++ = '-';
        *out++ = "0123456789abcdef"[(uint8_t)value.data[i] >> 4];
        *out++ = "0123456789abcdef"[value.data[i] & 15];
    }
    return out;
}

static char *write_value(char *out, const AssayParquetColumn *column, AssayText value) {
    switch (column->meaning) {
    case ASSAY_MEANS_SIGNED:
        return assay_write_int(out, load_signed(value), column->scale);
    case ASSAY_MEANS_UNSIGNED:
        return assay_write_scaled(out, false, load_unsigned(value), 0);
    case ASSAY_MEANS_BIG_DECIMAL:
        return write_big_decimal(out, value, column->scale);
    case ASSAY_MEANS_INT128:
    case ASSAY_MEANS_UINT128:
        return write_int128(out, value, column->meaning == ASSAY_MEANS_INT128);
    case ASSAY_MEANS_INTERVAL:
        return write_interval(out, value);
    case ASSAY_MEANS_REAL:
        return write_real(out, value);
    case ASSAY_MEANS_DAY:
        return assay_write_day(out, load_signed(value));
    case ASSAY_MEANS_CLOCK:
        return write_clock(out, load_unsigned(value), column->scale);
    case ASSAY_MEANS_MOMENT:
        return write_moment(out, 0, load_signed(value), column->scale);
    case ASSAY_MEANS_JULIAN_MOMENT:
        return write_moment(out, load_signed(assay_text_slice(value, 8, 12)) - JULIAN_DAY_OF_1970,
                            load_signed(assay_text_slice(value, 0, 8)), 9);
    default:
        return write_uuid(out, value);
    }
}

AssayText assay_parquet_spell(const AssayParquetColumn *column, AssayText value, AssayArena *arena) {
    if (column->meaning == ASSAY_MEANS_TEXT)
        return assay_text_is_sound(value) || assay_text_mend(&value, arena) ? value : (AssayText){0};
    if (column->meaning == ASSAY_MEANS_BYTES)
        return assay_text_is_sound(value) ? value : assay_text_of_bytes(value, arena);
    if (column->meaning == ASSAY_MEANS_BOOLEAN)
        return assay_text_of_boolean(load_unsigned(value) != 0);

    /* The text is written where the arena goes on, and takes only what it needs. */
    if (arena->left <= ASSAY_TYPED_TEXT_SIZE)
        assay_arena_grow(arena, ASSAY_TYPED_TEXT_SIZE);
    const AssayText text = {arena->next, (size_t)(write_value(arena->next, column, value) - arena->next)};
    arena->next += text.length;
    arena->left -= text.length;
    return text;
}

AssayCellKind assay_parquet_cell_kind(const AssayParquetColumn *column) {
    if (column->meaning >= ASSAY_MEANS_SIGNED && column->meaning <= ASSAY_MEANS_REAL)
        return ASSAY_CELL_NUMBER;
    return column->meaning >= ASSAY_MEANS_MOMENT ? ASSAY_CELL_MOMENT : ASSAY_CELL_TEXT;
}
