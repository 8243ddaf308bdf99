#include "select/methods/families.h"

#define PAIR_MEAN "the objective so far, as a mean over pairs"
#define BITS "the criterion, in bits, when the term was chosen"

static const method_family families[FAMILY_COUNT] = {
    {"greedy", method_add_score, choose_greedily, true, " of the OR of the terms so far",
     "greedy:f1", "greedy:SCORE adds the term whose OR with those chosen scores best",
     "Terms that complement each other, and read as a rule. Any score may follow the colon."},
    {"greedy-and", method_add_score, choose_greedily, true, " of the AND of the terms so far",
     "greedy-and:f1", "greedy-and:SCORE adds the term whose AND with those chosen scores best",
     "Terms that occur together in the class; only the first few mean much."},
    {"pairs:phi", parse_alpha, choose_by_pair_sum, true, PAIR_MEAN, "pairs:phi:0.5",
     "pairs:phi:A maximises the sum of 1 - A^h over pairs; A may be eps",
     "Pushes apart the (class, rest) pairs of least Hamming distance h; favours stop words."},
    {"pairs:phi-diff", parse_alpha, choose_by_pair_sum, true, PAIR_MEAN, "pairs:phi-diff:0.5",
     "pairs:phi-diff:A maximises the sum of sign(e)(1 - A^|e|); A may be eps",
     "Gives the class's document of each pair e more terms than the other; little noise."},
    {"pairs:theta", NULL, choose_by_pair_cover, true, "the share of pairs separated so far",
     "pairs:theta", "the pairs with h > 0",
     "The greedy set cover: with --until-separated 1, a small support set."},
    {"pairs:theta-diff", NULL, choose_by_pair_sum, true, PAIR_MEAN, "pairs:theta-diff",
     "the pairs with e other than 0", "As pairs:theta, for the Hamming difference."},
    {"pairs:rho", NULL, choose_by_pair_minimum, true, "the least Hamming distance so far",
     "pairs:rho", "the least h of any pair",
     "Guards the worst pair; until it can, it ranks as hamming does."},
    {"pairs:rho-diff", NULL, choose_by_pair_minimum, true,
     "the least positive Hamming difference so far", "pairs:rho-diff",
     "the least positive e of any pair", "Mostly ranks as rate-difference does."},
    {"mean", parse_ensemble, choose_by_ensemble, false, "the mean of the shifted scores", "mean:e2",
     "mean:A+B+... ranks by the mean of the scores; e1 to e5 are the dissertation's sets",
     "A compromise between scores on like scales; e2 is rate-difference less class noise."},
    {"leximin", parse_ensemble, choose_by_ensemble, false, "the worst of the shifted scores",
     "leximin:e4", "leximin:A+B+... ranks by a term's worst score, then its second worst",
     "Terms that no score objects to. Scores are shifted so that the best is 1, not rescaled."},
    {"cmim", NULL, choose_by_information, true, BITS, "cmim",
     "the least I(term; class | chosen term)",
     "Fleuret's criterion: informative terms that repeat none of those before."},
    {"jmi", NULL, choose_by_information, true, BITS, "jmi", "the mean I(term, chosen term; class)",
     "Yang and Moody's joint mutual information: between info-gain and cmim."},
    {"mrmr", NULL, choose_by_information, true, BITS, "mrmr",
     "I(term; class) - the mean I(term; chosen term)",
     "Peng, Long and Ding's minimum redundancy, maximum relevance."},
    {"forward", NULL, choose_forward, true,
     "the gain in log-likelihood, in nats, when the term was chosen", "forward",
     "the gain of a logistic model on the chosen terms",
     "The best small vocabulary for a classifier; with --shared, chosen for all classes at once."},
};

const method_family *family_at(size_t index)
{
    return index < FAMILY_COUNT ? &families[index] : NULL;
}

const method_family *family_named(const char *name)
{
    for (size_t i = 0; i < FAMILY_COUNT; i++)
        if (strcmp(families[i].name, name) == 0)
            return &families[i];
    return NULL;
}
