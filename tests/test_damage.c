/* Cuts each kind of container at every byte, and changes every byte. From a file and from a pipe,
 * the job must fail, or give what the whole container gives. */
#include "sample_files.h"

#include <termsift.h>

#include <dlfcn.h>
#include <fcntl.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <string.h>

#include <cmocka.h>

typedef struct container {
    const char *path, *format, *filter;
    const char *unguarded; /* the start of any six bytes that no checksum covers */
    bool lacks_checksum;
} container;

typedef struct sample {
    char bytes[8192];
    size_t size;
    size_t seam; /* between two compressed streams, where a cut leaves a valid file; or 0 */
} sample;

typedef struct outcome {
    termsift_error error;
    bool has_warning;
    char table[2000];
} outcome;

static bool is_table(const container *c)
{
    return strcmp(c->format, "raw") == 0;
}

static void make_sample(const container *c, sample *s)
{
    *s = (sample){0};
    if (is_table(c)) {
        write_file(c->path, c->format, c->filter, "label,text\na,xx yy\nb,yy zz\n");
        s->seam = read_file(c->path, s->bytes, sizeof s->bytes);
        write_file(c->path, c->format, c->filter, "a,qq\nb,rr\n");
    } else {
        struct archive *a = begin_archive(c->path, c->format, c->filter);
        add_member(a, "in/a/1", "word1");
        add_member(a, "in/b/2", "word2");
        add_member(a, "in/a/3", "word3");
        end_archive(a);
    }
    s->size = s->seam + read_file(c->path, s->bytes + s->seam, sizeof s->bytes - s->seam);
}

static void note_warning(void *user, termsift_level level, const char *message)
{
    (void)message;
    ((outcome *)user)->has_warning |= level == TERMSIFT_WARNING;
}

static outcome select_from(const container *c, const char *path)
{
    outcome o = {0};
    termsift_options *options = termsift_options_new();
    termsift_options_on_message(options, note_warning, &o);
    termsift_options_set(options, "threads", "1", NULL);
    termsift_options_set(options, "bad-rows", "skip", NULL);
    termsift_options_set(options, "format", is_table(c) ? "csv" : "folders", NULL);
    termsift_data *data = termsift_data_new();
    termsift_data_add_path(data, path, NULL);
    termsift_table *table;
    if (termsift_select(data, options, &table, &o.error) == TERMSIFT_OK) {
        FILE *stream = fmemopen(o.table, sizeof o.table, "w");
        assert_int_equal(termsift_table_write(table, options, stream, NULL), TERMSIFT_OK);
        fclose(stream);
    }
    termsift_table_free(table);
    termsift_data_free(data);
    termsift_options_free(options);
    return o;
}

static outcome read_sample(const container *c, const char *bytes, size_t size, bool is_piped)
{
    int ends[2] = {-1, -1};
    if (is_piped)
        assert_int_equal(pipe(ends), 0);
    else
        ends[1] = open(c->path, O_WRONLY);
    assert_int_equal(write(ends[1], bytes, size), size);
    assert_true(is_piped || ftruncate(ends[1], (off_t)size) == 0);
    close(ends[1]);
    if (!is_piped)
        return select_from(c, c->path);
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", ends[0]);
    outcome o = select_from(c, path);
    close(ends[0]);
    return o;
}

static bool is_unguarded(const container *c, const sample *s, size_t at)
{
    for (size_t start = at < 5 ? 0 : at - 5; c->unguarded && start <= at; start++)
        if (strncmp(s->bytes + start, c->unguarded, strlen(c->unguarded)) == 0)
            return true;
    return c->lacks_checksum;
}

/* A member whose type is changed may become a link, which is passed over with a warning. */
static bool is_misread(const outcome *o, const outcome *whole)
{
    return o->error.status ? o->error.status != TERMSIFT_ERROR_DATA
                           : !o->has_warning && strcmp(o->table, whole->table) != 0;
}

static void damage_each_byte(const container *c, sample *s, bool is_piped)
{
    const char *source = is_piped ? "pipe" : "file";
    bool is_plain_tar = strcmp(c->path, "d.tar") == 0;
    outcome whole = read_sample(c, s->bytes, s->size, is_piped);
    assert_true(whole.error.status == TERMSIFT_OK && !whole.has_warning);
    for (size_t at = 0; at < s->size; at++) {
        if (at % 64 > 1 && !s->bytes[at] && is_plain_tar) /* most of it is padding */
            continue;
        outcome o = read_sample(c, s->bytes, at, is_piped);
        /* Half a tar file's end marker shows that no member is missing. */
        bool may_pass = (at && at == s->seam) || (is_plain_tar && at >= s->size - 512);
        if (o.error.status != TERMSIFT_ERROR_DATA && !may_pass)
            fail_msg("a %s that is cut at byte %zu passes", source, at);
        if (is_unguarded(c, s, at))
            continue;
        s->bytes[at] ^= 0x40;
        o = read_sample(c, s->bytes, s->size, is_piped);
        s->bytes[at] ^= 0x40;
        if (is_misread(&o, &whole))
            fail_msg("a %s whose byte %zu is changed is misread", source, at);
    }
}

static void damage(void **state)
{
    sample s;
    make_sample(*state, &s);
    damage_each_byte(*state, &s, false);
    damage_each_byte(*state, &s, true);
}

static bool lacks_zstd;

/* Takes the place of libarchive's, to answer as a build does that would run the program zstd. */
__attribute__((visibility("default"))) int archive_read_support_filter_zstd(struct archive *a)
{
    int (*support)(struct archive *);
    *(void **)&support = dlsym(RTLD_NEXT, __func__);
    int result = support(a);
    return lacks_zstd ? ARCHIVE_WARN : result;
}

static void no_program_is_run_to_unpack(void **state)
{
    (void)state;
    container c = {.path = "e.csv.zst", "raw", "zstd"};
    write_file(c.path, c.format, c.filter, "label,text\na,xx\nb,yy\n");
    lacks_zstd = true;
    outcome o = select_from(&c, c.path);
    lacks_zstd = false;
    assert_non_null(strstr(o.error.message, "built without zstd"));
}

int main(void)
{
    static container containers[] = {
        {.path = "d.csv.gz", "raw", "gzip"},
        {.path = "d.csv.bz2", "raw", "bzip2"},
        {.path = "d.csv.xz", "raw", "xz"},
        {.path = "d.csv.zst", "raw", "zstd", .lacks_checksum = true}, /* as libarchive writes it */
        {.path = "d.tar", "ustar", .unguarded = "word"},
        {.path = "d.tar.gz", "ustar", "gzip"},
        {.path = "d.zip", "zip", .unguarded = "in/"},
        {.path = "d.zip.gz", "zip", "gzip"},
    };
    struct CMUnitTest tests[1 + COUNT_OF(containers)] = {
        cmocka_unit_test(no_program_is_run_to_unpack)};
    for (size_t i = 0; i < COUNT_OF(containers); i++)
        tests[1 + i] = (struct CMUnitTest){
            .name = containers[i].path, .test_func = damage, .initial_state = &containers[i]};
    return cmocka_run_group_tests(tests, enter_new_folder, remove_new_folder);
}
