/* The program that writes the man page and the completions during the build. */
#pragma once

#include "cli.h"

typedef struct described_option {
    const char *letter; /* a second name, or NULL */
    const char *name, *value, *fallback, *group, *help;
} described_option;

/* A value in brackets may be left out. */
static inline bool needs_value(const described_option *o)
{
    return *o->value && *o->value != '[';
}

typedef struct described_command {
    const command *command;
    const char *parent; /* "", or the command of which it is a part */
    const char *word;   /* its name without the parent's */
    termsift_table *table;
    described_option *options;
    size_t option_count;
} described_command;

/* Each command is followed by its parts. */
typedef struct description {
    described_command *commands;
    size_t count;
    termsift_table *methods;
    const char *colon; /* as it is written in a value; zsh needs it escaped */
} description;

static inline const char *dashes(const char *option_name)
{
    return option_name[1] ? "--" : "-";
}

/* Each prints what replaces the line @COMMANDS@ of its template. */
void print_manual(const description *d);
void print_bash(const description *d);
void print_zsh(const description *d);

/* values.c: what a shell may offer, each word after a space, to go between single quotes. The word
 * FILE stands for the names of files, and LIST means that commas join several values. */
void print_option_values(const description *d, const command *c, const described_option *o);
void print_subject_values(const description *d, const command *c);
