/* Tells from the names in a folder or archive which files are documents in class folders, which
 * hold many documents, and which are neither. */
#pragma once

#include "read/formats/format.h"

typedef enum member_role { MEMBER_PASSED_OVER, MEMBER_DOCUMENT, MEMBER_DATA } member_role;

typedef struct layout_folder {
    uint32_t parent, leaf_children; /* the latter counts subfolders that have none themselves */
    uint32_t plain_files;           /* whose names tell no format */
    bool has_subfolder;
} layout_folder;

typedef struct layout_file {
    uint32_t folder;
    bool names_format, names_forced_format;
    bool is_binary_table; /* Parquet or xlsx */
    bool is_json;         /* called .json, as the description of a data set is */
    uint8_t first_role;   /* its role as judged when it was added */
} layout_file;

typedef struct layout {
    const format *forced; /* by --format, or NULL */
    bool needs_classes;   /* else a file outside the class folders is a document too */
    bool is_complete, is_folder;
    bool may_be_class; /* a folder among several paths, as in `termsift select mail/a mail/b` */
    string_set folder_paths; /* the first is the root, "" */
    ARRAY(layout_folder) folders;
    ARRAY(layout_file) files;
    size_t class_folders, files_in_class_folders, data_files, forced_format_files;
    size_t parquet_files, binary_tables, json_files; /* among the data files */
} layout;

bool layout_add(task *t, layout *l, slice path);
member_role layout_role(const layout *l, size_t file);

/* Whether Parquet or xlsx files are passed over for the text formats beside them. */
bool layout_omits_tables(const layout *l);

/* An archive is read before all its names are known. This tells whether the complete layout changes
 * the role of any file; if so, the archive must be read again. */
bool layout_revises_roles(const layout *l);
