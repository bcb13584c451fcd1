/* SQL's types as field types and sizes. */
#include "base/names.h"
#include "exchange/ddl/ddl.h"
#include "lang/syntax.h"

enum { LARGEST_SIZE = 1 << 30 };

/* What the numbers in brackets after a type are. */
typedef enum { SIZE_IGNORED, SIZE_LENGTH, SIZE_DIGITS } Size;

static const struct {
    const char *names;
    AssayFieldType type;
    Size size;
} types[] = {
    {"char character varchar varchar2 nchar nvarchar nvarchar2 bpchar national native varying string text",
     ASSAY_FIELD_TEXT, SIZE_LENGTH},
    {"ntext tinytext mediumtext longtext clob nclob citext uuid uniqueidentifier any", ASSAY_FIELD_TEXT},
    {"int integer smallint bigint tinyint mediumint int2 int4 int8 int64 serial smallserial bigserial serial4 serial8 "
     "unsigned year",
     ASSAY_FIELD_INTEGER},
    {"numeric decimal dec number", ASSAY_FIELD_DECIMAL, SIZE_DIGITS},
    {"real float float4 float8 float64 double money smallmoney binary_float binary_double", ASSAY_FIELD_DECIMAL},
    {"boolean bool bit", ASSAY_FIELD_BOOLEAN},
    {"date", ASSAY_FIELD_DATE},
    {"timestamp timestamptz datetime datetime2 smalldatetime datetimeoffset", ASSAY_FIELD_DATETIME},
};

GStrv assay_ddl_list_strings(AssayDdl list) {
    g_autoptr(GStrvBuilder) strings = g_strv_builder_new();

    for (; list.next < list.end; list.next++) {
        if (list.next->kind == ASSAY_DDL_STRING)
            g_strv_builder_add(strings, list.next->text);
    }
    return g_strv_builder_end(strings);
}

static bool is_among(const char *name, const char *names) {
    const AssayDdlToken word = {ASSAY_DDL_WORD, name};
    return assay_ddl_take_any(&(AssayDdl){&word, &word + 1}, names);
}

static int take_size(AssayDdl *sizes) {
    guint64 size = 0;
    AssayDdl item;

    return assay_ddl_take_item(sizes, &item) &&
                   g_ascii_string_to_unsigned(assay_ddl_peek(&item).text, 10, 0, LARGEST_SIZE, &size, NULL)
               ? (int)size
               : ASSAY_NO_LIMIT;
}

/* NUMERIC(5,2) has three digits before the point, which the field's sizes alone do not say. */
static void set_digits(AssaySchema *schema, AssayTable *table, AssayField *field, AssayDdl sizes) {
    const int digits = take_size(&sizes);
    const int places = take_size(&sizes);

    if (digits <= 0)
        return;
    field->max_length = digits;
    if (places <= 0 && digits <= ASSAY_INT64_DIGITS)
        field->type = ASSAY_FIELD_INTEGER;
    else
        field->decimals = MAX(places, 0);
    if (places <= 0 || places > digits || digits - places >= ASSAY_DECIMAL_DIGITS)
        return;

    GString *condition = g_string_new("abs(");
    assay_append_name(condition, field->name);
    g_string_append(condition, ") < 1");
    for (int zero = 0; zero < digits - places; zero++)
        g_string_append_c(condition, '0');
    const AssayConstraint constraint = {ASSAY_CONSTRAINT_CHECK, table,
                                        g_strdup_printf(_("%s fits NUMERIC(%d,%d)"), field->name, digits, places),
                                        .condition = g_string_free(condition, FALSE)};
    g_array_append_val(schema->constraints, constraint);
}

static bool set_geometry(AssayField *field, const char *name) {
    for (AssayFieldType type = 0; type < ASSAY_N_FIELD_TYPES; type++) {
        if (assay_field_type_info(type)->is_geometry && assay_names_equal(name, assay_field_type_info(type)->name)) {
            field->type = type;
            return true;
        }
    }
    return false;
}

static bool set_type(AssaySchema *schema, AssayTable *table, AssayField *field, const char *name, AssayDdl sizes) {
    g_autofree char *key = assay_name_key(assay_text(name));
    GStrv items = g_hash_table_lookup(schema->enums, key);

    if (items || is_among(name, "enum")) {
        field->type = ASSAY_FIELD_CODELIST;
        field->items = items ? g_strdupv(items) : assay_ddl_list_strings(sizes);
        return true;
    }
    for (size_t t = 0; t < G_N_ELEMENTS(types); t++) {
        if (!is_among(name, types[t].names))
            continue;
        field->type = types[t].type;
        field->required = strcasestr(name, "serial") != NULL;
        if (types[t].size == SIZE_LENGTH)
            field->max_length = take_size(&sizes);
        else if (types[t].size == SIZE_DIGITS)
            set_digits(schema, table, field, sizes);
        return true;
    }
    return set_geometry(field, is_among(name, "geometry geography") ? assay_ddl_peek(&sizes).text : name);
}

void assay_schema_read_type(AssaySchema *schema, AssayTable *table, AssayField *field, AssayDdl *ddl) {
    AssayDdl ahead = *ddl;
    AssayDdl sizes = {0};
    const char *qualifier = NULL;

    /* SQLite needs none. */
    if (assay_ddl_take_any(&ahead, "CONSTRAINT PRIMARY NOT NULL UNIQUE CHECK DEFAULT COLLATE REFERENCES GENERATED AS"))
        return;
    const char *name = assay_ddl_take_name(ddl, &qualifier);
    if (!name)
        return;
    while (assay_ddl_take_any(ddl, "VARYING PRECISION CHARACTER CHAR BIG INT"))
        ;
    assay_ddl_take_group(ddl, &sizes);

    const bool is_array = assay_ddl_take_any(ddl, "[ ARRAY");
    g_autofree char *subject = g_strjoin(".", table->name, field->name, NULL);
    if (is_array || !set_type(schema, table, field, name, sizes))
        assay_import_lose(schema->import, subject, _("The type %s%s: the field is text."), name, is_array ? "[]" : "");
}
