/* An Excel workbook for reporters to fill in: a sheet for each table, the rules, and the drop-downs' lists. */
#pragma once

#include "exchange/export/export.h"

AssayExportWriter assay_export_template;
