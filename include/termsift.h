/* termsift: find the words that tell classes of labelled text apart.
 *
 * Describe the documents with a termsift_data, set options by the names that the command line uses,
 * and call one of the jobs. Text is UTF-8. The library has no global state: jobs may run at the
 * same time, and share handles that nobody changes meanwhile. Every _free accepts NULL. */
#ifndef TERMSIFT_H
#define TERMSIFT_H

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TERMSIFT_API __attribute__((visibility("default")))

/* The library's version, as "major.minor.patch". */
TERMSIFT_API const char *termsift_version(void);

/* Errors */

typedef enum termsift_status {
    TERMSIFT_OK = 0,
    TERMSIFT_ERROR_USAGE = 1,  /* an option or argument is wrong, whatever the data */
    TERMSIFT_ERROR_DATA = 2,   /* the input is malformed, or does not suit the job */
    TERMSIFT_ERROR_IO = 3,     /* a read or a write failed */
    TERMSIFT_ERROR_MEMORY = 4, /* out of memory, or past max-memory */
    TERMSIFT_ERROR_CANCELLED = 5
} termsift_status;

/* Filled by a call that fails. Pass NULL if the status is enough. */
typedef struct termsift_error {
    termsift_status status;
    char message[1024];   /* the cause and, for bad input, its file and line */
    char suggestion[256]; /* command-line options that would probably help, or "" */
    uint64_t reserved[8]; /* room for later versions */
} termsift_error;

/* Options */

typedef struct termsift_options termsift_options;

/* Every option at its default. NULL when out of memory. */
TERMSIFT_API termsift_options *termsift_options_new(void);
TERMSIFT_API void termsift_options_free(termsift_options *options);

/* Sets an option by its name without the leading dashes: ("min-df", "5"). A flag takes "true" or
 * "false". A repeatable option gains a value; any other has its value replaced. A job ignores the
 * options that do not concern it. */
TERMSIFT_API termsift_status termsift_options_set(termsift_options *options, const char *name,
                                                  const char *value, termsift_error *error);

typedef enum termsift_level {
    TERMSIFT_NOTICE = 0, /* what was read or passed over; the option "quiet" drops these */
    TERMSIFT_WARNING = 1 /* the result may not be what was meant */
} termsift_level;

/* Both callbacks run on the thread that called the job. `total` is 0 when it is not known; a
 * result other than 0 cancels the job. */
typedef void termsift_message_callback(void *user, termsift_level level, const char *message);
typedef int termsift_progress_callback(void *user, const char *stage, uint64_t done,
                                       uint64_t total);

TERMSIFT_API void termsift_options_on_message(termsift_options *options,
                                              termsift_message_callback *callback, void *user);
TERMSIFT_API void termsift_options_on_progress(termsift_options *options,
                                               termsift_progress_callback *callback, void *user);

/* Data */

typedef struct termsift_data termsift_data;

/* No documents yet. NULL when out of memory. */
TERMSIFT_API termsift_data *termsift_data_new(void);
TERMSIFT_API void termsift_data_free(termsift_data *data);

/* Adds a file, a folder, an archive, a count file, or "-" for standard input. Jobs read it. */
TERMSIFT_API termsift_status termsift_data_add_path(termsift_data *data, const char *path,
                                                    termsift_error *error);

/* Adds a data frame: the record batches of a stream in Arrow's C stream interface. This call reads
 * the stream to its end and releases it, even if it fails. The batches are held without a copy
 * until termsift_data_free, and must be valid Arrow. Jobs read frames after the paths, like files
 * with columns, except that only the option "id" gives their rows names. */
struct ArrowArrayStream;
TERMSIFT_API termsift_status termsift_data_add_arrow(termsift_data *data,
                                                     struct ArrowArrayStream *rows,
                                                     termsift_error *error);

/* Adds a copy of one document; jobs read these after the frames. With label_count 0 it is in no
 * class. With only empty labels it is unlabelled, like a row whose label cell is empty. */
TERMSIFT_API termsift_status termsift_data_add_document(termsift_data *data, const char *text,
                                                        size_t text_size, const char *const *labels,
                                                        size_t label_count, termsift_error *error);

/* Adds a copy of one vector, like a line of an svmlight file. The term of a column is its decimal
 * number. Columns may come in any order, and the values of one that repeats are added. Values are
 * kept in single precision. Labels are as for a document. */
