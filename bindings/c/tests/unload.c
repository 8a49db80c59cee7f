// Loads the shared library, works on several threads and unloads it, a hundred times, as an
// editor does when it reloads a plug-in.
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
    qd_id cell;
    EXPECT(CALL(qd_organic_region, grid, 0, 0, 8, 0, 0, &mesh) == QD_OK);
    EXPECT(CALL(qd_organic_cells_at, grid, QD_AXES_CORE, 0, 0, point, 1, &cell) == QD_OK);
    CALL(qd_mesh_free, mesh);
    EXPECT(CALL(qd_mesh_weld, NULL, 0, &mesh) == QD_ERROR_INVALID);
    EXPECT(strstr(CALL(qd_last_error, ), "NULL"));
    return NULL;
}

int main(int count, char **arguments) {
    EXPECT(count == 2);
    for (uint64_t round = 0; round < 100; round++) {
        qd_organic *grid = NULL;
        pthread_t other;
        library = dlopen(arguments[1], RTLD_NOW);
        EXPECT(library);
        EXPECT(CALL(qd_set_threads, 4) == QD_OK);
        EXPECT(CALL(qd_organic_new, round, NULL, &grid) == QD_OK);
        EXPECT(pthread_create(&other, NULL, work, grid) == 0);
        work(grid);
        EXPECT(pthread_join(other, NULL) == 0);
        EXPECT(thread_count() >= 4);
        CALL(qd_organic_free, grid);

        EXPECT(CALL(qd_set_threads, 1) == QD_OK);
        EXPECT(dlclose(library) == 0);
        // Had the system kept the library, the next round would prove nothing.
        EXPECT(!dlopen(arguments[1], RTLD_NOW | RTLD_NOLOAD));
        // The kernel lists a joined thread a moment longer.
        for (int wait = 0; thread_count() > 1; wait++) {
            EXPECT(wait < 10000);
            nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
        }
    }
    return 0;
}
