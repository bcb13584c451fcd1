/* A ZIP file, written from start to end out of pieces that were packed side by side. libzip would
 * pack on one thread, and only from data that it can pull. */
#pragma once

#include "base/output.h"
#include "report/sequencer.h"

/* Each thread has its own. */
typedef struct AssayPacker AssayPacker;

AssayPacker *assay_packer_new(void);
void assay_packer_free(AssayPacker *packer);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AssayPacker, assay_packer_free)

/* Packs the piece's bytes in place. */
void assay_packer_pack(AssayPacker *packer, AssayPiece *piece);

/* Joins two packed pieces. */
void assay_packed_append(AssayPiece *packed, const AssayPiece *more);

typedef struct AssayZipWriter AssayZipWriter;

AssayZipWriter *assay_zip_writer_new(AssayOutput *output);
void assay_zip_writer_free(AssayZipWriter *zip);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AssayZipWriter, assay_zip_writer_free)

bool assay_zip_writer_begin_member(AssayZipWriter *zip, const char *name, GError **error);
bool assay_zip_writer_add(AssayZipWriter *zip, const AssayPiece *packed, GError **error);
bool assay_zip_writer_add_text(AssayZipWriter *zip, AssayPacker *packer, AssayText text, GError **error);
bool assay_zip_writer_end_member(AssayZipWriter *zip, GError **error);

/* The caller commits the output. */
bool assay_zip_writer_finish(AssayZipWriter *zip, GError **error);
