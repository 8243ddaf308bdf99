#include "table/output_format.h"

static const struct {
    const char *contents, *endings;
} formats[] = {[OUTPUT_TABLE] = {"plain text", ""},
               [OUTPUT_TSV] = {"TSV", ".tsv .tab"},
               [OUTPUT_CSV] = {"CSV", ".csv"},
               [OUTPUT_JSON] = {"JSON", ".json"},
               [OUTPUT_JSONL] = {"JSON Lines", ".jsonl .ndjson"},
               [OUTPUT_XLSX] = {"an Excel workbook", ".xlsx"},
               [OUTPUT_RULES] = {"rules", ""}};

/* Other programs go by these. Any other ending, such as .txt, .out or .v2, promises nothing. */
static const char foreign_endings[] =
    ".parquet .pq .arrow .feather .orc .avro .xls .xlsm .xlsb .ods .numbers "
    ".html .htm .xml .yaml .yml .toml .md .tex .pdf .doc .docx .odt .rtf .png .svg .jpg .jpeg "
    ".db .sqlite .sqlite3 .duckdb .sql .arff .mtx .mat .rds .rda .rdata .sav .dta "
    ".pkl .pickle .joblib .npy .npz .h5 .hdf5 .onnx .pt .safetensors "
    ".gz .bz2 .xz .zst .lz4 .br .zip .tar .tgz .7z";

static slice ending_of(const char *name)
{
    const char *dot = strrchr(name, '.');
    return slice_of(dot ? dot : "");
}

static unsigned format_of_ending(slice ending)
{
    for (unsigned i = 0; i < COUNT_OF(formats); i++)
        if (slice_is_among(ending, formats[i].endings))
            return i;
    return NOT_CHOSEN;
}

unsigned choose_output_format(unsigned asked, const char *name, bool is_for_spreadsheet,
                              bool is_terminal)
{
    unsigned chosen = asked != NOT_CHOSEN ? asked : format_of_ending(ending_of(name));
    return chosen != NOT_CHOSEN ? chosen
           : is_for_spreadsheet ? OUTPUT_CSV
           : is_terminal        ? OUTPUT_TABLE
                                : OUTPUT_TSV;
}

bool check_terminal_format(task *t, unsigned chosen)
{
    return chosen != OUTPUT_XLSX ||
           fail_usage(t, "a terminal cannot show xlsx; send it to a file, such as results.xlsx");
}

void warn_of_table_ending(task *t, const char *path, unsigned chosen)
{
    slice ending = ending_of(path);
    unsigned named = format_of_ending(ending);
    const char *contents = formats[chosen].contents;
    if (named != NOT_CHOSEN && named != chosen)
        warn(t, "%s will hold %s, as --output-format asks, although its name says %s",
             shown_path(path).text, contents, formats[named].contents);
    else if (slice_is_among(ending, foreign_endings))
        warn(t,
             "%s will hold %s, since tables are not written as %s; they are as .tsv, .csv, .json, "
             ".jsonl and .xlsx",
             shown_path(path).text, contents, ending.data);
    else if (slice_is(ending, ".rules") && chosen != OUTPUT_RULES)
        warn(t, "%s will hold %s; select writes rules under --output-format rules",
             shown_path(path).text, contents);
}

void warn_of_ending(task *t, const char *path, const char *contents, const char *own_endings)
{
    slice ending = ending_of(path);
    if (!slice_is_among(ending, own_endings) &&
        (format_of_ending(ending) != NOT_CHOSEN || slice_is_among(ending, foreign_endings)))
        warn(t, "%s will hold %s, although its name ends in %s", shown_path(path).text, contents,
             ending.data);
}
