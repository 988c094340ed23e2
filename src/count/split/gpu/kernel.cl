// The colour split in OpenCL C 1.2. A work-group counts one unit: fixed start rows, start columns
// and rest rows, with every set of rest columns. tables.rs lays out what it reads.
//
//   1. Search the colour with fewer queens, and tally its placements by their rest columns.
//   2. Multiply each cell of the tally by its weight.
//   3. Search the other colour, and add up the cell of each placement.
//
// Both searches are depth first. In a *step*, every lane puts a queen on its state's first choice,
// goes on with the child, and holds the other choices on a short pile of its own. So all lanes run
// the same instructions, whatever their depth. After some steps comes a *round* of sharing: lanes
// move their oldest states, which are the largest, to one stack, and idle lanes take from that.

// The host defines PILE, the states that a lane can hold.
#define BURST 8 // The steps between two rounds, while nearly every lane has work.

// A state is a uint4.
#define FALLING x
#define RISING y
#define PLACED z  // The number of queens times LEVEL, plus their columns in the present quarter.
#define CHOICES w // The columns still to try in the next row.
#define LEVEL 0x10000u

// A row of a search is a uint2.
#define SHAPE x   // The shifts of its falling and rising diagonals, a byte each, then its open columns.
#define ADVANCE y // What a queen in it adds to PLACED, besides her column.

enum { FEWER, MORE };
enum { PROBE, SLICED, START, REST };
enum { COUNTED, FEWER_IS_FULL, MORE_IS_FULL };

typedef struct {
    ushort shifts, open;
    ushort bit;     // This row in a set of rows, or 0 if the quarter has no such row.
    ushort earlier; // The rows that are filled before it.
} Line;

typedef struct {
    ushort queens[4];
    ushort start_columns, rest_columns; // All that there are.
    ushort ranks_used, words;
    Line lines[4 * 16];
    // A set's cell is the sum of an entry for its low byte and one, from 256 on, for its high byte.
    ushort ranks[512];
    // The key of each cell follows.
} Class;

typedef struct {
    ushort start_rows, start_columns, rest_rows;
    ushort scale, tied_scale;
    ushort part; // Which masks narrow the open columns of the 64 lines.
} Unit;

typedef struct {
    uint2 rows[2][33];
    ushort ranks[512];
    uint pushed[2], asked[2]; // Over the whole of each search, so they never need resetting.
    uint balance, is_too_large, low, high;
    uint busy, leaves;
} Shared;

typedef struct {
    int colour;
    uint last_level; // PLACED when one row is left, less the columns.
    uint all_columns;
    local const uint2 *rows;
    local Shared *shared;
    local uint *tally;
} Search;

// The lanes' piles are interleaved, so that they use different banks of local memory.
typedef struct {
    local uint4 *states;
    uint top, stride; // Places in `states`.
} Pile;

// What one lane has added up.
typedef struct {
    ulong worth;
    uint tallied;
    uint steps, rounds, busy, leaves, deepest;
} Sums;

#ifdef INSTRUMENTED
#define RESULT_WORDS 8
#define MEASURE(statement) statement
#else
#define RESULT_WORDS 3
#define MEASURE(statement)
#endif

// Shifts use only their low five bits, so neither byte needs a mask.
uint choices_in(uint2 row, uint4 state) {
    const uint attacked = (state.FALLING >> row.SHAPE) | (state.RISING >> (row.SHAPE >> 8));
    return (row.SHAPE >> 16) & ~(attacked | state.PLACED);
}

// A word of the tally holds two cells. The fewer queens have the columns that the others leave.
void reach_leaf(uint columns, const Search *search, Sums *sums) {
    const uint set = (search->colour == FEWER ? ~columns : columns) & search->all_columns;
    const uint cell = search->shared->ranks[set & 255] + search->shared->ranks[256 + (set >> 8)];
    if (search->colour == FEWER) {
        atomic_add(&search->tally[cell >> 1], 1u << (cell << 4));
        sums->tallied++;
    } else {
        sums->worth += (search->tally[cell >> 1] >> (cell << 4)) & 0xFFFF;
    }
    MEASURE(sums->leaves++);
}

