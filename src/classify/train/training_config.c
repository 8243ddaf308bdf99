#include "classify/train/training_config.h"

#include "classify/train/folding.h"

/* With more classes than this, the passes of svm for each class make up most of the time. */
enum { MOST_CHEAP_CLASSES = 200 };

static bool choose_weighting(task *t, training_config *c)
{
    const char *name = c->weighting_name;
    c->weighs_by_bns = strcmp(name, "bns") == 0;
    if (!weighting_parse(t, c->weighs_by_bns ? "btc" : name, &c->weighting))
        return fail_usage(t,
                          "--weighting takes bns, or three letters (n, l, a or b; n or t; n or c) "
                          "such as ltc, not '%s'",
                          shown(slice_of(name)).text);
    if (c->learner->traits & LEARNER_NEEDS_PRESENCE && strcmp(name, "bnn") != 0)
        return fail_usage(t, "%s sees only whether a term occurs, so its --weighting is bnn",
                          c->learner->name);
    if (c->learner->traits & LEARNER_NEEDS_COSINES || c->learner == &extreme_svm_learner)
        c->weighting.length = 'c';
    return true;
}

/* Short texts are best served by a looser fit, and a few terms by a closer one. */
static double usual_svm_cost(const training *tr)
{
    if (tr->pieces.shortest && !tr->request->selection.k)
        return 0.7;
    double mean = (double)entry_count(tr) / (double)MAX(document_count(tr), 1);
    double k = (double)tr->request->selection.k;
    double cost = k > 0 ? fmax(10 / sqrt(k), 0.5) : fmax(sqrt(mean) / 12, 0.25);
    return (double)nearbyintl(100.0L * fmin(cost, 1)) / 100; /* so that it can be typed */
}

static double usual_extreme_cost(const training *tr)
{
    bool is_short = entry_count(tr) < 25 * document_count(tr);
    return is_short && !tr->pieces.shortest ? 0.5 : 1;
}

/* Held-out trials show that an SVM's last passes gain no accuracy in these cases. With two classes
 * they cost little, and options that pose a problem of the user's own get its close solution. */
static bool may_stop_early(const training *tr, const learner *l)
{
    const training_request *r = tr->request;
    size_t classes = strings_count(&tr->matrix.class_names);
    bool is_plain = r->picks_terms && isnan(r->params.cost) && !tr->matrix.settings.is_vectors &&
                    (r->selection.k ? classes > MOST_CHEAP_CLASSES : !tr->is_multilabel);
    return l->traits & LEARNER_HAS_MARGIN && r->params.multiclass != MULTICLASS_JOINT &&
           classes > 2 && (tr->pieces.shortest || is_plain);
}

bool is_large_for_svm(const training *tr)
{
    enum { MOST_DOCUMENTS_TIMES_CLASSES = 5000000 };
    size_t classes = strings_count(&tr->matrix.class_names);
    return classes > MOST_CHEAP_CLASSES &&
           (tr->is_multilabel || classes * document_count(tr) > MOST_DOCUMENTS_TIMES_CLASSES);
}

const learner *usual_learner(const training *tr)
{
    const training_request *request = tr->request;
    /* With hundreds of classes it is about as accurate as svm, unless there are few terms. */
    bool suits = strings_count(&tr->matrix.class_names) > MANY_CLASSES ||
                 (is_large_for_svm(tr) && !request->selection.k);
    if (request->picks_learner && suits && !tr->has_negative_value)
        return &extreme_svm_learner;
    return request->learner ? request->learner : &svm_learner;
}

bool is_extreme(const training *tr)
{
    return usual_learner(tr) == &extreme_svm_learner &&
           strings_count(&tr->matrix.class_names) > MANY_CLASSES;
}

bool config_make(task *t, const training *tr, config_choice chosen, training_config *config)
{
    const training_request *request = tr->request;
    const learner *l = chosen.learner ? chosen.learner : usual_learner(tr);
    bool is_text = !tr->matrix.settings.is_vectors;
    *config = (training_config){.learner = l,
                                .params = request->params,
                                .weighting_name =
                                    request->weighting ? request->weighting
                                    : chosen.weighting ? chosen.weighting
                                    : !is_text && !(l->traits & LEARNER_NEEDS_PRESENCE) ? "nnn"
                                    : l->weighting ? l->weighting
                                                   : "ltc"};
    learner_params *o = &config->params;
    if (chosen.alpha > 0 && !request->has_alpha)
        o->alpha = chosen.alpha;
    if (chosen.cost > 0)
        default_to(&o->cost, chosen.cost);
    if (l->set_defaults)
        l->set_defaults(o);
    /* bench/defaults.py cross-validates these on six corpora. The balance matters most with few
     * documents: on 100 SMS messages it takes accuracy from 0.87 to 0.95. */
    default_to(&o->cost, l == &extreme_svm_learner      ? usual_extreme_cost(tr)
                         : l == &svm_learner && is_text ? usual_svm_cost(tr)
                                                        : 1);
    bool is_balanced = strings_count(&tr->matrix.class_names) == 2 || tr->pieces.shortest;
    default_to(&o->balance, tr->is_multilabel ? 0.25 : is_balanced ? 0.5 : 0);
    o->lifts_small_classes = tr->pieces.shortest && o->balance > 0 && !tr->is_multilabel &&
                             l->traits & LEARNER_HAS_MARGIN;
    default_to(&o->tolerance, may_stop_early(tr, l) ? 0.2 : 0.1);
    o->multiclass = o->multiclass == NOT_CHOSEN ? MULTICLASS_OVR : o->multiclass;
    return choose_weighting(t, config);
}

bool config_reads(const training_config *config, slice option_name)
{
    const learner *l = config->learner;
    return slice_is_among(option_name, l->settings) &&
           !(l->idle_settings && slice_is_among(option_name, l->idle_settings(&config->params)));
}

bool check_config_suits(task *t, const training *tr, const training_config *config)
{
    size_t classes = strings_count(&tr->matrix.class_names);
    unsigned asked = tr->request->params.multiclass;
    if (tr->is_multilabel && (asked == MULTICLASS_OVO || asked == MULTICLASS_JOINT))
        return fail_data(t, "--multiclass ovo and joint need one label a document, and some here "
                            "have several or none");
    if (!tr->is_multilabel && config->learner->traits & LEARNER_SPLITS_IN_TWO &&
        config->params.multiclass == MULTICLASS_OVO && classes > MOST_PAIRED_CLASSES) {
        set_error(t, TERMSIFT_ERROR_DATA,
                  "one against one takes up to %d classes, and there are %s", MOST_PAIRED_CLASSES,
                  grouped(classes).text);
        suggest_options(t, "--multiclass ovr");
        return false;
    }
    if (tr->vectors && !can_fold(tr, config->learner))
        return fail_usage(t, "--word-vectors needs svm, logistic, nbsvm or perceptron, not %s",
                          config->learner->name);
    if (tr->pieces.shortest &&
        config->learner->traits & (LEARNER_NEEDS_PRESENCE | LEARNER_NEEDS_COSINES))
        return fail_usage(t, "--char-ngrams cannot go with %s", config->learner->name);
    if (tr->weights && config->learner->traits & LEARNER_TAKES_NO_WEIGHTS)
        return fail_usage(t,
                          "%s counts every document once, so it takes no --weight or "
                          "--class-weight; svm and logistic do",
                          config->learner->name);
    if (config->learner->traits & LEARNER_NEEDS_COUNTS && tr->has_negative_value)
        return fail_data(t, "%s takes values for counts, and some here are negative",
                         config->learner->name);
    return true;
}
