#include "read/diagnose/column_guess.h"

#include "read/diagnose/survey.h"

static const char text_hints[] = "text review comment body tweet content sentence message phrase";
static const char label_hints[] = "label class categor sentiment topic intent target rating star "
                                  "polarity emotion spam genre type tag";

/* A short word must stand apart, as in star_rating or userTags, and not in "start" or "stage". */
static bool stands_apart(slice name, size_t start, size_t end)
{
    end += end < name.size && name.data[end] == 's';
    return (!start || !is_letter(name.data[start - 1]) || name.data[start] < 'a') &&
           (end == name.size || name.data[end] < 'a');
}

static bool name_has(slice name, const char *words)
{
    for (slice word, rest = slice_of(words); slice_next_word(&rest, &word);)
        for (size_t at = 0; at + word.size <= name.size; at++)
            if (slice_equal_in_any_case((slice){name.data + at, word.size}, word) &&
                (word.size > 4 || stands_apart(name, at, at + word.size)))
                return true;
    return false;
}

/* The text has the most words, and they differ from row to row. */
static double merit_as_text(const column_plan *plan, const column_survey *s, uint32_t column)
{
    slice name = strings_at(&plan->names, column);
    if (slice_is(name, "id") || is_attribute(plan, column) ||
        is_among(column, plan->label_columns.items, plan->label_columns.count))
        return 0;
    double variety = s->values ? (double)s->distinct / (double)s->values : 0;
    return (double)s->prose * (0.5 + variety) *
           (is_usual_text(name)          ? 4
            : is_usual_label(name)       ? 0
            : name_has(name, text_hints) ? 2
                                         : 1);
}

/* How likely a column is to be the label. Of two in one rank, neither can be told from the other,
 * unless their names speak for them. */
typedef enum label_rank {
    NO_LABEL,
    ONE_VALUE,    /* as the label has at the top of a sorted file */
    MANY_NUMBERS, /* more likely a count */
    FEW_VALUES,
    CLASS_COLUMNS, /* five or more columns of 0 and 1 side by side; fewer may be any flags */
    HINTED,
    USUAL_NAME
} label_rank;

static label_rank rank_as_label(const first_rows *first, slice name, const column_survey *s)
{
    enum { FEW = 12, LONGEST_LABEL = 100 };
    if (!s->filled || 2 * (s->dates + s->links) > s->filled)
        return NO_LABEL;
    if (is_usual_label(name))
        return USUAL_NAME;
    bool recurs = 5 * s->distinct <= 4 * s->values || (s->filled < 5 && !slice_is(name, "id"));
    bool is_measure = s->fractions && s->distinct > FEW;
    if (!recurs || is_measure || 2 * s->filled <= first->rows.count ||
        s->bytes > s->values * LONGEST_LABEL)
        return NO_LABEL;
    bool has_many_numbers = s->numbers == s->filled && s->distinct > FEW;
    if (name_has(name, label_hints) || 2 * s->opinions > s->filled ||
        (slice_is_among(name, "y score") && !has_many_numbers))
        return s->distinct > 1 || !first->is_whole ? HINTED : ONE_VALUE;
    return s->distinct == 1 ? ONE_VALUE : has_many_numbers ? MANY_NUMBERS : FEW_VALUES;
}

/* One column, or several of 0 and 1 that lie side by side. */
typedef struct candidate {
    uint32_t first, count;
    label_rank rank;
} candidate;

typedef struct guess {
    const column_plan *plan;
    const first_rows *first;
    column_survey *surveys;
    uint32_t text;
    ARRAY(candidate) best;   /* of one rank */
    bool has_ambiguous_date; /* on which a trial would fail, as it does not settle their order */
} guess;

static bool marks_alike(const guess *g, uint32_t column, uint32_t other)
{
    const column_survey *a = &g->surveys[column];
    const column_survey *b = &g->surveys[other];
    return other != g->text && !is_attribute(g->plan, other) && a->filled && b->filled &&
           ((a->bits == a->filled && b->bits == b->filled) ||
            (a->booleans == a->filled && b->booleans == b->filled));
}

static candidate candidate_at(const guess *g, uint32_t column)
{
    candidate alone = {
        column, 1,
        rank_as_label(g->first, strings_at(&g->plan->names, column), &g->surveys[column])};
    uint32_t count = 0;
    uint32_t hinted = 0;
    for (uint32_t c = column; c < g->plan->count && marks_alike(g, column, c); c++, count++) {
        slice name = strings_at(&g->plan->names, c);
        if (is_usual_label(name))
            return alone;
        hinted += name_has(name, label_hints);
    }
    if (count < 2 || (count == 2 && hinted == 1))
        return alone;
    return (candidate){column, count, hinted > 1 ? HINTED : count > 4 ? CLASS_COLUMNS : FEW_VALUES};
}

