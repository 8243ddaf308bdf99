#include "classify/level_outcome.h"

/* The latest document, counted from 1, that had a node in its truth, and in its answer. */
typedef struct node_marks {
    size_t truth, given;
} node_marks;

/* Both return the deepest level. */
static uint32_t mark_truth(const class_tree *tree, const tested_document *d, size_t mark,
                           node_marks *marks, level_outcome *levels)
{
    const tree_node *nodes = tree->nodes.items;
    uint32_t deepest = 0;
    for (size_t i = 0; i < d->class_count; i++)
        for (uint32_t n = tree->node_of.items[d->classes[i]]; n != NO_ID && marks[n].truth != mark;
             n = nodes[n].parent) {
            marks[n].truth = mark;
            levels[nodes[n].level - 1].nodes.support++;
            deepest = MAX(deepest, nodes[n].level);
        }
    return deepest;
}

static uint32_t mark_answers(const class_tree *tree, const tested_document *d, size_t mark,
                             node_marks *marks, level_outcome *levels)
{
    const tree_node *nodes = tree->nodes.items;
    uint32_t deepest = 0;
    for (size_t i = 0; i < d->node_count; i++)
        for (uint32_t n = d->nodes[i]; n != NO_ID && marks[n].given != mark; n = nodes[n].parent) {
            marks[n].given = mark;
            levels[nodes[n].level - 1].nodes.predicted++;
            levels[nodes[n].level - 1].nodes.correct += marks[n].truth == mark;
            deepest = MAX(deepest, nodes[n].level);
        }
    return deepest;
}

bool measure_levels(task *t, const termsift_model *m, tested_documents *documents,
                    level_outcomes *levels)
{
    class_tree *tree = &documents->tree;
    uint32_t known_levels = tree->levels;
    node_marks *marks;
    if (!is_hierarchy(&m->hierarchy))
        return true;
    /* A class that training never saw may still have ancestors that it did see. */
    if (!class_tree_extend(t, tree, &m->hierarchy, &documents->class_names) ||
        !NEW(t, marks, tree->nodes.count) || !array_extend(t, levels, tree->levels))
        return false;
    for (size_t r = 0; r < documents->all.count; r++) {
        const tested_document *d = &documents->all.items[r];
        uint32_t truth = mark_truth(tree, d, r + 1, marks, levels->items);
        uint32_t given = mark_answers(tree, d, r + 1, marks, levels->items);
        for (uint32_t i = 0; i < truth; i++) {
            uint32_t best = i < known_levels ? d->best_nodes[i] : NO_ID;
            levels->items[i].documents++;
            levels->items[i].answered += i < given;
            levels->items[i].best_is_right += best != NO_ID && marks[best].truth == r + 1;
        }
    }
    return true;
}

class_outcome level_totals(const level_outcomes *levels)
{
    class_outcome all = {0};
    for (size_t i = 0; i < levels->count; i++) {
        class_outcome c = levels->items[i].nodes;
        all = (class_outcome){all.support + c.support, all.predicted + c.predicted,
                              all.correct + c.correct};
    }
    return all;
}
