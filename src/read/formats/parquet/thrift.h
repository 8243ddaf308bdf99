/* Thrift's compact protocol, in which a Parquet file's footer and page headers are written. Nothing
 * is allocated: strings, lists and nested structs stay in the bytes until they are asked for. */
#pragma once

#include "base/bytes.h"

/* All zeros is a field that is not there. */
typedef struct thrift_value {
    uint8_t type, item_type;
    int64_t number; /* for a list, how many items are left */
    slice bytes;
} thrift_value;

/* The fields by their ids. Those with higher ids are passed over. */
typedef struct thrift_struct {
    thrift_value field[16];
} thrift_struct;

/* These take their value off `rest`, and are false if it is malformed or cut short. */
bool take_varint(slice *rest, uint64_t *value);
bool take_zigzag(slice *rest, int64_t *value);
bool thrift_take_struct(slice *rest, thrift_struct *out);

/* A value of another type counts as not there: it gives `absent`, no bytes, fields or items. */
int64_t thrift_number(thrift_value v, int64_t absent);
slice thrift_string(thrift_value v);
thrift_struct thrift_fields(thrift_value v);

/* Takes the next item off a list of structs. */
bool thrift_next(thrift_value *list, thrift_struct *item);

/* Returns the id of a union's member, or 0, and gives its fields. */
unsigned thrift_member(thrift_value v, thrift_struct *member);
