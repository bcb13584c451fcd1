#include "exchange/ddl/tokens.h"

static bool is_in_word(char byte) {
    return g_ascii_isalnum(byte) || byte == '_' || byte == '$' || (byte & 0x80);
}

static void skip_past(AssayDdlScript *script, const char *from, const char *closer) {
    const char *end = strstr(from, closer);

    script->is_cut_short |= !end && *closer != '\n';
    script->rest = end ? end + strlen(closer) : from + strlen(from);
}

/* A backslash starts a command to psql. */
static void skip_blanks(AssayDdlScript *script) {
    for (const char *at; *(at = script->rest);) {
        if (g_ascii_isspace(*at))
            script->rest++;
        else if (at[0] == '/' && at[1] == '*')
            skip_past(script, at + 2, "*/");
        else if ((at[0] == '-' && at[1] == '-') || *at == '\\' || (*at == '#' && script->has_backslash_escapes))
            skip_past(script, at, "\n");
        else
            return;
    }
}

static const char *read_quoted(AssayDdlScript *script, char closer, bool has_escapes) {
    g_autoptr(GString) text = g_string_new(NULL);
    const char *at = script->rest + 1;

    for (; *at && (*at != closer || at[1] == closer); at++) {
        at += *at == closer || (has_escapes && *at == '\\' && at[1]);
        g_string_append_c(text, *at);
    }
    script->is_cut_short |= !*at;
    script->rest = at + (*at != '\0');
    return assay_text_copy(assay_text_of_buffer(text), &script->arena).data;
}

static AssayDdlToken read_span(AssayDdlScript *script, AssayDdlKind kind, size_t length) {
    script->rest += length;
    return (AssayDdlToken){kind, assay_text_copy((AssayText){script->rest - length, length}, &script->arena).data};
}

static size_t measure_number(const char *at) {
    const size_t length = strspn(at, "0123456789.");
    const size_t sign = g_ascii_tolower(at[length]) != 'e' ? 0 : at[length + 1] == '-' || at[length + 1] == '+' ? 2 : 1;
    const size_t exponent = strspn(at + length + sign, "0123456789");
    return exponent > 0 ? length + sign + exponent : length;
}

static size_t measure_mark(const char *at) {
    static const char *const marks[] = {"!~~*", "!~~", "~~*", "!~*", "~~", "~*", "!~",
                                        "::",   "<=",  ">=",  "<>",  "!=", "==", "||"};

    for (size_t m = 0; m < G_N_ELEMENTS(marks); m++) {
        if (strncmp(at, marks[m], strlen(marks[m])) == 0)
            return strlen(marks[m]);
    }
    return 1;
}

static AssayDdlToken read_token(AssayDdlScript *script, bool is_after_array) {
    const char *at = script->rest;
    size_t length = 0;

    while (is_in_word(at[length]) && (*at != '$' || length == 0 || at[length] != '$'))
        length++;
    if (*at == '$' && at[length] == '$') {
        g_autofree char *tag = g_strndup(at, length + 1);
        skip_past(script, at + length + 1, tag);
        return (AssayDdlToken){ASSAY_DDL_STRING, ""};
    }

    /* As in N'text', E'text' and _utf8'text'. */
    if (at[length] == '\'' && (length == 0 || *at == '_' || (length == 1 && strchr("NnEe", *at)))) {
        script->rest += length;
        return (AssayDdlToken){ASSAY_DDL_STRING,
                               read_quoted(script, '\'', script->has_backslash_escapes || g_ascii_tolower(*at) == 'e')};
    }
    if (*at == '"' || *at == '`' || (*at == '[' && !is_after_array && at[1] != ']'))
        return (AssayDdlToken){ASSAY_DDL_NAME, read_quoted(script, (char)(*at == '[' ? ']' : *at), false)};
    if (g_ascii_isdigit(at[*at == '.']) && measure_number(at) >= length)
        return read_span(script, ASSAY_DDL_NUMBER, measure_number(at));
    return read_span(script, length > 0 ? ASSAY_DDL_WORD : ASSAY_DDL_MARK, length > 0 ? length : measure_mark(at));
}

