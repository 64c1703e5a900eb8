/* Input and output (C17 7.21). */
#ifndef _STDIO_H
#define _STDIO_H 1

#include <bits/size.h>

typedef struct _IO_FILE FILE;
typedef struct {
    long __pos;
    int __state[2];
} fpos_t;

#define EOF (-1)
#define BUFSIZ 8192
#define FILENAME_MAX 4096
#define FOPEN_MAX 16
#define L_tmpnam 20
#define TMP_MAX 238328
#define _IOFBF 0
#define _IOLBF 1
#define _IONBF 2
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2

extern FILE *stdin, *stdout, *stderr;
#define stdin stdin
#define stdout stdout
#define stderr stderr

int remove(const char *);
int rename(const char *, const char *);
FILE *tmpfile(void);
char *tmpnam(char *);
int fclose(FILE *);
int fflush(FILE *);
FILE *fopen(const char *, const char *);
FILE *freopen(const char *, const char *, FILE *);
void setbuf(FILE *, char *);
int setvbuf(FILE *, char *, int, size_t);

int printf(const char *, ...) __MCC_PRINTF(1, 2);
int fprintf(FILE *, const char *, ...) __MCC_PRINTF(2, 3);
int sprintf(char *, const char *, ...) __MCC_PRINTF(2, 3);
int vprintf(const char *, __builtin_va_list);
int vfprintf(FILE *, const char *, __builtin_va_list);
int vsprintf(char *, const char *, __builtin_va_list);
int scanf(const char *, ...) __MCC_SCANF(1, 2);
int fscanf(FILE *, const char *, ...) __MCC_SCANF(2, 3);
int sscanf(const char *, const char *, ...) __MCC_SCANF(2, 3);
#ifdef __MCC_C99
int snprintf(char *, size_t, const char *, ...) __MCC_PRINTF(3, 4);
int vsnprintf(char *, size_t, const char *, __builtin_va_list);
int vscanf(const char *, __builtin_va_list);
int vfscanf(FILE *, const char *, __builtin_va_list);
int vsscanf(const char *, const char *, __builtin_va_list);
#endif

int fgetc(FILE *);
int getc(FILE *);
int getchar(void);
int ungetc(int, FILE *);
char *fgets(char *, int, FILE *);
#if __STDC_VERSION__ < 201112L
char *gets(char *);
#endif
int fputc(int, FILE *);
int putc(int, FILE *);
int putchar(int);
int fputs(const char *, FILE *);
int puts(const char *);
size_t fread(void *, size_t, size_t, FILE *);
size_t fwrite(const void *, size_t, size_t, FILE *);

int fgetpos(FILE *, fpos_t *);
int fsetpos(FILE *, const fpos_t *);
int fseek(FILE *, long, int);
long ftell(FILE *);
void rewind(FILE *);
void clearerr(FILE *);
int feof(FILE *);
int ferror(FILE *);
void perror(const char *);

#ifdef __MCC_POSIX
typedef long off_t;
typedef long ssize_t;
typedef __builtin_va_list va_list;
#define P_tmpdir "/tmp"
FILE *fdopen(int, const char *);
int fileno(FILE *);
int fseeko(FILE *, off_t, int);
off_t ftello(FILE *);
FILE *popen(const char *, const char *);
int pclose(FILE *);
void flockfile(FILE *);
int ftrylockfile(FILE *);
void funlockfile(FILE *);
int getc_unlocked(FILE *);
int getchar_unlocked(void);
int putc_unlocked(int, FILE *);
int putchar_unlocked(int);
#endif

#ifdef __MCC_POSIX_2008
ssize_t getline(char **, size_t *, FILE *);
ssize_t getdelim(char **, size_t *, int, FILE *);
int dprintf(int, const char *, ...) __MCC_PRINTF(2, 3);
int vdprintf(int, const char *, __builtin_va_list);
FILE *fmemopen(void *, size_t, const char *);
FILE *open_memstream(char **, size_t *);
int renameat(int, const char *, int, const char *);
#endif

#ifdef __MCC_MISC
void setbuffer(FILE *, char *, size_t);
void setlinebuf(FILE *);
int fgetc_unlocked(FILE *);
int fputc_unlocked(int, FILE *);
size_t fread_unlocked(void *, size_t, size_t, FILE *);
size_t fwrite_unlocked(const void *, size_t, size_t, FILE *);
int fflush_unlocked(FILE *);
int feof_unlocked(FILE *);
int ferror_unlocked(FILE *);
int fileno_unlocked(FILE *);
void clearerr_unlocked(FILE *);
#endif

#ifdef __MCC_GNU
int asprintf(char **, const char *, ...) __MCC_PRINTF(2, 3);
int vasprintf(char **, const char *, __builtin_va_list);
char *fgets_unlocked(char *, int, FILE *);
int fputs_unlocked(const char *, FILE *);
#endif

#if defined __MCC_GNU || defined _LARGEFILE64_SOURCE
typedef long off64_t;
FILE *fopen64(const char *, const char *);
int fseeko64(FILE *, off64_t, int);
off64_t ftello64(FILE *);
#endif

#endif
