// What both kernels share. player.py joins this file and the kernels into one module.
//
// A warp takes one work item at a time: a secret and a slice of its games. Warps never talk to
// each other, so the only barrier is __syncwarp, and every collective uses all 32 lanes.

typedef unsigned long long u64;  // NVRTC has no stdint.h
typedef unsigned int u32;
typedef unsigned char u8;

constexpr int LANES = 32;
constexpr u32 ALL_LANES = 0xffffffffu;
constexpr int WARPS_PER_BLOCK = 4;  // as in player.py
constexpr int BLOCKS_PER_SM = 6;    // allows 80 registers a thread, so that little or nothing spills
constexpr int MAX_ALPHABET = 64;

enum Strategy { SHUFFLED, ALPHABETICAL, RANDOM, PROPORTIONAL };  // as in gpu_hangman/core/rules.py

// Sets of words are bitsets of 32 * depth blocks, 64 words a block. Each lane owns a run of
// consecutive words, so that a prefix sum over lanes numbers the candidates in order. The runs
// are interleaved in memory, so that the warp's loads are coalesced:
//
//     set[i * 32 + lane]   holds words (lane * depth + i) * 64 and up
struct Job {
  const u8* first_copies;  // [words, length]; this and the next two are in gpu_hangman/core/board.py
  const u64* positions;    // [words, alphabet]
  const u64* bitsets;      // [alphabet, 2 * length + 1, 32 * depth]
  int words, length, alphabet, depth;
  int strategy, loose;
  const int* secrets;  // [secret_count] rows
  const u64* keys;     // [secret_count]
  int secret_count;
  u64 first_game;
  int games, slice;  // games a secret, and games a work item
  u64* scratch;      // [warps, scratch_size]: a set of words, then the kernel's own data
  u64 scratch_size;
  u32* items_taken;
  u64* histogram;  // [secret_count, alphabet]
};

#define JOB_PARAMETERS                                                                       \
  const u8 *first_copies, const u64 *positions, const u64 *bitsets, int words, int length,   \
      int alphabet, int depth, int strategy, int loose, const int *secrets, const u64 *keys, \
      int secret_count, u64 first_game, int games, int slice, u64 *scratch,                  \
      u64 scratch_size, u32 *items_taken, u64 *histogram
#define JOB_FROM_PARAMETERS                                                                     \
  {first_copies, positions, bitsets,    words, length, alphabet, depth,        strategy, loose, \
   secrets, keys, secret_count, first_game, games, slice, scratch, scratch_size, items_taken,   \
   histogram}

// ---- Random numbers: the twins of gpu_hangman/core/draws.py ----

__device__ inline u64 draw(u64 key, u64 counter) {
  u64 z = key + (counter + 1) * 0x9E3779B97F4A7C15ull;
  z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9ull;
  z = (z ^ (z >> 27)) * 0x94D049BB133111EBull;
  return z ^ (z >> 31);
}

__device__ inline int below(u64 number, int bound) {
  return int(((number >> 32) * u32(bound)) >> 32);
}

// ---- Bits and lanes ----

__device__ inline int lane() { return threadIdx.x % LANES; }
__device__ inline u64 bit(int n) { return 1ull << n; }
__device__ inline u64 low_bits(int n) { return n >= 64 ? ~0ull : n <= 0 ? 0 : bit(n) - 1; }
__device__ inline int lowest_bit(u64 bits) { return __ffsll((long long)bits) - 1; }

__device__ inline int warp_sum(int value) {
#if __CUDA_ARCH__ >= 800
  return __reduce_add_sync(ALL_LANES, value);
#else
  for (int step = 1; step < LANES; step *= 2) value += __shfl_xor_sync(ALL_LANES, value, step);
  return value;
#endif
}

// The sum over the lanes before this one.
__device__ inline int warp_sum_before(int value) {
  int sum = value;
  for (int step = 1; step < LANES; step *= 2) {
    const int earlier = __shfl_up_sync(ALL_LANES, sum, step);
    if (lane() >= step) sum += earlier;
  }
  return sum - value;
}

