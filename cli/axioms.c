/* The command `termsift axioms`. */
#include "cli.h"

static const command *const parts[] = {&axioms_check_command, &axioms_taylor_command,
                                       &axioms_vertices_command, &axioms_search_command, NULL};

const command axioms_command = {
    .name = "axioms",
    .arguments = "check|taylor|vertices|search [ARGUMENT...]",
    .summary = "Study scores as functions, and search for new ones",
    .examples = "  termsift axioms check 'formula:(x-y)/(x+y)'\n"
                "  termsift axioms search reviews.csv\n"
                "  termsift axioms vertices --help\n",
    .is_specialised = true,
    .parts = parts,
};
