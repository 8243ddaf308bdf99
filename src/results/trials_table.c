/* The table of `train`: the cross-validated quality of each configuration that was tried. */
#include "base/wording.h"
#include "results/classifier_tables.h"
#include "table/terminal.h"

enum { MERIT, STAGE, OPTIONS, DOCUMENTS, ACCURACY, MICRO_F1, MACRO_F1 };

static void show_trials(terminal *out, const termsift_table *table)
{
    size_t rows = termsift_table_rows(table);
    size_t width = strlen("options");
    for (size_t row = 0; row < rows; row++)
        width = MAX(width, text_at(table, row, OPTIONS).size);
    terminal_style(out, STYLE_DIM);
    terminal_print(out, "%-*s  accuracy  micro_f1  macro_f1\n", (int)width, "options");
    for (size_t row = 0; row < rows; row++) {
        slice stage = text_at(table, row, STAGE);
        terminal_style(out, slice_is(stage, "kept") ? STYLE_BOLD : STYLE_PLAIN);
        if (!slice_is(stage, "curve")) {
            terminal_print(out, "%-*s%10.4f%10.4f%10.4f%s\n", (int)width,
                           text_at(table, row, OPTIONS).data, number_at(table, row, ACCURACY),
                           number_at(table, row, MICRO_F1), number_at(table, row, MACRO_F1),
                           slice_is(stage, "kept") ? "  kept" : "");
            continue;
        }
        if (!slice_is(text_at(table, row - 1, STAGE), "curve"))
            terminal_print(out,
                           "\nLearning curve of the one that is kept: %s by training documents\n",
                           table->caption.items);
        terminal_print(out, "%11s  %.4f ", grouped((uint64_t)number_at(table, row, DOCUMENTS)).text,
                       number_at(table, row, MERIT));
        terminal_style(out, STYLE_FOR);
        terminal_bar(out, number_at(table, row, MERIT), 40, false);
        terminal_end_styled_line(out);
    }
    terminal_style(out, STYLE_PLAIN);
}

static bool print_terms(task *t, term_choice terms, buffer *out)
{
    piece_sizes p = terms.pieces;
    return buffer_print(t, out, "--ngrams %u", (unsigned)terms.ngrams) &&
           (!p.shortest || buffer_print(t, out, " --char-ngrams %u-%u", p.shortest, p.longest)) &&
           (!*terms.stem || buffer_print(t, out, " --stem %s", terms.stem));
}

/* Prints the trial's configuration as options of `train`. */
static bool print_options(task *t, const trial *one, buffer *out)
{
    const learner_params *o = &one->config.params;
    const learner *l = one->config.learner;
    return buffer_print(t, out, "--classifier %s --weighting %s ", l->name,
                        one->config.weighting_name) &&
           print_terms(t, one->terms, out) &&
           (!slice_is_among(slice_of("cost"), l->settings) ||
            buffer_print(t, out, " --cost %g", o->cost)) &&
           (!(l->traits & LEARNER_HAS_MARGIN) || l == &extreme_svm_learner ||
            one->terms.pieces.shortest || o->tolerance <= 0.1 ||
            buffer_print(t, out, " --tolerance %g", o->tolerance)) &&
           (!slice_is_among(slice_of("alpha"), l->settings) ||
            buffer_print(t, out, " --alpha %g", o->alpha));
}

termsift_table *trials_table(task *t, const trials *record)
{
    termsift_table *table =
        table_start(t, show_trials, 1, {"merit", TERMSIFT_REAL}, {"stage", TERMSIFT_TEXT},
                    {"options", TERMSIFT_TEXT}, {"documents", TERMSIFT_INTEGER},
                    {"accuracy", TERMSIFT_REAL}, {"micro_f1", TERMSIFT_REAL},
                    {"macro_f1", TERMSIFT_REAL}, {"precision_at_1", TERMSIFT_REAL});
    if (!table || !buffer_print(t, &table->caption,
                                record->is_multilabel ? "the mean of both F1s" : "accuracy"))
        return NULL;
    /* Where nothing was held out, auto's trials have no figures. */
    for (size_t i = 0; record->held && i < record->all.count; i++) {
        const trial *one = &record->all.items[i];
        const quality *q = &one->quality;
        const char *stage = one->is_on_curve ? "curve" : one->is_kept ? "kept" : "tried";
        if (!table_add(t, table, trial_merit(record, one)) ||
            !table_add_text(t, table, slice_of(stage)) || !table_begin_text(t, table) ||
            !print_options(t, one, &table->texts) || !table_end_text(t, table) ||
            !table_add(t, table, (double)one->documents, q->accuracy, q->micro_f1, q->macro_f1,
                       q->precision_at_1))
            return NULL;
    }
    return table;
}

bool describe_training(task *t, const termsift_model *m, const trials *record, buffer *out)
{
    if (!buffer_print(t, out, "%s on %s", m->learner->name,
                      counted(term_count_of(&m->block), "term").text))
        return false;
    if (!record->held)
        return true;
    const quality *q = &record->all.items[0].quality;
    return buffer_print(t, out, "; on %s, ", counted(record->held, "held-out document").text) &&
           buffer_print(t, out, "%s %.3f and macro-F1 %.3f",
                        record->is_multilabel ? "micro-F1" : "accuracy",
                        record->is_multilabel ? q->micro_f1 : q->accuracy, q->macro_f1);
}
