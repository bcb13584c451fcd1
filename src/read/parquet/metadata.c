#include "read/parquet/metadata.h"

#include "base/error.h"

enum { TAIL_SIZE = 8, LARGEST_FOOTER = 1 << 30, USUAL_PAGE_HEADER = 512, LARGEST_PAGE_HEADER = 32 << 20 };

/* The ids of Thrift fields. */
enum { FILE_SCHEMA = 2, FILE_GROUPS = 4, FILE_PAIRS, FILE_ENCRYPTION = 8 };

enum { GROUP_CHUNKS = 1, GROUP_ROWS = 3 };

enum { CHUNK_PATH = 1, CHUNK_METADATA = 3, CHUNK_CODEC = 4, CHUNK_DATA = 9, CHUNK_DICTIONARY = 11 };

enum { PAGE_SIZE = 2, PAGE_PACKED_SIZE, PAGE_CHECKSUM, PAGE_DATA, PAGE_DICTIONARY = 7, PAGE_DATA_V2 };

enum { DATA_VALUES = 1, DATA_ENCODING, DATA_LEVEL_ENCODING };

enum { V2_ENCODING = 4, V2_DEFINITIONS_SIZE, V2_REPETITIONS_SIZE, V2_IS_PACKED };

static bool fail_footer(GError **error) {
    return assay_fail_damaged(error, _("its footer is not valid"));
}

static bool read_chunk(const AssayThriftStruct *entry, AssayParquetChunk *chunk, GError **error) {
    const AssayThriftStruct metadata = assay_thrift_enter(entry, CHUNK_METADATA);
    const uint64_t data = (uint64_t)metadata.fields[CHUNK_DATA].number;
    const uint64_t dictionary = (uint64_t)metadata.fields[CHUNK_DICTIONARY].number;

    if (assay_bytes_left(&entry->fields[CHUNK_PATH].bytes) > 0)
        return ASSAY_FAIL(error, ASSAY_ERROR_READ, _("This Parquet file only describes data that is in other files."));
    chunk->codec = (AssayParquetCodec)metadata.fields[CHUNK_CODEC].number;
    chunk->offset = dictionary > 0 && dictionary < data ? dictionary : data;
    return chunk->offset > 0 || fail_footer(error);
}

static bool add_group(AssayParquetFile *file, const AssayThriftStruct *entry, GError **error) {
    const uint64_t n_rows = (uint64_t)entry->fields[GROUP_ROWS].number;
    AssayBytes chunks = entry->fields[GROUP_CHUNKS].bytes;

    if (!assay_check_row_count(file->n_rows, n_rows, error))
        return false;
    if (n_rows == 0)
        return true;

    const AssayParquetGroup group = {file->n_rows, (uint32_t)n_rows, g_new0(AssayParquetChunk, file->columns->len)};
    g_array_append_val(file->groups, group);
    file->n_rows += group.n_rows;
    for (size_t leaf = 0, column = 0; column < file->columns->len; leaf++) {
        const AssayThriftStruct chunk = assay_thrift_take(&chunks);
        if (leaf < g_array_index(file->columns, AssayParquetColumn, column).leaf)
            continue;
        group.chunks[column].n_rows = group.n_rows;
        if (!read_chunk(&chunk, &group.chunks[column++], error))
            return false;
    }
    return true;
}

static char *read_footer(const AssayInput *input, size_t *size, GError **error) {
    char tail[TAIL_SIZE] = {0};

    if (input->size > TAIL_SIZE && !assay_input_read(input, tail, TAIL_SIZE, input->size - TAIL_SIZE, error))
        return NULL;
    AssayBytes bytes = assay_bytes((AssayText){tail, TAIL_SIZE});
    *size = assay_bytes_take_number(&bytes, 4);
    if (memcmp(bytes.at, "PARE", 4) == 0) {
        assay_fail_protected(error);
        return NULL;
    }
    if (memcmp(bytes.at, "PAR1", 4) != 0 || *size > input->size - TAIL_SIZE || *size > LARGEST_FOOTER) {
        assay_fail_damaged(error, _("its footer is missing"));
        return NULL;
    }

    g_autofree char *footer = g_malloc(*size + 1);
    return assay_input_read(input, footer, *size, input->size - TAIL_SIZE - *size, error) ? g_steal_pointer(&footer)
                                                                                          : NULL;
}

bool assay_parquet_file_init(AssayParquetFile *file, AssayInput *input, AssaySource *source, GError **error) {
    size_t size = 0;
    g_autofree char *footer = read_footer(input, &size, error);

    *file = (AssayParquetFile){assay_input_ref(input), g_array_new(FALSE, FALSE, sizeof(AssayParquetColumn)),
                               g_array_new(FALSE, FALSE, sizeof(AssayParquetGroup))};
    if (!footer)
        return false;

    AssayBytes bytes = assay_bytes((AssayText){footer, size});
    const AssayThriftStruct metadata = assay_thrift_take(&bytes);
    if (bytes.is_short || !metadata.fields[FILE_GROUPS].is_set)
        return fail_footer(error);
    if (metadata.fields[FILE_ENCRYPTION].is_set)
        return assay_fail_protected(error);
    if (!assay_parquet_read_schema(metadata.fields[FILE_SCHEMA].bytes, file->columns, source, error))
        return false;
    assay_parquet_read_arrow_schema(metadata.fields[FILE_PAIRS].bytes, file->columns);
    for (AssayBytes groups = metadata.fields[FILE_GROUPS].bytes; assay_bytes_left(&groups) > 0;) {
        const AssayThriftStruct group = assay_thrift_take(&groups);
        if (groups.is_short ? !fail_footer(error) : !add_group(file, &group, error))
            return false;
    }
    return true;
}

