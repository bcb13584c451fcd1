/* A geometry as it was written, before anything is checked: GeoJSON's tree, to which WKT is read too.
 * Its nodes lie in one array, each followed by those within it. */
#pragma once

#include "base/text.h"

typedef enum { ASSAY_NODE_OTHER, ASSAY_NODE_NUMBER, ASSAY_NODE_NAME, ASSAY_NODE_LIST, ASSAY_NODE_OBJECT } AssayNodeKind;

/* The key of a node that is in an object. */
typedef enum {
    ASSAY_MEMBER_OTHER,
    ASSAY_MEMBER_TYPE,
    ASSAY_MEMBER_COORDINATES,
    ASSAY_MEMBER_GEOMETRIES,
    ASSAY_MEMBER_GEOMETRY,
    ASSAY_MEMBER_PROPERTIES,
    ASSAY_MEMBER_SRID,
} AssayMember;

/* What a name says besides GEOS's type ids. */
enum { ASSAY_NAME_UNKNOWN = -1, ASSAY_NAME_FEATURE = -2 };

typedef struct {
    AssayNodeKind kind : 8;
    AssayMember member : 8;
    uint32_t parent;

    union {
        double number;
        int type; /* of a name */

        struct {
            uint32_t count; /* of the nodes right within it */
            uint32_t n_inside;
        };
    };
} AssayNode;

/* A zeroed one is ready. */
typedef struct {
    AssayNode *nodes;
    uint32_t n_nodes;
    uint32_t capacity;
    uint32_t open; /* the list or object that takes the next node */
} AssayOutline;

static inline void assay_outline_clear(AssayOutline *outline) {
    g_free(outline->nodes);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AssayOutline, assay_outline_clear)

static inline bool assay_node_holds_others(const AssayNode *node) {
    return node->kind >= ASSAY_NODE_LIST;
}

/* A list or an object stays open until it is closed. The node lasts until the next is added. */
static inline AssayNode *assay_outline_add(AssayOutline *outline, AssayNodeKind kind, AssayMember member) {
    if (outline->n_nodes == outline->capacity) {
        outline->capacity = MAX(2 * outline->capacity, 64);
        outline->nodes = g_renew(AssayNode, outline->nodes, outline->capacity);
    }
    if (outline->n_nodes > 0)
        outline->nodes[outline->open].count++;

    AssayNode *node = &outline->nodes[outline->n_nodes++];
    *node = (AssayNode){kind, member, outline->open};
    if (assay_node_holds_others(node))
        outline->open = outline->n_nodes - 1;
    return node;
}

static inline void assay_outline_close(AssayOutline *outline) {
    AssayNode *node = &outline->nodes[outline->open];

    node->n_inside = outline->n_nodes - outline->open - 1;
    outline->open = node->parent;
}

static inline const AssayNode *assay_node_next(const AssayNode *node) {
    return node + 1 + (assay_node_holds_others(node) ? node->n_inside : 0);
}

/* NULL unless `object`, which may be NULL, has that member and it is of that kind. Of twins, the last counts. */
static inline const AssayNode *assay_node_get(const AssayNode *object, AssayMember member, AssayNodeKind kind) {
    const AssayNode *found = NULL;

    if (!object || object->kind != ASSAY_NODE_OBJECT)
        return NULL;
    for (const AssayNode *node = object + 1; node < assay_node_next(object); node = assay_node_next(node))
        found = node->member == member ? node : found;
    return found && found->kind == kind ? found : NULL;
}

static inline int assay_node_type(const AssayNode *object) {
    const AssayNode *name = assay_node_get(object, ASSAY_MEMBER_TYPE, ASSAY_NODE_NAME);
    return name ? name->type : ASSAY_NAME_UNKNOWN;
}
