// flags: -Wall
int next(void);
void fill(int *);

int plain(void) {
    int n;
    return n + n;                         //! uninitialized
}

int accumulates(int count) {
    int sum;
    for (int i = 0; i < count; i++)
        sum += i;                         //! uninitialized
    return sum;
}

void through_pointer(void) {
    int *p;
    *p = 1;                               //! uninitialized
}

int set_later_in_loop(void) {
    int previous, total = 0;
    for (int i = 0; i < 3; i++) {
        if (i > 0)
            total += previous;
        previous = next();
    }
    return total;
}

int set_later_by_jump(void) {
    int n;
    goto set;
use:
    return n;
set:
    n = 1;
    goto use;
}

int set_otherwise(void) {
    int filled, output, branch, unread, *measured, dead;
    fill(&filled);
    __asm__("mov %w0, 1" : "=r"(output));
    if (next())
        branch = 1;
    (void)unread;
    if (0)
        return dead;
    return filled + output + branch + sizeof *measured;
}

int own_initializer(void) {
    int counted = counted + 1; //! uninitialized
    int silenced = silenced, measured = sizeof measured;
    return counted + silenced + measured;
}
