#include "classify/train/threshold.h"

#include "base/wording.h"
#include "classify/judgement.h"
#include "classify/train/training_config.h"
#include "read/classes.h"

#include <float.h>

/* Probabilities only compare the classes, so a text on another subject may get a high one; its
 * unknown words give it away. UNKNOWN_COST was chosen on the training parts of CLINC150 and
 * banking77, against intents that were left out. */
enum { USUAL_COVERAGE_PERCENT = 95, UNKNOWN_COST = 20 };

/* The bits of a held-out document's value. */
enum { IS_IN_SCOPE = 1, IS_RIGHT = 2 };

/* The documents at or above some confidence. */
typedef struct cut {
    float confidence;
    size_t answered, in_scope, right;
} cut;

/* Lists the held-out documents, the most confident first. */
static bool rank_held(task *t, const training *tr, const held_scores *held, const termsift_model *m,
                      keyed_array *surest)
{
    prediction p;
    class_scores scores;
    uint32_t reject_class = reject_class_of(m);
    if (!prediction_init(t, &p, &m->calibration, m->class_sizes) ||
        (held && !held_scores_open(t, held, &scores)))
        return false;
    for (size_t i = 0; held && i < tr->held.count; i++) {
        const matrix_row *row = &tr->matrix.rows.items[tr->held.items[i]];
        held_scores_at(held, i, &scores);
        familiarity f = {true, held->known[i]};
        judgement j = judge(&p, m, reject_class, &(answer_policy){0}, scores, f);
        bool is_in_scope =
            row->class_count && !is_among(reject_class, row->classes, row->class_count);
        bool is_right = is_among(p.best, row->classes, row->class_count);
        if (!array_push(t, surest,
                        (keyed){~key_of_real(j.confidence),
                                (is_in_scope ? IS_IN_SCOPE : 0U) | (is_right ? IS_RIGHT : 0U)}))
            return false;
    }
    return keyed_array_sort(t, surest);
}

/* With a precision, the lowest cut that has it; else the highest with the usual coverage, or the
 * lowest of all. It answers nothing if there is no such cut. */
static cut choose_cut(const keyed_array *surest, size_t in_scope, double precision)
{
    cut chosen = {0};
    cut at = {0};
    for (size_t i = 0; i < surest->count; i++) {
        keyed one = surest->items[i];
        at.confidence = (float)real_of_key(~one.key);
        if (at.confidence < -FLT_MAX)
            break;
        at.answered++;
        at.in_scope += (one.value & IS_IN_SCOPE) != 0;
        at.right += (one.value & IS_RIGHT) != 0;
        if (i + 1 < surest->count && surest->items[i + 1].key == one.key)
            continue;
        if (share_of(at.right, at.answered) >= precision)
            chosen = at;
        if (precision == 0 && 100 * at.in_scope >= USUAL_COVERAGE_PERCENT * in_scope)
            break;
    }
    return chosen;
}

static bool report_cut(task *t, const rejection *r, cut chosen, size_t in_scope, size_t documents)
{
    buffer words = {0};
    size_t others = documents - in_scope;
    if (!buffer_print(
            t, &words,
            "the model answers %s of %s held-out documents%s, and %s of its answers are right",
            percentage((double)chosen.in_scope, (double)in_scope).text, grouped(in_scope).text,
            others ? " in scope" : "",
            percentage((double)chosen.right, (double)chosen.answered).text) ||
        (others && !buffer_print(t, &words, "; it rejects %s of the %s others",
                                 grouped(others - (chosen.answered - chosen.in_scope)).text,
                                 grouped(others).text)))
        return false;
    if (reject_label(r).size)
        notify(t, "%s; what it rejects gets the label '%s'", words.items,
               shown(reject_label(r)).text);
    else
        notify(t, "%s; what it rejects gets an empty label", words.items);
    return true;
}

bool fit_rejection(task *t, const training *tr, const held_scores *held, termsift_model *m)
{
    const training_request *request = tr->request;
    rejection *r = &m->rejection;
    *r = (rejection){.unknown = tr->matrix.settings.is_vectors ? UNKNOWN_IS_ORDINARY
                                : request->selection.k         ? UNKNOWN_IS_SCORED
                                                               : UNKNOWN_GETS_PRIOR};
    if (!request->reject_label.size && request->target_precision == 0)
        return true;
    /* A model of a few chosen terms knows few of any document's words. */
    r->unknown_cost = r->unknown == UNKNOWN_GETS_PRIOR ? UNKNOWN_COST : 0;
    m->class_names = tr->matrix.class_names;
    m->class_sizes = tr->class_sizes;
    m->documents = document_count(tr);
    slice label = request->reject_label;
    uint32_t class = label.size ? class_in_sorted(&m->class_names, label) : NO_ID;
    keyed_array surest = {0};
    if ((label.size &&
         !strings_add(t, &r->label, class == NO_ID ? label : strings_at(&m->class_names, class))) ||
        !rank_held(t, tr, m->calibration.is_fitted ? held : NULL, m, &surest))
        return false;
    size_t in_scope = 0;
    for (size_t i = 0; i < surest.count; i++)
        in_scope += (surest.items[i].value & IS_IN_SCOPE) != 0;
    cut chosen = choose_cut(&surest, in_scope, request->target_precision);
    if (!chosen.answered && request->target_precision > 0)
        return fail_data(t,
                         "no threshold reaches a precision of %g on %s; lower --target-precision, "
                         "or label more documents",
                         request->target_precision,
                         counted(surest.count, "held-out document").text);
    r->has_threshold = true;
    r->threshold = chosen.answered ? chosen.confidence : -FLT_MAX;
    if (chosen.answered)
        return report_cut(t, r, chosen, in_scope, surest.count);
    warn(t,
         "there are too few documents to set a threshold on, so the model rejects next to nothing");
    return true;
}