TERMSIFT_API termsift_status termsift_data_add_vector(termsift_data *data, const uint32_t *columns,
                                                      const double *values, size_t count,
                                                      const char *const *labels, size_t label_count,
                                                      termsift_error *error);

/* Tables: the results of jobs, with the columns that the command prints. Later versions may add
 * columns after the present ones. */

typedef struct termsift_table termsift_table;

typedef enum termsift_type {
    TERMSIFT_TEXT = 0,
    TERMSIFT_INTEGER = 1,
    TERMSIFT_REAL = 2
} termsift_type;

#define TERMSIFT_NO_COLUMN ((size_t)-1)

TERMSIFT_API void termsift_table_free(termsift_table *table);
TERMSIFT_API size_t termsift_table_rows(const termsift_table *table);
TERMSIFT_API size_t termsift_table_columns(const termsift_table *table);
TERMSIFT_API const char *termsift_table_column_name(const termsift_table *table, size_t column);
TERMSIFT_API termsift_type termsift_table_column_type(const termsift_table *table, size_t column);
TERMSIFT_API size_t termsift_table_find_column(const termsift_table *table, const char *name);

/* A cell. Out of range, or in a column of the other kind, text is NULL and a number is NaN. So is
 * an empty number. Text lives as long as the table. */
TERMSIFT_API const char *termsift_table_text(const termsift_table *table, size_t row,
                                             size_t column);
TERMSIFT_API double termsift_table_number(const termsift_table *table, size_t row, size_t column);

/* The result in a few sentences, such as compare's recommendation; or "". */
TERMSIFT_API const char *termsift_table_summary(const termsift_table *table);

/* A further table of the same result, such as test's "totals"; or NULL. It lives as long as
 * `table`, and is not freed by itself. */
TERMSIFT_API const termsift_table *termsift_table_part(const termsift_table *table,
                                                       const char *name);

/* Writes the table in the options' output-format. Its default follows the path's ending, else it
 * is "table" on a terminal and "tsv" elsewhere. A file is replaced whole or not at all. A table of
 * termsift_suggest replaces only an empty file, or such a sheet without labels. */
TERMSIFT_API termsift_status termsift_table_write(const termsift_table *table,
                                                  const termsift_options *options, FILE *stream,
                                                  termsift_error *error);
TERMSIFT_API termsift_status termsift_table_save(const termsift_table *table,
                                                 const termsift_options *options, const char *path,
                                                 termsift_error *error);

/* Jobs. `options` may be NULL for the defaults. On failure *result is NULL.
 *
 * No job writes over a file that it was given: one of the data's paths, or a file that an option
 * names. That is a usage error, and so is saving a table or a model over a file that its job was
 * given. Only termsift_count may replace an uncompressed count file that it reads. */

/* Tells before a long job, such as "select", whether its result could be saved to `path`, or with
 * NULL written to standard output: the path and the option "report" must be writable; neither they
 * nor standard output may be an input or the model; and they may not be one file. It warns if a
 * name's ending stands for another format. `data` and `model_path` may be NULL. */
TERMSIFT_API termsift_status termsift_output_check(const char *command, const termsift_data *data,
                                                   const char *model_path,
                                                   const termsift_options *options,
                                                   const char *path, termsift_error *error);

/* The top terms of each class. With the option "unit" set to "tokens", the table also has their
 * tokens, rates per million, Log Ratio and dispersion. */
TERMSIFT_API termsift_status termsift_select(const termsift_data *data,
                                             const termsift_options *options,
                                             termsift_table **result, termsift_error *error);

/* Cross-validates selectors: a row for each method, variant and split, the best method first. */
TERMSIFT_API termsift_status termsift_compare(const termsift_data *data,
                                              const termsift_options *options,
                                              termsift_table **result, termsift_error *error);

/* What is wrong with labelled data, worst first: kind, document, label, other, score, text; and the
 * part "totals". `test` has documents to check for leaks and drift, or is NULL. Unlike the files
 * that the option "test" names, it is read without "text", "keep" and "where": its text
 * is in the columns that have the same names as the data's. */
TERMSIFT_API termsift_status termsift_audit(const termsift_data *data, const termsift_data *test,
                                            const termsift_options *options,
                                            termsift_table **result, termsift_error *error);

