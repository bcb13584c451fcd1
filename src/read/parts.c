#include "read/parts.h"

#include "base/error.h"
#include "base/names.h"
#include "read/content.h"

enum { MOST_NESTING = 3, MOST_UNPACKED_FILES = 500 };

typedef struct {
    AssayPart part;
    AssayFile file;
    AssayBook *book;
    AssayFormat book_format;
    size_t sheet;
} Part;

typedef struct {
    GPtrArray *parts;
    const AssayReadOptions *options;
    unsigned depth;
    unsigned n_unpacked;
    uint64_t unpacked_size;
} Listing;

AssayPart *assay_part_ref(const AssayPart *part) {
    return g_atomic_rc_box_acquire((AssayPart *)part);
}

static void clear_part(void *data) {
    Part *part = data;

    g_free(part->part.name);
    g_free(part->part.title);
    g_free(part->part.file_title);
    g_free(part->part.file_name);
    g_free(part->part.path);
    g_clear_pointer(&part->file.input, assay_input_unref);
    g_clear_pointer(&part->file.zip, assay_zip_unref);
    g_clear_pointer(&part->book, assay_book_unref);
}

void assay_part_unref(AssayPart *part) {
    g_atomic_rc_box_release_full(part, clear_part);
}

static GPtrArray *new_part_list(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)assay_part_unref);
}

static Part *add_part(Listing *listing, const AssayFile *file) {
    Part *part = g_atomic_rc_box_new0(Part);

    part->part = (AssayPart){.file_name = g_strdup(file->name), .path = g_strdup(file->path), .is_data = true};
    g_ptr_array_add(listing->parts, part);
    return part;
}

static void add_file(Listing *listing, const AssayFile *file, bool is_data) {
    Part *part = add_part(listing, file);

    part->part.name = g_strdup(file->name);
    part->part.title = assay_file_title(file->name);
    part->part.is_data = is_data;
    part->file = (AssayFile){part->part.name,
                             part->part.path,
                             file->input ? assay_input_ref(file->input) : NULL,
                             file->zip ? assay_zip_ref(file->zip) : NULL,
                             file->member,
                             file->was_gzip};
}

static bool add_sheets(Listing *listing, const AssayFile *file, const AssayContent *content, GError **error) {
    g_autoptr(AssayBook) book = assay_content_open_book(content, listing->options, error);

    for (guint s = 0; book && s < book->sheets->len; s++) {
        const AssaySheet *sheet = &g_array_index(book->sheets, AssaySheet, s);
        Part *part = add_part(listing, file);
        part->part.name =
            g_strdup_printf(content->format == ASSAY_FORMAT_SQLITE ? _("%s, table “%s”") : _("%s, sheet “%s”"),
                            file->name, sheet->title);
        part->part.title = g_strdup(sheet->title);
        part->part.file_title = assay_file_title(file->name);
        part->part.is_hidden = sheet->state == ASSAY_SHEET_HIDDEN;
        part->part.is_data = sheet->state != ASSAY_SHEET_UNREADABLE;
        part->book = assay_book_ref(book);
        part->book_format = content->format;
        part->sheet = s;
    }
    return book != NULL;
}

static bool add_opened(Listing *listing, const AssayFile *file, GError **error);

/* A file that the user did not name is opened only if its parts are needed, or once it has a table. */
static bool add_inner(Listing *listing, const AssayFile *file, GError **error) {
    const char *base = strrchr(file->name, '/') + 1;
    g_autofree char *name = assay_name_inside_gzip(base);
    const AssayFormat format = assay_format_of_name(name);

    if (*base == '\0' || *base == '.' || g_str_has_prefix(base, "~$") || g_ascii_strcasecmp(base, "Thumbs.db") == 0)
        return true; /* what file managers and open programs leave behind */
    if (assay_format_has_parts(format))
        return add_opened(listing, file, error);
    add_file(listing, file,
             format != ASSAY_FORMAT_UNKNOWN || g_ascii_strcasecmp(assay_text(strrchr(name, '.')).data, ".txt") == 0);
    return true;
}

