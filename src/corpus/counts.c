#include "corpus/counts.h"

#include "base/threads.h"
#include "read/classes.h"

#include <math.h>

bool accumulator_prepare(task *t, accumulator *a, size_t terms)
{
    return array_extend(t, &a->cells, terms) && array_reserve(t, &a->touched, terms + 1);
}

bool accumulator_move(task *t, accumulator *a, class_counts *into)
{
    if (!array_reserve(t, &into->terms, a->touched.count))
        return false;
    for (size_t i = 0; i < a->touched.count; i++) {
        uint32_t term = a->touched.items[i];
        accumulator_cell *c = &a->cells.items[term];
        into->terms.items[i] = (term_count){term, c->documents, c->tokens};
        *c = (accumulator_cell){0};
    }
    into->terms.count = a->touched.count;
    a->touched.count = 0;
    return true;
}

void accumulator_release(accumulator *a)
{
    array_release(&a->cells);
    array_release(&a->touched);
}

uint64_t tokens_of_value(double value)
{
    double size = MIN(fabs(value), INT32_MAX); /* fmin and ceil would be calls */
    int64_t whole = (int64_t)size;
    return (uint64_t)whole + ((double)whole < size);
}

uint64_t total_class_tokens(const class_counts *class)
{
    uint64_t tokens = 0;
    for (size_t i = 0; i < class->terms.count; i++)
        tokens += class->terms.items[i].tokens;
    return tokens;
}

typedef struct merger {
    counts *parts, *sum;
    size_t part_count;
    uint32_t **new_terms; /* by part */
    accumulator *accumulators;
} merger;

static bool merge_class(void *context, task *t, size_t worker, size_t class)
{
    merger *m = context;
    accumulator *a = &m->accumulators[worker];
    if (!accumulator_prepare(t, a, strings_count(&m->sum->terms)))
        return false;
    class_counts *sum = &m->sum->classes[class];
    for (size_t p = 0; p < m->part_count; p++) {
        const string_list *names = &m->parts[p].class_names;
        uint32_t own = class_in_sorted(names, strings_at(&m->sum->class_names, class));
        if (own == NO_ID || class_in_sorted(&m->sum->class_names, strings_at(names, own)) != class)
            continue;
        class_counts *part = &m->parts[p].classes[own];
        for (size_t i = 0; i < part->terms.count; i++) {
            term_count count = part->terms.items[i];
            count.term = m->new_terms[p][count.term];
            accumulate(a, count);
        }
        uint64_t documents = sum->documents + part->documents;
        if (part->terms.capacity > sum->terms.capacity) { /* reuses memory that is paged in */
            class_counts smaller = *sum;
            *sum = *part;
            *part = smaller;
        }
        sum->documents = documents;
        array_release(&part->terms);
    }
    return accumulator_move(t, a, sum);
}

static bool merge_totals(task *t, merger *m)
{
    counts *sum = m->sum;
    size_t terms = strings_count(&sum->terms);
    if (!NEW(t, sum->term_documents, terms) || !NEW(t, sum->term_tokens, terms))
        return false;
    uint64_t tokens = 0;
    for (counts *part = m->parts; part < m->parts + m->part_count; part++) {
        const uint32_t *new_terms = m->new_terms[part - m->parts];
        for (size_t i = 0; i < strings_count(&part->terms); i++) {
            sum->term_documents[new_terms[i]] += part->term_documents[i];
            sum->term_tokens[new_terms[i]] += part->term_tokens[i];
            if (__builtin_add_overflow(tokens, part->term_tokens[i], &tokens))
                return fail_data(t, "there are more than 2^64 tokens, which is the limit");
        }
        spellings_renumber(&part->spellings, new_terms);
        if (!spellings_move(t, &part->spellings, &sum->spellings))
            return false;
        strings_release(&part->terms);
        release(part->term_documents);
        release(part->term_tokens);
    }
    return true;
}

static size_t count_spellings(const string_list *names, const spellings *all)
{
    size_t count = 0;
    for (size_t i = 0; i < all->count; i++)
        count += strings_search(names, all->of[i]) != NO_ID;
    return count;
}

/* Keeps one of "1" and "1.0", unless a part has both: a document may then be in both. */
static bool join_spellings(task *t, merger *m)
{
    const string_list *names = &m->sum->class_names;
    string_list kept = {0};
    for (size_t i = 0; i < strings_count(names); i++) {
        slice name = strings_at(names, i);
        spellings all;
        list_spellings(name, &all);
        bool is_dropped = !m->sum->keeps_spellings && class_in_sorted(names, all.of[0]) != i;
        for (const counts *part = m->parts; is_dropped && part < m->parts + m->part_count; part++)
            is_dropped = count_spellings(&part->class_names, &all) < 2;
        if (!is_dropped && !strings_add(t, &kept, name))
            return false;
    }
    m->sum->class_names = kept;
    return true;
}

static bool merge_names(task *t, merger *m)
{
    const string_list **lists;
    uint32_t **new_classes;
    if (!NEW(t, lists, m->part_count) || !NEW(t, m->new_terms, m->part_count) ||
        !NEW(t, new_classes, m->part_count))
        return false;
    for (size_t p = 0; p < m->part_count; p++)
        lists[p] = &m->parts[p].class_names;
    if (!strings_merge(t, lists, m->part_count, &m->sum->class_names, new_classes) ||
        !join_spellings(t, m))
        return false;
    for (size_t p = 0; p < m->part_count; p++)
        lists[p] = &m->parts[p].terms;
    return strings_merge(t, lists, m->part_count, &m->sum->terms, m->new_terms);
}

bool counts_merge(task *t, counts *parts, size_t part_count, counts *sum)
{
    *sum = part_count == 1 ? *parts : (counts){.settings = parts->settings};
    if (part_count == 1)
        return true;
    for (size_t p = 0; p < part_count; p++) {
        sum->documents += parts[p].documents;
        sum->dropped |= parts[p].dropped;
        sum->keeps_spellings |= parts[p].keeps_spellings;
    }
    if (sum->documents > MOST_DOCUMENTS)
        return fail_data(t, "there are more than 4,294,967,295 documents, which is the limit");
    merger m = {.parts = parts, .sum = sum, .part_count = part_count};
    if (!merge_names(t, &m) || !merge_totals(t, &m))
        return false;
    size_t classes = strings_count(&sum->class_names);
    if (classes > MOST_CLASSES)
        return fail_data(t, "there are more than 1,000,000 classes, which is the limit");
    if (!NEW(t, sum->classes, classes) || !NEW(t, m.accumulators, t->job->threads) ||
        !parallel_for(t, NULL, classes, merge_class, &m))
        return false;
    for (size_t i = 0; i < t->job->threads; i++)
        accumulator_release(&m.accumulators[i]);
    for (size_t p = 0; p < part_count; p++)
        release(m.new_terms[p]);
    return true;
}

bool fail_without_terms(task *t, unsigned dropped)
{
    static const char *const causes[] = {"--min-length", "--stopwords", "--strip",
                                         "--tokenizer letters"};
    buffer named = {0};
    for (size_t i = 0; i < COUNT_OF(causes); i++)
        if (dropped & 1U << i &&
            !buffer_print(t, &named, "%s%s", named.count ? " and " : "", causes[i]))
            return false;
    return named.count
               ? fail_data(t, "no term is left after %s", named.items)
               : fail_data(t, "there are no terms: the texts have no words (is --text right?)");
}
