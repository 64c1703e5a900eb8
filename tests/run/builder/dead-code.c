// Code that cannot run leaves no reference behind, and code that a jump reaches stays.
void missing(void);

static int loops(int n) {
    if (0) missing();
    if (0) while (n) missing();
    if (0) do missing(); while (n);
    while (0) missing();
    for (; 0; missing()) missing();
    if (sizeof n == 3 && n) missing();
    n = 1 ? n : (missing(), 0);
    switch (sizeof n) {
    case 4: break;
    default: missing();
    }
    return n;
    missing();
again:
    missing();
    goto again;
}

static int into_dead_loop(int n) {
    int total = 0;
    goto inside;
    if (0) {
        missing();
        while (n--) {
            total += 10;
        inside:
            total++;
        }
    }
    return total;
}

static int backwards(int n) {
    if (0) {
    retry:
        n += 100;
    }
    if (n < 200) goto retry;
    return n;
}

static int case_in_dead_branch(int n) {
    switch (n) {
        missing();
        if (0) {
        case 1: n += 5;
        } else {
        case 2: n += 7;
        }
    }
    return n;
}

int main(void) {
    return loops(4) != 4 || into_dead_loop(2) != 23 || backwards(3) != 203 || case_in_dead_branch(1) != 6 ||
           case_in_dead_branch(2) != 9 || case_in_dead_branch(3) != 3;
}
