/* Checks that stay in every build, and say what failed. */

#ifndef CHECK_H
#define CHECK_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "graze2d.h"

#define CHECK(condition) check((condition), #condition, __FILE__, __LINE__)
#define SUCCEEDS(call) CHECK((call) == GRAZE_OK)
#define FAILS(call, status, text) CHECK((call) == (status) && strstr(graze_error_message(), (text)))

static inline void check(int holds, const char *condition, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: %s\nlatest message: %s\n", file, line, condition, graze_error_message());
        exit(EXIT_FAILURE);
    }
}

#endif
