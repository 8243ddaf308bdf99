/* What a model's weights say of each class. */
#pragma once

#include "classify/model.h"
#include "select/top.h"

typedef struct class_profile {
    top_terms heaviest; /* best first; the terms are ids in the inspection's list */
    double bias, margin;
} class_profile;

typedef struct inspection {
    string_list terms; /* the model's, in byte order, which settles ties */
    class_profile *classes;
    size_t stored_weights;
    bool has_bias;   /* among several pairs, or neighbours, a class has no one boundary */
    bool has_margin; /* the width of a linear SVM's */
} inspection;

/* Finds at most `top` terms for each class, all with a positive weight. */
bool inspect_model(task *t, const termsift_model *m, size_t top, inspection *result);
