/* The records are those of PKWARE's APPNOTE. Sizes follow a member's data, and are 64 bits wide only
 * where they must be. */
#include "report/zip-writer.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <zlib.h>

#include "base/format.h"

enum {
    LOCAL_HEADER = 0x04034B50,
    DATA_DESCRIPTOR = 0x08074B50,
    DIRECTORY_HEADER = 0x02014B50,
    WIDE_DIRECTORY_END = 0x06064B50,
    WIDE_END_LOCATOR = 0x07064B50,
    DIRECTORY_END = 0x06054B50,

    PLAIN_VERSION = 20,
    WIDE_VERSION = 45,
    MADE_ON_UNIX = 3 << 8,
    SIZES_FOLLOW = 1 << 3,
    NAME_IS_UTF8 = 1 << 11,
    WIDE_SIZES_TAG = 1,
};

struct AssayPacker {
    struct isal_zstream stream;
    uint8_t workspace[ISAL_DEF_LVL1_DEFAULT];
    GString *spare;
};

AssayPacker *assay_packer_new(void) {
    AssayPacker *packer = g_new0(AssayPacker, 1);

    packer->spare = g_string_new(NULL);
    return packer;
}

void assay_packer_free(AssayPacker *packer) {
    g_string_free(packer->spare, TRUE);
    g_free(packer);
}

/* A flush ends on a whole byte and leaves the stream open, so pieces can simply follow each other. */
static void append_packed(AssayPacker *packer, char *plain, uint32_t size, GString *packed) {
    struct isal_zstream *stream = &packer->stream;

    isal_deflate_stateless_init(stream);
    stream->level = 1;
    stream->level_buf = packer->workspace;
    stream->level_buf_size = sizeof packer->workspace;
    stream->flush = FULL_FLUSH;
    stream->next_in = (uint8_t *)plain;
    stream->avail_in = size;
    stream->avail_out = size + size / 1024 + ISAL_DEF_MAX_HDR_SIZE; /* enough to store it as it is */
    stream->next_out = (uint8_t *)assay_buffer_reserve(packed, stream->avail_out);
    if (isal_deflate_stateless(stream) != COMP_OK)
        g_error("ISA-L refused to pack %u bytes", size);
    assay_buffer_end_at(packed, (char *)stream->next_out);
}

void assay_packer_pack(AssayPacker *packer, AssayPiece *piece) {
    enum { MOST_AT_ONCE = 1 << 30 };
    GString *plain = piece->bytes;

    piece->size = plain->len;
    piece->checksum = crc32_gzip_refl(0, (const uint8_t *)plain->str, plain->len);
    piece->bytes = g_string_truncate(packer->spare, 0);
    packer->spare = plain;
    for (size_t done = 0; done < plain->len; done += MOST_AT_ONCE)
        append_packed(packer, plain->str + done, (uint32_t)MIN(plain->len - done, MOST_AT_ONCE), piece->bytes);
}

static uint32_t extend_checksum(uint32_t checksum, const AssayPiece *packed) {
    return (uint32_t)crc32_combine(checksum, packed->checksum, (z_off_t)packed->size);
}

void assay_packed_append(AssayPiece *packed, const AssayPiece *more) {
    assay_buffer_append(packed->bytes, assay_text_of_buffer(more->bytes));
    packed->checksum = extend_checksum(packed->checksum, more);
    packed->size += more->size;
}

typedef struct {
    char *name;
    uint64_t offset;
    uint64_t size;
    uint64_t packed_size;
    uint32_t checksum;
} Member;

struct AssayZipWriter {
    AssayOutput *output;
    uint64_t offset;
    uint32_t time; /* as MS-DOS has it */
    GString *record;
    GString *directory;
    uint64_t n_members;
    Member member;
};

AssayZipWriter *assay_zip_writer_new(AssayOutput *output) {
    AssayZipWriter *zip = g_new(AssayZipWriter, 1);
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    const uint32_t date = (uint32_t)(MAX(g_date_time_get_year(now) - 1980, 0) << 9 | g_date_time_get_month(now) << 5 |
                                     g_date_time_get_day_of_month(now));
    const uint32_t time = (uint32_t)(g_date_time_get_hour(now) << 11 | g_date_time_get_minute(now) << 5 |
                                     g_date_time_get_second(now) / 2);

    *zip = (AssayZipWriter){output, 0, date << 16 | time, g_string_new(NULL), g_string_new(NULL)};
    return zip;
}

void assay_zip_writer_free(AssayZipWriter *zip) {
    g_string_free(zip->record, TRUE);
    g_string_free(zip->directory, TRUE);
    g_free(zip->member.name);
    g_free(zip);
}

static void put(GString *out, size_t n_bytes, uint64_t number) {
    const uint64_t bytes = GUINT64_TO_LE(number);
    assay_text_append(out, (AssayText){(const char *)&bytes, n_bytes});
}

