/* Takes the place of malloc, its kin and pthread_create in a test program, so that any one call
 * can be made to fail. */
#pragma once

#include <stdbool.h>

/* Makes the call with this number, counted from now and from 1, fail. */
void fail_allocation(long number);

/* Ends that, and tells whether the call was reached. */
bool stop_failing(void);

/* Blocks allocated less blocks freed. */
long live_blocks(void);
