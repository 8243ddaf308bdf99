#include "corpus/counter.h"

#include "corpus/term_sums.h"

/* What all threads may hold together, and what each needs at least to work well. */
enum { ALL_LOGS = 2 << 20, LEAST_LOG = 32 << 10 };
enum { ALL_WORDS = 512 << 10, LEAST_WORDS = 8 << 10 };
enum { ALL_COMMON_SUMS = 64 };

/* The logs and the common sums only save time, so each gets just one such part of --max-memory. */
enum { LIMIT_PARTS = 32 };

/* A document in a group. The first `ngram_words` of its terms have n-grams that are not logged. */
typedef struct group_member {
    uint32_t start, size, ngram_words;
    uint32_t earlier; /* as document_group.latest */
    bool is_vector;
} group_member;

/* A thread forgets its words once it has more than its share of three times those in the table. */
static void set_most_words(const task *t, counter *c)
{
    c->most_words = MAX(MAX(ALL_WORDS, 3 * c->table->word_count) / t->job->threads, LEAST_WORDS);
}

bool counter_init(task *t, counter *c, count_table *table, const text_settings *settings)
{
    c->table = table;
    size_t threads = MAX(t->job->threads, 2);
    size_t bytes = t->memory->budget->limit / LIMIT_PARTS;
    c->most_logged = MAX(MIN(ALL_LOGS, bytes / sizeof(uint32_t)) / threads, LEAST_LOG);
    set_most_words(t, c);
    size_t all_sums = MIN(ALL_COMMON_SUMS, bytes / (COMMON_TERMS * sizeof(uint64_t)));
    c->most_common = c->most_words < COMMON_TERMS ? 0 : all_sums / threads;
    bool ok = analyzer_init(t, &c->analyzer, settings);
    c->analyzer.leaves_ngrams = table->ngrams > 1;
    return ok;
}

static inline bool add_word(task *t, counter *c, count_target g, term_count count)
{
    uint32_t id = c->table_ids.items[count.term];
    uint32_t *record = batches_next(&c->of_words, 1, id % PARTITIONS);
    record[RECORD_TAG] = g.tag;
    record[RECORD_IDS] = id;
    set_record_counts(record, 1, count.documents * (uint32_t)g.times, count.tokens * g.times);
    return batches_added(t, &c->of_words, id % PARTITIONS);
}

static bool send_sums(task *t, counter *c, count_target g)
{
    const uint32_t *terms = c->summed.items;
    for (size_t i = 0, end = c->summed.count; i < end; i++) {
        __builtin_prefetch(&c->table_ids.items[terms[MIN(i + SUM_AHEAD, end - 1)]]);
        __builtin_prefetch(&c->sums.items[terms[MIN(i + SUM_AHEAD, end - 1)]], 1);
        uint64_t sum = c->sums.items[terms[i]];
        c->sums.items[terms[i]] = 0;
        if (!add_word(t, c, g, count_of_sum(terms[i], sum)))
            return false;
    }
    c->summed.count = 0;
    return true;
}

/* sum_terms has counted one token for each value. */
static bool sum_values(task *t, counter *c, count_target g, group_member m)
{
    for (size_t i = m.start; i < m.start + m.size; i++) {
        term_count more = {c->log.items[i], 0, c->beside.items[i] - 1};
        uint64_t *sum = &c->sums.items[more.term];
        if (count_of_sum(more.term, *sum).tokens + more.tokens <= INT32_MAX)
            *sum += more.tokens << SUM_TOKENS_SHIFT;
        else if (!add_word(t, c, g, more))
            return false;
    }
    return true;
}

static bool add_ngrams(task *t, counter *c, count_target g, group_member m)
{
    word_run words = {c->log.items + m.start, c->beside.items + m.start, m.ngram_words,
                      c->table_ids.items};
    return add_ngram_records(t, &c->of_ngrams, &c->seen, words, g);
}

static bool send_group(task *t, counter *c, document_group *group, count_target g)
{
    const group_member *members = c->members.items;
    for (uint16_t number = 1; group->latest; number = number % MOST_SUMMED_DOCUMENTS + 1) {
        group_member m = members[group->latest - 1];
        if ((group->latest = m.earlier)) {
            const group_member *next = &members[m.earlier - 1];
            __builtin_prefetch(c->log.items + next->start);
            __builtin_prefetch(c->log.items + next->start + next->size - 1);
            __builtin_prefetch(&members[MAX(next->earlier, 1) - 1]);
        }
        sum_terms(c->sums.items, c->log.items + m.start, m.size, number, &c->summed);
        if ((m.is_vector && !sum_values(t, c, g, m)) ||
            (m.ngram_words && !add_ngrams(t, c, g, m)) ||
            (number == MOST_SUMMED_DOCUMENTS && !send_sums(t, c, g)))
            return false;
    }
    return send_sums(t, c, g);
}

