/* Links graze2d's archive beside another Rust archive. */

#include "graze2d.h"

uint32_t neighbour_digits(uint32_t number);

int main(void) {
    graze_world world;
    return graze_world_create(NULL, &world) != GRAZE_OK || neighbour_digits(graze_version()) != 7;
}
