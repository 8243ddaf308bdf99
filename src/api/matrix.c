/* Matrices in memory. */
#include "api/matrix.h"

struct termsift_matrix {
    pool memory;
    sparse_rows rows;
    termsift_table *terms;
};

bool return_matrix(task *t, call *c, sparse_rows rows, termsift_table *terms)
{
    if (!c->matrix)
        return fail_usage(t, "the result's address is NULL");
    termsift_matrix *m = handle_new(&(termsift_matrix){.rows = rows}, sizeof *m);
    if (!m)
        return fail_memory(t);
    if (terms && !table_hand_over(t, terms, &m->terms)) {
        handle_free(m);
        return false;
    }
    pool_adopt(&m->memory, rows.starts);
    pool_adopt(&m->memory, rows.columns);
    pool_adopt(&m->memory, rows.values);
    *c->matrix = m;
    return true;
}

void termsift_matrix_free(termsift_matrix *m)
{
    termsift_table_free(m ? m->terms : NULL);
    handle_free(m);
}

size_t termsift_matrix_rows(const termsift_matrix *m)
{
    return m ? m->rows.count : 0;
}

const uint64_t *termsift_matrix_starts(const termsift_matrix *m)
{
    return m ? m->rows.starts : NULL;
}

const uint32_t *termsift_matrix_columns(const termsift_matrix *m)
{
    return m ? m->rows.columns : NULL;
}

const double *termsift_matrix_values(const termsift_matrix *m)
{
    return m ? m->rows.values : NULL;
}

const termsift_table *termsift_matrix_terms(const termsift_matrix *m)
{
    return m ? m->terms : NULL;
}
