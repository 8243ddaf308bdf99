/* Fails each allocation of a job in turn. The job must say that it is out of memory, or give what
 * it gives otherwise; and it must leave no memory, descriptor or file behind. */
#include "failing_allocator.h"
#include "sample_files.h"

#include <termsift.h>

#include <dirent.h>
#include <locale.h>
#include <poll.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cmocka.h>

#define OUTPUT "out/file"

static const struct {
    const char *label, *text;
} documents[] = {
    {"tea", "green tea leaves"},   {"café", "roasted coffee beans"},
    {"tea", "a pot of black tea"}, {"café", "black coffee, naturally"},
    {"tea", "tea and scones"},     {"café", "coffee uncharacteristically"},
    {"milk", "milk and cream"},    {"milk", "a pot of warm milk"},
};

/* What a job needs and makes. */
typedef struct trial {
    termsift_options *options;
    termsift_data *data;
    termsift_model *model;
    termsift_table *table;
    termsift_error error;
} trial;

typedef struct scenario {
    const char *name;
    termsift_status (*job)(trial *t);
    const char *path;    /* NULL for documents in memory */
    const char *options; /* name=value, separated by spaces */
} scenario;

/* A job's messages, table and files, end to end. Writing to it allocates nothing. */
static char transcript_bytes[1 << 19];
static FILE *transcript;

static termsift_status run_select(trial *t)
{
    return termsift_select(t->data, t->options, &t->table, &t->error);
}

static termsift_status run_compare(trial *t)
{
    return termsift_compare(t->data, t->options, &t->table, &t->error);
}

static termsift_status run_audit(trial *t)
{
    return termsift_audit(t->data, t->data, t->options, &t->table, &t->error);
}

static termsift_status run_export_and_import(trial *t)
{
    termsift_model *model = NULL;
    termsift_status status = termsift_model_load("model", t->options, &t->model, &t->error);
    if (status == TERMSIFT_OK)
        status = termsift_model_save_json(t->model, t->options, OUTPUT, &t->error);
    if (status == TERMSIFT_OK)
        status = termsift_model_load_json(OUTPUT, t->options, &model, &t->error);
    if (status == TERMSIFT_OK)
        status = termsift_inspect(model, t->options, &t->table, &t->error);
    termsift_model_free(model);
    remove(OUTPUT);
    return status;
}

static termsift_status run_count(trial *t)
{
    return termsift_count(t->data, t->options, OUTPUT, &t->error);
}

static termsift_status run_vectorize(trial *t)
{
    return termsift_vectorize(t->data, t->options, OUTPUT, &t->error);
}

static termsift_status run_match(trial *t)
{
    return termsift_match(t->data, t->options, &t->table, &t->error);
}

static termsift_status run_search(trial *t)
{
    return termsift_search("black tea", t->data, t->options, &t->table, &t->error);
}

static termsift_status run_kwic(trial *t)
{
    return termsift_kwic("black teas", t->data, t->options, &t->table, &t->error);
}

static termsift_status run_kwic_rule(trial *t)
{
    return termsift_kwic_save("tea /s bl* OR :)", t->data, t->options, OUTPUT, &t->error);
}

static termsift_status run_vertices(trial *t)
{
    return termsift_axioms_vertices(t->options, &t->table, &t->error);
}

/* The one worker of a training in rounds. */
typedef struct worker {
    trial *trial;
    termsift_error error;
    struct kept_message {
        char bytes[1 << 16];
        size_t size;
    } lot, answer;
} worker;

static int keep_message(void *user, size_t index, const void *bytes, size_t size)
{
    struct kept_message *kept = user;
    assert_true(index == 0 && size <= sizeof kept->bytes);
    memcpy(kept->bytes, bytes, kept->size = size);
    return 0;
}

static int run_round(void *user, termsift_round round, const void *request, size_t size,
                     const void **answer, size_t *answer_size)
{
    worker *w = user;
    bool solves = round == TERMSIFT_ROUND_SOLVE;
    const void *lot = w->lot.bytes;
    termsift_status status =
        termsift_rounds_answer(request, size, solves ? NULL : w->trial->data, &lot, &w->lot.size,
                               solves, w->trial->options, keep_message,
                               round == TERMSIFT_ROUND_PREPARE ? &w->lot : &w->answer, &w->error);
    *answer = w->answer.bytes;
    *answer_size = w->answer.size;
    return (int)status;
}

