#include <pthread.h> //! missing-header
