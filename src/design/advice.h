/* Slips that the checker of rules lets pass, or names without a cure. Each piece of advice is a sentence, or NULL. */
#pragma once

#include "design/rule-form.h"

/* On the first text that is not in its field's code list, or lacks its quotes. */
char *assay_advise_on_condition(const AssayRuleForm *form, const AssayExpr *condition);

/* On a placeholder that names nothing, or a query without a message. */
char *assay_advise_on_message(const AssayRuleForm *form);

/* On a code list that is empty, or was typed on one line. */
const char *assay_advise_on_field(const AssayField *field);
