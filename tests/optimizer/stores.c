// overwritten: 1 store
void overwritten(int *p, int n) { *p = 1; *p = n; }

// never_read: 0 store
void never_read(int n) { int array[100]; array[n] = n; }

// joined: 1 store
void joined(char *p) { p[0] = 0; p[2] = 0; p[1] = 0; p[3] = 0; }
