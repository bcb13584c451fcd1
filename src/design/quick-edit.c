#include "design/quick-edit.h"

#include "design/rule-form.h"
#include "model/edit.h"

void assay_qc_edit_free(AssayQcEdit *edit) {
    for (size_t c = 0; c < G_N_ELEMENTS(edit->texts); c++)
        g_free(edit->texts[c]);
    g_free(edit);
}

static bool take_text(char **property, const char *typed) {
    g_autofree char *old = g_strdup(*property);

    if (typed)
        assay_set_typed_text(property, typed);
    return g_strcmp0(old, *property) != 0;
}

bool assay_qc_edit_apply(const AssayQcEdit *edit, AssayProject *draft, AssayId id) {
    AssayRule *rule = assay_draft_edit_rule(draft, id);
    if (!rule)
        return false;

    bool has_changed =
        (edit->sets_level && rule->level != edit->level) || (edit->sets_status && rule->enabled != edit->enabled);
    rule->level = edit->sets_level ? edit->level : rule->level;
    rule->enabled = edit->sets_status ? edit->enabled : rule->enabled;
    has_changed |= take_text(&rule->code, edit->texts[ASSAY_QC_CODE]);
    has_changed |= take_text(&rule->name, edit->texts[ASSAY_QC_NAME]);
    has_changed |= take_text(&rule->description, edit->texts[ASSAY_QC_DESCRIPTION]);
    has_changed |= take_text(&rule->message, edit->texts[ASSAY_QC_MESSAGE]);
    return has_changed;
}
