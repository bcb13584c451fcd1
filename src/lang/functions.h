/* The one table of operators and functions: how each is written, typed and computed. */
#pragma once

#include "lang/pattern.h"
#include "lang/value.h"

typedef enum {
    ASSAY_OP_AND,
    ASSAY_OP_OR,
    ASSAY_OP_NOT,
    ASSAY_OP_IS_NULL,
    ASSAY_OP_IS_TRUE,
    ASSAY_OP_IS_FALSE,
    ASSAY_OP_IS_DISTINCT,
    ASSAY_OP_EQUAL,
    ASSAY_OP_NOT_EQUAL,
    ASSAY_OP_LESS,
    ASSAY_OP_LESS_EQUAL,
    ASSAY_OP_GREATER,
    ASSAY_OP_GREATER_EQUAL,
    ASSAY_OP_BETWEEN,
    ASSAY_OP_IN,
    ASSAY_OP_LIKE, /* text, pattern and perhaps an escape character */
    ASSAY_OP_ILIKE,
    ASSAY_OP_SIMILAR,
    ASSAY_OP_SEARCH,
    ASSAY_OP_SEARCH_ANY_CASE,
    ASSAY_OP_MATCHES,
    ASSAY_OP_REGEXP_LIKE,
    ASSAY_OP_REGEXP_REPLACE,
    ASSAY_OP_REGEXP_SUBSTR,
    ASSAY_OP_REGEXP_EXTRACT,
    ASSAY_OP_REGEXP_COUNT,
    ASSAY_OP_REGEXP_INSTR,
    ASSAY_OP_ADD,
    ASSAY_OP_SUBTRACT,
    ASSAY_OP_MULTIPLY,
    ASSAY_OP_DIVIDE, /* drops the fraction if its type is integer */
    ASSAY_OP_REMAINDER,
    ASSAY_OP_NEGATE,
    ASSAY_OP_JOIN_TEXT,
    ASSAY_OP_CASE,    /* pairs of condition and result, and perhaps a last result */
    ASSAY_OP_CASE_OF, /* a value, then the same with values for conditions */
    ASSAY_OP_CAST,    /* a value, and perhaps the type's length or precision and scale */
    ASSAY_OP_COALESCE,
    ASSAY_OP_NULLIF,
    ASSAY_OP_GREATEST,
    ASSAY_OP_LEAST,
    ASSAY_OP_LENGTH,
    ASSAY_OP_LOWER,
    ASSAY_OP_UPPER,
    ASSAY_OP_TRIM,
    ASSAY_OP_LTRIM,
    ASSAY_OP_RTRIM,
    ASSAY_OP_LEFT,
    ASSAY_OP_RIGHT,
    ASSAY_OP_SUBSTRING,
    ASSAY_OP_STRPOS,
    ASSAY_OP_REPLACE,
    ASSAY_OP_SPLIT_PART,
    ASSAY_OP_CONCAT,
    ASSAY_OP_STARTS_WITH,
    ASSAY_OP_ENDS_WITH,
    ASSAY_OP_CHR,
    ASSAY_OP_ASCII,
    ASSAY_OP_CONCAT_WS,
    ASSAY_OP_LPAD,
    ASSAY_OP_RPAD,
    ASSAY_OP_REPEAT,
    ASSAY_OP_REVERSE,
    ASSAY_OP_INITCAP,
    ASSAY_OP_TRANSLATE,
    ASSAY_OP_OCTET_LENGTH,
    ASSAY_OP_LIST_LENGTH,
    ASSAY_OP_LIST_ITEM,
    ASSAY_OP_LIST_HAS,
    ASSAY_OP_IS_JSON,
    ASSAY_OP_ABS,
    ASSAY_OP_SIGN,
    ASSAY_OP_MOD,
    ASSAY_OP_ROUND,
    ASSAY_OP_TRUNC,
    ASSAY_OP_FLOOR,
    ASSAY_OP_CEIL,
    ASSAY_OP_POWER,
    ASSAY_OP_SQRT,
    ASSAY_OP_EXP,
    ASSAY_OP_LN,
    ASSAY_OP_LOG,
    ASSAY_OP_YEAR,
    ASSAY_OP_MONTH,
    ASSAY_OP_DAY,
    ASSAY_OP_HOUR,
    ASSAY_OP_MINUTE,
    ASSAY_OP_SECOND,
    ASSAY_OP_QUARTER,
    ASSAY_OP_WEEK,
    ASSAY_OP_DOW,
    ASSAY_OP_ISODOW,
    ASSAY_OP_DOY,
    ASSAY_OP_EPOCH,
    ASSAY_OP_DATE_TRUNC,
    ASSAY_OP_DATE_ADD,
    ASSAY_OP_DATE_SUB,
    ASSAY_OP_DATEDIFF,
    ASSAY_OP_TIMESTAMPADD,
    ASSAY_OP_TIMESTAMPDIFF,
    ASSAY_OP_AGE_REST,
    ASSAY_OP_MAKE_DATE,
    ASSAY_OP_TO_DATE,
    ASSAY_OP_TO_TIMESTAMP,
    ASSAY_OP_TO_CHAR,
    ASSAY_OP_TO_NUMBER,
    ASSAY_OP_ISNUMERIC,
    ASSAY_OP_ISDATE,
    ASSAY_OP_CURRENT_DATE,
    ASSAY_OP_NOW,

    /* A geometry is its text: WKT, EWKT or GeoJSON. */
    ASSAY_OP_ST_ISVALID,
    ASSAY_OP_ST_ISVALIDREASON,
    ASSAY_OP_ST_ISEMPTY,
    ASSAY_OP_ST_ISSIMPLE,
    ASSAY_OP_ST_ISCLOSED,
    ASSAY_OP_ST_GEOMETRYTYPE,
    ASSAY_OP_ST_SRID,
    ASSAY_OP_ST_NPOINTS,
    ASSAY_OP_ST_NUMGEOMETRIES,
    ASSAY_OP_ST_AREA,
    ASSAY_OP_ST_LENGTH,
    ASSAY_OP_ST_PERIMETER,
    ASSAY_OP_ST_X,
    ASSAY_OP_ST_Y,
    ASSAY_OP_ST_XMIN,
    ASSAY_OP_ST_XMAX,
    ASSAY_OP_ST_YMIN,
    ASSAY_OP_ST_YMAX,
    ASSAY_OP_ST_INTERSECTS,
    ASSAY_OP_ST_DISJOINT,
    ASSAY_OP_ST_CONTAINS,
    ASSAY_OP_ST_WITHIN,
    ASSAY_OP_ST_COVERS,
    ASSAY_OP_ST_COVEREDBY,
    ASSAY_OP_ST_TOUCHES,
    ASSAY_OP_ST_CROSSES,
    ASSAY_OP_ST_OVERLAPS,
    ASSAY_OP_ST_EQUALS,
    ASSAY_OP_ST_DISTANCE,
    ASSAY_OP_ST_DWITHIN,
    ASSAY_OP_ST_GEOMFROMTEXT,
    ASSAY_OP_ST_ASTEXT,
    ASSAY_OP_ST_MAKEPOINT,
    ASSAY_OP_ST_MAKEENVELOPE,
    ASSAY_OP_ST_CENTROID,
    ASSAY_OP_ST_ENVELOPE,
    ASSAY_OP_ST_BUFFER,
    ASSAY_OP_ST_INTERSECTION,
    ASSAY_OP_ST_DIFFERENCE,

    /* These occur only in SQL rules. */
    ASSAY_OP_EXISTS,
    ASSAY_OP_IN_QUERY,
    ASSAY_OP_SUBQUERY,
    ASSAY_OP_COUNT,
    ASSAY_OP_SUM,
    ASSAY_OP_AVG,
    ASSAY_OP_MIN,
    ASSAY_OP_MAX,
    ASSAY_OP_BOOL_AND,
    ASSAY_OP_BOOL_OR,
    ASSAY_OP_STRING_AGG,
    ASSAY_OP_MEDIAN,
    ASSAY_OP_PERCENTILE_CONT,
    ASSAY_OP_PERCENTILE_DISC,
    ASSAY_OP_STDDEV_SAMP,
    ASSAY_OP_STDDEV_POP,
    ASSAY_OP_VAR_SAMP,
    ASSAY_OP_VAR_POP,
    ASSAY_OP_ROW_NUMBER,
    ASSAY_OP_RANK,
    ASSAY_OP_DENSE_RANK,
    ASSAY_OP_NTILE,
    ASSAY_OP_LAG,
    ASSAY_OP_LEAD,
    ASSAY_OP_FIRST_VALUE,
    ASSAY_OP_LAST_VALUE,
    ASSAY_OP_STRING_TO_TABLE,
    ASSAY_OP_REGEXP_SPLIT_TO_TABLE,
    ASSAY_OP_GENERATE_SERIES,

    /* These cannot be written; lowering makes them. */
    ASSAY_OP_OR_EMPTY,      /* a null text becomes '' */
    ASSAY_OP_OR_NULL,       /* a cell that failed its type becomes null */
    ASSAY_OP_QUOTE_PATTERN, /* text and an escape character */
    ASSAY_N_OPS,
} AssayOp;