// Places one queen. Returns the state to go on with, which has no choices if the lane is idle.
uint4 step_on(uint4 state, Pile *pile, const Search *search, Sums *sums) {
    const uint level = state.PLACED / LEVEL, queen = state.CHOICES & -state.CHOICES;
    const uint2 row = search->rows[level];
    uint4 child;
    child.FALLING = state.FALLING | (queen << row.SHAPE);
    child.RISING = state.RISING | (queen << (row.SHAPE >> 8));
    child.PLACED = state.PLACED + row.ADVANCE + queen;
    child.CHOICES = choices_in(search->rows[level + 1], child);

    // The last row's first choice is taken at once, which saves a fifth of the steps.
    const uint last = child.PLACED >= search->last_level ? child.CHOICES & -child.CHOICES : 0;
    child.CHOICES ^= last;
    if (last || child.PLACED >= search->last_level + LEVEL)
        reach_leaf(child.PLACED + last, search, sums);

    MEASURE(sums->busy++);
    state.CHOICES ^= queen;
    if (child.CHOICES && state.CHOICES) {
        pile->states[pile->top] = state;
        pile->top += pile->stride;
    }
    if (child.CHOICES) state = child;
    if (!state.CHOICES && pile->top > 0) {
        pile->top -= pile->stride;
        state = pile->states[pile->top];
    }
    return state;
}

// Returns whether it reached the end within the stack's room and the rounds allowed.
__attribute__((always_inline))
bool run(const Search *search, bool is_wanted, local uint4 *states, uint room,
         uint rounds_left, Sums *sums) {
    const uint lane = get_local_id(0), lanes = get_local_size(0);
    local uint *all_pushed = &search->shared->pushed[search->colour];
    local uint *all_asked = &search->shared->asked[search->colour];
    const uint full = PILE * lanes;
    local uint4 *stack = states + full;
    Pile pile = {states + lane, 0, lanes};
    uint4 state = 0;
    if (lane == 0 && is_wanted) {
        state.CHOICES = choices_in(search->rows[0], state);
        if (search->last_level == -LEVEL) reach_leaf(0, search, sums);
    }
    uint popped = 0, asked = 0, steps = 1, height;
    bool is_wanting = true, is_done;
    do {
        for (uint left = steps; left && state.CHOICES && pile.top < full; left--)
            state = step_on(state, &pile, search, sums);

        if (pile.top == full || (is_wanting && pile.top > 0)) {
            const uint slot = atomic_inc(all_pushed) - popped;
            if (slot < room) stack[slot] = pile.states[0];
            pile.top -= lanes;
            for (uint at = 0; at < pile.top; at += lanes) pile.states[at] = pile.states[at + lanes];
        }
        const uint ticket = state.CHOICES ? UINT_MAX : atomic_inc(all_asked) - asked;
        barrier(CLK_LOCAL_MEM_FENCE);

        height = *all_pushed - popped;
        const uint idle = *all_asked - asked;
        if (ticket < height && height <= room) state = stack[height - 1 - ticket];
        asked += idle;
        popped += min(idle, height);
        MEASURE(sums->rounds++; sums->steps += steps; sums->deepest = max(sums->deepest, height));
        is_wanting = idle > height;
        steps = idle > height + lanes / 8 ? 1 : BURST;
        barrier(CLK_LOCAL_MEM_FENCE); // Nothing is pushed until every lane has popped.

        // PoCL cannot compile a loop with barriers that has several ways out, as && would make.
        is_done = (height == 0) & (idle == lanes);
    } while (!is_done & (height <= room) & (--rounds_left > 0));
    return is_done;
}

// Puts one of the 64 lines in its place among the rows of its colour's search, if the unit has it.
void lay_out(uint number, global const Class *kind, Unit unit, uint mask, local Shared *shared) {
    const uint quarter = number / 16, is_second = quarter % 2;
    const uint own_rows = quarter == SLICED || quarter == START ? unit.start_rows : unit.rest_rows;
    const uint rows = quarter < START ? ~own_rows : own_rows;
    const Line line = kind->lines[number];
    if (!(rows & line.bit)) return;
    const uint probe_columns = kind->start_columns ^ unit.start_columns;
    const uint columns = is_second ? 0xFFFF : quarter == PROBE ? probe_columns : unit.start_columns;
    const uint turn = popcount(rows & line.earlier), first_queens = kind->queens[quarter & 2];
    // The first quarter's columns are all taken by its last row, which clears them for the second.
    const uint cleared = !is_second && turn + 1 == first_queens ? columns : 0;
    shared->rows[quarter / 2][is_second * first_queens + turn] =
        (uint2)(line.shifts | (line.open & mask & columns) << 16, LEVEL - cleared);
}

