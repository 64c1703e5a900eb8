struct node { struct node *left, *right; int key; };

// divisor: 0 call
unsigned divisor(unsigned a, unsigned b) { return b ? divisor(b, a % b) : a; }

// factorial: 0 call
long factorial(long n) { return n < 2 ? 1 : n * factorial(n - 1); }

// count: 1 call, 2 return
int count(struct node *node) { return node ? 1 + count(node->left) + count(node->right) : 0; }

// with_local: 1 call, 1 store
int with_local(int *outer, int n) { int own = 0; own = n; return n ? with_local(&own, n - 1) : *outer; }
