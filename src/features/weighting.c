#include "features/weighting.h"

#include "base/wording.h"

#include <math.h>

bool weighting_parse(task *t, const char *triple, weighting *w)
{
    if (strlen(triple) != 3 || !strchr("nlab", triple[0]) || !strchr("nt", triple[1]) ||
        !strchr("nc", triple[2]))
        return fail_usage(
            t,
            "--weighting takes three letters (n, l, a or b; n or t; n or c), such as ltc, not '%s'",
            shown(slice_of(triple)).text);
    *w = (weighting){triple[0], triple[1], triple[2]};
    return true;
}

/* svmlight values may be fractions or negative, so the logarithm applies only if |count| > 1. */
static inline double logarithmic(double count)
{
    /* 1 + ln 1 to 1 + ln 16, which are nearly all that text needs. */
    static const double of_small[] = {
        1.0000000000000000, 1.6931471805599454, 2.09861228866811,   2.386294361119891,
        2.6094379124341005, 2.791759469228055,  2.9459101490553135, 3.0794415416798357,
        3.1972245773362196, 3.302585092994046,  3.3978952727983707, 3.4849066497880004,
        3.5649493574615367, 3.6390573296152584, 3.70805020110221,   3.772588722239781,
    };
    if (count >= 1 && count <= 16 && count == (int)count)
        return of_small[(int)count - 1];
    return fabs(count) <= 1 ? count : copysign(1 + log(fabs(count)), count);
}

static inline double frequency_weight(char kind, double count, double largest)
{
    switch (kind) {
    case 'l':
        return logarithmic(count);
    case 'a': /* a value too small for single precision is 0 by now */
        return copysign(0.5, count) + (largest > 0 ? 0.5 * count / largest : 0);
    case 'b':
        return 1;
    default:
        return count;
    }
}

void weigh(weighting w, const double *idf, weighted_term *terms, size_t count)
{
    double largest = 0;
    for (size_t i = 0; i < count && w.frequency == 'a'; i++)
        largest = fmax(largest, fabs(terms[i].weight));
    for (size_t i = 0; i < count && w.rarity == 't'; i++) /* so that the cache misses overlap */
        __builtin_prefetch(&idf[terms[i].term]);
    double squares = 0;
    for (weighted_term *term = terms; term < terms + count; term++) {
        term->weight = frequency_weight(w.frequency, term->weight, largest);
        if (w.rarity == 't')
            term->weight *= idf[term->term];
        squares += term->weight * term->weight;
    }
    double length = sqrt(squares);
    for (size_t i = 0; i < count && w.length == 'c' && length > 0; i++)
        terms[i].weight /= length;
}
