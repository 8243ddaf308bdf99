/* The format `lines`: a document a line, labelled by the file's name. */
#include "read/formats/text_source.h"

static bool parse_line(parser *p, slice line)
{
    if (p->label_use == LABELS_NEEDED && !slice_trim(line).size)
        return true;
    begin_record(p, line.data);
    slice label = p->source->file_label;
    return (!label.size || add_label(p, label)) && emit_document(p, &line, 1);
}

const format lines_format =
    TEXT_FORMAT("lines", "", FORMAT_LABELS_BY_NAME, .parse_line = parse_line);
