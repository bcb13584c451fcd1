#include "app/rules/assay-qc-columns.h"

#include "app/assay-settings.h"
#include "app/rules/assay-rule-widgets.h"

#define N_COLUMNS (ASSAY_QC_ACTIONS + 1)

enum {
    WIDTH_FOR_SENTENCES = 136,
    WIDTH_OF_REASONS = 110,
    HEADING_PADDING = 20,
    CELL_PADDING = 12,
    BADGE_PADDING = 16,
    MOST_MEASURED = 24,
};

/* As in style.css. */
static const double heading_scale = 0.82;
static const double cell_scale = 0.88;

/* One without a greatest width holds sentences, and takes a share of the room that is left. */
static const struct {
    const char *title;
    int least;
    int most;
} columns[N_COLUMNS] = {
    {N_("Table"), 0, 120},     {N_("Field"), 0, 130},         {N_("Code"), 62, 96},    {N_("Name"), 80},
    {N_("Description"), 80},   {N_("Message"), 96},           {N_("Expression"), 104}, {N_("Type\nof QC"), 0, 96},
    {N_("Level"), 78, 110},    {N_("Creation\nMode"), 0, 96}, {N_("Status"), 0, 96},   {N_("Valid"), 48, 48},
    {N_("Actions"), 110, 110},
};

typedef enum { WISH_NONE, WISH_SHOWN, WISH_HIDDEN } Wish;

typedef struct {
    GtkColumnViewColumn *column;
    GSimpleAction *action;
    Wish wish;
    size_t longest; /* of its texts so far, in bytes */
    int needed;
    int given; /* the width that was set last, which the user may have changed since */
} Column;

struct _AssayQcColumns {
    GObject parent_instance;
    GtkColumnView *table;
    AssayQcRows *rows;
    Column columns[N_COLUMNS];
    GSimpleActionGroup *actions;
    AssayQcColumn compared; /* the last column whose sorter was asked */
    bool has_actions;
    bool has_reasons;
    bool is_editing;
    guint idle;
};

G_DEFINE_FINAL_TYPE(AssayQcColumns, assay_qc_columns, G_TYPE_OBJECT)

/* The lines come sorted. GTK 4.8 tells which column was clicked only by asking its sorter. */
static int note_column(G_GNUC_UNUSED const void *a, void *self, void *column) {
    ASSAY_QC_COLUMNS(self)->compared = GPOINTER_TO_UINT(column);
    return -1;
}

void assay_qc_columns_get_order(AssayQcColumns *self, AssayQcQuery *query) {
    const GtkOrdering order = gtk_sorter_compare(gtk_column_view_get_sorter(self->table), self->table, self);

    query->is_sorted = order != GTK_ORDERING_EQUAL;
    query->sort_by = self->compared;
    query->descends = order == GTK_ORDERING_LARGER;
}

static int measure_text(AssayQcColumns *self, const char *text, double scale, PangoWeight weight) {
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(self->table), text);
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    int width = 0;

    pango_attr_list_insert(attributes, pango_attr_scale_new(scale));
    pango_attr_list_insert(attributes, pango_attr_weight_new(weight));
    pango_layout_set_attributes(layout, attributes);
    pango_layout_get_pixel_size(layout, &width, NULL);
    return width;
}

static bool takes_a_share(const AssayQcColumns *self, AssayQcColumn column) {
    return columns[column].most == 0 &&
           (column != ASSAY_QC_DESCRIPTION || self->is_editing || self->columns[column].longest > 0);
}

static int width_of(const AssayQcColumns *self, AssayQcColumn column) {
    return column == ASSAY_QC_VALID && self->has_reasons ? WIDTH_OF_REASONS : self->columns[column].needed;
}

static bool is_cramped(const AssayQcColumns *self, const bool shows[N_COLUMNS]) {
    GtkWidget *table = GTK_WIDGET(self->table);
    GtkWidget *window = GTK_WIDGET(gtk_widget_get_root(table));
    int room = gtk_widget_get_width(window ? window : table);

    for (AssayQcColumn column = 0; column < N_COLUMNS; column++) {
        if (shows[column])
            room -= takes_a_share(self, column) ? WIDTH_FOR_SENTENCES : width_of(self, column);
    }
    return room < 0;
}

static bool can_give_way(AssayQcColumns *self, AssayQcColumn column) {
    AssayQcQuery order = {0};

    assay_qc_columns_get_order(self, &order);
    if (self->columns[column].wish == WISH_SHOWN || (order.is_sorted && order.sort_by == column))
        return false;
    if (column == ASSAY_QC_DESCRIPTION)
        return !takes_a_share(self, column);
    return column != ASSAY_QC_EXPRESSION || self->is_editing;
}