static bool add_members(Listing *listing, const AssayFile *archive, AssayZip *zip, GError **error) {
    bool is_listed = true;

    listing->depth++;
    for (size_t member = 0; is_listed && member < assay_zip_count(zip); member++) {
        g_autofree char *name = g_strconcat(archive->name, "/", assay_zip_name(zip, member), NULL);
        is_listed = add_inner(listing, &(AssayFile){name, archive->path, NULL, zip, member}, error);
    }
    listing->depth--;
    return is_listed;
}

static bool check_nesting(Listing *listing, const AssayFile *file, GError **error) {
    if (listing->depth > MOST_NESTING)
        return ASSAY_FAIL(error, ASSAY_ERROR_LIMIT, _("Archives are nested deeper than the limit of %d."),
                          MOST_NESTING);
    if (file->zip && ++listing->n_unpacked > MOST_UNPACKED_FILES)
        return ASSAY_FAIL(error, ASSAY_ERROR_LIMIT,
                          _("The archive has more than the limit of %d workbooks and archives."), MOST_UNPACKED_FILES);
    return true;
}

/* What is unpacked from the archives within an archive all counts against the outermost. */
static bool count_unpacked(Listing *listing, const AssayFile *file, const AssayContent *content, GError **error) {
    listing->unpacked_size = file->zip ? listing->unpacked_size + content->input->size : 0;
    return assay_input_check_allowance(content->input, listing->unpacked_size, error);
}

static bool add_opened(Listing *listing, const AssayFile *file, GError **error) {
    g_auto(AssayContent) content = {0};

    if (check_nesting(listing, file, error) && assay_content_open(file, listing->options->progress, &content, error) &&
        count_unpacked(listing, file, &content, error)) {
        if (content.format == ASSAY_FORMAT_ZIP)
            return add_members(listing, file, content.zip, error);
        if (!assay_format_has_parts(content.format)) {
            /* A file on disk is opened anew each time, as it may have been saved again. */
            add_file(listing,
                     &(AssayFile){file->name, file->path, content.input->path ? NULL : content.input,
                                  .was_gzip = content.was_gzip},
                     true);
            return true;
        }
        if (add_sheets(listing, file, &content, error))
            return true;
    }
    g_prefix_error(error, "%s: ", file->name);
    return false;
}

static int by_name(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static bool add_folder(Listing *listing, const char *folder, const char *folder_name, GError **error) {
    g_autoptr(GDir) entries = g_dir_open(folder, 0, error);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);

    for (const char *entry; entries && (entry = g_dir_read_name(entries));)
        g_ptr_array_add(paths, g_build_filename(folder, entry, NULL));
    g_ptr_array_sort(paths, by_name);
    for (guint p = 0; p < paths->len; p++) {
        g_autofree char *base = g_filename_display_basename(paths->pdata[p]);
        g_autofree char *name = g_build_filename(folder_name, base, NULL);
        const AssayFile file = {name, paths->pdata[p]};
        if (!g_file_test(file.path, G_FILE_TEST_IS_REGULAR) && *base != '.')
            add_file(listing, &file, false);
        else if (!add_inner(listing, &file, error))
            return false;
    }
    return entries != NULL;
}

/* Names end up in reports, which should not show where in their folders people keep their files. */
static char *name_path(const char *path) {
    if (g_str_equal(path, "-"))
        return g_strdup(_("Standard input"));
    return g_path_is_absolute(path) && g_file_test(path, G_FILE_TEST_EXISTS) ? g_filename_display_basename(path)
                                                                             : g_filename_display_name(path);
}

