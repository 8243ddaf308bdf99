#include "read/diagnose/foreign_files.h"

#include "read/source/archive.h"

#define OLD_OFFICE_MAGIC "\xD0\xCF\x11\xE0"

static bool refuse_spreadsheet(task *t, const char *name)
{
    return fail_data(t,
                     "%s is an Excel or other office file, which termsift does not read; save "
                     "the sheet as \"CSV UTF-8\", or in Python give termsift the columns of "
                     "pandas.read_excel(...)",
                     shown_path(name).text);
}

bool refuse_foreign_file(task *t, const char *name, slice head, bool has_format)
{
    slice extension = extension_of(slice_of(name));
    bool is_zip = slice_starts(head, "PK\3\4");
    if (slice_starts(head, OLD_OFFICE_MAGIC) ||
        (slice_is_among(extension, ".xls .xlsx .xlsm .xlsb .ods .numbers") &&
         (is_zip || !has_format)))
        return refuse_spreadsheet(t, name);
    return true;
}

bool refuse_office_member(task *t, const char *archive, slice path)
{
    return !slice_is_among(path, "[Content_Types].xml xl/workbook.xml META-INF/manifest.xml") ||
           refuse_spreadsheet(t, archive);
}

bool is_binary_document(slice contents)
{
    return is_archive(slice_of(""), contents) || slice_starts(contents, "%PDF-") ||
           slice_starts(contents, OLD_OFFICE_MAGIC);
}
