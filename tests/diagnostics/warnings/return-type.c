// flags:
// flags: --sysroot
#include <assert.h>
#include <stdlib.h>

enum side { LEFT, RIGHT };
_Noreturn void die(void);
int next(void);

int both_arms(int n) { if (n) return 1; else if (n + 1) return 2; else return 3; }
int endless(void) { for (;;) { switch (next()) { case 0: break; } } }
int endless_while(void) { while (1) next(); }
int dies(int n) { if (n) return 1; die(); }
int exits(int n) { if (n) return 1; exit(1); }
int asserts(int n) { if (n) return 1; assert(0 && "cannot happen"); }
int asserts_text(int n) { if (n) return 1; assert(!"cannot happen"); }
int marked(int n) { if (n) return 1; __builtin_unreachable(); }
int by_default(int n) { switch (n) { case 0: return 1; break; default: return 2; } }
int by_enumerator(enum side side) { switch (side) { case LEFT: return 1; case RIGHT: return 2; } }
int once(void) { do { return 1; } while (0); }
int jumps_back(void) { again: if (next()) return 1; goto again; }
int main(void) {}

int empty(void) {}                                                     //! return-type
int one_arm(int n) { if (n) return 1; }                                //! return-type
int breaks(void) { while (1) { if (next()) break; } }                  //! return-type
int loop_ends(int n) { while (n) return 1; }                           //! return-type
int no_default(int n) { switch (n) { case 0: return 1; } }             //! return-type
int jumps_out(int n) { if (n) goto out; return 1; out:; }              //! return-type
int continues(void) { do { if (next()) continue; return 1; } while (0); } //! return-type
int may_die(int n) { n ? die() : (void)0; }                            //! return-type
