#include "text/stemmer.h"

#include "base/wording.h"
#include "text/languages.h"

/* Snowball 3 gave the name `dutch` to Kraaij and Pohlmann's algorithm, and this one to Porter's. */
#define OLD_DUTCH "dutch_porter"

bool has_stemmer(const char *algorithm)
{
    for (const char **name = sb_stemmer_list(); *name; name++)
        if (strcmp(*name, algorithm) == 0)
            return true;
    return false;
}

bool stemmer_open(task *t, const char *algorithm, struct sb_stemmer **stemmer)
{
    if ((*stemmer = sb_stemmer_new(algorithm, NULL)))
        return true;
    if (has_stemmer(algorithm))
        return fail_memory(t);
    return fail_data(t,
                     "the terms were stemmed as '%s', which this build's libstemmer lacks; "
                     "upgrade that library",
                     shown(slice_of(algorithm)).text);
}

/* Files that must merge need one spelling, so a code such as "en" gives the full name. */
const char *stemmer_language(task *t, const char *typed)
{
    const language *named = language_find(slice_of(typed));
    if (slice_is(slice_of(typed), OLD_DUTCH) && !has_stemmer(OLD_DUTCH))
        return "dutch";
    for (const char **name = sb_stemmer_list(); *name; name++)
        if (slice_is(slice_of(named ? named->name : typed), *name))
            return *name;
    buffer known = {0};
    for (const char **name = sb_stemmer_list(); *name; name++)
        if (!buffer_print(t, &known, "%s%s", known.count ? ", " : "", *name))
            return NULL;
    set_error(t, TERMSIFT_ERROR_USAGE, "--stem has no language '%s'; it has %s",
              shown(slice_of(typed)).text, buffer_slice(&known).data);
    return NULL;
}

const char *stemmed_language(const char *algorithm)
{
    slice name = slice_of(algorithm);
    return slice_is(name, "porter") ? "english" : slice_is(name, OLD_DUTCH) ? "dutch" : algorithm;
}

const char *other_stemmer(const char *algorithm)
{
    return strcmp(algorithm, "dutch") == 0     ? OLD_DUTCH
           : strcmp(algorithm, OLD_DUTCH) == 0 ? "dutch"
                                               : NULL;
}

bool may_name_stemmer(const char *given, const char *stored)
{
    return strcmp(given, stored) == 0 ||
           (strcmp(given, "dutch") == 0 && strcmp(stored, OLD_DUTCH) == 0);
}
