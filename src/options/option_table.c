/* Every option, once. The command line, --help-all and the library all read this table. */
#include "learn/predictors/instances.h"
#include "options/options.h"
#include "score/monomials.h"

#define FIELD(type, field) OPTION_##type, offsetof(termsift_options, field)
#define RANGE(low, high) .least = (low), .most = (high)

/* A sub-command is named with a hyphen here. */
#define AXIOMS "axioms-check axioms-taylor axioms-vertices axioms-search"

#define LABEL_READERS "select compare audit count vectorize train test match kwic axioms-search"

/* clang-format off */
#define AGAINST {"against", "NAME", NULL, FIELD(LIST, against), \
     .help = "compare --class with only this class, and leave the others out; repeatable"}

static const option selecting[] = {
    {"k", "N", "25", FIELD(WHOLE, k), RANGE(1, UINT32_MAX), .commands = "select",
     .help = "terms for each class; with --shared, in all"},
    {"k", "N", NULL, FIELD(WHOLE, k), RANGE(1, UINT32_MAX), .commands = "vectorize",
     .help = "keep only N terms, chosen as by select --shared"},
    {"k", "N", "25", FIELD(WHOLE, k), RANGE(1, UINT32_MAX), .commands = "compare",
     .help = "judge each method on its first 1 to N terms"},
    {"k", "N", NULL, FIELD(WHOLE, k), RANGE(1, UINT32_MAX), .commands = "train",
     .help = "limit the model to N terms in all"},
    {"method", "NAME", NULL, FIELD(LIST, methods), .commands = "train",
     .help = "how -k chooses them; see 'termsift methods' (default: forward, which implies "
             "--any-sign; with --combine or --unit tokens, info-gain)"},
    {"method", "NAME", NULL, FIELD(LIST, methods), .commands = "select vectorize",
     .help = "how to choose terms; see 'termsift methods' (default: info-gain)"},
    {"method", "NAME", NULL, FIELD(LIST, methods), .commands = "compare",
     .help = "a method to compare; repeatable. 'study' is the dissertation's 105, and 'default' "
             "the dozen that are compared otherwise"},
    {"class", "NAME", NULL, FIELD(LIST, selection.classes), .commands = "select compare",
     .help = "only this class, against all the rest; repeatable"},
    {"class", "NAME", NULL, FIELD(LIST, selection.classes), .commands = "vectorize",
     .help = "label this class +1 and the rest -1"},
    {"class", "NAME", NULL, FIELD(LIST, selection.classes), .commands = "train",
     .help = "with --against: a model of these two classes"},
    AGAINST,
    {"hierarchy", "FILE", NULL, FIELD(TEXT, hierarchy), .commands = "select train",
     .help = "a table with the columns child and parent; a document is in its classes' ancestors too"},
    {"level-separator", "CHAR", NULL, FIELD(SEPARATOR, level_separator), .commands = "select train",
     .help = "take the hierarchy from the labels, as with / in billing/refunds"},
    {"siblings", "", NULL, FIELD(FLAG, selection.siblings), .commands = "select",
     .help = "set each class against the other children of its parent alone"},
    {"smoothing", "S", NULL, FIELD(REAL, selection.smoothing), RANGE(0, 1e9),
     .help = "add S to each cell of the 2x2 table (default: the method's own, 0 or 1)"},
    {"any-sign", "", NULL, FIELD(FLAG, selection.any_sign),
     .help = "also admit terms that are rarer in the class than in the rest"},
    {"unit", "documents|tokens", NULL, FIELD(CHOICE, selection.unit),
     .help = "what scores count: the documents that have a term, or its occurrences "
             "(default: documents; tokens for log-ratio and log-odds-z)"},
    {"phrases", "", NULL, FIELD(FLAG, phrases), .commands = "select",
     .help = "list phrases such as 'prime minister' beside the words, and no stop words"},
    {"phrases-only", "", NULL, FIELD(FLAG, phrases_only), .commands = "select",
     .help = "list only phrases"},
    {"shared", "", NULL, FIELD(FLAG, shared), .commands = "select",
     .help = "one list of k terms for all classes"},
    {"combine", "turns|max|mean", "turns", FIELD(CHOICE, combine),
     .commands = "select vectorize train",
     .help = "how a shared list is made: classes take turns, or terms rank by their best score, "
             "or by their prior-weighted mean score"},
    {"max-q", "Q", "1", FIELD(REAL, selection.max_q), RANGE(0, 1),
     .help = "drop terms whose false-discovery q-value is above Q"},
    {"min-class-df", "N", "0", FIELD(WHOLE, selection.min_class_df), RANGE(0, UINT32_MAX),
     .help = "drop terms that are in fewer than N of the class's documents"},
    {"until-separated", "P", NULL, FIELD(REAL, selection.until_separated), RANGE(0, 1), .commands = "select",
     .help = "stop once the terms tell apart this share of the (class, rest) pairs of documents; "
             "there is then no limit but a -k that is given"},
    {"max-pairs", "N", "1000000", FIELD(WHOLE, selection.max_pairs), RANGE(1, UINT32_MAX),
     .help = "the pairs: methods sample the documents down to N pairs"},
    {"protocol", "neu2012", NULL, FIELD(TEXT, protocol), .commands = "select compare",
     .help = "the settings of the dissertation's study of Reuters-21578"},
    {"report", "FILE.html", NULL, FIELD(TEXT, report), .commands = "select compare",
     .help = "also write a page with charts"},
    {"title", "TEXT", NULL, FIELD(TEXT, title), .commands = "select compare",
     .help = "the page's heading"},
};

