/* The lists of what Assay imports, and of what a project can be exported as. */
#include "base/error.h"
#include "exchange/export/export.h"
#include "exchange/frictionless/frictionless.h"
#include "exchange/handout/handout.h"
#include "exchange/import/importer.h"
#include "exchange/reportnet/export.h"
#include "exchange/script/script.h"
#include "exchange/template/template.h"

const AssayImporter *const assay_importers[] = {
    &assay_sqlite_importer, &assay_reportnet_importer, &assay_definitions_importer, &assay_frictionless_importer,
    &assay_sql_importer,    &assay_qc_list_importer,   &assay_suite_importer,       NULL,
};

const AssayExportFormat assay_export_formats[] = {
    {"reporters", N_("Project for Reporters"), "-reporters.assay", assay_export_for_reporters},
    {"template", N_("Excel Template"), "-template.xlsx", assay_export_template},
    {"reportnet", N_("Reportnet Schema"), "-reportnet.zip", assay_export_reportnet},
    {"reportnet-definitions", N_("Reportnet Table Definitions"), "-definitions.zip",
     assay_export_reportnet_definitions},
    {"reportnet-data", N_("Reportnet Prefilled Data"), "-prefilled.zip", assay_export_reportnet_data},
    {"datapackage", N_("Data Package"), "-datapackage.json", assay_export_data_package},
    {"tableschema", N_("Table Schema"), "-schema.json", assay_export_table_schema},
    {"postgresql", N_("PostgreSQL Script"), "-postgresql.sql", assay_export_postgresql},
    {"spark", N_("Spark SQL Script"), "-spark.sql", assay_export_spark},
    {0},
};
