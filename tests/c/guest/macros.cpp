// graze2d.hpp compiles after the macros of Xlib and Unreal, and leaves them as they were.

#include <cstdlib>
#include <type_traits>

#define Status int
#define Bool int
#define True 1
#define False 0
#define None 0L
#define Success 0
#define check(condition) ((condition) ? void() : std::abort())
#define verify(condition) check(condition)

#include "graze2d.hpp"

static_assert(std::is_same_v<Status, int>);

int main() {
    graze::World world = *graze::World::create();
    graze::Outcome cleared = world.clear();
    cleared.expect_ok();
    check(cleared.ok());
    try {
        world.destroy_body(graze::Body{}).expect_ok();
    } catch (const graze::Error &error) {
        return error.status == GRAZE_ERROR_HANDLE ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    return EXIT_FAILURE;
}