static const option comparing[] = {
    {"folds", "N", "5", FIELD(WHOLE, folds), RANGE(2, 1000), .help = "of the cross-validation"},
    {"order", "leximin|lex|mean|maximin|pareto", "leximin", FIELD(CHOICE, comparison.order),
     .help = "how 1 - noise_auc, theta_auc, sigma_auc and f1_mean put the methods in order"},
    {"require", "BOUND", NULL, FIELD(LIST, comparison.requirements),
     .help = "drop the methods that break a bound such as 'noise_auc<=0.05'; repeatable"},
    {"noise-words", "LANGUAGE|smart|auto|FILE", NULL, FIELD(TEXT, comparison.noise_words),
     .help = "the terms that count as noise; auto takes the corpus's commonest "
             "(default: the stop list of the texts' language, smart for English, else auto)"},
    {"robustness", "", NULL, FIELD(FLAG, comparison.robustness),
     .help = "also measure how much the lists change over 50 subsamples; on with --report"},
    {"noise-growth", "", NULL, FIELD(FLAG, comparison.noise_growth),
     .help = "also measure the separation that noise words alone would give"},
};

static const option auditing[] = {
    {"test", "DATA", NULL, FIELD(LIST, test),
     .help = "also check these documents, which need no labels, for leaks and drift; repeatable"},
    {"folds", "N", "5", FIELD(WHOLE, folds), RANGE(2, 1000),
     .help = "each label is judged by a model of the other folds"},
    {"report", "FILE.html", NULL, FIELD(TEXT, report), .help = "also write a page with the worst faults"},
    {"title", "TEXT", NULL, FIELD(TEXT, title), .help = "the page's heading"},
};

static const option matrix[] = {
    {"weighting", "TRIPLE", "nnn", FIELD(TEXT, weighting),
     .help = "SMART weights: n, l, a or b; then n or t; then n or c. nnn is counts, ltc is tf-idf"},
    {"lists", "FILE", NULL, FIELD(TEXT, lists),
     .help = "reuse the terms and classes of the matrix FILE, written earlier"},
};

static const option training[] = {
    {"classifier", "NAME", "svm", FIELD(TEXT, classifier),
     .help = "svm, logistic, nb, bernoulli-nb, complement-nb, nbsvm, rocchio, knn, perceptron, "
             "kernel-svm, lm, extreme-svm; or auto, which "
             "cross-validates several and keeps the best. Very many classes get extreme-svm"},
    {"weighting", "NAME", NULL, FIELD(TEXT, weighting),
     .help = "a SMART triple such as ltc, lnc or bnn, or bns (default: the classifier's own)"},
    {"multiclass", "ovr|ovo|joint", NULL, FIELD(CHOICE, learner.multiclass),
     .help = "each class against the rest, each pair of classes, or Crammer and Singer's SVM "
             "(default: ovr; ovo for kernel-svm)"},
    {"folds", "N", "5", FIELD(WHOLE, folds), RANGE(2, 1000), .help = "for calibration and auto"},
    {"class-weight", "NAME=W", NULL, FIELD(LIST, class_weights),
     .help = "count each document of a class W times; repeatable. With balanced in place of "
             "NAME=W, all classes count the same"},
    {"max-size", "SIZE", NULL, FIELD(BYTES, max_size),
     .help = "make the best model whose file takes at most this, such as 200K or 1M"},
    {"no-calibration", "", NULL, FIELD(FLAG, no_calibration),
     .help = "keep the classifier's own probabilities and thresholds"},
    {"reject-label", "NAME", NULL, FIELD(TEXT, reject_label),
     .help = "give this label to documents that seem to fit no class; 95% of those that do fit "
             "are still answered"},
    {"target-precision", "P", NULL, FIELD(REAL, target_precision), RANGE(0.01, 1),
     .help = "reject as many documents as it takes for this share of the answers to be right"},
};

