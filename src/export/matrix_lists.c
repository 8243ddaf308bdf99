/* Names the files of a matrix, and writes and reads its lists of terms, classes and options. */
#include "base/wording.h"
#include "export/matrix_files.h"
#include "options/options.h"
#include "platform/overwrite_guard.h"
#include "read/source/text_file.h"
#include "table/escape.h"

#include <inttypes.h>

enum { LISTS_VERSION = 1 };

static const char *const headers[MATRIX_FILES] = {[FILE_TERMS] = "index\tterm\tidf",
                                                  [FILE_CLASSES] = "index\tclass",
                                                  [FILE_OPTIONS] = "option\tvalue"};

static const char *matrix_file_path(task *t, const char *matrix_path, size_t which)
{
    static const char *const suffixes[MATRIX_FILES] = {"", ".terms", ".classes", ".documents",
                                                       ".options"};
    buffer path = {0};
    return buffer_print(t, &path, "%s%s", matrix_path, suffixes[which]) ? path.items : NULL;
}

bool matrix_files_open(task *t, output_file *files, const char *path)
{
    if (!output_open(t, &files[FILE_MATRIX], "the output", path))
        return false;
    if (!files[FILE_MATRIX].target)
        return fail_usage(t, "the matrix must go to a file, so that its lists can go beside it");
    for (size_t i = FILE_MATRIX + 1; i < MATRIX_FILES; i++) {
        const char *list_path = matrix_file_path(t, path, i);
        if (!list_path || !output_open(t, &files[i], "a list beside the matrix", list_path))
            return false;
    }
    return true;
}

static bool write_numbered(task *t, output_file *files, size_t which, const string_list *names,
                           const double *values)
{
    buffer text = {0};
    if (!buffer_print(t, &text, "%s\n", headers[which]))
        return false;
    for (size_t i = 0; i < strings_count(names); i++)
        if (!buffer_print(t, &text, "%zu\t", i + 1) ||
            !append_tsv(t, &text, strings_at(names, i)) ||
            (values && !buffer_print(t, &text, "\t%.17g", values[i])) ||
            !array_push(t, &text, '\n'))
            return false;
    return output_write(t, &files[which], buffer_slice(&text));
}

static bool write_options(task *t, output_file *file, const matrix_lists *lists)
{
    const text_settings *s = &lists->settings;
    buffer text = {0};
    const weighting *w = &lists->weighting;
    if (!buffer_print(t, &text, "%s\nversion\t%d\n", headers[FILE_OPTIONS], LISTS_VERSION) ||
        !buffer_print(t, &text, "vectors\t%s\none-against-rest\t%s\nweighting\t%c%c%c\n",
                      s->is_vectors ? "true" : "false",
                      lists->is_one_against_rest ? "true" : "false", w->frequency, w->rarity,
                      w->length))
        return false;
    for (size_t i = 0; i < SETTING_STOPWORDS; i++)
        if (setting_is_shown(s, i) &&
            (!buffer_print(t, &text, "%s\t", setting_names[i]) || !setting_print(t, s, i, &text) ||
             !array_push(t, &text, '\n')))
            return false;
    if (!buffer_print(t, &text, "tokenizer-version\t%" PRIu64 "\nstemmer-version\t%" PRIu64 "\n",
                      s->tokenizer_version, s->stemmer_version) ||
        !buffer_print(t, &text, "unicode-version\t%s\n", s->unicode_version))
        return false;
    for (size_t i = 0; i < strings_count(&s->stopwords); i++)
        if (!buffer_print(t, &text, "stopword\t") ||
            !append_tsv(t, &text, strings_at(&s->stopwords, i)) || !array_push(t, &text, '\n'))
            return false;
    const string_list *pairs = &lists->class_options;
    for (size_t i = 0; i < strings_count(pairs); i++)
        if (!append_tsv(t, &text, strings_at(pairs, i)) ||
            !array_push(t, &text, i % 2 ? '\n' : '\t'))
            return false;
    return output_write(t, file, buffer_slice(&text));
}

bool matrix_lists_write(task *t, output_file *files, const matrix_lists *lists)
{
    return write_numbered(t, files, FILE_TERMS, &lists->terms.list, lists->idf.items) &&
           write_numbered(t, files, FILE_CLASSES, &lists->classes.list, NULL) &&
           write_options(t, &files[FILE_OPTIONS], lists);
}

typedef struct list_loader {
    matrix_lists *lists;
    termsift_options *stored;
    text_settings origin; /* the settings that are not options */
    string_set stopwords;
    buffer key, value;
    slice rest; /* of the line */
    const char *output;
} list_loader;

/* Takes the current line. Returns false without setting an error if the line is malformed. */
typedef bool line_parser(task *t, list_loader *l);

