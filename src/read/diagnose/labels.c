#include "read/diagnose/labels.h"

#include "base/unicode.h"
#include "base/wording.h"

slice plain_number(slice s)
{
    double value;
    if (!parse_real(s, &value) || slice_has(s, 'e') || slice_has(s, 'E'))
        return s;
    if (slice_starts(s, "+"))
        s = slice_from(s, 1);
    while (slice_has(s, '.') && s.size > 2 && slice_ends(s, "0"))
        s.size--;
    s.size -= s.size > 1 && slice_ends(s, ".");
    return s;
}

static void warn_of_quotes_or_list(task *t, const string_list *names)
{
    for (size_t i = 0; i < strings_count(names); i++) {
        slice name = strings_at(names, i);
        if (name.size > 2 && strchr("\"'", name.data[0]) &&
            name.data[name.size - 1] == name.data[0]) {
            warn(t,
                 "the quotes in %s are read as part of the label; --quote names a quote character",
                 shown(name).text);
            return;
        }
        if ((slice_starts(name, "['") || slice_starts(name, "[\"")) && slice_ends(name, "]")) {
            warn(t,
                 "the list %s is read as one label; write several labels as a|b, and give "
                 "--label-separator '|'",
                 shown(name).text);
            return;
        }
    }
}

bool labels_check(task *t, const string_list *sorted_names)
{
    enum { MOST_WARNINGS = 5 };
    string_set keys = {0};
    uint32_t *first_with_key; /* a label's id + 1 */
    buffer key = {0};
    size_t pairs = 0;
    if (!NEW(t, first_with_key, strings_count(sorted_names)))
        return false;
    for (uint32_t i = 0; i < strings_count(sorted_names); i++) {
        slice name = strings_at(sorted_names, i);
        slice bare = plain_number((slice){name.data, name.size - slice_ends(name, ".")});
        uint32_t id;
        if (!utf8_fold_case(t, bare, &key) || !string_set_add(t, &keys, buffer_slice(&key), &id))
            return false;
        if (!first_with_key[id])
            first_with_key[id] = i + 1;
        else if (pairs++ < MOST_WARNINGS)
            warn(t, "the labels '%s' and '%s' look alike, but are read as two classes",
                 shown(strings_at(sorted_names, first_with_key[id] - 1)).text, shown(name).text);
    }
    if (pairs > MOST_WARNINGS)
        warn(t, "and so for %s of labels", counted(pairs - MOST_WARNINGS, "more pair").text);
    warn_of_quotes_or_list(t, sorted_names);
    return true;
}