static const option learners[] = {
    {"cost", "C", NULL, FIELD(REAL, learner.cost), RANGE(1e-9, 1e12),
     .help = "SVMs, logistic: the weight of errors; larger fits closer "
             "(default: for svm and extreme-svm 0.25 to 1, by -k, pieces or the texts' length; 10 for logistic, else 1)"},
    {"balance", "P", NULL, FIELD(REAL, learner.balance), RANGE(0, 1),
     .help = "SVMs, logistic: errors on a small class cost more, from 0 (no more) to 1 "
             "(in inverse proportion to its size) (default: 0; 0.5 for two classes or with pieces, "
             "0.25 with several labels a document)"},
    {"loss", "squared-hinge|hinge", "squared-hinge", FIELD(CHOICE, learner.loss), .help = "svm, nbsvm"},
    {"penalty", "l2|l1", "l2", FIELD(CHOICE, learner.penalty), .help = "logistic; l1 gives few weights"},
    {"tolerance", "E", NULL, FIELD(REAL, learner.tolerance), RANGE(1e-6, 1),
     .help = "SVMs, logistic: how near its optimum the solver must come (default: 0.1 or 0.2; kernel-svm 0.001)"},
    {"alpha", "A", "1", FIELD(REAL, learner.alpha), RANGE(1e-9, 1e9),
     .help = "naive Bayes, nbsvm: added to each count"},
    {"lambda", "L", "0.5", FIELD(REAL, learner.lambda), RANGE(1e-6, 0.999999),
     .help = "lm: the weight of a class's own model against the collection's"},
    {"neighbours", "N", "15", FIELD(WHOLE, learner.neighbours), RANGE(1, MOST_NEIGHBOURS), .help = "knn"},
    {"epochs", "N", "20", FIELD(WHOLE, learner.epochs), RANGE(1, 1000000),
     .help = "perceptron: the most passes"},
    {"no-averaging", "", NULL, FIELD(FLAG, learner.no_averaging),
     .help = "perceptron: keep the last weights, not their mean"},
    {"kernel", "linear|polynomial|rbf", "rbf", FIELD(CHOICE, learner.kernel),
     .help = "kernel-svm: x.z, (gamma x.z + coef0)^degree, or exp(-gamma |x - z|^2)"},
    {"degree", "N", "2", FIELD(WHOLE, learner.degree), RANGE(1, MOST_KERNEL_DEGREE), .help = "kernel-svm"},
    {"gamma", "G", NULL, FIELD(REAL, learner.gamma), RANGE(1e-12, 1e12),
     .help = "kernel-svm (default: 1 over the documents' mean squared length)"},
    {"coef0", "R", "1", FIELD(REAL, learner.coef0), RANGE(0, 1e9), .help = "kernel-svm"},
};

