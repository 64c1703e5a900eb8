#define _GNU_SOURCE
#include "check.h"
#include <getopt.h>
#include <inttypes.h>
#include <libgen.h>

static int by_first_byte(const void *left, const void *right) {
    return *(const unsigned char *)left - *(const unsigned char *)right;
}

static int by_direction(const void *left, const void *right, void *direction) {
    return *(int *)direction * by_first_byte(left, right);
}

/* The digest covers whole elements, and so the order of equal ones. */
static void sorting(void) {
    static const size_t sizes[] = {1, 3, 4, 8, 12, 16, 32, 100}, counts[] = {0, 1, 2, 3, 7, 50, 1000};
    static char data[100 * 1000 + 1];
    for (size_t trial = 0; trial < COUNT_OF(sizes) * COUNT_OF(counts); trial++) {
        size_t size = sizes[trial % COUNT_OF(sizes)], count = counts[trial / COUNT_OF(sizes)];
        for (size_t index = 0; index < size * count; index++)
            data[index] = (char)('a' + below(26));
        data[size * count] = 0;
        qsort_r(data, count, size, by_direction, &(int){-1});
        absorb(data);
        qsort(data, count, size, by_first_byte);
        absorb(data);
        char *found = bsearch("m", data, count, size, by_first_byte);
        ABSORB("%td", found ? found - data : -1);
    }
    report("sorting");
}

static void options(const char *letters, const char *line) {
    static int flag;
    static const struct option long_options[] = {{"verbose", no_argument, &flag, 1},
                                                 {"version", no_argument, NULL, 'V'},
                                                 {"output", required_argument, NULL, 'o'},
                                                 {"level", optional_argument, NULL, 'l'},
                                                 {0}};
    char *argv[20];
    int argc = 0;
    for (char *word = strtok(strdup(line), " "); (argv[argc] = word); word = strtok(NULL, " "))
        argc++;
    optind = opterr = 0;
    for (int letter; (letter = getopt_long(argc, argv, letters, long_options, NULL)) != -1;)
        printf("%d(%s,%d,%d) ", letter, optarg ? optarg : "", letter == '?' || letter == ':' ? optopt : 0, optind);
    for (int index = 1; index < argc; index++)
        printf("%s%s ", index == optind ? "| " : "", argv[index]);
    puts("");
}

int main(void) {
    sorting();
    options("ab:c::", "p -a -bx -b y -c -cz -ab w");
    options("ab:", "p one -a two - -b x three -- -a four");
    options("+a", "p -a one -a");
    options("-a", "p one -a two");
    options(":ab:", "p -z -b");
    options("a", "p x --verb --ver --version --output=f --out g y --level --level=2 --none --verbose=1 --output");

    printf("%d ", rand());
    for (unsigned seed = 0; seed < 4; seed++) {
        srand(seed * 1500000000);
        srand48(seed);
        for (int round = 0; round < 100; round++) {
            ABSORB("%d %a", rand(), drand48());
            ABSORB("%ld %ld", random(), mrand48());
            ABSORB("%d %ld", rand_r(&(unsigned){seed + round}), lrand48());
        }
    }
    report("random");

    CHECK(!setenv("MCC_A", "1", 0) && !setenv("MCC_A", "2", 0) && !putenv("MCC_AB=3") && setenv("A=", "", 1));
    SAME(getenv("MCC_A"), "1");
    CHECK(!unsetenv("MCC_A") && !getenv("MCC_A") && !strcmp(getenv("MCC_AB"), "3"));
    CHECK(!clearenv() && !getenv("MCC_AB") && !setenv("MCC_B", "4", 1) && !strcmp(getenv("MCC_B"), "4"));
    CHECK(div(-7, 2).rem == -1 && lldiv(7, -2).quot == -3 && imaxdiv(9, 4).rem == 1 && llabs(-3) == 3 &&
          atoi(" -12x") == -12);

    static const char *const paths[] = {"", "/", "a", "/a", "a/", "a/b", "/a//b//"};
    for (size_t index = 0; index < COUNT_OF(paths); index++)
        printf("'%s' '%s'\n", dirname(strdup(paths[index])), basename(strdup(paths[index])));
}
