#include "classify/train/rounding.h"

#include "learn/predictors/rounded_table.h"

enum { MOST_EXACT_CELLS = 250000 }; /* a megabyte */

bool may_round(const termsift_model *m)
{
    return m->predictor.type == &linear_type &&
           m->learner->traits & (LEARNER_SPLITS_IN_TWO | LEARNER_HAS_MARGIN);
}

/* Vectors made elsewhere may have any scale. */
static bool scale_by_values(task *t, const training *tr, float *uses)
{
    const feature_list *list = &tr->whole.features;
    double *squares;
    if (!NEW(t, squares, strings_count(&tr->matrix.terms)))
        return false;
    for (size_t i = 0; i < tr->whole.rows.count; i++) {
        sparse_vector x = terms_of_row(&tr->matrix.rows.items[tr->whole.rows.items[i]]);
        for (const matrix_entry *e = x.entries; e < x.entries + x.count; e++)
            squares[e->term] += (double)e->value * e->value;
    }
    for (size_t i = 0; i < list->terms.count; i++)
        uses[i] =
            (float)fmin(uses[i] * squares[list->terms.items[i]] / list->documents.items[i], 1e38);
    release(squares);
    return true;
}

/* In a folded model, pieces serve only unknown words. Those are like the words that were in one
 * document, or are any word misspelt. */
static bool find_piece_uses(task *t, const feature_block *b, const id_array *documents, float *uses)
{
    feature_block unfolded = *b;
    term_links links = {0};
    unfolded.is_folded = false;
    if (!link_own_terms(t, &unfolded, documents->count, &links))
        return false;
    for (size_t i = 0; i < documents->count; i++) {
        double unknown = (documents->items[i] == 1) + 0.05 * documents->items[i];
        double use = b->is_folded ? unknown * b->unknown_factor * b->unknown_factor
                                  : (double)uses[b->first + i];
        term_link link = links.all.items[i];
        for (size_t j = link.first_piece; j < link.first_piece + link.piece_count; j++) {
            matrix_entry piece = links.pieces.items[j];
            uses[piece.term] += (float)(2 * use * piece.value * piece.value);
        }
    }
    array_release(&links.id_of);
    array_release(&links.all);
    array_release(&links.pieces);
    return true;
}

float *feature_uses(task *t, const training *tr, const termsift_model *m)
{
    const feature_block *b = &m->block;
    const id_array *documents = &tr->whole.features.documents;
    float *uses;
    if (!NEW(t, uses, m->predictor.features))
        return NULL;
    /* New documents have a term a little less often than those that it was found in. The last terms
     * may be words that only the word vectors had. */
    for (size_t i = 0; i < term_count_of(b); i++) {
        double factor = b->factors ? b->factors[i] : 1;
        double expected = i < documents->count ? documents->items[i] - 0.5 : 0.1;
        uses[b->first + i] = (float)(expected * factor * factor);
    }
    if (has_pieces(b) && !find_piece_uses(t, b, documents, uses))
        return NULL;
    bool has_own_scale = b->settings.is_vectors && b->weighting.frequency == 'n';
    return !has_own_scale || scale_by_values(t, tr, uses) ? uses : NULL;
}

/* Chosen on held-out training documents. The errors of very many weights cancel better. Without idf
 * the commonest terms make up most of the sum that the error is a share of. */
static double harmless_error(const termsift_model *m)
{
    const weight_table *w = &m->predictor.weights;
    double growth = fmin(fmax((double)w->starts[w->rows] / 5e6, 1), 4);
    return (m->block.factors ? 0.0003 : 0.0001) * growth;
}

bool round_if_large(task *t, const training *tr, termsift_model *m)
{
    weight_table exact = m->predictor.weights;
    if (!may_round(m) || exact.starts[exact.rows] <= MOST_EXACT_CELLS ||
        model_settings(m)->is_vectors)
        return true;
    float *uses = feature_uses(t, tr, m);
    if (!uses ||
        !weight_table_round(t, &exact, uses, grain_for_error(&exact, uses, harmless_error(m)),
                            &m->predictor.weights))
        return false;
    weight_table_release(&exact);
    release(uses);
    return true;
}
