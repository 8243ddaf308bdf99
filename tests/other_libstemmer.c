/* Preloaded, this makes Snowball 2's libstemmer look like a later one. As in Snowball 3, there is
 * one more name, `dutch_porter`, for what was `dutch`; `dutch` is another algorithm; and English
 * differs in a rare word. Spanish is replaced too, and cannot be had under any name. */
#include <dlfcn.h>
#include <libstemmer.h>
#include <string.h>

#define REAL(name) (__extension__(__typeof__(name) *) dlsym(RTLD_NEXT, #name))

const char **sb_stemmer_list(void)
{
    static const char *names[] = {"dutch",    "dutch_porter", "english", "german",
                                  "romanian", "spanish",      NULL};
    return names;
}

struct sb_stemmer *sb_stemmer_new(const char *algorithm, const char *encoding)
{
    static const char *const changes[][2] = {
        {"dutch_porter", "dutch"}, {"dutch", "swedish"}, {"spanish", "italian"}};
    for (size_t i = 0; i < sizeof changes / sizeof *changes; i++)
        if (strcmp(algorithm, changes[i][0]) == 0)
            return REAL(sb_stemmer_new)(changes[i][1], encoding);
    return REAL(sb_stemmer_new)(algorithm, encoding);
}

const sb_symbol *sb_stemmer_stem(struct sb_stemmer *stemmer, const sb_symbol *word, int size)
{
    int is_changed = size == 5 && memcmp(word, "added", 5) == 0;
    return REAL(sb_stemmer_stem)(stemmer, word, is_changed ? 3 : size);
}
