/* The data for one run: which source goes to which table. */
#pragma once

#include "read/parts.h"

typedef struct AssayDelivery AssayDelivery;

AssayDelivery *assay_delivery_new(void);
void assay_delivery_free(AssayDelivery *delivery);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AssayDelivery, assay_delivery_free)

/* Lists, routes and opens the parts of each of the arguments, a PATH or TABLE=PATH. It is an error if
 * an argument gives no table any data. Parts that go nowhere get a notice. */
bool assay_delivery_add_files(AssayDelivery *delivery, const AssayProject *project, const char *const *arguments,
                              const AssayReadOptions *options, GError **error);

/* A NULL source declares the table empty on purpose. A table gets data once. */
bool assay_delivery_add(AssayDelivery *delivery, const AssayTable *table, AssaySource *source, GError **error);

/* Whether the table was given data or declared empty; the source is borrowed, and NULL in the latter case. */
bool assay_delivery_lookup(const AssayDelivery *delivery, const AssayTable *table, AssaySource **source);

typedef struct {
    AssayPart *part;
    const AssayTable *table; /* NULL if the part goes nowhere */
} AssayRoute;

/* routing.c. An AssayRoute for each of one path's parts. A part goes to the table of its title, and a workbook's
 * only fitting sheet to the table of the workbook's. If that places none, the only fitting part goes to the only
 * table that takes data, if the path `is_alone`. With a `table`, a part goes there or nowhere. */
GArray *assay_route_parts(const AssayProject *project, const GPtrArray *parts, const AssayTable *table, bool is_alone,
                          const AssayReadOptions *options, GError **error);

/* The data that a prefilled table brings along. */
AssaySource *assay_prefilled_open(const AssayProject *project, const AssayTable *table, GError **error);
