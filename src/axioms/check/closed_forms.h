/* The built-in scores of the table, written as formulas. */
#pragma once

#include "score/score.h"

/* NULL if the formulas' functions do not suffice. It agrees with the score at 0/0 too. */
const char *closed_form(const score *s);
