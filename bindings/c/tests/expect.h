// Checks that end the program with the line that failed.
#ifndef EXPECT_H
#define EXPECT_H

#include <stdio.h>
#include <stdlib.h>

static inline void expect(int holds, const char *claim, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: %s does not hold\n", file, line, claim);
        exit(1);
    }
}

static inline int near(double a, double b) { return a - b < 1e-5 && b - a < 1e-5; }

#define EXPECT(claim) expect((claim) ? 1 : 0, #claim, __FILE__, __LINE__)
#define OK(call) expect((call) == QD_OK, #call, __FILE__, __LINE__)

#endif