static bool send_log(task *t, counter *c)
{
    const string_list *words = &c->analyzer.vocabulary.terms;
    if (!count_table_add_words(t, c->table, words, &c->table_ids) ||
        !array_extend(t, &c->sums, strings_count(words)) ||
        !array_reserve(t, &c->summed, strings_count(words) + 1) ||
        !batches_begin(t, &c->of_words, c->table, 1, c->log.count) ||
        (c->analyzer.leaves_ngrams &&
         !batches_begin(t, &c->of_ngrams, c->table, c->table->ngrams, c->log.count)))
        return false;
    for (size_t shard = 0; shard < RECORD_SHARDS; shard++) /* so that batches have long runs */
        for (size_t i = 0; i < c->logged_classes.count; i++) {
            uint32_t class = c->logged_classes.items[i];
            count_target g = {TAG_FIRST_CLASS + class, 1};
            if (shard_of_tag(g.tag) == shard && !send_group(t, c, &c->classes.items[class], g))
                return false;
        }
    for (size_t i = 0; i < c->logged_corrections.count; i++) {
        uint64_t classes = c->logged_corrections.items[i];
        if (!send_group(t, c, &c->corrections.items[classes],
                        (count_target){TAG_CORRECTION, 1 - classes}))
            return false;
    }
    c->log.count = c->members.count = c->logged_classes.count = c->logged_corrections.count = 0;
    set_most_words(t, c);
    return batches_send_all(t, &c->of_words) && batches_send_all(t, &c->of_ngrams);
}

/* After send_log. */
static bool send_common_sums(task *t, counter *c)
{
    if (c->common.count && !batches_begin(t, &c->of_words, c->table, 1, COMMON_TERMS))
        return false;
    for (common_sums *own = c->common.items; own && own < c->common.items + c->common.count;
         own++) {
        count_target g = {TAG_FIRST_CLASS + own->class, 1};
        for (uint32_t term = 0; term < COMMON_TERMS; term++)
            if (own->sums[term] && !add_word(t, c, g, count_of_sum(term, own->sums[term])))
                return false;
        c->classes.items[own->class].common = 0;
        c->classes.items[own->class].tokens = 0;
        release(own->sums);
    }
    c->common.count = 0;
    return batches_send_all(t, &c->of_words);
}

/* After send_log. The analyzer is of no use afterwards. */
static bool send_spellings(task *t, counter *c)
{
    spelling_list *list = &c->analyzer.spellings;
    id_array ids = {0};
    if (!analyzer_gather_spellings(t, &c->analyzer) ||
        !count_table_add_words(t, c->table, &list->texts, &ids))
        return false;
    for (size_t i = 0; i < ids.count; i++) {
        spelling_count count = list->counts.items[i];
        if (!add_word(t, c, (count_target){TAG_SPELLING | ids.items[i], 1},
                      (term_count){count.term, 0, count.tokens}))
            return false;
    }
    array_release(&ids);
    spellings_release(list);
    c->dropped |= c->analyzer.dropped;
    return batches_send_all(t, &c->of_words);
}

static bool join_group(task *t, counter *c, group_array *groups, id_array *logged, size_t index,
                       group_member m)
{
    if (!array_extend(t, groups, index + 1))
        return false;
    document_group *group = &groups->items[index];
    group->documents++;
    if (!m.size)
        return true;
    m.earlier = group->latest;
    group->latest = (uint32_t)c->members.count + 1;
    return (m.earlier || array_push(t, logged, (uint32_t)index)) && array_push(t, &c->members, m);
}

/* A log that outgrows a small input takes its full size at once, and leaves no smaller copies. */
static bool reserve_log(task *t, const counter *c, id_array *log, size_t size)
{
    size_t full = c->most_logged + LEAST_LOG;
    return array_reserve(t, log, size > LEAST_LOG ? MAX(size, full) : size);
}

