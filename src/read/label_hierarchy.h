/* What a hierarchy does to labels as they are read. */
#pragma once

#include "read/hierarchy.h"

typedef struct label_hierarchy {
    const hierarchy *of; /* NULL if there is none */
    const char *path;    /* of its file, or NULL */
    const char *exempt;  /* a label that it need not have, or NULL */
    bool checks_labels, adds_ancestors;
} label_hierarchy;

static inline bool keeps_spellings(const label_hierarchy *h)
{
    return h->of && h->of->keeps_spellings;
}

/* Copies the sorted classes that are no other's parent. */
bool lowest_classes(task *t, const hierarchy *h, const string_list *sorted, string_list *lowest);

struct parser;

/* Fails with the record's place if a label, trimmed and in NFC, has no place in the hierarchy. */
bool check_in_hierarchy(struct parser *p, slice name);