/* The parts of a title, in any letter case. It is an error, which lists the titles, if there is none. */
static GPtrArray *select_parts(const GPtrArray *parts, const char *title, GError **error) {
    g_autoptr(GPtrArray) selected = new_part_list();

    for (guint p = 0; p < parts->len; p++) {
        const AssayPart *part = parts->pdata[p];
        g_autofree char *ending = g_strconcat("/", title, NULL);
        if (assay_names_equal(part->title, title) || g_str_has_suffix(part->file_name, ending))
            g_ptr_array_add(selected, assay_part_ref(part));
    }
    if (selected->len > 0)
        return g_steal_pointer(&selected);

    g_autofree char *name = g_filename_display_name(((const AssayPart *)parts->pdata[0])->path);
    g_autofree char *titles = assay_describe_parts(parts);
    assay_set_error(error, ASSAY_ERROR_DELIVERY, _("%s: There is no “%s” in it. It has %s."), name, title, titles);
    return NULL;
}

GPtrArray *assay_list_parts(const char *path, const AssayReadOptions *options, GError **error) {
    g_autoptr(GPtrArray) parts = new_part_list();
    g_autofree char *name = name_path(path);
    Listing listing = {parts, options};

    for (const char *mark = path; !g_file_test(path, G_FILE_TEST_EXISTS) && (mark = strchr(mark, '#')); mark++) {
        g_autofree char *file = g_strndup(path, (size_t)(mark - path));
        g_autofree char *title = g_utf8_make_valid(mark + 1, -1);
        if (g_file_test(file, G_FILE_TEST_EXISTS)) {
            g_autoptr(GPtrArray) all = assay_list_parts(file, options, error);
            return all ? select_parts(all, title, error) : NULL;
        }
    }
    if (g_file_test(path, G_FILE_TEST_IS_DIR) ? !add_folder(&listing, path, name, error)
                                              : !add_opened(&listing, &(AssayFile){name, path}, error))
        return NULL;
    if (parts->len == 0) {
        assay_set_error(error, ASSAY_ERROR_DELIVERY, _("%s: There is no sheet, table or file in it."), name);
        return NULL;
    }
    return g_steal_pointer(&parts);
}

char *assay_describe_parts(const GPtrArray *parts) {
    g_autoptr(GPtrArray) titles = g_ptr_array_new();

    for (guint p = 0; p < parts->len; p++) {
        const AssayPart *part = parts->pdata[p];
        char *slash = strrchr(part->name, '/');
        g_ptr_array_add(titles, part->file_title ? part->title : slash ? slash + 1 : part->name);
    }
    return assay_quote_some(titles);
}

static AssaySource *open_sheet(const Part *part, const AssayOpening *opening, GError **error) {
    AssaySource *source = part->book->open(part->book, part->sheet, opening, error);

    if (source)
        source->format = part->book_format;
    else
        g_prefix_error(error, "%s: ", opening->name);
    return source;
}

AssaySource *assay_part_open(const AssayPart *part, const AssayTable *table, const AssayReadOptions *options,
                             GError **error) {
    const Part *own = (const Part *)part;
    const AssayOpening opening = {part->name, table, options};
    AssaySource *source =
        own->book ? open_sheet(own, &opening, error) : assay_file_open_source(&own->file, &opening, error);

    if (source)
        source->path = g_strdup(part->path);
    return source;
}

AssaySource *assay_open_first(const char *path, const char *title, const AssayTable *table,
                              const AssayReadOptions *options, GError **error) {
    g_autoptr(GPtrArray) all = assay_list_parts(path, options, error);
    g_autoptr(GPtrArray) parts = !all ? NULL : title ? select_parts(all, title, error) : g_ptr_array_ref(all);
    g_autoptr(AssaySource) source = NULL;
    guint chosen = 0;

    for (guint p = 0; parts && p < parts->len && (!source || source->columns->len == 0); p++) {
        const AssayPart *part = parts->pdata[p];
        if ((!part->is_data || part->is_hidden) && (source || p + 1 < parts->len))
            continue;
        g_clear_pointer(&source, assay_source_unref);
        if (!(source = assay_part_open(part, table, options, error)))
            return NULL;
        chosen = p;
    }
    if (source && parts->len > 1) {
        g_ptr_array_remove_index(parts, chosen);
        g_autofree char *others = assay_describe_parts(parts);
        g_ptr_array_add(source->remarks, g_strdup_printf(_("%s was read, and not %s."), source->name, others));
    }
    return g_steal_pointer(&source);
}
