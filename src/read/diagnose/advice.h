/* The `try:` line of an error in reading. A proposal is shown only after it has read the first
 * rows.
 */
#pragma once

#include "read/batches.h"

/* For a batcher whose first source failed to open, with the file still open. It tries the source's
 * proposal, and those that this leads to, and adds the one that works to the task's error. */
void advise(task *t, batcher *failed);

/* Adds the options in which `proposal` differs from `given` to the task's error. */
void suggest_settings(task *t, const read_settings *given, const read_settings *proposal);
