/* The functions behind the rows of families.c. Each file in this folder explains its method. */
#pragma once

#include "select/method.h"

enum { FAMILY_COUNT = 14 };

choose_function choose_greedily, choose_by_pair_sum, choose_by_pair_cover, choose_by_pair_minimum,
    choose_by_ensemble, choose_by_information, choose_forward;

bool parse_alpha(task *t, slice argument, method *m);
bool parse_ensemble(task *t, slice argument, method *m);
