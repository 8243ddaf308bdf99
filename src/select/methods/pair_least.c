/* The pairs: objectives that the worst pair decides: rho, the least distance, and rho-diff, the
 * least positive difference (0 if none is positive).
 *
 * To raise the least level a term must move every pair at that level, so it must be in exactly one
 * document of each such pair. Checking a few of these pairs (witnesses) rules out most terms. */
#include "select/methods/pair_levels.h"

enum { WITNESSES = 8 };

typedef struct cell {
    uint32_t row, column;
} cell;

typedef struct least_objective {
    ARRAY(cell) lowest; /* some of the cells at the least level */
    uint32_t *place_of; /* by term: 1 + its index in the order, or 0 */
    uint8_t *moves;     /* by such a place: a bit for each of the witnesses that it would move */
} least_objective;

static int32_t least_level(const pair_levels *p)
{
    for (int32_t level = p->is_difference; level <= p->max_level; level++)
        if (pairs_at(p, level))
            return level;
    return 0;
}

/* Lowers *least to the levels that the cell's pairs would have with the loaded term. */
static inline void lower_least(const pair_levels *p, cell at, int32_t *least)
{
    int32_t level = levels_of(p, at.row)[at.column];
    bool u_has = p->columns.with[at.column];
    bool u_lacks = p->columns.with[at.column] < p->columns.sizes[at.column];
    bool v_has = p->rows.with[at.row];
    bool v_lacks = p->rows.with[at.row] < p->rows.sizes[at.row];
    int32_t floor = p->is_difference;
    if (u_has && v_lacks && level + 1 >= floor)
        *least = MIN(*least, level + 1);
    if (((u_has && v_has) || (u_lacks && v_lacks)) && level >= floor)
        *least = MIN(*least, level);
    if (u_lacks && v_has && level + rest_step(p) >= floor)
        *least = MIN(*least, level + rest_step(p));
}

/* The objective if the term were added. Stops early once the value is at most `to_beat`. */
static int32_t least_with(const least_objective *o, pair_levels *p, uint32_t term, int32_t to_beat)
{
    int32_t least = INT32_MAX;
    pair_levels_load_term(p, term);
    for (size_t i = 0; i < o->lowest.count && least > to_beat; i++)
        lower_least(p, o->lowest.items[i], &least);
    for (uint32_t row = 0; row < p->rows.count && least > to_beat; row++)
        for (uint32_t column = 0; column < p->columns.count; column++)
            lower_least(p, (cell){row, column}, &least);
    return least == INT32_MAX ? 0 : least;
}

/* Each witness starts its search at another of the side's documents, so that they differ. */
static void mark_document(least_objective *o, const pair_levels *p, uint32_t first, uint32_t count,
                          uint32_t line, unsigned witness)
{
    uint32_t at = (uint32_t)((uint64_t)count * witness / WITNESSES);
    while (p->line_of[first + at] != line)
        at = at + 1 < count ? at + 1 : 0;
    id_span terms = terms_of(p->in, first + at);
    for (size_t i = 0; i < terms.count; i++)
        o->moves[o->place_of[terms.ids[i]]] ^= (uint8_t)(1U << witness);
}

static bool find_witnesses(task *t, least_objective *o, const pair_levels *p, int32_t least)
{
    enum { MAX_LISTED = 256 };
    o->lowest.count = 0;
    for (uint32_t row = 0; row < p->rows.count && o->lowest.count < MAX_LISTED; row++) {
        const int32_t *levels = levels_of(p, row);
        unsigned found = 0; /* by a loop that the compiler vectorises */
        for (size_t column = 0; column < p->columns.count; column++)
            found += levels[column] == least;
        for (uint32_t column = 0; column < p->columns.count && found; column++)
            if (levels[column] == least && p->rows.sizes[row] && p->columns.sizes[column] &&
                !array_push(t, &o->lowest, (cell){row, column}))
                return false;
    }
    memset(o->moves, 0, p->order.count + 1);
    for (unsigned witness = 0; witness < WITNESSES && o->lowest.count; witness++) {
        cell at = o->lowest.items[o->lowest.count * witness / WITNESSES];
        mark_document(o, p, 0, p->in->T, at.column, witness);
        mark_document(o, p, p->in->T, p->in->F, at.row, witness);
    }
    return true;
}

static bool begin(task *t, least_objective *o, const pair_levels *p)
{
    if (!NEW(t, o->place_of, p->in->in_class.count) || !NEW(t, o->moves, p->order.count + 1))
        return false;
    for (uint32_t i = 0; i < p->order.count; i++)
        o->place_of[p->order.items[i]] = i + 1;
    return true;
}

static bool find_best(task *t, void *state, pair_levels *p, size_t *best)
{
    least_objective *o = state;
    int32_t now = least_level(p);
    bool has_least = now > 0 || !p->is_difference;
    if ((!o->moves && !begin(t, o, p)) || !find_witnesses(t, o, p, now))
        return false;
    int32_t best_least = -1;
    /* No pair that counts can end below `lowest`. Only the difference can rise by more than 1, when
     * all its lowest pairs fall to 0. */
    int32_t lowest = p->is_difference ? 1 : now;
    int32_t highest = p->is_difference && now == 1 ? INT32_MAX : now + 1;
    const uint8_t *moves = o->moves + 1;
    for (size_t i = 0; i < p->order.count && best_least < highest; i++) {
        if (has_least && best_least >= now) {
            const uint8_t *next = memchr(moves + i, UINT8_MAX, p->order.count - i);
            if (!next)
                break;
            i = (size_t)(next - moves);
        }
        if (p->order.items[i] == NO_ID)
            continue;
        int32_t least = least_with(o, p, p->order.items[i], MAX(best_least, lowest));
        if (least > best_least) {
            best_least = least;
            *best = i;
        }
    }
    return true;
}

static double value(const void *state, const pair_levels *p)
{
    (void)state;
    return least_level(p);
}

bool choose_by_pair_minimum(task *t, const method *m, selector *s)
{
    least_objective o = {0};
    bool is_difference = m->family == family_named("pairs:rho-diff");
    return choose_by_pairs(t, s, &(pair_objective){find_best, value, &o, is_difference});
}
