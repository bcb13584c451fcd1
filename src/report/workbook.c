/* libxlsxwriter wants a file name, so it packs into a file in memory, which is then copied out
 * with the appended rows put in. */
#include "report/workbook.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>
#include <zip.h>

#include "base/error.h"
#include "read/workbook/sheet-name.h"
#include "report/sheet-text.h"

struct AssayWorkbook {
    lxw_workbook *book; /* NULL once closed */
    int fd;
    char *path; /* leads to fd */
    GHashTable *sheet_names;
    GHashTable *appended; /* a sheet's file in the archive -> its AssaySheetRows */
    int fault;            /* an errno */
};

static bool fail(int cause, GError **error) {
    return ASSAY_FAIL(error, ASSAY_ERROR_WRITE, _("The workbook cannot be put together in %s: %s"), g_get_tmp_dir(),
                      g_strerror(cause));
}

AssayWorkbook *assay_workbook_new(bool in_row_order, GError **error) {
    const int fd = memfd_create("workbook", MFD_CLOEXEC);
    if (fd < 0) {
        fail(errno, error);
        return NULL;
    }

    AssayWorkbook *workbook = g_new0(AssayWorkbook, 1);
    g_autofree char *folder = g_strdup(g_get_tmp_dir());
    workbook->fd = fd;
    workbook->path = g_strdup_printf("/proc/self/fd/%d", fd);
    workbook->book =
        workbook_new_opt(workbook->path, &(lxw_workbook_options){.constant_memory = in_row_order, .tmpdir = folder});
    workbook->sheet_names = assay_sheet_names_new();
    workbook->appended = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)assay_sheet_rows_free);
    return workbook;
}

void assay_workbook_free(AssayWorkbook *workbook) {
    if (workbook->book) {
        lxw_worksheet *sheet = NULL;
        LXW_FOREACH_WORKSHEET(sheet, workbook->book) {
            if (sheet->optimize_tmpfile) /* only packing would close it */
                (void)fclose(sheet->optimize_tmpfile);
        }
        lxw_workbook_free(workbook->book);
    }
    close(workbook->fd);
    g_free(workbook->path);
    g_hash_table_unref(workbook->sheet_names);
    g_hash_table_unref(workbook->appended);
    g_free(workbook);
}

lxw_workbook *assay_workbook_book(const AssayWorkbook *workbook) {
    return workbook->book;
}

lxw_worksheet *assay_workbook_add_sheet(AssayWorkbook *workbook, const char *name) {
    g_autofree char *legal = assay_sheet_name_take(workbook->sheet_names, name);

    errno = 0;
    lxw_worksheet *sheet = workbook_add_worksheet(workbook->book, legal);
    if (!sheet)
        workbook->fault = errno ? errno : EIO;
    return sheet;
}

AssaySheetRows *assay_workbook_append_rows(AssayWorkbook *workbook, const lxw_worksheet *sheet) {
    AssaySheetRows *rows = assay_sheet_rows_new();

    g_hash_table_insert(workbook->appended, g_strdup_printf("xl/worksheets/sheet%u.xml", sheet->index + 1U), rows);
    return rows;
}

/* LibreOffice does not make a row taller by itself. */
void assay_workbook_fit_row(lxw_worksheet *sheet, uint32_t row, size_t n_lines) {
    enum { MOST_LINES = 12 };

    if (n_lines > 1)
        worksheet_set_row(sheet, row, LXW_DEF_ROW_HEIGHT * (double)MIN(n_lines, MOST_LINES), NULL);
}

void assay_workbook_write_comment(lxw_worksheet *sheet, uint32_t row, size_t column, GString *text, size_t n_lines) {
    enum { WIDTH = 320, LINE_HEIGHT = 17, MOST_LINES = 30 };

    assay_sheet_text_mend(text);
    worksheet_write_comment_opt(sheet, row, (lxw_col_t)column, text->str,
                                &(lxw_comment_options){.width = WIDTH,
                                                       .height = (uint16_t)(LINE_HEIGHT * MIN(n_lines, MOST_LINES)),
                                                       .font_size = 10});
}

