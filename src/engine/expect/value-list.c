#include "engine/expect/value-list.h"

AssayDigestMap assay_call_index_values(const AssayExpectCall *call, const json_t *list) {
    const AssayType type = assay_call_type(call, 0);
    AssayDigestMap places = {0};

    for (uint32_t i = 0; i < json_array_size(list); i++) {
        const json_t *member = json_array_get(list, i);
        AssayValue value;
        if (json_is_null(member))
            continue;
        const bool can_occur =
            assay_call_read_value(call, member, type, &value) && (!assay_type_is_time(type) || value.type == type);
        const AssayDigest digest =
            can_occur && !value.is_null ? assay_digest_of_value(&value) : assay_digest_tagged(ASSAY_DIGEST_NULL, i, 0);
        assay_digest_map_add(&places, (AssayCount){digest, 1, i});
    }
    return places;
}

static bool ranks_before(const AssayCount *a, const AssayCount *b) {
    return a->count != b->count ? a->count > b->count : a->first < b->first;
}

void assay_ranking_offer(AssayRanking *ranking, const AssayCount *value) {
    ranking->n_offered++;
    if (ranking->n_kept < ranking->capacity)
        ranking->n_kept++;
    else if (!ranks_before(value, &ranking->values[ranking->n_kept - 1]))
        return;

    size_t place = ranking->n_kept - 1;
    for (; place > 0 && ranks_before(value, &ranking->values[place - 1]); place--)
        ranking->values[place] = ranking->values[place - 1];
    ranking->values[place] = *value;
}

char *assay_ranking_describe(const AssayRanking *ranking, const AssayColumnStep *step, bool in_quotes) {
    g_autoptr(GPtrArray) spellings = assay_column_step_spell(step, ranking->values, ranking->n_kept);
    return spellings ? assay_describe_list(spellings, ranking->n_offered, in_quotes) : NULL;
}