/* Writes a count file, which termsift_select and termsift_count accept as data. */
TERMSIFT_API termsift_status termsift_count(const termsift_data *data,
                                            const termsift_options *options, const char *path,
                                            termsift_error *error);

/* Writes an svmlight matrix to `path`, and its lists to path.terms, .classes, .documents and
 * .options. */
TERMSIFT_API termsift_status termsift_vectorize(const termsift_data *data,
                                                const termsift_options *options, const char *path,
                                                termsift_error *error);

/* Labels documents by the rules of the options "rules" (a file) and "rule" (the text of one or
 * more): document, label, probability, passage. If any document has a label, the table has the part
 * "rules". The other two stream, like termsift_predict_write and _save. */
TERMSIFT_API termsift_status termsift_match(const termsift_data *data,
                                            const termsift_options *options,
                                            termsift_table **result, termsift_error *error);
TERMSIFT_API termsift_status termsift_match_write(const termsift_data *data,
                                                  const termsift_options *options, FILE *stream,
                                                  termsift_error *error);
TERMSIFT_API termsift_status termsift_match_save(const termsift_data *data,
                                                 const termsift_options *options, const char *path,
                                                 termsift_error *error);

/* The documents that best fit a query: rank, document, score, passage. */
TERMSIFT_API termsift_status termsift_search(const char *query, const termsift_data *data,
                                             const termsift_options *options,
                                             termsift_table **result, termsift_error *error);

/* A concordance: a row for each occurrence of a word, a phrase or a rule's expression, in the order
 * of the input: document, label, left, match, right. The other two stream, like
 * termsift_predict_write and _save. */
TERMSIFT_API termsift_status termsift_kwic(const char *query, const termsift_data *data,
                                           const termsift_options *options, termsift_table **result,
                                           termsift_error *error);
TERMSIFT_API termsift_status termsift_kwic_write(const char *query, const termsift_data *data,
                                                 const termsift_options *options, FILE *stream,
                                                 termsift_error *error);
TERMSIFT_API termsift_status termsift_kwic_save(const char *query, const termsift_data *data,
                                                const termsift_options *options, const char *path,
                                                termsift_error *error);

/* Every selector: name, alias, formula, better, smoothing, use. */
TERMSIFT_API termsift_status termsift_methods_list(termsift_table **result, termsift_error *error);

/* The options of a command, such as "select" or "axioms check": name, value (empty for a flag),
 * default, group, help. */
TERMSIFT_API termsift_status termsift_options_list(const char *command, termsift_table **result,
                                                   termsift_error *error);

/* Scores as functions. `score_name` is as for the option "method", such as "formula:(x-y)/(x+y)".
 */

/* A row for each axiom: axiom, holds, witness, basis. */
TERMSIFT_API termsift_status termsift_axioms_check(const char *score_name,
                                                   const termsift_options *options,
                                                   termsift_table **result, termsift_error *error);

/* A row for each coefficient, and the part "totals": l2_error, method. */
TERMSIFT_API termsift_status termsift_axioms_taylor(const char *score_name,
                                                    const termsift_options *options,
                                                    termsift_table **result, termsift_error *error);

/* Two rows: the formula that selects best, and the best named score. `recommended` is 1 in one. */
TERMSIFT_API termsift_status termsift_axioms_search(const termsift_data *data,
                                                    const termsift_options *options,
                                                    termsift_table **result, termsift_error *error);

/* Matrices: what termsift_vectorize writes, but in memory, and with a row for every document. */

typedef struct termsift_matrix termsift_matrix;

/* Chooses the terms, as by the options "k", "min-df" and so on. With "k", only the labelled
 * documents count for that and for the idf; without it no labels are needed. It also takes train's
 * options "char-ngrams", "separate-fields" and "word-vectors". */
TERMSIFT_API termsift_status termsift_matrix_fit(const termsift_data *data,
                                                 const termsift_options *options,
                                                 termsift_matrix **result, termsift_error *error);

/* Uses the distinct `terms` that are given, and no other columns. `idf` may be NULL unless the
 * weighting needs it. Each call goes through all the terms; a termsift_vectorizer does so once. */
