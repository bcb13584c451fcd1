/* An XLS workbook is a stream of records in a compound file, which libgsf opens. */
#include <gsf/gsf-infile-impl.h>
#include <gsf/gsf.h>

#include "base/error.h"
#include "read/book.h"
#include "read/workbook/biff.h"

enum { LARGEST_FILE = 1 << 30, BIFF8 = 0x0600, WORKSHEET = 0 };

typedef struct {
    AssayBook book;
    AssayInput *input;
    AssayText stream;
    GArray *offsets; /* by sheet */
    AssayStrings *strings;
    AssayNumberStyles styles;
} Workbook;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GsfInput, g_object_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GsfInfile, g_object_unref)

static void ignore_message(G_GNUC_UNUSED const char *domain, G_GNUC_UNUSED GLogLevelFlags level,
                           G_GNUC_UNUSED const char *message, G_GNUC_UNUSED void *data) {
}

/* libgsf logs what it finds wrong with a file, besides failing. */
static void silence_libgsf(void) {
    static const char *const domains[] = {"libgsf", "libgsf:msole"};

    for (size_t i = 0; i < G_N_ELEMENTS(domains); i++)
        g_log_set_handler(domains[i], G_LOG_LEVEL_MASK | G_LOG_FLAG_FATAL, ignore_message, NULL);
}

/* gsf_infile_child_by_name() would log a damaged one, in a domain that is not its own. */
static GsfInput *find_stream(GsfInfile *file, const char *name) {
    return GSF_INFILE_CLASS(G_OBJECT_GET_CLASS(file))->child_by_name(file, name, NULL);
}

static bool has_stream(GsfInfile *file, const char *name) {
    g_autoptr(GsfInput) stream = find_stream(file, name);
    return stream != NULL;
}

static bool fail_as_old(GError **error) {
    return ASSAY_FAIL(error, ASSAY_ERROR_READ, _("This workbook is from before Excel 97. Save it as XLSX."));
}

static bool load_stream(Workbook *workbook, GError **error) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    const uint64_t size = workbook->input->size;

    if (size > LARGEST_FILE)
        return ASSAY_FAIL(error, ASSAY_ERROR_LIMIT, _("An XLS file may have at most 1 GiB. Save it as XLSX."));
    g_autofree char *bytes = g_malloc(size + 1);
    if (!assay_input_read(workbook->input, bytes, size, 0, error))
        return false;
    if (size > 0 && bytes[0] == (ASSAY_BIFF_BOF & 0xFF)) /* bare records */
        return fail_as_old(error);

    pthread_once(&once, silence_libgsf);
    g_autoptr(GsfInput) memory = gsf_input_memory_new((const guint8 *)bytes, (gsf_off_t)size, FALSE);
    g_autoptr(GsfInfile) file = gsf_infile_msole_new(memory, NULL);
    g_autoptr(GsfInput) stream = file ? find_stream(file, "Workbook") : NULL;
    if (file && !stream && has_stream(file, "EncryptedPackage"))
        return assay_fail_protected(error);
    if (file && !stream && !(stream = find_stream(file, "WORKBOOK")))
        stream = find_stream(file, "Book");
    if (!stream || (uint64_t)gsf_input_size(stream) > size)
        return assay_fail_damaged(error, _("no workbook can be found in it"));

    guint8 *records = g_malloc((size_t)gsf_input_size(stream) + 1);
    workbook->stream = (AssayText){(const char *)records, (size_t)gsf_input_size(stream)};
    return gsf_input_read(stream, workbook->stream.length, records) ||
           assay_fail_damaged(error, _("no workbook can be found in it"));
}

static bool take_sheet(Workbook *workbook, AssayBiff *biff, GString *text, GError **error) {
    const size_t offset = assay_biff_take(biff, 4);
    const AssaySheetState state = assay_biff_take(biff, 1) & 3 ? ASSAY_SHEET_HIDDEN : ASSAY_SHEET_SHOWN;

    if (assay_biff_take(biff, 1) != WORKSHEET)
        return true;
    g_array_append_val(workbook->offsets, offset);
    return assay_book_add_sheet(&workbook->book, assay_biff_take_string(biff, 1, text), state, error);
}

