//! The C library and its headers.
