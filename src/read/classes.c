#include "read/classes.h"

#include "base/unicode.h"
#include "read/date_survey.h"
#include "read/parser.h"

static const char *const booleans[][MOST_SPELLINGS] = {{"true", "True", "TRUE"},
                                                       {"false", "False", "FALSE"}};

static bool is_whole_number(slice name)
{
    slice digits = slice_from(name, slice_starts(name, "-"));
    return name.size + 2 <= LONGEST_WHOLE_NUMBER && parse_whole(digits, &(uint64_t){0}) &&
           (digits.size == 1 || digits.data[0] != '0');
}

slice usual_spelling(slice name)
{
    for (size_t i = 0; i < COUNT_OF(booleans); i++)
        for (size_t j = 1; j < MOST_SPELLINGS; j++)
            if (slice_equal(name, slice_of(booleans[i][j])))
                return slice_of(booleans[i][0]);
    slice whole = {name.data, name.size - (slice_ends(name, ".0") ? 2 : 0)};
    return is_whole_number(whole) ? whole : name;
}

void list_spellings(slice name, spellings *all)
{
    name = usual_spelling(name);
    all->of[0] = name;
    all->count = 1;
    for (size_t i = 0; i < COUNT_OF(booleans); i++)
        for (; slice_equal(name, slice_of(booleans[i][0])) && all->count < MOST_SPELLINGS;
             all->count++)
            all->of[all->count] = slice_of(booleans[i][all->count]);
    if (is_whole_number(name)) {
        memcpy(copy_bytes(all->as_float, name.data, name.size), (char[]){'.', '0'}, 2);
        all->of[all->count++] = (slice){all->as_float, name.size + 2};
    }
}

uint32_t class_in_set(const string_set *names, slice name)
{
    spellings all;
    list_spellings(name, &all);
    uint32_t id = string_set_find(names, name);
    for (size_t i = 0; i < all.count && id == NO_ID; i++)
        id = string_set_find(names, all.of[i]);
    return id;
}

uint32_t class_in_sorted(const string_list *names, slice name)
{
    spellings all;
    list_spellings(name, &all);
    uint32_t id = strings_search(names, name);
    for (size_t i = 0; i < all.count && id == NO_ID; i++)
        id = strings_search(names, all.of[i]);
    return id;
}

slice class_table_name(const class_table *table, uint32_t id)
{
    slice name = strings_at(&table->names.list, id);
    return table->is_respelled.items[id] ? usual_spelling(name) : name;
}

bool class_table_finish(task *t, const class_table *table, string_list *sorted, uint32_t **new_ids)
{
    string_list names = {0};
    slice example = {0};
    for (uint32_t id = 0; id < strings_count(&table->names.list); id++) {
        slice name = class_table_name(table, id);
        if (table->is_respelled.items[id] && (!example.data || slice_compare(name, example) < 0))
            example = name;
        if (!strings_add(t, &names, name))
            return false;
    }
    if (example.data) {
        spellings all;
        list_spellings(example, &all);
        notify(t, "labels such as %s and %s are read as one class", shown(example).text,
               shown(all.of[all.count - 1]).text);
    }
    bool ok = strings_sorted_copy(t, &names, NULL, sorted, new_ids);
    strings_release(&names);
    return ok;
}

static bool find_or_add(task *t, class_table *table, slice name, bool is_exact, uint32_t *id)
{
    if ((*id = (is_exact ? string_set_find : class_in_set)(&table->names, name)) == NO_ID)
        return array_push(t, &table->is_respelled, false) &&
               string_set_add(t, &table->names, name, id);
    table->is_respelled.items[*id] |= !slice_equal(strings_at(&table->names.list, *id), name);
    return true;
}

static bool check_label(parser *p, slice written, slice name)
{
    return (utf8_valid_size(name) == name.size && !slice_has(name, '\0')) ||
           fail_data(p->task,
                     "%s: the label '%s' is not valid text; if the input is not UTF-8, "
                     "name its encoding, as in --encoding windows-1252",
                     record_place(p).text, shown(written).text);
}

/* Finds or adds the class of a label that is not in the cache. A blank one leaves *id NO_ID. */
static bool learn_label(parser *p, slice written, uint32_t *id)
{
    task *t = p->task;
    slice name = utf8_trim(written);
    if (!name.size)
        return true;
    if (!check_label(p, written, name) || !utf8_compose(t, name, &p->composed_label) ||
        (!p->settings->choice && !check_in_hierarchy(p, buffer_slice(&p->composed_label))))
        return false;
    pthread_mutex_lock(&p->class_table->lock);
    bool ok = find_or_add(t, p->class_table, buffer_slice(&p->composed_label),
                          keeps_spellings(&p->settings->hierarchy), id);
    pthread_mutex_unlock(&p->class_table->lock);
    if (ok && *id >= MOST_CLASSES)
        return fail_data(t, "there are more than 1,000,000 classes, which is the limit; is "
                            "--label the right column?");
    return ok && string_set_add(t, &p->written_labels, written, &(uint32_t){0}) &&
           array_push(t, &p->class_of_label, *id);
}

