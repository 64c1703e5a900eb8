/* Written by `cargo run -p math-tables`; do not edit.
   A pair is a high and a low part. A polynomial starts with its constant term. */
/* clang-format off */
#pragma once

extern const struct exp_table {
    /* 2^(j/128) */
    double powers[128][2];
    /* 128 / log(2) */
    double inverse_step;
    /* log(2) / 128 */
    double step[2];
    /* log(2) */
    double log_two[2];
    /* log(10) */
    double log_ten[2];
    /* (exp(r) - 1 - r) / r^2 for |r| to half a step */
    double tail[4];
    /* the same, for float */
    double float_tail[2];
    /* the same for |r| to 1/16 */
    double wide_tail[8];
} __mcc_exp_table __attribute__((visibility("hidden")));

extern const struct log_table {
    /* an inverse, then minus its log as a pair on a 2^-42 grid and as one double */
    double intervals[128][4];
    /* log(2), on the same grid */
    double log_two[2];
    /* log(2) */
    double whole_log_two;
    /* 1 / log(2) */
    double to_base_two[2];
    /* 1 / log(10) */
    double to_base_ten[2];
    /* (log(1 + r) - r) / r^2 over every interval */
    double tail[6];
    /* the same, for float */
    double float_tail[4];
    /* (log(1 + r) - r + r^2/2) / r^3 */
    double cubic_tail[7];
} __mcc_log_table __attribute__((visibility("hidden")));

extern const struct sine_table {
    /* sin(j pi/64) */
    double sines[128][2];
    /* 64 / pi */
    double inverse_step;
    /* pi / 64 in three parts; the second has at most 27 bits */
    double step[3];
    /* (sin(r) - r) / r^3 in r^2, for |r| to half a step */
    double sine_tail[3];
    /* (cos(r) - 1) / r^2, likewise */
    double cosine_tail[3];
    /* 1 / pi */
    double inverse_pi;
    /* pi */
    double pi[2];
    /* (sin(r) - r) / r^3 in r^2, for |r| to pi/2 */
    double float_tail[5];
    /* the bits of 1 / (2 pi), from 2^63 down */
    unsigned long inverse_turn[20];
} __mcc_sine_table __attribute__((visibility("hidden")));

extern const struct arctangent_table {
    /* atan(j/64), on a 2^-50 grid */
    double angles[65][2];
    /* pi / 2, on the same grid */
    double right_angle[2];
    /* (atan(u) - u) / u^3 in u^2, for |u| to 1/128 */
    double tail[3];
} __mcc_arctangent_table __attribute__((visibility("hidden")));

extern const struct cube_root_table {
    /* cbrt(2^j) */
    double of_powers[3];
    /* cbrt(m) for m from 1/2 to 1 */
    double estimate[6];
} __mcc_cube_root_table __attribute__((visibility("hidden")));

extern const struct erf_table {
    /* erf(x) / x in x^2, for x below 1: 13 terms, 3 low parts */
    double near_zero[16];
    /* erfc(x) exp(x^2) on each quarter binade from 1/2: centre, 15 terms, 2 low parts */
    double pieces[23][18];
} __mcc_erf_table __attribute__((visibility("hidden")));

extern const struct gamma_table {
    /* log(2 pi) / 2 */
    double log_root_two_pi[2];
    /* log(pi) */
    double log_pi[2];
    /* Stirling's series in 1 / x^2 */
    double stirling[8];
    /* lgamma(2 + t) / t for |t| to 1/2: 23 terms, 6 low parts */
    double near_two[29];
    /* lgamma on each eighth of a binade from 1/2: centre, 13 terms, 3 low parts */
    double pieces[36][17];
    /* lgamma about its zero in each half unit below -2: centre, radius, 11 terms, 2 low parts */
    double zeros[29][15];
} __mcc_gamma_table __attribute__((visibility("hidden")));