TERMSIFT_API termsift_status termsift_matrix_apply(const termsift_data *data,
                                                   const termsift_options *options,
                                                   const char *const *terms, const double *idf,
                                                   size_t count, termsift_matrix **result,
                                                   termsift_error *error);
TERMSIFT_API void termsift_matrix_free(termsift_matrix *m);

/* Compressed sparse rows: row r has the places from starts[r] up to starts[r + 1] of the other two
 * arrays, with rising columns. These live as long as the matrix. */
TERMSIFT_API size_t termsift_matrix_rows(const termsift_matrix *m);
TERMSIFT_API const uint64_t *termsift_matrix_starts(const termsift_matrix *m);
TERMSIFT_API const uint32_t *termsift_matrix_columns(const termsift_matrix *m);
TERMSIFT_API const double *termsift_matrix_values(const termsift_matrix *m);

/* After termsift_matrix_fit, a row for each column: term, idf. Else NULL. The terms come first, in
 * byte order, and then any pieces and dimensions of word vectors. The part "totals" has the numbers
 * of terms and documents, and the digits of stemmer_version; "fields" has the names of separate
 * fields. */
TERMSIFT_API const termsift_table *termsift_matrix_terms(const termsift_matrix *m);

/* What termsift_matrix_terms says of the terms alone. Only pieces need `documents`. */
typedef struct termsift_terms {
    const char *const *terms;
    const double *idf;
    size_t count;
    const char *const *fields;
    size_t field_count;
    uint64_t documents;
    uint64_t stemmer_version; /* to notice a changed stemmer; if 0, it is guessed from the terms */
    uint64_t reserved[8];     /* room for later versions; must be zeros */
} termsift_terms;

/* Makes the rows of further documents, at a cost that does not grow with the terms. Threads may
 * share one. */
typedef struct termsift_vectorizer termsift_vectorizer;

/* Takes the options of the fit. It copies all that it needs of `terms`.
 * `columns` may be NULL; it gets the table of termsift_matrix_terms. */
TERMSIFT_API termsift_status termsift_vectorizer_new(const termsift_terms *terms,
                                                     const termsift_options *options,
                                                     termsift_vectorizer **result,
                                                     termsift_table **columns,
                                                     termsift_error *error);
TERMSIFT_API void termsift_vectorizer_free(termsift_vectorizer *v);

/* Of the options, those for terms and weights are ignored. */
TERMSIFT_API termsift_status termsift_vectorizer_apply(const termsift_vectorizer *v,
                                                       const termsift_data *data,
                                                       const termsift_options *options,
                                                       termsift_matrix **result,
                                                       termsift_error *error);

/* Classifiers. A model never changes, so threads may share one. */

typedef struct termsift_model termsift_model;

/* `trial_table` may be NULL. It gets the figures on the held-out folds: one row, or none if nothing
 * was held out; for the classifier "auto", all that was tried and then the learning curve. */
TERMSIFT_API termsift_status termsift_train(const termsift_data *data,
                                            const termsift_options *options, termsift_model **model,
                                            termsift_table **trial_table, termsift_error *error);
TERMSIFT_API void termsift_model_free(termsift_model *model);

/* A file is replaced whole or not at all, and is checked in full when it is loaded. */
TERMSIFT_API termsift_status termsift_model_save(const termsift_model *model,
                                                 const termsift_options *options, const char *path,
                                                 termsift_error *error);
TERMSIFT_API termsift_status termsift_model_load(const char *path, const termsift_options *options,
                                                 termsift_model **model, termsift_error *error);

/* The same bytes, to a stream and from memory. */
TERMSIFT_API termsift_status termsift_model_write(const termsift_model *model,
                                                  const termsift_options *options, FILE *stream,
                                                  termsift_error *error);
TERMSIFT_API termsift_status termsift_model_from_bytes(const void *bytes, size_t size,
                                                       const termsift_options *options,
                                                       termsift_model **model,
                                                       termsift_error *error);

/* All of a linear model as JSON, to a file or a stream; and a model from such a file, which may
 * have been edited or written by hand. */
TERMSIFT_API termsift_status termsift_model_save_json(const termsift_model *model,
                                                      const termsift_options *options,
                                                      const char *path, termsift_error *error);
TERMSIFT_API termsift_status termsift_model_write_json(const termsift_model *model,
                                                       const termsift_options *options,
                                                       FILE *stream, termsift_error *error);