static inline bool add_as_written(parser *p, slice written)
{
    uint32_t label = string_set_find(&p->written_labels, written);
    uint32_t id = NO_ID;
    if (label != NO_ID)
        id = p->class_of_label.items[label];
    else if (!learn_label(p, written, &id))
        return false;
    if (id == NO_ID)
        return true;
    p->document.attributes.is_labelled = true;
    if (!array_extend(p->task, &p->place_of_class, (size_t)id + 1) ||
        !array_extend(p->task, &p->label_of_class, (size_t)id + 1))
        return false;
    uint32_t *place = &p->place_of_class.items[id];
    if (*place < p->classes.count && p->classes.items[*place] == id)
        return true;
    *place = (uint32_t)p->classes.count;
    p->label_of_class.items[id] = label != NO_ID ? label : (uint32_t)p->class_of_label.count - 1;
    return array_push(p->task, &p->classes, id);
}

/* Labels are not cached here, since nearly all timestamps are different. */
static bool add_as_chosen(parser *p, slice written)
{
    const read_settings *o = p->settings;
    slice label = utf8_trim(written);
    if (!label.size || p->has_bad_label)
        return true;
    if (o->date_survey)
        return !choice_reads_dates(o->choice) || survey_date(p, NO_ID, label);
    if (!check_label(p, written, label))
        return false;
    if (utf8_length(label) < label.size) {
        if (!utf8_compose(p->task, label, &p->chosen_label))
            return false;
        label = buffer_slice(&p->chosen_label);
    }
    chosen_class class;
    choose_class(o->choice, o->date_order, label, &p->notes.choice, &class);
    if (class.fate == LABEL_IS_CHOSEN)
        return add_as_written(p, class.name);
    p->has_label_on_no_side |= class.fate == LABEL_IS_ON_NO_SIDE;
    p->document.attributes.is_labelled |=
        class.fate == LABEL_IS_LEFT_OUT || p->has_label_on_no_side;
    p->has_bad_label = class.fate == LABEL_IS_BAD || class.fate == LABEL_IS_AMBIGUOUS;
    return !p->has_bad_label || bad_value(p, class.fate == LABEL_IS_AMBIGUOUS, class.cause.text);
}

static inline bool add_one_class(parser *p, slice written)
{
    return p->settings->choice ? add_as_chosen(p, written) : add_as_written(p, written);
}

static bool add_with_ancestors(parser *p, slice written)
{
    slice name = utf8_trim(written);
    if (!check_label(p, written, name) || !utf8_compose(p->task, name, &p->lowest_label))
        return false;
    name = buffer_slice(&p->lowest_label);
    if (name.size && p->settings->choice && !check_in_hierarchy(p, name))
        return false;
    for (; name.size; name = hierarchy_parent(p->settings->hierarchy.of, name))
        if (!add_one_class(p, name))
            return false;
    return true;
}

bool add_class(parser *p, slice written)
{
    return p->settings->hierarchy.adds_ancestors ? add_with_ancestors(p, written)
                                                 : add_one_class(p, written);
}

bool add_label(parser *p, slice written)
{
    if (p->label_use == LABELS_IGNORED)
        return true;
    if (!p->settings->label_separator)
        return add_class(p, written);
    for (slice label; slice_split_at(&written, slice_of(p->settings->label_separator), &label);)
        if (!add_class(p, label))
            return false;
    return true;
}

bool map_classes(task *t, const document *d, const string_set *names, id_array *ids)
{
    if (d->parser->place_of_class.count <= ids->count) /* this thread has met no new class */
        return true;
    class_table *table = d->parser->class_table;
    bool ok = true;
    pthread_mutex_lock(&table->lock);
    while (ok && ids->count < strings_count(&table->names.list))
        ok = array_push(t, ids, class_in_set(names, strings_at(&table->names.list, ids->count)));
    pthread_mutex_unlock(&table->lock);
    return ok;
}

bool append_class_name(task *t, buffer *out, const document *d, size_t index)
{
    const parser *p = d->parser;
    uint32_t id = d->classes[index];
    slice own = utf8_trim(strings_at(&p->written_labels.list, p->label_of_class.items[id]));
    pthread_mutex_lock(&p->class_table->lock);
    slice name = strings_at(&p->class_table->names.list, id);
    bool ok =
        buffer_append(t, out, slice_equal(usual_spelling(own), usual_spelling(name)) ? own : name);
    pthread_mutex_unlock(&p->class_table->lock);
    return ok;
}