/* For --by and ranges of dates. Many numbers pass for a year or a Unix time, so they need a name.
 */
static candidate dates_at(guess *g, uint32_t column)
{
    const column_survey *s = &g->surveys[column];
    size_t dates = 0;
    bool is_ambiguous = false;
    for (size_t i = 0; i < g->first->rows.count; i++) {
        date_status status = parse_date(trimmed_cell(&g->first->rows.items[i], column),
                                        g->plan->settings->date_order, &(date){0});
        dates += status != NOT_A_DATE;
        is_ambiguous |= status == DATE_IS_AMBIGUOUS;
    }
    bool fits = 2 * dates > s->filled &&
                (2 * s->numbers <= s->filled || name_has(strings_at(&g->plan->names, column),
                                                         "date time timestamp year day created"));
    g->has_ambiguous_date |= fits && is_ambiguous;
    return (candidate){column, 1, fits ? FEW_VALUES : NO_LABEL};
}

/* Of a sheet of `suggest`, even one whose label has been renamed or removed. */
static bool is_models_guess(const column_plan *plan, uint32_t column)
{
    return slice_is(strings_at(&plan->names, 0), "document") &&
           slice_is(strings_at(&plan->names, column), "guess");
}

static bool find_candidates(task *t, guess *g)
{
    const id_array *texts = &g->plan->text;
    const class_choice *choice = g->plan->settings->choice;
    for (uint32_t column = 0; column < g->plan->count;) {
        candidate c = column == g->text || is_among(column, texts->items, texts->count) ||
                              is_attribute(g->plan, column) || is_models_guess(g->plan, column)
                          ? (candidate){column, 1, NO_LABEL}
                      : choice && choice_needs_dates(choice) ? dates_at(g, column)
                                                             : candidate_at(g, column);
        column += c.count;
        if (g->best.count && c.rank > g->best.items->rank)
            g->best.count = 0;
        if (c.rank && (!g->best.count || c.rank == g->best.items->rank) &&
            !array_push(t, &g->best, c))
            return false;
    }
    return true;
}

/* Among columns whose names speak for them: one with opinions, then with several values, then the
 * fullest, and then the first. */
static candidate best_named(const guess *g)
{
    candidate best = g->best.items[0];
    size_t most = 0;
    for (const candidate *c = g->best.items; c < g->best.items + g->best.count; c++) {
        const column_survey *s = &g->surveys[c->first];
        size_t merit = (s->distinct > 1) * (size_t)4 * MOST_FIRST_ROWS + s->opinions + s->filled;
        if (merit > most) {
            most = merit;
            best = *c;
        }
    }
    return best;
}

/* A file without a header is made for a program, and so is a column of a few small numbers. */
static void prefer_only_code(guess *g)
{
    size_t codes = 0;
    candidate code = {0};
    for (size_t i = 0; i < g->best.count; i++) {
        const column_survey *s = &g->surveys[g->best.items[i].first];
        if (s->numbers == s->filled && s->longest <= 2) {
            codes++;
            code = g->best.items[i];
        }
    }
    if (codes == 1) {
        g->best.items[0] = code;
        g->best.count = 1;
    }
}

static bool needs_no_quotes(slice name)
{
    for (size_t i = 0; i < name.size; i++)
        if (!is_letter(name.data[i]) && !is_digit(name.data[i]) &&
            !slice_has(slice_of("_-."), name.data[i]))
            return false;
    return name.size && name.size <= 40 && is_letter(name.data[0]);
}

/* By name if that is unique and needs no quotes in a shell, else by number. */
static bool append_column(task *t, const column_plan *plan, uint32_t column, bool by_number,
                          buffer *out)
{
    slice name = strings_at(&plan->names, column);
    by_number |= !needs_no_quotes(name);
    for (uint32_t other = 0; other < plan->count && !by_number; other++)
        by_number =
            other != column && slice_equal_in_any_case(strings_at(&plan->names, other), name);
    return (!out->count || buffer_print(t, out, ",")) &&
           (by_number ? buffer_print(t, out, "%u", column + 1) : buffer_append(t, out, name));
}

