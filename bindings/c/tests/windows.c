// What differs on Windows: names of files, saving over one that is in use, and unloading.
#include "expect.h"

#include <quadrille.h>
#include <string.h>
#include <windows.h>

#include <tlhelp32.h>

static HMODULE library;

#define CALL(name, ...)                                                                            \
    ((__typeof__(&(name)))(void (*)(void))GetProcAddress(library, #name))(__VA_ARGS__)

// "Zoë's saves/île 町.glb", in UTF-8 for the library and in UTF-16 for Windows.
#define PATH "Zo\xc3\xab's saves/\xc3\xaele \xe7\x94\xba.glb"
#define WIDE_FOLDER L"Zo\x00eb's saves"
#define WIDE_PATH                                                                                  \
    WIDE_FOLDER L"\\\x00ee"                                                                        \
                L"le \x753a.glb"

static int thread_count(void) {
    HANDLE snapshot = CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0);
    THREADENTRY32 entry = {.dwSize = sizeof entry};
    int count = 0;
    for (BOOL more = Thread32First(snapshot, &entry); more; more = Thread32Next(snapshot, &entry)) {
        count += entry.th32OwnerProcessID == GetCurrentProcessId();
    }
    CloseHandle(snapshot);
    return count;
}

// Saves a region, and gives the number of its vertices, or 0 if the file was refused.
static size_t save(uint32_t radius) {
    qd_grid *grid = NULL;
    qd_mesh *mesh = NULL;
    OK(CALL(qd_organic_new, 7, NULL, &grid));
    OK(CALL(qd_grid_region, grid, 0, 0, radius, 0, 0, &mesh));
    const qd_status status = CALL(qd_mesh_save, mesh, NULL, PATH);
    const size_t vertices = CALL(qd_mesh_vertex_count, mesh);
    EXPECT(status == QD_OK || (status == QD_ERROR_IO && strstr(CALL(qd_last_error, ), PATH)));
    CALL(qd_mesh_free, mesh);
    CALL(qd_grid_free, grid);
    return status == QD_OK ? vertices : 0;
}

static size_t saved_vertices(void) {
    qd_mesh *mesh = NULL;
    OK(CALL(qd_mesh_load, PATH, &mesh));
    const size_t vertices = CALL(qd_mesh_vertex_count, mesh);
    CALL(qd_mesh_free, mesh);
    return vertices;
}

static void files(void) {
    EXPECT(CreateDirectoryW(WIDE_FOLDER, NULL));
    const size_t first = save(1);
    EXPECT(first > 0 && saved_vertices() == first);
    const size_t second = save(0);
    EXPECT(second > 0 && second < first && saved_vertices() == second);

    // A file that another program holds open is refused and stays whole.
    HANDLE held = CreateFileW(WIDE_PATH, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE, NULL,
                              OPEN_EXISTING, 0, NULL);
    EXPECT(held != INVALID_HANDLE_VALUE);
    EXPECT(save(1) == 0 && saved_vertices() == second);
    EXPECT(CloseHandle(held));
    EXPECT(save(1) == first && saved_vertices() == first);

    // Only an empty folder can be removed, so no temporary file was left.
    EXPECT(DeleteFileW(WIDE_PATH) && RemoveDirectoryW(WIDE_FOLDER));
}

static DWORD WINAPI work(void *grid) {
    qd_mesh *mesh = NULL;
    OK(CALL(qd_grid_region, grid, 0, 0, 4, 0, 0, &mesh));
    CALL(qd_mesh_free, mesh);
    EXPECT(CALL(qd_mesh_weld, NULL, 0, &mesh) == QD_ERROR_INVALID);
    EXPECT(strstr(CALL(qd_last_error, ), "NULL"));
    return 0;
}

static HANDLE worked, unloaded;

// A thread of an engine's, which uses the library and ends only after it is gone.
static DWORD WINAPI work_and_wait(void *grid) {
    work(grid);
    EXPECT(SetEvent(worked) && WaitForSingleObject(unloaded, INFINITE) == WAIT_OBJECT_0);
    return 0;
}

static void load_work_and_unload(void) {
    qd_grid *grid = NULL;
    library = LoadLibraryW(L"quadrille.dll");
    EXPECT(library);
    OK(CALL(qd_set_threads, 4));
    OK(CALL(qd_organic_new, 7, NULL, &grid));
    HANDLE other = CreateThread(NULL, 0, work_and_wait, grid, 0, NULL);
    work(grid);
    EXPECT(other && WaitForSingleObject(worked, INFINITE) == WAIT_OBJECT_0);
    // This thread, the other, and three workers.
    EXPECT(thread_count() >= 5);
    CALL(qd_grid_free, grid);
    OK(CALL(qd_set_threads, 1));
    // The system may list a joined thread a moment longer.
    for (int wait = 0; thread_count() > 2; wait++) {
        EXPECT(wait < 10000);
        Sleep(1);
    }
    EXPECT(FreeLibrary(library) && !GetModuleHandleW(L"quadrille.dll"));
    EXPECT(SetEvent(unloaded) && WaitForSingleObject(other, INFINITE) == WAIT_OBJECT_0);
    EXPECT(CloseHandle(other));
}

int main(void) {
    worked = CreateEventW(NULL, FALSE, FALSE, NULL);
    unloaded = CreateEventW(NULL, FALSE, FALSE, NULL);
    for (int round = 0; round < 10; round++) {
        load_work_and_unload();
    }
    // The program must also end with the library loaded, and its workers waiting.
    library = LoadLibraryW(L"quadrille.dll");
    EXPECT(library);
    OK(CALL(qd_set_threads, 4));
    files();
    return 0;
}
