// Baseline for `count`: the colour split, one thread, AVX-512.
//
//   cc -O3 -march=native colour_split.c -o colour_split
//   colour_split N            prints Q(N), 4 <= N <= 28
//   colour_split N STRIDE     counts about one row set in STRIDE and prints that partial sum
//
// Seconds * Q(N) / partial sum projects the whole run.
#include <immintrin.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef uint32_t u32;
typedef uint64_t u64;

enum { EVEN, ODD };
enum { CAPACITY = 1 << 23 };

// A set of even (or odd) lines is a bit mask in which bit i stands for line 2i (or 2i + 1).
static int n;
static u32 all_even, all_odd;

// Diagonals of one colour, numbered so that a shift lines them up with a row's columns.
typedef struct { u32 falling, rising; } Diagonals;
typedef struct { u32 len; Diagonals *items; } Starts;

static int falling_shift(int row, int column_parity) { return (column_parity - row + n - 1) / 2; }
static int rising_shift(int row, int column_parity) { return (row + column_parity) / 2; }

static void collect_starts(int parity, u32 rows, u32 columns, Diagonals used, Starts *by_columns) {
    if (!rows) {
        Starts *s = &by_columns[columns];
        if (!(s->len & (s->len - 1))) s->items = realloc(s->items, sizeof used * (2 * s->len + 1));
        s->items[s->len++] = used;
        return;
    }
    int row = 2 * __builtin_ctz(rows) + parity;
    int f = falling_shift(row, EVEN), r = rising_shift(row, EVEN);
    for (u32 open = all_even & ~(columns | used.falling >> f | used.rising >> r); open; open &= open - 1) {
        u32 bit = open & -open;
        Diagonals next = {used.falling | bit << f, used.rising | bit << r};
        collect_starts(parity, rows & (rows - 1), columns | bit, next, by_columns);
    }
}

// Every placement on `rows` and even columns, grouped by the columns it uses. Cached for ever.
static Starts *starts(int parity, u32 rows) {
    static Starts *cache[2][1 << 14];
    Starts **slot = &cache[parity][rows];
    if (!*slot) {
        *slot = calloc(all_even + 1, sizeof(Starts));
        collect_starts(parity, rows, 0, (Diagonals){0, 0}, *slot);
    }
    return *slot;
}

typedef struct { u32 falling[CAPACITY + 80], rising[CAPACITY + 144], columns[CAPACITY + 208]; } Frontier;
static Frontier frontiers[2];

static inline void append(u32 *to, __mmask16 keep, __m512i values) {
    _mm512_storeu_si512(to, _mm512_maskz_compress_epi32(keep, values));
}

// Places one more queen, on an odd column of `row`, in every state, 16 states at a time.
static inline u32 expand(Frontier *from, u32 len, Frontier *to, int row, const int is_last) {
    __m512i all = _mm512_set1_epi32(all_odd), zero = _mm512_setzero_si512();
    __m512i f = _mm512_set1_epi32(falling_shift(row, ODD)), r = _mm512_set1_epi32(rising_shift(row, ODD));
    _mm512_storeu_si512(from->columns + len, all);  // lanes past the end have no open square
    u32 out = 0;
    for (u32 i = 0; i < len; i += 16) {
        __m512i falling = _mm512_loadu_si512(from->falling + i);
        __m512i rising = _mm512_loadu_si512(from->rising + i);
        __m512i columns = _mm512_loadu_si512(from->columns + i);
        __m512i open = all & ~(columns | _mm512_srlv_epi32(falling, f) | _mm512_srlv_epi32(rising, r));
        __mmask16 live = _mm512_test_epi32_mask(open, open);
        do {
#pragma GCC unroll 3
            for (int round = 0; round < 2 + is_last; round++) {  // fewer unpredictable branches
                __m512i bit = open & _mm512_sub_epi32(zero, open);
                if (!is_last) {
                    append(to->falling + out, live, falling | _mm512_sllv_epi32(bit, f));
                    append(to->rising + out, live, rising | _mm512_sllv_epi32(bit, r));
                }
                append(to->columns + out, live, columns | bit);
                out += __builtin_popcount(live);
                open ^= bit;
                live = _mm512_test_epi32_mask(open, open);
            }
        } while (live);
        if (out > CAPACITY - 256) abort();
    }
    return out;
}

typedef struct { int len, rows[16]; } Rows;