static bool is(AssayDdlToken token, AssayText word) {
    return (token.kind == ASSAY_DDL_WORD || token.kind == ASSAY_DDL_MARK) && strlen(token.text) == word.length &&
           g_ascii_strncasecmp(token.text, word.data, word.length) == 0;
}

static bool is_word(AssayDdlToken token, const char *word) {
    return is(token, assay_text(word));
}

/* Semicolons may be left out, or be GO. */
static bool starts_statement(const char *at) {
    return (g_ascii_strncasecmp(at, "CREATE", 6) == 0 && g_ascii_isspace(at[6])) ||
           g_ascii_strncasecmp(at, "ALTER TABLE ", 12) == 0;
}

bool assay_ddl_next_statement(AssayDdlScript *script, GArray *tokens, AssayDdl *statement) {
    AssayDdlToken token = {ASSAY_DDL_END, ""};
    AssayDdlToken first = token;
    int depth = 0;

    g_array_set_size(tokens, 0);
    assay_arena_reset(&script->arena);
    while (skip_blanks(script), *script->rest && (tokens->len == 0 || depth > 0 || !starts_statement(script->rest))) {
        const bool is_from_input = is_word(first, "COPY") && is_word(token, "stdin");
        token = read_token(script, is_word(token, "ARRAY"));
        if (is_word(token, ";") && is_from_input)
            skip_past(script, script->rest, "\n\\.");
        if (is_word(token, ";") || (depth == 0 && is_word(token, "GO") && strchr("\r\n", *script->rest)))
            break;
        depth += is_word(token, "(") - is_word(token, ")");
        first = tokens->len == 0 ? token : first;
        if (tokens->len == 0 || !is_word(first, "INSERT")) /* which may be huge */
            g_array_append_val(tokens, token);
    }
    script->is_cut_short |= depth > 0;
    statement->next = statement->end = (const AssayDdlToken *)(void *)tokens->data;
    if (tokens->len > 0)
        statement->end += tokens->len;
    return tokens->len > 0 || *script->rest;
}

static AssayText next_word(const char **words) {
    const AssayText word = {*words, strcspn(*words, " ")};

    *words += word.length + ((*words)[word.length] == ' ');
    return word;
}

bool assay_ddl_take(AssayDdl *ddl, const char *words) {
    AssayDdl ahead = *ddl;

    for (; *words; ahead.next++) {
        if (!is(assay_ddl_peek(&ahead), next_word(&words)))
            return false;
    }
    *ddl = ahead;
    return true;
}

bool assay_ddl_take_any(AssayDdl *ddl, const char *words) {
    while (*words) {
        if (is(assay_ddl_peek(ddl), next_word(&words))) {
            ddl->next++;
            return true;
        }
    }
    return false;
}

const char *assay_ddl_take_name(AssayDdl *ddl, const char **schema) {
    const char *name = NULL;

    do {
        const AssayDdlToken token = assay_ddl_peek(ddl);
        if (token.kind != ASSAY_DDL_WORD && token.kind != ASSAY_DDL_NAME && token.kind != ASSAY_DDL_STRING)
            return NULL;
        if (schema)
            *schema = name;
        name = ddl->next++->text;
    } while (schema && assay_ddl_take(ddl, "."));
    return name;
}

bool assay_ddl_take_group(AssayDdl *ddl, AssayDdl *inside) {
    if (!assay_ddl_take(ddl, "("))
        return false;

    *inside = *ddl;
    for (size_t depth = 1; ddl->next < ddl->end && depth > 0; ddl->next++) {
        depth = depth + is_word(*ddl->next, "(") - is_word(*ddl->next, ")");
        inside->end = ddl->next + (depth > 0);
    }
    return true;
}

void assay_ddl_skip(AssayDdl *ddl) {
    AssayDdl inside;

    if (!assay_ddl_take_group(ddl, &inside) && ddl->next < ddl->end)
        ddl->next++;
}

bool assay_ddl_take_item(AssayDdl *list, AssayDdl *item) {
    *item = *list;
    while (list->next < list->end && !is_word(*list->next, ","))
        assay_ddl_skip(list);
    item->end = list->next;
    return assay_ddl_take(list, ",") || item->next < item->end;
}
