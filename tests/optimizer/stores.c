// overwritten: 1 store
void overwritten(int *p, int n) { *p = 1; *p = n; }

// never_read: 0 store
void never_read(int n) { int array[100]; array[n] = n; }

// joined: 1 store
void joined(char *p) { p[0] = 0; p[2] = 0; p[1] = 0; p[3] = 0; }

// parts: 1 store, 1 swap
void parts(char *p, unsigned n) { p[0] = n >> 24; p[1] = n >> 16; p[2] = n >> 8; p[3] = n; }
