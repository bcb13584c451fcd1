#include "lang/functions.h"

#include "base/error.h"
#include "lang/scalars.h"

/* clang-format off */
#define MANY ASSAY_ANY_NUMBER_OF_ARGS
#define ARG(kind) ASSAY_ARG_##kind
#define TAKES(min, max, ...) .min_args = (min), .max_args = (max), .args = {__VA_ARGS__}
#define GIVES(type) .result = ASSAY_TYPE_##type
#define WRITTEN(form, level) .syntax = ASSAY_SYNTAX_##form, .precedence = ASSAY_PRECEDENCE_##level
#define COMPARISON WRITTEN(INFIX, COMPARISON), TAKES(2, 2, ARG(ALIKE)), GIVES(BOOLEAN), .scalar = assay_scalar_compare
#define MATCH(kind, max) TAKES(2, max, ARG(TEXT)), GIVES(BOOLEAN), .pattern = ASSAY_PATTERN_##kind, .scalar = assay_scalar_match
#define ON_TEXT(function) .null_text_is_empty = true, .scalar = assay_scalar_##function
#define TIME_PART TAKES(1, 1, ARG(TIME)), GIVES(INTEGER), .scalar = assay_scalar_time_part

#define ON_PATTERN(function) .pattern = ASSAY_PATTERN_SEARCH, .scalar = assay_scalar_##function
#define INEXACT(min, max) TAKES(min, max, ARG(NUMBER)), GIVES(DECIMAL), .scalar = assay_scalar_inexact
#define OF_GEOMETRY(type, function) TAKES(1, 1, ARG(TEXT)), GIVES(type), .scalar = assay_scalar_geometry_##function
#define OF_GEOMETRIES(type) TAKES(2, 2, ARG(TEXT)), GIVES(type), .scalar = assay_scalar_geometry_pair
#define AGGREGATE(...) WRITTEN(AGGREGATE, ATOM), TAKES(__VA_ARGS__)
#define WINDOW(...) WRITTEN(WINDOW, ATOM), TAKES(__VA_ARGS__)

