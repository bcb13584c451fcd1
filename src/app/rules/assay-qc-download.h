/* Saving the QC list as a CSV file. */
#pragma once

/* Asks where. `page` is any widget of the project's window. */
void assay_qc_download(void *page);
