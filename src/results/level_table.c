/* What the table of `test` adds for a model with a hierarchy. */
#include "results/classifier_tables.h"

static bool add_level(task *t, termsift_table *part, size_t number, const level_outcome *level)
{
    class_outcome c = level->nodes;
    return table_add(t, part, (double)number, (double)level->documents,
                     share_of(level->best_is_right, level->documents),
                     share_of(level->answered, level->documents), share_of(c.correct, c.predicted),
                     share_of(c.correct, c.support), f1_of(c));
}

bool add_levels(task *t, termsift_table *table, termsift_table *totals, const test_result *result)
{
    if (!result->levels.count)
        return true;
    termsift_table *part = table_add_part(
        t, table, "levels", PART_ROWS,
        COLUMNS({"level", TERMSIFT_INTEGER}, {"documents", TERMSIFT_INTEGER},
                {"precision_at_1", TERMSIFT_REAL}, {"coverage", TERMSIFT_REAL},
                {"precision", TERMSIFT_REAL}, {"recall", TERMSIFT_REAL}, {"f1", TERMSIFT_REAL}));
    if (!part)
        return false;
    class_outcome all = level_totals(&result->levels);
    for (size_t i = 0; i < result->levels.count; i++) {
        class_outcome c = result->levels.items[i].nodes;
        if ((c.support || c.predicted) && !add_level(t, part, i + 1, &result->levels.items[i]))
            return false;
    }
    double precision = share_of(all.correct, all.predicted);
    double recall = share_of(all.correct, all.support);
    return table_set_number(t, totals, "hierarchical_precision", TERMSIFT_REAL, precision) &&
           table_set_number(t, totals, "hierarchical_recall", TERMSIFT_REAL, recall) &&
           table_set_number(t, totals, "hierarchical_f1", TERMSIFT_REAL, f1_of(all)) &&
           buffer_print(t, &table->summary,
                        " With backing off: hierarchical precision %.4f, recall %.4f, F1 %.4f.",
                        precision, recall, f1_of(all));
}
