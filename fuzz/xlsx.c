/* Workbooks. Form feeds divide an input into XML parts, which are zipped with the right checksums;
 * an empty part gets its default. An input that starts with no part is the file itself. */
#include "reader.h"

#include <archive.h>
#include <archive_entry.h>
#include <stdlib.h>

#define LINK(id, type, target) "<Relationship Id='" id "' Type='/" type "' Target='" target "'/>"

static menu choices = {"sheet=2",   "bad-rows=skip",   "no-header text=2 label=1",
                       "no-header", "no-header=false", "text=a,b",
                       "text=1",    "label=2",         "id=1",
                       "keep=1,3",  "where=1=x",       "sheet=ÉTÉ",
                       "label=3",   "skip-lines=1",    "label-separator=|"};

static const struct {
    const char *path, *usual;
} parts[] = {
    {"xl/1.xml", "<w/>"},
    {"xl/strings.xml", "<s><si><t>label</t></si><si><t>text</t></si><si/></s>"},
    {"xl/styles.xml", "<s><cellXfs><xf/><xf numFmtId='14'/><xf numFmtId='21'/><xf numFmtId='22'/>"
                      "<xf numFmtId='46'/></cellXfs></s>"},
    {"xl/2.xml", "<w/>"},
    {"xl/workbook.xml",
     "<w><sheets><sheet name='a' id='1'/><sheet name='été' id='2'/></sheets></w>"},
    {"xl/_rels/workbook.xml.rels",
     "<r>" LINK("1", "worksheet", "1.xml") LINK("2", "worksheet", "2.xml")
         LINK("3", "sharedStrings", "strings.xml") LINK("4", "styles", "styles.xml") "</r>"},
    {"_rels/.rels", "<r>" LINK("1", "officeDocument", "xl/workbook.xml") "</r>"},
};

static void write_zip(FILE *out, slice rest)
{
    struct archive *a = archive_write_new();
    REQUIRE(a && !archive_write_set_format_zip(a) && !archive_write_zip_set_compression_store(a) &&
            !archive_write_set_bytes_per_block(a, 0) && !archive_write_open_FILE(a, out));
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        slice part;
        if (!slice_split(&rest, '\f', &part) || !part.size)
            part = slice_of(parts[i].usual);
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, parts[i].path);
        archive_entry_set_filetype(entry, AE_IFREG);
        archive_entry_set_size(entry, (la_int64_t)part.size);
        REQUIRE(!archive_write_header(a, entry) &&
                archive_write_data(a, part.data, part.size) == (la_ssize_t)part.size);
        archive_entry_free(entry);
    }
    REQUIRE(!archive_write_free(a));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    enum { OPTION_BYTES = CHOICES + 1 };
    slice input = {(const char *)data, size};
    if (size <= OPTION_BYTES || (data[OPTION_BYTES] != '<' && data[OPTION_BYTES] != '\f')) {
        fuzz_reader(input, "format=xlsx", choices);
        return 0;
    }
    char *bytes;
    FILE *out = open_memstream(&bytes, &size);
    REQUIRE(out && fwrite(data, OPTION_BYTES, 1, out) == 1);
    write_zip(out, slice_from(input, OPTION_BYTES));
    REQUIRE(fclose(out) == 0);
    fuzz_reader((slice){bytes, size}, "format=xlsx", choices);
    free(bytes);
    return 0;
}
