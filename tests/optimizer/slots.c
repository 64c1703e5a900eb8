struct pair { int first, second; };
struct mixed { double real; char tag; short small; long big; };

// in_registers: 0 load, 0 store
int in_registers(struct pair pair) { return pair.first + pair.second; }

// copied: 0 load, 0 store
long copied(long n) {
    struct mixed one = {1.5, 2, 3, n}, other;
    other = one;
    return other.big + other.tag + other.small;
}

// punned: 0 load, 0 store, 1 bitcast
unsigned punned(float value) { union { float real; unsigned bits; } both = {value}; return both.bits; }

// through_pointer: 0 load, 0 store
int through_pointer(int n) { int sum = 0, *to = &sum; for (int i = 0; i < n; i++) *to += i; return sum; }

// only_plain_ones: 1 load volatile, 1 load
int only_plain_ones(int n) { volatile int kept = n; int plain[1] = {n}; return kept + plain[0]; }
