/* JSON data: an array of objects, one object, objects one after the other, or a GeoJSON collection. */
#pragma once

#include "read/open.h"

/* Errors give the cause alone. */
AssaySource *assay_json_open(AssayInput *input, const AssayOpening *opening, GError **error);
