#include "read/content.h"

#include "base/error.h"
#include "read/json/json.h"
#include "read/parquet/parquet.h"

void assay_content_clear(AssayContent *content) {
    g_clear_pointer(&content->input, assay_input_unref);
    g_clear_pointer(&content->zip, assay_zip_unref);
}

static AssayInput *open_bytes(const AssayFile *file, AssayProgress *progress, GError **error) {
    if (!file->zip)
        return file->input ? assay_input_ref(file->input) : assay_input_open(file->path, error);

    g_autoptr(AssayStream) stream = assay_zip_read(file->zip, file->member, progress, error);
    return stream ? assay_stream_spool(stream, assay_zip_input(file->zip), error) : NULL;
}

char *assay_name_inside_gzip(const char *name) {
    return g_strndup(name, strlen(name) - (assay_format_of_name(name) == ASSAY_FORMAT_GZIP ? strlen(".gz") : 0));
}

bool assay_content_open(const AssayFile *file, AssayProgress *progress, AssayContent *content, GError **error) {
    content->input = open_bytes(file, progress, error);
    content->was_gzip = file->was_gzip;
    content->format = content->input ? assay_format_detect(content->input, file->name, &content->zip, error) : 0;
    if (content->format != ASSAY_FORMAT_GZIP)
        return content->format != ASSAY_FORMAT_UNKNOWN;

    g_autoptr(AssayInput) packed = g_steal_pointer(&content->input);
    g_autoptr(AssayStream) stream = assay_stream_gunzip(packed, progress);
    g_autofree char *name = assay_name_inside_gzip(file->name);
    content->was_gzip = true;
    content->input = assay_stream_spool(stream, packed, error);
    content->format = content->input ? assay_format_detect(content->input, name, &content->zip, error) : 0;
    if (content->format == ASSAY_FORMAT_GZIP)
        return ASSAY_FAIL(error, ASSAY_ERROR_LIMIT, _("It is packed twice. Unpack it first."));
    return content->format != ASSAY_FORMAT_UNKNOWN;
}

AssayBook *assay_content_open_book(const AssayContent *content, const AssayReadOptions *options, GError **error) {
    switch (content->format) {
    case ASSAY_FORMAT_XLSX:
        return assay_xlsx_open(content->zip, error);
    case ASSAY_FORMAT_ODS:
        return assay_ods_open(content->zip, options, error);
    case ASSAY_FORMAT_XLS:
        return assay_xls_open(content->input, error);
    default:
        return assay_sqlite_open(content->input, error);
    }
}

/* Sets `is_named` if the error names the file already. */
static AssaySource *open_file(const AssayFile *file, const AssayOpening *opening, bool *is_named, GError **error) {
    g_autofree char *name = file->was_gzip ? assay_name_inside_gzip(file->name) : g_strdup(file->name);
    g_auto(AssayContent) content = {0};
    AssayFile unpacked = *file;

    unpacked.name = name;
    if (!assay_content_open(&unpacked, opening->options->progress, &content, error))
        return NULL;
    if (assay_format_has_parts(content.format)) {
        assay_set_error(error, ASSAY_ERROR_READ, _("This is a workbook, database or archive without its extension."));
        return NULL;
    }

    const char *encoding = content.format == ASSAY_FORMAT_PARQUET ? NULL : opening->options->encoding;
    g_autoptr(AssayInput) input = assay_input_decode(content.input, encoding, error);
    if (!input)
        return NULL;

    *is_named = content.format == ASSAY_FORMAT_CSV;
    AssaySource *source = content.format == ASSAY_FORMAT_CSV    ? assay_csv_open_input(input, opening, error)
                          : content.format == ASSAY_FORMAT_JSON ? assay_json_open(input, opening, error)
                                                                : assay_parquet_open(input, opening, error);
    if (source) {
        source->format = content.format;
        source->file = input->path && content.format != ASSAY_FORMAT_JSON ? assay_input_ref(input) : NULL;
        source->is_recoded = content.was_gzip || input != content.input;
    }
    return source;
}

AssaySource *assay_file_open_source(const AssayFile *file, const AssayOpening *opening, GError **error) {
    bool is_named = false;
    AssaySource *source = open_file(file, opening, &is_named, error);

    if (!source && !is_named)
        g_prefix_error(error, "%s: ", opening->name);
    return source;
}
