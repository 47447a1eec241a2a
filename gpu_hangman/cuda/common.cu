// What the kernels share. module.py joins this file and the kernels into one module.
//
// A warp takes one work item at a time: a secret and a slice of its games. Warps never talk to
// each other, so the only barrier is __syncwarp, and every collective uses all 32 lanes.

typedef unsigned long long u64;  // NVRTC has no stdint.h
typedef unsigned int u32;
typedef unsigned char u8;

constexpr int LANES = 32;
constexpr u32 ALL_LANES = 0xffffffffu;
constexpr int WARPS_PER_BLOCK = 4;  // as in module.py
constexpr int BLOCKS_PER_SM = 6;    // allows 80 registers a thread, so that nothing spills
constexpr int MAX_ALPHABET = 64;
constexpr int REPEAT = 255;  // as in core/board.py

#define KERNEL extern "C" __global__ void __launch_bounds__(WARPS_PER_BLOCK * LANES, BLOCKS_PER_SM)

// Sets of words are bitsets of 32 * depth blocks, 64 words a block. Each lane owns a run of
// consecutive words, so that a prefix sum over lanes numbers the candidates in order. The runs
// are interleaved in memory, so that the warp's loads are coalesced:
//
//     set[i * 32 + lane]   holds words (lane * depth + i) * 64 and up
struct Job {
  const u8* first_copies;  // [words, length]; core/board.py describes this and the next two
  const u64* positions;    // [words, alphabet]
  const u64* letter_sets;  // [words]
  // [alphabet, 2 * length + 1, 32 * depth]. Row p has the words with the letter at position p, and
  // row length + k those with exactly k copies of it. Any answer is an AND of a few of them.
  const u64* bitsets;
  const u64* weights;  // [words]
  // [length, depth, planes, 32]. The words' masses after each number of hits, bit-sliced: plane k
  // is the set of words whose mass has bit k.
  const u64* mass_planes;
  int words, length, alphabet, depth, planes;
  int most_offers;  // see mass_of
  int loose;
  const int* secrets;  // [secret_count] rows
  const u64* keys;     // [secret_count]
  u32 secret_count, stride;
  u64 first_game;
  u32 games, slice;  // games a secret, and games a work item
  u64* scratch;      // [warps, scratch_size]: a set of words, then the kernel's own data
  u64 scratch_size;
  u32* histogram;  // [secret_count, alphabet]
  u64 first_item, item_count;  // this launch's share of the work
  u64* items_taken;
};

#define JOB_PARAMETERS                                                                          \
  const u8 *first_copies, const u64 *positions, const u64 *letter_sets, const u64 *bitsets,     \
      const u64 *weights, const u64 *mass_planes, int words, int length, int alphabet,         \
      int depth, int planes, int most_offers, int loose, const int *secrets, const u64 *keys,   \
      u32 secret_count, u32 stride, u64 first_game, u32 games, u32 slice, u64 *scratch,         \
      u64 scratch_size, u32 *histogram, u64 first_item, u64 item_count, u64 *items_taken
#define JOB_FROM_PARAMETERS                                                                     \
  {first_copies, positions, letter_sets, bitsets, weights, mass_planes, words, length,         \
   alphabet, depth, planes, most_offers, loose, secrets, keys, secret_count, stride,            \
   first_game, games, slice, scratch, scratch_size, histogram, first_item, item_count,          \
   items_taken}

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

__device__ inline u64 below_wide(u64 number, u64 bound) {
  return (number >> 32) * (bound >> 32) + (((number >> 32) * u32(bound)) >> 32);
}

// ---- Bits and lanes ----

__device__ inline int lane() { return threadIdx.x % LANES; }
__device__ inline u64 bit(int n) { return 1ull << n; }
__device__ inline u64 low_bits(int n) { return n >= 64 ? ~0ull : n <= 0 ? 0 : bit(n) - 1; }
__device__ inline int bit_count(u32 bits) { return __popc(bits); }
__device__ inline int bit_count(u64 bits) { return __popcll(bits); }
__device__ inline int lowest_bit(u32 bits) { return __ffs(int(bits)) - 1; }
__device__ inline int lowest_bit(u64 bits) { return __ffsll((long long)bits) - 1; }
__device__ inline int highest_bit(u32 bits) { return 31 - __clz(int(bits)); }
__device__ inline int highest_bit(u64 bits) { return 63 - __clzll((long long)bits); }

