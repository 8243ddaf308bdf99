/* The jobs that count terms, choose among them, and compare the ways of choosing. */
#include "api/hierarchy_options.h"
#include "api/output.h"
#include "api/requests.h"
#include "corpus/phrase_mining.h"
#include "export/rules_file.h"
#include "read/sink.h"
#include "report/explorer/passage_plan.h"
#include "report/pages.h"
#include "results/term_tables.h"
#include "select/dispersion.h"
#include "select/language_advice.h"

/* It accepts data with one class or no terms, since that may be just one part of a corpus. */
static bool run_count(task *t, call *c)
{
    counts result;

    return open_output(t, c) && counts_read(t, &c->input, &c->options->terms, &result) &&
           count_file_save(t, &result, c->files);
}

termsift_status termsift_count(const termsift_data *data, const termsift_options *options,
                               const char *path, termsift_error *error)
{
    return run_job(run_count, (call){"count", options, data, .path = path}, error);
}

static bool report_selection(task *t, call *c, const provenance *from, const counts *terms,
                             const selection *s)
{
    pick_array rows = {0};
    explored_terms explored;
    passages quoted;
    return selected_terms_on_page(t, terms, s, &rows) &&
           explore_terms(t, terms, &s->request, &rows, &explored) &&
           plan_passages(t, &explored, &rows, &quoted) &&
           find_passages(t, &c->input, terms, &quoted) &&
           write_selection_page(t, from, s, &explored, &quoted, c->files);
}

static bool run_select(task *t, call *c)
{
    const termsift_options *o = c->options;
    selection_request request;
    provenance from;
    dataset d = {.settings = &request.settings};
    selection s;
    termsift_table *table;
    phrase_set phrases = {.leaves_out_words = o->phrases_only};
    text_request terms = o->terms;
    terms.phrases = lists_phrases(o) ? &phrases : NULL;
    if (!resolve_selection(t, o, &request) || !resolve_hierarchy(t, c) ||
        !open_report(t, c, &from) ||
        (request.shows_keyness && !make_repeatable(t, &c->input, LABELS_NEEDED)) ||
        (terms.phrases && !mine_phrases(t, &c->input, &o->terms, &phrases)) ||
        !(request.needs_documents
              ? dataset_read(t, &c->input, &terms, request.method.lnc_scores, &d)
              : counts_read(t, &c->input, &terms, &d.counts)) ||
        !select_terms(t, &d.counts, &d, &request, &s))
        return false;
    advise_language(t, &d.counts, &s.picks);
    return (!request.shows_keyness || measure_dispersion(t, &c->input, &d.counts, &s.picks)) &&
           (table = selection_table(t, &d.counts, &s.request, &s.picks)) &&
           (o->output_format != OUTPUT_RULES ||
            add_rules_file_part(t, &d.counts, &o->terms, &s, table)) &&
           (!o->report || report_selection(t, c, &from, &d.counts, &s)) &&
           return_table(t, c, table);
}

termsift_status termsift_select(const termsift_data *data, const termsift_options *options,
                                termsift_table **result, termsift_error *error)
{
    return run_job(run_select, (call){"select", options, data, .table = result}, error);
}

static bool run_compare(task *t, call *c)
{
    const termsift_options *o = c->options;
    comparison found = {o->comparison, o->selection,      o->terms,
                        .K = o->k,     .folds = o->folds, .keeps_curves = o->report};
    found.settings.robustness |= o->report && !option_given(o, "robustness");
    if (found.settings.has_overlapping_folds && found.folds < 3)
        return fail_usage(t, "the protocol's folds overlap, so --folds must be at least 3");
    provenance from;
    termsift_table *table;
    return open_report(t, c, &from) &&
           methods_parse(t, &o->methods, &o->selection, &found.methods) &&
           compare_methods(t, &c->input, &found) && (table = comparison_table(t, &found)) &&
           (!o->report || write_comparison_page(t, &from, &found, c->files)) &&
           return_table(t, c, table);
}

termsift_status termsift_compare(const termsift_data *data, const termsift_options *options,
                                 termsift_table **result, termsift_error *error)
{
    return run_job(run_compare, (call){"compare", options, data, .table = result}, error);
}
