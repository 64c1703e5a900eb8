/* Searching and sorting (C17 7.22.5).
 *
 * qsort is a merge sort: few comparisons, no slow inputs, and equal elements keep their order, as
 * programs that grew up with glibc expect. Without memory for its second array it is a heapsort. */
#include "../internal.h"

/* A comparison of two arguments ignores the third, which travels in a register. */
typedef int (*comparison)(const void *, const void *, void *);
typedef uint32_t __attribute__((may_alias, aligned(1))) unaligned32;
typedef uint64_t __attribute__((may_alias, aligned(1))) unaligned64;

enum { LARGEST_MOVED_OFTEN = 32 }; /* larger elements are sorted through pointers */

struct order {
    comparison compare;
    void *context;
    size_t size;
    void (*merge)(const struct order *order, char *to, const char *left, const char *right, const char *end);
};

/* Merges the runs [left, right) and [right, end), neither of them empty. */
#define DEFINE_MERGE(name, size, key, move)                                                                       \
    static void name(const struct order *order, char *to, const char *left, const char *right, const char *end) { \
        comparison compare = order->compare;                                                                      \
        void *context = order->context;                                                                           \
        const char *middle = right;                                                                               \
        for (;;) {                                                                                                \
            if (compare(key(left), key(right), context) <= 0) {                                                   \
                move(to, left);                                                                                   \
                to += size;                                                                                       \
                if ((left += size) == middle)                                                                     \
                    break;                                                                                        \
            } else {                                                                                              \
                move(to, right);                                                                                  \
                to += size;                                                                                       \
                if ((right += size) == end) {                                                                     \
                    right = left;                                                                                 \
                    end = middle;                                                                                 \
                    break;                                                                                        \
                }                                                                                                 \
            }                                                                                                     \
        }                                                                                                         \
        memcpy(to, right, end - right);                                                                           \
    }

#define ITSELF(element) (element)
#define POINTEE(element) (*(void *const *)(element))
#define MOVE_4(to, from) (*(unaligned32 *)(to) = *(const unaligned32 *)(from))
#define MOVE_8(to, from) (*(unaligned64 *)(to) = *(const unaligned64 *)(from))
#define MOVE_16(to, from) (MOVE_8(to, from), MOVE_8((to) + 8, (from) + 8))
#define MOVE_ANY(to, from) memcpy(to, from, order->size)

DEFINE_MERGE(merge_4, 4, ITSELF, MOVE_4)
DEFINE_MERGE(merge_8, 8, ITSELF, MOVE_8)
DEFINE_MERGE(merge_16, 16, ITSELF, MOVE_16)
DEFINE_MERGE(merge_any, order->size, ITSELF, MOVE_ANY)
DEFINE_MERGE(merge_pointers, sizeof(void *), POINTEE, MOVE_8)

/* Sorts two or more elements into `to`. On entry both arrays hold them. */
static void sort_into(const struct order *order, char *to, char *from, size_t count) {
    size_t half = count / 2, split = half * order->size;
    if (half > 1)
        sort_into(order, from, to, half);
    if (count > 2)
        sort_into(order, from + split, to + split, count - half);
    order->merge(order, to, from, from + split, from + count * order->size);
}

/* `memory` has room for two pointers to each element, and for one element. */
static void sort_through_pointers(const struct order *order, char *base, size_t count, char *memory) {
    size_t size = order->size;
    char **sources = (char **)memory, **copy = sources + count, *held = (char *)(copy + count);
    for (size_t index = 0; index < count; index++)
        sources[index] = copy[index] = base + index * size;
    sort_into(&(struct order){order->compare, order->context, sizeof(char *), merge_pointers}, memory, (char *)copy,
              count);

    /* Each cycle of the permutation turns once, through the held element. */
    for (size_t first = 0; first < count; first++) {
        char *start = base + first * size, *hole = start;
        if (sources[first] == start)
            continue;
        memcpy(held, start, size);
        for (size_t index = first;; index = (hole - base) / size) {
            char *source = sources[index];
            sources[index] = hole;
            memcpy(hole, source == start ? held : source, size);
            if (source == start)
                break;
            hole = source;
        }
    }
}

static void swap(char *left, char *right, size_t size) {
    while (size--) {
        char held = left[size];
        left[size] = right[size];
        right[size] = held;
    }
}

static void sift_down(const struct order *order, char *base, size_t parent, size_t count) {
    size_t size = order->size;
    for (size_t child; (child = 2 * parent + 1) < count; parent = child) {
        child +=
            child + 1 < count && order->compare(base + child * size, base + (child + 1) * size, order->context) < 0;
        if (order->compare(base + parent * size, base + child * size, order->context) >= 0)
            return;
        swap(base + parent * size, base + child * size, size);
    }
}

static void heapsort(const struct order *order, char *base, size_t count) {
    for (size_t parent = count / 2; parent--;)
        sift_down(order, base, parent, count);
    while (--count) {
        swap(base, base + count * order->size, order->size);
        sift_down(order, base, 0, count);
    }
}

static void sort(void *base, size_t count, size_t size, comparison compare, void *context) {
    if (count < 2 || !size)
        return;
    struct order order = {compare, context, size,
                          size == 4    ? merge_4
                          : size == 8  ? merge_8
                          : size == 16 ? merge_16
                                       : merge_any};
    /* The comparison reads the second array too, so that must be aligned like the elements. */
    bool indirect = size > LARGEST_MOVED_OFTEN || size % (2 * _Alignof(max_align_t)) == 0;
    size_t needed = indirect ? 2 * count * sizeof(char *) + size : count * size;
    _Alignas(max_align_t) char small[1024];
    char *memory = needed <= sizeof small ? small : malloc(needed);
    if (!memory)
        heapsort(&order, base, count);
    else if (indirect)
        sort_through_pointers(&order, base, count, memory);
    else
        sort_into(&order, base, memcpy(memory, base, needed), count);
    if (memory != small)
        free(memory);
}
ALIAS(qsort_r, sort);

void qsort(void *base, size_t count, size_t size, __compar_fn_t compare) {
    sort(base, count, size, (comparison)(void (*)(void))compare, NULL);
}

void *bsearch(const void *key, const void *base, size_t count, size_t size, __compar_fn_t compare) {
    for (size_t low = 0, high = count; low < high;) {
        size_t middle = (low + high) / 2;
        char *element = (char *)base + middle * size;
        int order = compare(key, element);
        if (!order)
            return element;
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return NULL;
}