static termsift_status run_rounds(trial *t)
{
    worker w = {.trial = t};
    termsift_status status =
        termsift_rounds_train(t->options, run_round, &w, &t->model, &t->table, &t->error);
    if (w.error.status)
        status = (t->error = w.error).status;
    return status ? status : termsift_model_save(t->model, t->options, OUTPUT, &t->error);
}

static termsift_status run_train(trial *t)
{
    termsift_status status = termsift_train(t->data, t->options, &t->model, &t->table, &t->error);
    return status ? status : termsift_model_save(t->model, t->options, OUTPUT, &t->error);
}

static termsift_status load_model(trial *t)
{
    return termsift_model_load("model", t->options, &t->model, &t->error);
}

static termsift_status run_predict(trial *t)
{
    termsift_status status = load_model(t);
    return status ? status
                  : termsift_predict_save(t->model, t->data, t->options, OUTPUT, &t->error);
}

static termsift_status run_testing(trial *t)
{
    termsift_status status = load_model(t);
    return status ? status : termsift_test(t->model, t->data, t->options, &t->table, &t->error);
}

static termsift_status run_inspect(trial *t)
{
    termsift_status status = load_model(t);
    return status ? status : termsift_inspect(t->model, t->options, &t->table, &t->error);
}

static termsift_status run_suggest(trial *t)
{
    termsift_status status = load_model(t);
    return status ? status : termsift_suggest(t->model, t->data, t->options, &t->table, &t->error);
}

static void record_matrix(termsift_matrix *m)
{
    for (size_t i = 0; m && i < termsift_matrix_starts(m)[termsift_matrix_rows(m)]; i++)
        fprintf(transcript, "%u:%d ", termsift_matrix_columns(m)[i],
                (int)(1000 * termsift_matrix_values(m)[i]));
    termsift_matrix_free(m);
}

static termsift_status run_vectorizer(trial *t)
{
    termsift_terms terms = {(const char *[]){"tea", "coffee"}, (double[]){1, 2}, 2, .documents = 8};
    termsift_vectorizer *v = NULL;
    termsift_matrix *fitted = NULL;
    termsift_matrix *applied = NULL;
    if (!termsift_matrix_fit(t->data, t->options, &fitted, &t->error) &&
        !termsift_vectorizer_new(&terms, t->options, &v, &t->table, &t->error))
        termsift_vectorizer_apply(v, t->data, t->options, &applied, &t->error);
    termsift_vectorizer_free(v);
    record_matrix(fitted);
    record_matrix(applied);
    return t->error.status;
}

static termsift_status run_decisions(trial *t)
{
    termsift_matrix *weights = NULL;
    if (!load_model(t) && !termsift_model_weights(t->model, t->options, &weights, &t->error))
        termsift_decision_values(t->model, t->data, t->options, &t->table, &t->error);
    record_matrix(weights);
    return t->error.status;
}

static termsift_status run_notes(trial *t)
{
    const char *text = "tea";
    termsift_model *copy = NULL;
    if (!load_model(t) && !termsift_model_with_notes(t->model, &text, &text, 1, &copy, &t->error))
        termsift_model_notes(copy, &t->table, &t->error);
    termsift_model_free(copy);
    return t->error.status;
}

static void record_message(void *user, termsift_level level, const char *message)
{
    (void)user;
    fprintf(transcript, "%d %s\n", level, message);
}

static termsift_status set_options(trial *t, const char *list)
{
    char copy[500];
    snprintf(copy, sizeof copy, "threads=1 %s", list);
    termsift_options_on_message(t->options, record_message, NULL);
    for (char *rest = copy, *value; (value = strtok_r(rest, " ", &rest));) {
        const char *name = strsep(&value, "=");
        if (termsift_options_set(t->options, name, value, &t->error))
            break;
    }
    return t->error.status;
}

static termsift_status add_data(trial *t, const char *path)
{
    if (path)
        return termsift_data_add_path(t->data, path, &t->error);
    for (size_t i = 0; i < COUNT_OF(documents) && !t->error.status; i++)
        termsift_data_add_document(t->data, documents[i].text, strlen(documents[i].text),
                                   &documents[i].label, 1, &t->error);
    return t->error.status;
}

static termsift_error run(const scenario *s)
{
    rewind(transcript);
    trial t = {.options = termsift_options_new(), .data = termsift_data_new()};
    if (!t.options || !t.data)
        t.error.status = TERMSIFT_ERROR_MEMORY;
    else if (!set_options(&t, s->options) && !add_data(&t, s->path) && !s->job(&t) && t.table)
        termsift_table_write(t.table, t.options, transcript, &t.error);
    termsift_table_free(t.table);
    termsift_model_free(t.model);
    termsift_data_free(t.data);
    termsift_options_free(t.options);
    return t.error;
}