typedef enum {
    ASSAY_SYNTAX_CALL,    /* name(a, b) */
    ASSAY_SYNTAX_INFIX,   /* a name b */
    ASSAY_SYNTAX_PREFIX,  /* name a */
    ASSAY_SYNTAX_POSTFIX, /* a name */
    ASSAY_SYNTAX_KEYWORD, /* name */
    ASSAY_SYNTAX_SPECIAL,
    ASSAY_SYNTAX_AGGREGATE, /* a call over many rows */
    ASSAY_SYNTAX_WINDOW,    /* the same, and it needs OVER */
    ASSAY_SYNTAX_TABLE,     /* a call that gives rows */
} AssayOpSyntax;

/* PostgreSQL's, from the loosest. */
typedef enum {
    ASSAY_PRECEDENCE_LOGIC = 1,
    ASSAY_PRECEDENCE_NOT,
    ASSAY_PRECEDENCE_IS,
    ASSAY_PRECEDENCE_COMPARISON,
    ASSAY_PRECEDENCE_MEMBERSHIP,
    ASSAY_PRECEDENCE_OTHER,
    ASSAY_PRECEDENCE_SUM,
    ASSAY_PRECEDENCE_PRODUCT,
    ASSAY_PRECEDENCE_SIGN,
    ASSAY_PRECEDENCE_ATOM,
} AssayPrecedence;

