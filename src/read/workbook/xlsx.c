/* Finds an XLSX workbook's sheets, strings and styles by following its relationships. */
#include "read/workbook/xlsx.h"

#include "base/error.h"
#include "read/book.h"

#define NO_MEMBER SIZE_MAX

typedef struct {
    AssayBook book;
    AssayZip *zip;
    GArray *members; /* by sheet */
    size_t strings_member;
    AssayNumberStyles styles;
    bool awaits_calculation;

    pthread_mutex_t lock;
    AssayStrings *strings; /* read with the first sheet */
} Workbook;

/* Members are NO_MEMBER if there is none. */
typedef struct {
    AssayXml xml;
    const AssayZip *zip;
    const char *folder;
    size_t document;
    size_t strings;
    size_t styles;
    GHashTable *sheets; /* members by id; NULL for a chart, or what else is no worksheet */
} Relations;

static void take_relation(AssayXml *xml, G_GNUC_UNUSED const char *name, const char **attributes) {
    Relations *relations = (Relations *)xml;
    const char *id = assay_xml_attribute(attributes, "Id");
    const char *type = assay_xml_attribute(attributes, "Type");
    const char *target = assay_xml_attribute(attributes, "Target");
    size_t member = NO_MEMBER;

    if (!id || !type || !target)
        return;
    g_autofree char *slashed = g_strdelimit(g_strdup(target), "\\", '/');
    g_autofree char *resolved = g_canonicalize_filename(slashed, relations->folder); /* as text only */
    assay_zip_find(relations->zip, resolved + strspn(resolved, "/"), &member);
    if (g_str_has_suffix(type, "/officeDocument"))
        relations->document = member;
    else if (g_str_has_suffix(type, "/sharedStrings"))
        relations->strings = member;
    else if (g_str_has_suffix(type, "/styles"))
        relations->styles = member;
    else if (relations->sheets)
        g_hash_table_insert(relations->sheets, g_strdup(id),
                            g_str_has_suffix(type, "/worksheet") ? g_memdup2(&member, sizeof member) : NULL);
}

/* Of a member, or of the whole archive if its name is empty. */
static bool read_relations(AssayZip *zip, const char *owner, Relations *relations, GError **error) {
    const char *slash = strrchr(owner, '/');
    const char *file = slash ? slash + 1 : owner;
    g_autofree char *folder = g_strdup_printf("/%.*s", (int)(file - owner), owner);
    g_autofree char *name = g_strconcat(folder + strspn(folder, "/"), "_rels/", file, ".rels", NULL);
    size_t member = 0;

    *relations = (Relations){{take_relation}, zip, folder, NO_MEMBER, NO_MEMBER, NO_MEMBER, relations->sheets};
    return !assay_zip_find(zip, name, &member) || assay_xml_parse(&relations->xml, zip, member, NULL, error);
}

typedef struct {
    AssayXml xml;
    Workbook *workbook;
    GHashTable *sheets;
    bool is_in_list; /* of number formats or cell styles */
} Reader;

static bool is_true(const char **attributes, const char *name) {
    const char *value = assay_xml_attribute(attributes, name);
    return value && (g_str_equal(value, "1") || g_ascii_strcasecmp(value, "true") == 0);
}

static void take_workbook_element(AssayXml *xml, const char *name, const char **attributes) {
    Reader *reader = (Reader *)xml;
    const char *state = assay_xml_attribute(attributes, "state");

    if (xml->depth == 1 && !g_str_equal(name, "workbook"))
        assay_set_error(&xml->error, ASSAY_ERROR_READ, _("This is an Office document, but no workbook."));
    if (xml->depth == 2 && g_str_equal(name, "workbookPr"))
        reader->workbook->styles.counts_from_1904 |= is_true(attributes, "date1904");
    if (xml->depth == 2 && g_str_equal(name, "calcPr"))
        reader->workbook->awaits_calculation = is_true(attributes, "fullCalcOnLoad");
    if (xml->depth != 3 || !g_str_equal(name, "sheet"))
        return;

    const char *id = assay_text(assay_xml_attribute(attributes, "id")).data;
    const size_t *member =
        g_hash_table_contains(reader->sheets, id) ? g_hash_table_lookup(reader->sheets, id) : &(size_t){NO_MEMBER};
    if (member && assay_book_add_sheet(&reader->workbook->book, assay_text(assay_xml_attribute(attributes, "name")),
                                       state && !g_str_equal(state, "visible") ? ASSAY_SHEET_HIDDEN : ASSAY_SHEET_SHOWN,
                                       &xml->error))
        g_array_append_vals(reader->workbook->members, member, 1);
}

