#include "report/match_table.h"

#include "query/matcher.h"
#include "report/document_rows.h"
#include "report/test_table.h"

/* Of labelled documents. */
typedef struct rule_tally {
    _Atomic uint64_t support, predicted, correct;
} rule_tally;

typedef struct matching {
    rule_set set;
    rule_tally *tallies; /* by rule */
    _Atomic uint64_t labelled;
} matching;

typedef struct match_worker {
    matching *matching;
    matcher matcher;
    id_array rule_of; /* by the pass's class */
    buffer name;
} match_worker;

static bool open_worker(task *t, void *context, void **state)
{
    match_worker *w;
    if (!NEW(t, w, 1))
        return false;
    *state = w;
    w->matching = context;
    return matcher_init(t, &w->matcher, &w->matching->set);
}

static void close_worker(void *state)
{
    matcher_finish(&((match_worker *)state)->matcher);
}

static bool tally_document(task *t, match_worker *w, const document *d)
{
    matching *all = w->matching;
    all->labelled++;
    for (size_t i = 0; i < w->matcher.matched.count; i++)
        all->tallies[w->matcher.matched.items[i].value].predicted++;
    for (size_t i = 0; i < d->class_count; i++) {
        while (w->rule_of.count <= d->classes[i]) {
            if (!class_name(t, d, (uint32_t)w->rule_of.count, &w->name))
                return false;
            uint32_t found = string_set_find(&all->set.names, buffer_slice(&w->name));
            if (!array_push(t, &w->rule_of, found))
                return false;
        }
        uint32_t id = w->rule_of.items[d->classes[i]];
        if (id == NO_ID)
            continue;
        all->tallies[id].support++;
        all->tallies[id].correct += w->matcher.results[id].score > 0;
    }
    return true;
}

static bool make_rows(task *t, void *state, const document *d, text_faults *faults,
                      termsift_table *rows)
{
    const termsift_options *o = t->job->options;
    match_worker *w = state;
    matcher *m = &w->matcher;
    if (!match_document(t, m, d, faults) || (d->is_labelled && !tally_document(t, w, d)))
        return false;
    size_t count = o->top ? MIN(o->top, m->matched.count) : m->matched.count;
    for (size_t i = 0; i < MAX(count, 1) && !o->by_rule; i++) {
        slice label = slice_of("");
        slice where = label;
        uint32_t id = count ? (uint32_t)m->matched.items[i].value : NO_ID;
        if (count)
            label = strings_at(&w->matching->set.names.list, id);
        if ((count && !matched_passage(t, m, id, &where)) || !begin_row(t, rows, d) ||
            !table_add_text(t, rows, label) ||
            !table_add(t, rows, count ? m->results[id].score : 0) ||
            !table_add_text(t, rows, where) || !end_row(t, rows, d->kept))
            return false;
    }
    return true;
}

static bool add_rule_rows(task *t, const matching *m, termsift_table *table)
{
    for (size_t id = 0; id < m->set.rules.count; id++) {
        const rule_tally *tallied = &m->tallies[id];
        class_outcome c = {tallied->support, tallied->predicted, tallied->correct};
        slice name = strings_at(&m->set.names.list, id);
        if (!add_outcome(t, table, name, c))
            return false;
        if (t->job->options->by_rule)
            continue;
        if (c.support)
            notify(t, "%s: precision %.3f, recall %.3f, F1 %.3f", shown(name).text,
                   share_of(c.correct, c.predicted), share_of(c.correct, c.support), f1_of(c));
        else
            notify(t, "%s: no document has this label", shown(name).text);
    }
    return true;
}

bool match_documents(task *t, const termsift_data *data, table_writer *writer,
                     termsift_table **table)
{
    static const table_column columns[] = {
        {"label", TERMSIFT_TEXT}, {"probability", TERMSIFT_REAL}, {"passage", TERMSIFT_TEXT}};
    const termsift_options *o = t->job->options;
    matching m = {0};
    text_settings settings;
    row_maker maker = {&m,          columns,      COUNT_OF(columns), LABELS_OPTIONAL,
                       open_worker, close_worker, make_rows};
    if (!settings_from_options(t, o, &settings) || !rules_load(t, &settings, true, &m.set) ||
        !NEW(t, m.tallies, m.set.rules.count) ||
        !make_document_rows(t, data, &maker, o->by_rule ? NULL : writer, table))
        return false;
    if (!m.labelled)
        return !o->by_rule || fail_data(t, "--by-rule needs labels, and no document has one");
    termsift_table *part =
        table_add_part(t, *table, "rules", PART_ROWS, outcome_columns, COUNT_OF(outcome_columns));
    if (!part || !add_rule_rows(t, &m, part))
        return false;
    if (!o->by_rule)
        return true;
    *table = part;
    return !writer || (table_writer_add(t, writer, part) && table_writer_end(t, writer));
}
