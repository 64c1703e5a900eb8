/* Control of devices. */
#ifndef _SYS_IOCTL_H
#define _SYS_IOCTL_H 1

struct winsize {
    unsigned short ws_row, ws_col, ws_xpixel, ws_ypixel;
};

#define TCGETS 0x5401
#define TCSETS 0x5402
#define TCSBRK 0x5409
#define TCFLSH 0x540b
#define TIOCGWINSZ 0x5413
#define TIOCSWINSZ 0x5414
#define FIONREAD 0x541b
#define FIONBIO 0x5421

#define _IOC(direction, type, number, size) ((direction) << 30 | (size) << 16 | (type) << 8 | (number))
#define _IO(type, number) _IOC(0U, type, number, 0)
#define _IOW(type, number, data) _IOC(1U, type, number, sizeof(data))
#define _IOR(type, number, data) _IOC(2U, type, number, sizeof(data))
#define _IOWR(type, number, data) _IOC(3U, type, number, sizeof(data))

int ioctl(int, unsigned long, ...);

#endif