static const AssayFunction functions[ASSAY_N_OPS] = {
    [ASSAY_OP_AND] = {"AND", WRITTEN(INFIX, LOGIC), TAKES(2, MANY, ARG(BOOLEAN)), GIVES(BOOLEAN)},
    [ASSAY_OP_OR] = {"OR", WRITTEN(INFIX, LOGIC), TAKES(2, MANY, ARG(BOOLEAN)), GIVES(BOOLEAN)},
    [ASSAY_OP_NOT] = {"NOT", WRITTEN(PREFIX, NOT), TAKES(1, 1, ARG(BOOLEAN)), GIVES(BOOLEAN)},
    [ASSAY_OP_IS_NULL] = {"IS NULL", "IS NOT NULL", WRITTEN(POSTFIX, IS), TAKES(1, 1, ARG(ANY)), GIVES(BOOLEAN)},
    [ASSAY_OP_IS_TRUE] = {"IS TRUE", "IS NOT TRUE", WRITTEN(POSTFIX, IS), TAKES(1, 1, ARG(BOOLEAN)), GIVES(BOOLEAN)},
    [ASSAY_OP_IS_FALSE] = {"IS FALSE", "IS NOT FALSE", WRITTEN(POSTFIX, IS), TAKES(1, 1, ARG(BOOLEAN)), GIVES(BOOLEAN)},
    [ASSAY_OP_IS_DISTINCT] = {"IS DISTINCT FROM", "IS NOT DISTINCT FROM", WRITTEN(INFIX, IS), TAKES(2, 2, ARG(ALIKE)),
                              GIVES(BOOLEAN), .sees_nulls = true, .scalar = assay_scalar_is_distinct},

    [ASSAY_OP_EQUAL] = {"=", COMPARISON, .null_text_is_empty = true},
    [ASSAY_OP_NOT_EQUAL] = {"<>", COMPARISON, .null_text_is_empty = true},
    [ASSAY_OP_LESS] = {"<", COMPARISON},
    [ASSAY_OP_LESS_EQUAL] = {"<=", COMPARISON},
    [ASSAY_OP_GREATER] = {">", COMPARISON},
    [ASSAY_OP_GREATER_EQUAL] = {">=", COMPARISON},
    [ASSAY_OP_BETWEEN] = {"BETWEEN", "NOT BETWEEN", WRITTEN(SPECIAL, MEMBERSHIP), TAKES(3, 3, ARG(ALIKE)), GIVES(BOOLEAN)},
    [ASSAY_OP_IN] = {"IN", "NOT IN", WRITTEN(SPECIAL, MEMBERSHIP), TAKES(2, MANY, ARG(ALIKE)), GIVES(BOOLEAN),
                     .null_text_is_empty = true},

    [ASSAY_OP_LIKE] = {"LIKE", "NOT LIKE", WRITTEN(SPECIAL, MEMBERSHIP), MATCH(LIKE, 3)},
    [ASSAY_OP_ILIKE] = {"ILIKE", "NOT ILIKE", WRITTEN(SPECIAL, MEMBERSHIP), MATCH(LIKE_ANY_CASE, 3)},
    [ASSAY_OP_SIMILAR] = {"SIMILAR TO", "NOT SIMILAR TO", WRITTEN(SPECIAL, MEMBERSHIP), MATCH(SIMILAR, 3)},
    [ASSAY_OP_SEARCH] = {"~", "!~", WRITTEN(INFIX, OTHER), MATCH(SEARCH, 2)},
    [ASSAY_OP_SEARCH_ANY_CASE] = {"~*", "!~*", WRITTEN(INFIX, OTHER), MATCH(SEARCH_ANY_CASE, 2)},
    [ASSAY_OP_MATCHES] = {"matches", MATCH(WHOLE, 2)},
    [ASSAY_OP_REGEXP_LIKE] = {"regexp_like", MATCH(SEARCH, 3)},
    [ASSAY_OP_REGEXP_REPLACE] = {"regexp_replace", TAKES(3, 4, ARG(TEXT)), GIVES(TEXT), ON_PATTERN(regexp_replace)},
    [ASSAY_OP_REGEXP_SUBSTR] = {"regexp_substr", TAKES(2, 2, ARG(TEXT)), GIVES(TEXT), ON_PATTERN(regexp_part)},
    [ASSAY_OP_REGEXP_EXTRACT] = {"regexp_extract", TAKES(2, 3, ARG(TEXT), ARG(TEXT), ARG(INTEGER)), GIVES(TEXT), ON_PATTERN(regexp_part)},
    [ASSAY_OP_REGEXP_COUNT] = {"regexp_count", TAKES(2, 2, ARG(TEXT)), GIVES(INTEGER), ON_PATTERN(regexp_count)},
    [ASSAY_OP_REGEXP_INSTR] = {"regexp_instr", TAKES(2, 2, ARG(TEXT)), GIVES(INTEGER), ON_PATTERN(regexp_part)},

    [ASSAY_OP_ADD] = {"+", WRITTEN(INFIX, SUM), TAKES(2, 2, ARG(NUMBER)), .scalar = assay_scalar_add},
    [ASSAY_OP_SUBTRACT] = {"-", WRITTEN(INFIX, SUM), TAKES(2, 2, ARG(NUMBER)), .scalar = assay_scalar_add},
    [ASSAY_OP_MULTIPLY] = {"*", WRITTEN(INFIX, PRODUCT), TAKES(2, 2, ARG(NUMBER)), .scalar = assay_scalar_multiply},
    [ASSAY_OP_DIVIDE] = {"/", WRITTEN(INFIX, PRODUCT), TAKES(2, 2, ARG(NUMBER)), GIVES(DECIMAL), .scalar = assay_scalar_divide},
    [ASSAY_OP_REMAINDER] = {"%", WRITTEN(INFIX, PRODUCT), TAKES(2, 2, ARG(NUMBER)), .scalar = assay_scalar_divide},
    [ASSAY_OP_NEGATE] = {"-", WRITTEN(PREFIX, SIGN), TAKES(1, 1, ARG(NUMBER)), .scalar = assay_scalar_sign},
    [ASSAY_OP_JOIN_TEXT] = {"||", WRITTEN(INFIX, OTHER), TAKES(2, 2, ARG(AS_TEXT)), GIVES(TEXT), ON_TEXT(concat)},

    [ASSAY_OP_CASE] = {"CASE", WRITTEN(SPECIAL, ATOM), TAKES(2, MANY, ARG(ALIKE))},
    [ASSAY_OP_CASE_OF] = {"CASE", WRITTEN(SPECIAL, ATOM), TAKES(3, MANY, ARG(ALIKE))},
    [ASSAY_OP_CAST] = {"CAST", WRITTEN(SPECIAL, ATOM), TAKES(1, 3, ARG(ANY), ARG(INTEGER)), .scalar = assay_scalar_cast},
    [ASSAY_OP_COALESCE] = {"coalesce", TAKES(1, MANY, ARG(ALIKE))},
    [ASSAY_OP_NULLIF] = {"nullif", TAKES(2, 2, ARG(ALIKE)), .sees_nulls = true, .scalar = assay_scalar_nullif},
    [ASSAY_OP_GREATEST] = {"greatest", TAKES(1, MANY, ARG(ALIKE)), .sees_nulls = true, .scalar = assay_scalar_extreme},
    [ASSAY_OP_LEAST] = {"least", TAKES(1, MANY, ARG(ALIKE)), .sees_nulls = true, .scalar = assay_scalar_extreme},

    [ASSAY_OP_LENGTH] = {"length", TAKES(1, 1, ARG(TEXT)), GIVES(INTEGER), ON_TEXT(length)},
    [ASSAY_OP_LOWER] = {"lower", TAKES(1, 1, ARG(TEXT)), GIVES(TEXT), ON_TEXT(change_case)},
    [ASSAY_OP_UPPER] = {"upper", TAKES(1, 1, ARG(TEXT)), GIVES(TEXT), ON_TEXT(change_case)},
    [ASSAY_OP_TRIM] = {"trim", TAKES(1, 2, ARG(TEXT)), GIVES(TEXT), ON_TEXT(trim)},
    [ASSAY_OP_LTRIM] = {"ltrim", TAKES(1, 2, ARG(TEXT)), GIVES(TEXT), ON_TEXT(trim)},
    [ASSAY_OP_RTRIM] = {"rtrim", TAKES(1, 2, ARG(TEXT)), GIVES(TEXT), ON_TEXT(trim)},
    [ASSAY_OP_LEFT] = {"left", TAKES(2, 2, ARG(TEXT), ARG(INTEGER)), GIVES(TEXT), ON_TEXT(left_right)},
    [ASSAY_OP_RIGHT] = {"right", TAKES(2, 2, ARG(TEXT), ARG(INTEGER)), GIVES(TEXT), ON_TEXT(left_right)},
    [ASSAY_OP_SUBSTRING] = {"substring", TAKES(2, 3, ARG(TEXT), ARG(INTEGER)), GIVES(TEXT), ON_TEXT(substring)},
    [ASSAY_OP_STRPOS] = {"strpos", TAKES(2, 2, ARG(TEXT)), GIVES(INTEGER), ON_TEXT(strpos)},
    [ASSAY_OP_REPLACE] = {"replace", TAKES(3, 3, ARG(TEXT)), GIVES(TEXT), ON_TEXT(replace)},
    [ASSAY_OP_SPLIT_PART] = {"split_part", TAKES(3, 3, ARG(TEXT), ARG(TEXT), ARG(INTEGER)), GIVES(TEXT), ON_TEXT(split_part)},
    [ASSAY_OP_CONCAT] = {"concat", TAKES(1, MANY, ARG(AS_TEXT)), GIVES(TEXT), .sees_nulls = true, ON_TEXT(concat)},
    [ASSAY_OP_STARTS_WITH] = {"starts_with", TAKES(2, 2, ARG(TEXT)), GIVES(BOOLEAN), ON_TEXT(affix)},
    [ASSAY_OP_ENDS_WITH] = {"ends_with", TAKES(2, 2, ARG(TEXT)), GIVES(BOOLEAN), ON_TEXT(affix)},
    [ASSAY_OP_CHR] = {"chr", TAKES(1, 1, ARG(INTEGER)), GIVES(TEXT), .scalar = assay_scalar_chr},
    [ASSAY_OP_ASCII] = {"ascii", TAKES(1, 1, ARG(TEXT)), GIVES(INTEGER), ON_TEXT(length)},
    [ASSAY_OP_CONCAT_WS] = {"concat_ws", TAKES(2, MANY, ARG(AS_TEXT)), GIVES(TEXT), .sees_nulls = true, .scalar = assay_scalar_concat},
    [ASSAY_OP_LPAD] = {"lpad", TAKES(2, 3, ARG(TEXT), ARG(INTEGER), ARG(TEXT)), GIVES(TEXT), ON_TEXT(pad)},
    [ASSAY_OP_RPAD] = {"rpad", TAKES(2, 3, ARG(TEXT), ARG(INTEGER), ARG(TEXT)), GIVES(TEXT), ON_TEXT(pad)},
    [ASSAY_OP_REPEAT] = {"repeat", TAKES(2, 2, ARG(TEXT), ARG(INTEGER)), GIVES(TEXT), ON_TEXT(repeat)},
    [ASSAY_OP_REVERSE] = {"reverse", TAKES(1, 1, ARG(TEXT)), GIVES(TEXT), ON_TEXT(reverse)},
    [ASSAY_OP_INITCAP] = {"initcap", TAKES(1, 1, ARG(TEXT)), GIVES(TEXT), ON_TEXT(initcap)},
    [ASSAY_OP_TRANSLATE] = {"translate", TAKES(3, 3, ARG(TEXT)), GIVES(TEXT), ON_TEXT(translate)},
    [ASSAY_OP_OCTET_LENGTH] = {"octet_length", TAKES(1, 1, ARG(TEXT)), GIVES(INTEGER), ON_TEXT(length)},
    [ASSAY_OP_LIST_LENGTH] = {"list_length", TAKES(2, 2, ARG(TEXT)), GIVES(INTEGER), ON_TEXT(list)},
    [ASSAY_OP_LIST_ITEM] = {"list_item", TAKES(3, 3, ARG(TEXT), ARG(TEXT), ARG(INTEGER)), GIVES(TEXT), ON_TEXT(list)},
    [ASSAY_OP_LIST_HAS] = {"list_has", TAKES(3, 3, ARG(TEXT)), GIVES(BOOLEAN), ON_TEXT(list)},
    [ASSAY_OP_IS_JSON] = {"is_valid_json", TAKES(1, 1, ARG(TEXT)), GIVES(BOOLEAN), .scalar = assay_scalar_is_json},

    [ASSAY_OP_ABS] = {"abs", TAKES(1, 1, ARG(NUMBER)), .scalar = assay_scalar_sign},
    [ASSAY_OP_SIGN] = {"sign", TAKES(1, 1, ARG(NUMBER)), GIVES(INTEGER), .scalar = assay_scalar_sign},
    [ASSAY_OP_MOD] = {"mod", TAKES(2, 2, ARG(NUMBER)), .scalar = assay_scalar_divide},
    [ASSAY_OP_ROUND] = {"round", TAKES(1, 2, ARG(NUMBER), ARG(INTEGER)), .scalar = assay_scalar_round},
    [ASSAY_OP_TRUNC] = {"trunc", TAKES(1, 2, ARG(NUMBER), ARG(INTEGER)), .scalar = assay_scalar_round},
    [ASSAY_OP_FLOOR] = {"floor", TAKES(1, 1, ARG(NUMBER)), GIVES(INTEGER), .scalar = assay_scalar_round},
    [ASSAY_OP_CEIL] = {"ceil", TAKES(1, 1, ARG(NUMBER)), GIVES(INTEGER), .scalar = assay_scalar_round},
    [ASSAY_OP_POWER] = {"power", INEXACT(2, 2)},
    [ASSAY_OP_SQRT] = {"sqrt", INEXACT(1, 1)},
    [ASSAY_OP_EXP] = {"exp", INEXACT(1, 1)},
    [ASSAY_OP_LN] = {"ln", INEXACT(1, 1)},
    [ASSAY_OP_LOG] = {"log", INEXACT(1, 2)},

    [ASSAY_OP_YEAR] = {"year", TIME_PART},
    [ASSAY_OP_MONTH] = {"month", TIME_PART},
    [ASSAY_OP_DAY] = {"day", TIME_PART},
    [ASSAY_OP_HOUR] = {"hour", TIME_PART},
    [ASSAY_OP_MINUTE] = {"minute", TIME_PART},
    [ASSAY_OP_SECOND] = {"second", TAKES(1, 1, ARG(TIME)), GIVES(DECIMAL), .scalar = assay_scalar_time_part},
    [ASSAY_OP_QUARTER] = {"quarter", TIME_PART},
    [ASSAY_OP_WEEK] = {"week", TIME_PART},
    [ASSAY_OP_DOW] = {"dow", TIME_PART},
    [ASSAY_OP_ISODOW] = {"isodow", TIME_PART},
    [ASSAY_OP_DOY] = {"doy", TIME_PART},
    [ASSAY_OP_EPOCH] = {"epoch", TAKES(1, 1, ARG(TIME)), GIVES(DECIMAL), .scalar = assay_scalar_time_part},
    [ASSAY_OP_DATE_TRUNC] = {"date_trunc", TAKES(2, 2, ARG(TEXT), ARG(TIME)), GIVES(DATETIME), .scalar = assay_scalar_date_trunc},
    [ASSAY_OP_DATE_ADD] = {"date_add", TAKES(2, 2, ARG(TIME), ARG(INTEGER)), GIVES(DATE), .scalar = assay_scalar_days},
    [ASSAY_OP_DATE_SUB] = {"date_sub", TAKES(2, 2, ARG(TIME), ARG(INTEGER)), GIVES(DATE), .scalar = assay_scalar_days},
    [ASSAY_OP_DATEDIFF] = {"datediff", TAKES(2, 2, ARG(TIME)), GIVES(INTEGER), .scalar = assay_scalar_days},
    [ASSAY_OP_TIMESTAMPADD] = {"timestampadd", TAKES(3, 3, ARG(TEXT), ARG(INTEGER), ARG(TIME)), GIVES(DATETIME), .scalar = assay_scalar_add_units},
    [ASSAY_OP_TIMESTAMPDIFF] = {"timestampdiff", TAKES(3, 3, ARG(TEXT), ARG(TIME)), GIVES(INTEGER), .scalar = assay_scalar_count_units},
    [ASSAY_OP_AGE_REST] = {"age_rest", TAKES(2, 2, ARG(TIME)), GIVES(INTERVAL), .scalar = assay_scalar_age_rest},
    [ASSAY_OP_MAKE_DATE] = {"make_date", TAKES(3, 3, ARG(INTEGER)), GIVES(DATE), .scalar = assay_scalar_make_date},
    [ASSAY_OP_TO_DATE] = {"to_date", TAKES(1, 3, ARG(AS_TEXT), ARG(TEXT), ARG(INTEGER)), GIVES(DATE), .scalar = assay_scalar_read_time},
    [ASSAY_OP_TO_TIMESTAMP] = {"to_timestamp", TAKES(2, 3, ARG(AS_TEXT), ARG(TEXT), ARG(INTEGER)), GIVES(DATETIME), .scalar = assay_scalar_read_time},
    [ASSAY_OP_TO_CHAR] = {"to_char", TAKES(2, 2, ARG(TIME), ARG(TEXT)), GIVES(TEXT), .scalar = assay_scalar_write_time},
    [ASSAY_OP_TO_NUMBER] = {"to_number", TAKES(2, 2, ARG(TEXT)), GIVES(DECIMAL), .scalar = assay_scalar_read_number},
    [ASSAY_OP_ISNUMERIC] = {"isnumeric", TAKES(1, 1, ARG(AS_TEXT)), GIVES(BOOLEAN)},
    [ASSAY_OP_ISDATE] = {"isdate", TAKES(1, 1, ARG(AS_TEXT)), GIVES(BOOLEAN)},
    [ASSAY_OP_CURRENT_DATE] = {"current_date", WRITTEN(KEYWORD, ATOM), GIVES(DATE)},
    [ASSAY_OP_NOW] = {"now", GIVES(DATETIME)},

    [ASSAY_OP_ST_ISVALID] = {"st_isvalid", OF_GEOMETRY(BOOLEAN, test)},
    [ASSAY_OP_ST_ISEMPTY] = {"st_isempty", OF_GEOMETRY(BOOLEAN, test)},
    [ASSAY_OP_ST_ISSIMPLE] = {"st_issimple", OF_GEOMETRY(BOOLEAN, test)},
    [ASSAY_OP_ST_ISCLOSED] = {"st_isclosed", OF_GEOMETRY(BOOLEAN, test)},
    [ASSAY_OP_ST_ISVALIDREASON] = {"st_isvalidreason", OF_GEOMETRY(TEXT, test)},
    [ASSAY_OP_ST_GEOMETRYTYPE] = {"st_geometrytype", OF_GEOMETRY(TEXT, measure)},
    [ASSAY_OP_ST_SRID] = {"st_srid", OF_GEOMETRY(INTEGER, measure)},
    [ASSAY_OP_ST_NPOINTS] = {"st_npoints", OF_GEOMETRY(INTEGER, measure)},
    [ASSAY_OP_ST_NUMGEOMETRIES] = {"st_numgeometries", OF_GEOMETRY(INTEGER, measure)},
    [ASSAY_OP_ST_AREA] = {"st_area", OF_GEOMETRY(DECIMAL, measure)},
    [ASSAY_OP_ST_LENGTH] = {"st_length", OF_GEOMETRY(DECIMAL, measure)},
    [ASSAY_OP_ST_PERIMETER] = {"st_perimeter", OF_GEOMETRY(DECIMAL, measure)},
    [ASSAY_OP_ST_X] = {"st_x", OF_GEOMETRY(DECIMAL, measure)},
    [ASSAY_OP_ST_Y] = {"st_y", OF_GEOMETRY(DECIMAL, measure)},
    [ASSAY_OP_ST_XMIN] = {"st_xmin", OF_GEOMETRY(DECIMAL, measure)},
    [ASSAY_OP_ST_XMAX] = {"st_xmax", OF_GEOMETRY(DECIMAL, measure)},
    [ASSAY_OP_ST_YMIN] = {"st_ymin", OF_GEOMETRY(DECIMAL, measure)},
    [ASSAY_OP_ST_YMAX] = {"st_ymax", OF_GEOMETRY(DECIMAL, measure)},
    [ASSAY_OP_ST_INTERSECTS] = {"st_intersects", OF_GEOMETRIES(BOOLEAN)},
    [ASSAY_OP_ST_DISJOINT] = {"st_disjoint", OF_GEOMETRIES(BOOLEAN)},
    [ASSAY_OP_ST_CONTAINS] = {"st_contains", OF_GEOMETRIES(BOOLEAN)},
    [ASSAY_OP_ST_WITHIN] = {"st_within", OF_GEOMETRIES(BOOLEAN)},
    [ASSAY_OP_ST_COVERS] = {"st_covers", OF_GEOMETRIES(BOOLEAN)},
    [ASSAY_OP_ST_COVEREDBY] = {"st_coveredby", OF_GEOMETRIES(BOOLEAN)},
    [ASSAY_OP_ST_TOUCHES] = {"st_touches", OF_GEOMETRIES(BOOLEAN)},
    [ASSAY_OP_ST_CROSSES] = {"st_crosses", OF_GEOMETRIES(BOOLEAN)},
    [ASSAY_OP_ST_OVERLAPS] = {"st_overlaps", OF_GEOMETRIES(BOOLEAN)},
    [ASSAY_OP_ST_EQUALS] = {"st_equals", OF_GEOMETRIES(BOOLEAN)},
    [ASSAY_OP_ST_DISTANCE] = {"st_distance", OF_GEOMETRIES(DECIMAL)},
    [ASSAY_OP_ST_DWITHIN] = {"st_dwithin", TAKES(3, 3, ARG(TEXT), ARG(TEXT), ARG(NUMBER)), GIVES(BOOLEAN), .scalar = assay_scalar_geometry_pair},
    [ASSAY_OP_ST_INTERSECTION] = {"st_intersection", OF_GEOMETRIES(TEXT)},
    [ASSAY_OP_ST_DIFFERENCE] = {"st_difference", OF_GEOMETRIES(TEXT)},
    [ASSAY_OP_ST_GEOMFROMTEXT] = {"st_geomfromtext", TAKES(1, 2, ARG(TEXT), ARG(INTEGER)), GIVES(TEXT), .scalar = assay_scalar_geometry_derive},
    [ASSAY_OP_ST_ASTEXT] = {"st_astext", OF_GEOMETRY(TEXT, derive)},
    [ASSAY_OP_ST_CENTROID] = {"st_centroid", OF_GEOMETRY(TEXT, derive)},
    [ASSAY_OP_ST_ENVELOPE] = {"st_envelope", OF_GEOMETRY(TEXT, derive)},
    [ASSAY_OP_ST_BUFFER] = {"st_buffer", TAKES(2, 2, ARG(TEXT), ARG(NUMBER)), GIVES(TEXT), .scalar = assay_scalar_geometry_derive},
    [ASSAY_OP_ST_MAKEPOINT] = {"st_makepoint", TAKES(2, 2, ARG(NUMBER)), GIVES(TEXT), .scalar = assay_scalar_geometry_make},
    [ASSAY_OP_ST_MAKEENVELOPE] = {"st_makeenvelope", TAKES(4, 5, ARG(NUMBER)), GIVES(TEXT), .scalar = assay_scalar_geometry_make},

    [ASSAY_OP_EXISTS] = {"EXISTS", WRITTEN(SPECIAL, ATOM), GIVES(BOOLEAN)},
    [ASSAY_OP_IN_QUERY] = {"IN", WRITTEN(SPECIAL, MEMBERSHIP), TAKES(1, MANY, ARG(ANY)), GIVES(BOOLEAN)},
    [ASSAY_OP_SUBQUERY] = {"SELECT", WRITTEN(SPECIAL, ATOM)},
    [ASSAY_OP_COUNT] = {"count", AGGREGATE(0, 1, ARG(ANY)), GIVES(INTEGER)},
    [ASSAY_OP_SUM] = {"sum", AGGREGATE(1, 1, ARG(NUMBER))},
    [ASSAY_OP_AVG] = {"avg", AGGREGATE(1, 1, ARG(NUMBER)), GIVES(DECIMAL)},
    [ASSAY_OP_MIN] = {"min", AGGREGATE(1, 1, ARG(ALIKE))},
    [ASSAY_OP_MAX] = {"max", AGGREGATE(1, 1, ARG(ALIKE))},
    [ASSAY_OP_BOOL_AND] = {"bool_and", AGGREGATE(1, 1, ARG(BOOLEAN)), GIVES(BOOLEAN)},
    [ASSAY_OP_BOOL_OR] = {"bool_or", AGGREGATE(1, 1, ARG(BOOLEAN)), GIVES(BOOLEAN)},
    [ASSAY_OP_STRING_AGG] = {"string_agg", AGGREGATE(1, 2, ARG(AS_TEXT), ARG(TEXT)), GIVES(TEXT)},
    [ASSAY_OP_MEDIAN] = {"median", AGGREGATE(1, 1, ARG(NUMBER)), GIVES(DECIMAL)},
    [ASSAY_OP_PERCENTILE_CONT] = {"percentile_cont", AGGREGATE(2, 2, ARG(NUMBER)), GIVES(DECIMAL)},
    [ASSAY_OP_PERCENTILE_DISC] = {"percentile_disc", AGGREGATE(2, 2, ARG(ALIKE), ARG(NUMBER))},
    [ASSAY_OP_STDDEV_SAMP] = {"stddev_samp", AGGREGATE(1, 1, ARG(NUMBER)), GIVES(DECIMAL)},
    [ASSAY_OP_STDDEV_POP] = {"stddev_pop", AGGREGATE(1, 1, ARG(NUMBER)), GIVES(DECIMAL)},
    [ASSAY_OP_VAR_SAMP] = {"var_samp", AGGREGATE(1, 1, ARG(NUMBER)), GIVES(DECIMAL)},
    [ASSAY_OP_VAR_POP] = {"var_pop", AGGREGATE(1, 1, ARG(NUMBER)), GIVES(DECIMAL)},
    [ASSAY_OP_ROW_NUMBER] = {"row_number", WINDOW(0, 0, ARG(NONE)), GIVES(INTEGER)},
    [ASSAY_OP_RANK] = {"rank", WINDOW(0, 0, ARG(NONE)), GIVES(INTEGER)},
    [ASSAY_OP_DENSE_RANK] = {"dense_rank", WINDOW(0, 0, ARG(NONE)), GIVES(INTEGER)},
    [ASSAY_OP_NTILE] = {"ntile", WINDOW(1, 1, ARG(INTEGER)), GIVES(INTEGER)},
    [ASSAY_OP_LAG] = {"lag", WINDOW(1, 3, ARG(ALIKE), ARG(INTEGER), ARG(ALIKE))},
    [ASSAY_OP_LEAD] = {"lead", WINDOW(1, 3, ARG(ALIKE), ARG(INTEGER), ARG(ALIKE))},
    [ASSAY_OP_FIRST_VALUE] = {"first_value", WINDOW(1, 1, ARG(ALIKE))},
    [ASSAY_OP_LAST_VALUE] = {"last_value", WINDOW(1, 1, ARG(ALIKE))},
    [ASSAY_OP_STRING_TO_TABLE] = {"string_to_table", WRITTEN(TABLE, ATOM), TAKES(2, 2, ARG(TEXT)), GIVES(TEXT)},
    [ASSAY_OP_REGEXP_SPLIT_TO_TABLE] = {"regexp_split_to_table", WRITTEN(TABLE, ATOM), TAKES(2, 2, ARG(TEXT)), GIVES(TEXT), .pattern = ASSAY_PATTERN_SEARCH},
    [ASSAY_OP_GENERATE_SERIES] = {"generate_series", WRITTEN(TABLE, ATOM), TAKES(2, 3, ARG(ALIKE), ARG(ALIKE), ARG(ANY))},

    [ASSAY_OP_OR_EMPTY] = {"", WRITTEN(SPECIAL, ATOM), TAKES(1, 1, ARG(TEXT)), GIVES(TEXT)},
    [ASSAY_OP_OR_NULL] = {"", WRITTEN(SPECIAL, ATOM), TAKES(1, 1, ARG(ANY))},
    [ASSAY_OP_QUOTE_PATTERN] = {"", WRITTEN(SPECIAL, ATOM), TAKES(2, 2, ARG(TEXT)), GIVES(TEXT),
                                .scalar = assay_scalar_quote_pattern},
};
/* clang-format on */

