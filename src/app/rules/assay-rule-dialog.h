/* The validation builder. */
#pragma once

#include "app/assay-document.h"
#include "design/rule-form.h"

/* Edits the rule if the project has one of its id. Otherwise the rule is the start of a new one:
 * with a field a field constraint, with only a table a row constraint. The rule is borrowed.
 * A project for reporters only shows it. */
void assay_rule_dialog_present(GtkWidget *parent, const AssayRule *rule);

/* Takes over the form. */
void assay_rule_dialog_present_form(GtkWidget *parent, AssayRuleForm *form);
