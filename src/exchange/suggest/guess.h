/* Guesses are made from a survey, and become suggestions if they hold for nearly all records. */
#pragma once

#include "base/error.h"
#include "exchange/suggest/suggest.h"
#include "exchange/suggest/survey.h"

/* With fewer values, most regularities are chance. */
#define ASSAY_FEWEST_VALUES 20

typedef struct AssayGuess AssayGuess;

struct AssayGuess {
    AssaySuggestion suggestion;
    double tolerance;  /* the share of exceptions that it may have */
    bool is_counted;   /* by the survey, so it needs no trial */
    char *applies_if;  /* a condition, if the trial is to count the records that it applies to */
    AssayGuess *rival; /* it is dropped if this one, or its rival, is kept */
    bool is_kept;
};

typedef struct AssayTableGuesses AssayTableGuesses;

typedef struct AssayColumnGuesses AssayColumnGuesses;

struct AssayColumnGuesses {
    const AssayField *field;
    const AssayColumnSurvey *survey;
    const AssayTableGuesses *table;
    AssayFieldType type; /* as it is, or as it is guessed to be */
    AssayGuess *typing;  /* or NULL */
    double *numbers;     /* the sample's numbers or days, and NaN for the rest; NULL for other types */
    bool is_open;        /* plain text so far, so that it may be given a type */
    bool is_checked;     /* a rule of the steward's is about it */
    bool is_unique;      /* or nearly, as far as the survey can tell */
    bool is_identifier;  /* unique and filled in, and the key or named like one */
    bool is_key;         /* by itself */
    bool is_link;
    AssayGuess *keying;
    AssayGuess *linking;
    const AssayColumnGuesses *parent; /* that it is guessed to link to */
};

struct AssayTableGuesses {
    const AssayProject *project;
    const AssayTable *table;
    const AssaySource *source;
    const AssayRunOptions *options;
    AssaySurvey *survey;
    AssayColumnGuesses *columns;
    AssayGuess *null_texts; /* that the survey took for granted; or NULL */
    GPtrArray *guesses;     /* of all tables */
    GPtrArray *notices;
};

/* suggestion.c. Each takes over the title. A guess about a column has a copy of its field, or a rule about it. */
AssayGuess *assay_guess_new(const AssayProject *project, const AssayTable *table, AssaySuggestionKind kind,
                            char *title);
AssayGuess *assay_guess_about(const AssayColumnGuesses *column, AssaySuggestionKind kind, double tolerance,
                              char *title);
void assay_guess_free(AssayGuess *guess);

/* Notes that a guess relies on the column's type. */
void assay_guess_reads(AssayGuess *guess, const AssayColumnGuesses *column);

AssaySuggestions *assay_suggestions_new(void);

/* The automatic rule of a kind about a guess's field, or NULL. */
const AssayRule *assay_guess_find_rule(const AssayGuess *guess, const AssayProject *draft, AssayRuleKind kind);

/* Whether one of the words, which are separated by spaces, is a word of the name, as in "Station_ID" or "stationId". */
bool assay_name_has_word(const char *name, const char *words);

static inline bool assay_column_names_things(const AssayColumnGuesses *column) {
    return assay_name_has_word(column->field->name, "id identifier code key no nr num uuid guid ref sku");
}

static inline AssayType assay_column_value_type(const AssayColumnGuesses *column) {
    return assay_field_type_info(column->type)->value_type;
}

/* guess-types.c. The texts that seem to stand for no value, or NULL. */
GStrv assay_guess_null_texts(const AssayTableGuesses *table);
void assay_guess_type(AssayColumnGuesses *column);

/* Makes a guess of decimals one of whole numbers. */
void assay_guess_narrow_to_integer(AssayGuess *guess);

/* guess-keys.c */
void assay_guess_keys(AssayTableGuesses *table);

/* guess-links.c */
void assay_guess_link(AssayColumnGuesses *column, const GPtrArray *tables);

/* guess-texts.c. A code list, a pattern or a length. */
void assay_guess_about_text(AssayColumnGuesses *column);

/* guess-ranges.c */
void assay_guess_range(const AssayColumnGuesses *column);

/* guess-relations.c */
void assay_guess_relations(const AssayTableGuesses *table);

/* trial.c. Tries the guesses on all records, and moves those that hold to the suggestions. */
bool assay_try_guesses(GPtrArray *guesses, const AssayProject *project, const AssayDelivery *delivery,
                       const AssayRunOptions *options, AssaySuggestions *suggestions, GError **error);
