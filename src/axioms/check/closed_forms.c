#include "axioms/check/closed_forms.h"

#define D "(a*d-b*c)"
#define MARGINS "((a+b)*(c+d)*T*F)"
#define HALF_G \
    "(a*log(a*m/((a+b)*T))+b*log(b*m/((a+b)*F))+c*log(c*m/((c+d)*T))+d*log(d*m/((c+d)*F)))"

static const char *const forms[][2] = {
    {"precision", "a/(a+b)"},
    {"relevance-odds", "a*(c+d)/(c*(a+b))"},
    {"odds-ratio", "x*(1-y)/(y*(1-x))"},
    {"rate-difference", "x-y"},
    {"relevance-odds-difference", D "/(c*(c+d))"},
    {"odds-difference", "(x-y)/((1-x)*(1-y))"},
    {"accuracy", "(a+d)/m"},
    {"hamming", "x*(1-y)+y*(1-x)"},
    {"correlation", "(x-y)*T*F/sqrt" MARGINS},
    {"chi2-yates", "m*(abs" D "-m/2)^2/" MARGINS},
    {"gini", "2*T*F/m^2*(1-" D "^2/" MARGINS ")"},
    {"info-gain", HALF_G "/(m*log(2))"},
    {"hamming-positive", "x*(1-y)"},
    {"hamming-negative", "y*(1-x)"},
    {"f-recall", "4*a/(4*a+b+3*c)"},
    {"f1", "2*a/(2*a+b+c)"},
    {"f-precision", "4*a/(4*a+3*b+c)"},
    {"tpr", "x"},
    {"fpr", "y"},
    {"yule-q", "(x-y)/(x*(1-y)+y*(1-x))"},
    {"relative-difference", "(x-y)/(x+y)"},
    {"fisher", "(x-y)^2/(x*(1-x)+y*(1-y))"},
    {"signal-to-noise", "(x-y)/(sqrt(x*(1-x))+sqrt(y*(1-y)))"},
    {"chi2", "m*" D "^2/" MARGINS},
    {"likelihood-ratio", "x/y"},
    {"auc", "(x-y+1)/2"},
    {"g2", "2*" HALF_G},
    {"df", "a+b"},
    {"eta1", "(a+b)*(c+d)/m^2"},
    {"eta2", "x*(1-x)+y*(1-y)"},
    {"eta2-weighted", "(T*x*(1-x)+F*y*(1-y))/m"},
};

const char *closed_form(const score *s)
{
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        if (strcmp(s->name, forms[i][0]) == 0)
            return forms[i][1];
    return NULL;
}
