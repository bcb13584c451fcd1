/* OpenDocument has all its sheets in one member, so they are all read when the file is opened. */
#include "base/error.h"
#include "base/format.h"
#include "read/book.h"
#include "read/workbook/cells.h"
#include "read/workbook/xml.h"

enum { TABLE_DEPTH = 4, MOST_ROWS = 1 << 24, LONGEST_DURATION = 1 << 30 };

typedef struct {
    AssayBook book;
    GPtrArray *stores; /* by sheet */
} Spreadsheet;

/* Equal cells side by side. Their text is in the row's. */
typedef struct {
    uint64_t column;
    uint32_t count;
    AssayCellKind kind;
    size_t start;
    size_t end;
} Run;

typedef struct {
    AssayXml xml;
    Spreadsheet *spreadsheet;
    AssayInput *spool;
    const AssayReadOptions *options;
    AssayStore *store; /* NULL outside a sheet */

    uint64_t n_rows;
    unsigned row_depth; /* these depths are 0 outside the element */
    uint32_t row_count;
    GArray *runs;
    GString *text;

    unsigned cell_depth;
    Run run;
    bool has_value; /* in an attribute, so that the text only shows it */
    unsigned n_paragraphs;
    unsigned aside_depth; /* of a note or a drawing in the cell */
} Reader;

/* Such as PT10H30M00S. */
static AssayCell read_duration(const char *text, char buffer[ASSAY_TYPED_TEXT_SIZE]) {
    const AssayCell as_written = {ASSAY_CELL_TEXT, assay_text(text)};
    double seconds = 0;

    if (*text++ != 'P')
        return as_written;
    for (char *end = NULL; *text; text = end + 1) {
        const double count = g_ascii_strtod(text + (*text == 'T'), &end);
        if (!*end || !strchr("DHMS", *end) || !(count >= 0 && count < LONGEST_DURATION))
            return as_written;
        seconds += count * (*end == 'D' ? 86400 : *end == 'H' ? 3600 : *end == 'M' ? 60 : 1);
    }
    return assay_cell_of_serial(seconds / 86400, ASSAY_SHOWS_DURATION, false, buffer);
}

static AssayCell read_value(const char **attributes, char buffer[ASSAY_TYPED_TEXT_SIZE]) {
    const char *type = assay_text(assay_xml_attribute(attributes, "value-type")).data;
    const bool is_number =
        g_str_equal(type, "float") || g_str_equal(type, "percentage") || g_str_equal(type, "currency");
    char name[32];

    g_strlcpy(name, type, sizeof name);
    g_strlcat(name, "-value", sizeof name);
    const char *value = assay_xml_attribute(attributes, is_number ? "value" : name);
    if (!value || !*value)
        return (AssayCell){ASSAY_CELL_TEXT, ASSAY_EMPTY_TEXT};
    if (is_number)
        return assay_cell_of_number(assay_text(value), ASSAY_SHOWS_NUMBER, false, buffer);
    if (g_str_equal(type, "date"))
        return assay_cell_of_iso_time(assay_text(value), buffer);
    return g_str_equal(type, "time") ? read_duration(value, buffer) : (AssayCell){ASSAY_CELL_TEXT, assay_text(value)};
}

static bool is_error(const char **attributes) {
    for (; *attributes; attributes += 2) {
        if (g_str_equal(attributes[1], "error") && g_str_has_suffix(attributes[0], ":value-type"))
            return true;
    }
    return false;
}

static uint32_t read_count(const char **attributes, const char *name) {
    const uint32_t count = assay_xml_number(assay_xml_attribute(attributes, name), 1);
    return MAX(count, 1);
}

static void start_cell(Reader *reader, const char **attributes) {
    char buffer[ASSAY_TYPED_TEXT_SIZE];
    const AssayCell cell = read_value(attributes, buffer);

    reader->cell_depth = reader->xml.depth;
    reader->n_paragraphs = 0;
    reader->has_value = cell.text.length > 0 && !is_error(attributes);
    reader->run = (Run){reader->run.column + reader->run.count, read_count(attributes, "number-columns-repeated"),
                        reader->has_value ? cell.kind : ASSAY_CELL_TEXT, reader->text->len};
    if (reader->has_value && assay_check_row_size(reader->text->len, &reader->xml.error))
        assay_buffer_append(reader->text, cell.text);
    else if (assay_xml_attribute(attributes, "formula") && !assay_xml_attribute(attributes, "value-type"))
        reader->run.kind = ASSAY_CELL_UNCOMPUTED;
}