static int is_file(const struct dirent *entry)
{
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

/* Moves the files that were written into the transcript, and returns their number. */
static int collect_files(void)
{
    struct dirent **entries;
    int count = scandir("out", &entries, is_file, alphasort);
    for (int i = 0; i < count; i++) {
        char path[300];
        snprintf(path, sizeof path, "out/%s", entries[i]->d_name);
        fputs(path, transcript);
        static char bytes[sizeof transcript_bytes];
        size_t size = read_file(path, bytes, sizeof bytes);
        assert_int_equal(fwrite(bytes, 1, size, transcript), size);
        unlink(path);
        free(entries[i]);
    }
    free(entries);
    return count;
}

static int open_descriptors(void)
{
    struct pollfd descriptors[32];
    for (int i = 0; i < (int)COUNT_OF(descriptors); i++)
        descriptors[i] = (struct pollfd){.fd = i};
    poll(descriptors, COUNT_OF(descriptors), 0);
    int count = 0;
    for (size_t i = 0; i < COUNT_OF(descriptors); i++)
        count += descriptors[i].revents != POLLNVAL;
    return count;
}

typedef struct outcome {
    termsift_error error;
    bool was_reached, leaked;
    int files;
    size_t size; /* of the transcript */
} outcome;

static outcome run_failing(const scenario *s, long allocation)
{
    long blocks = live_blocks();
    int descriptors = open_descriptors();
    fail_allocation(allocation);
    outcome o = {.error = run(s)};
    o.was_reached = stop_failing();
    o.leaked = live_blocks() > blocks || open_descriptors() > descriptors;
    o.files = collect_files();
    o.size = (size_t)ftell(transcript);
    return o;
}

static const char *fault_of(const outcome *o, const outcome *usual, const char *usual_bytes)
{
    if (o->leaked)
        return "a leak";
    if (o->error.status ==
        TERMSIFT_ERROR_MEMORY) /* a page is complete before the table is written */
        return o->files && o->files != usual->files ? "files are left" : NULL;
    if (o->error.status != TERMSIFT_OK)
        return "the wrong error";
    return o->size != usual->size || memcmp(transcript_bytes, usual_bytes, o->size) != 0
               ? "another result"
               : NULL;
}

static void fail_each_allocation(void **state)
{
    const scenario *s = *state;
    static char usual_bytes[sizeof transcript_bytes];
    outcome usual = run_failing(s, 0);
    assert_string_equal(usual.error.message, "");
    memcpy(usual_bytes, transcript_bytes, usual.size);
    long refusals = 0;
    long allocation = 1;
    for (outcome o; (o = run_failing(s, allocation)).was_reached; allocation++) {
        /* The C library fills its caches once; a leak comes again. */
        for (int again = 0; o.leaked && again < 2; again++)
            o = run_failing(s, allocation);
        const char *fault = fault_of(&o, &usual, usual_bytes);
        if (fault)
            fail_msg("allocation %ld: %s. %s", allocation, fault, o.error.message);
        refusals += o.error.status == TERMSIFT_ERROR_MEMORY;
    }
    print_message("%ld allocations failed, %ld of them fatal\n", allocation - 1, refusals);
    assert_true(refusals > allocation / 2);
}

static void write_class_folders(void)
{
    struct archive *a = begin_archive("d.tar.gz", "gnutar", "gzip");
    for (int i = 0; i < 4; i++) {
        char path[400];
        int folder_size = snprintf(path, sizeof path, "%0150d", i % 2);
        /* fnmatch allocates only for a long path. */
        snprintf(path + folder_size, sizeof path - (size_t)folder_size, "/%0150d", i);
        add_member(a, path, documents[i].text);
    }
    end_archive(a);
    assert_int_equal(mkdir("d", 0700) | mkdir("d/a", 0700) | mkdir("d/é", 0700), 0);
    write_file("d/a/1", "raw", NULL, "green tea");
    write_file("d/é/1.gz", "raw", "gzip", "black coffee");
}

static void write_tables(void)
{
    char text[5000] = "label,text\n";
    for (size_t i = 0; i < COUNT_OF(documents); i++)
        sprintf(strchr(text, '\0'), "%s,\"%s\"\n", documents[i].label, documents[i].text);
    write_file("d.csv", "raw", NULL, text);
    write_file("d.csv.gz", "raw", "gzip", text);
    write_file("d.csv.bz2", "raw", "bzip2", text);
    write_file("d.csv.xz", "raw", "xz", text);
    write_file("d.csv.zst", "raw", "zstd", text);
    write_file("d.zip", "zip", NULL, text);
    write_file("d.zip.gz", "zip", "gzip", text);
    write_file("legacy.csv", "raw", NULL, "label,text\ncaf\xE9,black \x81\ntea,green\n");
    write_file("d.svm", "raw", NULL, "1 1:0.5 3:1\n2 2:1\n");
    write_file("d.ft", "raw", NULL,
               "__label__a __label__b x y\n__label__a x\n__label__b y\n__label__c z\n");
    write_file("d.rules", "raw", NULL,
               "tea: STEM(leaves) OR \"black tea\"\nmilk: milk AND NOT cre!\n");
    write_file("tree.csv", "raw", NULL, "child,parent\na,x\nb,x\nc,\n");
    write_file("words", "raw", NULL, "and\nof\n");
    /* An escape in a long text and deep nesting make the buffers grow. */
    char deep[301] = "";
    memset(memset(deep, ']', 300), '[', 150);
    snprintf(text, sizeof text,
             "{\"label\": [\"a\"], \"text\": \"\\ud83d x%3000s\", \"more\": {\"deep\": %s}}\n"
             "{\"label\": nothing}\n{\"label\": \"b\", \"text\": \"z\"}\n",
             "y", deep);
    write_file("d.jsonl", "raw", NULL, text);
    write_file("d.json", "raw", NULL,
               "{\"data\": [{\"label\": \"a\", \"text\": \"x\"},\n"
               "{\"label\": \"b\", \"text\": \"y\"}]}");
}

/* Its label is merged down, so that the sheet is open twice at once. */
static void write_workbook(void)
{
    struct archive *a = begin_archive("d.xlsx", "zip", NULL);
    add_member(a, "xl/workbook.xml",
               "<w><sheets><sheet name='a' id='1'/><sheet name='b' id='2'/></sheets></w>");
    add_member(a, "xl/_rels/workbook.xml.rels",
               "<r><Relationship Id='1' Target='1'/><Relationship Id='2' Target='2'/>"
               "<Relationship Id='3' Type='/sharedStrings' Target='3'/>"
               "<Relationship Id='4' Type='/styles' Target='3'/></r>");
    add_member(a, "xl/1", "<w><sheetData><row><c><v>1</v></c></row></sheetData></w>");
    add_member(a, "xl/2",
               "<w><sheetData><row><c t='s'><v>0</v></c><c><is><t>text</t></is></c></row>"
               "<row><c><v>1</v></c><c><v>tea</v></c></row><row><c/><c><v>milk</v></c></row>"
               "<row><c><v>2</v></c><c><v>tea</v></c></row></sheetData>"
               "<mergeCells><mergeCell ref='A2:A3'/></mergeCells></w>");
    add_member(a, "xl/3", "<s><si><t>label</t></si><numFmt numFmtId='0' formatCode='d'/><xf/></s>");
    end_archive(a);
}

static void write_result(termsift_status (*job)(trial *t), const char *path)
{
    assert_int_equal(run(&(scenario){.job = job, .options = "stem=english"}).status, TERMSIFT_OK);
    assert_int_equal(rename(OUTPUT, path), 0);
}

/* If memory runs out while glibc loads a locale, it says for good that there is none. */
static locale_t loaded_locale;

static int make_inputs(void **state)
{
    transcript = fmemopen(transcript_bytes, sizeof transcript_bytes, "w");
    loaded_locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    if (!loaded_locale || !transcript || setvbuf(transcript, NULL, _IONBF, 0) ||
        enter_new_folder(state) || mkdir("out", 0700))
        return -1;
    write_tables();
    write_class_folders();
    write_workbook();
    write_result(run_train, "model");
    write_result(run_count, "d.counts");
    return 0;
}

static int remove_inputs(void **state)
{
    freelocale(loaded_locale);
    return fclose(transcript) || remove_new_folder(state);
}

static scenario scenarios[] = {
    {"select", run_select, NULL, "stem=english ngrams=2 stopwords=words strip=html"},
    {"select on threads", run_select, "d.csv", "threads=3"},
    {"select from JSON Lines", run_select, "d.jsonl", "bad-rows=skip"},
    {"select by tokens", run_select, "d.csv", "unit=tokens output-format=table"},
    {"select from JSON", run_select, "d.json", ""},
    {"select from gzip", run_select, "d.csv.gz", "sample=6 shared=true"},
    {"select from bzip2", run_select, "d.csv.bz2",
     "method=greedy:f1 stem=english output-format=rules"},
    {"select from xz", run_select, "d.csv.xz", "method=cmim k=2 output-format=json"},
    {"select from zstd", run_select, "d.csv.zst", "method=formula:x-y output-format=table"},
    {"select from tar", run_select, "d.tar.gz", "include=0*"},
    {"select from zip", run_select, "d.zip", "method=pairs:theta k=2"},
    {"select from a streamed zip", run_select, "d.zip.gz", "method=lnc-ratio"},
    {"select from xlsx", run_select, "d.xlsx", ""},
    {"select from Parquet on threads", run_select, PARQUET "spark-parts", "threads=2"},
    {"select from Parquet's lists", run_select, PARQUET "datasets.parquet", "label=tags"},
    {"select from Parquet's deltas", run_select, PARQUET "pyarrow-v2.parquet",
     "text=text,flag,day"},
    {"select from Parquet's gzip", run_select, PARQUET "gzip.parquet", ""},
    {"select from Parquet's zstd", run_select, PARQUET "zstd.parquet", ""},
    {"select from Parquet's brotli", run_select, PARQUET "brotli.parquet", ""},
    {"select from a folder", run_select, "d", "method=mean:e2 include=?/*"}, /* needs the locale */
    {"select with an encoding", run_select, "legacy.csv", "encoding=windows-1252"},
    {"select from vectors", run_select, "d.svm", "method=fisher"},
    {"select from counts", run_select, "d.counts", ""},
    {"select with a page", run_select, "d.csv", "k=2 report=out/page.html"},
    {"compare", run_compare, NULL,
     "method=chi2 method=f1 k=2 folds=2 stem=english noise-words=words report=out/page.html"},
    {"audit", run_audit, NULL, "folds=2 report=out/page.html"},
    {"train", run_train, NULL, "folds=2 k=3 stem=english"},
    {"train on threads", run_train, "d.ft", "folds=2 classifier=logistic threads=2"},
    {"train with a hierarchy", run_train, "d.ft",
     "hierarchy=tree.csv classifier=nb no-calibration=true"},
    {"select among siblings", run_select, "d.ft", "hierarchy=tree.csv siblings=true k=1"},
    {"train in rounds", run_rounds, NULL, "folds=2 tolerance=1 ngrams=1"},
    {"train nb", run_train, NULL, "classifier=nb no-calibration=true"},
    {"train knn", run_train, NULL, "classifier=knn no-calibration=true"},
    {"train kernel-svm", run_train, NULL, "classifier=kernel-svm no-calibration=true"},
    {"predict on threads", run_predict, "d.csv", "explain=true rules=d.rules threads=2"},
    {"test", run_testing, NULL, "report=out/page.html"},
    {"export and import", run_export_and_import, NULL, ""},
    {"inspect", run_inspect, NULL, ""},
    {"decision values", run_decisions, NULL, ""},
    {"notes", run_notes, NULL, ""},
    {"vectorizer", run_vectorizer, NULL, "char-ngrams=3 weighting=ltc"},
    {"suggest", run_suggest, "words", ""},
    {"match", run_match, "d.csv", "rules=d.rules stem=english"},
    {"search", run_search, "d.csv", ""},
    {"kwic", run_kwic, "d.csv", "stem=english phrases=true"},
    {"kwic by a rule", run_kwic_rule, "d.csv", "output-format=table"},
    {"count", run_count, NULL, "stem=english"},
    {"vectorize", run_vectorize, "d.csv", "k=2"},
    {"axioms vertices", run_vertices, NULL, "degree=2"},
};

int main(int count, char **arguments)
{
    struct CMUnitTest tests[COUNT_OF(scenarios)];
    for (size_t i = 0; i < COUNT_OF(scenarios); i++)
        tests[i] = (struct CMUnitTest){.name = scenarios[i].name,
                                       .test_func = fail_each_allocation,
                                       .initial_state = &scenarios[i]};
    if (count > 1)
        cmocka_set_test_filter(arguments[1]);
    return cmocka_run_group_tests(tests, make_inputs, remove_inputs);
}