static void arrange(AssayQcColumns *self) {
    static const AssayQcColumn spare[] = {ASSAY_QC_DESCRIPTION, ASSAY_QC_MODE, ASSAY_QC_TYPE, ASSAY_QC_EXPRESSION};
    bool shows[N_COLUMNS];

    g_clear_handle_id(&self->idle, g_source_remove);
    for (AssayQcColumn column = 0; column < N_COLUMNS; column++)
        shows[column] = column == ASSAY_QC_ACTIONS ? self->has_actions : self->columns[column].wish != WISH_HIDDEN;
    for (size_t s = 0; s < G_N_ELEMENTS(spare) && is_cramped(self, shows); s++)
        shows[spare[s]] &= !can_give_way(self, spare[s]);
    for (AssayQcColumn place = 0; place < N_COLUMNS; place++) {
        Column *column = &self->columns[place];
        const int width = shows[place] ? width_of(self, place) : -1; /* GTK 4.8 keeps room for a hidden one */
        if (width != column->given)
            gtk_column_view_column_set_fixed_width(column->column, width);
        column->given = width;
        gtk_column_view_column_set_expand(column->column, shows[place] && takes_a_share(self, place));
        if (shows[place] && !gtk_column_view_column_get_visible(column->column))
            assay_qc_rows_refresh(self->rows);
        gtk_column_view_column_set_visible(column->column, shows[place]);
        g_simple_action_set_state(column->action, g_variant_new_boolean(shows[place]));
    }
}

static gboolean arrange_now(void *columns_of_table) {
    AssayQcColumns *self = columns_of_table;

    self->idle = 0;
    arrange(self);
    return G_SOURCE_REMOVE;
}

/* The table gets its width during layout, when its cells must stay as they are. */
static void arrange_soon(AssayQcColumns *self) {
    if (!self->idle)
        self->idle = g_idle_add_full(G_PRIORITY_HIGH_IDLE, arrange_now, self, NULL);
}

/* The widest text is among the longest, and measuring all would be slow. */
static void make_room(AssayQcColumns *self, AssayQcColumn place, const GPtrArray *lines) {
    Column *column = &self->columns[place];
    const int padding = CELL_PADDING + (place == ASSAY_QC_LEVEL ? BADGE_PADDING : 0);
    g_autoptr(GHashTable) measured = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint l = 0; l < lines->len; l++)
        column->longest = MAX(column->longest, strlen(((const AssayQcLine *)lines->pdata[l])->texts[place]));
    for (guint l = 0; l < lines->len && column->needed < columns[place].most; l++) {
        const char *text = ((const AssayQcLine *)lines->pdata[l])->texts[place];
        if (4 * strlen(text) < 3 * column->longest || g_hash_table_size(measured) == MOST_MEASURED ||
            !g_hash_table_add(measured, (char *)text))
            continue;
        const int width = measure_text(self, text, cell_scale, PANGO_WEIGHT_NORMAL) + padding;
        column->needed = CLAMP(width, column->needed, columns[place].most);
    }
}

void assay_qc_columns_fit(AssayQcColumns *self, const GPtrArray *lines) {
    bool has_reasons = false;
    bool is_pending = false;

    for (AssayQcColumn column = 0; column < ASSAY_N_QC_COLUMNS; column++) {
        if (columns[column].most > 0 || column == ASSAY_QC_DESCRIPTION)
            make_room(self, column, lines);
    }
    for (guint l = 0; l < lines->len; l++) {
        const AssayQcLine *line = lines->pdata[l];
        has_reasons |= line->reason != NULL;
        is_pending |= line->validity == ASSAY_VALIDITY_PENDING;
    }
    self->has_reasons = has_reasons || (is_pending && self->has_reasons);
    arrange(self);
}

void assay_qc_columns_set_editing(AssayQcColumns *self, bool is_editing) {
    if (is_editing == self->is_editing)
        return;
    self->is_editing = is_editing;
    arrange(self);
}

void assay_qc_columns_reset(AssayQcColumns *self, bool has_actions) {
    self->has_actions = has_actions;
    for (AssayQcColumn place = 0; place < N_COLUMNS; place++) {
        const int heading = measure_text(self, _(columns[place].title), heading_scale, PANGO_WEIGHT_BOLD);
        self->columns[place].longest = 0;
        self->columns[place].needed = MAX(columns[place].least, heading + HEADING_PADDING);
    }
}

/* The setting knows a column by its English title. */
static void load_wishes(AssayQcColumns *self) {
    g_autoptr(GVariant) wishes = g_settings_get_value(assay_settings(), "qc-columns");
    gboolean shows = FALSE;

    for (AssayQcColumn place = 1; place < ASSAY_N_QC_COLUMNS; place++) {
        const bool has_wish = g_variant_lookup(wishes, columns[place].title, "b", &shows);
        self->columns[place].wish = !has_wish ? WISH_NONE : shows ? WISH_SHOWN : WISH_HIDDEN;
    }
}

