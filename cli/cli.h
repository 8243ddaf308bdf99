/* The termsift command. It uses the library through termsift.h alone. */
#pragma once

#include "termsift.h"

#include <stdbool.h>

enum { EXIT_BAD_DATA = 1, EXIT_BAD_USAGE = 2 };

typedef struct command command;

/* --help fits a screen of 24 lines and 80 columns, and --help-all leaves nothing out. */
typedef enum help_kind { HELP_NONE, HELP_SHORT, HELP_ALL } help_kind;

/* One run of a command: its parsed arguments, and its error. */
typedef struct invocation {
    const command *command;
    termsift_options *options;
    termsift_data *data;
    const char *subject; /* the argument before DATA, such as the model */
    const char *output;  /* NULL: standard output */
    help_kind help;
    bool is_quiet, has_output_format, reads_standard_input;
    bool wants_ine, has_report; /* ine is the format in which lrs reads a polytope */
    const char *repeated;       /* an option whose values people expect to add up */
    termsift_error error;
} invocation;

struct command {
    const char *name, *arguments, *summary, *examples;
    const char *usual_options; /* the lines that --help shows */
    bool is_specialised;       /* the short overview gives only its name */
    const char *subject;       /* the name of the argument before DATA, if there is one */
    bool reads_data, needs_output;
    bool streams; /* it writes rows while it reads */

    /* Set one of these, or `parts`. run_with_model gets the model that the subject names. */
    termsift_status (*run)(invocation *call);
    termsift_status (*run_with_model)(invocation *call, const termsift_model *model);

    /* The sub-commands, ending with NULL. They have full names, such as "axioms check". */
    const command *const *parts;
};

/* Lines that the usual options of several commands share. */
#define USUAL_TEXT "  --text COL[,COL]      the columns with the text, by name or number\n"
#define USUAL_LABEL "  --label COL           the column with the label\n"
#define USUAL_ID "  --id COL              the column that names a document\n"
#define USUAL_KEEP "  --keep COLS           columns to copy to the output\n"
#define USUAL_WHERE \
    "  --where FIELD=VALUE   only the rows with this value; also !=, <, <=, > or >=\n"
#define USUAL_OUTPUT "  -o FILE               write to a file: .csv, .tsv, .json, .jsonl or .xlsx\n"

extern const command select_command, compare_command, count_command, vectorize_command,
    train_command, test_command, predict_command, inspect_command, methods_command;
extern const command axioms_command, axioms_check_command, axioms_taylor_command,
    axioms_vertices_command, axioms_search_command;

extern const command match_command, search_command, kwic_command, suggest_command, audit_command,
    export_command, import_command;

/* arguments.c: fills `call` from the arguments that follow the name of the command. */
termsift_status parse_arguments(invocation *call, int count, char **arguments);

/* help.c */
help_kind help_asked_by(const char *option);
void print_overview(FILE *stream, help_kind kind);
termsift_status print_help(invocation *call);

/* console.c: standard error, where messages and the progress bar take turns. */
void console_attach(const invocation *call);
void console_clear_progress(void);
void console_report_error(const termsift_error *error, char **arguments);

/* These fill `error`, and return its status. */
termsift_status usage_error(termsift_error *error, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
termsift_status write_error(termsift_error *error, const char *name); /* from errno */
termsift_status out_of_memory(termsift_error *error);

/* commands.c */
extern const command *const all_commands[]; /* ends with NULL */

/* The options that every command has and the library lacks. The last has no name. */
typedef struct command_line_option {
    const char *letter; /* or NULL */
    const char *name, *value, *help;
} command_line_option;
extern const command_line_option command_line_options[];

/* Returns the last word of the name: "check" for "axioms check". */
const char *last_word(const command *c);

/* Writes the table to -o or to standard output, and frees it even if that fails. */
termsift_status deliver_table(invocation *call, termsift_table *table);
