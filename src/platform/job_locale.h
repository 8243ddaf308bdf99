/* Numbers, archive member names and character widths must not follow the program's locale. So a
 * job's threads use a private one, which is lifted around callbacks. */
#pragma once

#include "base/task.h"

/* Switches the calling thread to a new private locale. */
bool job_locale_begin(task *t, job_locale *l);

/* Restores the caller's. Due only if job_locale_begin succeeded. */
void job_locale_end(const job_locale *l);
