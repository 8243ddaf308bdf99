#include "read/diagnose/office_files.h"

#include "base/wording.h"
#include "read/source/archive.h"

#define SAVE_AS "save it as .xlsx or as \"CSV UTF-8\""
#define SAVE_TEXT "save its text as .txt, or its table as .xlsx"
#define WORKBOOK_MEMBERS "[Content_Types].xml xl/workbook.xml"

static const struct {
    const char *member, *name, *advice;
} packages[] = {
    {"xl/workbook.bin", "a binary Excel workbook (.xlsb)", SAVE_AS},
    {"META-INF/manifest.xml", "an OpenDocument file (such as .ods)", SAVE_AS},
    {"Index/Document.iwa", "a file of Apple's Numbers or Pages", "export it to Excel or CSV"},
    {"word/document.xml", "a Word document (.docx)", SAVE_TEXT},
    {"ppt/presentation.xml", "a PowerPoint presentation", SAVE_TEXT},
};

static bool refuse(task *t, const char *file, const char *kind, const char *advice)
{
    return fail_data(t, "%s is %s, which termsift does not read; %s", shown_path(file).text, kind,
                     advice);
}

static bool judge_member(task *t, const char *file, slice path, void *is_workbook)
{
    for (size_t i = 0; i < COUNT_OF(packages); i++)
        if (slice_is(path, packages[i].member))
            return refuse(t, file, packages[i].name, packages[i].advice);
    *(bool *)is_workbook |= slice_is_among(path, WORKBOOK_MEMBERS);
    return true;
}

bool refuse_office_member(task *t, const char *archive, slice path)
{
    bool is_workbook = false;
    return judge_member(t, archive, path, &is_workbook) &&
           (!is_workbook ||
            fail_data(t, "%s has the parts of an office file; if it is a workbook, name it .xlsx",
                      shown_path(archive).text));
}

bool has_workbook_extension(const char *name)
{
    return slice_is_among(extension_of(slice_of(name)), ".xls .xlsx .xlsm .xlsb .ods .numbers");
}

/* Judges by the first member's name. Other zip files need not be listed twice, nor saved from a
 * pipe. */
static bool starts_like_office_file(slice head)
{
    enum { NAME_SIZE_AT = 26, NAME_AT = 30 };
    if (head.size < NAME_AT)
        return false;
    slice path = {head.data + NAME_AT, MIN((uint8_t)head.data[NAME_SIZE_AT], head.size - NAME_AT)};
    slice folder;
    slice_split(&path, slice_has(path, '\\') ? '\\' : '/', &folder);
    return slice_is_among(folder, "[Content_Types].xml _rels docProps docMetadata customXml "
                                  "[trash] xl word ppt mimetype META-INF Index");
}

bool examine_zip(task *t, stream **s, const read_settings *settings, bool *is_workbook)
{
    slice head;
    if (!stream_peek(t, *s, &head))
        return false;
    bool is_likely = starts_like_office_file(head) || has_workbook_extension((*s)->name) ||
                     (settings->format && strcmp(settings->format, "xlsx") == 0);
    return !is_likely || (stream_make_seekable(t, s) &&
                          zip_list(t, *s, judge_member, is_workbook, &(uint64_t){0}));
}

bool is_compound_file(slice head)
{
    return slice_starts(head, "\xD0\xCF\x11\xE0");
}

/* Whether the bytes have this ASCII name in UTF-16. */
static bool has_wide_name(slice bytes, const char *name)
{
    char wide[64] = {0};
    for (size_t i = 0; name[i]; i++)
        wide[2 * i] = name[i];
    return memmem(bytes.data, bytes.size, wide, 2 * strlen(name));
}

/* The first entries of the directory tell the kinds apart. */
bool refuse_compound_file(task *t, stream **s)
{
    enum { SHIFT_AT = 30, DIRECTORY_AT = 48 };
    uint8_t header[DIRECTORY_AT + 4] = {0};
    char entries[4096];
    if (!stream_make_seekable(t, s) ||
        !stream_read_at(t, *s, 0, (char *)header, MIN(sizeof header, (*s)->size)))
        return false;
    uint64_t sector = 0;
    for (size_t i = sizeof header; i-- > DIRECTORY_AT;)
        sector = sector << 8 | header[i];
    uint64_t start = MIN((sector + 1) << header[SHIFT_AT] % 16, (*s)->size);
    slice directory = {entries, MIN(sizeof entries, (*s)->size - start)};
    if (!stream_read_at(t, *s, start, entries, directory.size))
        return false;
    if (has_wide_name(directory, "Encrypt") || has_wide_name(directory, "DataSpaces"))
        return refuse(t, (*s)->name, "a password-protected workbook or document",
                      "open it, and save a copy without the password");
    if (has_wide_name(directory, "WordDocument"))
        return refuse(t, (*s)->name, "a Word document (.doc)", SAVE_TEXT);
    return refuse(t, (*s)->name, "an Excel 97-2003 workbook (.xls) or another old office file",
                  SAVE_AS);
}

bool refuse_false_workbook(task *t, source *s, slice head)
{
    slice start = slice_trim(slice_from(head, slice_starts(head, "\xEF\xBB\xBF") ? 3 : 0));
    const char *encoding = wide_encoding(head);
    bool is_markup = slice_starts(start, "<") || slice_starts(start, "MIME-Version:");
    bool is_text = start.size && !is_markup && (encoding || !slice_has(head, '\0'));
    set_error(t, TERMSIFT_ERROR_DATA, "%s is not a workbook%s", shown_path(s->name).text,
              !start.size ? ": it is empty"
              : is_markup ? " but HTML or XML; if Excel opens it, " SAVE_AS
                            ". If it was downloaded, it may be a web page instead of the file"
              : is_text ? " but plain text, such as CSV; name its format with --format"
                        : " of any kind that termsift reads; if Excel opens it, " SAVE_AS);
    if (is_text && propose(t, s)) {
        s->proposal->format = "csv";
        s->proposal->encoding = encoding ? encoding : s->settings->encoding;
    }
    return false;
}
