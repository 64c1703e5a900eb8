/* A long resource reaches the parser as one token, and must mean the same as a list of numbers. */
#define HERE __builtin_LINE()

static const unsigned char self[] = {
#embed "embed-and-location.c" suffix(, 0)
};
static const int wide[] = {
#embed "embed-and-location.c" limit(100) prefix(-1, )
};

int main(void) {
    if (sizeof wide / sizeof *wide != 101 || wide[0] != -1 || self[0] != '/' || self[sizeof self - 2] != '\n')
        return 1;
    for (int i = 0; i < 100; i++)
        if (wide[i + 1] != self[i])
            return 2;
#line 500 "named.c"
    return HERE == 500 && __builtin_FILE()[0] == 'n' ? 0 : 3;
}