static const option answering[] = {
    {"top", "N", NULL, FIELD(WHOLE, top), RANGE(1, UINT32_MAX), .commands = "predict",
     .help = "the N likeliest labels of each document"},
    {"top", "N", NULL, FIELD(WHOLE, top), RANGE(1, UINT32_MAX), .commands = "inspect",
     .help = "terms for each class (default: 10)"},
    {"explain", "", NULL, FIELD(FLAG, explain), .commands = "predict",
     .help = "add the terms that decided, with their contributions"},
    {"scores", "", NULL, FIELD(FLAG, scores), .commands = "predict",
     .help = "add the classifier's own score, such as an SVM's decision value"},
    {"wide", "", NULL, FIELD(FLAG, wide), .commands = "predict",
     .help = "add a column p_CLASS with the probability of each class"},
    {"abstain", "P|margin", NULL, FIELD(TEXT, abstain), .commands = "predict test",
     .help = "leave the label empty below this probability, or inside an SVM's margin, and where "
             "no term is known; with a hierarchy, back off to an ancestor first"},
    {"allow-no-label", "", NULL, FIELD(FLAG, allow_no_label), .commands = "predict test",
     .help = "let a multi-label model give no label, not its best, where none reaches its threshold"},
    {"errors", "FILE", NULL, FIELD(TEXT, errors), .commands = "test",
     .help = "also list the wrong answers with their texts and explanations, the surest first; "
             "the name's ending gives the format"},
    {"report", "FILE.html", NULL, FIELD(TEXT, report), .commands = "test",
     .help = "also write a page with ROC curves, the confusion matrix and a reliability plot"},
    {"title", "TEXT", NULL, FIELD(TEXT, title), .commands = "test",
     .help = "the page's heading"},
};

static const option finding[] = {
    {"rules", "FILE", NULL, FIELD(TEXT, rules.path), .commands = "predict",
     .help = "where one of these rules holds, it overrules the model"},
    {"rule", "'CLASS: RULE'", NULL, FIELD(LIST, rules.texts), .commands = "predict match",
     .help = "a further rule; repeatable"},
    {"top", "N", NULL, FIELD(WHOLE, top), RANGE(1, UINT32_MAX), .commands = "match",
     .help = "at most N labels for each document"},
    {"by-rule", "", NULL, FIELD(FLAG, by_rule), .commands = "match",
     .help = "for labelled documents: print each rule's precision and recall instead"},
    {"n", "N", NULL, FIELD(WHOLE, n), RANGE(1, UINT32_MAX), .commands = "search",
     .help = "how many documents (default: 10)"},
    {"n", "N", NULL, FIELD(WHOLE, n), RANGE(1, UINT32_MAX), .commands = "suggest",
     .help = "how many documents (default: 20)"},
    {"n", "N", NULL, FIELD(WHOLE, n), RANGE(1, UINT32_MAX), .commands = "kwic",
     .help = "list only the first N occurrences; the summary still counts all"},
    {"width", "N", NULL, FIELD(WHOLE, width), RANGE(1, 1000), .commands = "kwic",
     .help = "characters of context on each side (default: 60, or what fits the terminal)"},
    {"class", "NAME", NULL, FIELD(LIST, selection.classes), .commands = "kwic",
     .help = "only the documents of this class; repeatable"},
    {"against", "NAME", NULL, FIELD(LIST, against), .commands = "kwic",
     .help = "as in select: the documents of --class and of this class; repeatable"},
    {"phrases", "", NULL, FIELD(FLAG, phrases), .commands = "kwic",
     .help = "as in select: a phrase crosses no punctuation"},
    {"phrases-only", "", NULL, FIELD(FLAG, phrases_only), .commands = "kwic", .help = "the same"},
    {"lambda", "L", "0.5", FIELD(REAL, learner.lambda), RANGE(1e-6, 0.999999), .commands = "search",
     .help = "the weight of a document's own words against the collection's"},
    {"dirichlet", "MU", NULL, FIELD(REAL, dirichlet), RANGE(1e-6, 1e12), .commands = "search",
     .help = "smooth instead by adding MU words of the collection to each document, such as 2000"},
};