static void on_wishes_changed(AssayQcColumns *self) {
    load_wishes(self);
    arrange(self);
}

static void on_wish(AssayQcColumns *self, GVariant *shows, GSimpleAction *action) {
    GVariantBuilder wishes;

    g_variant_builder_init(&wishes, G_VARIANT_TYPE("a{sb}"));
    for (AssayQcColumn place = 1; place < ASSAY_N_QC_COLUMNS; place++) {
        const Column *column = &self->columns[place];
        if (column->action == action || column->wish != WISH_NONE)
            g_variant_builder_add(&wishes, "{sb}", columns[place].title,
                                  column->action == action ? g_variant_get_boolean(shows) : column->wish == WISH_SHOWN);
    }
    g_settings_set_value(assay_settings(), "qc-columns", g_variant_builder_end(&wishes));
}

static void forget_wishes(void) {
    g_settings_reset(assay_settings(), "qc-columns");
}

/* The first column always shows, since it stands for its row. */
void assay_qc_columns_offer(AssayQcColumns *self, GtkMenuButton *button) {
    g_autoptr(GMenu) menu = g_menu_new();
    g_autoptr(GMenu) last = g_menu_new();

    for (AssayQcColumn place = 1; place < ASSAY_N_QC_COLUMNS; place++) {
        g_autofree char *title = g_strdup(_(columns[place].title));
        g_autofree char *action = g_strdup_printf("columns.show-%u", place);
        g_menu_append(menu, g_strdelimit(title, "\n", ' '), action);
    }
    g_menu_append(last, _("As Many as _Fit"), "columns.forget");
    g_menu_append_section(menu, NULL, G_MENU_MODEL(last));
    gtk_widget_insert_action_group(GTK_WIDGET(button), "columns", G_ACTION_GROUP(self->actions));
    gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

static void finalize(GObject *object) {
    AssayQcColumns *self = ASSAY_QC_COLUMNS(object);

    g_clear_handle_id(&self->idle, g_source_remove);
    g_object_unref(self->actions);
    G_OBJECT_CLASS(assay_qc_columns_parent_class)->finalize(object);
}

static void assay_qc_columns_class_init(AssayQcColumnsClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = finalize;
}

static void assay_qc_columns_init(AssayQcColumns *self) {
    g_autoptr(GSimpleAction) forget = g_simple_action_new("forget", NULL);

    self->actions = g_simple_action_group_new();
    g_signal_connect(forget, "activate", G_CALLBACK(forget_wishes), NULL);
    g_action_map_add_action(G_ACTION_MAP(self->actions), G_ACTION(forget));
}

static void add_column(AssayQcColumns *self, AssayQcColumn place) {
    g_autofree char *name = g_strdup_printf("show-%u", place);
    g_autoptr(GSimpleAction) action = g_simple_action_new_stateful(name, NULL, g_variant_new_boolean(TRUE));
    g_autoptr(GtkColumnViewColumn) column =
        gtk_column_view_column_new(_(columns[place].title), assay_qc_rows_new_factory(self->rows, place));
    g_autoptr(GtkSorter) sorter =
        place == ASSAY_QC_ACTIONS
            ? NULL
            : GTK_SORTER(gtk_custom_sorter_new((GCompareDataFunc)note_column, GUINT_TO_POINTER(place), NULL));

    g_object_set(column, "resizable", TRUE, "sorter", sorter, NULL);
    gtk_column_view_append_column(self->table, column);
    g_signal_connect_object(action, "change-state", G_CALLBACK(on_wish), self, G_CONNECT_SWAPPED);
    g_action_map_add_action(G_ACTION_MAP(self->actions), G_ACTION(action));
    self->columns[place] = (Column){column, action};
}

AssayQcColumns *assay_qc_columns_new(GtkColumnView *table, AssayQcRows *rows) {
    AssayQcColumns *self = g_object_new(ASSAY_TYPE_QC_COLUMNS, NULL);

    self->table = table;
    self->rows = rows;
    for (AssayQcColumn place = 0; place < N_COLUMNS; place++)
        add_column(self, place);
    g_signal_connect_object(gtk_scrollable_get_hadjustment(GTK_SCROLLABLE(table)), "notify::page-size",
                            G_CALLBACK(arrange_soon), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(assay_settings(), "changed::qc-columns", G_CALLBACK(on_wishes_changed), self,
                            G_CONNECT_SWAPPED);
    load_wishes(self);
    return self;
}