static const struct {
    const char *name;
    AssayOp op;
} aliases[] = {
    {"btrim", ASSAY_OP_TRIM},
    {"ceiling", ASSAY_OP_CEIL},
    {"char_length", ASSAY_OP_LENGTH},
    {"character_length", ASSAY_OP_LENGTH},
    {"is_date", ASSAY_OP_ISDATE},
    {"is_numeric", ASSAY_OP_ISNUMERIC},
    {"len", ASSAY_OP_LENGTH},
    {"position", ASSAY_OP_STRPOS},
    {"substr", ASSAY_OP_SUBSTRING},
    {"is_double", ASSAY_OP_ISNUMERIC},
    {"nvl", ASSAY_OP_COALESCE},
    {"ifnull", ASSAY_OP_COALESCE},
    {"pow", ASSAY_OP_POWER},
    {"log10", ASSAY_OP_LOG},
    {"truncate", ASSAY_OP_TRUNC},
    {"regexp_matches", ASSAY_OP_REGEXP_LIKE},
    {"every", ASSAY_OP_BOOL_AND},
    {"listagg", ASSAY_OP_STRING_AGG},
    {"stddev", ASSAY_OP_STDDEV_SAMP},
    {"variance", ASSAY_OP_VAR_SAMP},
    {"st_setsrid", ASSAY_OP_ST_GEOMFROMTEXT},
    {"st_geomfromewkt", ASSAY_OP_ST_GEOMFROMTEXT},
    {"st_geomfromgeojson", ASSAY_OP_ST_GEOMFROMTEXT},
    {"st_point", ASSAY_OP_ST_MAKEPOINT},
};

