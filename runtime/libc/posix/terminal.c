/* Terminals. The kernel's struct termios is the start of ours, and keeps the speed in c_cflag. */
#include "../internal.h"
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

enum { SPEED_BITS = 010017 };

bool __is_terminal(int fd) {
    struct termios settings;
    return !SYSCALL(ioctl, fd, TCGETS, &settings);
}

int isatty(int fd) {
    return __is_terminal(fd);
}

int tcgetattr(int fd, struct termios *settings) {
    struct termios found = {0};
    if (SYSCALL(ioctl, fd, TCGETS, &found))
        return -1;
    found.c_ispeed = found.c_ospeed = found.c_cflag & SPEED_BITS;
    *settings = found;
    return 0;
}

/* The requests for the three moments have consecutive numbers. */
int tcsetattr(int fd, int when, const struct termios *settings) {
    return when < TCSANOW || when > TCSAFLUSH ? __fail(EINVAL) : SYSCALL(ioctl, fd, TCSETS + when, settings);
}

int tcdrain(int fd) {
    return SYSCALL(ioctl, fd, TCSBRK, 1);
}

int tcflush(int fd, int queues) {
    return SYSCALL(ioctl, fd, TCFLSH, queues);
}

void cfmakeraw(struct termios *settings) {
    settings->c_iflag &= ~(BRKINT | ICRNL | IGNBRK | IGNCR | INLCR | ISTRIP | IXON | PARMRK);
    settings->c_oflag &= ~OPOST;
    settings->c_cflag = (settings->c_cflag & ~(CSIZE | PARENB)) | CS8;
    settings->c_lflag &= ~(ECHO | ECHONL | ICANON | IEXTEN | ISIG);
    settings->c_cc[VMIN] = 1;
    settings->c_cc[VTIME] = 0;
}

speed_t cfgetospeed(const struct termios *settings) {
    return settings->c_cflag & SPEED_BITS;
}
ALIAS(cfgetispeed, cfgetospeed);

static int set_speed(struct termios *settings, speed_t speed) {
    if (speed & ~SPEED_BITS)
        return __fail(EINVAL);
    settings->c_cflag = (settings->c_cflag & ~SPEED_BITS) | speed;
    settings->c_ispeed = settings->c_ospeed = speed;
    return 0;
}
ALIAS(cfsetospeed, set_speed);

/* Zero means the speed of output. */
int cfsetispeed(struct termios *settings, speed_t speed) {
    return speed ? set_speed(settings, speed) : 0;
}
