/* SVMlight's and LIBSVM's format: `label[,label...] [qid:N] number:value ... [# comment]`. A line
 * that starts with a feature is in no class. */
#include "read/diagnose/labels.h"
#include "read/formats/text_source.h"

#include <float.h>
#include <math.h>

bool emit_vector(parser *p, slice written)
{
    p->features.count = 0;
    uint64_t least = 0;
    for (slice rest = written, word; slice_next_word(&rest, &word);) {
        if (slice_starts(word, "qid:"))
            continue;
        slice value = word;
        feature f;
        uint64_t number;
        if (!slice_split(&value, ':', &f.name) || !parse_whole(f.name, &number) ||
            number > UINT32_MAX || !parse_real(value, &f.value) || fabs(f.value) > FLT_MAX)
            return bad_row(p, "'%s' is not a feature, such as 7:0.5", shown(word).text);
        if (number < least)
            return bad_row(p, "feature numbers must rise along a line, and '%s' does not",
                           shown(word).text);
        least = number + 1;
        while (f.name.size > 1 && f.name.data[0] == '0')
            f.name = slice_from(f.name, 1);
        if (f.value != 0 && !array_push(p->task, &p->features, f))
            return false;
    }
    p->document.is_vector = true;
    p->document.features = p->features.items;
    p->document.feature_count = p->features.count;
    return emit_document(p, &written, 1);
}

static bool parse_line(parser *p, slice line)
{
    slice_split(&(slice){line.data, line.size}, '#', &line);
    slice rest = line;
    slice labels;
    if (!slice_next_word(&rest, &labels))
        return true;
    begin_record(p, line.data);
    p->document.attributes.is_labelled = true;
    if (slice_has(labels, ':'))
        return emit_vector(p, line);
    for (slice label; slice_split(&labels, ',', &label);)
        if (!add_label(p, plain_number(label)))
            return false;
    return emit_vector(p, rest);
}

const format svmlight_format =
    TEXT_FORMAT("svmlight", ".svm .libsvm .svmlight", FORMAT_HAS_VECTORS, .parse_line = parse_line);