static bool write_bytes(AssayZipWriter *zip, const GString *bytes, GError **error) {
    zip->offset += bytes->len;
    return assay_output_write(zip->output, assay_text_of_buffer(bytes), error);
}

/* The part that a member's two headers have in common. */
static void put_description(GString *out, const AssayZipWriter *zip, bool is_wide) {
    put(out, 2, is_wide ? WIDE_VERSION : PLAIN_VERSION);
    put(out, 2, SIZES_FOLLOW | NAME_IS_UTF8);
    put(out, 2, Z_DEFLATED);
    put(out, 4, zip->time);
    put(out, 4, zip->member.checksum);
    put(out, 4, is_wide ? UINT32_MAX : zip->member.packed_size);
    put(out, 4, is_wide ? UINT32_MAX : zip->member.size);
    put(out, 2, strlen(zip->member.name));
    put(out, 2, is_wide ? 2 + 2 + 3 * 8 : 0);
}

bool assay_zip_writer_begin_member(AssayZipWriter *zip, const char *name, GError **error) {
    GString *header = g_string_truncate(zip->record, 0);

    g_free(zip->member.name);
    zip->member = (Member){.name = g_strdup(name), .offset = zip->offset};
    put(header, 4, LOCAL_HEADER);
    put_description(header, zip, false);
    return write_bytes(zip, g_string_append(header, name), error);
}

bool assay_zip_writer_add(AssayZipWriter *zip, const AssayPiece *packed, GError **error) {
    zip->member.checksum = extend_checksum(zip->member.checksum, packed);
    zip->member.size += packed->size;
    zip->member.packed_size += packed->bytes->len;
    return write_bytes(zip, packed->bytes, error);
}

bool assay_zip_writer_add_text(AssayZipWriter *zip, AssayPacker *packer, AssayText text, GError **error) {
    AssayPiece piece = {g_string_new_len(text.data, (gssize)text.length)};

    assay_packer_pack(packer, &piece);
    const bool is_added = assay_zip_writer_add(zip, &piece, error);
    g_string_free(piece.bytes, TRUE);
    return is_added;
}

static void list_member(AssayZipWriter *zip, bool is_wide) {
    const Member *member = &zip->member;
    GString *out = zip->directory;

    put(out, 4, DIRECTORY_HEADER);
    put(out, 2, MADE_ON_UNIX | WIDE_VERSION);
    put_description(out, zip, is_wide);
    put(out, 6, 0); /* no comment, the first disk, no attributes of its own */
    put(out, 4, UINT32_C(0100644) << 16);
    put(out, 4, is_wide ? UINT32_MAX : member->offset);
    g_string_append(out, member->name);
    if (is_wide) {
        put(out, 2, WIDE_SIZES_TAG);
        put(out, 2, 3 * 8);
        put(out, 8, member->size);
        put(out, 8, member->packed_size);
        put(out, 8, member->offset);
    }
    zip->n_members++;
}

bool assay_zip_writer_end_member(AssayZipWriter *zip, GError **error) {
    enum { EMPTY_LAST_BLOCK = 0x0003 };
    Member *member = &zip->member;
    GString *end = g_string_truncate(zip->record, 0);

    put(end, 2, EMPTY_LAST_BLOCK);
    member->packed_size += end->len;

    const bool is_large = MAX(member->size, member->packed_size) >= UINT32_MAX;
    put(end, 4, DATA_DESCRIPTOR);
    put(end, 4, member->checksum);
    put(end, is_large ? 8 : 4, member->packed_size);
    put(end, is_large ? 8 : 4, member->size);
    list_member(zip, is_large || member->offset >= UINT32_MAX);
    return write_bytes(zip, end, error);
}

bool assay_zip_writer_finish(AssayZipWriter *zip, GError **error) {
    GString *out = zip->directory;
    const uint64_t size = out->len;

    if (zip->offset + size >= UINT32_MAX || zip->n_members >= UINT16_MAX) {
        put(out, 4, WIDE_DIRECTORY_END);
        put(out, 8, 2 + 2 + 5 * 8);
        put(out, 2, MADE_ON_UNIX | WIDE_VERSION);
        put(out, 2, WIDE_VERSION);
        put(out, 8, 0); /* all is on the first disk */
        put(out, 8, zip->n_members);
        put(out, 8, zip->n_members);
        put(out, 8, size);
        put(out, 8, zip->offset);
        put(out, 4, WIDE_END_LOCATOR);
        put(out, 4, 0);
        put(out, 8, zip->offset + size);
        put(out, 4, 1);
    }
    put(out, 4, DIRECTORY_END);
    put(out, 4, 0);
    put(out, 2, MIN(zip->n_members, UINT16_MAX));
    put(out, 2, MIN(zip->n_members, UINT16_MAX));
    put(out, 4, MIN(size, UINT32_MAX));
    put(out, 4, MIN(zip->offset, UINT32_MAX));
    put(out, 2, 0);
    return write_bytes(zip, out, error);
}
