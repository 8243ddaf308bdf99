#include "classify/classifier.h"

void classifier_adopt(pool *owner, classifier *c)
{
    pool_adopt(owner, c->factors);
    predictor_adopt(owner, &c->predictor);
}

bool weigh_document(task *t, const classifier *c, const uint32_t *feature_of, sparse_vector terms,
                    classifying *room)
{
    if (!array_reserve(t, &room->weighted, terms.count + 1))
        return false;
    weighted_term *weighted = room->weighted.items;
    size_t count = 0;
    for (size_t i = 0; i < terms.count; i++) {
        weighted[count] =
            (weighted_term){feature_of[terms.entries[i].term], terms.entries[i].value};
        count += weighted[count].term != NO_ID;
    }
    weigh(c->weighting, c->factors, weighted, count);
    room->weighted.count = count;
    return true;
}

bool score_document(task *t, const classifier *c, const uint32_t *feature_of, sparse_vector terms,
                    classifying *room)
{
    if ((!room->scoring.predictor && !scoring_init(t, &room->scoring, &c->predictor)) ||
        !weigh_document(t, c, feature_of, terms, room) ||
        !array_reserve(t, &room->vector, terms.count + 1))
        return false;
    room->vector.count = room->weighted.count;
    for (size_t i = 0; i < room->vector.count; i++)
        room->vector.items[i] =
            (matrix_entry){room->weighted.items[i].term, (float)room->weighted.items[i].weight};
    score_vector(&room->scoring, (sparse_vector){room->vector.items, room->vector.count});
    return true;
}
