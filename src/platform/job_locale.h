/* Numbers, archive member names and character widths must not follow the program's locale. So a
 * job's threads use a private locale, and switch back to the caller's while a callback runs. */
#pragma once

#include "base/task.h"

/* Switches the calling thread to a new private locale. */
bool job_locale_begin(task *t, job_locale *l);

/* Restores the caller's locale. Call it only if job_locale_begin succeeded. */
void job_locale_end(const job_locale *l);
