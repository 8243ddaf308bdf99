/* Keeps a file that a job writes from replacing one that it was given to read. */
#pragma once

#include "read/data.h"

/* Fails if `path` is one of the data's paths, or a word list of the options. `what` names the
 * output in the message. `data` may be NULL. */
bool spare_inputs(task *t, const termsift_data *data, const char *what, const char *path);

bool refuse_to_replace(task *t, const char *what, const char *input);
