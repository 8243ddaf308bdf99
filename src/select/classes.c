#include "select/classes.h"

#include "base/unicode.h"
#include "base/wording.h"
#include "read/classes.h"
#include "read/diagnose/labels.h"

bool find_class(task *t, const string_list *class_names, const char *typed, uint32_t *class)
{
    enum { MAX_LISTED = 12 };
    buffer text = {0};
    if (!utf8_compose(t, utf8_trim(slice_of(typed)), &text))
        return false;
    near_names near = {.typed = buffer_slice(&text)};
    if ((*class = class_in_sorted(class_names, near.typed)) != NO_ID ||
        (*class = strings_search(class_names, plain_number(near.typed))) != NO_ID)
        return true;
    buffer listed = {0};
    for (size_t i = 0; i < strings_count(class_names); i++) {
        near_names_offer(&near, strings_at(class_names, i));
        if (i <= MAX_LISTED &&
            !buffer_print(t, &listed, "%s%s", i ? ", " : "; the classes are ",
                          i < MAX_LISTED ? shown(strings_at(class_names, i)).text : "..."))
            return false;
    }
    return fail_data(t, "there is no class '%s'%s", shown(near.typed).text,
                     near.count ? near_names_question(&near).text : buffer_slice(&listed).data);
}

static bool check_classes(task *t, const counts *c)
{
    size_t classes = strings_count(&c->class_names);
    if (!classes)
        return fail_data(t, "there are no labels: no document is in any class");
    for (size_t i = 0; i < classes; i++)
        if (c->classes[i].documents < c->documents)
            return true;
    if (classes > 1)
        return fail_data(
            t, "two classes are needed that differ, but every document has all %zu labels",
            classes);
    return fail_data(t, "two classes are needed, but every document has the label '%s'%s",
                     shown(strings_at(&c->class_names, 0)).text,
                     c->label_is_folder
                         ? "; if each file is a class, with a document a line, give --format lines"
                         : "");
}

bool choose_classes(task *t, const counts *c, const text_list *named, id_array *chosen)
{
    bool *is_named;
    if (!check_classes(t, c) || !NEW(t, is_named, strings_count(&c->class_names)))
        return false;
    for (size_t i = 0; i < named->count; i++) {
        uint32_t class;
        if (!find_class(t, &c->class_names, named->items[i], &class))
            return false;
        is_named[class] = true;
    }
    for (uint32_t class = 0; class < strings_count(&c->class_names); class ++) {
        if (named->count && !is_named[class])
            continue;
        if (c->classes[class].documents == c->documents)
            warn(t, "every document is in the class '%s', so no term tells it apart",
                 shown(strings_at(&c->class_names, class)).text);
        else if (!array_push(t, chosen, class))
            return false;
    }
    return true;
}
