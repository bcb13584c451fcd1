#include "base/error.h"
#include "read/workbook/xlsx.h"

enum { DATA_DEPTH = 2, ROW_DEPTH, CELL_DEPTH };

typedef enum { TYPE_NUMBER, TYPE_SHARED, TYPE_TEXT, TYPE_BOOLEAN, TYPE_ISO_TIME } CellType;

typedef struct {
    uint32_t column;
    uint32_t style;
    CellType type;
    bool has_formula;
    bool has_value; /* though it may be empty */
    AssayText value;
} Cell;

typedef struct {
    AssayXml xml;
    AssaySheetJob job;
    bool is_in_data;
    uint32_t row;
    Cell cell;
    AssayRichText value;
    GString *spare;
} Reader;

static CellType read_type(AssayText name) {
    if (name.length != 1)
        return name.length == 0 ? TYPE_NUMBER : TYPE_TEXT; /* str or inlineStr */
    switch (name.data[0]) {
    case 'n':
        return TYPE_NUMBER;
    case 's':
        return TYPE_SHARED;
    case 'b':
        return TYPE_BOOLEAN;
    case 'd':
        return TYPE_ISO_TIME;
    default:
        return TYPE_TEXT; /* an error, such as #N/A */
    }
}

/* From a reference such as AB12. */
static uint32_t read_column(const char *reference, uint32_t otherwise) {
    uint32_t number = 0;

    for (; (unsigned)((*reference | ' ') - 'a') < 26 && number <= ASSAY_MAX_COLUMNS; reference++)
        number = number * 26 + (uint32_t)((*reference | ' ') - 'a' + 1);
    return number > 0 ? number - 1 : otherwise;
}

static bool read_digits(AssayText text, uint32_t *number) {
    *number = 0;
    for (size_t i = 0; i < text.length; i++) {
        if ((unsigned)(text.data[i] - '0') > 9)
            return false;
        *number = *number * 10 + (uint32_t)(text.data[i] - '0');
    }
    return text.length > 0 && text.length < strlen("1000000000");
}

static bool lacks_result(const Reader *reader, const Cell *cell) {
    if (cell->value.length == 0)
        return cell->type != TYPE_TEXT || !cell->has_value;
    return reader->job.awaits_calculation && cell->type == TYPE_NUMBER &&
           assay_text_equal(cell->value, assay_text("0"));
}

static bool put_cell(Reader *reader, const Cell *cell) {
    const AssayNumberStyles *styles = reader->job.styles;
    AssayCell read = {ASSAY_CELL_TEXT, cell->value};
    char buffer[ASSAY_TYPED_TEXT_SIZE];
    uint32_t place = 0;

    if (cell->has_formula && lacks_result(reader, cell)) {
        read = (AssayCell){ASSAY_CELL_UNCOMPUTED, ASSAY_EMPTY_TEXT};
    } else if (cell->value.length == 0) {
        return true;
    } else if (cell->type == TYPE_SHARED) {
        if (!(read_digits(cell->value, &place) || read_digits(assay_text_trim(cell->value), &place)) ||
            !assay_strings_get(reader->job.strings, place, &read.text))
            return assay_fail_damaged(&reader->xml.error, _("a cell’s text is missing"));
    } else if (cell->type == TYPE_NUMBER) {
        read = assay_cell_of_number(cell->value, assay_number_styles_get(styles, cell->style), styles->counts_from_1904,
                                    buffer);
    } else if (cell->type == TYPE_BOOLEAN) {
        read.text = assay_text_of_boolean(cell->value.data[0] == '1' || g_ascii_tolower(cell->value.data[0]) == 't');
    } else if (cell->type == TYPE_ISO_TIME) {
        read = assay_cell_of_iso_time(cell->value, buffer);
    } else {
        read.text = assay_xlsx_unescape(cell->value, reader->spare);
    }
    assay_store_put_cell(reader->job.store, cell->column, read);
    return true;
}

static void end_row(Reader *reader) {
    assay_store_end_row(reader->job.store, reader->row, &reader->xml.error);
    reader->xml.is_done = assay_store_has_enough(reader->job.store);
}

static void start_element(AssayXml *xml, const char *name, const char **attributes) {
    Reader *reader = (Reader *)xml;

    if (xml->depth == DATA_DEPTH)
        reader->is_in_data = g_str_equal(name, "sheetData");
    if (!reader->is_in_data || xml->depth < ROW_DEPTH)
        return;

    if (xml->depth == ROW_DEPTH) {
        reader->row = assay_xml_number(assay_xml_attribute(attributes, "r"), reader->row + 1);
        reader->cell.column = UINT32_MAX;
    } else if (xml->depth == CELL_DEPTH) {
        reader->cell = (Cell){
            .column = read_column(assay_text(assay_xml_attribute(attributes, "r")).data, reader->cell.column + 1),
            .style = assay_xml_number(assay_xml_attribute(attributes, "s"), 0),
            .type = read_type(assay_text(assay_xml_attribute(attributes, "t"))),
        };
        g_string_truncate(reader->value.text, 0);
    } else if (g_str_equal(name, "f")) {
        reader->cell.has_formula = true;
    } else if (g_str_equal(name, "is")) {
        g_string_truncate(reader->value.text, 0);
        reader->cell.type = TYPE_TEXT;
        reader->cell.has_value = true;
    } else if (g_str_equal(name, "v") && reader->value.text->len == 0) {
        xml->text = reader->value.text;
        reader->cell.has_value = true;
    } else {
        assay_rich_text_start(&reader->value, xml, name);
    }
}

