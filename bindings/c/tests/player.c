// Plays examples/first-game.c, which is linked with it unchanged: the linker's --wrap hands this
// file the game's clock and each frame that it shows. A first run builds a wall. A second, with
// BUILT set, must find that wall in the save. In both, the unit must walk round it.
#include "expect.h"

#include <SDL.h>

enum { WIDTH = 960, HEIGHT = 600, FRAME_MS = 100 };
enum { WALL_X = 330, WALL_TOP = 180, WALL_BOTTOM = 450, GOAL_X = 880, GOAL_Y = 450 };
enum { UNIT = 0xffdc00, GRASS = 0x78af5a, BRICK = 0x964632, SEA = 0x4682be };

static Uint32 frame, before[HEIGHT][WIDTH], now[HEIGHT][WIDTH];
static int went_round;

static void click(Uint8 button, int x, int y) {
    SDL_Event event = {.button = {.type = SDL_MOUSEBUTTONDOWN, .button = button, .x = x, .y = y}};
    EXPECT(SDL_PushEvent(&event) == 1);
}

static Uint32 color(Uint32 pixel) { return pixel & 0xffffff; }

// The middle of the unit's square.
static SDL_Point find_unit(void) {
    int at = 0;
    while (color(now[at / WIDTH][at % WIDTH]) != UNIT) {
        at++;
        EXPECT(at < WIDTH * HEIGHT);
    }
    return (SDL_Point){at % WIDTH + 6, at / WIDTH + 6};
}

// Clicks where a cell of grass is left in the strip that the wall should cover, if there is one.
static int build_on(void) {
    for (int y = WALL_TOP; y < WALL_BOTTOM; y++) {
        for (int x = WALL_X; x <= WALL_X + 10; x += 10) {
            int grass = 0;
            for (int at = 0; at < 25; at++) {
                grass += color(now[y + at / 5 - 2][x + at % 5 - 2]) == GRASS;
            }
            if (grass == 25) {
                click(SDL_BUTTON_LEFT, x, y);
                return 1;
            }
        }
    }
    return 0;
}

Uint32 __wrap_SDL_GetTicks(void) { return frame * FRAME_MS; }

void __wrap_SDL_RenderPresent(SDL_Renderer *screen) {
    static int walked = -1;
    EXPECT(++frame < 200);
    EXPECT(SDL_RenderReadPixels(screen, NULL, SDL_PIXELFORMAT_RGB888, now, sizeof now[0]) == 0);
    if (walked < 0) {
        const int building = build_on();
        EXPECT(frame > 1 || building == (getenv("BUILT") == NULL));
        if (building) {
            return;
        }
        SDL_memcpy(before, now, sizeof now);
        click(SDL_BUTTON_RIGHT, GOAL_X, GOAL_Y);
    }

    const SDL_Point unit = find_unit();
    EXPECT(color(before[unit.y][unit.x]) != BRICK && color(before[unit.y][unit.x]) != SEA);
    went_round |= abs(unit.x - WALL_X) < 20 && (unit.y < WALL_TOP || unit.y > WALL_BOTTOM);
    if (++walked == 5) {
        SDL_Surface *picture = SDL_CreateRGBSurfaceWithFormatFrom(
            now, WIDTH, HEIGHT, 32, sizeof now[0], SDL_PIXELFORMAT_RGB888);
        EXPECT(SDL_SaveBMP(picture, "first-game-c.bmp") == 0);
        SDL_FreeSurface(picture);
    }
    if (abs(unit.x - GOAL_X) <= 1 && abs(unit.y - GOAL_Y) <= 1) {
        EXPECT(went_round);
        EXPECT(SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT}) == 1);
    }
}
