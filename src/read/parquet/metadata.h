/* What a Parquet file says about itself. The enums of types, codecs and encodings have the format's numbers. */
#pragma once

#include "read/parquet/thrift.h"
#include "read/typed.h"

#define ASSAY_PARQUET_MAX_PAGE_SIZE (1 << 30)

typedef enum {
    ASSAY_PARQUET_BOOLEAN,
    ASSAY_PARQUET_INT32,
    ASSAY_PARQUET_INT64,
    ASSAY_PARQUET_INT96,
    ASSAY_PARQUET_FLOAT,
    ASSAY_PARQUET_DOUBLE,
    ASSAY_PARQUET_BYTES,
    ASSAY_PARQUET_FIXED_BYTES,
} AssayParquetType;

typedef enum {
    ASSAY_MEANS_TEXT,
    ASSAY_MEANS_BYTES, /* text if they can be */
    ASSAY_MEANS_UUID,
    ASSAY_MEANS_INTERVAL,
    ASSAY_MEANS_BOOLEAN,
    ASSAY_MEANS_SIGNED, /* with a scale */
    ASSAY_MEANS_UNSIGNED,
    ASSAY_MEANS_INT128,
    ASSAY_MEANS_UINT128,
    ASSAY_MEANS_BIG_DECIMAL,
    ASSAY_MEANS_REAL,
    ASSAY_MEANS_DAY,
    ASSAY_MEANS_CLOCK,
    ASSAY_MEANS_MOMENT,
    ASSAY_MEANS_JULIAN_MOMENT,
} AssayParquetMeaning;

typedef struct {
    size_t leaf; /* its place among all of the file's columns */
    AssayParquetType type;
    size_t width; /* of a value; 0 if that varies */
    AssayParquetMeaning meaning;
    unsigned scale;         /* decimal places, of a number or of seconds */
    uint32_t defined_level; /* that a value has if it is not null */
} AssayParquetColumn;

typedef enum {
    ASSAY_CODEC_NONE,
    ASSAY_CODEC_SNAPPY,
    ASSAY_CODEC_GZIP,
    ASSAY_CODEC_LZO,
    ASSAY_CODEC_BROTLI,
    ASSAY_CODEC_HADOOP_LZ4,
    ASSAY_CODEC_ZSTD,
    ASSAY_CODEC_LZ4,
} AssayParquetCodec;

typedef enum {
    ASSAY_ENCODING_PLAIN,
    ASSAY_ENCODING_PLAIN_DICTIONARY = 2,
    ASSAY_ENCODING_RLE,
    ASSAY_ENCODING_BIT_PACKED,
    ASSAY_ENCODING_DELTA,
    ASSAY_ENCODING_DELTA_LENGTHS,
    ASSAY_ENCODING_DELTA_BYTES,
    ASSAY_ENCODING_RLE_DICTIONARY,
    ASSAY_ENCODING_BYTE_STREAM_SPLIT,
} AssayParquetEncoding;

typedef struct {
    uint64_t offset; /* after its header */
    uint32_t packed_size;
    uint32_t size;
    uint32_t first_row; /* in its row group */
    uint32_t n_values;
    AssayParquetEncoding encoding;
    AssayParquetEncoding level_encoding;
    uint32_t checksum;
    bool has_checksum;
    bool is_packed;

    /* In the second version, the levels come first and are never packed. */
    bool is_version_2;
    uint32_t levels_start;
    uint32_t levels_end;
} AssayParquetPage;

/* One column of one row group. */
typedef struct {
    AssayParquetCodec codec;
    uint64_t offset;
    uint32_t n_rows;

    /* Found when they are first needed. */
    GArray *pages;
    AssayParquetPage dictionary; /* its offset is 0 if there is none */
} AssayParquetChunk;

typedef struct {
    uint32_t first_row;
    uint32_t n_rows;
    AssayParquetChunk *chunks; /* by column */
} AssayParquetGroup;

typedef struct {
    AssayInput *input;
    GArray *columns;
    GArray *groups; /* those that have rows */
    uint32_t n_rows;
} AssayParquetFile;

/* Reads the footer, and gives the source its columns' names. The file needs clearing even if this fails. */
bool assay_parquet_file_init(AssayParquetFile *file, AssayInput *input, AssaySource *source, GError **error);
void assay_parquet_file_clear(AssayParquetFile *file);

/* Fills in a chunk's pages, unless it has them. One thread at a time may call it. */
bool assay_parquet_find_pages(const AssayInput *input, AssayParquetChunk *chunk, GError **error);

/* schema.c. Adds to the file's and the source's columns. */
bool assay_parquet_read_schema(AssayBytes elements, GArray *columns, AssaySource *source, GError **error);

/* arrow.c. Takes from the footer's pairs of key and value what the schema cannot say about the columns. */
void assay_parquet_read_arrow_schema(AssayBytes pairs, GArray *columns);

/* codec.c. The result must have exactly `size` bytes. */
bool assay_parquet_unpack(AssayParquetCodec codec, AssayText packed, char *out, size_t size, GError **error);