static void end_element(AssayXml *xml, const char *name) {
    Reader *reader = (Reader *)xml;

    assay_rich_text_end(&reader->value, xml, name);
    reader->cell.value = assay_text_of_buffer(reader->value.text);
    if (reader->is_in_data && xml->depth == ROW_DEPTH)
        end_row(reader);
    else if (reader->is_in_data && xml->depth == CELL_DEPTH && g_str_equal(name, "c"))
        put_cell(reader, &reader->cell);
}

/* The rest of an attribute, after its opening quote. */
static bool take_value(const char **at, AssayText *value) {
    const char *end = *at;

    while (*end != '"' && *end != '<' && *end != '&' && *end >= ' ')
        end++;
    *value = (AssayText){*at, (size_t)(end - *at)};
    *at = end + 1;
    return *end == '"';
}

static bool skip_attributes(const char **at) {
    for (AssayText value; **at == ' ' && g_ascii_isalpha((*at)[1]);) {
        if (memcmp(*at, " r=", 3) == 0)
            return false; /* out of its usual place */
        for (++*at; g_ascii_isalnum(**at) || **at == ':';)
            ++*at;
        if (!ASSAY_XML_TAKE(*at, "=\"") || !take_value(at, &value))
            return false;
    }
    return true;
}

static bool skip_formula(const char **at) {
    if (!skip_attributes(at))
        return false;
    if (ASSAY_XML_TAKE(*at, "/>"))
        return true;
    if (!ASSAY_XML_TAKE(*at, ">"))
        return false;
    *at = rawmemchr(*at, '<');
    return ASSAY_XML_TAKE(*at, "</f>");
}

/* Takes what follows "<c". */
static bool take_plain_cell(const char **at, Cell *cell) {
    AssayText text;

    *cell = (Cell){.column = cell->column + 1, .value = ASSAY_EMPTY_TEXT};
    if (ASSAY_XML_TAKE(*at, " r=\"")) {
        cell->column = read_column(*at, cell->column);
        if (!take_value(at, &text))
            return false;
    }
    if (ASSAY_XML_TAKE(*at, " s=\"") && !(take_value(at, &text) && read_digits(text, &cell->style)))
        return false;
    if (ASSAY_XML_TAKE(*at, " t=\"")) {
        if (!take_value(at, &text))
            return false;
        cell->type = read_type(text);
    }
    if (!ASSAY_XML_TAKE(*at, ">"))
        return ASSAY_XML_TAKE(*at, "/>") || ASSAY_XML_TAKE(*at, " />");

    cell->has_formula = ASSAY_XML_TAKE(*at, "<f");
    if (cell->has_formula && !skip_formula(at))
        return false;
    if (ASSAY_XML_TAKE(*at, "</c>"))
        return true;
    cell->has_value = true;
    if (ASSAY_XML_TAKE(*at, "<v>")) {
        cell->value = assay_xml_take_plain(at);
        return ASSAY_XML_TAKE(*at, "</v></c>") && (cell->type == TYPE_SHARED || assay_text_is_sound(cell->value));
    }
    cell->type = TYPE_TEXT;
    return ASSAY_XML_TAKE(*at, "<is>") && assay_xlsx_take_plain_text(at, &cell->value) &&
           ASSAY_XML_TAKE(*at, "</is></c>");
}

/* If it gives up half way, expat reads the row again, and its cells replace these. */
static bool take_plain_row(Reader *reader, const char **at) {
    uint32_t row = reader->row + 1;
    Cell cell = {.column = UINT32_MAX};
    AssayText text;

    if (!ASSAY_XML_TAKE(*at, "<row") ||
        (ASSAY_XML_TAKE(*at, " r=\"") && !(take_value(at, &text) && read_digits(text, &row))) || !skip_attributes(at))
        return false;
    if (!ASSAY_XML_TAKE(*at, "/>")) {
        if (!ASSAY_XML_TAKE(*at, ">"))
            return false;
        while (ASSAY_XML_TAKE(*at, "<c")) {
            if (!take_plain_cell(at, &cell) ||
                (cell.type == TYPE_SHARED && cell.value.length > 0 && !read_digits(cell.value, &(uint32_t){0})) ||
                !put_cell(reader, &cell))
                return false;
        }
        if (!ASSAY_XML_TAKE(*at, "</row>"))
            return false;
    }
    reader->row = row;
    end_row(reader);
    return true;
}

static const char *take_plain_rows(AssayXml *xml, const char *taken, const char *end) {
    Reader *reader = (Reader *)xml;
    const char *at = taken;

    while (reader->is_in_data && xml->depth == DATA_DEPTH && at < end && !xml->is_done && !xml->error &&
           take_plain_row(reader, &at))
        taken = at;
    return taken;
}

bool assay_xlsx_read_sheet(AssayZip *zip, size_t member, AssaySheetJob job, AssayProgress *progress, GError **error) {
    g_autoptr(GString) value = g_string_new(NULL);
    g_autoptr(GString) spare = g_string_new(NULL);
    Reader reader = {
        .xml = {start_element, end_element, "</row>", take_plain_rows},
        .job = job,
        .value = {value, false},
        .spare = spare,
    };

    return assay_xml_parse(&reader.xml, zip, member, progress, error);
}
