/* Descriptors, terminals, mappings, users and <err.h>. */
#define _GNU_SOURCE
#include "check.h"
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <pwd.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/select.h>
#include <sys/uio.h>
#include <sys/utsname.h>
#include <termios.h>
#include <unistd.h>

static int is_readable(int fd, long microseconds) {
    fd_set set;
    FD_ZERO(&set);
    FD_SET(fd, &set);
    return select(fd + 1, &set, NULL, NULL, &(struct timeval){0, microseconds}) == 1 && FD_ISSET(fd, &set);
}

/* A stream on a terminal sends each line as it ends. */
static void terminal(void) {
    int master = open("/dev/ptmx", O_RDWR | O_NOCTTY), number, unlocked = 0;
    CHECK(!ioctl(master, _IOW('T', 0x31, int), &unlocked) && !ioctl(master, _IOR('T', 0x30, unsigned), &number));
    char text[32];
    sprintf(text, "/dev/pts/%d", number);
    int slave = open(text, O_RDWR | O_NOCTTY);
    struct termios settings;
    CHECK(isatty(slave) && !tcgetattr(slave, &settings) && settings.c_lflag & ICANON);
    cfmakeraw(&settings);
    CHECK(!cfsetospeed(&settings, B9600) && !tcsetattr(slave, TCSANOW, &settings) && !tcgetattr(slave, &settings));
    CHECK(!(settings.c_lflag & ICANON) && cfgetospeed(&settings) == B9600);
    FILE *stream = fdopen(slave, "w");
    CHECK(fputs("line", stream) >= 0 && !is_readable(master, 1000) && putc('\n', stream) == '\n');
    CHECK(read(master, text, sizeof text) == 5 && !fclose(stream));
}

static void descriptors(void) {
    char text[8] = "";
    long page = sysconf(_SC_PAGESIZE);
    int fd = fileno(tmpfile()), ends[2];
    CHECK(!isatty(fd) && errno == ENOTTY && writev(fd, (struct iovec[]){{"ab", 2}, {"cd", 2}}, 2) == 4);
    CHECK(pwrite(fd, "X", 1, 1) == 1 && pread(fd, text, 7, 0) == 4 && !strcmp(text, "aXcd") &&
          lseek(fd, -1, SEEK_END) == 3);
    CHECK(!flock(fd, LOCK_EX) && !fcntl(fd, F_SETLK, &(struct flock){.l_type = F_WRLCK}) && !ftruncate(fd, 2 * page));
    char *mapped = mmap(NULL, page, PROT_READ, MAP_SHARED, fd, 0);
    CHECK(mapped != MAP_FAILED && (mapped = mremap(mapped, page, 2 * page, MREMAP_MAYMOVE)) != MAP_FAILED);
    CHECK(mapped[1] == 'X' && !munmap(mapped, 2 * page) &&
          mmap(NULL, page, PROT_READ, MAP_SHARED, -1, 0) == MAP_FAILED);
    CHECK(dup2(fd, fd) == fd && dup2(99, 99) == -1 && errno == EBADF);
    CHECK(!pipe2(ends, O_NONBLOCK) && read(ends[0], text, 1) == -1 && errno == EAGAIN && !is_readable(ends[0], 0));
    CHECK(write(ends[1], "x", 1) == 1 && is_readable(ends[0], 0));
}

static void say_goodbye(int status, void *text) {
    printf("%s %d\n", (char *)text, status);
}

int main(void) {
    terminal();
    descriptors();
    struct utsname names;
    CHECK(!uname(&names) && !strcmp(names.machine, "aarch64") && sysconf(_SC_NPROCESSORS_ONLN) > 0);
    CHECK(sysconf(_SC_PHYS_PAGES) > 1000 && sysconf(_SC_CLK_TCK) == 100);
    CHECK(!strcmp(getpwuid(0)->pw_name, "root") && !getpwnam("root")->pw_uid && !getpwnam("no such user"));

    dup2(1, 2);
    program_invocation_short_name = "name";
    errno = ENOENT;
    perror("perror");
    errno = EACCES;
    warn("warn %d", 1);
    warnx("warnx");
    on_exit(say_goodbye, "goodbye");
    errx(0, "errx");
}
