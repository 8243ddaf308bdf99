#include "text/stemmer.h"

#include "base/wording.h"

bool has_stemmer(const char *language)
{
    for (const char **name = sb_stemmer_list(); *name; name++)
        if (strcmp(*name, language) == 0)
            return true;
    return false;
}

bool stemmer_open(task *t, const char *language, struct sb_stemmer **stemmer)
{
    if ((*stemmer = sb_stemmer_new(language, NULL)))
        return true;
    if (has_stemmer(language))
        return fail_memory(t);
    return fail_data(t,
                     "the terms were stemmed as '%s', which this build's libstemmer lacks; "
                     "upgrade that library",
                     shown(slice_of(language)).text);
}