static const option axioms[] = {
    {"prior", "P", "0.5", FIELD(REAL, prior), RANGE(1e-9, 0.999999999),
     .commands = "axioms-check axioms-taylor", .help = "the class's share of the documents, T/m"},
    {"axioms", "A1-A4|A1-A5|A1-A6", "A1-A6", FIELD(CHOICE, axioms),
     .help = "the axioms that the functions must meet"},
    {"degree", "K", NULL, FIELD(WHOLE, learner.degree), RANGE(1, MOST_POLY_SCORE_DEGREE),
     .commands = "axioms-vertices",
     .help = "of the polynomials (default: 3)"},
    {"grid", "Q", NULL, FIELD(WHOLE, grid), RANGE(1, 1000), .commands = "axioms-vertices",
     .help = "A4 is imposed at the points (i/Q, j/Q) (default: 10)"},
    {"denominator", "FORMULA", NULL, FIELD(TEXT, denominator), .commands = "axioms-vertices",
     .help = "a positive polynomial in x and y that divides every function (default: 1)"},
    {"basis", "FORMULA[,FORMULA]", NULL, FIELD(LIST, basis), .commands = "axioms-vertices",
     .help = "combine these rational formulas in x and y, not polynomials; repeatable"},
    {"a5-weight", "L", NULL, FIELD(TEXT, a5_weight), .commands = "axioms-vertices",
     .help = "A5 becomes mu(x,y) = -L mu(y,x) at the grid's points with y > x (default: 1)"},
    {"a6-on-grid", "", NULL, FIELD(FLAG, a6_on_grid), .commands = "axioms-vertices",
     .help = "impose A6 at the grid's points only, and A4 at those with x + y <= 1"},
    {"report", "FILE.html", NULL, FIELD(TEXT, report), .commands = "axioms-vertices",
     .help = "also write a page with the polytope's projections"},
    {"title", "TEXT", NULL, FIELD(TEXT, title), .commands = "axioms-vertices",
     .help = "the page's heading"},
};

static const option studying[] = {
    {"degree", "K", NULL, FIELD(WHOLE, learner.degree), RANGE(1, MOST_POLY_SCORE_DEGREE),
     .commands = "axioms-taylor",
     .help = "of the polynomial (default: 3)"},
    {"smoothing", "S", NULL, FIELD(REAL, selection.smoothing), RANGE(0, 1e9),
     .help = "add S to each cell of a table of 1,000 documents (default: 0, for every score)"},
    {"report", "FILE.html", NULL, FIELD(TEXT, report), .commands = "axioms-check",
     .help = "also write a page with the function's contours"},
    {"title", "TEXT", NULL, FIELD(TEXT, title), .commands = "axioms-check",
     .help = "the page's heading"},
};

static const option searching[] = {
    {"axioms", "A1-A4|A1-A5|A1-A6", NULL, FIELD(CHOICE, axioms),
     .help = "search the polynomials that meet these axioms (default: A1-A4). Without this, "
             "--degree or --grid, powers of the rates are searched, which select better"},
    {"degree", "K", NULL, FIELD(WHOLE, learner.degree), RANGE(1, MOST_POLY_SCORE_DEGREE),
     .help = "of the polynomials (default: 3)"},
    {"grid", "Q", NULL, FIELD(WHOLE, grid), RANGE(1, 1000),
     .help = "A4 is imposed at the points (i/Q, j/Q) (default: 10)"},
    {"k", "N", "25", FIELD(WHOLE, k), RANGE(1, UINT32_MAX),
     .help = "judge each function on its first 1 to N terms"},
    {"folds", "N", "5", FIELD(WHOLE, folds), RANGE(2, 1000), .help = "in each half of the documents"},
    {"method", "NAME", NULL, FIELD(LIST, methods),
     .help = "a rival to beat; repeatable (default: every named score)"},
    {"class", "NAME", NULL, FIELD(LIST, selection.classes),
     .help = "only this class, against all the rest; repeatable"},
    AGAINST,
    {"smoothing", "S", NULL, FIELD(REAL, selection.smoothing), RANGE(0, 1e9),
     .help = "add S to each cell of the 2x2 table (default: the method's own, 0 or 1)"},
    {"any-sign", "", NULL, FIELD(FLAG, selection.any_sign),
     .help = "also admit terms that are rarer in the class than in the rest"},
};