static void take_style_element(AssayXml *xml, const char *name, const char **attributes) {
    Reader *reader = (Reader *)xml;

    if (xml->depth == 2)
        reader->is_in_list = g_str_equal(name, "numFmts") || g_str_equal(name, "cellXfs");
    if (xml->depth != 3 || !reader->is_in_list)
        return;

    const uint32_t id = assay_xml_number(assay_xml_attribute(attributes, "numFmtId"), 0);
    if (g_str_equal(name, "xf"))
        assay_number_styles_add(&reader->workbook->styles, id);
    else
        assay_number_styles_add_format(&reader->workbook->styles, id,
                                       assay_text(assay_xml_attribute(attributes, "formatCode")).data);
}

static const AssayStrings *get_strings(Workbook *workbook, AssayProgress *progress, GError **error) {
    pthread_mutex_lock(&workbook->lock);
    if (!workbook->strings) {
        g_autoptr(AssayStrings) strings = assay_strings_new();
        if (workbook->strings_member == NO_MEMBER ||
            assay_xlsx_read_strings(workbook->zip, workbook->strings_member, strings, progress, error))
            workbook->strings = g_steal_pointer(&strings);
    }
    const AssayStrings *strings = workbook->strings;
    pthread_mutex_unlock(&workbook->lock);
    return strings;
}

static AssaySource *open_sheet(AssayBook *book, size_t sheet, const AssayOpening *opening, GError **error) {
    Workbook *workbook = (Workbook *)book;
    AssayProgress *progress = opening->options->progress;
    const size_t member = g_array_index(workbook->members, size_t, sheet);

    if (member == NO_MEMBER) {
        assay_fail_damaged(error, _("the sheet is missing"));
        return NULL;
    }
    const AssayStrings *strings = get_strings(workbook, progress, error);
    g_autoptr(AssayInput) spool = strings ? assay_input_new_spool(assay_zip_input(workbook->zip), error) : NULL;
    g_autoptr(AssayStore) store = spool ? assay_store_new(spool, opening->options) : NULL;
    const AssaySheetJob job = {strings, &workbook->styles, store, workbook->awaits_calculation};
    if (!store || !assay_xlsx_read_sheet(workbook->zip, member, job, progress, error) ||
        !assay_store_finish(store, error))
        return NULL;
    return assay_store_open_sheet(store, opening, error);
}

static void finalize(AssayBook *book) {
    Workbook *workbook = (Workbook *)book;

    assay_zip_unref(workbook->zip);
    g_array_unref(workbook->members);
    assay_number_styles_clear(&workbook->styles);
    g_clear_pointer(&workbook->strings, assay_strings_free);
    pthread_mutex_destroy(&workbook->lock);
}

static bool read_workbook(Workbook *workbook, GError **error) {
    g_autoptr(GHashTable) sheets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    AssayZip *zip = workbook->zip;
    Relations relations = {0};

    if (!read_relations(zip, "", &relations, error))
        return false;
    size_t document = relations.document;
    if (document == NO_MEMBER && !assay_zip_find(zip, "xl/workbook.xml", &document))
        return assay_fail_damaged(error, _("the list of its sheets is missing"));
    if (g_str_has_suffix(assay_zip_name(zip, document), ".bin"))
        return ASSAY_FAIL(error, ASSAY_ERROR_READ, _("This is a binary workbook (XLSB). Save it as XLSX."));

    relations.sheets = sheets;
    if (!read_relations(zip, assay_zip_name(zip, document), &relations, error) ||
        !assay_xml_parse(&(Reader){{take_workbook_element}, workbook, sheets}.xml, zip, document, NULL, error))
        return false;
    workbook->strings_member = relations.strings;
    return relations.styles == NO_MEMBER ||
           assay_xml_parse(&(Reader){{take_style_element}, workbook}.xml, zip, relations.styles, NULL, error);
}

AssayBook *assay_xlsx_open(AssayZip *zip, GError **error) {
    g_autoptr(AssayBook) book = assay_book_new(&(AssayBook){open_sheet, finalize}, sizeof(Workbook));
    Workbook *workbook = (Workbook *)book;

    workbook->zip = assay_zip_ref(zip);
    workbook->members = g_array_new(FALSE, FALSE, sizeof(size_t));
    assay_number_styles_init(&workbook->styles);
    pthread_mutex_init(&workbook->lock, NULL);
    return read_workbook(workbook, error) ? g_steal_pointer(&book) : NULL;
}
