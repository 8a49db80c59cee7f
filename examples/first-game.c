// A first game: a left click builds a wall or fills a lake, and a right click sends the unit.
#include <SDL.h>
#include <quadrille.h>
#include <stdio.h>
#include <stdlib.h>

#define AXES QD_AXES_GODOT_2D // As on the screen: X runs right and Y down. Z is the height.
#define SAVE "first-game.world"
enum { WIDTH = 960, HEIGHT = 600, MOST_CELLS = 2000, RADIUS = 8, SPEED = 150 };

static qd_game_world *world;
static qd_grid *grid;
static qd_infinite_map *map;
static qd_searcher *searcher;

static double unit[3] = {150, 300, 0}, goal[3] = {150, 300, 0};
static const double *ahead; // The rest of its route, borrowed from the searcher.
static uint32_t ahead_count;

static void check(qd_status status) {
    if (status != QD_OK) {
        fprintf(stderr, "%s\n", qd_last_error());
        exit(1);
    }
}

// Endless land and lakes, measured in pixels.
static void make_world(void) {
    qd_organic_options cells;
    qd_noise_options noise;
    check(qd_organic_defaults(&cells));
    check(qd_noise_defaults(&noise));
    cells.edge = 64;
    noise.feature_size = 300;
    noise.water = 0.25f;

    qd_grid *flat, *hills;
    check(qd_organic_new(7, &cells, &flat));
    check(qd_grid_with_noise(flat, 7, &noise, 100, NULL, &hills));
    check(qd_game_world_new(hills, 1, &world));
    qd_grid_free(hills);
    qd_grid_free(flat);
}

static void click(const SDL_MouseButtonEvent *mouse) {
    const double point[3] = {mouse->x, mouse->y, 0};
    if (mouse->button == SDL_BUTTON_LEFT) {
        qd_cell cell;
        uint8_t wall; // Water is a wall too, until it is opened.
        check(qd_grid_cells_at(grid, AXES, 0, 0, point, 1, &cell));
        check(qd_infinite_map_walls_at(map, &cell, 1, &wall));
        check(qd_infinite_map_set_walls_at(map, &cell, 1, !wall));
        check(qd_game_world_save(world, SAVE));
    } else {
        SDL_memcpy(goal, point, sizeof goal);
    }
    qd_route route;
    check(qd_searcher_route_infinite(searcher, map, AXES, 0, 0, unit, goal, RADIUS, 0, &route,
                                     &ahead, NULL));
    ahead_count = route.point_count;
}

static void walk(double step) {
    for (; ahead_count > 0; ahead += 3, ahead_count--) {
        const double x = ahead[0] - unit[0], y = ahead[1] - unit[1], way = SDL_sqrt(x * x + y * y);
        const double share = way > step ? step / way : 1;
        unit[0] += x * share;
        unit[1] += y * share;
        if (way > step) {
            return;
        }
        step -= way;
    }
}

static void draw_cell(SDL_Renderer *screen, qd_cell cell, SDL_Color color) {
    double corners[4][3];
    uint32_t offsets[2];
    check(qd_grid_cell_corners(grid, AXES, 0, 0, &cell, 1, corners[0], 4, offsets));
    SDL_Vertex quad[4];
    SDL_FPoint outline[5];
    for (int at = 0; at < 5; at++) {
        outline[at] = (SDL_FPoint){(float)corners[at % 4][0], (float)corners[at % 4][1]};
        quad[at % 4] = (SDL_Vertex){.position = outline[at], .color = color};
    }
    SDL_RenderGeometry(screen, NULL, quad, 4, (const int[]){0, 1, 2, 0, 2, 3}, 6);
    SDL_SetRenderDrawColor(screen, 60, 90, 70, 255);
    SDL_RenderDrawLinesF(screen, outline, 5);
}

static void draw(SDL_Renderer *screen) {
    const double least[3] = {0, 0, 0}, most[3] = {WIDTH, HEIGHT, 0};
    const SDL_Color grass = {120, 175, 90, 255}, sea = {70, 130, 190, 255};
    qd_cell cells[MOST_CELLS];
    uint8_t walls[MOST_CELLS];
    size_t count;
    check(qd_grid_cells_in_box(grid, AXES, 0, 0, least, most, cells, MOST_CELLS, &count));
    count = SDL_min(count, MOST_CELLS);
    check(qd_infinite_map_walls_at(map, cells, count, walls));
    for (size_t at = 0; at < count; at++) {
        draw_cell(screen, cells[at], walls[at] ? sea : grass);
    }
    // This list has only the walls that were built.
    check(qd_infinite_map_walls(map, cells, MOST_CELLS, &count));
    for (size_t at = 0; at < SDL_min(count, MOST_CELLS); at++) {
        draw_cell(screen, cells[at], (SDL_Color){150, 70, 50, 255});
    }

    SDL_SetRenderDrawColor(screen, 255, 255, 255, 255);
    const double *from = unit, *to = ahead;
    for (uint32_t at = 0; at < ahead_count; at++, from = to, to += 3) {
        SDL_RenderDrawLine(screen, (int)from[0], (int)from[1], (int)to[0], (int)to[1]);
    }
    SDL_SetRenderDrawColor(screen, 255, 220, 0, 255);
    SDL_RenderFillRect(screen, &(SDL_Rect){(int)unit[0] - 6, (int)unit[1] - 6, 12, 12});
    SDL_RenderPresent(screen);
}

int main(int argc, char **argv) {
    (void)argc, (void)argv;
    SDL_Window *window;
    SDL_Renderer *screen;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, 0, &window, &screen) != 0) {
        fprintf(stderr, "%s\n", SDL_GetError());
        return 1;
    }
    FILE *saved = fopen(SAVE, "rb");
    if (saved) {
        fclose(saved);
        check(qd_game_world_load(SAVE, &world));
    } else {
        make_world();
    }
    check(qd_game_world_parts(world, &grid, NULL, &map));
    check(qd_searcher_new(&searcher));

    Uint32 then = SDL_GetTicks();
    for (int playing = 1; playing;) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_MOUSEBUTTONDOWN) {
                click(&event.button);
            } else if (event.type == SDL_QUIT) {
                playing = 0;
            }
        }
        const Uint32 now = SDL_GetTicks();
        walk(SPEED * (now - then) / 1000.0);
        then = now;
        draw(screen);
    }
    qd_searcher_free(searcher);
    qd_infinite_map_free(map);
    qd_grid_free(grid);
    qd_game_world_free(world);
    SDL_Quit();
    return 0;
}
