// Loads the shared library, works on several threads and unloads it, as an editor does when it
// reloads a plug-in: a hundred times each from a thread that ends before the unloading, from one
// that ends after it, and from the main thread. Before those, it works on one thread alone.
#define _POSIX_C_SOURCE 200809L

#include "expect.h"

#include <dirent.h>
#include <dlfcn.h>
#include <pthread.h>
#include <quadrille.h>
#include <string.h>
#include <time.h>

static void *library;

#define CALL(name, ...) (__extension__(__typeof__(&(name))) dlsym(library, #name))(__VA_ARGS__)

static int thread_count(void) {
    DIR *tasks = opendir("/proc/self/task");
    int count = 0;
    EXPECT(tasks);
    for (const struct dirent *task; (task = readdir(tasks));) {
        count += task->d_name[0] != '.';
    }
    closedir(tasks);
    return count;
}

static void *work(void *grid) {
    const double point[3] = {40, 30, 0};
    qd_mesh *mesh = NULL;
    qd_cell cell;
    EXPECT(CALL(qd_grid_region, grid, 0, 0, 6, 0, 0, &mesh) == QD_OK);
    EXPECT(CALL(qd_grid_cells_at, grid, QD_AXES_CORE, 0, 0, point, 1, &cell) == QD_OK);
    CALL(qd_mesh_free, mesh);
    EXPECT(CALL(qd_mesh_weld, NULL, 0, &mesh) == QD_ERROR_INVALID);
    EXPECT(strstr(CALL(qd_last_error, ), "NULL"));
    return NULL;
}

// Uses the library from this thread and another, and joins its workers.
static void *play(void *unused) {
    qd_grid *grid = NULL;
    pthread_t other;
    EXPECT(CALL(qd_set_threads, 4) == QD_OK);
    EXPECT(CALL(qd_organic_new, 7, NULL, &grid) == QD_OK);
    EXPECT(pthread_create(&other, NULL, work, grid) == 0);
    work(grid);
    EXPECT(pthread_join(other, NULL) == 0);
    EXPECT(thread_count() >= 4);
    CALL(qd_grid_free, grid);
    EXPECT(CALL(qd_set_threads, 1) == QD_OK);
    return unused;
}

static void *play_and_unload(void *unused) {
    play(unused);
    EXPECT(dlclose(library) == 0);
    return unused;
}

static void on_a_thread(void *(*run)(void *)) {
    pthread_t thread;
    EXPECT(pthread_create(&thread, NULL, run, NULL) == 0 && pthread_join(thread, NULL) == 0);
}

// With no workers, nothing holds the library, though the thread that used it lives.
static void unload_after_working_alone(const char *path) {
    qd_grid *grid = NULL;
    library = dlopen(path, RTLD_NOW);
    EXPECT(library);
    EXPECT(CALL(qd_set_threads, 1) == QD_OK);
    EXPECT(CALL(qd_organic_new, 7, NULL, &grid) == QD_OK);
    work(grid);
    CALL(qd_grid_free, grid);
    EXPECT(dlclose(library) == 0);
    EXPECT(!dlopen(path, RTLD_NOW | RTLD_NOLOAD));
}

int main(int count, char **arguments) {
    EXPECT(count == 2);
    unload_after_working_alone(arguments[1]);
    for (int round = 0; round < 300; round++) {
        library = dlopen(arguments[1], RTLD_NOW);
        EXPECT(library);
        if (round >= 200) {
            // glibc keeps a library mapped while a thread that holds its thread-locals lives.
            play_and_unload(NULL);
        } else if (round % 2 == 0) {
            on_a_thread(play_and_unload);
        } else {
            on_a_thread(play);
            EXPECT(dlclose(library) == 0);
            EXPECT(!dlopen(arguments[1], RTLD_NOW | RTLD_NOLOAD));
        }
        // The kernel lists a joined thread a moment longer.
        for (int wait = 0; thread_count() > 1; wait++) {
            EXPECT(wait < 10000);
            nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
        }
    }
    return 0;
}