const AssayFunction *assay_function(AssayOp op) {
    return &functions[op];
}

bool assay_function_find(const char *name, AssayOpSyntax syntax, AssayOp *op) {
    for (*op = 0; *op < ASSAY_N_OPS; ++*op) {
        if (functions[*op].syntax == syntax && g_ascii_strcasecmp(functions[*op].name, name) == 0)
            return true;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(aliases); i++) {
        *op = aliases[i].op;
        if (functions[*op].syntax == syntax && g_ascii_strcasecmp(aliases[i].name, name) == 0)
            return true;
    }
    return false;
}

AssayArgKind assay_function_arg(const AssayFunction *function, size_t position) {
    position = MIN(position, G_N_ELEMENTS(function->args) - 1);
    while (position > 0 && function->args[position] == ASSAY_ARG_NONE)
        position--;
    return function->args[position];
}

AssayFault assay_function_call(const AssayCall *call, AssayType type, AssayValue *result) {
    const AssayFunction *function = &functions[call->op];
    bool too_long = false;

    result->type = type;
    result->is_null = false;
    for (size_t i = 0; i < call->n_args; i++) {
        const AssayValue *arg = &call->args[i];
        if (arg->is_null && !function->sees_nulls)
            return assay_scalar_null(result);
        too_long |= !arg->is_null && arg->type == ASSAY_TYPE_DECIMAL && arg->number.lost_digits > 0;
    }
    return too_long && call->op != ASSAY_OP_CAST ? ASSAY_FAULT_DIGITS : function->scalar(call, result);
}

const char *assay_fault_describe(AssayFault fault) {
    static const char *const descriptions[] = {
        [ASSAY_FAULT_NONE] = N_("nothing went wrong"),
        [ASSAY_FAULT_DIGITS] = N_("a number is NaN or has more than 38 digits"),
        [ASSAY_FAULT_DATE_RANGE] = N_("a date falls outside the years 1 to 9999"),
        [ASSAY_FAULT_TEXT_SIZE] = N_("a function makes a text far longer than its input"),
        [ASSAY_FAULT_MATCH_LIMIT] = N_("the pattern hit its match limit"),
        [ASSAY_FAULT_BAD_PATTERN] = N_("the pattern is not valid"),
        [ASSAY_FAULT_BAD_OPTION] = N_("a function is given a unit, format, flag or step that it does not support"),
        [ASSAY_FAULT_GEOMETRY] = N_("a geometry is too faulty to compute with"),
        [ASSAY_FAULT_MIXED_SRID] = N_("two geometries have different SRIDs"),
        [ASSAY_FAULT_INTEGER_RANGE] = N_("a whole number does not fit 64 bits"),
        [ASSAY_FAULT_MANY_ROWS] = N_("a SELECT that stands for one value returns several rows"),
    };
    return _(descriptions[fault]);
}
