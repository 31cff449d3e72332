#include "engine/game/put.h"

#define UNITS(p) p "0", p "1", p "2", p "3", p "4", p "5", p "6", p "7", p "8", p "9"
#define TENS(p)                                                                                              \
    UNITS(p "0"), UNITS(p "1"), UNITS(p "2"), UNITS(p "3"), UNITS(p "4"), UNITS(p "5"), UNITS(p "6"),        \
        UNITS(p "7"), UNITS(p "8"), UNITS(p "9")

const char PUT_DIGITS[1001][4] = {TENS("0"), TENS("1"), TENS("2"), TENS("3"), TENS("4"),
                                  TENS("5"), TENS("6"), TENS("7"), TENS("8"), TENS("9")};
