/* Keeps track of what a class_choice met, and reports it. */
#include "read/choice_items.h"
#include "read/classes.h"

void mark_item_used(choice_tally *tally, uint32_t item)
{
    tally->is_used[item / 64] |= UINT64_C(1) << item % 64;
}

static bool is_used(const choice_tally *tally, uint32_t item)
{
    return tally->is_used[item / 64] >> item % 64 & 1;
}

void add_label_example(label_examples *examples, slice label)
{
    label.size = MIN(label.size, EXAMPLE_SIZE - 1);
    for (size_t i = 0; i < LABEL_EXAMPLES; i++) {
        char *place = examples->of[i];
        int order = *place ? slice_compare(label, slice_of(place)) : -1;
        if (order < 0) {
            memmove(examples->of + i + 1, place, (LABEL_EXAMPLES - 1 - i) * EXAMPLE_SIZE);
            *copy_bytes(place, label.data, label.size) = '\0';
        }
        if (order <= 0)
            return;
    }
}

static void add_examples(label_examples *into, const label_examples *from)
{
    for (size_t i = 0; i < LABEL_EXAMPLES && *from->of[i]; i++)
        add_label_example(into, slice_of(from->of[i]));
}

void choice_tally_merge(choice_tally *into, const choice_tally *from)
{
    into->left_out += from->left_out;
    into->on_no_side += from->on_no_side;
    into->has_class_as_label |= from->has_class_as_label;
    into->on_both_sides += from->on_both_sides;
    for (size_t i = 0; i < COUNT_OF(into->is_used); i++)
        into->is_used[i] |= from->is_used[i];
    add_examples(&into->unmerged, &from->unmerged);
    add_examples(&into->sideless, &from->sideless);
    add_examples(&into->near_misses, &from->near_misses);
}

void choice_tally_put(binary_writer *w, const choice_tally *tally)
{
    size_t words = COUNT_OF(tally->is_used);
    while (words && !tally->is_used[words - 1])
        words--;
    if (!words && !tally->left_out)
        return;
    put_number(w, tally->left_out);
    put_number(w, tally->on_no_side);
    put_number(w, tally->on_both_sides);
    put_number(w, words);
    for (size_t i = 0; i < words; i++)
        put_number(w, tally->is_used[i]);
}

void choice_tally_get(binary_reader *r, choice_tally *tally)
{
    if (!r->rest.size)
        return;
    tally->left_out = get_number(r, 0, UINT64_MAX);
    tally->on_no_side = get_number(r, 0, tally->left_out);
    tally->on_both_sides = get_number(r, 0, UINT64_MAX);
    for (size_t i = 0, words = get_number(r, 0, COUNT_OF(tally->is_used)); i < words; i++)
        tally->is_used[i] = get_number(r, 0, UINT64_MAX);
}

static bool report_left_out(task *t, uint64_t documents, const char *options,
                            const label_examples *labels)
{
    buffer list = {0};
    for (size_t i = 0; i < LABEL_EXAMPLES && *labels->of[i]; i++)
        if (!buffer_print(t, &list, i + 1 < LABEL_EXAMPLES ? "%s'%s'" : "%s...",
                          i ? ", " : " (labelled ", shown(slice_of(labels->of[i])).text))
            return false;
    if (documents)
        notify(t, "left out %s in no class of %s%s%s", counted(documents, "document").text, options,
               buffer_slice(&list).data, list.count ? ")" : "");
    return true;
}

static bool report_unused(task *t, const class_choice *c, const choice_tally *tally)
{
    enum { MOST_WARNINGS = 5 };
    size_t unused = 0;
    for (uint32_t i = 0; i < c->items.count; i++) {
        const choice_item *item = &c->items.items[i];
        if (is_used(tally, i))
            continue;
        if (!item->is_side && unused++ < MOST_WARNINGS)
            warn(t, "no label matches '%s', which --merge gives for '%s'", shown(item->text).text,
                 shown(merged_name(c, i)).text);
        if (!item->is_side)
            continue;
        near_names near = {.typed = item->text};
        for (size_t j = 0; j < LABEL_EXAMPLES && *tally->near_misses.of[j]; j++)
            near_names_offer(&near, slice_of(tally->near_misses.of[j]));
        phrase name = shown(item->text);
        phrase question = near_names_question(&near);
        set_error(t, TERMSIFT_ERROR_DATA, "there is no class '%s' for --%s%s", name.text,
                  item->class ? "against" : "class", question.text);
        if (!*question.text && strings_count(&c->merged.list) &&
            class_in_set(&c->merged, item->text) == NO_ID)
            extend_error(t,
                         "; after --merge the only classes are those that it names, so keep a "
                         "label with --merge '%s=%s'",
                         name.text, name.text);
        return false;
    }
    if (unused > MOST_WARNINGS)
        warn(t, "and so for %s", counted(unused - MOST_WARNINGS, "more value").text);
    return true;
}

/* If classes are named by numbers, data that was merged before would be merged again. That shows in
 * a class that gets no document. */
static bool warn_of_merging_twice(task *t, const class_choice *c, const choice_tally *tally)
{
    bool *is_filled;
    size_t classes = strings_count(&c->merged.list);
    if (!NEW(t, is_filled, classes))
        return false;
    for (uint32_t i = 0; i < c->items.count; i++)
        if (!c->items.items[i].is_side && is_used(tally, i))
            is_filled[c->items.items[i].class] = true;
    const bool *empty = memchr(is_filled, false, classes);
    if (empty) {
        phrase name = shown(strings_at(&c->merged.list, (size_t)(empty - is_filled)));
        warn(t,
             "no label is merged into '%s'; if the labels are classes already, give --merge "
             "'%s=%s' and the like for each",
             name.text, name.text, name.text);
    }
    return true;
}

bool choice_report(task *t, const class_choice *c, const choice_tally *tally)
{
    uint64_t by_merge = strings_count(&c->merged.list) ? tally->left_out - tally->on_no_side : 0;
    if (!report_left_out(t, by_merge, "--merge", &tally->unmerged) ||
        !report_left_out(t, tally->left_out - by_merge, "--class or --against", &tally->sideless))
        return false;
    if (tally->on_both_sides)
        notify(t, "left out %s in both '%s' and '%s'",
               counted(tally->on_both_sides, "document").text, shown(c->side_names[0]).text,
               shown(c->side_names[1]).text);
    if (!(c->use & CHOICE_IS_INHERITED))
        return report_unused(t, c, tally);
    return !tally->has_class_as_label || warn_of_merging_twice(t, c, tally);
}