static void start_in_cell(Reader *reader, const char *name, const char **attributes) {
    AssayXml *xml = &reader->xml;
    const bool is_paragraph =
        xml->depth == reader->cell_depth + 1 && (g_str_equal(name, "p") || g_str_equal(name, "h"));

    if (is_paragraph) {
        xml->text = reader->text;
        reader->run.kind = ASSAY_CELL_TEXT;
        if (reader->n_paragraphs++ > 0)
            g_string_append_c(reader->text, '\n');
    } else if (!xml->text || g_str_equal(name, "annotation") || g_str_equal(name, "ruby-text")) {
        reader->aside_depth = xml->depth;
        xml->text = NULL;
    } else if (g_str_equal(name, "s")) {
        const size_t count = read_count(attributes, "c");
        if (assay_check_row_size(reader->text->len + count, &xml->error))
            assay_buffer_end_at(reader->text,
                                (char *)memset(assay_buffer_reserve(reader->text, count), ' ', count) + count);
    } else if (g_str_equal(name, "tab") || g_str_equal(name, "line-break")) {
        g_string_append_c(reader->text, *name == 't' ? '\t' : '\n');
    }
}

static void start_sheet(Reader *reader, const char **attributes) {
    if (!assay_book_add_sheet(&reader->spreadsheet->book, assay_text(assay_xml_attribute(attributes, "name")),
                              ASSAY_SHEET_SHOWN, &reader->xml.error))
        return;
    reader->store = assay_store_new(reader->spool, reader->options);
    reader->n_rows = 0;
    g_ptr_array_add(reader->spreadsheet->stores, reader->store);
}

static void start_element(AssayXml *xml, const char *name, const char **attributes) {
    Reader *reader = (Reader *)xml;

    if (reader->cell_depth) {
        if (!reader->has_value && !reader->aside_depth)
            start_in_cell(reader, name, attributes);
    } else if (reader->row_depth) {
        if (g_str_has_suffix(name, "table-cell")) /* also one that is covered by a merged cell */
            start_cell(reader, attributes);
    } else if (reader->store && g_str_equal(name, "table-row")) {
        reader->row_depth = xml->depth;
        reader->row_count = read_count(attributes, "number-rows-repeated");
        reader->run = (Run){0};
        g_array_set_size(reader->runs, 0);
        g_string_truncate(reader->text, 0);
    } else if (xml->depth == TABLE_DEPTH && g_str_equal(name, "table")) {
        start_sheet(reader, attributes);
    }
}

static void end_cell(Reader *reader) {
    reader->cell_depth = 0;
    reader->run.end = reader->text->len;
    if (reader->run.end == reader->run.start && reader->run.kind != ASSAY_CELL_UNCOMPUTED)
        return;
    if (assay_check_width(reader->run.column + reader->run.count, &reader->xml.error))
        g_array_append_val(reader->runs, reader->run);
}

static bool put_row(const Reader *reader, uint32_t row, GError **error) {
    for (guint r = 0; r < reader->runs->len; r++) {
        const Run *run = &g_array_index(reader->runs, Run, r);
        for (uint32_t i = 0; i < run->count; i++)
            assay_store_put(reader->store, run->column + i, run->kind,
                            assay_text_slice(assay_text_of_buffer(reader->text), run->start, run->end));
    }
    return assay_store_end_row(reader->store, row, error) && assay_keep_reading(reader->options->progress, error);
}

static bool is_filled(const Reader *reader) {
    for (guint r = 0; r < reader->runs->len; r++) {
        if (g_array_index(reader->runs, Run, r).kind == ASSAY_CELL_UNCOMPUTED)
            return true;
    }
    return assay_text_trim(assay_text_of_buffer(reader->text)).length > 0;
}