static bool take_strings(Workbook *workbook, AssayBiff *biff, GString *text, GError **error) {
    for (uint64_t left = assay_biff_take(biff, 8) >> 32; left > 0 && assay_biff_has_more(biff) && !biff->is_damaged;
         left--) {
        if (!assay_strings_add(workbook->strings, assay_biff_take_string(biff, 2, text), error))
            return false;
    }
    return true;
}

static bool take_record(Workbook *workbook, AssayBiff *biff, GString *text, GError **error) {
    if (biff->type == ASSAY_BIFF_FILE_PASS)
        return assay_fail_protected(error);
    if (biff->type == ASSAY_BIFF_BOUND_SHEET)
        return take_sheet(workbook, biff, text, error);
    if (biff->type == ASSAY_BIFF_SST)
        return take_strings(workbook, biff, text, error);

    if (biff->type == ASSAY_BIFF_DATE_MODE) {
        workbook->styles.counts_from_1904 = assay_biff_take(biff, 2) != 0;
    } else if (biff->type == ASSAY_BIFF_XF) {
        assay_number_styles_add(&workbook->styles, (uint32_t)assay_biff_take(biff, 4) >> 16);
    } else if (biff->type == ASSAY_BIFF_FORMAT) {
        const uint32_t id = (uint32_t)assay_biff_take(biff, 2);
        assay_number_styles_add_format(&workbook->styles, id, assay_biff_take_string(biff, 2, text).data);
    }
    return true;
}

static bool read_globals(Workbook *workbook, GError **error) {
    g_autoptr(GString) text = g_string_new(NULL);
    AssayBiff biff = {workbook->stream};

    if (assay_biff_next(&biff) && (biff.type != ASSAY_BIFF_BOF || assay_biff_take(&biff, 2) != BIFF8))
        return fail_as_old(error);
    while (assay_biff_next(&biff) && biff.type != ASSAY_BIFF_EOF) {
        if (!take_record(workbook, &biff, text, error))
            return false;
    }
    return !biff.is_damaged || assay_fail_damaged(error, _("the workbook’s records are not valid"));
}

static AssaySource *open_sheet(AssayBook *book, size_t sheet, const AssayOpening *opening, GError **error) {
    const Workbook *workbook = (const Workbook *)book;
    g_autoptr(AssayInput) spool = assay_input_new_spool(workbook->input, error);
    g_autoptr(AssayStore) store = spool ? assay_store_new(spool, opening->options) : NULL;

    if (!store ||
        !assay_xls_read_sheet((AssayBiff){workbook->stream, g_array_index(workbook->offsets, size_t, sheet)},
                              (AssaySheetJob){workbook->strings, &workbook->styles, store}, opening->options->progress,
                              error) ||
        !assay_store_finish(store, error))
        return NULL;
    return assay_store_open_sheet(store, opening, error);
}

static void finalize(AssayBook *book) {
    Workbook *workbook = (Workbook *)book;

    assay_input_unref(workbook->input);
    g_free((char *)workbook->stream.data);
    g_array_unref(workbook->offsets);
    assay_strings_free(workbook->strings);
    assay_number_styles_clear(&workbook->styles);
}

AssayBook *assay_xls_open(AssayInput *input, GError **error) {
    g_autoptr(AssayBook) book = assay_book_new(&(AssayBook){open_sheet, finalize}, sizeof(Workbook));
    Workbook *workbook = (Workbook *)book;

    workbook->input = assay_input_ref(input);
    workbook->offsets = g_array_new(FALSE, FALSE, sizeof(size_t));
    workbook->strings = assay_strings_new();
    assay_number_styles_init(&workbook->styles);
    return load_stream(workbook, error) && read_globals(workbook, error) ? g_steal_pointer(&book) : NULL;
}
