/* A rules file, then a form feed and a text. The rules are matched against both. */
#include "harness.h"

static menu choices = {
    "tokenizer=letters", "tokenizer=whitespace",   "stem=english", "stopword=the",
    "min-length=2",      "strip=html,urls,emails", "top=1",        "by-rule"};

/* Whether the rules were accepted. */
static bool match(const termsift_data *data, const termsift_options *options, slice *outcome)
{
    termsift_table *table;
    termsift_error error;
    termsift_status status = termsift_match(data, options, &table, &error);
    size_t scores = table ? termsift_table_find_column(table, "probability") : TERMSIFT_NO_COLUMN;
    for (size_t row = 0; scores != TERMSIFT_NO_COLUMN && row < termsift_table_rows(table); row++) {
        double score = termsift_table_number(table, row, scores);
        REQUIRE(score >= 0 && score <= 1);
    }
    *outcome = outcome_of(status, &table, &error);
    return status == TERMSIFT_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    slice input = {(const char *)data, size};
    termsift_options *options = take_options(&input, "", choices);
    slice rules = input;
    slice_split(&input, '\f', &rules);
    REQUIRE(termsift_options_set(options, "rules", memory_file(FILE_INPUT, rules), NULL) ==
            TERMSIFT_OK);
    termsift_data *texts = termsift_data_new();
    const char *label = "a";
    REQUIRE(termsift_data_add_document(texts, rules.data, rules.size, NULL, 0, NULL) ==
            TERMSIFT_OK);
    REQUIRE(!input.data || termsift_data_add_document(texts, input.data, input.size, &label, 1,
                                                      NULL) == TERMSIFT_OK);
    slice first;
    slice second;
    use_scalar_kernels(false);
    if (match(texts, options, &first) && is_one_in(4, rules)) {
        use_scalar_kernels(true);
        match(texts, options, &second);
        require_same(first, second);
    } else {
        free_slice(first);
    }
    termsift_data_free(texts);
    termsift_options_free(options);
    return 0;
}