static bool parse_numbered(task *t, list_loader *l, string_set *set)
{
    uint64_t index;
    uint32_t id;
    size_t count = strings_count(&set->list);
    return parse_whole(buffer_slice(&l->key), &index) && index == count + 1 &&
           string_set_add(t, set, buffer_slice(&l->value), &id) && id == count;
}

static bool parse_term(task *t, list_loader *l)
{
    double idf;
    return parse_real(l->rest, &idf) && parse_numbered(t, l, &l->lists->terms) &&
           array_push(t, &l->lists->idf, idf);
}

static bool parse_class(task *t, list_loader *l)
{
    return !l->rest.data && parse_numbered(t, l, &l->lists->classes);
}

static bool parse_flag(slice value, bool *flag)
{
    *flag = slice_is(value, "true");
    return *flag || slice_is(value, "false");
}

static bool parse_option(task *t, list_loader *l)
{
    uint32_t id;
    uint64_t version;
    slice key = buffer_slice(&l->key);
    slice value = buffer_slice(&l->value);
    if (slice_is(key, "version"))
        return parse_whole(value, &version) &&
               (version <= LISTS_VERSION ||
                fail_data(t, "--lists names files of a newer format; upgrade termsift"));
    if (slice_is(key, "stopword"))
        return string_set_add(t, &l->stopwords, value, &id);
    if (slice_is_among(key, "by merge class against"))
        return strings_add(t, &l->lists->class_options, key) &&
               strings_add(t, &l->lists->class_options, value);
    if (slice_is(key, "one-against-rest"))
        return parse_flag(value, &l->lists->is_one_against_rest);
    if (slice_is(key, "vectors"))
        return parse_flag(value, &l->origin.is_vectors);
    if (slice_is(key, "tokenizer-version"))
        return parse_whole(value, &l->origin.tokenizer_version);
    if (slice_is(key, "stemmer-version"))
        return parse_whole(value, &l->origin.stemmer_version);
    if (slice_is(key, "unicode-version"))
        return (l->origin.unicode_version = copy_text(t, value)) != NULL;
    task parsing = *t; /* a copy, since the message of option_set speaks of a command line */
    return slice_is_among(key, "tokenizer min-length ngrams stem strip language weighting") &&
           (option_set(&parsing, l->stored, key.data, l->value.items) ||
            (parsing.error.status == TERMSIFT_ERROR_MEMORY && fail_memory(t)));
}

static bool load_list(task *t, list_loader *l, const char *matrix_path, size_t which,
                      line_parser *parse_line)
{
    const char *path = matrix_file_path(t, matrix_path, which);
    slice text;
    slice line;
    if (!path || !read_text_file(t, path, &text) ||
        (!is_same_output(matrix_path, l->output) && !guard_add(t, t->job->inputs, path)))
        return false;
    size_t number = 1;
    bool ok = next_line(&text, &line) && slice_is(line, headers[which]);
    for (slice key, value; ok && next_line(&text, &l->rest);) {
        number++;
        l->key.count = l->value.count = 0;
        ok = !l->rest.size ||
             (slice_split(&l->rest, '\t', &key) && slice_split(&l->rest, '\t', &value) &&
              value.size && buffer_append(t, &l->key, key) &&
              append_from_tsv(t, &l->value, value) && parse_line(t, l));
    }
    return ok || (t->error.status == TERMSIFT_OK &&
                  fail_data(t, "%s, line %zu: this is not as vectorize writes it",
                            shown_path(path).text, number));
}

bool matrix_lists_load(task *t, const char *matrix_path, const char *output, matrix_lists *lists)
{
    list_loader l = {.lists = lists,
                     .output = output,
                     .stored = options_resolve(t, NULL, NULL),
                     .origin.unicode_version = ""};
    text_settings *s = &lists->settings;
    uint32_t *new_ids;
    if (!l.stored || !load_list(t, &l, matrix_path, FILE_OPTIONS, parse_option) ||
        !load_list(t, &l, matrix_path, FILE_TERMS, parse_term) ||
        !load_list(t, &l, matrix_path, FILE_CLASSES, parse_class) ||
        !settings_make(t, &l.stored->terms, s) ||
        !strings_sorted_copy(t, &l.stopwords.list, NULL, &s->stopwords, &new_ids) ||
        !weighting_parse(t, l.stored->weighting, &lists->weighting))
        return false;
    l.origin.stem = s->stem;
    l.origin.language = s->language;
    l.origin.tokenizer = s->tokenizer;
    settle_tokenizer_version(&l.origin);
    if (l.origin.tokenizer != s->tokenizer && !*s->language) {
        s->tokenizer = l.origin.tokenizer;
        s->tokenizer_version = l.origin.tokenizer_version;
    }
    s->is_vectors = l.origin.is_vectors;
    if (!settings_check_versions(t, &l.origin, matrix_path))
        return false;
    s->stem = l.origin.stem;
    s->stemmer_version = l.origin.stemmer_version;
    return true;
}
