// flags: -Wall -Wextra
static int counter;                       //! unused-variable
static const int table[] = {1, 2};
static int kept __attribute__((used));
static void helper(void) {}               //! unused-function
static inline void offered(void) {}
__attribute__((constructor)) static void start(void) {}
static void release(int *unused __attribute__((unused))) {}
int next(void);

int variables(int ignored) {              //! unused-parameter
    int never;                            //! unused-variable
    int only_set;                         //! unused-but-set-variable
    static int calls;                     //! unused-variable
    int measured, silenced, tested, marked __attribute__((unused));
    int guard __attribute__((cleanup(release))) = 0;
    int (*callback)(int named) = 0;
    only_set = marked = silenced = next();
    measured = 1;
    (void)silenced;
    return sizeof measured + ((tested = next()) != 0) + !callback;
}

void parameter(int overwritten) {         //! unused-but-set-parameter
    overwritten = 1;
}

int values(int n, int *p, volatile int *port) {
    n == 1;                               //! unused-value
    *p++;                                 //! unused-value
    n + 1;                                //! unused-value
    next;                                 //! unused-value
    *port;
    (void)n;
    0 && next();
    n && next();
    return ({ next(); n + 1; });
}