typedef enum {
    ASSAY_ARG_NONE,
    ASSAY_ARG_ANY,
    ASSAY_ARG_ALIKE, /* all such arguments have one type */
    ASSAY_ARG_BOOLEAN,
    ASSAY_ARG_INTEGER,
    ASSAY_ARG_NUMBER,
    ASSAY_ARG_TIME,
    ASSAY_ARG_TEXT,
    ASSAY_ARG_AS_TEXT, /* anything, in its plain spelling */
} AssayArgKind;

/* Why a value could not be computed. The rule is then not run. */
typedef enum {
    ASSAY_FAULT_NONE,
    ASSAY_FAULT_DIGITS,
    ASSAY_FAULT_DATE_RANGE,
    ASSAY_FAULT_TEXT_SIZE,
    ASSAY_FAULT_MATCH_LIMIT,
    ASSAY_FAULT_BAD_PATTERN,
    ASSAY_FAULT_BAD_OPTION,
    ASSAY_FAULT_GEOMETRY,
    ASSAY_FAULT_MIXED_SRID,
    ASSAY_FAULT_INTEGER_RANGE,
    ASSAY_FAULT_MANY_ROWS,
} AssayFault;

typedef struct {
    AssayOp op;
    const AssayValue *args;
    size_t n_args;
    AssayArena *arena; /* for the result's text */
    AssayMatcher *matcher;
    const AssayPattern *pattern; /* if it is compiled already */
} AssayCall;

/* The result arrives with its type set and not null. */
typedef AssayFault (*AssayScalarFunc)(const AssayCall *call, AssayValue *result);

#define ASSAY_ANY_NUMBER_OF_ARGS G_MAXUINT

typedef struct {
    const char *name;
    const char *negated_name; /* such as NOT IN */
    AssayOpSyntax syntax;
    AssayPrecedence precedence; /* 0 for an atom */
    unsigned min_args;
    unsigned max_args;
    AssayArgKind args[4];     /* the last one given repeats */
    AssayType result;         /* unknown: the common type of the alike or number arguments */
    bool null_text_is_empty;  /* in conditions, not in SQL */
    bool sees_nulls;          /* otherwise a null argument makes the result null */
    AssayPatternKind pattern; /* of the second argument */
    AssayScalarFunc scalar;   /* NULL if lowering replaces it, or it decides which arguments to compute */
} AssayFunction;

const AssayFunction *assay_function(AssayOp op);

/* By name or alias, in any case. */
bool assay_function_find(const char *name, AssayOpSyntax syntax, AssayOp *op);

AssayArgKind assay_function_arg(const AssayFunction *function, size_t position);

/* Whether its third argument is an escape character. */
static inline bool assay_function_takes_escape(const AssayFunction *function) {
    return function->pattern != ASSAY_PATTERN_NONE && function->precedence == ASSAY_PRECEDENCE_MEMBERSHIP;
}

static inline bool assay_op_seeks_extreme(AssayOp op) {
    return op >= ASSAY_OP_MIN && op <= ASSAY_OP_BOOL_OR;
}

/* An aggregate that has to keep its rows. */
static inline bool assay_op_collects(AssayOp op) {
    return op >= ASSAY_OP_STRING_AGG && op <= ASSAY_OP_PERCENTILE_DISC;
}

/* Computes a function that has a scalar, nulls and all. */
AssayFault assay_function_call(const AssayCall *call, AssayType type, AssayValue *result);

const char *assay_fault_describe(AssayFault fault);