uint weighed(uint count, uint key, Unit unit) {
    return count * (key < unit.start_rows ? unit.scale : key == unit.start_rows ? unit.tied_scale : 0);
}

// `input` has a class, its keys, the parts from `parts_at` and the units from `units_at`.
kernel void count(global const ushort *input, global uint *results, local uint *tally,
                  local uint4 *states, uint parts_at, uint units_at, uint room, uint most_rounds,
                  uint largest_cell) {
    local Shared shared;
    global const Class *kind = (global const Class *)input;
    global const ushort *keys = (global const ushort *)(kind + 1);
    const Unit unit = ((global const Unit *)(input + units_at))[get_group_id(0)];
    const uint lane = get_local_id(0), lanes = get_local_size(0), words = kind->words;
    const uint fewer = kind->queens[PROBE] + kind->queens[SLICED];
    const uint more = kind->queens[START] + kind->queens[REST], all_columns = kind->rest_columns;

    for (uint i = lane; i < 64; i += lanes)
        lay_out(i, kind, unit, input[parts_at + 64 * unit.part + i], &shared);
    for (uint i = lane; i < kind->ranks_used; i += lanes) shared.ranks[i] = kind->ranks[i];
    for (uint i = lane; i < words; i += lanes) tally[i] = 0;
    if (lane == 0) {
        shared.rows[FEWER][fewer] = shared.rows[MORE][more] = 0;
        shared.pushed[FEWER] = shared.pushed[MORE] = shared.asked[FEWER] = shared.asked[MORE] = 0;
        shared.balance = shared.is_too_large = shared.low = shared.high = 0;
        shared.busy = shared.leaves = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    Sums sums = {0};
    const Search first = {FEWER, (fewer - 1) * LEVEL, all_columns, shared.rows[FEWER], &shared, tally};
    const bool is_tallied = run(&first, true, states, room, most_rounds, &sums);

    // A cell that has overflowed leaves the tally short of the leaves that went into it.
    uint largest = 0;
    for (uint i = lane; i < words; i += lanes) {
        const uint even = tally[i] & 0xFFFF, odd = tally[i] >> 16;
        const uint low = weighed(even, keys[2 * i], unit), high = weighed(odd, keys[2 * i + 1], unit);
        tally[i] = low | high << 16;
        largest = max(largest, max(low, high));
        sums.tallied -= even + odd;
    }
    atomic_add(&shared.balance, sums.tallied);
    if (largest > largest_cell) atomic_inc(&shared.is_too_large);
    barrier(CLK_LOCAL_MEM_FENCE);

    const bool is_weighed = is_tallied & (shared.balance == 0) & (shared.is_too_large == 0);
    const Search second = {MORE, (more - 1) * LEVEL, all_columns, shared.rows[MORE], &shared, tally};
    const bool is_added = run(&second, is_weighed, states, room, most_rounds, &sums);

    // OpenCL 1.2 has no 64-bit atomics. At most 2^20 steps of 2^10 lanes fit these two words.
    atomic_add(&shared.low, (uint)sums.worth & 0xFFFFF);
    atomic_add(&shared.high, (uint)(sums.worth >> 20));
    MEASURE(atomic_add(&shared.busy, sums.busy); atomic_add(&shared.leaves, sums.leaves));
    barrier(CLK_LOCAL_MEM_FENCE);

    if (lane == 0) {
        global uint *result = results + RESULT_WORDS * get_group_id(0);
        result[0] = !is_weighed ? FEWER_IS_FULL : !is_added ? MORE_IS_FULL : COUNTED;
        result[1] = shared.low;
        result[2] = shared.high;
        MEASURE(result[3] = sums.steps; result[4] = shared.busy; result[5] = shared.leaves);
        MEASURE(result[6] = sums.deepest; result[7] = sums.rounds);
    }
}
