void one(void), two(void), three(void);

// flag: 1 branch
void flag(int n) {
    int found = 0;
    if (n) { one(); found = 1; }
    if (found) two();
    three();
}

// machine: 0 switch
void machine(int (*more)(void)) {
    for (int state = 0;;) switch (state) {
        case 0: one(); state = 1; break;
        case 1: two(); if (more()) { state = 0; break; } state = 2; break;
        case 2: return;
    }
}
