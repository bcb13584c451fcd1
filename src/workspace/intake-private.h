/* What the parts of the intake share. */
#pragma once

#include "workspace/intake.h"

/* Adds an arrival. The part and the feed may be NULL. */
void assay_intake_expect(AssayIntake *intake, AssayId table, const AssayPart *part, AssayFeed *feed,
                         bool has_same_records);
bool assay_intake_expects(const AssayIntake *intake, AssayId table);

/* intake-routes.c. Lists the parts of the paths, and expects those that have a table. Blocks. */
void assay_intake_route_paths(AssayIntake *intake, AssayProgress *progress);
