// digits: 0 div, 0 rem
unsigned digits(unsigned n) { unsigned sum = 0; for (; n; n /= 7) sum += n % 7; return sum; }

// hoisted: 0 div, copy i64 before mul
long hoisted(long n) { long steps = 0; for (; n > 5; n /= 1000003) steps ^= n; return steps; }
