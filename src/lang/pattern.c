#include "lang/pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "base/error.h"

enum {
    MATCH_LIMIT = 10 * 1000 * 1000,
    HEAP_LIMIT_KIB = 64 * 1024,
    FIRST_STACK_SIZE = 32 * 1024,
    STACK_LIMIT = 64 * 1024 * 1024,
    MOST_CACHED_PATTERNS = 1024,
    MOST_GROUPS = 100,
};

struct AssayPattern {
    pcre2_code *code;
    bool is_native;
    uint32_t n_groups;
    GString *ending; /* all that a LIKE such as '%.pdf' asks for, which PCRE2 would walk the text to find */
};

struct AssayMatcher {
    pcre2_match_data *data;
    pcre2_match_context *context;
    pcre2_jit_stack *stack;
    GHashTable *compiled;
    GString *key;
};

static uint32_t options_of(AssayPatternKind kind) {
    const uint32_t always = PCRE2_UTF | PCRE2_NEVER_BACKSLASH_C | PCRE2_DOLLAR_ENDONLY;
    const uint32_t whole = PCRE2_ANCHORED | PCRE2_ENDANCHORED;

    switch (kind) {
    case ASSAY_PATTERN_SEARCH:
        return always | PCRE2_DOTALL;
    case ASSAY_PATTERN_SEARCH_ANY_CASE:
        return always | PCRE2_DOTALL | PCRE2_CASELESS;
    case ASSAY_PATTERN_LIKE:
    case ASSAY_PATTERN_SIMILAR:
        return always | whole | PCRE2_DOTALL;
    case ASSAY_PATTERN_LIKE_ANY_CASE:
        return always | whole | PCRE2_DOTALL | PCRE2_CASELESS;
    default:
        return always | whole;
    }
}

char *assay_pattern_as_search(AssayPatternKind kind, AssayText source, char escape) {
    g_autoptr(GString) regex = assay_pattern_translate(kind, source, escape, NULL);
    const uint32_t options = options_of(kind);
    const bool is_whole = options & PCRE2_ANCHORED;

    return g_strconcat(options & PCRE2_CASELESS ? "(?i)" : "", options & PCRE2_DOTALL ? "(?s)" : "",
                       is_whole ? "^(?:" : "", regex->str, is_whole ? ")$" : "", NULL);
}

static pcre2_code *compile(AssayPatternKind kind, AssayText source, char escape, GError **error) {
    g_autoptr(GString) regex = assay_pattern_translate(kind, source, escape, error);
    if (!regex)
        return NULL;

    int problem = 0;
    PCRE2_SIZE offset = 0;
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)regex->str, regex->len, options_of(kind), &problem, &offset, NULL);
    if (!code) {
        PCRE2_UCHAR cause[160];
        pcre2_get_error_message(problem, cause, sizeof cause);
        assay_set_error(error, ASSAY_ERROR_RULE, _("The pattern is not valid: %s."), (const char *)cause);
    }
    return code;
}

bool assay_pattern_check(AssayPatternKind kind, AssayText source, char escape, GError **error) {
    pcre2_code *code = compile(kind, source, escape, error);
    const bool is_valid = code != NULL;
    pcre2_code_free(code);
    return is_valid;
}

static GString *plain_ending(AssayText like, char escape) {
    if (like.length == 0 || like.data[0] != '%' || memchr(like.data, escape, like.length) ||
        memchr(like.data, '_', like.length) || memchr(like.data + 1, '%', like.length - 1))
        return NULL;
    return g_string_new_len(like.data + 1, (gssize)like.length - 1);
}

AssayPattern *assay_pattern_new(AssayPatternKind kind, AssayText source, char escape, GError **error) {
    pcre2_code *code = compile(kind, source, escape, error);
    if (!code)
        return NULL;

    size_t native_size = 0;
    pcre2_jit_compile(code, PCRE2_JIT_COMPLETE);
    pcre2_pattern_info(code, PCRE2_INFO_JITSIZE, &native_size);
    AssayPattern *pattern = g_new(AssayPattern, 1);
    *pattern =
        (AssayPattern){code, native_size > 0, 0, kind == ASSAY_PATTERN_LIKE ? plain_ending(source, escape) : NULL};
    pcre2_pattern_info(code, PCRE2_INFO_CAPTURECOUNT, &pattern->n_groups);
    return pattern;
}

