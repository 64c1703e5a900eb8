double total, terms[100];

// summed: 2 load, branch before store
void summed(void) { for (int i = 0; i < 100; i++) total += terms[i]; }
