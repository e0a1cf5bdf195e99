/* An interactive playground. Given a number of frames and a file, it plays a script without a window and saves
 * the last frame. */

#include <SDL.h>

#include "playground.h"

static const scene *const SCENES[] = {&SHAPES, &SWARM, &PLATFORMER, &TERRAIN, &PILE};
static const scene *current;
static graze_world world;

static void require(int succeeded) {
    if (succeeded) return;
    fprintf(stderr, "SDL: %s\n", SDL_GetError());
    exit(EXIT_FAILURE);
}

static void open_scene(const scene *next) {
    check(graze_world_clear(world));
    current = next;
    current->start(world);
}

static void play_frame(const input *given) {
    draw_background();
    current->frame(world, given);
    draw_text(-1, GREY, "1 shapes  2 swarm  3 platformer  4 terrain  5 pile    %s", current->help);
}

/* Gives 0 when the user leaves. */
static int read_input(input *given) {
    *given = (input){.mouse = given->mouse};
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT) return 0;
        if (event.type == SDL_MOUSEMOTION) given->mouse = graze_xy((float)event.motion.x, (float)event.motion.y);
        if (event.type == SDL_MOUSEBUTTONDOWN && event.button.button == SDL_BUTTON_LEFT) given->pressed = 1;
        if (event.type == SDL_MOUSEWHEEL) given->turn += 0.1f * (float)event.wheel.y;
        if (event.type != SDL_KEYDOWN || event.key.repeat) continue;
        SDL_Scancode key = event.key.keysym.scancode;
        if (key == SDL_SCANCODE_ESCAPE) return 0;
        if (key == SDL_SCANCODE_SPACE || key == SDL_SCANCODE_UP) given->jump = 1;
        if (key >= SDL_SCANCODE_1 && key < SDL_SCANCODE_1 + COUNT(SCENES)) open_scene(SCENES[key - SDL_SCANCODE_1]);
    }
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    Uint32 buttons = SDL_GetMouseState(NULL, NULL);
    given->dragging = (buttons & SDL_BUTTON_LMASK) != 0;
    given->aiming = (buttons & SDL_BUTTON_RMASK) != 0;
    given->turn += 0.03f * (float)(held[SDL_SCANCODE_E] - held[SDL_SCANCODE_Q]);
    given->run = (float)(held[SDL_SCANCODE_RIGHT] - held[SDL_SCANCODE_LEFT]);
    given->drop = held[SDL_SCANCODE_DOWN];
    return 1;
}

static void play_in_a_window(void) {
    SDL_Window *window;
    require(SDL_Init(SDL_INIT_VIDEO) == 0);
    require(SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, SDL_WINDOW_RESIZABLE, &window, &renderer) == 0);
    SDL_SetWindowTitle(window, "graze2d playground");
    SDL_RenderSetLogicalSize(renderer, WIDTH, HEIGHT);
    input given = {.mouse = {WIDTH / 2, HEIGHT / 2}};
    for (Uint32 began = SDL_GetTicks(); read_input(&given); began = SDL_GetTicks()) {
        play_frame(&given);
        SDL_RenderPresent(renderer);
        Uint32 spent = SDL_GetTicks() - began;
        if (spent < 16) SDL_Delay(16 - spent);
    }
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
}

static void play_script(int frames, const char *path) {
    SDL_Surface *picture = SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 32, SDL_PIXELFORMAT_RGB888);
    require(picture && (renderer = SDL_CreateSoftwareRenderer(picture)));
    for (int frame = 0; frame < frames; frame++) {
        input given = current->script(frame);
        play_frame(&given);
        SDL_RenderPresent(renderer);
    }
    require(SDL_SaveBMP(picture, path) == 0);
    SDL_DestroyRenderer(renderer);
    SDL_FreeSurface(picture);
}

int main(int argc, char **argv) {
    const scene *first = argc == 1 ? SCENES[0] : NULL;
    for (uint32_t i = 0; argc > 1 && i < COUNT(SCENES); i++)
        if (SDL_strcmp(argv[1], SCENES[i]->name) == 0) first = SCENES[i];
    int frames = argc == 4 ? SDL_atoi(argv[2]) : 0;
    if (!first || (argc > 2 && frames < 1)) {
        fprintf(stderr, "usage: %s [shapes|swarm|platformer|terrain|pile [FRAMES PICTURE.bmp]]\n", argv[0]);
        return EXIT_FAILURE;
    }
    check(graze_world_create(NULL, &world));
    open_scene(first);
    if (frames) play_script(frames, argv[3]);
    else play_in_a_window();
    check(graze_world_destroy(world));
    SDL_Quit();
    return EXIT_SUCCESS;
}
