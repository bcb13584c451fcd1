/* Changing rules from the QC list, without the builder. */
#pragma once

#include "design/rule-list.h"

/* A change to what the list shows of a rule. All that it does not set stays as it is by then. */
typedef struct {
    char *texts[ASSAY_QC_MESSAGE + 1]; /* from the code on; a blank one goes back to its default */
    bool sets_level;
    AssayLevel level;
    bool sets_status;
    bool enabled;
} AssayQcEdit;

void assay_qc_edit_free(AssayQcEdit *edit);

/* False if it changes nothing, or the rule is gone. */
bool assay_qc_edit_apply(const AssayQcEdit *edit, AssayProject *draft, AssayId rule);
