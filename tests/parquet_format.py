"""Writes Parquet files by hand, from the format's definition, for what no real writer makes.

A Thrift struct is a dictionary by field id, so that a test can change any field.
"""

import struct

BOOLEAN, INT32, INT64, INT96, FLOAT, DOUBLE, BYTE_ARRAY, FIXED_ARRAY = range(8)
REQUIRED, OPTIONAL, REPEATED = range(3)
PLAIN, RLE, DELTA_BYTE_ARRAY, RLE_DICTIONARY = 0, 3, 7, 8
UTF8, MAP, LIST = 0, 1, 3
THRIFT_TYPES = {int: 5, bytes: 8, list: 9, dict: 12}


def varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def thrift(value):
    if isinstance(value, int):
        return varint(value << 1 ^ value >> 63)
    if isinstance(value, bytes):
        return varint(len(value)) + value
    if isinstance(value, list):
        return b"\xfc" + varint(len(value)) + b"".join(map(thrift, value))
    written, previous = b"", 0
    for id, field in value.items():
        kind = THRIFT_TYPES[type(field)]
        header = bytes([16 + kind]) if id == previous + 1 else bytes([kind]) + thrift(id)
        written, previous = written + header + thrift(field), id
    return written + b"\0"


def leaf(name, type=BYTE_ARRAY, repetition=REQUIRED):
    return {1: type, 3: repetition, 4: name.encode()} | ({6: UTF8} if type == BYTE_ARRAY else {})


def group(name, children, repetition=REQUIRED, annotation=None):
    return {3: repetition, 4: name.encode(), 5: children} | ({6: annotation} if annotation else {})


def prefixed(data):
    return struct.pack("<I", len(data)) + data


def plain(*texts):
    return b"".join(prefixed(text.encode()) for text in texts)


def repeated(value, count=1):
    return varint(count << 1) + bytes([value])


def levels(*numbers):
    return prefixed(b"".join(map(repeated, numbers)))


def page(count, body, encoding=PLAIN, header=None):
    """Its number of entries, and its bytes."""
    fields = {1: 0, 2: len(body), 3: len(body), 5: {1: count, 2: encoding, 3: RLE, 4: RLE}}
    return count, thrift(fields | (header or {})) + body


def texts(*values):
    return [page(len(values), plain(*values))]


def constant(text, count, before=b""):
    """The pages of a column that repeats one text, after the given levels."""
    dictionary = page(0, plain(text), header={1: 2, 7: {1: 1, 2: PLAIN}})
    return [dictionary, page(count, before + b"\1" + repeated(0, count), RLE_DICTIONARY)]


def file(schema, rows, *chunks, columns=None, metadata=None, footer=None, groups=1):
    """A chunk is a list of pages. `metadata` changes each chunk's; further groups are the same."""
    body, listed = b"PAR1", []
    for element, pages in zip([e for e in schema if 1 in e], chunks):
        data = b"".join(data for _, data in pages)
        entries = sum(count for count, _ in pages)
        about = {1: element[1], 4: 0, 5: entries, 6: len(data), 7: len(data), 9: len(body)}
        listed.append({3: about | (metadata or {})})
        body += data
    root = group("schema", len(chunks) if columns is None else columns)
    fields = {1: 1, 2: [root, *schema], 3: rows * groups, 4: [{1: listed, 3: rows}] * groups}
    index = thrift(fields | (footer or {}))
    return body + index + struct.pack("<I", len(index)) + b"PAR1"
