#include "classify/testing.h"

/* Pairs each label that was missed with each that was wrongly given. */
static bool note_confusions(task *t, const tested_document *d, keyed_array *pairs)
{
    answer given = d->given;
    for (size_t i = 0; i < d->class_count; i++) {
        if (is_among(d->classes[i], given.labels, given.label_count))
            continue;
        for (size_t j = 0; j < given.label_count; j++)
            if (!is_among(given.labels[j], d->classes, d->class_count) &&
                !array_push(t, pairs, (keyed){(uint64_t)d->classes[i] << 32 | given.labels[j], 0}))
                return false;
    }
    return true;
}

static bool count_confusions(task *t, keyed_array *pairs, test_result *result)
{
    keyed_array counted_pairs = {0};
    if (!keyed_array_sort(t, pairs))
        return false;
    for (size_t first = 0, end = 0; first < pairs->count; first = end) {
        while (end < pairs->count && pairs->items[end].key == pairs->items[first].key)
            end++;
        if (!array_push(t, &counted_pairs, (keyed){~(end - first), pairs->items[first].key}))
            return false;
    }
    if (!keyed_array_sort(t, &counted_pairs))
        return false;
    for (size_t i = 0; i < counted_pairs.count; i++) {
        keyed pair = counted_pairs.items[i];
        if (!array_push(t, &result->confusions,
                        (confusion){(uint32_t)(pair.value >> 32), (uint32_t)pair.value, ~pair.key}))
            return false;
    }
    return true;
}

static bool measure_coverage(task *t, test_result *result)
{
    const tested_documents *documents = &result->documents;
    coverage *c = &result->coverage;
    keyed_array ranked = {0};
    for (size_t r = 0; r < documents->all.count; r++) {
        const tested_document *d = &documents->all.items[r];
        bool is_answered = d->given.label_count && !d->judgement.is_rejected;
        bool is_right = d->given.best != documents->reject_class &&
                        is_among(d->given.best, d->classes, d->class_count);
        c->answered += is_answered;
        c->right += is_answered && is_right;
        c->answered_in_scope +=
            is_answered && !is_among(documents->reject_class, d->classes, d->class_count);
        if (result->needs_curves &&
            !array_push(t, &ranked, (keyed){key_of_real(d->judgement.confidence), is_right}))
            return false;
    }
    return !result->needs_curves || roc_curve_make(t, &ranked, &c->curve);
}

bool test_model(task *t, const input *in, test_result *result)
{
    const tested_documents *documents = &result->documents;
    if (!read_tested_documents(t, in, result->model, &result->policy, result->needs_mistakes,
                               &result->documents))
        return false;
    result->class_names = documents->class_names;
    keyed_array pairs = {0};
    top_sums top = {0};
    if (!outcome_init(t, &result->outcome, strings_count(&result->class_names)))
        return false;
    for (size_t r = 0; r < documents->all.count; r++) {
        const tested_document *d = &documents->all.items[r];
        outcome_add(&result->outcome, d->classes, d->class_count, d->given);
        top_sums_add(&top, d->hits, d->class_count);
        if (!note_confusions(t, d, &pairs) ||
            (d->mistake &&
             !array_push(t, &result->mistakes, (keyed){~key_of_real(d->mistake->sureness), r})))
            return false;
    }
    result->quality = quality_of(&result->outcome);
    result->top = top_quality_of(&top);
    return count_confusions(t, &pairs, result) && keyed_array_sort(t, &result->mistakes) &&
           measure_coverage(t, result) &&
           measure_levels(t, result->model, &result->documents, &result->levels) &&
           rank_documents(t, result);
}
