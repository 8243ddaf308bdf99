/* The jobs that make a matrix in memory from documents. */
#include "api/matrix.h"
#include "api/requests.h"
#include "classify/train/term_choice.h"
#include "export/term_columns.h"
#include "select/kept_terms.h"
#include "text/stemmer_version.h"

struct termsift_vectorizer {
    pool memory;
    feature_block block;
    word_vectors vectors; /* the block's, if it has any */
};

/* What the caller gave. The job's own options lack those that only the command train takes. */
typedef struct given_columns {
    const termsift_options *blocks; /* NULL for plain terms */
    const termsift_terms *terms;
    termsift_vectorizer **result;
} given_columns;

/* Fills in all that follows from the options. */
static bool begin_vectorizer(task *t, const call *c, const text_request *request,
                             termsift_vectorizer *v)
{
    const termsift_options *blocks = ((const given_columns *)c->other)->blocks;
    feature_block *b = &v->block;
    if (!weighting_parse(t, c->options->weighting, &b->weighting) ||
        !settings_make(t, request, &b->settings) ||
        (blocks && blocks->char_ngrams &&
         !piece_sizes_parse(t, blocks->char_ngrams, &b->pieces.sizes)))
        return false;
    b->vectors = blocks && blocks->word_vectors ? &v->vectors : NULL;
    if (b->vectors && !word_vectors_read(t, blocks->word_vectors, &b->settings, &v->vectors))
        return false;
    b->settings.has_marks = has_pieces(b) && b->settings.tokenizer == TOKENIZER_WORDS;
    return true;
}

static bool check_is_text(task *t, const matrix *m, bool needs_text)
{
    return !needs_text || !m->settings.is_vectors ||
           fail_data(t, "--char-ngrams, --separate-fields and --word-vectors need text, and this "
                        "input is vectors");
}

/* The fields' names are known only once the documents are read, so those are then read anew. */
static bool read_to_fit(task *t, const call *c, label_use labels, feature_block *b, matrix *m)
{
    const termsift_options *blocks = ((const given_columns *)c->other)->blocks;
    bool separates = blocks && blocks->separate_fields;
    *m = (matrix){.settings = b->settings, .text_pool = separates ? t->memory : NULL};
    if (!matrix_read(t, &c->input, labels, m) ||
        !check_is_text(t, m, separates || !is_one_block(b)))
        return false;
    if (b->vectors)
        warn_of_foreign_vectors(t, m, b->vectors);
    matrix joined = *m;
    return !separates ||
           (name_fields(t, &joined, m->rows.items[0].text->field_count, &b->settings.fields) &&
            matrix_reanalyze(t, &joined, &b->settings, m));
}

static bool labelled_part(task *t, const matrix *m, bool has_choice, matrix *part)
{
    id_array rows = {0};
    for (uint32_t r = 0; r < m->rows.count; r++)
        if (m->rows.items[r].attributes.is_labelled && !array_push(t, &rows, r))
            return false;
    if (!rows.count)
        return fail_data(t, "there are no labels, and -k needs them to choose terms");
    if (rows.count < m->rows.count)
        send_message(t, has_choice ? TERMSIFT_NOTICE : TERMSIFT_WARNING,
                     "chose the terms without %s that had no %s",
                     counted(m->rows.count - rows.count, "row").text,
                     has_choice ? "chosen class" : "label");
    return matrix_part(t, m, &rows, part);
}

static bool run_fit(task *t, call *c)
{
    const termsift_options *o = c->options;
    selection_request request = {.settings = o->selection};
    termsift_vectorizer v = {0};
    feature_block *b = &v.block;
    matrix m;
    if (!resolve_term_limit(t, o, "info-gain", &request) ||
        !begin_vectorizer(t, c, &o->terms, &v) ||
        !read_to_fit(t, c, request.k ? LABELS_OPTIONAL : LABELS_IGNORED, b, &m))
        return false;
    matrix counted_part = m;
    real_array idf = {0};
    sparse_rows rows;
    termsift_table *table;
    return (!request.k || labelled_part(t, &m, c->input.settings.choice, &counted_part)) &&
           keep_terms(t, &counted_part, &request, &b->terms, &idf) &&
           term_columns_complete(t, b, idf.items, counted_part.rows.count) &&
           term_columns_rows(t, b, &m, &rows) &&
           (table = term_columns_table(t, b, idf.items, counted_part.rows.count)) &&
           return_matrix(t, c, rows, table);
}

termsift_status termsift_matrix_fit(const termsift_data *data, const termsift_options *options,
                                    termsift_matrix **result, termsift_error *error)
{
    given_columns given = {.blocks = options};
    return run_job(run_fit, (call){"vectorize", options, data, .other = &given, .matrix = result},
                   error);
}

static bool take_terms(task *t, const termsift_terms *given, feature_block *b)
{
    bool needs_idf = b->weighting.rarity == 't' || has_pieces(b);
    if (!string_set_reserve(t, &b->terms, MIN(given->count, INT32_MAX)))
        return false;
    for (uint32_t i = 0, id; i < given->count; i++) {
        const char *name = given->terms ? given->terms[i] : NULL;
        if (!name || (needs_idf && (!given->idf || !isfinite(given->idf[i]))))
            return fail_usage(t, "a term is NULL, or has no idf");
        if (!string_set_add(t, &b->terms, slice_of(name), &id))
            return false;
        if (id != i)
            return fail_usage(t, "the term '%s' is given twice", shown(slice_of(name)).text);
    }
    return true;
}

