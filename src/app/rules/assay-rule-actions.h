/* What can be done to the rules of the QC list. Each change is one undo step. */
#pragma once

#include "app/assay-document.h"
#include "app/rules/assay-qc-view.h"

/* Gives the view the actions that its cells name (assay-qc-cells.h). For the id 0 they act on the selection. */
void assay_rule_actions_attach(AssayQcView *view, AssayDocument *document);

void assay_rules_change_selected(AssayQcView *view, const AssayQcEdit *edit, const char *title);

/* A rule's quick edit, or all for 0. */
void assay_rules_save_edits(AssayQcView *view, AssayId rule);