static const option reading[] = {
    {"format", "NAME", NULL, FIELD(TEXT, read.format),
     .help = "csv, tsv, json, jsonl, parquet, xlsx, fasttext, folders, lines, svmlight or reuters "
             "(default: by name)"},
    {"sheet", "NAME", NULL, FIELD(TEXT, read.sheet),
     .help = "the sheet of an xlsx file: its name, or its number from 1"},
    {"text", "COL[,COL]", NULL, FIELD(TEXT, read.text),
     .help = "the columns with the text: names, or numbers from 1"},
    {"label", "COL[,COL]", NULL, FIELD(TEXT, read.label),
     .help = "the column with the label; or several, such as one of 0 and 1 for each class"},
    {"labels", "FILE", NULL, FIELD(TEXT, read.labels),
     .help = "a file with the label of each document, line for line"},
    {"id", "COL", NULL, FIELD(TEXT, read.id), .help = "the column that names a document"},
    {"keep", "COLS", NULL, FIELD(TEXT, read.keep),
     .help = "columns to pass through to output that lists documents"},
    {"weight", "COL", NULL, FIELD(TEXT, read.attributes[ATTRIBUTE_WEIGHT]), .commands = "train",
     .help = "the column that says how many times a document counts"},
    {"group", "COL", NULL, FIELD(TEXT, read.attributes[ATTRIBUTE_GROUP]), .commands = "train compare audit",
     .help = "documents with the same value in this column stay in one fold"},
    {"time", "COL", NULL, FIELD(TEXT, read.attributes[ATTRIBUTE_TIME]), .commands = "train compare",
     .help = "a column of dates or numbers; folds then test on later documents than they train on"},
    {"no-header", "", NULL, FIELD(FLAG, read.no_header), .help = "the first row is a document"},
    {"skip-lines", "N", "0", FIELD(WHOLE, read.skip_lines), RANGE(0, UINT32_MAX),
     .help = "pass over the first N lines of each file"},
    {"delimiter", "CHAR", NULL, FIELD(CHARACTER, read.delimiter),
     .help = "the field separator, such as ';' or tab (default: found from the first rows)"},
    {"quote", "CHAR", NULL, FIELD(CHARACTER, read.quote),
     .help = "the quote character, or none (default: \" for csv; for tsv, where the rows show it)"},
    {"escape", "[CHAR]", NULL, FIELD(CHARACTER, read.escape),
     .help = "a backslash, or CHAR, escapes quotes, as Spark and R write them"},
    {"label-separator", "TEXT", NULL, FIELD(SEPARATOR, read.label_separator),
     .help = "what separates several labels in one cell"},
    {"include", "GLOB", NULL, FIELD(LIST, read.include),
     .help = "only these paths in a folder or archive; * crosses /; repeatable"},
    {"where", "FIELD=VALUE", NULL, FIELD(LIST, read.where),
     .help = "only the rows that have this value; also !=, and <, <=, > or >= for a number or "
             "a date, as in 'date>=2024-02'; repeatable"},
    {"merge", "NAME=VALUES", NULL, FIELD(LIST, merge), .commands = LABEL_READERS,
     .help = "make a class of these labels, such as low=1,2 or high=4..5 or new=2024-02.., and "
             "leave the others out; repeatable"},
    {"by", PERIOD_NAMES, NULL, FIELD(CHOICE, by), .commands = LABEL_READERS,
     .help = "the labels are dates: make a class of each such period"},
    {"date-order", DATE_ORDER_NAMES, NULL, FIELD(CHOICE, date_order),
     .help = "how to read a date such as 03/04/2024 (default: as the file's other dates show)"},
    {"sample", "N", NULL, FIELD(WHOLE, read.sample), RANGE(1, UINT32_MAX),
     .help = "only N documents, drawn by --seed"},
    {"encoding", "NAME", NULL, FIELD(TEXT, read.encoding),
     .help = "the input's encoding, as iconv names it (default: UTF-8)"},
    {"bad-rows", "error|skip", "error", FIELD(CHOICE, read.bad_rows),
     .help = "stop at a malformed row, or skip and count it"},
};

