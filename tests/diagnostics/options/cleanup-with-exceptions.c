// flags: -fexceptions
void release(void *);

void hold(int count) {
    __attribute__((cleanup(release))) int resource = 0;
    __attribute__((cleanup(release))) int resources[count]; //! cleanup-with-exceptions
}