static bool log_terms(task *t, counter *c, group_member m)
{
    const analyzer *a = &c->analyzer;
    size_t end = c->log.count += m.size;
    if (!reserve_log(t, c, &c->log, end + SUM_AHEAD) ||
        ((m.is_vector || m.ngram_words) && !reserve_log(t, c, &c->beside, end)))
        return false;
    memcpy(c->log.items + m.start, a->terms.items, m.size * sizeof *c->log.items);
    memset(c->log.items + end, 0, SUM_AHEAD * sizeof *c->log.items);
    for (size_t i = end; i < MIN(end + m.size + SUM_AHEAD, c->log.capacity); i += SUM_AHEAD)
        __builtin_prefetch(c->log.items + i, 1); /* for the next document */
    if (m.ngram_words)
        memcpy(c->beside.items + m.start, a->counts_runs ? a->spelled.items : a->terms.items,
               m.ngram_words * sizeof *c->beside.items);
    for (size_t i = 0; m.is_vector && i < m.size; i++)
        c->beside.items[m.start + i] = (uint32_t)tokens_of_value(a->values[i].value);
    return true;
}

/* Takes the common terms out of the analyzer's, if the class has sums for them or has earned some.
 * Sets `is_full` if those can take no further document. */
static bool take_common_terms(task *t, counter *c, uint32_t class, bool *is_full)
{
    id_array *terms = &c->analyzer.terms;
    if (!array_extend(t, &c->classes, (size_t) class + 1))
        return false;
    document_group *group = &c->classes.items[class];
    group->tokens += terms->count;
    if (!group->common) {
        if (group->tokens < COMMON_TERMS || c->common.count == c->most_common)
            return true;
        common_sums fresh = {.class = class};
        if (!NEW_TABLE(t, fresh.sums, COMMON_TERMS) || !array_push(t, &c->common, fresh))
            return false;
        group->common = (uint32_t)c->common.count;
    }
    common_sums *own = &c->common.items[group->common - 1];
    terms->count =
        sum_common_terms(t->job->kernels, own->sums, terms->items, terms->count, ++own->documents);
    *is_full = own->documents == MOST_SUMMED_DOCUMENTS || group->tokens > INT32_MAX / 2;
    return true;
}

static bool log_document(task *t, counter *c, const document *d)
{
    const analyzer *a = &c->analyzer;
    group_member m = {(uint32_t)c->log.count, (uint32_t)a->terms.count, (uint32_t)a->ngram_words,
                      .is_vector = d->is_vector};
    if (m.size && !log_terms(t, c, m))
        return false;
    for (size_t i = 0; i < d->class_count; i++)
        if (!join_group(t, c, &c->classes, &c->logged_classes, d->classes[i], m))
            return false;
    return d->class_count == 1 ||
           join_group(t, c, &c->corrections, &c->logged_corrections, d->class_count, m);
}

bool counter_add(task *t, counter *c, const document *d, text_faults *faults)
{
    analyzer *a = &c->analyzer;
    bool is_plain = d->class_count == 1 && !d->is_vector && !a->leaves_ngrams;
    bool are_sums_full = false;
    if (!analyze(t, a, d, faults) ||
        (is_plain && !take_common_terms(t, c, *d->classes, &are_sums_full)) ||
        !log_document(t, c, d))
        return false;
    size_t logged = c->log.count + c->members.count * (sizeof(group_member) / sizeof(uint32_t));
    size_t words = strings_count(&a->vocabulary.terms);
    if (logged < c->most_logged && words <= c->most_words && !are_sums_full)
        return true;
    if (!send_log(t, c))
        return false;
    if (words <= c->most_words - c->most_words / 8)
        return !are_sums_full || send_common_sums(t, c);
    if (!send_common_sums(t, c) || !send_spellings(t, c))
        return false;
    c->table_ids.count = 0;
    return analyzer_restart(t, a);
}

bool counter_finish(task *t, counter *c)
{
    return send_log(t, c) && send_common_sums(t, c) && send_spellings(t, c);
}

void counter_close(counter *c)
{
    analyzer_finish(&c->analyzer);
    strings_release(&c->analyzer.vocabulary.terms);
    void *arrays[] = {c->table_ids.items,      c->log.items,         c->beside.items,
                      c->members.items,        c->corrections.items, c->logged_classes.items,
                      c->sums.items,           c->summed.items,      c->logged_corrections.items,
                      c->seen.positions.items, c->common.items,      c->of_words.cells.items,
                      c->of_ngrams.cells.items};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        release(arrays[i]);
    *c = (counter){.classes = c->classes, .dropped = c->dropped};
}
