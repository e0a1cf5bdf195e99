/* Error handling for the examples. */

#ifndef EXAMPLES_CHECK_H
#define EXAMPLES_CHECK_H

#include <stdio.h>
#include <stdlib.h>

#include "graze2d.h"

/* Ends the program if a call failed. A positive status is a success with a note, and is passed on. */
static inline graze_status check(graze_status status) {
    if (status < 0) {
        fprintf(stderr, "%s: %s\n", graze_status_name(status), graze_error_message());
        exit(EXIT_FAILURE);
    }
    return status;
}

#endif