static const option terms[] = {
    {"tokenizer", TOKENIZER_NAMES, "words", FIELD(CHOICE, terms.tokenizer),
     .help = "how text becomes words; words-1 is the first version of words"},
    {"language", "NAME", NULL, FIELD(TEXT, terms.language),
     .help = "the texts' language: turkish has its own capitals; chinese, japanese and thai "
             "are cut into dictionary words; and any gives --phrases and compare their stop list"},
    {"min-length", "N", "1", FIELD(WHOLE, terms.min_length), RANGE(1, 255),
     .help = "drop words of fewer than N characters"},
    {"ngrams", "N", "1", FIELD(WHOLE, terms.ngrams), RANGE(1, MOST_NGRAM_WORDS),
     .help = "also count runs of up to N words"},
    {"char-ngrams", "MIN-MAX", NULL, FIELD(TEXT, char_ngrams), .commands = "train",
     .help = "also use the words' pieces of so many characters, such as 2-5, and punctuation. "
             "Without term options, train adds pairs and pieces where the texts are short"},
    {"separate-fields", "", NULL, FIELD(FLAG, separate_fields), .commands = "train",
     .help = "give each column of --text its own terms"},
    {"word-vectors", "FILE", NULL, FIELD(TEXT, word_vectors), .commands = "train",
     .help = "lend the model what these word2vec, GloVe or fastText text vectors know of words"},
    {"stem", "LANGUAGE", NULL, FIELD(TEXT, terms.stem), .help = "reduce words to their Snowball stems"},
    {"stopwords", "LANGUAGE|smart|FILE", NULL, FIELD(TEXT, terms.stopwords),
     .help = "drop a language's function words (english, de, ...) but keep its negations; "
             "or drop the words of the SMART list, or of a file"},
    {"stopword", "WORD", NULL, FIELD(LIST, terms.more_stopwords), .help = "drop this word too; repeatable"},
    {"strip", STRIP_NAMES, NULL, FIELD(CHOICES, terms.strip),
     .help = "remove any of these before tokenising"},
    {"min-df", "N", "1", FIELD(AMOUNT, selection.min_df), .commands = "select compare vectorize train axioms-search",
     .help = "drop terms in fewer documents than this; 0.01 or 1% is a share"},
    {"max-df", "N", NULL, FIELD(AMOUNT, selection.max_df), .commands = "select compare vectorize train axioms-search",
     .help = "drop terms in more documents than this; 0.5 or 50% is a share"},
};

static const option general[] = {
    {"output-format", "table|tsv|csv|json|jsonl|xlsx|rules", NULL, FIELD(CHOICE, output_format),
     .commands = "select",
     .help = "(default: by the output's name, else table on a terminal, else tsv)"},
    {"output-format", "table|tsv|csv|json|jsonl|xlsx", NULL, FIELD(CHOICE, output_format),
     .commands = "suggest", .help = "(default: by the output's name, else csv)"},
    {"output-format", "table|tsv|csv|json|jsonl|xlsx", NULL, FIELD(CHOICE, output_format),
     .commands = "compare audit methods train test predict inspect match search kwic "
                 "axioms-check axioms-taylor axioms-search",
     .help = "(default: by the output's name, else table on a terminal, else tsv)"},
    {"output-format", "table|tsv|csv|json|jsonl|xlsx|ine", NULL, FIELD(CHOICE, output_format),
     .commands = "axioms-vertices",
     .help = "ine writes the inequalities, for lrs (default: by the output's name, else table on a "
             "terminal, else tsv)"},
    {"threads", "N", NULL, FIELD(WHOLE, threads), RANGE(1, 1024),
     .help = "(default: the cores this process may use)"},
    {"seed", "N", "0", FIELD(WHOLE, seed), RANGE(0, 0x1p64), .help = "for all that is random"},
    {"max-memory", "SIZE", NULL, FIELD(BYTES, max_memory),
     .help = "stop rather than use more, such as 500M or 4G (default: 80% of the machine's)"},
    {"quiet", "", NULL, FIELD(FLAG, quiet), .help = "no summary, notices or progress; warnings stay"},
};
/* clang-format on */

#define ROWS(array) array, COUNT_OF(array)

#define READERS                                                                          \
    "select compare audit count vectorize train test predict match search kwic suggest " \
    "axioms-search"

const option_group option_groups[] = {
    {"Matrix", "vectorize", ROWS(matrix)},
    {"Training", "train", ROWS(training)},
    {"Selecting", "select compare vectorize train", ROWS(selecting)},
    {"Comparing", "compare", ROWS(comparing)},
    {"Auditing", "audit", ROWS(auditing)},
    {"Classifiers", "train", ROWS(learners)},
    {"Answers", "test predict inspect", ROWS(answering)},
    {"Finding", "predict match search kwic suggest", ROWS(finding)},
    {"Axioms", "axioms-vertices", ROWS(axioms)},
    {"Axioms", "axioms-check axioms-taylor", ROWS(studying)},
    {"Searching", "axioms-search", ROWS(searching)},
    {"Reading", READERS, ROWS(reading)},
    {"Terms", READERS, ROWS(terms)},
    {"General", READERS " methods inspect export import " AXIOMS, ROWS(general)},
};

const size_t option_group_count = COUNT_OF(option_groups);