bool assay_workbook_write_text(lxw_worksheet *sheet, uint32_t row, size_t column, AssayText text, lxw_format *format) {
    g_autoptr(GString) cell = g_string_new(NULL);
    const bool fits = assay_sheet_text_fit(text, cell);

    /* The library takes a text between <r> and </r> for markup of its own, unless it comes in runs. */
    if (g_str_has_prefix(cell->str, "<r>") && g_str_has_suffix(cell->str, "</r>")) {
        char bracket[] = "<";
        lxw_rich_string_tuple *runs[] = {&(lxw_rich_string_tuple){NULL, bracket},
                                         &(lxw_rich_string_tuple){NULL, cell->str + 1}, NULL};
        return worksheet_write_rich_string(sheet, row, (lxw_col_t)column, runs, format) == LXW_NO_ERROR && fits;
    }
    return worksheet_write_string(sheet, row, (lxw_col_t)column, cell->str, format) == LXW_NO_ERROR && fits;
}

/* The library does not look at what its writes to temporary files return, and would pack them cut short. */
static bool pack(AssayWorkbook *workbook, GError **error) {
    enum { MOST_MEASURED_COLUMNS = 256 };
    lxw_worksheet *sheet = NULL;

    if (workbook->fault)
        return fail(workbook->fault, error);
    LXW_FOREACH_WORKSHEET(sheet, workbook->book) {
        /* To place a note, the library would look up the width of each column before it, in a list of all. The note is
         * tied to its cell too, which is what spreadsheet programs go by. */
        sheet->col_size_changed &= sheet->dim_colmax < MOST_MEASURED_COLUMNS;
        errno = ENOSPC;
        if (sheet->optimize_tmpfile && (fflush(sheet->optimize_tmpfile) != 0 || ferror(sheet->optimize_tmpfile)))
            return fail(errno, error);
    }
    errno = 0;
    const lxw_error outcome = workbook_close(g_steal_pointer(&workbook->book));
    if (outcome != LXW_NO_ERROR || errno == ENOSPC || errno == EDQUOT || errno == EFBIG || errno == EIO)
        return fail(errno ? errno : EFBIG, error);
    return true;
}

static bool copy_member(const AssayWorkbook *workbook, zip_t *archive, zip_uint64_t member, AssayZipWriter *zip,
                        GError **error) {
    zip_stat_t status;
    zip_file_t *file = zip_stat_index(archive, member, 0, &status) == 0 ? zip_fopen_index(archive, member, 0) : NULL;
    if (!file)
        return fail(EIO, error);

    g_autofree char *bytes = g_malloc0(status.size + 1);
    const bool is_read = zip_fread(file, bytes, status.size) == (zip_int64_t)status.size;
    zip_fclose(file);
    AssaySheetRows *rows = g_hash_table_lookup(workbook->appended, status.name);
    const char *gap = rows ? strstr(bytes, "</sheetData>") : bytes;
    if (!is_read || !gap)
        return fail(EIO, error);

    g_autoptr(AssayPacker) packer = assay_packer_new();
    const size_t n_before = (size_t)(gap - bytes);
    return assay_zip_writer_begin_member(zip, status.name, error) &&
           assay_zip_writer_add_text(zip, packer, (AssayText){bytes, n_before}, error) &&
           (!rows || assay_zip_writer_add(zip, assay_sheet_rows_finish(rows), error)) &&
           assay_zip_writer_add_text(zip, packer, (AssayText){gap, status.size - n_before}, error) &&
           assay_zip_writer_end_member(zip, error);
}

bool assay_workbook_finish(AssayWorkbook *workbook, AssayOutput *output, GError **error) {
    if (!pack(workbook, error))
        return false;

    zip_t *archive = zip_open(workbook->path, ZIP_RDONLY, NULL);
    if (!archive)
        return fail(EIO, error);

    g_autoptr(AssayZipWriter) zip = assay_zip_writer_new(output);
    bool is_copied = true;
    for (zip_int64_t m = 0; is_copied && m < zip_get_num_entries(archive, 0); m++)
        is_copied = copy_member(workbook, archive, (zip_uint64_t)m, zip, error);
    zip_discard(archive);
    return is_copied && assay_zip_writer_finish(zip, error);
}