TERMSIFT_API termsift_status termsift_model_load_json(const char *path,
                                                      const termsift_options *options,
                                                      termsift_model **model,
                                                      termsift_error *error);

/* The terms that the model knows, from 0; NULL after the last. They live as long as the model. */
TERMSIFT_API const char *termsift_model_term(const termsift_model *model, size_t index);

/* A copy of the model with these notes in place of its own: up to 1,000 named texts, which its file
 * keeps and which change no answer. Start a name with your program's, as in "python.labels". */
TERMSIFT_API termsift_status termsift_model_with_notes(const termsift_model *model,
                                                       const char *const *names,
                                                       const char *const *values, size_t count,
                                                       termsift_model **copy,
                                                       termsift_error *error);

/* A row for each note: name, value. The parts "stopwords" (word) and "hierarchy" (child, parent)
 * have the lists that termsift_inspect only counts, and "text_columns" (name) the columns that were
 * trained on. If training chose stems and shows them as words, "stems" (stem) has each term's. */
TERMSIFT_API termsift_status termsift_model_notes(const termsift_model *model,
                                                  termsift_table **result, termsift_error *error);

/* The column document, and a column d_CLASS for each class. The highest value wins. With two
 * classes, or several labels a document, scores are shifted so that a class is given above 0.
 * Where none is above 0, termsift_predict still gives a multi-label model's best label, unless the
 * option allow-no-label is set. */
TERMSIFT_API termsift_status termsift_decision_values(const termsift_model *model,
                                                      const termsift_data *data,
                                                      const termsift_options *options,
                                                      termsift_table **result,
                                                      termsift_error *error);

/* The weights behind those values, with a column for each class: a row for each of the terms of
 * termsift_model_term, and last the constants. It is a usage error unless the model is linear, with
 * weights for each class. */
TERMSIFT_API termsift_status termsift_model_weights(const termsift_model *model,
                                                    const termsift_options *options,
                                                    termsift_matrix **result,
                                                    termsift_error *error);

/* Labels documents: document, label, probability. */
TERMSIFT_API termsift_status termsift_predict(const termsift_model *model,
                                              const termsift_data *data,
                                              const termsift_options *options,
                                              termsift_table **result, termsift_error *error);

/* The same, written as by termsift_table_write and _save while the data is read, in constant
 * memory. Any of the job's threads may write to `stream`, one at a time. */
TERMSIFT_API termsift_status termsift_predict_write(const termsift_model *model,
                                                    const termsift_data *data,
                                                    const termsift_options *options, FILE *stream,
                                                    termsift_error *error);
TERMSIFT_API termsift_status termsift_predict_save(const termsift_model *model,
                                                   const termsift_data *data,
                                                   const termsift_options *options,
                                                   const char *path, termsift_error *error);

/* What the option "explain" shows, with a row for each term: document, label, probability, term,
 * contribution, rival. A label without any has one row with an empty term. */
TERMSIFT_API termsift_status termsift_explain(const termsift_model *model,
                                              const termsift_data *data,
                                              const termsift_options *options,
                                              termsift_table **result, termsift_error *error);

/* The unlabelled documents that the model is least sure of: document, label, text. The part
 * "guesses" has the model's answer for each row, and "classes" the names to choose from. Saved as
 * xlsx, the table has the guess beside the label, and the classes in a drop-down list. */
TERMSIFT_API termsift_status termsift_suggest(const termsift_model *model,
                                              const termsift_data *data,
                                              const termsift_options *options,
                                              termsift_table **result, termsift_error *error);

/* A row for each class, and the parts "totals" and "confusions". The options "errors" and "report"
 * write their files too. */
TERMSIFT_API termsift_status termsift_test(const termsift_model *model, const termsift_data *data,
                                           const termsift_options *options, termsift_table **result,
                                           termsift_error *error);

/* Each class's heaviest terms, and the parts "model", "settings" and "classes". */
TERMSIFT_API termsift_status termsift_inspect(const termsift_model *model,
                                              const termsift_options *options,
                                              termsift_table **result, termsift_error *error);

