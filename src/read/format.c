#include "read/format.h"

#include "base/error.h"

enum { FIRST_LOOK = 512 };

typedef struct {
    const char *title;
    const char *extensions[5]; /* the usual one first */
    const char *signature;
} FormatInfo;

static const FormatInfo formats[] = {
    [ASSAY_FORMAT_CSV] = {N_("CSV or other text"), {".csv", ".tsv", ".tab", ".psv"}},
    [ASSAY_FORMAT_JSON] = {N_("JSON"), {".json", ".jsonl", ".ndjson", ".geojson"}},
    [ASSAY_FORMAT_PARQUET] = {N_("a Parquet file"), {".parquet", ".pq"}, "PAR1\x15"},
    [ASSAY_FORMAT_GZIP] = {N_("a gzip file"), {".gz"}, "\x1F\x8B"},
    [ASSAY_FORMAT_ZIP] = {N_("a ZIP archive"), {".zip"}, "PK\x03\x04"},
    [ASSAY_FORMAT_XLSX] = {N_("an XLSX workbook"), {".xlsx", ".xlsm", ".xltx", ".xlsb"}},
    [ASSAY_FORMAT_ODS] = {N_("an OpenDocument spreadsheet"), {".ods"}},
    [ASSAY_FORMAT_XLS] = {N_("an XLS workbook"), {".xls"}, "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"},
    [ASSAY_FORMAT_SQLITE] = {N_("a SQLite database"), {".sqlite", ".sqlite3", ".db", ".gpkg"}, "SQLite format 3"},
};

/* Kinds of file that would otherwise be taken for text in another encoding. */
static const struct {
    const char *name;
    size_t offset;
    const char *signature;
} foreign_formats[] = {
    {"7z", 0, "7z\xBC\xAF"},        {"RAR", 0, "Rar!\x1A"}, {"xz", 0, "\xFD\x37zXZ"}, {"bzip2", 4, "1AY&SY"},
    {"Zstandard", 0, "(\xB5/\xFD"}, {"tar", 257, "ustar"},  {"PDF", 0, "%PDF-"},      {"Arrow", 0, "ARROW1"},
};

AssayFormat assay_format_of_name(const char *name) {
    const char *extension = strrchr(name, '.');

    for (AssayFormat format = 0; extension && format < G_N_ELEMENTS(formats); format++) {
        for (const char *const *known = formats[format].extensions; *known; known++) {
            if (g_ascii_strcasecmp(extension, *known) == 0)
                return format;
        }
    }
    return ASSAY_FORMAT_UNKNOWN;
}

const char *assay_format_extension(AssayFormat format) {
    return formats[format].extensions[0];
}

char *assay_file_title(const char *name) {
    const char *slash = strrchr(name, '/');
    char *title = g_strdup(slash ? slash + 1 : name);

    for (int left = assay_format_of_name(title) == ASSAY_FORMAT_GZIP ? 2 : 1; left > 0; left--) {
        char *extension = strrchr(title, '.');
        if (!extension || extension == title)
            break;
        *extension = '\0';
        /* Where Windows hides extensions, people add a second. */
        char *twin = strrchr(title, '.');
        if (twin && twin > title && g_ascii_strcasecmp(twin + 1, extension + 1) == 0)
            *twin = '\0';
    }
    return title;
}

bool assay_format_has_parts(AssayFormat format) {
    return format >= ASSAY_FORMAT_ZIP;
}

static const char *skip_space(const char *text) {
    return text + strspn(text, " \t\r\n");
}

/* A CSV header may well start with a bracket, but not like this. */
static bool starts_like_json(const char *text) {
    text = skip_space(assay_text_without_bom(assay_text(text)).data);
    const char *inside = *text == '[' ? skip_space(text + 1) : text;

    return (*text == '[' && *inside == ']' && !*skip_space(inside + 1)) ||
           (*inside == '{' && *skip_space(inside + 1) && strchr("\"}", *skip_space(inside + 1)));
}

