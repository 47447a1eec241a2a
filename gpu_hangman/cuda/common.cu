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
constexpr int MAX_ALPHABET = 64;

// So that nothing spills: 6 blocks on a multiprocessor allow 80 registers a thread, and 5 allow 96.
#define KERNEL extern "C" __global__ void __launch_bounds__(WARPS_PER_BLOCK * LANES, 6)
#define KERNEL_64 extern "C" __global__ void __launch_bounds__(WARPS_PER_BLOCK * LANES, 5)

struct Job {
  int length, alphabet, loose;
  const u64* keys;  // [secret_count]
  u32 secret_count, stride;
  u64 first_game;
  u32 games, slice;  // games a secret, and games a work item
  u64* scratch;      // [warps, scratch_size], zero at first
  u64 scratch_size;
  u32* histogram;  // [secret_count, alphabet + 1]
  u64 first_item, item_count;  // this launch's share of the work
  u64* items_taken;
};

#define JOB_PARAMETERS                                                                          \
  int length, int alphabet, int loose, const u64 *keys, u32 secret_count, u32 stride,           \
      u64 first_game, u32 games, u32 slice, u64 *scratch, u64 scratch_size, u32 *histogram,     \
      u64 first_item, u64 item_count, u64 *items_taken
#define JOB_FROM_PARAMETERS                                                                     \
  {length, alphabet, loose,        keys,      secret_count, stride,     first_game, games,      \
   slice,  scratch,  scratch_size, histogram, first_item,   item_count, items_taken}

// ---- Random numbers: the twins of gpu_hangman/core/draws.py ----

__device__ inline u64 draw(u64 key, u64 counter) {
  u64 z = key + (counter + 1) * 0x9E3779B97F4A7C15ull;
  z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9ull;
  z = (z ^ (z >> 27)) * 0x94D049BB133111EBull;
  return z ^ (z >> 31);
}

__device__ inline u32 below(u64 number, u32 bound) { return __umulhi(u32(number >> 32), bound); }

__device__ inline u64 below(u64 number, u64 bound) {
  return (number >> 32) * (bound >> 32) + below(number, u32(bound));
}

// ---- Bits and lanes ----

__device__ inline int lane() { return threadIdx.x % LANES; }
__device__ inline u64 bit(int n) { return 1ull << n; }
__device__ inline u64 low_bits(int n) { return n >= 64 ? ~0ull : n <= 0 ? 0 : bit(n) - 1; }
__device__ inline u32 bit_count(u32 bits) { return __popc(bits); }
__device__ inline u32 bit_count(u64 bits) { return __popcll(bits); }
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

// A word has few letters, so stepping through them is quicker than a search.
template <class Bits>
__device__ inline int nth_bit(Bits bits, u32 n) {
#pragma unroll 1
  for (; n; n--) bits &= bits - 1;
  return lowest_bit(bits);
}

template <class Number, class Combine>
__device__ inline Number warp_reduce(Number value, Combine combine) {
  for (int step = 1; step < LANES; step *= 2)
    value = combine(value, __shfl_xor_sync(ALL_LANES, value, step));
  return value;
}

template <class Number>
__device__ inline Number warp_sum(Number value) {
  return warp_reduce(value, [](Number a, Number b) { return a + b; });
}

template <class Number>
__device__ inline Number warp_max(Number value) {
  return warp_reduce(value, [](Number a, Number b) { return a > b ? a : b; });
}

template <class Bits>
__device__ inline Bits warp_or(Bits bits) {
  return warp_reduce(bits, [](Bits a, Bits b) { return a | b; });
}

#if __CUDA_ARCH__ >= 800  // one instruction each
__device__ inline u32 warp_sum(u32 value) { return __reduce_add_sync(ALL_LANES, value); }
__device__ inline u32 warp_max(u32 value) { return __reduce_max_sync(ALL_LANES, value); }
__device__ inline u32 warp_or(u32 bits) { return __reduce_or_sync(ALL_LANES, bits); }
#endif

__device__ inline u32 lanes_where(bool so) { return __ballot_sync(ALL_LANES, so); }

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

template <class Value>
__device__ inline Value from_lane(int source, Value value) {
  return __shfl_sync(ALL_LANES, value, source);
}

// ---- The rules ----

// Does a word with a letter at `positions` stay a candidate once `answer` is seen?
template <class Bits>
__device__ inline bool fits(Bits positions, Bits answer, bool loose) {
  return (loose && answer ? positions & answer : positions) == answer;
}

// ---- Work items ----

__device__ inline u32 warp_number() { return blockIdx.x * WARPS_PER_BLOCK + threadIdx.x / LANES; }

__device__ inline u64* warp_scratch(const Job& job) {
  return job.scratch + warp_number() * job.scratch_size;
}

struct Item {
  u32 slot;  // which of the job's secrets
  u64 key;
  u64 first_game;
  int games;
  u32* tally;  // [alphabet + 1] games that ended with 0, 1, 2, ... mistakes

  __device__ u64 game_key(int game) const { return draw(key, first_game + game); }
};

// Call play(item) on the whole warp until no items are left, and add up the tallies.
//
// Consecutive items are far-apart secrets, so that every launch gets its share of the hard ones
// and its time tells how long the next will take.
template <class Play>
__device__ inline void for_each_item(const Job& job, Play play) {
  __shared__ u32 tallies[WARPS_PER_BLOCK][MAX_ALPHABET + 1];
  u32* tally = tallies[threadIdx.x / LANES];
  for (;;) {
    u64 number = 0;
    if (lane() == 0) number = atomicAdd(job.items_taken, 1ull);
    number = from_lane(0, number);
    if (number >= job.item_count) return;
    number += job.first_item;
    const u32 slot = number % job.secret_count * job.stride % job.secret_count;
    const u32 first = number / job.secret_count * job.slice;

    for (int i = lane(); i <= job.alphabet; i += LANES) tally[i] = 0;
    __syncwarp();
    play(Item{slot, job.keys[slot], job.first_game + first, int(min(job.slice, job.games - first)),
              tally});
    __syncwarp();  // the games are tallied
    for (int i = lane(); i <= job.alphabet; i += LANES)
      if (tally[i]) atomicAdd(&job.histogram[u64(slot) * (job.alphabet + 1) + i], tally[i]);
  }
}
