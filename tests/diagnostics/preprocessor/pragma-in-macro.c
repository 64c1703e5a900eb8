#define QUIETLY(code) \
    _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wmultichar\"") code _Pragma("GCC diagnostic pop")

int before = 'ab'; //! multichar
QUIETLY(int within = 'ab';)
int after = 'ab'; //! multichar