// Does a word with a letter at `positions` stay a candidate once `answer` is seen?
__device__ inline bool fits(u64 positions, u64 answer, bool loose) {
  return (loose && answer ? positions & answer : positions) == answer;
}

__device__ inline u64* warp_scratch(const Job& job) {
  return job.scratch + (blockIdx.x * WARPS_PER_BLOCK + threadIdx.x / LANES) * job.scratch_size;
}

// ---- One game's candidates, spread over the warp. A lane touches only its own blocks. ----

struct Candidates {
  const Job& job;
  u64* blocks;  // this lane's; block i is blocks[i * LANES]
  int own;      // how many this lane holds

  __device__ explicit Candidates(const Job& of) : job(of), blocks(warp_scratch(of) + lane()), own(0) {
    for (int i = 0; i < job.depth; i++) {
      blocks[i * LANES] = low_bits(job.words - first_word(i));
      own += __popcll(blocks[i * LANES]);
    }
  }

  __device__ int first_word(int i) const { return (lane() * job.depth + i) * 64; }

  __device__ const u64* bitset(int letter, int row) const {
    return job.bitsets + u64(letter * (2 * job.length + 1) + row) * (job.depth * LANES) + lane();
  }

  // Mask out the words that do not fit an answer. Returns how many are left in the whole warp.
  __device__ int narrow(int letter, u64 answer) {
    const u64* copies = bitset(letter, job.length + __popcll(answer));
    const u64* first = answer ? bitset(letter, lowest_bit(answer)) : copies;
    if (answer && job.loose) copies = first;
    own = 0;
    for (int i = 0; i < job.depth * LANES; i += LANES) {
      u64 block = blocks[i];
      if (!block) continue;
      block &= copies[i] & first[i];
      for (u64 rest = answer & (answer - 1); rest; rest &= rest - 1)
        block &= bitset(letter, lowest_bit(rest))[i];
      blocks[i] = block;
      own += __popcll(block);
    }
    return warp_sum(own);
  }

  // How many candidates in the whole warp hold a letter.
  __device__ int holding(int letter) const {
    const u64* lacking = bitset(letter, job.length);
    int count = 0;
    if (own)
      for (int i = 0; i < job.depth * LANES; i += LANES) count += __popcll(blocks[i] & ~lacking[i]);
    return warp_sum(count);
  }

  // Call put(n, word) for the n-th candidate, on the lane that owns it.
  template <class Put>
  __device__ void list(Put put) const {
    int n = warp_sum_before(own);
    for (int i = 0; i < job.depth; i++)
      for (u64 rest = blocks[i * LANES]; rest; rest &= rest - 1)
        put(n++, first_word(i) + lowest_bit(rest));
  }
};

// ---- Work items ----

struct Item {
  const u64* answers;  // [alphabet] the secret's answer to each letter
  u64 key;
  u64 first_game;
  int games;
  u32* tally;  // [alphabet] games that ended with 0, 1, 2, ... mistakes

  __device__ u64 game_key(int game) const { return draw(key, first_game + game); }
};

// Call play(item) on the whole warp until no items are left, and add up the tallies.
template <class Play>
__device__ inline void for_each_item(const Job& job, Play play) {
  __shared__ u32 tallies[WARPS_PER_BLOCK][MAX_ALPHABET];
  u32* tally = tallies[threadIdx.x / LANES];
  const u32 slices = (job.games + job.slice - 1) / job.slice;
  for (;;) {
    u32 number = 0;
    if (lane() == 0) number = atomicAdd(job.items_taken, 1u);
    number = __shfl_sync(ALL_LANES, number, 0);
    if (number / slices >= u32(job.secret_count)) return;
    const u64 slot = number / slices;
    const int first = number % slices * job.slice;

    for (int i = lane(); i < job.alphabet; i += LANES) tally[i] = 0;
    __syncwarp();
    play(Item{job.positions + u64(job.secrets[slot]) * job.alphabet, job.keys[slot],
              job.first_game + first, min(job.slice, job.games - first), tally});
    __syncwarp();
    for (int i = lane(); i < job.alphabet; i += LANES)
      if (tally[i]) atomicAdd(&job.histogram[slot * job.alphabet + i], u64(tally[i]));
  }
}
