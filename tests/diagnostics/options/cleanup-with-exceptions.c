// flags: -fexceptions
void release(int *);

void hold(void) {
    __attribute__((cleanup(release))) int resource = 0; //! cleanup-with-exceptions
}
