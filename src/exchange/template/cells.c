#include "read/workbook/cells.h"
#include "base/calendar.h"
#include "exchange/template/template-private.h"
#include "read/workbook/sheet-name.h"

enum { DARK = 0x3D4852, LIGHT = 0xDDE3EA, GREY = 0xF2F2F2, KEPT_DIGITS = 15 };

/* Spreadsheet programs disagree about the days before March 1900. */
enum { FIRST_SURE_SERIAL = 61 };

void assay_template_make_formats(AssayTemplate *template) {
    static const char *const codes[ASSAY_N_STYLES] = {
        [ASSAY_STYLE_NUMBER] = "General",
        [ASSAY_STYLE_DAY] = "yyyy\\-mm\\-dd",
        [ASSAY_STYLE_MOMENT] = "yyyy\\-mm\\-dd\\ hh:mm:ss",
        [ASSAY_STYLE_WRAPPED] = "General", /* as text, a long one would show as #### */
    };
    lxw_format **formats = template->formats;

    for (AssayTemplateStyle style = 0; style < ASSAY_N_STYLES; style++) {
        formats[style] = workbook_add_format(assay_workbook_book(template->workbook));
        format_set_num_format(formats[style], codes[style] ? codes[style] : "@");
    }
    format_set_bold(formats[ASSAY_STYLE_REQUIRED]);
    format_set_font_color(formats[ASSAY_STYLE_REQUIRED], LXW_COLOR_WHITE);
    format_set_bg_color(formats[ASSAY_STYLE_REQUIRED], DARK);
    format_set_bold(formats[ASSAY_STYLE_OPTIONAL]);
    format_set_bg_color(formats[ASSAY_STYLE_OPTIONAL], LIGHT);
    format_set_italic(formats[ASSAY_STYLE_READ_ONLY]);
    format_set_bg_color(formats[ASSAY_STYLE_READ_ONLY], GREY);
    format_set_bold(formats[ASSAY_STYLE_TITLE]);
    format_set_font_size(formats[ASSAY_STYLE_TITLE], 18);
    format_set_text_wrap(formats[ASSAY_STYLE_WRAPPED]);
    format_set_align(formats[ASSAY_STYLE_WRAPPED], LXW_ALIGN_VERTICAL_TOP);
}

AssayTemplateStyle assay_template_style_of(const AssayField *type_giver) {
    switch (type_giver->type) {
    case ASSAY_FIELD_INTEGER: /* a long one is a code, whose last digits Excel would turn to zeros */
        return type_giver->max_length > KEPT_DIGITS ? ASSAY_STYLE_TEXT : ASSAY_STYLE_NUMBER;
    case ASSAY_FIELD_DECIMAL:
        return ASSAY_STYLE_NUMBER;
    case ASSAY_FIELD_DATE:
        return ASSAY_STYLE_DAY;
    case ASSAY_FIELD_DATETIME:
        return ASSAY_STYLE_MOMENT;
    default:
        return ASSAY_STYLE_TEXT;
    }
}

static bool find_number(const char *text, AssayTemplateStyle style, double *number) {
    char buffer[ASSAY_TYPED_TEXT_SIZE];
    int64_t days = 0;

    if (style == ASSAY_STYLE_DAY && assay_date_parse(assay_text(text), &days)) {
        *number = (double)(days + ASSAY_SERIAL_OF_1970);
        return *number >= FIRST_SURE_SERIAL;
    }
    if (style != ASSAY_STYLE_NUMBER || !g_ascii_isdigit(text[*text == '-']))
        return false;
    *number = g_ascii_strtod(text, NULL);
    return assay_text_equal(assay_cell_of_serial(*number, ASSAY_SHOWS_NUMBER, false, buffer).text, assay_text(text));
}

bool assay_template_write(const AssayTemplate *template, lxw_worksheet *sheet, uint32_t row, size_t column,
                          const char *text, AssayTemplateStyle style) {
    double number = 0;

    if (!text || !*text)
        return true;
    if (find_number(text, style, &number))
        return worksheet_write_number(sheet, row, (lxw_col_t)column, number, template->formats[style]) == LXW_NO_ERROR;
    return assay_workbook_write_text(sheet, row, column, assay_text(text), template->formats[style]);
}

lxw_worksheet *assay_template_add_own_sheet(const AssayTemplate *template, const char *name) {
    g_autofree char *free_name = assay_sheet_name_take(template->taken_names, name);

    return assay_workbook_add_sheet(template->workbook, free_name);
}

char *assay_template_subject(AssayFieldRef field) {
    g_autofree char *label = assay_project_table_label(field.project, field.table);

    return g_strconcat(label, ".", assay_field_ref_get(field)->name, NULL);
}