/* Selecting across machines, with no process holding the whole vocabulary. Count each part of the
 * corpus into the same number of shards, bring the shards with one index together, digest them, and
 * select from all the digests. The result is that of termsift_select on the whole corpus, for any
 * score that needs only counts. Give every step the same options.
 *
 * Shards and digests are not for storing: only this version of the library reads them. */

/* Receives a shard or a digest on the calling thread; the bytes last only for the call. A result
 * other than 0 cancels the job. */
typedef int termsift_shard_callback(void *user, size_t index, const void *bytes, size_t size);

/* Gives `shard_count` shards, from 1 to 65,536, even if there are no documents. Warnings about the
 * documents travel in them, and termsift_shards_select gives their totals. */
TERMSIFT_API termsift_status termsift_shards_count(const termsift_data *data,
                                                   const termsift_options *options,
                                                   size_t shard_count,
                                                   termsift_shard_callback *callback, void *user,
                                                   termsift_error *error);

/* Adds up shards with one index into one, in any order and grouping. */
TERMSIFT_API termsift_status termsift_shards_merge(const void *const *shards, const size_t *sizes,
                                                   size_t count, const termsift_options *options,
                                                   termsift_shard_callback *callback, void *user,
                                                   termsift_error *error);

/* Adds up all the shards with one index, and keeps only what selecting needs. */
TERMSIFT_API termsift_status termsift_shards_digest(const void *const *shards, const size_t *sizes,
                                                    size_t count, const termsift_options *options,
                                                    termsift_shard_callback *callback, void *user,
                                                    termsift_error *error);

/* Takes one digest for each index, in any order. */
TERMSIFT_API termsift_status termsift_shards_select(const void *const *digests, const size_t *sizes,
                                                    size_t count, const termsift_options *options,
                                                    termsift_table **result, termsift_error *error);

/* Training across machines, with no process holding all the documents. A driver runs
 * termsift_rounds_train, and has workers answer its requests by termsift_rounds_answer. The model
 * does not depend on how the documents are shared out. Give both functions the same options.
 *
 * Like shards, requests and answers are not for storing. */

typedef enum termsift_round {
    TERMSIFT_ROUND_COUNT = 0,   /* answer for all the documents, and add the answers up */
    TERMSIFT_ROUND_PREPARE = 1, /* answer for all the documents, and keep the answers: the lots */
    TERMSIFT_ROUND_SOLVE = 2    /* answer for all the lots, and add the answers up */
} termsift_round;

/* Runs a round, on the calling thread. The request lasts only for the call. Unless the round
 * prepares, it sets *answer to the sum, which must last until the next call or the end of the job.
 * A result other than 0 cancels the job. */
typedef int termsift_round_callback(void *user, termsift_round round, const void *request,
                                    size_t request_size, const void **answer, size_t *answer_size);

/* Like termsift_train, for the classifier "svm" on text. */
TERMSIFT_API termsift_status termsift_rounds_train(const termsift_options *options,
                                                   termsift_round_callback *callback, void *user,
                                                   termsift_model **model,
                                                   termsift_table **trial_table,
                                                   termsift_error *error);

/* Gives one answer: the sum of that for `data`, which may be NULL, and of the `inputs`. These are
 * lots, or answers to the same request, in any order and grouping. A round that prepares takes only
 * `data`, and gives any number of lots; one that solves takes only `inputs`. */
TERMSIFT_API termsift_status termsift_rounds_answer(const void *request, size_t request_size,
                                                    const termsift_data *data,
                                                    const void *const *inputs, const size_t *sizes,
                                                    size_t count, const termsift_options *options,
                                                    termsift_shard_callback *callback, void *user,
                                                    termsift_error *error);

/* Polytopes of the functions that meet the axioms. Their cells are exact fractions, as text. */

/* A row for each vertex and a column for each coefficient, and the parts "counts" and "basis". An
 * empty or unbounded polytope is a usage error. */
TERMSIFT_API termsift_status termsift_axioms_vertices(const termsift_options *options,
                                                      termsift_table **result,
                                                      termsift_error *error);

/* Its equations (= 0) and inequalities (>= 0): kind, constant, and the coefficients' factors. In
 * the output-format "table" this is written as an .ine file, the input of lrs. */
TERMSIFT_API termsift_status termsift_axioms_constraints(const termsift_options *options,
                                                         termsift_table **result,
                                                         termsift_error *error);

#ifdef __cplusplus
}
#endif

#endif