/* The least that the row takes with its repeats, so that a few bytes for billions of cells are refused at once. */
static uint64_t measure_rows(const Reader *reader) {
    uint64_t size = 0;

    for (guint r = 0; r < reader->runs->len; r++) {
        const Run *run = &g_array_index(reader->runs, Run, r);
        size += run->count * (run->end - run->start + sizeof(uint32_t));
    }
    return MIN(size, ASSAY_MAX_ROW_SIZE) * reader->row_count;
}

static void end_row(Reader *reader) {
    const uint64_t first = reader->n_rows + 1;

    reader->row_depth = 0;
    reader->n_rows += reader->row_count;
    if (!is_filled(reader))
        return;
    if (reader->n_rows > MOST_ROWS)
        assay_set_error(&reader->xml.error, ASSAY_ERROR_LIMIT, _("A sheet has more than the limit of %d rows."),
                        MOST_ROWS);
    else
        assay_input_check_allowance(reader->spool, measure_rows(reader), &reader->xml.error);
    for (uint64_t row = first; row <= reader->n_rows && !reader->xml.error; row++)
        put_row(reader, (uint32_t)row, &reader->xml.error);
}

static void end_element(AssayXml *xml, G_GNUC_UNUSED const char *name) {
    Reader *reader = (Reader *)xml;

    if (xml->depth == reader->aside_depth) {
        reader->aside_depth = 0;
        xml->text = xml->depth > reader->cell_depth + 1 ? reader->text : NULL;
    } else if (reader->cell_depth && xml->depth == reader->cell_depth + 1) {
        xml->text = NULL;
    } else if (xml->depth == reader->cell_depth) {
        end_cell(reader);
    } else if (xml->depth == reader->row_depth) {
        end_row(reader);
    } else if (xml->depth == TABLE_DEPTH && reader->store) {
        assay_store_finish(g_steal_pointer(&reader->store), &xml->error);
    }
}

static void refuse_encryption(AssayXml *xml, const char *name, G_GNUC_UNUSED const char **attributes) {
    if (g_str_equal(name, "encryption-data"))
        assay_fail_protected(&xml->error);
}

static bool read_sheets(Spreadsheet *spreadsheet, AssayZip *zip, const AssayReadOptions *options, GError **error) {
    size_t member = 0;

    if (assay_zip_find(zip, "META-INF/manifest.xml", &member) &&
        !assay_xml_parse(&(AssayXml){refuse_encryption}, zip, member, NULL, error))
        return false;
    if (!assay_zip_find(zip, "content.xml", &member))
        return assay_fail_damaged(error, _("the list of its sheets is missing"));

    g_autoptr(AssayInput) spool = assay_input_new_spool(assay_zip_input(zip), error);
    g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(Run));
    g_autoptr(GString) text = g_string_new(NULL);
    Reader reader = {{start_element, end_element}, spreadsheet, spool, options, .runs = runs, .text = text};
    return spool && assay_xml_parse(&reader.xml, zip, member, options->progress, error);
}

static AssaySource *open_sheet(AssayBook *book, size_t sheet, const AssayOpening *opening, GError **error) {
    return assay_store_open_sheet(((Spreadsheet *)book)->stores->pdata[sheet], opening, error);
}

static void release_store(void *store) {
    assay_store_unref(store);
}

static void finalize(AssayBook *book) {
    g_ptr_array_unref(((Spreadsheet *)book)->stores);
}

AssayBook *assay_ods_open(AssayZip *zip, const AssayReadOptions *options, GError **error) {
    g_autoptr(AssayBook) book = assay_book_new(&(AssayBook){open_sheet, finalize}, sizeof(Spreadsheet));
    AssayReadOptions whole = *options;

    whole.sample = 0; /* the sheets may later be opened for another run */
    ((Spreadsheet *)book)->stores = g_ptr_array_new_with_free_func(release_store);
    return read_sheets((Spreadsheet *)book, zip, &whole, error) ? g_steal_pointer(&book) : NULL;
}
