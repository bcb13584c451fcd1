#include "read/source.h"

#include "base/error.h"
#include "base/names.h"

AssaySource *assay_source_new(const AssaySourceClass *klass, size_t size, const char *name) {
    AssaySource *source = g_malloc0(size);

    source->klass = klass;
    source->name = g_strdup(name);
    source->columns = g_ptr_array_new_with_free_func(g_free);
    source->nested = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    source->remarks = g_ptr_array_new_with_free_func(g_free);
    atomic_init(&source->references, 1);
    return source;
}

AssaySource *assay_source_new_like(const AssaySourceClass *klass, size_t size, const AssaySource *base) {
    AssaySource *source = assay_source_new(klass, size, base->name);

    for (guint c = 0; c < base->columns->len; c++)
        g_ptr_array_add(source->columns, g_strdup(base->columns->pdata[c]));
    g_hash_table_unref(source->nested);
    source->nested = g_hash_table_ref(base->nested);
    source->path = g_strdup(base->path);
    source->work = base->work;
    source->estimated_records = base->estimated_records;
    source->may_have_decimal_commas = base->may_have_decimal_commas;
    source->format = base->format;
    source->header_row = base->header_row;
    source->misplaced_header_row = base->misplaced_header_row;
    source->separator = base->separator;
    source->has_separator_line = base->has_separator_line;
    source->is_recoded = base->is_recoded;
    return source;
}

AssaySource *assay_source_ref(AssaySource *source) {
    atomic_fetch_add(&source->references, 1);
    return source;
}

void assay_source_unref(AssaySource *source) {
    if (atomic_fetch_sub(&source->references, 1) > 1)
        return;
    source->klass->finalize(source);
    g_ptr_array_unref(source->columns);
    g_hash_table_unref(source->nested);
    g_ptr_array_unref(source->remarks);
    g_clear_pointer(&source->file, assay_input_unref);
    g_free(source->name);
    g_free(source->path);
    g_free(source);
}

void assay_source_add_notices(AssaySource *source, GPtrArray *notices) {
    for (guint r = 0; r < source->remarks->len; r++)
        g_ptr_array_add(notices, g_strdup(source->remarks->pdata[r]));
    if (source->klass->add_notices)
        source->klass->add_notices(source, notices);
}

void assay_source_add_blank_notice(const AssaySource *source, uint32_t n_blank, GPtrArray *notices) {
    if (n_blank > 0)
        g_ptr_array_add(notices, g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%s: %u blank row was skipped.",
                                                             "%s: %u blank rows were skipped.", n_blank),
                                                 source->name, n_blank));
}

bool assay_source_gather_errors(const AssaySource *source, GError **errors, size_t count, GError **error) {
    bool is_clean = true;

    for (size_t i = 0; i < count; i++) {
        if (errors[i])
            g_propagate_prefixed_error(is_clean ? error : NULL, errors[i], "%s: ", source->name);
        is_clean &= !errors[i];
    }
    return is_clean;
}

bool assay_source_check_record(AssayRecord record, uint64_t n_records, GError **error) {
    return (record > 0 && record <= n_records) ||
           ASSAY_FAIL(error, ASSAY_ERROR_READ, _("There is no record %u."), record);
}

void assay_source_add_object(AssaySource *source, const char *name, const GPtrArray *parts) {
    g_autofree char *list = assay_quote_some(parts);

    g_hash_table_insert(source->nested, g_strdup(name),
                        parts->len > 0
                            ? g_strdup_printf(_("It is an object. A field can name one of its keys: %s."), list)
                            : g_strdup(_("It is an object without keys. Write a single value, or null.")));
}
