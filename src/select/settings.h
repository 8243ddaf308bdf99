/* The settings of choosing terms that hold whatever the method. */
#pragma once

#include "base/string_list.h"

/* A number of documents, or a share of them. */
typedef struct amount {
    double value;
    bool is_share;
} amount;

/* The first fields are named as the options are. */
typedef struct selection_settings {
    text_list classes; /* none: all */
    amount min_df, max_df;
    uint64_t min_class_df, max_pairs;
    double max_q;
    double smoothing;       /* NAN: each score's own */
    double until_separated; /* NAN: a list ends only at k terms */
    bool any_sign;

    bool rest_is_classless; /* a class is set against the documents in no class only */
    bool samples_sides;     /* both sides are cut down to max_pairs, for every method */
} selection_settings;
