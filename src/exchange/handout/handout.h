/* Export for Reporters: one file, marked `for_reporters`, that needs no other. Of another project it holds only the
 * columns that links use. */
#pragma once

#include "exchange/export/export.h"

AssayExportWriter assay_export_for_reporters;