static AssayFormat find_by_bytes(const char *bytes, AssayFormat promised) {
    for (AssayFormat format = 0; format < G_N_ELEMENTS(formats); format++) {
        if (formats[format].signature && g_str_has_prefix(bytes, formats[format].signature))
            return format;
    }
    if (g_str_has_prefix(bytes, "PK\x05\x06")) /* without members */
        return ASSAY_FORMAT_ZIP;
    if ((promised == ASSAY_FORMAT_PARQUET && g_str_has_prefix(bytes, "PAR")) ||
        (promised == ASSAY_FORMAT_XLS && bytes[0] == '\x09' && bytes[1] <= '\x08')) /* before Excel 5 */
        return promised;
    return promised == ASSAY_FORMAT_JSON || starts_like_json(bytes) ? ASSAY_FORMAT_JSON : ASSAY_FORMAT_CSV;
}

static AssayFormat find_by_members(const AssayZip *zip) {
    if (assay_zip_find(zip, "_rels/.rels", NULL) || assay_zip_find(zip, "xl/workbook.xml", NULL))
        return ASSAY_FORMAT_XLSX;
    return assay_zip_find(zip, "mimetype", NULL) &&
                   (assay_zip_find(zip, "content.xml", NULL) || assay_zip_find(zip, "META-INF/manifest.xml", NULL))
               ? ASSAY_FORMAT_ODS
               : ASSAY_FORMAT_ZIP;
}

static bool holds_encrypted_package(const AssayInput *input) {
    static const char name[] = "E\0n\0c\0r\0y\0p\0t\0e\0d\0P\0a\0c\0k\0a\0g\0e";
    g_autofree char *bytes = g_malloc(MIN(input->size, 1 << 26) + 1);

    return assay_input_read(input, bytes, MIN(input->size, 1 << 26), 0, NULL) &&
           memmem(bytes, MIN(input->size, 1 << 26), name, sizeof name);
}

static void refuse(const AssayInput *input, const char *bytes, AssayFormat found, AssayFormat promised,
                   GError **error) {
    if (input->size == 0)
        assay_set_error(error, ASSAY_ERROR_READ, _("The file is empty. Save or copy it again."));
    else if (found == ASSAY_FORMAT_XLS && holds_encrypted_package(input))
        assay_fail_protected(error);
    else if (found == ASSAY_FORMAT_CSV && *skip_space(assay_text_without_bom(assay_text(bytes)).data) == '<')
        assay_set_error(error, ASSAY_ERROR_READ,
                        _("This is HTML or XML, not %s. Open it in a spreadsheet program and save it as XLSX."),
                        _(formats[promised].title));
    else if (found == ASSAY_FORMAT_CSV && strlen(bytes) < MIN(input->size, FIRST_LOOK))
        assay_set_error(error, ASSAY_ERROR_READ, _("This is not %s, or it is damaged or encrypted."),
                        _(formats[promised].title));
    else
        assay_set_error(error, ASSAY_ERROR_READ, _("This is %s, not %s. Give it the extension %s."),
                        _(formats[found].title), _(formats[promised].title), formats[found].extensions[0]);
}

static bool check_not_foreign(const char *bytes, size_t size, GError **error) {
    for (size_t i = 0; i < G_N_ELEMENTS(foreign_formats); i++) {
        if (g_str_has_prefix(bytes + foreign_formats[i].offset, foreign_formats[i].signature) &&
            !g_utf8_validate_len(bytes, size, NULL))
            return ASSAY_FAIL(error, ASSAY_ERROR_READ,
                              _("Assay cannot read %s files. Give it the data as CSV, XLSX or Parquet, "
                                "alone or in a ZIP archive."),
                              foreign_formats[i].name);
    }
    return true;
}

AssayFormat assay_format_detect(AssayInput *input, const char *name, AssayZip **zip, GError **error) {
    const AssayFormat promised = assay_format_of_name(name);
    char bytes[FIRST_LOOK + 1] = {0};

    if (!assay_input_read(input, bytes, MIN(input->size, FIRST_LOOK), 0, error))
        return ASSAY_FORMAT_UNKNOWN;

    AssayFormat found = find_by_bytes(bytes, promised);
    if (found == ASSAY_FORMAT_CSV && !check_not_foreign(bytes, MIN(input->size, FIRST_LOOK), error))
        return ASSAY_FORMAT_UNKNOWN;
    if (found == ASSAY_FORMAT_ZIP) {
        *zip = assay_zip_open(input, error);
        if (!*zip)
            return ASSAY_FORMAT_UNKNOWN;
        found = find_by_members(*zip);
    }
    if (promised == ASSAY_FORMAT_UNKNOWN || promised == found)
        return found;
    refuse(input, bytes, found, promised, error);
    return ASSAY_FORMAT_UNKNOWN;
}