// Extends each start over `rows`; leaves the odd-column set of every full placement in *sets.
static u32 finish(const Starts *s, const Rows *rows, const u32 **sets) {
    Frontier *from = frontiers, *to = frontiers + 1, *swap;
    u32 len = s->len;
    for (u32 i = 0; i < len; i++) {
        from->falling[i] = s->items[i].falling;
        from->rising[i] = s->items[i].rising;
        from->columns[i] = 0;
    }
    for (int k = 0; k < rows->len && len; k++, swap = from, from = to, to = swap)
        len = k + 1 == rows->len ? expand(from, len, to, rows->rows[k], 1)
                                 : expand(from, len, to, rows->rows[k], 0);
    *sets = from->columns;
    return len;
}

static Rows centre_first(int parity, u32 set) {
    Rows ordered = {0};
    for (int k = 0; k < n; k++) {
        int row = (n - 1) / 2 + (k % 2 ? (k + 1) / 2 : -k / 2);
        if (row % 2 == parity && set >> row / 2 & 1) ordered.rows[ordered.len++] = row;
    }
    return ordered;
}

static u32 reversed[1 << 14], key[1 << 14], tally[1 << 14], odd_sets[1 << 14], odd_set_count;
static u32 odd_key(u32 set) { return key[reversed[set]]; }

// Twelve times the weighted number of solutions whose dark queens are on exactly these rows.
static u64 count_row_set(u32 even_rows, u32 odd_rows) {
    Starts *dark = starts(EVEN, even_rows), *light = starts(ODD, all_odd ^ odd_rows);
    Rows dark_rest = centre_first(ODD, odd_rows), light_rest = centre_first(EVEN, all_even ^ even_rows);
    u64 total = 0;
    for (u32 even_columns = 0; even_columns <= all_even; even_columns++) {
        Starts *d = &dark[even_columns], *l = &light[all_even ^ even_columns];
        if (!d->len || !l->len || key[even_columns] > even_rows) continue;
        if (n % 2 && key[even_columns] != even_columns) continue;

        const u32 *sets;
        u32 len = finish(d, &dark_rest, &sets);
        if (!len) continue;
        for (u32 i = 0; i < len; i++) tally[sets[i]]++;

        u64 weight = 1, sum = 0;
        if (n % 2) {
            weight = 12 << ((reversed[even_rows] != even_rows) + (reversed[even_columns] != even_columns) +
                            (even_columns < even_rows));
        } else {
            int ties = 1 + (odd_key(odd_rows) == even_rows) + (key[even_columns] == even_rows);
            u32 below = 96 / ties, tied = 96 / (ties + 1);
            for (u32 i = 0; i < odd_set_count; i++) {
                u32 k = odd_key(odd_sets[i]);
                tally[odd_sets[i]] *= k < even_rows ? below : k == even_rows ? tied : 0;
            }
        }
        len = finish(l, &light_rest, &sets);
        for (u32 i = 0; i < len; i++) sum += tally[all_odd ^ sets[i]];
        total += weight * sum;
        for (u32 i = 0; i < odd_set_count; i++) tally[odd_sets[i]] = 0;
    }
    return total;
}

int main(int argc, char **argv) {
    n = argc > 1 ? atoi(argv[1]) : 0;
    if (n < 4 || n > 28) return fputs("usage: colour_split N [STRIDE], 4 <= N <= 28\n", stderr), 2;
    u64 stride = argc > 2 ? strtoull(argv[2], NULL, 10) : 1, serial = 0;
    int even_lines = (n + 1) / 2;
    all_even = (1u << even_lines) - 1;
    all_odd = (1u << n / 2) - 1;
    for (u32 set = 0; set <= all_even; set++) {
        for (int i = 0; i < even_lines; i++) reversed[set] |= (set >> i & 1) << (even_lines - 1 - i);
        u32 twin = n % 2 ? reversed[set] : all_even ^ set;
        key[set] = set < twin ? set : twin;
    }
    unsigned __int128 twelfths = 0;
    for (int size = n % 2; size <= even_lines; size++) {
        odd_set_count = 0;
        for (u32 set = 0; set <= all_odd; set++)
            if (__builtin_popcount(set) == size - n % 2) odd_sets[odd_set_count++] = set;
        for (u32 even_rows = 0; even_rows <= all_even; even_rows++) {
            if (__builtin_popcount(even_rows) != size || key[even_rows] != even_rows) continue;
            for (u32 i = 0; i < odd_set_count; i++) {
                if (n % 2 == 0 && odd_key(odd_sets[i]) > even_rows) continue;
                if ((++serial * 0x9E3779B97F4A7C15ull >> 20) % stride == 0)
                    twelfths += count_row_set(even_rows, odd_sets[i]);
            }
        }
    }
    printf("%llu\n", (unsigned long long)(twelfths / 12));
}