void assay_pattern_free(AssayPattern *pattern) {
    pcre2_code_free(pattern->code);
    if (pattern->ending)
        g_string_free(pattern->ending, TRUE);
    g_free(pattern);
}

AssayMatcher *assay_matcher_new(void) {
    AssayMatcher *matcher = g_new0(AssayMatcher, 1);

    matcher->data = pcre2_match_data_create(MOST_GROUPS, NULL);
    matcher->context = pcre2_match_context_create(NULL);
    matcher->stack = pcre2_jit_stack_create(FIRST_STACK_SIZE, STACK_LIMIT, NULL);
    matcher->compiled = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)assay_pattern_free);
    matcher->key = g_string_new(NULL);
    pcre2_set_match_limit(matcher->context, MATCH_LIMIT);
    pcre2_set_heap_limit(matcher->context, HEAP_LIMIT_KIB);
    pcre2_jit_stack_assign(matcher->context, NULL, matcher->stack);
    return matcher;
}

void assay_matcher_free(AssayMatcher *matcher) {
    pcre2_match_data_free(matcher->data);
    pcre2_match_context_free(matcher->context);
    pcre2_jit_stack_free(matcher->stack);
    g_hash_table_unref(matcher->compiled);
    g_string_free(matcher->key, TRUE);
    g_free(matcher);
}

AssayMatch assay_matcher_find(AssayMatcher *matcher, const AssayPattern *pattern, AssayText text, size_t from) {
    const int found = (pattern->is_native ? pcre2_jit_match : pcre2_match)(
        pattern->code, (PCRE2_SPTR)text.data, text.length, from, PCRE2_NO_UTF_CHECK, matcher->data, matcher->context);
    return found >= 0 ? ASSAY_MATCH_YES : found == PCRE2_ERROR_NOMATCH ? ASSAY_MATCH_NO : ASSAY_MATCH_GAVE_UP;
}

AssayMatch assay_matcher_match(AssayMatcher *matcher, const AssayPattern *pattern, AssayText text) {
    const GString *ending = pattern->ending;

    if (!ending)
        return assay_matcher_find(matcher, pattern, text, 0);
    return text.length >= ending->len && memcmp(text.data + text.length - ending->len, ending->str, ending->len) == 0
               ? ASSAY_MATCH_YES
               : ASSAY_MATCH_NO;
}

bool assay_matcher_group(const AssayMatcher *matcher, const AssayPattern *pattern, AssayText text, size_t group,
                         AssayText *found) {
    const PCRE2_SIZE *offsets = pcre2_get_ovector_pointer(matcher->data);

    if (group > pattern->n_groups || group >= MOST_GROUPS || offsets[2 * group] == PCRE2_UNSET)
        return false;
    *found = assay_text_slice(text, offsets[2 * group], offsets[2 * group + 1]);
    return true;
}

size_t assay_pattern_count_groups(const AssayPattern *pattern) {
    return pattern->n_groups;
}

const AssayPattern *assay_matcher_compile(AssayMatcher *matcher, AssayPatternKind kind, AssayText source, char escape) {
    g_string_truncate(matcher->key, 0);
    g_string_append_c(matcher->key, (char)kind);
    g_string_append_c(matcher->key, escape);
    assay_text_append(matcher->key, source);

    AssayPattern *pattern = g_hash_table_lookup(matcher->compiled, matcher->key->str);
    if (pattern)
        return pattern;
    if (g_hash_table_size(matcher->compiled) == MOST_CACHED_PATTERNS)
        g_hash_table_remove_all(matcher->compiled);
    pattern = assay_pattern_new(kind, source, escape, NULL);
    if (pattern)
        g_hash_table_insert(matcher->compiled, g_strdup(matcher->key->str), pattern);
    return pattern;
}
