/* What reading hands to the layers above it. */
#pragma once

#include "base/string_list.h"

#define LARGEST_DOCUMENT ((size_t)256 << 20)
#define MOST_DOCUMENTS UINT32_MAX
enum { MOST_CLASSES = 100000 };

typedef enum label_use {
    LABELS_NEEDED,   /* a row without one is skipped */
    LABELS_OPTIONAL, /* it is a document like any other */
    LABELS_IGNORED,  /* they are not even parsed */
    LABELS_BY_FILE   /* needed in a file that has them, optional in any other */
} label_use;

/* What `use` comes to for one file: never LABELS_BY_FILE. */
static inline label_use settle_labels(label_use use, bool has_labels)
{
    return use != LABELS_BY_FILE ? use : has_labels ? LABELS_NEEDED : LABELS_OPTIONAL;
}

typedef struct feature {
    slice name;
    double value; /* not 0 */
} feature;

/* What is known of a document besides its text and classes. It is copied whole to matrix rows. */
typedef struct document_attributes {
    slice name;       /* empty: it goes by its record number */
    slice kept;       /* the cells of --keep, each followed by a NUL */
    uint64_t record;  /* from 0: in its batch, or for a matrix row in the whole input */
    uint64_t group;   /* shared by documents that belong together; 0 for none */
    double time;      /* when it was written; 0 if unknown */
    float weight;     /* how many documents it counts for; 1 unless the input says otherwise */
    bool is_labelled; /* with no classes: "in no class" */
} document_attributes;

/* It lasts only as long as the call that is given it. */
typedef struct document {
    const slice *fields; /* one for each text column, and at least one */
    size_t field_count;
    bool is_vector; /* then `features` holds what the one field spells out */
    bool is_packed; /* as a series of packed_feature, not in svmlight's words */
    const feature *features;
    size_t feature_count;
    const uint32_t *classes; /* distinct; ids depend on the threads' timing */
    size_t class_count;
    document_attributes attributes;
    struct label_table *label_table; /* for class_name */
    const string_list *kept_names;   /* NULL if none; the same list throughout a job */
    bool is_probe;                   /* one of the few that are examined for markup */
} document;

/* Replaces the contents of `out` with the name of the class `id`. */
bool class_name(task *t, const document *d, uint32_t id, buffer *out);

/* What the tokenizer met. Reading reports it, because it knows the place. */
typedef struct text_faults {
    size_t invalid_bytes, overlong_words;
    bool looks_like_html;
} text_faults;
