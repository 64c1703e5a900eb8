/* Command-line options, with the GNU extensions: long options, and operands among the options.
 *
 * Operands that were passed over lie just before `optind`'s option; each finished option is moved
 * in front of them, so that they end up last and in their order. */
#include "../internal.h"
#include <getopt.h>
#include <stdio.h>

char *optarg;
int optind = 1, opterr = 1, optopt = '?';

static char *cluster;                    /* the rest of a word such as -abc */
static int operands_start, operands_end; /* the operands passed over */

struct command {
    int argc;
    char **argv;
    const char *letters;
    bool quiet; /* the letters start with a colon */
};

#define COMPLAIN(command, format, ...) \
    ((command)->quiet || !opterr ? 0 : fprintf(stderr, "%s: " format "\n", (command)->argv[0], __VA_ARGS__))

static void reverse(char **first, char **end) {
    for (; first < --end; first++) {
        char *held = *first;
        *first = *end;
        *end = held;
    }
}

static void move_operands_to_optind(char **argv) {
    if (operands_start < operands_end && operands_end < optind) {
        reverse(argv + operands_start, argv + operands_end);
        reverse(argv + operands_end, argv + optind);
        reverse(argv + operands_start, argv + optind);
    }
    operands_start += optind - operands_end;
    operands_end = optind;
}

static int short_option(const struct command *command) {
    char letter = *cluster++;
    const char *known = letter == ':' ? NULL : strchr(command->letters, letter);
    bool takes_argument = known && known[1] == ':';
    if (takes_argument && *cluster)
        optarg = cluster;
    if (takes_argument || !*cluster) {
        cluster = NULL;
        optind++;
    }
    if (!known) {
        optopt = letter;
        COMPLAIN(command, "invalid option -- '%c'", letter);
        return '?';
    }
    if (takes_argument && !optarg && known[2] != ':') {
        if (optind >= command->argc) {
            optopt = letter;
            COMPLAIN(command, "option requires an argument -- '%c'", letter);
            return command->quiet ? ':' : '?';
        }
        optarg = command->argv[optind++];
    }
    return letter;
}

/* The option with that name, or the first that it abbreviates. */
static const struct option *find_long(const struct option *options, const char *name, bool *ambiguous) {
    size_t length = strcspn(name, "=");
    const struct option *found = NULL;
    *ambiguous = false;
    for (; options->name; options++) {
        if (strncmp(options->name, name, length))
            continue;
        if (!options->name[length]) {
            *ambiguous = false;
            return options;
        }
        if (!found)
            found = options;
        *ambiguous |= found->has_arg != options->has_arg || found->flag != options->flag || found->val != options->val;
    }
    return found;
}

static int long_option(const struct command *command, const struct option *option, bool ambiguous) {
    char *word = command->argv[optind++], *equals = strchr(word, '=');
    const char *dashes = word[1] == '-' ? "--" : "-";
    if (!option || ambiguous) {
        optopt = 0;
        if (option)
            COMPLAIN(command, "option '%s' is ambiguous", word);
        else
            COMPLAIN(command, "unrecognized option '%s'", word);
        return '?';
    }
    if (equals && option->has_arg == no_argument) {
        optopt = option->val;
        COMPLAIN(command, "option '%s%s' doesn't allow an argument", dashes, option->name);
        return '?';
    }
    if (equals) {
        optarg = equals + 1;
    } else if (option->has_arg == required_argument) {
        if (optind >= command->argc) {
            optopt = option->val;
            COMPLAIN(command, "option '%s%s' requires an argument", dashes, option->name);
            return command->quiet ? ':' : '?';
        }
        optarg = command->argv[optind++];
    }
    if (!option->flag)
        return option->val;
    *option->flag = option->val;
    return 0;
}

#define IS_OPERAND(word) ((word)[0] != '-' || !(word)[1])

static int next_option(int argc, char *const argv[], const char *letters, const struct option *options, int *index,
                       bool one_dash_is_long) {
    char ordering = *letters == '+' || *letters == '-' ? *letters++ : getenv("POSIXLY_CORRECT") ? '+' : 0;
    struct command command = {argc, (char **)argv, letters, *letters == ':'};
    optarg = NULL;
    if (!optind || optind < operands_end) {
        operands_start = operands_end = optind = GREATER(optind, 1);
        cluster = NULL;
    }
    if (cluster)
        return short_option(&command);

    move_operands_to_optind(command.argv);
    while (!ordering && optind < argc && IS_OPERAND(argv[optind]))
        operands_end = ++optind;
    if (optind >= argc || !strcmp(argv[optind], "--")) {
        optind += optind < argc;
        move_operands_to_optind(command.argv);
        optind = operands_end = operands_start;
        return -1;
    }
    char *word = argv[optind];
    if (IS_OPERAND(word)) {
        if (ordering == '+')
            return -1;
        optarg = argv[optind++];
        return 1;
    }

    bool may_be_short = word[1] != '-' && strchr(letters, word[1]);
    if (options && (word[1] == '-' || (one_dash_is_long && (word[2] || !may_be_short)))) {
        bool ambiguous;
        const struct option *option = find_long(options, word + 1 + (word[1] == '-'), &ambiguous);
        if (option && index)
            *index = (int)(option - options);
        if (option || !may_be_short)
            return long_option(&command, option, ambiguous);
    }
    cluster = word + 1;
    return short_option(&command);
}

int getopt(int argc, char *const argv[], const char *letters) {
    return next_option(argc, argv, letters, NULL, NULL, false);
}
ALIAS(__posix_getopt, getopt);

int getopt_long(int argc, char *const argv[], const char *letters, const struct option *options, int *index) {
    return next_option(argc, argv, letters, options, index, false);
}

int getopt_long_only(int argc, char *const argv[], const char *letters, const struct option *options, int *index) {
    return next_option(argc, argv, letters, options, index, true);
}