void assay_parquet_file_clear(AssayParquetFile *file) {
    for (guint g = 0; g < file->groups->len; g++) {
        AssayParquetChunk *chunks = g_array_index(file->groups, AssayParquetGroup, g).chunks;
        for (guint c = 0; c < file->columns->len; c++)
            g_clear_pointer(&chunks[c].pages, g_array_unref);
        g_free(chunks);
    }
    g_array_unref(file->groups);
    g_array_unref(file->columns);
    assay_input_unref(file->input);
}

static bool fail_page(GError **error) {
    return assay_fail_damaged(error, _("a page’s header is not valid"));
}

/* A header's length is not known before it is read. `offset` moves past it. */
static bool read_header(const AssayInput *input, uint64_t *offset, GString *buffer, AssayThriftStruct *header,
                        GError **error) {
    for (size_t size = USUAL_PAGE_HEADER; size <= LARGEST_PAGE_HEADER && *offset < input->size; size *= 16) {
        g_string_set_size(buffer, MIN(size, input->size - *offset));
        if (!assay_input_read(input, buffer->str, buffer->len, *offset, error))
            return false;
        AssayBytes bytes = assay_bytes(assay_text_of_buffer(buffer));
        *header = assay_thrift_take(&bytes);
        if (!bytes.is_short) {
            *offset += buffer->len - assay_bytes_left(&bytes);
            return true;
        }
    }
    return fail_page(error);
}

static uint32_t get_size(const AssayThriftStruct *owner, unsigned id) {
    return (uint32_t)MIN((uint64_t)owner->fields[id].number, INT32_MAX);
}

static AssayParquetPage describe_page(const AssayThriftStruct *header, uint64_t offset, uint32_t first_row) {
    const bool is_version_2 = header->fields[PAGE_DATA_V2].is_set;
    const AssayThriftStruct data = assay_thrift_enter(header, is_version_2                       ? PAGE_DATA_V2
                                                              : header->fields[PAGE_DATA].is_set ? PAGE_DATA
                                                                                                 : PAGE_DICTIONARY);
    return (AssayParquetPage){
        .offset = offset,
        .packed_size = get_size(header, PAGE_PACKED_SIZE),
        .size = get_size(header, PAGE_SIZE),
        .first_row = first_row,
        .n_values = get_size(&data, DATA_VALUES),
        .encoding = get_size(&data, is_version_2 ? V2_ENCODING : DATA_ENCODING),
        .level_encoding = is_version_2 ? ASSAY_ENCODING_RLE : get_size(&data, DATA_LEVEL_ENCODING),
        .checksum = (uint32_t)header->fields[PAGE_CHECKSUM].number,
        .has_checksum = header->fields[PAGE_CHECKSUM].is_set,
        .is_packed = !is_version_2 || !data.fields[V2_IS_PACKED].is_set || data.fields[V2_IS_PACKED].number,
        .is_version_2 = is_version_2,
        .levels_start = is_version_2 ? get_size(&data, V2_REPETITIONS_SIZE) : 0,
        .levels_end = is_version_2 ? get_size(&data, V2_REPETITIONS_SIZE) + get_size(&data, V2_DEFINITIONS_SIZE) : 0,
    };
}

bool assay_parquet_find_pages(const AssayInput *input, AssayParquetChunk *chunk, GError **error) {
    if (chunk->pages)
        return true;

    g_autoptr(GArray) pages = g_array_new(FALSE, FALSE, sizeof(AssayParquetPage));
    g_autoptr(GString) buffer = g_string_new(NULL);
    uint64_t offset = chunk->offset;
    for (uint32_t row = 0; row < chunk->n_rows;) {
        AssayThriftStruct header = {0};
        if (!read_header(input, &offset, buffer, &header, error))
            return false;
        const AssayParquetPage page = describe_page(&header, offset, row);
        const bool is_dictionary = header.fields[PAGE_DICTIONARY].is_set;
        if (!header.fields[PAGE_SIZE].is_set || page.packed_size > input->size - offset ||
            page.levels_end > MIN(page.size, page.packed_size) ||
            (is_dictionary ? row > 0 : page.n_values > chunk->n_rows - row))
            return fail_page(error);
        if (page.size > ASSAY_PARQUET_MAX_PAGE_SIZE)
            return ASSAY_FAIL(error, ASSAY_ERROR_LIMIT, _("A page unpacks to more than the limit of 1 GiB."));
        offset += page.packed_size;
        if (is_dictionary) {
            chunk->dictionary = page;
        } else if (page.n_values > 0) {
            g_array_append_val(pages, page);
            row += page.n_values;
        }
    }
    chunk->pages = g_steal_pointer(&pages);
    return true;
}