/* The object whose members the columns are, such as "cats"; else empty. */
static slice object_of(const column_plan *plan, candidate c)
{
    slice first = strings_at(&plan->names, c.first);
    const char *dot = memchr(first.data, '.', first.size);
    slice prefix = {first.data, dot ? (size_t)(dot - first.data) + 1 : 0};
    for (uint32_t i = 0; i < plan->count && prefix.size; i++) {
        slice name = strings_at(&plan->names, i);
        if (slice_equal((slice){name.data, MIN(name.size, prefix.size)}, prefix) !=
            (i - c.first < c.count))
            prefix.size = 0;
    }
    prefix.size -= prefix.size > 0;
    return needs_no_quotes(prefix) ? prefix : slice_of("");
}

static bool append_label(task *t, const column_plan *plan, candidate c, buffer *out)
{
    enum { MOST_NAMED = 8 };
    slice object = c.count > 1 ? object_of(plan, c) : slice_of("");
    for (uint32_t i = 0; i < c.count && !object.size; i++)
        if (!append_column(t, plan, c.first + i, c.count > MOST_NAMED, out))
            return false;
    return buffer_append(t, out, object);
}

static bool name_candidates(task *t, const guess *g, buffer *text)
{
    for (size_t i = 0; i < MIN(g->best.count, 6); i++) {
        buffer label = {0};
        if (!append_label(t, g->plan, g->best.items[i], &label) ||
            !buffer_print(t, text, "%s--label %.100s", i ? " or " : "", label.items))
            return false;
    }
    extend_error(t, "; by their contents it could be %s", buffer_slice(text).data);
    return true;
}

static bool survey_all(task *t, guess *g)
{
    const column_plan *plan = g->plan;
    double most = 0;
    if (!NEW(t, g->surveys, plan->count))
        return false;
    for (uint32_t c = 0; c < plan->count; c++) {
        g->surveys[c] = survey_column(g->first, c);
        double merit = merit_as_text(plan, &g->surveys[c], c);
        if (merit > most) {
            most = merit;
            g->text = c;
        }
    }
    return true;
}

bool propose_columns(task *t, source *s, const first_rows *first)
{
    const column_plan *plan = &s->columns;
    guess g = {plan, first, .text = NO_ID};
    if (!survey_all(t, &g))
        return false;
    bool keeps_text = plan->text.count && (s->settings->text || s->settings->of_model);
    if (plan->text.count && (keeps_text || g.surveys[plan->text.items[0]].prose))
        g.text = plan->text.items[0];
    bool has_label = plan->label_columns.count && !plan->label_is_in_doubt;
    bool needs_label = !has_label && (plan->labels == LABELS_NEEDED || plan->label_is_in_doubt);
    if (g.text == NO_ID || (!has_label && !find_candidates(t, &g)))
        return g.text == NO_ID;
    if (s->settings->no_header && g.best.count && g.best.items->rank < HINTED)
        prefer_only_code(&g);
    bool is_clear = g.best.count == 1 || (g.best.count && g.best.items->rank >= HINTED);
    if (needs_label && (!is_clear || g.has_ambiguous_date))
        return !g.best.count || first->rows.count < 5 || name_candidates(t, &g, &s->label_choices);
    /* Where labels are optional, a column in which no value recurs is more likely an id. */
    candidate label = is_clear ? best_named(&g) : (candidate){0};
    bool adds_label =
        needs_label || (is_clear && plan->labels == LABELS_BY_FILE &&
                        g.surveys[label.first].distinct < g.surveys[label.first].values);
    buffer text_option = {0};
    buffer label_option = {0};
    read_settings *proposal;
    if (!append_column(t, plan, g.text, false, &text_option) ||
        (adds_label && !append_label(t, plan, label, &label_option)) || !(proposal = propose(t, s)))
        return false;
    proposal->text = keeps_text ? proposal->text : text_option.items;
    proposal->label = adds_label ? label_option.items : proposal->label;
    return true;
}

bool has_misleading_text_name(const column_plan *plan, const first_rows *first)
{
    if (plan->settings->text || plan->text.count != 1 || plan->text_is_only_column)
        return false;
    for (size_t i = 0; i < first->rows.count; i++) {
        slice text = trimmed_cell(&first->rows.items[i], plan->text.items[0]);
        if (text.size && !is_figure(text))
            return false;
    }
    if (!survey_column(first, plan->text.items[0]).filled)
        return false;
    for (uint32_t c = 0; c < plan->count; c++) {
        column_survey s = survey_column(first, c);
        bool is_unread =
            !plan_uses(plan, c) && !cell_at(first->rows.items, c).text.data && !s.filled;
        if (is_unread || (merit_as_text(plan, &s, c) > 0 && s.prose > 8 * s.filled))
            return true;
    }
    return false;
}
