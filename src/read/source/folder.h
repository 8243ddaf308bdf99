/* Lists a folder on the disk. */
#pragma once

#include "base/string_list.h"

/* The relative paths of the files below `root`, in byte order. Links are followed, except back
 * into a folder that is being listed. Hidden files and folders are left out. */
bool list_folder(task *t, const char *root, string_list *paths);

/* Of one part of a path. */
bool is_hidden_name(slice name);
