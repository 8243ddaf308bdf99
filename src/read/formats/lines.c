/* The format `lines`: a document a line, labelled by the file's name. */
#include "read/formats/text_source.h"
#include "read/source/text_file.h"

static bool parse_lines(parser *p, slice records)
{
    slice label = without_compression_suffix(base_name(slice_of(p->source->name)));
    for (slice line; next_line(&records, &line);) {
        if (p->label_use == LABELS_NEEDED && !slice_trim(line).size)
            continue;
        begin_record(p, line.data);
        if ((p->source->has_labels && !add_label(p, label)) || !emit_document(p, &line, 1))
            return false;
    }
    return true;
}

const format lines_format = TEXT_FORMAT("lines", "", FORMAT_LABELS_BY_NAME, .parse = parse_lines);
