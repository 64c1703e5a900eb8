/* General utilities (C17 7.22). */
#ifndef _STDLIB_H
#define _STDLIB_H 1

#include <bits/size.h>

typedef __WCHAR_TYPE__ wchar_t;
typedef struct { int quot, rem; } div_t;
typedef struct { long quot, rem; } ldiv_t;
typedef struct { long long quot, rem; } lldiv_t;
typedef int (*__compar_fn_t)(const void *, const void *);

#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define RAND_MAX 2147483647
#define MB_CUR_MAX (__ctype_get_mb_cur_max())
size_t __ctype_get_mb_cur_max(void);

double atof(const char *);
int atoi(const char *);
long atol(const char *);
double strtod(const char *, char **);
long strtol(const char *, char **, int);
unsigned long strtoul(const char *, char **, int);
int rand(void);
void srand(unsigned);
void *malloc(size_t);
void *calloc(size_t, size_t);
void *realloc(void *, size_t) __attribute__((__warn_unused_result__));
void free(void *);
void abort(void) __MCC_NORETURN;
int atexit(void (*)(void));
void exit(int) __MCC_NORETURN;
char *getenv(const char *);
int system(const char *);
void *bsearch(const void *, const void *, size_t, size_t, __compar_fn_t);
void qsort(void *, size_t, size_t, __compar_fn_t);
int abs(int);
long labs(long);
div_t div(int, int);
ldiv_t ldiv(long, long);
int mblen(const char *, size_t);
int mbtowc(wchar_t *, const char *, size_t);
int wctomb(char *, wchar_t);
size_t mbstowcs(wchar_t *, const char *, size_t);
size_t wcstombs(char *, const wchar_t *, size_t);

#ifdef __MCC_C99
long long atoll(const char *);
float strtof(const char *, char **);
long double strtold(const char *, char **);
long long strtoll(const char *, char **, int);
unsigned long long strtoull(const char *, char **, int);
long long llabs(long long);
lldiv_t lldiv(long long, long long);
void _Exit(int) __MCC_NORETURN;
void *aligned_alloc(size_t, size_t);
int at_quick_exit(void (*)(void));
void quick_exit(int) __MCC_NORETURN;
#endif

#ifdef __MCC_C23
void free_sized(void *, size_t);
void free_aligned_sized(void *, size_t, size_t);
size_t memalignment(const void *);
int strfromf(char *, size_t, const char *, float);
int strfromd(char *, size_t, const char *, double);
int strfroml(char *, size_t, const char *, long double);
#endif

#ifdef __MCC_POSIX
#include <bits/wait.h>
int posix_memalign(void **, size_t, size_t);
int setenv(const char *, const char *, int);
int unsetenv(const char *);
int mkstemp(char *);
char *mkdtemp(char *);
int rand_r(unsigned *);
#endif

#if defined __MCC_XOPEN || defined __MCC_MISC
int putenv(char *);
char *realpath(const char *, char *);
long random(void);
void srandom(unsigned);
double drand48(void);
double erand48(unsigned short[3]);
long lrand48(void);
long nrand48(unsigned short[3]);
long mrand48(void);
long jrand48(unsigned short[3]);
void srand48(long);
unsigned short *seed48(unsigned short[3]);
#endif

#ifdef __MCC_MISC
#include <alloca.h>
#include <sys/types.h>
void *reallocarray(void *, size_t, size_t);
void *valloc(size_t);
int clearenv(void);
char *mktemp(char *);
char *gcvt(double, int, char *);
int mkstemps(char *, int);
int on_exit(void (*)(int, void *), void *);
#endif

#ifdef __MCC_GNU
void qsort_r(void *, size_t, size_t, int (*)(const void *, const void *, void *), void *);
char *secure_getenv(const char *);
int mkostemp(char *, int);
_Float32 strtof32(const char *, char **);
_Float64 strtof64(const char *, char **);
_Float128 strtof128(const char *, char **);
int strfromf128(char *, size_t, const char *, _Float128);
#endif

#endif