static bool take_fields(task *t, const termsift_terms *given, string_list *fields)
{
    for (size_t i = 0; i < given->field_count; i++) {
        const char *name = given->fields ? given->fields[i] : NULL;
        if (i == MOST_FIELDS || !name || !is_field_name(slice_of(name)))
            return fail_usage(t, "the fields are not those of termsift_matrix_fit");
        if (!strings_add(t, fields, slice_of(name)))
            return false;
    }
    return true;
}

static bool make_vectorizer(task *t, const call *c, termsift_vectorizer *v)
{
    const termsift_terms *given = ((const given_columns *)c->other)->terms;
    text_request request = c->options->terms;
    request.expects_smart = true; /* the fit gave the notice */
    if (!begin_vectorizer(t, c, &request, v))
        return false;
    if (has_pieces(&v->block) && (!given->documents || given->documents > MOST_DOCUMENTS))
        return fail_usage(t, "pieces need the number of documents that the idf is from");
    return take_terms(t, given, &v->block) && take_fields(t, given, &v->block.settings.fields) &&
           term_columns_complete(t, &v->block, given->idf, given->documents);
}

static bool make_rows(task *t, call *c, const feature_block *b)
{
    matrix m = {.settings = b->settings};
    sparse_rows rows;
    bool is_empty =
        c->data && !c->data->paths.count && !c->data->frames.count && !c->data->documents.count;
    return (is_empty || matrix_read(t, &c->input, LABELS_IGNORED, &m)) &&
           check_is_text(t, &m, !is_one_block(b)) && term_columns_rows(t, b, &m, &rows) &&
           return_matrix(t, c, rows, NULL);
}

static bool apply_once(task *t, call *c)
{
    termsift_vectorizer v = {0};
    return make_vectorizer(t, c, &v) && make_rows(t, c, &v.block);
}

termsift_status termsift_matrix_apply(const termsift_data *data, const termsift_options *options,
                                      const char *const *terms, const double *idf, size_t count,
                                      termsift_matrix **result, termsift_error *error)
{
    given_columns given = {.terms = &(termsift_terms){terms, idf, .count = count}};
    return run_job(apply_once,
                   (call){"vectorize", options, data, .other = &given, .matrix = result}, error);
}

static termsift_vectorizer *hand_over(task *t, const termsift_vectorizer *made)
{
    termsift_vectorizer *v = handle_new(made, sizeof *v);
    if (!v) {
        (void)fail_memory(t);
        return NULL;
    }
    block_adopt(&v->memory, &v->block);
    strings_adopt(&v->memory, &v->vectors.words.list);
    pool_adopt(&v->memory, v->vectors.words.slots);
    pool_adopt(&v->memory, v->vectors.values);
    v->block.vectors = made->block.vectors ? &v->vectors : NULL;
    if (settings_adopt(t, &v->memory, &v->block.settings))
        return v;
    handle_free(v);
    return NULL;
}

static bool match_stemmer(task *t, uint64_t stored, feature_block *b)
{
    text_settings *s = &b->settings;
    if (!*s->stem || (!stored && !(stored = stemmer_presume_version(s->stem, &b->terms.list))))
        return true;
    s->stemmer_version = stored;
    return stemmer_match_stored(t, "the vectorizer", &s->stem, &s->stemmer_version);
}

static bool copy_idf(task *t, feature_block *b)
{
    const double *given = b->factors;
    if (!given)
        return true;
    if (!NEW(t, b->factors, term_count_of(b)))
        return false;
    memcpy(b->factors, given, term_count_of(b) * sizeof *given);
    return true;
}

static bool run_new(task *t, call *c)
{
    const given_columns *given = c->other;
    termsift_vectorizer made = {0};
    termsift_vectorizer *v;
    if (!given->terms || !given->result)
        return fail_usage(t, "the terms or the result's address are NULL");
    for (size_t i = 0; i < COUNT_OF(given->terms->reserved); i++)
        if (given->terms->reserved[i])
            return fail_usage(t, "the reserved part of the terms must be zeros");
    if (!make_vectorizer(t, c, &made) || !copy_idf(t, &made.block) ||
        !match_stemmer(t, given->terms->stemmer_version, &made.block) || !(v = hand_over(t, &made)))
        return false;
    bool ok = !c->table || return_table(t, c,
                                        term_columns_table(t, &v->block, given->terms->idf,
                                                           given->terms->documents));
    if (ok)
        *given->result = v;
    else
        handle_free(v);
    return ok;
}

termsift_status termsift_vectorizer_new(const termsift_terms *terms,
                                        const termsift_options *options,
                                        termsift_vectorizer **result, termsift_table **columns,
                                        termsift_error *error)
{
    given_columns given = {options, terms, result};
    if (result)
        *result = NULL;
    return run_job(run_new, (call){"vectorize", options, .other = &given, .table = columns}, error);
}

void termsift_vectorizer_free(termsift_vectorizer *v)
{
    handle_free(v);
}

static bool run_apply(task *t, call *c)
{
    return c->vectorizer ? make_rows(t, c, &c->vectorizer->block)
                         : fail_usage(t, "the vectorizer is NULL");
}

termsift_status termsift_vectorizer_apply(const termsift_vectorizer *v, const termsift_data *data,
                                          const termsift_options *options, termsift_matrix **result,
                                          termsift_error *error)
{
    return run_job(run_apply, (call){"vectorize", options, data, .vectorizer = v, .matrix = result},
                   error);
}