// Call visit(n) for each bit n, from the highest down: the hardware finds that one directly.
template <class Bits, class Visit>
__device__ inline void for_each_bit(Bits bits, Visit visit) {
  while (bits) {
    const int n = highest_bit(bits);
    bits ^= Bits(1) << n;
    visit(n);
  }
}

__device__ inline int nth_bit(u64 bits, int n) {
  int position = 0;
  for (int width = 32; width; width /= 2) {
    const int lower = __popcll((bits >> position) & low_bits(width));
    if (n >= lower) n -= lower, position += width;
  }
  return position;
}

template <class Number>
__device__ inline Number warp_sum(Number value) {
  for (int step = 1; step < LANES; step *= 2) value += __shfl_xor_sync(ALL_LANES, value, step);
  return value;
}

#if __CUDA_ARCH__ >= 800
__device__ inline int warp_sum(int value) { return __reduce_add_sync(ALL_LANES, value); }
#endif

// The sum over the lanes before this one.
template <class Number>
__device__ inline Number warp_sum_before(Number value) {
  Number sum = value;
  for (int step = 1; step < LANES; step *= 2) {
    const Number earlier = __shfl_up_sync(ALL_LANES, sum, step);
    if (lane() >= step) sum += earlier;
  }
  return sum - value;
}

// The last lane whose `before`, from warp_sum_before, has not passed `amount`. With the lanes'
// values laid end to end, that is the one at this amount.
template <class Number>
__device__ inline int lane_at(Number before, Number amount) {
  return highest_bit(__ballot_sync(ALL_LANES, before <= amount));
}

template <class Value>
__device__ inline Value from_lane(int source, Value value) {
  return __shfl_sync(ALL_LANES, value, source);
}

// ---- The rules ----

// A candidate is drawn in proportion to its mass. It offers its weight once for each letter that
// it has left to guess, up to a limit: 1 for `human`, and none for `proportional`.
__device__ inline u64 mass_of(u64 weight, int letters_left, int most_offers) {
  return weight * u32(min(letters_left, most_offers));
}

__device__ inline u64 mass_of(const Job& job, int word, u64 guessed) {
  return mass_of(job.weights[word], __popcll(job.letter_sets[word] & ~guessed), job.most_offers);
}

// Does a word with a letter at `positions` stay a candidate once `answer` is seen?
__device__ inline bool fits(u64 positions, u64 answer, bool loose) {
  return (loose && answer ? positions & answer : positions) == answer;
}

// ---- Work items ----

__device__ inline u64* warp_scratch(const Job& job) {
  return job.scratch + (blockIdx.x * WARPS_PER_BLOCK + threadIdx.x / LANES) * job.scratch_size;
}

struct Item {
  u32 slot;            // which of the job's secrets
  const u64* answers;  // [alphabet] the secret's answer to each letter
  u64 key;
  u64 first_game;
  int games;
  u32* tally;  // [alphabet] games that ended with 0, 1, 2, ... mistakes

  __device__ u64 game_key(int game) const { return draw(key, first_game + game); }
};

// Call play(item) on the whole warp until no items are left, and add up the tallies.
//
// Consecutive items are far-apart secrets, so that every launch gets its share of the hard ones
// and its time tells how long the next will take.
template <class Play>
__device__ inline void for_each_item(const Job& job, Play play) {
  __shared__ u32 tallies[WARPS_PER_BLOCK][MAX_ALPHABET];
  u32* tally = tallies[threadIdx.x / LANES];
  for (;;) {
    u64 number = 0;
    if (lane() == 0) number = atomicAdd(job.items_taken, 1ull);
    number = from_lane(0, number);
    if (number >= job.item_count) return;
    number += job.first_item;
    const u32 slot = number % job.secret_count * job.stride % job.secret_count;
    const u32 first = number / job.secret_count * job.slice;

    for (int i = lane(); i < job.alphabet; i += LANES) tally[i] = 0;
    __syncwarp();
    play(Item{slot, job.positions + u64(job.secrets[slot]) * job.alphabet, job.keys[slot],
              job.first_game + first, int(min(job.slice, job.games - first)), tally});
    __syncwarp();
    for (int i = lane(); i < job.alphabet; i += LANES)
      if (tally[i]) atomicAdd(&job.histogram[u64(slot) * job.alphabet + i], tally[i]);
  }
}
