/* Quantities as people read them. A value that is not a number shows as "-". */
#ifndef FLIP7_BASE_UNITS_H
#define FLIP7_BASE_UNITS_H

typedef struct {
    char text[40];
} Shown;

/* 0.371 as "37.1%". */
Shown show_share(double share);

/* A chance, which is never shown as certain: "72%", ">99%". */
Shown show_chance(double chance);

/* "0.4 us", "12 ms", "3.2 s", "5 min", "2.5 h". */
Shown show_duration(double seconds);

#endif
