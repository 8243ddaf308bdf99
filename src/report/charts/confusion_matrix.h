/* The confusion matrix of test's page, with its heading and the words that explain it. */
#pragma once

#include "classify/testing.h"
#include "report/html.h"

enum { MATRIX_CLASSES = 24 };

/* `by_size` has as its values the classes that occur or are predicted, the largest first. */
void show_confusions(html *h, const test_result *result, const keyed_array *by_size);

/* The sums over the classes. */
class_outcome all_labels(const outcome *o);

/* Whether the model or the data can give a document several labels. */
bool has_several_labels(const test_result *result);
