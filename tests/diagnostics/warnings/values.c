// flags: -Wall -Wextra
#include <stddef.h>

struct pair { int parts[2]; };

void overflow(unsigned char *byte, short *half, int *word) {
    *byte = 256;                          //! overflow
    *byte = -129;                         //! overflow
    *half = 70000;                        //! overflow
    *word = 1L << 40;                     //! overflow
    *byte = -1, *byte = (unsigned char)256, *half = 0xffff, *word = 0xffffffffu;
    *word = sizeof(*byte = 256);
}

int signs(int i, unsigned u, size_t size, unsigned char byte, long wide) {
    int n = i < size;                     //! sign-compare
    n += u == -1;                         //! sign-compare
    n += (size_t)i < size || u < 10 || byte < u || (i & 7) < u || wide < u || i == 5u;
    return n + (int)sizeof(i < u) + (0 && i < u);
}

int *addresses(int n, struct pair *given) {
    static int lasting;
    struct pair local = {{0}};
    if (n == 0) return &n;                //! return-local-addr
    if (n == 1) return local.parts + 1;   //! return-local-addr
    if (n == 2) return &local.parts[1];   //! return-local-addr
    return n ? &lasting : &given->parts[1];
}

int slips(int n, char c, const char *text, int values[4]) {
    int row[4] = {0};
    if (n = 1) n++;                       //! parentheses
    if ((n = 1)) n++;
    if (n == 2);                          //! empty-body
    n += text == "yes";                   //! address
    n += values[c];                       //! char-subscripts
    n += sizeof values;                   //! sizeof-array-argument
    n += row[4];                          //! array-bounds
    return n + (&row[4] - row) + row[3] + values['a'];
}
